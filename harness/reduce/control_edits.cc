// Edits of loops, branches and functions.
#include "harness/case/script.h"
#include "harness/reduce/edits.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Transforms/RegionUtils.h"

namespace nestfuzz::triage {
namespace {

using mlir::Block;
using mlir::Operation;
using mlir::Value;

Value makeConstant(mlir::OpBuilder &builder, mlir::Type type, int64_t value) {
  return builder.create<mlir::arith::ConstantOp>(builder.getUnknownLoc(),
                                                 builder.getIntegerAttr(type, value));
}

/// Puts one execution of `body` in the place of `op`.
void replaceByBody(Operation *op, Block &body, mlir::ValueRange arguments) {
  mlir::OpBuilder builder(op);
  mlir::IRMapping mapping;
  mapping.map(body.getArguments(), arguments);
  for (Operation &inner : body.without_terminator())
    builder.clone(inner, mapping);
  for (auto [result, yielded] :
       llvm::zip(op->getResults(), body.back().getOperands().take_back(op->getNumResults())))
    result.replaceAllUsesWith(mapping.lookupOrDefault(yielded));
  op->erase();
}

/// The leading arguments of a loop's body are its induction variables.
void replaceByIteration(Operation *op, Block &body, mlir::ValueRange carried, int64_t induction) {
  mlir::OpBuilder builder(op);
  llvm::SmallVector<Value> arguments;
  for (Value variable : body.getArguments().drop_back(carried.size()))
    arguments.push_back(
        variable.use_empty() ? variable : makeConstant(builder, variable.getType(), induction));
  llvm::append_range(arguments, carried);
  replaceByBody(op, body, arguments);
}

llvm::SmallVector<int64_t> inductionValuesToTry(Operation *op) {
  auto loop = mlir::dyn_cast<mlir::affine::AffineForOp>(op);
  if (loop && loop.hasConstantBounds())
    return {loop.getConstantLowerBound(), loop.getConstantUpperBound() - 1};
  return {0, 1};
}

bool yieldsResultsOf(Block &body, Operation *op) {
  return body.mightHaveTerminator() && body.back().getNumOperands() >= op->getNumResults();
}

void eraseResult(Operation *op, unsigned position) {
  llvm::SmallVector<mlir::Type> types(op->getResultTypes());
  types.erase(types.begin() + position);
  mlir::OperationState state(op->getLoc(), op->getName(), op->getOperands(), types,
                             op->getAttrDictionary().getValue());
  for (mlir::Region &region : op->getRegions())
    state.addRegion()->takeBody(region);
  Operation *rebuilt = mlir::OpBuilder(op).create(state);
  for (mlir::OpResult result : rebuilt->getResults()) {
    unsigned number = result.getResultNumber();
    op->getResult(number < position ? number : number + 1).replaceAllUsesWith(result);
  }
  op->erase();
}

/// Its users, and those of the value that a loop carries to it, get the initial value.
void dropRegionResult(Operation *op, unsigned position) {
  auto loop = mlir::dyn_cast<mlir::LoopLikeOpInterface>(op);
  if (auto parallel = mlir::dyn_cast<mlir::affine::AffineParallelOp>(op)) {
    llvm::SmallVector<mlir::Attribute> reductions(parallel.getReductions().getValue());
    reductions.erase(reductions.begin() + position);
    parallel.setReductionsAttr(mlir::ArrayAttr::get(op->getContext(), reductions));
  } else if (loop) {
    mlir::OpOperand &initial = loop.getInitsMutable()[position];
    mlir::BlockArgument carried = loop.getRegionIterArgs()[position];
    carried.replaceAllUsesWith(initial.get());
    op->getResult(position).replaceAllUsesWith(initial.get());
    carried.getOwner()->eraseArgument(carried.getArgNumber());
    if (auto affineLoop = mlir::dyn_cast<mlir::affine::AffineForOp>(op))
      affineLoop.getInitsMutable().erase(position);
    else
      op->eraseOperand(initial.getOperandNumber());
  }
  for (mlir::Region &region : op->getRegions())
    region.front().back().eraseOperand(position);
  eraseResult(op, position);
}

void branchAlways(mlir::BranchOpInterface branch, unsigned successor) {
  mlir::OperationState state(branch.getLoc(), "cf.br");
  state.addOperands(branch.getSuccessorOperands(successor).getForwardedOperands());
  state.addSuccessors(branch->getSuccessor(successor));
  mlir::IRRewriter rewriter(branch.getContext());
  rewriter.setInsertionPoint(branch);
  mlir::Region *region = rewriter.create(state)->getParentRegion();
  branch.erase();
  (void)mlir::eraseUnreachableBlocks(rewriter, *region);
}

void joinSuccessor(mlir::BranchOpInterface branch) {
  Block *block = branch->getBlock();
  Block *successor = branch->getSuccessor(0);
  llvm::SmallVector<Value> arguments(branch.getSuccessorOperands(0).getForwardedOperands());
  mlir::IRRewriter rewriter(branch.getContext());
  branch.erase();
  rewriter.mergeBlocks(successor, block, arguments);
}

void dropArgument(mlir::FunctionOpInterface function, unsigned position) {
  function->getParentOp()->walk([&](mlir::CallOpInterface call) {
    if (call.resolveCallable() == function)
      call.getArgOperandsMutable().erase(position);
  });
  (void)function.eraseArgument(position);
}

void dropFunctionResult(mlir::FunctionOpInterface function, unsigned position) {
  for (Block &block : function.getFunctionBody())
    if (block.back().hasTrait<mlir::OpTrait::ReturnLike>())
      block.back().eraseOperand(position);
  (void)function.eraseResult(position);
}

} // namespace

Edits unwrapRegions(mlir::ModuleOp module) {
  Edits edits;
  std::vector<Operation *> ops = opsLastFirst(module);
  for (Operation *op : llvm::reverse(ops)) {
    if (auto call = mlir::dyn_cast<mlir::CallOpInterface>(op)) {
      auto callee = mlir::dyn_cast_or_null<mlir::FunctionOpInterface>(call.resolveCallable());
      if (callee && callee.getFunctionBody().hasOneBlock() && !callee->isAncestor(op))
        edits.emplace_back(
            [=]() mutable { replaceByBody(op, callee.front(), call.getArgOperands()); });
    }
    if (op->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>())
      continue;
    auto loop = mlir::dyn_cast<mlir::LoopLikeOpInterface>(op);
    mlir::ValueRange carried = loop ? mlir::ValueRange(loop.getInits()) : mlir::ValueRange();
    for (mlir::Region &region : op->getRegions())
      if (region.hasOneBlock() && yieldsResultsOf(region.front(), op) &&
          region.getNumArguments() >= carried.size() &&
          llvm::all_of(region.getArguments().drop_back(carried.size()), [](Value variable) {
            return variable.use_empty() || variable.getType().isIntOrIndex();
          }))
        for (int64_t induction : inductionValuesToTry(op))
          edits.emplace_back(
              [=, &region] { replaceByIteration(op, region.front(), carried, induction); });
  }
  return edits;
}

Edits dropRegionResults(mlir::ModuleOp module) {
  Edits edits;
  for (Operation *op : opsLastFirst(module)) {
    llvm::StringRef name = op->getName().getStringRef();
    bool carries = name == "affine.for" || name == "scf.for";
    bool isIf = name == "affine.if" || name == "scf.if";
    if (carries || isIf || name == "affine.parallel" || name == "scf.execute_region")
      for (mlir::OpResult result : op->getResults())
        if ((carries || result.use_empty()) && op->getRegion(0).hasOneBlock())
          edits.emplace_back([=] { dropRegionResult(op, result.getResultNumber()); });
    if (isIf && op->getNumResults() == 0 && !op->getRegion(1).empty())
      edits.emplace_back([=] { op->getRegion(1).front().erase(); });
  }
  return edits;
}

Edits straightenBranches(mlir::ModuleOp module) {
  Edits edits;
  module.walk([&](mlir::BranchOpInterface branch) {
    if (branch->getNumSuccessors() > 1)
      for (unsigned successor = 0; successor < branch->getNumSuccessors(); ++successor)
        edits.emplace_back([=] { branchAlways(branch, successor); });
    else if (branch->getSuccessor(0)->hasOneUse() && branch->getSuccessor(0) != branch->getBlock())
      edits.emplace_back([=] { joinSuccessor(branch); });
  });
  return edits;
}

Edits dropArgumentsAndResults(mlir::ModuleOp module) {
  Edits edits;
  module.walk([&](mlir::FunctionOpInterface function) {
    if (function.isExternal() || isScript(*function))
      return;
    for (unsigned position = 0; position < function.getNumResults(); ++position)
      edits.emplace_back([=] { dropFunctionResult(function, position); });
    for (mlir::BlockArgument argument : function.getArguments())
      if (argument.use_empty())
        edits.emplace_back([=] { dropArgument(function, argument.getArgNumber()); });
  });
  return edits;
}

} // namespace nestfuzz::triage
