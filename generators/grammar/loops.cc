// Nests of sequential loops.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

using Values = SmallVector<Value, 2>;

bool isMemref(Value value) { return isa<MemRefType>(value.getType()); }

Value drawInitialScalar(Site &site) {
  if (site.has(Feature::LeadingNest) && site.depth() == 0)
    return site.addArgument(drawElementType(site));
  if (site.rng.chance(0.1)) {
    Value variable = site.rng.chance(0.5) ? drawVariable(site, site.depth()) : nullptr;
    return variable ? variable : site.index(site.rng.below(3));
  }
  // Passes take a reduction that starts at its neutral value for a special case.
  if (site.rng.chance(0.25))
    return site.constant(drawElementType(site), site.rng.below(2));
  return drawValue(site, drawElementType(site), 0);
}

Values drawInitialValues(Site &site) {
  Values initial;
  if (site.tries(Feature::IterArgs, 0.5))
    for (int count = site.rng.pick({1, 1, 1, 2}); count > 0; --count)
      initial.push_back(drawInitialScalar(site));
  if (site.scope.parallelDepth > 0 || !site.tries(Feature::MemrefIterArgs, 0.5))
    return initial;
  Buffer first = drawDense(site, Use::Read);
  initial.push_back(first.value);
  if (Buffer second = drawPartner(site, first, Use::Read); site.rng.chance(0.7))
    initial.push_back(second.value);
  return initial;
}

Value drawNext(Site &site, Value carried) {
  Rng &rng = site.rng;
  if (isMemref(carried)) {
    const Buffer *self = site.scope.findBuffer(carried);
    Roots roots = self ? self->roots : 0;
    std::optional<Buffer> other = pickBuffer(site, [&](const Buffer &buffer) {
      return buffer.type() == carried.getType() && buffer.value != carried &&
             !(buffer.roots & ~roots);
    });
    return other && rng.chance(0.85) ? Value(other->value) : carried;
  }
  if (carried.getType().isIndex()) {
    Value variable = site.scope.loops.back().variable;
    site.loose.push_back(carried);
    return rng.chance(0.5) ? variable : site.make<arith::AddIOp>(carried, variable);
  }
  if (rng.chance(0.75))
    return drawUpdate(site, carried);
  // Itself, or another value that this loop carries.
  Value other = rng.pick(site.block()->getArguments().drop_front());
  return other.getType() == carried.getType() && rng.chance(0.3)
             ? other
             : drawValue(site, carried.getType(), 1);
}

void yieldNext(Site &site, ValueRange carried) {
  Values next;
  for (Value value : carried)
    next.push_back(drawNext(site, value));
  finishBlock(site);
  site.block()->back().setOperands(next);
}

/// `levels` loops with nothing between them. Gives the results of the outermost.
ValueRange writeLevels(Site &site, unsigned levels, bool isAffine, ValueRange initial) {
  Bounds bounds;
  if (isAffine)
    bounds = drawBounds(site, /*mayBeRaw=*/levels == 1);
  Block *body = isAffine ? openLoop(site, bounds, initial) : openPlainLoop(site, initial);
  llvm::SaveAndRestore holds(site.holdsOuter, site.holdsOuter || llvm::any_of(initial, isMemref));
  site.within(body, [&] {
    ValueRange carried = body->getArguments().drop_front();
    if (bounds.isRaw)
      anchor(site, body->getArgument(0));
    if (levels == 1) {
      if (carried.empty() || llvm::any_of(carried, isMemref) || site.rng.chance(0.55))
        writeStatements(site);
      yieldNext(site, carried);
    } else if (!carried.empty()) {
      ValueRange from = site.rng.chance(0.85) ? carried : initial;
      body->back().setOperands(writeLevels(site, levels - 1, isAffine, from));
    } else {
      Values inner;
      if (site.tries(Feature::IterArgs, 0.15))
        inner.push_back(site.constant(site.element, site.rng.below(2)));
      writeLevels(site, levels - 1, isAffine, inner);
    }
  });
  site.close(body->getParentOp());
  return body->getParentOp()->getResults();
}

} // namespace

Block *openLoop(Site &site, const Bounds &bounds, ValueRange initial) {
  BoundMap lower = site.bind(bounds.lower, true), upper = site.bind(bounds.upper, true);
  return site
      .open<affine::AffineForOp>(lower.operands, lower.map, upper.operands, upper.map, bounds.step,
                                 initial)
      .getBody();
}

void writeCarryingLoop(Site &site, const Bounds &bounds, function_ref<void()> writeBody) {
  Values initial;
  if (site.tries(Feature::IterArgs, 0.4))
    initial.push_back(drawInitialScalar(site));
  Block *body = openLoop(site, bounds, initial);
  site.within(body, [&] {
    writeBody();
    yieldNext(site, body->getArguments().drop_front());
  });
  site.close(body->getParentOp());
}

void setBounds(Site &site, Operation *op, const Bounds &bounds) {
  auto loop = cast<affine::AffineForOp>(op);
  BoundMap lower = site.bind(bounds.lower, true), upper = site.bind(bounds.upper, true);
  loop.setLowerBound(lower.operands, lower.map);
  loop.setUpperBound(upper.operands, upper.map);
  loop.setStep(bounds.step);
}

void leadWithNest(Operation *function) {
  Block &body = function->getRegion(0).front();
  auto nest =
      dyn_cast<affine::AffineForOp>(*llvm::find_if_not(body, llvm::IsaPred<arith::ConstantOp>));
  if (!nest || llvm::any_of(nest.getOperands(), [](Value v) { return v.getDefiningOp(); }))
    return;
  while (Operation *constant = nest->getPrevNode()) {
    constant->moveAfter(nest);
    auto isInside = [&](OpOperand &use) { return nest->isAncestor(use.getOwner()); };
    if (llvm::any_of(constant->getUses(), isInside))
      constant->replaceUsesWithIf(
          OpBuilder::atBlockBegin(nest.getBody()).clone(*constant)->getResults(), isInside);
    if (constant->use_empty())
      constant->erase();
  }
}

bool writeLoops(Site &site, bool isAffine) {
  if (site.depth() >= site.policy.maxDepth)
    return false;
  unsigned levels = site.tries(Feature::PerfectNests, 0.7) ? site.rng.pick({2, 2, 2, 3}) : 1;
  levels = std::min(levels, site.policy.maxDepth - site.depth());
  writeLevels(site, levels, isAffine, drawInitialValues(site));
  return true;
}

bool writeNest(Site &site) {
  return writeLoops(site, /*isAffine=*/!site.tries(Feature::PlainNests, 1));
}

const Rules kLoopRules = {{writeNest, std::nullopt, 6, 1.6, 1}};

} // namespace nestfuzz::generators
