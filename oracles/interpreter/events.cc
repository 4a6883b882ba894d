// Opaque events, and the observation of values.
#include "oracles/interpreter/machine.h"

#include "llvm/Support/xxhash.h"

namespace nestfuzz::interpreter {
namespace {

/// Each is kept, at some hundred bytes.
constexpr size_t kMostEvents = 300'000;
/// What an event and each operand cost in steps, so that the step limit also bounds their operands.
constexpr uint64_t kEventSteps = 48;
constexpr uint64_t kOperandSteps = 16;

uint64_t hashOperands(uint64_t hash, const Event &event) {
  for (const Observed &operand : event.operands) {
    for (int64_t size : operand.sizes)
      hash = kernel::mix(hash, size);
    for (const Lane &lane : operand.lanes)
      hash = kernel::mix(hash, lane.bits);
  }
  return hash;
}

} // namespace

bool Machine::observe(ValueId value, Observed &observed) {
  observed.scalar = slots[value].scalar;
  observed.step = options.trace ? makers[value] : kNoStep;
  kernel::TypeKind kind = typeOf(value).kind;
  if (kind == kernel::TypeKind::Lanes)
    observed.lanes.assign(lanes(value), lanes(value) + slots[value].size);
  if (kind != kernel::TypeKind::MemRef)
    return true;
  observed.sizes = view(value).sizes();
  observed.step = currentStep;
  observed.allocation = view(value).allocation();
  Cells cells;
  return cellsOf(view(value), cells) &&
         llvm::all_of(cells, [&](Cell cell) { return read(cell, observed.lanes.emplace_back()); });
}

Lane Machine::invent(kernel::ScalarType type, uint64_t digest, uint64_t position) const {
  // An index is likely to become a bound or a subscript.
  bool isTiny = type.kind == kernel::ScalarKind::Index && input.fill != kernel::Fill::Extreme;
  kernel::Fill fill = isTiny ? kernel::Fill::Tiny : input.fill;
  return {kernel::fillLane(fill, type, kernel::mix(digest, position))};
}

bool Machine::scribble(View view, uint64_t digest) {
  Cells cells;
  if (!cellsOf(view, cells))
    return false;
  for (auto [position, cell] : llvm::enumerate(cells))
    if (!write(cell, invent(run.allocations[cell.allocation].scalar, digest, position)))
      return false;
  return true;
}

/// The world outside has a state, so equal events give other values each time. In a parallel loop,
/// where they have no order, they give the same.
uint64_t Machine::digestOf(Event &event) {
  uint64_t hash = hashOperands(kernel::mix(input.seed, event.nameHash), event);
  // A map keeps the greatest keys for itself.
  event.identity = hash >> 1;
  uint64_t &repeats = repeatedEvents[event.identity];
  uint64_t own = hash + repeats;
  repeats += event.inParallel ? 0 : 1;
  if (!options.original)
    return own;
  if (!partners)
    partners.emplace(options.original->events);
  const Event *partner = partners->take(event, run.events.size());
  return partner ? partner->digest : own;
}

bool Machine::giveResults(const Instruction &instruction, uint64_t digest) {
  for (ValueId result : instruction.results) {
    digest = kernel::mix(digest, 1);
    const kernel::Type &type = typeOf(result);
    if (type.kind == kernel::TypeKind::Lanes) {
      for (uint32_t lane = 0; lane < type.lanes; ++lane)
        lanes(result)[lane] = invent(type.scalar, digest, lane);
      continue;
    }
    constexpr int64_t kInventedSize = 16;
    llvm::SmallVector<int64_t, 3> sizes = type.shape;
    std::ranges::replace(sizes, kernel::kDynamic, kInventedSize);
    if (!allocate(Allocation::Origin::Event, instruction.op, type, sizes, view(result)) ||
        !scribble(view(result), digest))
      return false;
  }
  return true;
}

bool Machine::runOpaque(const Instruction &instruction) {
  if (options.original && run.events.size() > 100 * options.original->events.size() + 1000)
    return fail(FaultKind::Endless, "its opaque events go on long after the original's end");
  if (run.events.size() == kMostEvents) {
    // A search for inputs should not try this again and again.
    run.steps = std::max(run.steps, options.limits.steps);
    return fail(FaultKind::Limit,
                "the run exceeds the limit of " + llvm::Twine(kMostEvents) + " opaque events");
  }
  uint32_t name = kernel::Reference{instruction}.index();
  Event event{.name = name,
              .op = instruction.op,
              .inParallel = ordering.isInParallel(),
              .step = currentStep,
              .nameHash = llvm::xxh3_64bits(program.eventNames[name]),
              .isUnordered = ordering.isUnordered(std::exchange(lastEventTime, now))};
  ordering.isInEvent = true;
  bool isGivenMemory = false;
  for (ValueId operand : instruction.operands) {
    Observed &observed = event.operands.emplace_back();
    if (!observe(operand, observed) || !spend(kOperandSteps))
      return false;
    if (observed.allocation == kNoAllocation)
      continue;
    isGivenMemory = true;
    run.lendsUninitialised |= llvm::any_of(
        observed.lanes, [](const Lane &lane) { return lane.taint & Lane::kUninitialised; });
  }
  bool writes = isGivenMemory && input.eventsWrite;
  uint64_t digest = event.digest = writes || !instruction.results.empty() ? digestOf(event) : 0;
  // Equal events give different values, by the order in which they come.
  if (digest != 0 && event.inParallel)
    (ordering.tasks.isActive() ? run.hasOpenTaskOrder : run.hasOpenLoopOrder) = true;
  run.events.push_back(std::move(event));
  for (auto [position, operand] : llvm::enumerate(instruction.operands))
    if (writes && typeOf(operand).kind == kernel::TypeKind::MemRef &&
        !states[view(operand).allocation()].isConstant &&
        !scribble(view(operand), kernel::mix(digest, position + 2)))
      return false;
  ordering.isInEvent = false;
  run.eventsShareCells = ordering.eventsShareCells;
  return giveResults(instruction, digest) && spend(kEventSteps);
}

} // namespace nestfuzz::interpreter
