#include "oracles/interpreter/machine.h"

#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::interpreter {
namespace {

using Origin = Allocation::Origin;

/// What an allocation costs in steps, so that the step limit also bounds their bookkeeping.
constexpr uint64_t kAllocationSteps = 16;

} // namespace

bool Machine::allocate(Origin origin, uint32_t source, const kernel::Type &type,
                       llvm::ArrayRef<int64_t> sizes, View view) {
  if (llvm::any_of(sizes, [](int64_t size) { return size < 0; }))
    return fail(FaultKind::Undefined, "a size is negative");
  int64_t offset = type.offset == kernel::kDynamic ? 0 : type.offset;
  Indices strides(sizes.size());
  uint64_t dense = 1;
  uint64_t extent = static_cast<uint64_t>(offset) + 1;
  for (size_t dimension = sizes.size(); dimension-- > 0;) {
    bool isGiven = !type.strides.empty() && type.strides[dimension] != kernel::kDynamic;
    if (offset < 0 || (isGiven && type.strides[dimension] < 0))
      return fail(FaultKind::Unsupported, "a buffer has a negative stride or offset");
    uint64_t stride = isGiven ? type.strides[dimension] : dense;
    strides[dimension] = static_cast<int64_t>(stride);
    uint64_t size = std::max<int64_t>(sizes[dimension], 1);
    extent = llvm::SaturatingMultiplyAdd(size - 1, stride, extent);
    dense = llvm::SaturatingMultiply(stride, static_cast<uint64_t>(sizes[dimension]));
  }
  uint64_t cells =
      llvm::is_contained(sizes, 0) ? 0 : llvm::SaturatingMultiply<uint64_t>(extent, type.lanes);
  if (cells > options.limits.cells - liveCells)
    return fail(FaultKind::Limit,
                llvm::formatv("the buffers exceed the limit of {0} cells (--max-cells)",
                              options.limits.cells));
  if (current && !spend(kAllocationSteps + cells / 8))
    return false;
  liveCells += cells;
  view.assign({run.allocations.size()}, offset, sizes, strides);
  run.allocations.push_back({origin,
                             source,
                             type.scalar,
                             type.lanes,
                             llvm::SmallVector<int64_t, 3>(sizes),
                             std::vector<Lane>(cells),
                             {strides.begin(), strides.end()},
                             offset});
  run.allocations.back().isTensor = type.isTensor;
  states.push_back({.alignment = type.elementBytes()});
  states.back().writers.resize(options.trace ? cells : 0, kNoStep);
  return true;
}

void Machine::leaveUninitialised() {
  Allocation &allocation = run.allocations.back();
  uint64_t salt = uint64_t{run.allocations.size()} << 32;
  for (Lane &cell : allocation.cells)
    cell = uninitialised(allocation.scalar, salt++);
}

bool Machine::touchAll(AllocationId allocation, AccessKind kind) {
  record(kind, {allocation, -1});
  auto count = static_cast<int64_t>(run.allocations[allocation].cells.size());
  // The host cannot race on memory that it has only now been given.
  if (kind == AccessKind::Free ? ordering.hasConcurrency() : ordering.isInTransfer())
    for (int64_t position = 0; position < count; ++position)
      if (!checkWrite({allocation, position}))
        return false;
  return true;
}

void Machine::retire(AllocationId allocation) {
  liveCells -= std::exchange(run.allocations[allocation].cells, {}).size();
  run.allocations[allocation].freedBy = current->op;
}

bool Machine::release(AllocationId allocation) {
  if (!touchAll(allocation, AccessKind::Free))
    return false;
  retire(allocation);
  return true;
}

bool Machine::failCell(Cell cell) {
  kernel::OpId freedBy = run.allocations[cell.allocation].freedBy;
  if (freedBy != kernel::kNoOp)
    return failAt(FaultKind::Lifetime, "it uses memory that was freed", cell, freedBy);
  return failAt(FaultKind::OutOfBounds,
                llvm::formatv("cell {0} is outside an allocation of {1} cells", cell.position,
                              run.allocations[cell.allocation].cells.size()),
                {cell.allocation, -1});
}

bool Machine::failIndex(View view, unsigned dimension, int64_t index) {
  failAt(FaultKind::OutOfBounds,
         "index " + llvm::Twine(index) + " is outside dimension " + llvm::Twine(dimension) +
             " of size " + llvm::Twine(view.size(dimension)),
         {view.allocation(), -1});
  if (index >= 0 && index < INT64_MAX) {
    run.fault->dimension = static_cast<int>(dimension);
    run.fault->neededSize = index + 1;
  }
  return false;
}

void Machine::record(AccessKind kind, Cell cell, const Lane &value, StepId source) {
  if (!options.trace)
    return;
  run.trace.accesses.push_back(
      {kind, ordering.isInTransfer(), currentStep, cell.allocation, cell.position, value, source});
  ++run.trace.steps[currentStep].accessCount;
}

bool Machine::readWatched(Cell cell, Lane &value) {
  llvm::SmallVector<Rival, 0> unused;
  std::optional<kernel::OpId> writer = ordering.access(cell, false, current->op, now, unused);
  if (racingReads.isComplete)
    for (const Rival &rival : racingReads.byCell.lookup(cell.key()))
      if (rival.begin <= now && now < rival.end)
        writer = rival.op;
  if (writer) {
    failAt(FaultKind::Race, "it reads a cell that is written concurrently", cell, *writer);
    if (options.role == Role::Original)
      return false;
    value.taint |= Lane::kPoison;
    value.cause = defer(*std::exchange(run.fault, std::nullopt));
  }
  if (options.trace)
    record(AccessKind::Read, cell, value, states[cell.allocation].writers[cell.position]);
  return true;
}

bool Machine::checkWrite(Cell cell) {
  llvm::SmallVector<Rival, 4> reads;
  if (std::optional<kernel::OpId> writer = ordering.access(cell, true, current->op, now, reads))
    return failAt(FaultKind::Race, "it writes a cell that is written concurrently", cell, *writer);
  if (reads.empty() || racingReads.isComplete)
    return true;
  if (options.role == Role::Original)
    return failAt(FaultKind::Race, "it writes a cell that is read concurrently", cell,
                  reads.front().op);
  llvm::SmallVector<Rival, 1> &known = racingReads.byCell[cell.key()];
  for (const Rival &read : reads) {
    auto *same = llvm::find_if(known, [&](const Rival &old) { return old.begin == read.begin; });
    if (same == known.end())
      known.push_back({current->op, read.begin, read.end});
    else
      same->end = std::max(same->end, read.end);
  }
  return true;
}

bool Machine::writeWatched(Cell cell, const Lane &value) {
  AllocationState &state = states[cell.allocation];
  if (state.isConstant)
    return failAt(FaultKind::Undefined, "it writes a constant global", cell);
  if (options.trace)
    record(AccessKind::Write, cell, value,
           std::exchange(state.writers[cell.position], currentStep));
  return checkWrite(cell);
}

bool Machine::locate(View view, kernel::Exprs subscripts, int64_t &element) {
  if (!decide(view.handle()))
    return false;
  element = view.offset();
  for (unsigned dimension = 0; dimension < view.rank; ++dimension) {
    int64_t subscript = 0;
    if (!index(subscripts[dimension], subscript))
      return false;
    if (LLVM_UNLIKELY(subscript < 0 || subscript >= view.size(dimension)))
      return failIndex(view, dimension, subscript);
    element = addProduct(element, subscript, view.stride(dimension));
  }
  return true;
}

bool Machine::runAlloc(const Instruction &instruction) {
  Indices sizes;
  ValueId result = instruction.results[0];
  bool isStack = instruction.has(kernel::kStack);
  if (!indices(kernel::Alloc{instruction}.sizes(), sizes) ||
      !allocate(isStack ? Origin::Stack : Origin::Heap, instruction.op, typeOf(result), sizes,
                view(result)))
    return false;
  leaveUninitialised();
  AllocationId allocation = view(result).allocation();
  states.back().alignment =
      std::max(states.back().alignment, kernel::Alloc{instruction}.alignment());
  if (isStack)
    stack.push_back(allocation);
  return performAfterTokens(instruction, 0,
                            [&] { return touchAll(allocation, AccessKind::Allocate); });
}

bool Machine::runFree(const Instruction &instruction) {
  View memref = view(instruction.operands[0]);
  if (!decide(memref.handle()))
    return false;
  AllocationId allocation = memref.allocation();
  const Allocation &buffer = run.allocations[allocation];
  auto refuse = [&](const char *what) {
    return failAt(FaultKind::Lifetime, llvm::Twine("it frees ") + what, {allocation, -1},
                  buffer.freedBy);
  };
  if (buffer.freedBy != kernel::kNoOp)
    return refuse("memory that was freed");
  if (buffer.origin == Origin::Global || buffer.origin == Origin::Stack)
    return refuse("a global or stack memory");
  if (memref.offset() != 0 && memref.offset() != buffer.offset)
    return refuse("a view that starts inside its allocation");
  const Run *original = options.original;
  if (buffer.origin == Origin::Argument && original && !original->fault &&
      original->allocations[allocation].freedBy == kernel::kNoOp)
    return refuse("an argument that the original keeps");
  return performAfterTokens(instruction, 1, [&] { return release(allocation); });
}

bool Machine::runAccess(const Instruction &instruction) {
  kernel::Access access{instruction};
  View memref = view(access.memref());
  int64_t element = 0;
  if (!locate(memref, access.subscripts(), element))
    return false;
  bool isLoad = !access.isStore();
  const Slot &value = slots[access.value()];
  run.steps += value.size - 1;
  ordering.isInEvent = instruction.has(kernel::kAtomic);
  for (uint32_t lane = 0; lane < value.size; ++lane) {
    Cell cell{memref.allocation(), addProduct(lane, element, value.size)};
    if (!(isLoad ? read(cell, frame[value.offset + lane])
                 : write(cell, frame[value.offset + lane])))
      return false;
  }
  if (std::exchange(ordering.isInEvent, false) && ordering.isInParallel())
    (ordering.tasks.isActive() ? run.hasOpenTaskOrder : run.hasOpenLoopOrder) = true;
  if (instruction.has(kernel::kAccumulates))
    markReorderable(access.value());
  if (isLoad && value.size > 1 && typeOf(access.memref()).holdsViews)
    checkLoadedView(view(access.value()));
  return true;
}

bool Machine::runVectorAccess(const Instruction &instruction) {
  kernel::Access access{instruction};
  View memref = view(access.memref());
  bool isLoad = !access.isStore();
  ValueId vector = access.value();
  llvm::ArrayRef<int64_t> shape = typeOf(vector).shape;
  const Lane *mask = access.mask() ? lanes(*access.mask()) : nullptr;
  Indices first;
  if (!decide(memref.handle()) || !indices(access.subscripts(), first) ||
      !spend(slots[vector].size))
    return false;
  Indices at = first, coordinates(shape.size(), 0);
  auto advance = [&] {
    for (size_t axis = shape.size(); axis-- > 0;) {
      if (++coordinates[axis] == shape[axis])
        coordinates[axis] = 0;
      if (int64_t dimension = access.dimensionOf(axis); dimension >= 0)
        at[dimension] = addProduct(first[dimension], coordinates[axis], 1);
      if (coordinates[axis] > 0)
        return;
    }
  };
  for (uint32_t lane = 0; lane < slots[vector].size; ++lane, advance()) {
    if (mask && !decide(mask[lane]))
      return false;
    bool isPadded = mask && !mask[lane].bits;
    for (size_t axis = 0; axis < shape.size(); ++axis)
      if (int64_t dimension = access.dimensionOf(axis); dimension >= 0)
        isPadded |= at[dimension] >= memref.size(dimension) && access.pads(axis, coordinates[axis]);
    Lane &value = lanes(vector)[lane];
    if (isPadded) {
      if (isLoad)
        value = *lanes(access.padding());
      continue;
    }
    Cell cell{memref.allocation(), memref.offset()};
    for (auto [dimension, subscript] : llvm::enumerate(at)) {
      if (subscript < 0 || subscript >= memref.size(dimension))
        return failIndex(memref, dimension, subscript);
      cell.position = addProduct(cell.position, subscript, memref.stride(dimension));
    }
    if (!(isLoad ? read(cell, value) : write(cell, value)))
      return false;
  }
  return true;
}

} // namespace nestfuzz::interpreter
