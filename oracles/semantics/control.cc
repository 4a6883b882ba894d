// Control flow: scf, cf and func.
#include "oracles/semantics/builder.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace nestfuzz::semantics {
namespace {

namespace cf = mlir::cf;
namespace scf = mlir::scf;

template <Opcode opcode>
void lowerWithRegions(Builder &builder, mlir::Operation *op) {
  Instruction &instruction = builder.emitLike(opcode, op);
  for (mlir::Region &region : op->getRegions())
    builder.addRegion(instruction, region);
}

void lowerFor(Builder &builder, scf::ForOp op) {
  if (op->getAttr("unsignedCmp"))
    return builder.unsupported("unsigned bounds");
  ValueIds inits = builder.values(op.getInitArgs());
  Instruction &loop = builder.emit(Opcode::For, inits, builder.values(op.getResults()));
  loop.ints = {1, 1};
  builder.addExprs(loop, mlir::ValueRange{op.getLowerBound(), op.getUpperBound(), op.getStep()});
  builder.addRegion(loop, op.getRegion());
}

/// The operation of a reduction that is one commutative op on the two arguments.
std::optional<ScalarOp> reductionOf(mlir::Block &block) {
  mlir::Operation &op = block.front();
  bool isOneOp = op.getNextNode() == &block.back() && op.getNumOperands() == 2 &&
                 op.hasTrait<mlir::OpTrait::IsCommutative>() &&
                 block.back().getOperand(0).getDefiningOp() == &op &&
                 llvm::is_contained(op.getOperands(), block.getArgument(0)) &&
                 llvm::is_contained(op.getOperands(), block.getArgument(1));
  return isOneOp ? scalarOpOf(&op) : std::nullopt;
}

void lowerParallel(Builder &builder, scf::ParallelOp op) {
  ValueIds inits = builder.values(op.getInitVals());
  Instruction &loop = builder.emit(Opcode::Parallel, inits, builder.values(op.getResults()));
  for (auto [lower, upper, step] :
       llvm::zip(op.getLowerBound(), op.getUpperBound(), op.getStep())) {
    builder.addExprs(loop, mlir::ValueRange{lower, upper, step});
    loop.ints.append({1, 1});
  }
  for (mlir::Region &region : op.getBody()->getTerminator()->getRegions()) {
    std::optional<ScalarOp> reduction = reductionOf(region.front());
    if (!reduction)
      return builder.unsupported("a reduction of more than one op");
    loop.reductions.push_back({*reduction});
  }
  builder.addRegion(loop, op.getRegion());
}

int64_t indexOf(mlir::Block *block) {
  return std::distance(block->getParent()->begin(), block->getIterator());
}

void lowerBranch(Builder &builder, cf::BranchOp op) {
  builder.emitLike(Opcode::Branch, op).ints = {indexOf(op.getDest())};
}

void lowerCondBranch(Builder &builder, cf::CondBranchOp op) {
  builder.emitLike(Opcode::CondBranch, op).ints = {
      indexOf(op.getTrueDest()), indexOf(op.getFalseDest()), op.getNumTrueOperands()};
}

void lowerCall(Builder &builder, mlir::func::CallOp op) {
  auto callee = mlir::dyn_cast_or_null<mlir::func::FuncOp>(builder.lookUp(op, op.getCalleeAttr()));
  if (!callee)
    return builder.unsupported("a callee that is not a func.func");
  if (callee.isExternal())
    return builder.emitEvent(op, ("@" + op.getCallee()).str());
  builder.emitLike(Opcode::Call, op).ints = {builder.functionIndex(callee)};
}

void lowerUnreachable(Builder &builder, mlir::Operation *op) {
  builder.emitAssumption(AffineExpr::constant(-1));
  builder.emit(Opcode::Branch).ints = {indexOf(op->getBlock())};
}

} // namespace

void addControlRules(Rules &rules) {
  rules.add(lowerFor);
  rules.add(lowerParallel);
  rules.add(lowerBranch);
  rules.add(lowerCondBranch);
  rules.add(lowerCall);
  rules.byName["scf.if"] = lowerWithRegions<Opcode::If>;
  rules.byName["scf.while"] = lowerWithRegions<Opcode::While>;
  rules.byName["scf.execute_region"] = lowerWithRegions<Opcode::Scope>;
  rules.byName["memref.alloca_scope"] = lowerWithRegions<Opcode::Scope>;
  rules.byName["ub.unreachable"] = lowerUnreachable;
  rules.add("cf.assert", Opcode::Assume);
  for (const char *name :
       {"scf.yield", "scf.condition", "scf.reduce", "func.return", "memref.alloca_scope.return"})
    rules.add(name, Opcode::Yield);
}

} // namespace nestfuzz::semantics
