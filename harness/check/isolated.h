// Checks a case in child processes, so that a crash, a hang or a blow-up in MLIR is a finding.
#pragma once

#include "harness/check/checker.h"
#include "harness/check/signatures.h"

namespace nestfuzz {

/// As `Checker::check`, with `Fidelity::Exact`, and under each `RUN:` line if no pipeline is given.
/// One function's death does not stop the others. A death outside MLIR is our own fault, and is
/// inconclusive. Children inherit `checker` as it stands, and leave it so.
llvm::Expected<CaseResult> checkIsolated(Checker &checker, const Case &input, CheckOptions options);

} // namespace nestfuzz
