// Buffers whose life a pass must follow: through memory, loops, branches and conditional frees.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

Value allocateCopy(Site &site, Value source) {
  Value copy = site.make<memref::AllocOp>(cast<MemRefType>(source.getType()));
  site.make<memref::CopyOp>(source, copy);
  return copy;
}

/// Reads it, and perhaps writes it first.
void use(Site &site, Value value, bool mayWrite) {
  const Buffer *found = site.scope.findBuffer(value);
  if (!found)
    return;
  Buffer buffer = *found;
  site.hot = buffer.roots;
  if (mayWrite && site.scope.allows(buffer, Use::Write) && site.rng.chance(0.7))
    store(site, {buffer, drawSubscriptsIn(site, buffer, buffer.element())},
          drawValue(site, buffer.element(), 1));
  if (site.scope.allows(buffer, Use::Read))
    keep(site,
         load(site, {buffer, drawSubscriptsIn(site, buffer, buffer.element())}, buffer.element()));
}

bool writeSlot(Site &site) {
  Shape shape(site.rng.pick({0, 0, 1, 1, 2}));
  for (int64_t &size : shape)
    size = site.rng.between(1, 2);
  Value slot = site.make<memref::AllocaOp>(memrefType(shape, site.element));
  site.scope.forget(site.scope.findBuffer(slot)->roots);
  SmallVector<SmallVector<Value, 2>, 4> cells;
  for (int64_t cell = 0; cell < ShapedType::getNumElements(shape); ++cell) {
    cells.emplace_back();
    for (auto [dimension, size] : llvm::enumerate(shape))
      cells.back().push_back(site.index((dimension == 0 ? cell : cell / shape[0]) % size));
    site.make<memref::StoreOp>(drawValue(site, site.element, 0), slot, cells.back());
  }
  auto read = [&] { return site.make<memref::LoadOp>(slot, site.rng.pick(cells)); };
  auto update = [&] {
    Value next = drawUpdate(site, read());
    site.make<memref::StoreOp>(next, slot, site.rng.pick(cells));
  };
  for (int64_t count = site.rng.between(1, 3); count > 0; --count) {
    if (site.tries(Feature::ScfIf, 0.4))
      site.within(openPlainIf(site), update);
    else if (site.depth() < site.policy.maxDepth && site.tries(Feature::ScfFor, 0.4))
      site.within(openPlainLoop(site), update);
    else
      update();
  }
  return keep(site, read());
}

bool writeScratchLoop(Site &site) {
  if (site.depth() + 1 >= site.policy.maxDepth || site.scope.parallelDepth > 0)
    return false;
  Buffer source = drawDense(site, Use::Read);
  Value scratch = site.owned.emplace_back(site.make<memref::AllocOp>(source.type()));
  Roots roots = site.scope.findBuffer(scratch)->roots;
  site.within(openPlainLoop(site), [&] {
    llvm::SaveAndRestore holds(site.holdsOuter, true);
    site.make<memref::CopyOp>(source.value, scratch);
    use(site, scratch, /*mayWrite=*/true);
    writeStatements(site);
    finishBlock(site);
  });
  // The loop may not have run.
  site.scope.forget(roots);
  return true;
}

/// A buffer that lives for part of a loop's body, a branch or the block in hand.
bool writeShortLife(Site &site) {
  auto live = [&] {
    Value buffer = allocateCopy(site, drawDense(site, Use::Read).value);
    use(site, buffer, /*mayWrite=*/true);
    site.scope.forget(site.scope.findBuffer(buffer)->roots);
    writeStore(site);
    deallocate(site, buffer);
  };
  if (site.depth() + 1 >= site.policy.maxDepth || site.rng.chance(0.15)) {
    live();
    return true;
  }
  site.within(site.rng.chance(0.5) ? openPlainLoop(site) : openPlainIf(site), [&] {
    live();
    finishBlock(site);
  });
  return true;
}

bool writeTable(Site &site) {
  if (site.scope.parallelDepth > 0)
    return false;
  Value first = drawDense(site, Use::Read).value;
  Value second = allocateCopy(site, first);
  int64_t size = site.rng.between(1, 2);
  Value table = site.compute("memref.$0() : memref<$1x#2>",
                             {site.rng.pick({"alloc", "alloca"}), size, first});
  for (int64_t slot = 0; slot < size; ++slot)
    site.make<memref::StoreOp>(slot == 0 ? second : first, table, site.index(slot));
  use(site, site.make<memref::LoadOp>(table, drawBoundedSymbol(site, {0, size - 1})),
      /*mayWrite=*/true);
  site.owned.push_back(second);
  return true;
}

bool writeBufferFlow(Site &site) {
  if (site.scope.parallelDepth > 0 || site.scope.iterations() > 8)
    return false;
  Value old = drawDense(site, Use::Read).value;
  if (site.rng.chance(0.4))
    old = allocateCopy(site, old);
  auto yieldNew = [&](Value from, double chance) {
    Value next = site.rng.chance(chance) ? allocateCopy(site, from) : from;
    use(site, next, /*mayWrite=*/true);
    site.block()->back().setOperands(next);
  };
  Block *first =
      site.rng.chance(0.5) ? openPlainLoop(site, old) : openPlainIf(site, old.getType(), true);
  for (Region &region : first->getParentOp()->getRegions())
    site.within(&region.front(), [&] {
      yieldNew(region.getNumArguments() > 0 && site.rng.chance(0.8) ? region.getArgument(1) : old,
               region.getRegionNumber() == 0 ? 0.85 : 0.4);
    });
  site.close(first->getParentOp());
  use(site, first->getParentOp()->getResult(0), /*mayWrite=*/true);
  return true;
}

/// Neither the clone nor its source may be written afterwards, so both are hidden from other rules.
bool writeClone(Site &site) {
  Value source = allocateCopy(site, drawDense(site, Use::Read).value);
  Value clone = site.compute("bufferization.clone $0 : #0 to #0", {source});
  for (Value each : {clone, source}) {
    use(site, each, /*mayWrite=*/false);
    site.scope.forget(site.scope.findBuffer(each)->roots);
    if (!site.has(Feature::KeptBuffers))
      site.make<memref::DeallocOp>(each);
  }
  return true;
}

bool writeRealloc(Site &site) {
  if (site.has(Feature::KeptBuffers))
    return false;
  int64_t before = site.rng.between(1, 3), after = site.rng.between(1, 4);
  Value old = site.make<memref::AllocOp>(memrefType(before, site.element));
  fill(site, old, site.formula(before));
  site.scope.forget(site.scope.findBuffer(old)->roots);
  Value moved = site.open("memref.realloc $0 : #0 to $1", {old, memrefType(after, site.element)})
                    ->getResult(0);
  Value kept =
      site.make<memref::LoadOp>(moved, site.index(site.rng.below(std::min(before, after))));
  site.make<memref::DeallocOp>(moved);
  return keep(site, kept);
}

bool writeConditionalFree(Site &site) {
  Rng &rng = site.rng;
  Value source = drawDense(site, Use::Read).value;
  SmallVector<Value> names;
  Roots roots = 0;
  for (int64_t count = rng.between(1, 3); count > 0; --count)
    roots |= site.scope.findBuffer(names.emplace_back(allocateCopy(site, source)))->roots;
  for (int64_t count = rng.between(0, 2); count > 0; --count) {
    Value one = rng.pick(names), other = rng.pick(names);
    names.push_back(site.make<arith::SelectOp>(drawPredicate(site), one, other));
  }
  SmallVector<Value> freed, conditions, retained;
  for (Value name : names) {
    for (int times = rng.pick({0, 1, 1, 1, 2}); times > 0 || freed.empty(); --times) {
      freed.push_back(name);
      conditions.push_back(rng.chance(0.6) ? site.constant(site.builder.getI1Type(), 1)
                                           : drawPredicate(site));
    }
    if (rng.chance(0.3))
      retained.push_back(name);
  }
  if (rng.chance(0.3))
    retained.push_back(source);
  site.scope.forget(roots);
  Operation *free =
      site.write(retained.empty() ? "bufferization.dealloc ($0 : #0) if ($1)"
                                  : "bufferization.dealloc ($0 : #0) if ($1) retain ($2 : #2)",
                 {freed, conditions, retained});
  for (auto [buffer, isOwned] : llvm::zip(retained, free->getResults())) {
    SmallVector<Value> origin(cast<MemRefType>(buffer.getType()).getRank(), site.index(0));
    Value element = site.make<memref::LoadOp>(buffer, origin);
    keep(site, site.make<arith::SelectOp>(isOwned, element, site.constant(element.getType(), 0)));
  }
  return true;
}

} // namespace

const Rules kLifetimeRules = {
    {writeSlot, Feature::Slots, 4, 2, 4},
    {writeScratchLoop, Feature::Scratch, 5, 0.5, 5},
    {writeShortLife, Feature::ShortLives, 6, 2, 5},
    {writeTable, Feature::Tables, 2, 1, 6},
    {writeBufferFlow, Feature::BufferFlow, 3, 1.5, 6},
    {writeClone, Feature::BufferFlow, 0.7, 0.3, 6},
    {writeRealloc, Feature::BufferFlow, 0.5, 0.2, 6},
    {writeConditionalFree, Feature::ConditionalFrees, 4, 1.5, 6},
};

} // namespace nestfuzz::generators
