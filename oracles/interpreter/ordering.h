// Happens-before, for parallel loops and for transfers of every dialect.
//
// A run is sequential, and its step count is the time. An earlier access is unordered with the
// present if it was made in an earlier iteration of a parallel loop that is still running, or by a
// pending transfer that the present one does not follow, or as tasks.h says.
#pragma once

#include "oracles/interpreter/run.h"
#include "oracles/interpreter/tasks.h"

#include "llvm/ADT/DenseMap.h"

namespace nestfuzz::interpreter {

/// Transfers, named by when they were issued; sorted, and closed under "follows".
using Transfers = llvm::SmallVector<Time, 2>;

/// A read learns that it raced only when the write comes, so the result of a pass runs twice: the
/// first run lists such reads here and the second poisons them.
struct RacingReads {
  /// By cell. `Rival::op` is the writer, and the times are the reads'.
  llvm::DenseMap<uint64_t, llvm::SmallVector<Rival, 1>> byCell;
  bool isComplete = false;
};

class Ordering {
public:
  bool hasConcurrency() const { return concurrency > 0 || tasks.isActive(); }
  bool isInParallel() const { return !loops.empty() || tasks.isActive(); }
  bool isInTransfer() const { return issuing.has_value(); }

  void enterParallel(Time now);
  void beginIteration(Time now) { loops.back().iteration = now; }
  void leaveParallel();
  bool isInOtherIteration(Time time) const;
  bool isUnordered(Time time) const {
    return isInOtherIteration(time) || !tasks.clock.follows(time);
  }
  bool isInThisIteration(Time time) const {
    return loops.empty() || time >= loops.back().iteration;
  }

  struct Transfer {
    kernel::OpId op;
    StepId step;
    llvm::SmallVector<uint64_t, 8> cells;
  };
  /// Accesses until `endIssue` belong to a transfer that follows `predecessors`.
  void beginIssue(Time now, kernel::OpId op, StepId step, const Transfers &predecessors);
  void endIssue() { issuing.reset(); }
  const Transfer *findPending(Time transfer) const;
  void complete(Time transfer);
  const std::vector<std::pair<Time, Transfer>> &pendingTransfers() const { return pending; }
  /// Adds `more` to `transfers`, and drops those that are complete.
  void join(Transfers &transfers, const Transfers &more) const;

  /// Notes an access, and gives an unordered write to the same cell if there is one. For a write,
  /// also appends the unordered reads to `reads`.
  std::optional<kernel::OpId> access(Cell cell, bool isWrite, kernel::OpId op, Time now,
                                     llvm::SmallVectorImpl<Rival> &reads);

  Tasks tasks;
  /// Set while an opaque event or an atomic op makes its accesses. These do not race with each
  /// other.
  bool isInEvent = false;
  /// Whether they would have.
  bool eventsShareCells = false;

private:
  struct Loop {
    Time start, iteration;
  };
  /// Keeping the oldest read that is still unordered is exact for nested parallel loops.
  struct History {
    Time writeTime = 0, readTime = 0;
    kernel::OpId writer = kernel::kNoOp, reader = kernel::kNoOp;
  };
  struct Claim {
    Time transfer;
    kernel::OpId op;
    bool isWrite;
  };

  using Histories = std::vector<std::vector<History>>;

  static History &historyOf(Histories &all, Cell cell);
  std::optional<kernel::OpId> findRivals(const History &history, bool isWrite,
                                         llvm::SmallVectorImpl<Rival> &reads) const;
  std::optional<kernel::OpId> accessInParallel(Cell cell, bool isWrite, kernel::OpId op, Time now,
                                               llvm::SmallVectorImpl<Rival> &reads);

  unsigned concurrency = 0;
  llvm::SmallVector<Loop, 4> loops;
  /// By allocation and cell: of events, and of all other accesses.
  Histories eventHistories, histories;
  /// Oldest first.
  std::vector<std::pair<Time, Transfer>> pending;
  /// The predecessors of the transfer being issued, which is the last pending one.
  std::optional<Transfers> issuing;
  llvm::DenseMap<uint64_t, llvm::SmallVector<Claim, 1>> claims;
};

} // namespace nestfuzz::interpreter
