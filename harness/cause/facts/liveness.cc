// Facts about the code and the arguments that a dataflow analysis may find dead.
#include "harness/cause/facts/facts.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include "llvm/ADT/StringExtras.h"

namespace nestfuzz::cause {
namespace {

using llvm::StringRef;

/// As `x - x`, `(x + 1) - x` and `x * 0` do.
bool mayIgnoreOperand(mlir::Operation *op) {
  auto isConstant = [](mlir::Value operand) {
    return mlir::matchPattern(operand, mlir::m_Constant());
  };
  auto comesFrom = [&](unsigned one, unsigned other) {
    mlir::Operation *maker = op->getOperand(one).getDefiningOp();
    return op->getOperand(one) == op->getOperand(other) ||
           (maker && llvm::is_contained(maker->getOperands(), op->getOperand(other)));
  };
  auto isNan = [](mlir::Value operand) {
    llvm::APFloat constant(0.0);
    return mlir::matchPattern(operand, mlir::m_ConstantFloat(&constant)) && constant.isNaN();
  };
  if (auto apply = llvm::dyn_cast<mlir::affine::AffineApplyOp>(op))
    return apply.getAffineMap().isConstant();
  return isNamed(op, "func.call,arith.select,memref.dim") ||
         llvm::any_of(op->getOperands(), isNan) ||
         (op->getNumOperands() == 2 && isNamed(op, "arith.*") &&
          (comesFrom(0, 1) || comesFrom(1, 0))) ||
         (isNamed(op, "arith.andi,arith.ori,arith.muli,arith.mului_extended,arith.mulsi_extended,"
                      "arith.addui_extended,arith.rem*,arith.min*,arith.max*") &&
          llvm::any_of(op->getOperands(), isConstant));
}

bool loadsConstant(mlir::Operation *op) {
  auto load = llvm::dyn_cast<mlir::affine::AffineLoadOp>(op);
  auto table = load ? load.getMemRef().getDefiningOp<mlir::memref::GetGlobalOp>() : nullptr;
  return table && mlir::SymbolTable::lookupNearestSymbolFrom<mlir::memref::GlobalOp>(
                      table, table.getNameAttr())
                      .getConstant();
}

/// Constant propagation may see through anything but an argument of a public function and a load.
Sites mayBeDead(const Scene &scene, StringRef) {
  llvm::DenseSet<mlir::Value> unknown;
  Sites sites = 0;
  for (const Placed &each : scene.survey.ops) {
    mlir::Operation *op = each.op;
    if (auto function = llvm::dyn_cast<mlir::FunctionOpInterface>(op);
        function && !function.isExternal()) {
      if (function.isPublic())
        unknown.insert(function.args_begin(), function.args_end());
      else if (function.symbolKnownUseEmpty(op->getParentOp()))
        sites |= kProgram;
    }
    if (!op->getBlock()->isEntryBlock() && op->getBlock()->hasNoPredecessors())
      sites |= kProgram;
    bool takesUnknown = llvm::any_of(
        op->getOperands(), [&](mlir::Value operand) { return unknown.contains(operand); });
    if (op->getNumRegions() == 0 && !mayIgnoreOperand(op) && !loadsConstant(op) &&
        (takesUnknown || !mlir::isMemoryEffectFree(op)))
      unknown.insert(op->result_begin(), op->result_end());
    if (isNamed(op, "scf.if,scf.index_switch,scf.condition,cf.cond_br") &&
        !unknown.contains(op->getOperand(0)))
      sites |= each.around | each.site;
  }
  return sites | loopsWhere(scene, [](const Loop &loop) { return loop.span.most < 1; });
}

/// A pass that sees all who give it a value may take such an argument away.
bool isRemovableArgument(mlir::Value value) {
  auto argument = llvm::dyn_cast<mlir::BlockArgument>(value);
  auto function = llvm::dyn_cast<mlir::FunctionOpInterface>(value.getParentBlock()->getParentOp());
  return argument && function && (!function.isPublic() || !argument.getOwner()->isEntryBlock());
}

Sites passesOnArgument(const Scene &scene, StringRef) {
  return opsWhere(scene, "*", [](mlir::Operation *op) {
    if (auto loop = llvm::dyn_cast<mlir::LoopLikeOpInterface>(op))
      return llvm::any_of(loop.getInits(), isRemovableArgument);
    return op->hasTrait<mlir::OpTrait::IsTerminator>() &&
           !llvm::isa<mlir::FunctionOpInterface>(op->getParentOp()) &&
           llvm::any_of(op->getOperands(), isRemovableArgument);
  });
}

Sites joinsValues(const Scene &scene, StringRef argument) {
  unsigned least = 0;
  llvm::to_integer(argument, least);
  return opsWhere(scene, "*", [&](mlir::Operation *op) {
    return llvm::any_of(op->getSuccessors(), [&](mlir::Block *next) {
      return !next->getSinglePredecessor() && next->getNumArguments() >= least;
    });
  });
}

} // namespace

llvm::ArrayRef<Fact> livenessFacts() {
  static const Fact facts[] = {
      {"dead-code", mayBeDead},
      {"passes-on-argument", passesOnArgument},
      {"joins-values", joinsValues, Source::Program, true},
  };
  return facts;
}

} // namespace nestfuzz::cause
