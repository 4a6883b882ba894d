// What a program claims to a pass, and a run can refute. Tags stand on loops where a transform
// leaves legality to its caller:
//
//   nestfuzz.parallel   No iteration touches a cell that another writes.
//   nestfuzz.streams    No access in the loop touches a cell that another writes.
//   nestfuzz.apart      No loop with this tag touches a cell that its tagged sibling writes.
//
// None of them may hold an opaque event or an asynchronous transfer. A `bufferization.clone` claims
// that neither its source nor its result is written afterwards, and a `to_tensor` that its source
// is not: passes take the tensor now for a copy, now for a view.
#pragma once

#include "oracles/kernel/input.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace nestfuzz {

/// Whether the run of `function` on `input`, or else on its first defined input, refutes a claim.
bool breaksClaim(mlir::Operation *function, const kernel::Input *input = nullptr);

} // namespace nestfuzz
