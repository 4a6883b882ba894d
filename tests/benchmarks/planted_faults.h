// Faults to plant in MLIR's own passes. Each spoils a pass's output in the way of its known bugs.
#pragma once

#include "harness/compiler/compiler.h"
#include "tests/benchmarks/spoilers.h"

namespace nestfuzz::planted {

struct Fault {
  llvm::StringRef target, name;
  Spoiler *spoil;
  /// It spoils the first op of one of these names, in an output that holds an op named by `needs`.
  llvm::StringRef ops, needs = "*";
  /// Empty for any pass of the target.
  llvm::StringRef pass;
};

llvm::ArrayRef<Fault> allFaults();

/// The linked MLIR, with `fault` in each program that the pass changes.
CompilerRef compilerWith(const Fault &fault);

} // namespace nestfuzz::planted
