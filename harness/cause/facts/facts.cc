// The table of all facts, and those that only ask for a name.
#include "harness/cause/facts/facts.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace nestfuzz::cause {
namespace {

using llvm::StringRef;

Sites everywhereIf(bool holds) { return holds ? ~Sites{0} : 0; }

Sites option(const Scene &scene, StringRef argument) {
  auto [name, wanted] = argument.split(':');
  std::optional<StringRef> value = optionOf(scene.step, name);
  return everywhereIf(value && (wanted.empty() ? *value != "false" : *value == wanted));
}

Sites optionList(const Scene &scene, StringRef name) {
  return everywhereIf(optionOf(scene.step, name).value_or("").contains(','));
}

Sites op(const Scene &scene, StringRef names) {
  return aroundEach(scene.survey.ops, [&](const Placed &each) { return isNamed(each.op, names); });
}

Sites lacks(const Scene &scene, StringRef names) { return everywhereIf(!op(scene, names)); }

Sites at(const Scene &scene, StringRef names) {
  Sites sites = 0;
  for (const Placed &each : scene.survey.ops)
    if (isNamed(each.op, names))
      sites |= each.site | kProgram;
  return sites;
}

Sites together(const Scene &, StringRef) { return everywhereIf(true); }

Sites varying(const Scene &scene, StringRef names) {
  return aroundEach(scene.survey.ops, [&](const Placed &each) {
    return isNamed(each.op, names) && scene.survey.variationOf(each.op->getOperands());
  });
}

Sites laterResultUsed(const Scene &scene, StringRef) {
  return aroundEach(scene.survey.ops, [](const Placed &each) {
    return each.op->getNumResults() > 1 && !each.op->getResults().drop_front().use_empty();
  });
}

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

} // namespace

std::optional<StringRef> optionOf(const Step &step, StringRef name) {
  for (const auto &[key, value] : llvm::reverse(step.options))
    if (key == name)
      return value.empty() ? "true" : StringRef(value);
  return std::nullopt;
}

Sites opsWhere(const Scene &scene, StringRef names,
               llvm::function_ref<bool(mlir::Operation *)> holds) {
  Sites sites = 0;
  for (const Placed &each : scene.survey.ops)
    if (isNamed(each.op, names) && holds(each.op))
      sites |= each.around | each.site;
  return sites;
}

llvm::ArrayRef<Fact> plainFacts() {
  static const Fact facts[] = {
      {"option", option, Source::Recipe, true},
      {"option-list", optionList, Source::Recipe, true},
      {"op", op, Source::Program, true},
      {"lacks", lacks, Source::Program, true},
      {"at", at, Source::Program, true},
      {"together", together},
      {"varying", varying, Source::Program, true},
      {"later-result-used", laterResultUsed},
      {"dead-code", mayBeDead},
  };
  return facts;
}

llvm::ArrayRef<Fact> allFacts() {
  static const std::vector<Fact> all = [] {
    std::vector<Fact> facts;
    for (auto table : {plainFacts, loopFacts, accessFacts, nestFacts, formulaFacts, transferFacts,
                       operandFacts, flowFacts, runFacts})
      llvm::append_range(facts, table());
    return facts;
  }();
  return all;
}

const Fact *findFact(StringRef name) {
  const Fact *fact = llvm::find_if(allFacts(), [&](const Fact &each) { return each.name == name; });
  return fact == allFacts().end() ? nullptr : fact;
}

} // namespace nestfuzz::cause
