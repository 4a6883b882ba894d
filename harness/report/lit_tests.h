// Tests in the form of MLIR's own, which fail until the finding is fixed.
#pragma once

#include "harness/report/runner_program.h"

namespace nestfuzz::triage {

/// test.mlir; nothing if no command of MLIR's shows the finding.
std::optional<std::string> renderLitTest(const campaign::Finding &finding);

/// runner.mlir
std::string renderRunnerTest(const campaign::Finding &finding, const RunnerProgram &runner);

} // namespace nestfuzz::triage
