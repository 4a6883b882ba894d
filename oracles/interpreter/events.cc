// Opaque events, and the observation of values.
#include "oracles/interpreter/machine.h"

#include "llvm/Support/xxhash.h"

namespace nestfuzz::interpreter {
namespace {

/// What an event costs in steps, so that the step limit also bounds the record of events.
constexpr uint64_t kEventSteps = 8;

void digestInto(Lane &digest, const Observed &operand) {
  for (int64_t size : operand.sizes)
    digest.bits = kernel::mix(digest.bits, size);
  for (const Lane &lane : operand.lanes) {
    digest.bits = kernel::mix(digest.bits, lane.bits);
    spreadTaint(digest, lane);
    digest.taint |= taintOfFloatBits(operand.scalar, lane);
  }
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
  Cells cells;
  return cellsOf(view(value), cells) &&
         llvm::all_of(cells, [&](Cell cell) { return read(cell, observed.lanes.emplace_back()); });
}

Lane Machine::invent(kernel::ScalarType type, const Lane &digest, uint64_t salt) const {
  // An index is likely to become a bound or a subscript.
  kernel::Fill fill = type.kind == kernel::ScalarKind::Index ? kernel::Fill::Tiny : input.fill;
  return {kernel::fillLane(fill, type, kernel::mix(digest.bits, salt)), digest.taint, digest.cause};
}

bool Machine::scribble(View view, const Lane &digest) {
  Cells cells;
  if (!cellsOf(view, cells))
    return false;
  for (auto [position, cell] : llvm::enumerate(cells))
    if (!write(cell, invent(run.allocations[cell.allocation].scalar, digest, position)))
      return false;
  return true;
}

bool Machine::runOpaque(const Instruction &instruction) {
  uint32_t name = kernel::Reference{instruction}.index();
  Event event{name, instruction.op, ordering.isInParallel(), {}, currentStep};
  Lane digest{kernel::mix(input.seed, llvm::xxh3_64bits(program.eventNames[name]))};
  for (ValueId operand : instruction.operands) {
    if (!observe(operand, event.operands.emplace_back()) || !spend(kEventSteps))
      return false;
    digestInto(digest, event.operands.back());
  }
  run.events.push_back(std::move(event));
  for (ValueId operand : instruction.operands)
    if (input.eventsWrite && typeOf(operand).kind == kernel::TypeKind::MemRef &&
        !states[view(operand).allocation()].isConstant && !scribble(view(operand), digest))
      return false;
  for (ValueId result : instruction.results) {
    digest.bits = kernel::mix(digest.bits, 1);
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
  return spend(kEventSteps);
}

} // namespace nestfuzz::interpreter
