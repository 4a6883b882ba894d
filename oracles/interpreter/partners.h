// Which event of the original an event of the result stands for, so that both act alike.
#pragma once

#include "oracles/interpreter/run.h"

#include "llvm/ADT/DenseMap.h"

namespace nestfuzz::interpreter {

/// Pairs off the events that have a digest. A wrong choice can only make two runs differ.
class Partners {
public:
  explicit Partners(llvm::ArrayRef<Event> olds) : olds(olds), isTaken(olds.size()) {}

  /// For the result's event at `position`; null if none is left that it matches.
  const Event *take(const Event &event, size_t position);

private:
  std::optional<size_t> findIdentical(const Event &event);
  std::optional<size_t> findMatching(const Event &event);

  llvm::ArrayRef<Event> olds;
  std::vector<bool> isTaken;
  size_t firstFree = 0;
  /// By `Event::identity`, the last first. Filled when an event first comes out of order.
  llvm::DenseMap<uint64_t, std::vector<size_t>> byIdentity;
};

} // namespace nestfuzz::interpreter
