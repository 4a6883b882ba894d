// Sequential and parallel loops.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

using Values = SmallVector<Value, 2>;

bool isMemref(Value value) { return isa<MemRefType>(value.getType()); }

Value drawInitialScalar(Site &site) {
  if (site.has(Feature::LeadingNest) && site.depth() == 0)
    return site.addArgument(drawElementType(site));
  if (site.rng.chance(0.1))
    return site.index(site.rng.below(3));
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

void writeInnermostBody(Site &site, ValueRange carried) {
  if (carried.empty() || llvm::any_of(carried, isMemref) || site.rng.chance(0.55))
    writeStatements(site);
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
      writeInnermostBody(site, carried);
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

bool writeLoops(Site &site, bool isAffine) {
  if (site.depth() >= site.policy.maxDepth)
    return false;
  unsigned levels = site.tries(Feature::PerfectNests, 0.7) ? site.rng.pick({2, 2, 2, 3}) : 1;
  levels = std::min(levels, site.policy.maxDepth - site.depth());
  writeLevels(site, levels, isAffine, drawInitialValues(site));
  return true;
}

/// Gives each iteration cells of `buffer` of its own, if it has a dimension for each variable.
bool share(Site &site, const Buffer &buffer, ValueRange variables) {
  Exprs pins(site.scope.pinsOf(buffer));
  pins.resize(buffer.sizes.size());
  for (Value variable : variables) {
    AffineExpr formula = site.scope.formulaOf(variable);
    auto positions = llvm::to_vector<3>(llvm::seq<size_t>(pins.size()));
    const size_t *k = pickWeighted(site.rng, positions, [&](size_t k) {
      return !pins[k] && buffer.sizes[k].low >= site.scope.rangeOf(variable).count();
    });
    if (!k)
      return false;
    pins[*k] = shiftInto(site, formula * site.rng.pick({1, 1, 1, -1}), buffer.sizes[*k].low);
  }
  site.scope.shares.push_back({buffer.value, buffer.roots, pins, site.scope.parallelDepth});
  return true;
}

void shareBuffers(Site &site, ArrayRef<Buffer> writable, ValueRange variables) {
  Roots shared = 0;
  for (const Buffer &buffer : writable)
    if (!(buffer.roots & shared) && site.rng.chance(0.6) && share(site, buffer, variables))
      shared |= buffer.roots;
  if (shared || site.scope.parallelDepth > 1)
    return;
  int64_t extent = 1;
  for (Value variable : variables)
    extent = std::max(extent, site.scope.rangeOf(variable).count());
  share(site, addBuffer(site, site.element, variables.size(), extent), variables);
}

/// One map for each of `groups`, over the same operands.
std::pair<SmallVector<AffineMap>, SmallVector<Value, 4>> bindGroups(Site &site,
                                                                    ArrayRef<Exprs> groups) {
  Exprs all;
  for (const Exprs &group : groups)
    all.append(group);
  BoundMap bound = site.bind(all);
  SmallVector<AffineMap> maps;
  unsigned start = 0;
  for (const Exprs &group : groups) {
    maps.push_back(bound.map.getSliceMap(start, group.size()));
    start += group.size();
  }
  return {maps, bound.operands};
}

arith::AtomicRMWKind drawReductionKind(Site &site) {
  using Kind = arith::AtomicRMWKind;
  if (isa<FloatType>(site.element))
    return site.rng.pick({Kind::addf, Kind::addf, Kind::mulf, Kind::maximumf, Kind::minimumf});
  return site.rng.pick({Kind::addi, Kind::addi, Kind::muli, Kind::andi, Kind::ori});
}

} // namespace

Block *openLoop(Site &site, const Bounds &bounds, ValueRange initial) {
  BoundMap lower = site.bind(bounds.lower, true), upper = site.bind(bounds.upper, true);
  return site
      .open<affine::AffineForOp>(lower.operands, lower.map, upper.operands, upper.map, bounds.step,
                                 initial)
      .getBody();
}

void setBounds(Site &site, Operation *op, const Bounds &bounds) {
  auto loop = cast<affine::AffineForOp>(op);
  BoundMap lower = site.bind(bounds.lower, true), upper = site.bind(bounds.upper, true);
  loop.setLowerBound(lower.operands, lower.map);
  loop.setUpperBound(upper.operands, upper.map);
  loop.setStep(bounds.step);
}

Block *openPlainLoop(Site &site, ValueRange initial) {
  Bounds bounds = drawConstantBounds(site);
  int64_t low = site.scope.rangeOf(bounds.lower[0]).low;
  int64_t high = site.scope.rangeOf(bounds.upper[0]).low;
  Value lower = site.index(low), upper;
  if (low < high && site.tries(Feature::SymbolicBounds, 0.4))
    upper = drawBoundedSymbol(site, {low, high});
  else if (site.depth() > 0 && site.tries(Feature::TriangularBounds, 0.3))
    upper = site.scope.loops.back().variable;
  else
    upper = site.index(high);
  Value step = bounds.step > 1 && site.tries(Feature::SymbolicBounds, 0.2)
                   ? drawBoundedSymbol(site, {1, bounds.step})
                   : site.index(bounds.step);
  return site.open<scf::ForOp>(lower, upper, step, initial).getBody();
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

bool writeNest(Site &site) { return writeLoops(site, /*isAffine=*/true); }

bool writePlainNest(Site &site) { return writeLoops(site, /*isAffine=*/false); }

bool writeParallel(Site &site) {
  if (site.depth() >= site.policy.maxDepth)
    return false;
  bool isBand = site.depth() == 0 && site.policy.maxDepth > 1 && site.rng.chance(0.3);
  SmallVector<Exprs, 2> lower, upper;
  SmallVector<int64_t, 2> steps;
  for (int k = 0; k <= isBand; ++k) {
    Bounds bounds = drawBounds(site);
    lower.push_back(bounds.lower);
    upper.push_back(bounds.upper);
    steps.push_back(bounds.step);
  }
  SmallVector<Type, 2> types(site.tries(Feature::IterArgs, 0.5) ? site.rng.pick({1, 1, 2}) : 0,
                             site.element);
  SmallVector<arith::AtomicRMWKind, 2> kinds(types.size());
  for (arith::AtomicRMWKind &kind : kinds)
    kind = drawReductionKind(site);
  SmallVector<Buffer, 4> writable;
  for (const Buffer &buffer : site.scope.buffers)
    if (site.scope.allows(buffer, Use::Write))
      writable.push_back(buffer);

  auto [lowerMaps, lowerOperands] = bindGroups(site, lower);
  auto [upperMaps, upperOperands] = bindGroups(site, upper);
  auto loop = site.open<affine::AffineParallelOp>(types, kinds, lowerMaps, lowerOperands, upperMaps,
                                                  upperOperands, steps);
  site.within(loop.getBody(), [&] {
    shareBuffers(site, writable, loop.getBody()->getArguments());
    writeStatements(site);
    Values yielded;
    for (Type type : types)
      yielded.push_back(drawValue(site, type, 1));
    finishBlock(site);
    site.block()->back().setOperands(yielded);
  });
  site.close(loop);
  return true;
}

} // namespace nestfuzz::generators
