// Ways to make one op of a pass's output wrong. Each returns false if it cannot spoil this op.
#pragma once

namespace mlir {
class Operation;
} // namespace mlir

namespace nestfuzz::planted {

using Spoiler = bool(mlir::Operation *op);

// Any op.
Spoiler drop, dropInLoop, dropAboveLoop, repeat, swapOperands, keepFirstOperand;
/// Moves it above the op that makes its first operand: in a loop, or anywhere.
Spoiler useBeforeDefinition, precedeOperand;
/// Moves it right below that op.
Spoiler followDefinition;

// `affine.for`; `scf.for` and `scf.parallel`; any loop; any branch.
Spoiler endEarly, lengthenStep, dropLastIteration, forgetCarriedValue, swapBranches;

/// Adds 1 to the last result of its map, unless that is a constant.
Spoiler shiftMap;
/// Moves a store below a later load of its memref.
Spoiler sinkStore;
/// Gives the users of an update of a tensor the old one.
Spoiler keepDestination;

} // namespace nestfuzz::planted
