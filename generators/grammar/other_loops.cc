// `scf.for`, `scf.parallel` and `affine.parallel`.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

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
  SmallVector<Buffer, 4> writable = listWritable(site);

  auto [lowerMaps, lowerOperands] = bindGroups(site, lower);
  auto [upperMaps, upperOperands] = bindGroups(site, upper);
  auto loop = site.open<affine::AffineParallelOp>(types, kinds, lowerMaps, lowerOperands, upperMaps,
                                                  upperOperands, steps);
  site.within(loop.getBody(), [&] {
    shareBuffers(site, writable, loop.getBody()->getArguments());
    writeStatements(site);
    SmallVector<Value, 2> yielded;
    for (Type type : types)
      yielded.push_back(drawValue(site, type, 1));
    finishBlock(site);
    site.block()->back().setOperands(yielded);
  });
  site.close(loop);
  return true;
}

/// Reduces one row of a buffer.
bool writePlainParallel(Site &site) {
  std::optional<Access> access = drawAccess(site, Use::Read, site.element);
  if (!access || access->subscripts.empty() || !site.scope.pinsOf(access->buffer).empty() ||
      site.scope.iterations() > 16)
    return false;
  SmallVector<Value, 3> indices;
  for (AffineExpr subscript : ArrayRef(access->subscripts).drop_back())
    indices.push_back(site.materialize(subscript));
  Value initial = drawValue(site, site.element, 0);
  Value lower = site.index(site.rng.below(2)), upper = site.index(access->buffer.extents().back());
  Value step = site.index(site.tries(Feature::Steps, 0.5) ? 2 : 1);
  auto loop = site.open<scf::ParallelOp>(lower, upper, step, initial);
  indices.push_back(loop.getInductionVars()[0]);

  auto builder = OpBuilder::atBlockEnd(loop.getBody());
  Value cell = builder.create<memref::LoadOp>(site.location, access->buffer.value, indices);
  Block &both = builder.create<scf::ReduceOp>(site.location, cell)->getRegion(0).front();
  builder.setInsertionPointToEnd(&both);
  const char *name =
      isFloat(site.element)
          ? site.rng.pick({"arith.addf", "arith.addf", "arith.mulf", "arith.maximumf"})
          : site.rng.pick({"arith.addi", "arith.muli", "arith.xori", "arith.minsi", "arith.maxui"});
  Operation *one =
      builder.create(OperationState(site.location, name, both.getArguments(), site.element));
  builder.create<scf::ReduceReturnOp>(site.location, withFlags(site, one->getResult(0)));
  site.opsLeft -= 2;
  site.close(loop);
  return true;
}

} // namespace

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

SmallVector<Buffer, 4> listWritable(Site &site) {
  SmallVector<Buffer, 4> writable;
  for (const Buffer &buffer : site.scope.buffers)
    if (site.scope.allows(buffer, Use::Write))
      writable.push_back(buffer);
  return writable;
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

bool writePlainNest(Site &site) { return writeLoops(site, /*isAffine=*/false); }

const Rules kOtherLoopRules = {
    {writePlainNest, Feature::ScfFor, 1.8, 1, 4},
    {writeParallel, Feature::AffineParallel, 2.2, 0.9, 3},
    {writePlainParallel, Feature::ScfParallel, 2, 1.2, 5},
};

} // namespace nestfuzz::generators
