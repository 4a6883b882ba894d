#include "generators/core/site.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

Block &bodyOf(Operation *function) { return function->getRegion(0).front(); }

/// Renumbers the leaves of formulas as the dimensions and symbols of one map.
struct Binder {
  AffineExpr bind(AffineExpr formula) {
    if (isa<AffineConstantExpr>(formula))
      return formula;
    if (auto binary = dyn_cast<AffineBinaryOpExpr>(formula)) {
      AffineExpr left = bind(binary.getLHS());
      return getAffineBinaryOpExpr(formula.getKind(), left, bind(binary.getRHS()));
    }
    bool isDimension = symbolsAsDimensions || isa<AffineDimExpr>(formula);
    SmallVectorImpl<Value> &operands = isDimension ? dimensions : symbols;
    Value value = site.scope.valueOf(formula);
    if (isSubscriptList)
      value = spellOnce(value);
    unsigned position = repeats ? operands.size() : llvm::find(operands, value) - operands.begin();
    if (position == operands.size())
      operands.push_back(value);
    return isDimension ? getAffineDimExpr(position, value.getContext())
                       : getAffineSymbolExpr(position, value.getContext());
  }

  /// MLIR cannot parse a list of subscripts that names the results of one op twice, as in
  /// `[%r#0, %r#1]`.
  Value spellOnce(Value value) {
    Operation *op = value.getDefiningOp();
    if (!op || op->getNumResults() == 1 || spelt.insert(op).second)
      return value;
    BoundMap same = site.bind(site.scope.formulaOf(value));
    return site.make<affine::AffineApplyOp>(same.map, same.operands);
  }

  Site &site;
  bool isSubscriptList, repeats, symbolsAsDimensions;
  SmallPtrSet<Operation *, 2> spelt;
  SmallVector<Value, 4> dimensions, symbols;
};

} // namespace

Site::Site(Operation *point, const Policy &policy, FeatureSet features, Rng &rng, int64_t extent)
    : policy(policy), features(features), rng(rng), builder(point),
      location(builder.getUnknownLoc()), function(point->getParentOfType<func::FuncOp>()),
      scope(extent), divisionsLeft(policy.maxDivisions) {
  scope.advanceTo(point);
  if (!scope.buffers.empty() && isElementType(scope.buffers.front().element()))
    element = scope.buffers.front().element();
  else if (tries(Feature::HalfFloats, 0.6))
    element = rng.pick<Type>({builder.getF16Type(), builder.getBF16Type()});
  else if (tries(Feature::Floats, 0.6))
    element = builder.getF32Type();
  else
    element = builder.getIntegerType(tries(Feature::MixedWidths, 0.3) ? rng.pick({8, 16, 64}) : 32);
}

Operation *Site::make(const OperationState &state) {
  --opsLeft;
  Operation *op = builder.create(state);
  scope.learn(op);
  return op;
}

Operation *Site::open(StringRef format, ArrayRef<Piece> pieces) {
  --opsLeft;
  return insertSnippet(builder, format, pieces);
}

Operation *Site::write(StringRef format, ArrayRef<Piece> pieces) {
  Operation *op = open(format, pieces);
  scope.learn(op);
  return op;
}

void Site::close(Operation *op) {
  scope.learn(op);
  if (op->getNumResults() > 0 && tries(Feature::DeadValues, 0.3))
    return;
  for (Value result : op->getResults())
    if (isElementType(result.getType()) || result.getType().isIndex())
      loose.push_back(result);
}

void Site::within(Block *inner, function_ref<void()> fill) {
  OpBuilder::InsertionGuard guard(builder);
  if (inner->empty()) {
    builder.setInsertionPointToEnd(inner);
    if (isa<scf::SCFDialect>(inner->getParentOp()->getDialect()))
      builder.create<scf::YieldOp>(location);
    else
      builder.create<affine::AffineYieldOp>(location);
  }
  builder.setInsertionPoint(&inner->back());
  llvm::SaveAndRestore siblingsHaveTheirOwn(divisionsLeft);
  scope.enter(inner);
  fill();
  scope.leave(inner);
  auto isLocal = [&](Value value) { return value.getParentBlock() == inner; };
  llvm::erase_if(loose, isLocal);
  llvm::erase_if(owned, isLocal);
  llvm::erase_if(spareTags, isLocal);
  llvm::erase_if(mapped, [&](const auto &mapping) { return mapping.second == inner; });
}

Value Site::atTop(function_ref<Value()> define) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPoint(bodyOf(function).findAncestorOpInBlock(*builder.getInsertionPoint()));
  return define();
}

Value Site::constant(TypedAttr value) {
  for (Operation &op : bodyOf(function)) {
    auto known = dyn_cast<arith::ConstantOp>(op);
    if (!known)
      break;
    if (known.getValue() == value)
      return known;
  }
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(&bodyOf(function));
  return make<arith::ConstantOp>(value);
}

Value Site::constant(Type type, int64_t value) {
  if (isa<FloatType>(type))
    return constant(builder.getFloatAttr(type, value));
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  return constant(builder.getIntegerAttr(type, APInt(64, value, true).sextOrTrunc(width)));
}

Value Site::addArgument(Type type) {
  BlockArgument argument = bodyOf(function).addArgument(type, location);
  scope.learnArgument(argument);
  return argument;
}

void Site::updateSignature() {
  auto op = cast<func::FuncOp>(function);
  Block &body = bodyOf(function);
  if (body.getNumArguments() != op.getNumArguments())
    op.removeArgAttrsAttr();
  auto exit = dyn_cast<func::ReturnOp>(body.back());
  op.setFunctionType(builder.getFunctionType(
      body.getArgumentTypes(), exit ? TypeRange(exit.getOperands()) : op.getResultTypes()));
}

BoundMap Site::bind(ArrayRef<AffineExpr> formulas, bool isLoose) {
  bool repeats = isLoose && rng.chance(0.1);
  bool symbolsAsDimensions = isLoose && rng.chance(0.15) &&
                             llvm::all_of(formulas, [](AffineExpr f) { return f.isPureAffine(); });
  Binder binder{*this, !isLoose, repeats, symbolsAsDimensions};
  Exprs results;
  for (AffineExpr formula : formulas)
    results.push_back(binder.bind(formula));
  BoundMap bound{AffineMap::get(binder.dimensions.size(), binder.symbols.size(), results,
                                builder.getContext()),
                 binder.dimensions};
  bound.operands.append(binder.symbols);
  return bound;
}

Value Site::materialize(AffineExpr formula) {
  if (auto number = dyn_cast<AffineConstantExpr>(formula))
    return index(number.getValue());
  if (!isa<AffineBinaryOpExpr>(formula))
    return scope.valueOf(formula);
  BoundMap bound = bind(formula, true);
  return make<affine::AffineApplyOp>(bound.map, bound.operands);
}

} // namespace nestfuzz::generators
