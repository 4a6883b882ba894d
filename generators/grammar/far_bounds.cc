// Loops that run near the limits of narrower integers, in which a pass may keep their bounds.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

AffineMap shifted(AffineMap map, int64_t distance) {
  Exprs results;
  for (AffineExpr result : map.getResults())
    results.push_back(result + distance);
  return AffineMap::get(map.getNumDims(), map.getNumSymbols(), results, map.getContext());
}

} // namespace

void moveLoopFarOut(Operation *function, Rng &rng) {
  SmallVector<affine::AffineForOp> loops;
  function->walk([&](affine::AffineForOp loop) { loops.push_back(loop); });
  if (loops.empty())
    return;
  affine::AffineForOp loop = rng.pick(loops);
  int64_t distance = int64_t{1} << rng.pick({31, 31, 32, 32, 40});
  distance *= rng.pick({1, 1, -1});
  distance -= rng.between(0, 3);
  loop.setLowerBoundMap(shifted(loop.getLowerBoundMap(), distance));
  loop.setUpperBoundMap(shifted(loop.getUpperBoundMap(), distance));

  // Next to each user, so that a perfect nest stays one.
  Value variable = loop.getInductionVar();
  AffineMap back = shifted(AffineMap::getMultiDimIdentityMap(1, loop.getContext()), -distance);
  for (OpOperand &use : llvm::make_early_inc_range(variable.getUses())) {
    Operation *user = use.getOwner();
    // The region of a mask holds one op.
    if (user->getParentOp()->getName().getStringRef() == "vector.mask")
      user = user->getParentOp();
    use.set(OpBuilder(user).create<affine::AffineApplyOp>(loop.getLoc(), back, variable));
  }
}

} // namespace nestfuzz::generators
