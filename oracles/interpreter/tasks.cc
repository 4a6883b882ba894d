#include "oracles/interpreter/tasks.h"

#include "llvm/ADT/STLExtras.h"

namespace nestfuzz::interpreter {

bool Clock::follows(Time time) const {
  const Stretch *found =
      llvm::partition_point(unseen, [&](const Stretch &each) { return each.end <= time; });
  return found == unseen.end() || time < found->begin;
}

void Clock::join(const Clock &other) {
  llvm::SmallVector<Stretch, 2> common;
  const Stretch *ours = unseen.begin(), *theirs = other.unseen.begin();
  while (ours != unseen.end() && theirs != other.unseen.end()) {
    Stretch both{std::max(ours->begin, theirs->begin), std::min(ours->end, theirs->end)};
    if (both.begin < both.end)
      common.push_back(both);
    ++(ours->end < theirs->end ? ours : theirs);
  }
  unseen = std::move(common);
}

Clock Clock::suspended(Time now) const {
  Clock clock = *this;
  if (unseen.empty() || unseen.back().end < now)
    clock.unseen.push_back({now, now});
  clock.unseen.back().end = ~Time{0};
  return clock;
}

Clock Clock::resumed(Time now) const {
  Clock clock = *this, past;
  past.unseen = {{0, now}};
  clock.join(past);
  return clock;
}

std::optional<kernel::OpId> Tasks::access(Cell cell, bool isWrite, bool isShared, kernel::OpId op,
                                          Time now, llvm::SmallVectorImpl<Rival> &reads) {
  std::optional<kernel::OpId> writer;
  llvm::SmallVector<Touch, 2> &earlier = touches[cell.key()];
  llvm::erase_if(earlier, [&](const Touch &touch) {
    // Whoever would race with it will race with this access as well.
    if (clock.follows(touch.time))
      return (isWrite || !touch.isWrite) && (touch.isShared || !isShared);
    if (isShared && touch.isShared)
      return false;
    if (touch.isWrite)
      writer = touch.op;
    else if (isWrite)
      reads.push_back({touch.op, touch.time, touch.time + 1});
    return false;
  });
  earlier.push_back({now, op, isWrite, isShared});
  return writer;
}

} // namespace nestfuzz::interpreter
