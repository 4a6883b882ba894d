// Finds the one pass of a pipeline that is at fault.
#pragma once

#include "harness/check/pass_check.h"

namespace nestfuzz {

/// A finding, and the stamped module that shows it.
struct Suspect {
  mlir::ModuleOp module;
  /// Null for a finding outside the functions.
  const FunctionEntry *function;
  Verdict *finding;
};

/// Gives each finding that has no culprit its pass. Where there are several, runs them one by one
/// and compares the function across each, on the finding's witness.
void blamePasses(const Compilation &compilation, llvm::ArrayRef<Suspect> suspects,
                 const interpreter::Limits &limits);

} // namespace nestfuzz
