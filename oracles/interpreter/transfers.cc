#include "oracles/interpreter/machine.h"

#include "llvm/ADT/DenseSet.h"

namespace nestfuzz::interpreter {
namespace {

constexpr size_t kMaxPendingTransfers = 1024;

} // namespace

bool Machine::cellsOf(View view, Cells &cells) {
  int64_t width = run.allocations[view.allocation()].lanesPerElement;
  int64_t count = view.elementCount();
  if (!decide(view.handle()) || !spend(count * width))
    return false;
  int64_t row = view.rank > 0 ? view.size(view.rank - 1) : 1;
  int64_t stride = view.rank > 0 ? view.stride(view.rank - 1) : 0;
  for (int64_t position = 0; position < count; position += row) {
    int64_t first = view.elementAt(position);
    for (int64_t column = 0; column < row; ++column)
      for (int64_t lane = 0; lane < width; ++lane)
        cells.push_back(
            {view.allocation(), addProduct(lane, addProduct(first, column, stride), width)});
  }
  return true;
}

bool Machine::copyCells(llvm::ArrayRef<Cell> from, llvm::ArrayRef<Cell> to) {
  llvm::SmallDenseSet<int64_t, 32> sources;
  if (!from.empty() && from.front().allocation == to.front().allocation)
    for (Cell cell : from)
      if (holds(cell))
        sources.insert(cell.position);
  for (auto [source, destination] : llvm::zip(from, to)) {
    Lane value;
    if (holds(destination) && sources.contains(destination.position))
      return failAt(FaultKind::Undefined, "its source and destination overlap", destination);
    if (!read(source, value) || !write(destination, value))
      return false;
  }
  return true;
}

Transfers Machine::follow(llvm::ArrayRef<ValueId> tokenValues) const {
  Transfers transfers;
  for (ValueId token : tokenValues)
    ordering.join(transfers, tokens[lanes(token)->bits]);
  return transfers;
}

bool Machine::await(const Transfers &transfers) {
  for (Time transfer : transfers) {
    const Ordering::Transfer *pending = ordering.findPending(transfer);
    if (!pending)
      continue;
    // Only this iteration would be synchronised with it.
    if (!ordering.isInThisIteration(transfer) || transfer < ordering.tasks.start)
      return fail(FaultKind::Unsupported,
                  "a parallel iteration or a task waits for a transfer that it did not start");
    record(AccessKind::Complete, {kNoAllocation, -1}, {}, pending->step);
    ordering.complete(transfer);
  }
  return true;
}

bool Machine::perform(const Instruction &instruction, Transfers &predecessors,
                      llvm::function_ref<bool()> work) {
  if (!instruction.has(kernel::kAsync) && instruction.opcode != Opcode::DmaStart)
    return await(predecessors) && (!work || work());
  if (!work)
    return true;
  if (ordering.isInTransfer())
    return fail(FaultKind::Unsupported, "a launch starts a transfer");
  if (ordering.pendingTransfers().size() == kMaxPendingTransfers)
    return fail(FaultKind::Limit,
                "pending transfers exceed the limit of " + llvm::Twine(kMaxPendingTransfers));
  ordering.beginIssue(now, instruction.op, currentStep, predecessors);
  predecessors.push_back(now);
  bool isDone = work();
  ordering.endIssue();
  return isDone && spend(predecessors.size());
}

bool Machine::performAfterTokens(const Instruction &instruction, size_t firstToken,
                                 llvm::function_ref<bool()> work) {
  Transfers transfers = follow(llvm::ArrayRef(instruction.operands).drop_front(firstToken));
  if (!perform(instruction, transfers, work))
    return false;
  if (instruction.has(kernel::kAsync)) {
    *lanes(instruction.results.back()) = {tokens.size()};
    tokens.push_back(std::move(transfers));
  }
  return true;
}

bool Machine::runCopy(const Instruction &instruction) {
  View source = view(instruction.operands[0]);
  View destination = view(instruction.operands[1]);
  // Slicing a tensor is pure, so a pass may do it early as long as nothing comes of it.
  if (options.role == Role::Result && source.handle().cause != 0 &&
      typeOf(instruction.operands[1]).isTensor && destination.handle().isDefined()) {
    std::ranges::fill(run.allocations[destination.allocation()].cells,
                      Lane{0, Lane::kPoison, source.handle().cause});
    return true;
  }
  if (!decide(source.handle()) || !decide(destination.handle()))
    return false;
  for (unsigned dimension = 0; dimension < source.rank; ++dimension)
    if (int64_t misfit = source.size(dimension) - destination.size(dimension))
      return failMisfit("its source and destination differ in shape", misfit);
  Cells from, to;
  return cellsOf(source, from) && cellsOf(destination, to) &&
         performAfterTokens(instruction, 2, [&] { return from == to || copyCells(from, to); });
}

bool Machine::runFill(const Instruction &instruction) {
  Cells cells;
  ValueId value = instruction.operands[1];
  return cellsOf(view(instruction.operands[0]), cells) && performAfterTokens(instruction, 2, [&] {
           for (auto [position, cell] : llvm::enumerate(cells))
             if (!write(cell, lanes(value)[position % slots[value].size]))
               return false;
           return true;
         });
}

} // namespace nestfuzz::interpreter
