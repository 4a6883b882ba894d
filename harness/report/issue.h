// report.md: a finding as an issue for llvm-project.
#pragma once

#include "harness/report/runner_program.h"

namespace nestfuzz::triage {

/// `inputs` are those of `Traces`.
std::string renderIssue(const campaign::Finding &finding, llvm::ArrayRef<std::string> inputs,
                        const std::optional<RunnerProgram> &runner);

} // namespace nestfuzz::triage
