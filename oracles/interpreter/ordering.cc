#include "oracles/interpreter/ordering.h"

#include "llvm/ADT/STLExtras.h"

namespace nestfuzz::interpreter {

void Ordering::enterParallel(Time now) {
  ++concurrency;
  loops.push_back({now + 1, now + 1});
}

void Ordering::leaveParallel() {
  --concurrency;
  loops.pop_back();
}

bool Ordering::isInOtherIteration(Time time) const {
  return llvm::any_of(
      loops, [&](const Loop &loop) { return loop.start <= time && time < loop.iteration; });
}

void Ordering::beginIssue(Time now, kernel::OpId op, StepId step, const Transfers &predecessors) {
  ++concurrency;
  pending.emplace_back(now, Transfer{op, step});
  issuing = predecessors;
}

const Ordering::Transfer *Ordering::findPending(Time transfer) const {
  auto found = llvm::partition_point(pending, [&](auto &entry) { return entry.first < transfer; });
  return found != pending.end() && found->first == transfer ? &found->second : nullptr;
}

void Ordering::complete(Time transfer) {
  auto found = llvm::partition_point(pending, [&](auto &entry) { return entry.first < transfer; });
  for (uint64_t cell : found->second.cells)
    llvm::erase_if(claims[cell], [&](const Claim &claim) { return claim.transfer == transfer; });
  pending.erase(found);
  --concurrency;
}

void Ordering::join(Transfers &transfers, const Transfers &more) const {
  Transfers all;
  std::ranges::set_union(transfers, more, std::back_inserter(all));
  llvm::erase_if(all, [&](Time transfer) { return !findPending(transfer); });
  transfers = std::move(all);
}

Ordering::History &Ordering::historyOf(Histories &all, Cell cell) {
  if (all.size() <= cell.allocation)
    all.resize(cell.allocation + 1);
  std::vector<History> &cells = all[cell.allocation];
  if (cells.size() <= static_cast<size_t>(cell.position))
    cells.resize(cell.position + 1);
  return cells[cell.position];
}

std::optional<kernel::OpId> Ordering::findRivals(const History &history, bool isWrite,
                                                 llvm::SmallVectorImpl<Rival> &reads) const {
  if (isInOtherIteration(history.writeTime))
    return history.writer;
  if (isWrite && isInOtherIteration(history.readTime))
    for (const Loop &loop : loops)
      reads.push_back({history.reader, loop.start, loop.iteration});
  return std::nullopt;
}

std::optional<kernel::OpId> Ordering::accessInParallel(Cell cell, bool isWrite, kernel::OpId op,
                                                       Time now,
                                                       llvm::SmallVectorImpl<Rival> &reads) {
  std::optional<kernel::OpId> writer = findRivals(historyOf(histories, cell), isWrite, reads);
  if (!writer && !isInEvent && !eventHistories.empty())
    writer = findRivals(historyOf(eventHistories, cell), isWrite, reads);
  if (writer)
    return writer;
  History &history = historyOf(isInEvent ? eventHistories : histories, cell);
  // Only an event gets this far past an unordered write.
  bool followsWrite = isInOtherIteration(history.writeTime);
  eventsShareCells |= followsWrite;
  if (isWrite && !followsWrite) {
    history.writeTime = now;
    history.writer = op;
  } else if (!isWrite && !isInOtherIteration(history.readTime)) {
    history.readTime = now;
    history.reader = op;
  }
  return std::nullopt;
}

std::optional<kernel::OpId> Ordering::access(Cell cell, bool isWrite, kernel::OpId op, Time now,
                                             llvm::SmallVectorImpl<Rival> &reads) {
  std::optional<kernel::OpId> writer;
  if (!loops.empty())
    writer = accessInParallel(cell, isWrite, op, now, reads);
  if (tasks.isActive())
    if (std::optional<kernel::OpId> other = tasks.access(cell, isWrite, isInEvent, op, now, reads))
      writer = other;
  if (pending.empty())
    return writer;
  auto &[newest, transfer] = pending.back();
  if (auto found = claims.find(cell.key()); found != claims.end()) {
    for (const Claim &claim : found->second) {
      if (issuing && (claim.transfer == newest || llvm::binary_search(*issuing, claim.transfer)))
        continue;
      if (claim.isWrite)
        writer = claim.op;
      else if (isWrite)
        reads.push_back({claim.op, claim.transfer, claim.transfer + 1});
    }
  }
  if (!issuing)
    return writer;
  llvm::SmallVector<Claim, 1> &onCell = claims[cell.key()];
  if (onCell.empty() || onCell.back().transfer != newest) {
    onCell.push_back({newest, op, isWrite});
    transfer.cells.push_back(cell.key());
  } else if (isWrite) {
    onCell.back() = {newest, op, true};
  }
  return writer;
}

} // namespace nestfuzz::interpreter
