// Sibling nests over like domains, in which each reads what an earlier one touched.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

/// Where a stage puts its value: mostly a new buffer with a cell for each iteration.
std::optional<Access> drawOutput(Site &site, unsigned levels, bool isLast) {
  if (site.rng.chance(0.25))
    return drawAccess(site, Use::Write, site.element);
  Exprs subscripts;
  SmallVector<int64_t, 2> shape;
  for (const Loop &loop : ArrayRef(site.scope.loops).take_back(levels)) {
    shape.push_back(site.scope.rangeOf(loop.variable).count() + site.rng.pick({0, 0, 0, 1, 2}));
    subscripts.push_back(shiftInto(site, site.scope.formulaOf(loop.variable), shape.back()));
  }
  // Without a dimension for one of its loops, the stage reduces along that loop.
  if (size_t k = site.rng.below(levels); site.tries(Feature::Reductions, 0.3)) {
    shape.erase(shape.begin() + k);
    subscripts.erase(subscripts.begin() + k);
  }
  MemRefType type = memrefType(shape, site.element);
  if (isLast || shape.size() < levels || !site.tries(Feature::Allocs, 0.7))
    return Access{addBuffer(site, type), subscripts};
  site.owned.push_back(site.atTop([&]() -> Value { return site.make<memref::AllocOp>(type); }));
  return Access{site.scope.buffers.back(), subscripts};
}

void writeStage(Site &site, unsigned levels, bool isLast) {
  std::optional<Access> input = drawEcho(site, Use::Read, site.element, /*ofEarlierNest=*/true);
  Value value = input ? load(site, *input, site.element) : drawValue(site, site.element, 0);
  if (site.rng.chance(0.5))
    value = drawUpdate(site, value);
  // A stage may only read, and sum what it reads.
  if (site.block()->getNumArguments() > 1 && site.rng.chance(0.6))
    return site.loose.push_back(value);
  if (std::optional<Access> output = drawOutput(site, levels, isLast)) {
    if (site.scope.allows(output->buffer, Use::Read) &&
        (output->subscripts.size() < levels || site.tries(Feature::Reductions, 0.2)))
      value = combine(site, load(site, *output, site.element), value);
    store(site, *output, value);
  }
  if (site.rng.chance(0.3))
    writeStatement(site);
}

void writeDomain(Site &site, ArrayRef<Bounds> domain, function_ref<void()> writeBody) {
  Bounds bounds = site.rng.chance(0.8) ? domain.front() : drawBounds(site);
  if (domain.size() == 1)
    return writeCarryingLoop(site, bounds, writeBody);
  site.within(openLoop(site, bounds), [&] {
    writeDomain(site, domain.drop_front(), writeBody);
    finishBlock(site);
  });
}

bool writeChain(Site &site) {
  if (site.scope.parallelDepth > 0 || site.scope.iterations() > 8 ||
      site.depth() + 2 > site.policy.maxDepth)
    return false;
  std::array domain = {drawBounds(site), drawBounds(site)};
  unsigned levels = site.depth() == 0 ? site.rng.pick({1, 1, 2}) : 1;
  for (int stages = site.rng.pick({2, 2, 3}); stages > 0; --stages) {
    if (site.depth() == 0 && site.rng.chance(0.15))
      levels = 3 - levels;
    writeDomain(site, ArrayRef(domain).take_front(levels),
                [&] { writeStage(site, levels, stages == 1); });
    if (stages > 1 && site.rng.chance(0.15))
      writeStatement(site);
  }
  return true;
}

} // namespace

const Rules kChainRules = {{writeChain, Feature::ProducerConsumer, 6, 0.3, 8}};

} // namespace nestfuzz::generators
