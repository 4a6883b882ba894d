// Constants where they are used. The other rules keep them all at the top of the function.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

/// Some regions hold only ops of certain kinds.
bool takesAnyOp(Operation *parent) {
  return isa<LoopLikeOpInterface, FunctionOpInterface, RegionBranchOpInterface>(parent);
}

} // namespace

void localizeConstants(Operation *function, Rng &rng) {
  for (auto constant : llvm::to_vector(function->getRegion(0).getOps<arith::ConstantOp>())) {
    for (OpOperand &use : llvm::make_early_inc_range(constant->getUses()))
      if (Operation *user = use.getOwner(); takesAnyOp(user->getParentOp()) && rng.chance(0.7))
        use.set(OpBuilder(user).clone(*constant)->getResult(0));
    if (constant->use_empty())
      constant.erase();
  }
}

} // namespace nestfuzz::generators
