// Tests in the form of MLIR's own, which fail until the finding is fixed.
#pragma once

#include "harness/triage/reporting/runner_program.h"

namespace nestfuzz::triage {

/// test.mlir
std::string renderLitTest(const campaign::Finding &finding);

/// runner.mlir
std::string renderRunnerTest(const campaign::Finding &finding, const RunnerProgram &runner);

} // namespace nestfuzz::triage
