// Functions of several blocks. They are made last, since the other rules know structured code only.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

/// A new block with the ops after `op`, which takes its results as arguments.
Block *splitAfter(Operation *op) {
  Block *rest = op->getBlock()->splitBlock(op->getNextNode());
  for (Value result : op->getResults())
    result.replaceAllUsesWith(rest->addArgument(result.getType(), op->getLoc()));
  return rest;
}

/// Moves the block of `region` before `rest`, and makes it pass what it yielded to `successor`.
Block *inlineRegion(Region &region, Block *rest, Block *successor) {
  if (region.empty())
    return successor;
  Block *block = &region.front();
  block->moveBefore(rest);
  Operation *yield = &block->back();
  OpBuilder(yield).create<cf::BranchOp>(yield->getLoc(), successor, yield->getOperands());
  yield->erase();
  return block;
}

void split(scf::IfOp branch) {
  Block *rest = splitAfter(branch);
  Block *first = inlineRegion(branch.getThenRegion(), rest, rest);
  Block *second = inlineRegion(branch.getElseRegion(), rest, rest);
  OpBuilder(branch).create<cf::CondBranchOp>(branch.getLoc(), branch.getCondition(), first, second);
  branch.erase();
}

void split(scf::ForOp loop) {
  Location location = loop.getLoc();
  Block *rest = splitAfter(loop), *body = loop.getBody();
  OpBuilder builder(&body->back());
  body->back().insertOperands(
      0,
      builder.create<arith::AddIOp>(location, loop.getInductionVar(), loop.getStep()).getResult());
  SmallVector<Value> initial = {loop.getLowerBound()};
  llvm::append_range(initial, loop.getInitArgs());

  Block *test = builder.createBlock(rest, ValueRange(initial).getTypes(),
                                    SmallVector<Location>(initial.size(), location));
  Value goesOn = builder.create<arith::CmpIOp>(location, arith::CmpIPredicate::slt,
                                               test->getArgument(0), loop.getUpperBound());
  builder.create<cf::CondBranchOp>(location, goesOn, body, test->getArguments(), rest,
                                   test->getArguments().drop_front());
  inlineRegion(loop.getRegion(), rest, test);
  OpBuilder(loop).create<cf::BranchOp>(location, test, initial);
  loop.erase();
}

} // namespace

void splitIntoBlocks(Operation *function) {
  Block &entry = function->getRegion(0).front();
  for (Operation *op : llvm::to_vector(llvm::make_pointer_range(entry))) {
    if (auto branch = dyn_cast<scf::IfOp>(op))
      split(branch);
    else if (auto loop = dyn_cast<scf::ForOp>(op))
      split(loop);
  }
}

const Rules kBlockRules = {
    {writePlainIf, Feature::Blocks, 3, 0, 2},
    {writePlainNest, Feature::Blocks, 1.5, 0, 4},
};

} // namespace nestfuzz::generators
