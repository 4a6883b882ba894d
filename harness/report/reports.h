// The files that stand beside a finding's case.
#pragma once

#include "harness/check/checker.h"
#include "harness/report/folder/folder.h"

namespace nestfuzz::triage {

/// Notes in `finding` which compiler showed it.
void noteCompiler(campaign::Finding &finding, const CheckOptions &options);

/// For `Folder::writeFinding`: report.md and, where they apply, test.mlir (for lit), runner.mlir
/// (for `mlir-runner`) and trace.json (for the campaign's page). MLIR runs in a child process.
std::vector<campaign::NamedText> renderReports(Checker &checker, const campaign::Finding &finding,
                                               const CheckOptions &options);

} // namespace nestfuzz::triage
