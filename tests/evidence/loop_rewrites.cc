// Rewrites of loops, conditions and affine maps.
#include "tests/evidence/rewrites.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;
using namespace mlir::affine;

namespace nestfuzz::evidence {
namespace {

/// Both bounds of a loop over one list of operands.
struct Domain {
  explicit Domain(AffineForOp loop) : lower(loop.getLowerBoundMap()) {
    AffineMap own = loop.getUpperBoundMap();
    upper = own.shiftDims(lower.getNumDims()).shiftSymbols(lower.getNumSymbols());
    ValueRange from = loop.getLowerBoundOperands(), to = loop.getUpperBoundOperands();
    for (ValueRange part : {from.take_front(lower.getNumDims()), to.take_front(own.getNumDims()),
                            from.drop_front(lower.getNumDims()), to.drop_front(own.getNumDims())})
      llvm::append_range(operands, part);
  }

  AffineMap lower, upper;
  SmallVector<Value> operands;
};

/// The results of `write`, which runs only if `loop` has an iteration; else `otherwise`.
ValueRange ifLoopRuns(AffineForOp loop, ValueRange otherwise,
                      function_ref<SmallVector<Value>(OpBuilder &)> write) {
  Domain domain(loop);
  SmallVector<AffineExpr> constraints;
  for (AffineExpr first : domain.lower.getResults())
    for (AffineExpr end : domain.upper.getResults())
      constraints.push_back(end - first - 1);
  auto set = IntegerSet::get(domain.upper.getNumDims(), domain.upper.getNumSymbols(), constraints,
                             SmallVector<bool>(constraints.size(), false));
  OpBuilder builder(loop);
  auto guard = builder.create<AffineIfOp>(loop.getLoc(), otherwise.getTypes(), set, domain.operands,
                                          /*withElseRegion=*/true);
  for (Block *arm : {guard.getThenBlock(), guard.getElseBlock()}) {
    arm->clear();
    builder.setInsertionPointToStart(arm);
    builder.create<AffineYieldOp>(loop.getLoc(), arm == guard.getThenBlock()
                                                     ? write(builder)
                                                     : SmallVector<Value>(otherwise));
  }
  return guard.getResults();
}

enum class Peeling : uint8_t { None, Unguarded, Repeats, IgnoresStep, DropsCarried };

void peel(Operation *op, Peeling flaw) {
  auto loop = dyn_cast<AffineForOp>(op);
  if (!loop || loop.getLowerBoundMap().getNumResults() != 1)
    return;
  AffineMap lower = loop.getLowerBoundMap();
  auto writeFirstIteration = [&](OpBuilder &builder) {
    IRMapping mapping;
    mapping.map(loop.getInductionVar(),
                builder.create<AffineApplyOp>(loop.getLoc(), lower, loop.getLowerBoundOperands()));
    mapping.map(loop.getRegionIterArgs(), loop.getInits());
    for (Operation &nested : loop.getBody()->without_terminator())
      builder.clone(nested, mapping);
    SmallVector<Value> yielded;
    for (Value value : loop.getBody()->back().getOperands())
      yielded.push_back(mapping.lookupOrDefault(value));
    return yielded;
  };
  OpBuilder before(loop);
  SmallVector<Value> carried =
      flaw == Peeling::Unguarded
          ? writeFirstIteration(before)
          : SmallVector<Value>(ifLoopRuns(loop, loop.getInits(), writeFirstIteration));
  if (flaw != Peeling::DropsCarried)
    for (auto [initial, value] : llvm::zip(loop.getInitsMutable(), carried))
      initial.set(value);
  int64_t advance = flaw == Peeling::Repeats       ? 0
                    : flaw == Peeling::IgnoresStep ? 1
                                                   : loop.getStepAsInt();
  loop.setLowerBoundMap(
      AffineMap::get(lower.getNumDims(), lower.getNumSymbols(), lower.getResult(0) + advance));
}

enum class Normalizing : uint8_t { None, RoundsDown, IgnoresStep };

void normalize(Operation *op, Normalizing flaw) {
  auto loop = dyn_cast<AffineForOp>(op);
  if (!loop || loop.getLowerBoundMap().getNumResults() != 1)
    return;
  Domain domain(loop);
  AffineExpr first = domain.lower.getResult(0);
  int64_t step = loop.getStepAsInt();
  unsigned dimensions = domain.upper.getNumDims(), symbols = domain.upper.getNumSymbols();
  SmallVector<AffineExpr> trips;
  for (AffineExpr end : domain.upper.getResults())
    trips.push_back(flaw == Normalizing::RoundsDown ? (end - first).floorDiv(step)
                                                    : (end - first).ceilDiv(step));
  loop.setConstantLowerBound(0);
  loop.setUpperBound(domain.operands, AffineMap::get(dimensions, symbols, trips, op->getContext()));
  loop.setStep(1);

  auto builder = OpBuilder::atBlockBegin(loop.getBody());
  AffineExpr counter = builder.getAffineDimExpr(dimensions);
  domain.operands.insert(domain.operands.begin() + dimensions, loop.getInductionVar());
  auto value = builder.create<AffineApplyOp>(
      loop.getLoc(),
      AffineMap::get(dimensions + 1, symbols,
                     first + counter * (flaw == Normalizing::IgnoresStep ? 1 : step)),
      domain.operands);
  loop.getInductionVar().replaceAllUsesExcept(value, value);
}

void addUpperBound(Operation *op, bool isWrong) {
  if (auto loop = dyn_cast<AffineForOp>(op)) {
    AffineMap upper = loop.getUpperBoundMap();
    loop.setUpperBoundMap(upper.insertResult(upper.getResult(0) + (isWrong ? -1 : 1), 0));
  }
}

void hoistArithmetic(Operation *op, bool isWrong) {
  auto loop = dyn_cast_if_present<AffineForOp>(op->getParentOp());
  if (!loop || !isa_and_present<arith::ArithDialect>(op->getDialect()) ||
      op->getNumResults() != 1 || !op->getResult(0).getType().isIntOrFloat() ||
      !llvm::all_of(op->getOperands(), [&](Value v) { return loop.isDefinedOutsideOfLoop(v); }))
    return;
  if (isWrong)
    return op->moveBefore(loop);
  OpBuilder before(loop);
  Value unused = before.create<arith::ConstantOp>(op->getLoc(),
                                                  before.getZeroAttr(op->getResult(0).getType()));
  op->replaceAllUsesWith(ifLoopRuns(loop, unused, [&](OpBuilder &builder) {
    return SmallVector<Value>(builder.clone(*op)->getResults());
  }));
  op->erase();
}

void swapArms(Operation *op, bool isWrong) {
  auto branch = dyn_cast<AffineIfOp>(op);
  IntegerSet set = branch ? branch.getIntegerSet() : IntegerSet();
  if (!branch || !branch.hasElse() || set.getNumConstraints() != 1 || set.isEq(0))
    return;
  AffineExpr negation = -set.getConstraint(0) - (isWrong ? 0 : 1);
  branch.setIntegerSet(IntegerSet::get(set.getNumDims(), set.getNumSymbols(), negation, false));
  Region first;
  first.takeBody(branch.getThenRegion());
  branch.getThenRegion().takeBody(branch.getElseRegion());
  branch.getElseRegion().takeBody(first);
}

AffineExpr withoutCeilDiv(AffineExpr expr, bool isWrong) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return expr;
  AffineExpr left = withoutCeilDiv(binary.getLHS(), isWrong);
  AffineExpr right = withoutCeilDiv(binary.getRHS(), isWrong);
  if (expr.getKind() != AffineExprKind::CeilDiv || !isa<AffineConstantExpr>(right))
    return getAffineBinaryOpExpr(expr.getKind(), left, right);
  return (left + right - (isWrong ? 0 : 1)).floorDiv(right);
}

void expandCeilDiv(Operation *op, bool isWrong) {
  auto attribute = op->getAttrOfType<AffineMapAttr>("map");
  if (!attribute)
    return;
  AffineMap map = attribute.getValue();
  SmallVector<AffineExpr> results;
  for (AffineExpr result : map.getResults())
    results.push_back(withoutCeilDiv(result, isWrong));
  op->setAttr("map", AffineMapAttr::get(AffineMap::get(map.getNumDims(), map.getNumSymbols(),
                                                       results, op->getContext())));
}

constexpr Rewrite kRewrites[] = {
    {"peel-of-empty-loop", withFlaw<peel, Peeling::Unguarded>},
    {"peel-repeats-iteration", withFlaw<peel, Peeling::Repeats>},
    {"peel-ignores-step", withFlaw<peel, Peeling::IgnoresStep>},
    {"peel-drops-carried-value", withFlaw<peel, Peeling::DropsCarried>},
    {"trip-count-rounded-down", withFlaw<normalize, Normalizing::RoundsDown>},
    {"normalize-ignores-step", withFlaw<normalize, Normalizing::IgnoresStep>},
    {"bound-off-by-one", addUpperBound},
    {"division-hoisted-unguarded", hoistArithmetic},
    {"negation-off-by-one", swapArms},
    {"ceildiv-off-by-one", expandCeilDiv},
};

} // namespace

ArrayRef<Rewrite> loopRewrites() { return kRewrites; }

} // namespace nestfuzz::evidence
