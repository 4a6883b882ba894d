// DMA transfers, in their affine and their memref form.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

struct Plan {
  Buffer source, destination;
  Value tag;
  Exprs tagSubscripts;
  int64_t count;
  /// Both 0 unless it is strided.
  int64_t stride = 0, perStride = 0;
  bool isAffine = true;
  /// If not null, how many of the `count` cells really move.
  Value symbolicCount;

  /// From its first cell on the slow side to its last.
  int64_t slowSpan() const { return stride ? (count / perStride - 1) * stride + perStride : count; }
};

unsigned spaceOf(const Buffer &buffer) {
  auto space = dyn_cast_if_present<IntegerAttr>(buffer.type().getMemorySpace());
  return space ? space.getValue().getLimitedValue(255) : 0;
}

/// For each dimension, how many places the first of `span` consecutive cells can have.
SmallVector<int64_t, 3> roomFor(const Buffer &buffer, int64_t span) {
  SmallVector<int64_t, 3> room = buffer.extents();
  for (int64_t &extent : llvm::reverse(room)) {
    if (span <= extent) {
      extent -= span - 1;
      break;
    }
    span = llvm::divideCeil(span, extent);
    extent = 1;
  }
  return room;
}

Value allocate(Site &site, MemRefType type, bool hoisted, ValueRange sizes = {}) {
  auto define = [&]() -> Value { return site.make<memref::AllocOp>(type, sizes); };
  return hoisted ? site.atTop(define) : define();
}

Value drawTag(Site &site, int64_t size) {
  const Value *spare = pickWeighted(site.rng, site.spareTags, [&](Value tag) {
    return cast<MemRefType>(tag.getType()).getDimSize(0) >= size;
  });
  if (spare && site.tries(Feature::DmaReuse, 0.5)) {
    Value tag = *spare;
    llvm::erase(site.spareTags, tag);
    return tag;
  }
  Value tag = allocate(site, memrefType(size, site.builder.getI32Type()), site.rng.chance(0.85));
  site.scope.buffers.pop_back();
  return tag;
}

/// A buffer of `count` cells in a faster space, for a DMA to fill. Even if it is allocated outside,
/// only the current block uses it.
Buffer addFastBuffer(Site &site, const Buffer &slow, int64_t count) {
  SmallVector<int64_t, 2> shape = {count};
  if (count % 2 == 0 && site.rng.chance(0.25))
    shape = {2, count / 2};
  MemRefType type = memrefType(shape, slow.element(), spaceOf(slow) + 1);
  if (site.rng.chance(0.15))
    return addBuffer(site, type);
  SmallVector<Value, 1> sizes;
  if (site.tries(Feature::DynamicShapes, 0.5)) {
    sizes.push_back(site.index(std::exchange(shape[0], ShapedType::kDynamic)));
    type = type.clone(shape);
  }
  site.owned.push_back(allocate(site, type, site.rng.chance(0.8), sizes));
  site.scope.buffers.back().block = site.block();
  return site.scope.buffers.back();
}

/// Chooses how many cells move, at most `most`, and how they lie in `slow`.
void drawFootprint(Site &site, Plan &plan, const Buffer &slow, int64_t most, bool mayStride) {
  Rng &rng = site.rng;
  most = std::min(most, slow.cells());
  plan.count = std::min(most, rng.pick<int64_t>({1, 1, 2, 2, 3, 4, site.extent(), site.extent()}));
  if (!mayStride || !site.tries(Feature::StridedDma, 0.6))
    return;
  Plan strided = plan;
  strided.perStride = rng.between(1, 2);
  strided.count = strided.perStride * rng.between(2, 3);
  strided.stride = strided.perStride + rng.between(0, 2);
  if (slow.sizes.size() > 1 && rng.chance(0.6))
    strided.stride = std::max(strided.perStride, slow.sizes.back().low);
  if (strided.count <= most && strided.slowSpan() <= slow.cells())
    plan = strided;
}

Plan drawPlan(Site &site, bool isAffine, bool stages) {
  Plan plan{drawDense(site, Use::Read)};
  plan.isAffine = isAffine;
  auto fits = [&](const Buffer &buffer) {
    return buffer.isDense() && buffer.element() == plan.source.element() &&
           !(buffer.roots & plan.source.roots) &&
           (site.has(Feature::DmaReuse) || spaceOf(buffer) <= spaceOf(plan.source)) &&
           (spaceOf(buffer) != spaceOf(plan.source) || site.rng.chance(0.3));
  };
  std::optional<Buffer> known = stages ? std::nullopt : pickWhole(site, Use::Write, fits);
  if (known && (spaceOf(plan.source) > 0 || site.rng.chance(0.6))) {
    plan.destination = *known;
    bool gathers = spaceOf(plan.source) < spaceOf(*known);
    drawFootprint(site, plan, gathers ? plan.source : *known,
                  (gathers ? *known : plan.source).cells(),
                  spaceOf(plan.source) != spaceOf(*known));
    if (!plan.stride && site.scope.allows(*known, Use::Read) &&
        site.tries(Feature::SymbolicBounds, 0.4))
      plan.symbolicCount = drawBoundedSymbol(site, {1, plan.count});
  } else {
    if (spaceOf(plan.source) > 0 && !site.has(Feature::DmaReuse))
      plan.source = addBuffer(site, memrefType(plan.source.extents(), plan.source.element()));
    drawFootprint(site, plan, plan.source, plan.source.cells(), true);
    int64_t slots = site.tries(Feature::Uninitialised, 0.6) ? site.rng.between(2, 3) : 1;
    plan.destination = addFastBuffer(site, plan.source, slots * plan.count);
  }
  plan.tag = drawTag(site, site.rng.pick({1, 1, 1, 2}));
  plan.tagSubscripts = drawSubscripts(site, cast<MemRefType>(plan.tag.getType()).getShape());
  return plan;
}

SmallVector<Value, 3> materializeAll(Site &site, ArrayRef<AffineExpr> formulas) {
  return llvm::map_to_vector<3>(formulas, [&](AffineExpr f) { return site.materialize(f); });
}

void startAt(Site &site, const Plan &plan, ArrayRef<AffineExpr> from, ArrayRef<AffineExpr> to) {
  Value count = plan.symbolicCount ? plan.symbolicCount : site.index(plan.count);
  Value stride = plan.stride ? site.index(plan.stride) : nullptr;
  Value perStride = plan.stride ? site.index(plan.perStride) : nullptr;
  if (plan.isAffine) {
    BoundMap source = site.bind(from), destination = site.bind(to);
    BoundMap tag = site.bind(plan.tagSubscripts);
    site.make<affine::AffineDmaStartOp>(
        plan.source.value, source.map, source.operands, plan.destination.value, destination.map,
        destination.operands, plan.tag, tag.map, tag.operands, count, stride, perStride);
    return;
  }
  auto source = materializeAll(site, from), destination = materializeAll(site, to);
  auto tag = materializeAll(site, plan.tagSubscripts);
  site.make<memref::DmaStartOp>(plan.source.value, source, plan.destination.value, destination,
                                count, plan.tag, tag, stride, perStride);
}

void start(Site &site, const Plan &plan) {
  bool gathers = spaceOf(plan.source) < spaceOf(plan.destination);
  Exprs from = drawSubscripts(site, roomFor(plan.source, gathers ? plan.slowSpan() : plan.count));
  Exprs to =
      drawSubscripts(site, roomFor(plan.destination, gathers ? plan.count : plan.slowSpan()));
  llvm::erase(site.spareTags, plan.tag);
  startAt(site, plan, from, to);
}

/// The wait for `start`, with `variable` in place of the induction variable of the loop around it.
void makeWait(Site &site, Operation *start, Value variable = nullptr) {
  auto renamed = [&](ValueRange indices) {
    return variable ? SmallVector<Value>{variable} : SmallVector<Value>(indices);
  };
  if (auto dma = dyn_cast<affine::AffineDmaStartOp>(start)) {
    site.make<affine::AffineDmaWaitOp>(dma.getTagMemRef(), dma.getTagMap(),
                                       renamed(dma.getTagIndices()), dma.getNumElements());
    return;
  }
  auto dma = cast<memref::DmaStartOp>(start);
  site.make<memref::DmaWaitOp>(dma.getTagMemRef(), renamed(dma.getTagIndices()),
                               dma.getNumElements());
}

void waitForLatest(Site &site) { waitForDma(site, Transfer(site.scope.pending.transfers.back())); }

Starter planDma(Site &site, bool isAffine) {
  Plan plan = drawPlan(site, isAffine, /*stages=*/false);
  // The tag's index must outlive every start, so compute it here.
  if (!isAffine)
    plan.tagSubscripts[0] = site.scope.formulaOf(site.materialize(plan.tagSubscripts[0]));
  return [&site, plan] { start(site, plan); };
}

bool writeAffineDma(Site &site) {
  return writeTransfer(site, [&] { return planDma(site, /*isAffine=*/true); });
}

bool writeMemrefDma(Site &site) {
  return writeTransfer(site, [&] { return planDma(site, /*isAffine=*/false); });
}

bool writeDmaBatch(Site &site) {
  if (site.scope.parallelDepth > 0 || site.depth() >= site.policy.maxDepth ||
      !(site.has(Feature::AffineDma) || site.has(Feature::MemrefDma)))
    return false;
  Plan plan{drawDense(site, Use::Read)};
  plan.isAffine = !site.has(Feature::MemrefDma) || site.tries(Feature::AffineDma, 0.5);
  drawFootprint(site, plan, plan.source, 4, true);
  int64_t batch = site.rng.between(2, 3);
  plan.destination = addBuffer(
      site, memrefType({batch, plan.count}, plan.source.element(), spaceOf(plan.source) + 1));
  plan.tag = drawTag(site, batch);
  Bounds bounds{{site.formula(0)}, {site.formula(batch)}};

  Block *starts = openLoop(site, bounds);
  site.within(starts, [&] {
    AffineExpr row = site.scope.formulaOf(starts->getArgument(0));
    plan.tagSubscripts = {row};
    startAt(site, plan, drawSubscripts(site, roomFor(plan.source, plan.slowSpan())),
            {row, site.formula(0)});
  });
  Operation *started = site.scope.pending.transfers.back().start;
  if (site.rng.chance(0.4))
    writeStore(site);
  Block *waits = openLoop(site, bounds);
  site.within(waits, [&] {
    makeWait(site, started, waits->getArgument(0));
    // Only the row just waited for may be read.
    Exprs cell = {site.scope.formulaOf(waits->getArgument(0)),
                  site.formula(site.rng.below(plan.count))};
    BoundMap bound = site.bind(cell);
    if (site.rng.chance(0.7))
      site.loose.push_back(
          site.make<affine::AffineLoadOp>(plan.destination.value, bound.map, bound.operands));
    auto &transfers = site.scope.pending.transfers;
    transfers.push_back({started, Engine::Dma, nullptr, plan.source.roots, plan.destination.roots,
                         waits->getParentOp()->getBlock()});
    finishBlock(site);
    transfers.pop_back();
  });
  site.hot = plan.destination.roots;
  return true;
}

bool writeStaging(Site &site) {
  if (site.scope.parallelDepth > 0 || site.depth() >= site.policy.maxDepth)
    return false;
  Bounds bounds = site.rng.chance(0.85) ? drawConstantBounds(site) : drawBounds(site);
  writeCarryingLoop(site, bounds, [&] {
    if (site.rng.chance(0.15))
      writeStore(site);
    Roots staged = 0;
    for (int count = site.rng.pick({1, 1, 1, 2}); count > 0; --count) {
      Plan plan = drawPlan(site, /*isAffine=*/true, /*stages=*/true);
      start(site, plan);
      if (site.tries(Feature::LateWaits, 0.2))
        writeStore(site);
      waitForLatest(site);
      staged |= plan.destination.roots | (site.rng.chance(0.4) ? plan.source.roots : 0);
    }
    site.hot = staged;
    writeStatements(site);
    if (site.rng.chance(0.25))
      writeAffineDma(site);
  });
  return true;
}

} // namespace

void waitForDma(Site &site, const Transfer &transfer) {
  runOnce(site, transfer.block, When::First, [&] { makeWait(site, transfer.start); });
  site.spareTags.push_back(transfer.handle);
}

const Rules kDmaRules = {
    {writeAffineDma, Feature::AffineDma, 2.6, 1.5, 4},
    {writeMemrefDma, Feature::MemrefDma, 2.6, 1.5, 4},
    {writeDmaBatch, Feature::LateWaits, 0.4, 0.15, 8},
    {writeStaging, Feature::Staging, 4, 0.5, 6},
};

} // namespace nestfuzz::generators
