// Happens-before for tasks and for the threads of a workgroup, whose order is any graph.
//
// A task runs to its end as soon as it is spawned, so each is a few stretches of the run's time. A
// vector clock is then the set of moments that its owner does not follow.
#pragma once

#include "oracles/interpreter/cell.h"

#include <optional>

namespace nestfuzz::interpreter {

class Clock {
public:
  bool follows(Time time) const;
  bool followsAll() const { return unseen.empty(); }
  size_t size() const { return unseen.size(); }
  /// From now on follows whatever `other` does.
  void join(const Clock &other);
  /// Misses all that happens from `now` until it is resumed.
  Clock suspended(Time now) const;
  Clock resumed(Time now) const;

private:
  struct Stretch {
    Time begin, end;
  };
  /// Sorted and disjoint.
  llvm::SmallVector<Stretch, 2> unseen;
};

class Tasks {
public:
  bool isActive() const { return start != 0 || !clock.followsAll(); }

  /// As `Ordering::access`. Accesses that are both `shared` do not race.
  std::optional<kernel::OpId> access(Cell cell, bool isWrite, bool isShared, kernel::OpId op,
                                     Time now, llvm::SmallVectorImpl<Rival> &reads);

  Clock clock;
  /// When the running task or thread began; 0 for the host.
  Time start = 0;

private:
  struct Touch {
    Time time;
    kernel::OpId op;
    bool isWrite, isShared;
  };
  /// For each cell, the accesses that no later one makes redundant.
  llvm::DenseMap<uint64_t, llvm::SmallVector<Touch, 2>> touches;
};

} // namespace nestfuzz::interpreter
