// Passes with planted bugs, so that these tests do not depend on which bugs MLIR has.
#pragma once

#include "harness/check/checker.h"
#include "harness/report/folder/finding.h"

namespace nestfuzz::triage {

/// A checker that also knows these passes on functions:
///   planted-hoist     moves invariant loads out of their loop, whatever else it holds
///   planted-asserts   fails one assertion on a muli in a loop, and another on an empty loop
///   planted-hang      never returns from an xori
Checker &plantedChecker();

/// The first finding of `text`, as a campaign would store it.
campaign::Finding findingOf(llvm::StringRef text);

/// planted-hoist moves its load above the wait.
inline constexpr llvm::StringLiteral kLoadAfterWait = R"(// pipeline: planted-hoist
func.func @f(%in: memref<2xi32>, %fast: memref<2xi32, 1>, %tag: memref<1xi32>, %out: memref<1xi32>) {
  %n = arith.constant 2 : index
  affine.dma_start %in[0], %fast[0], %tag[0], %n : memref<2xi32>, memref<2xi32, 1>, memref<1xi32>
  affine.for %i = 0 to 1 {
    affine.dma_wait %tag[0], %n : memref<1xi32>
    %v = affine.load %fast[1] : memref<2xi32, 1>
    affine.store %v, %out[0] : memref<1xi32>
  }
  return
}
)";

} // namespace nestfuzz::triage
