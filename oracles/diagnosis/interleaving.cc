// Explains a result that runs the iterations of an outer loop side by side, as tiling and jamming
// do. That breaks exactly the dependences which go forwards in that loop and backwards inside it.
#include "oracles/diagnosis/origins.h"

#include "llvm/ADT/DenseSet.h"

#include <unordered_map>

namespace nestfuzz::diagnosis {
namespace {

using interpreter::Access;
using interpreter::AccessKind;

/// Where the paths from the function's body down to two steps part.
struct Fork {
  /// The loop in two of whose iterations they are, if they part at one.
  kernel::OpId loop = kernel::kNoOp;
  /// Whether the later step would come first if those iterations ran in step.
  bool isBackward = false;
};

llvm::SmallVector<StepId, 8> pathTo(const Side &side, StepId id) {
  llvm::SmallVector<StepId, 8> path;
  for (; id != kNoStep; id = side.step(id).parent)
    path.push_back(id);
  std::ranges::reverse(path);
  return path;
}

Fork findFork(const Side &side, StepId earlier, StepId later) {
  llvm::SmallVector<StepId, 8> first = pathTo(side, earlier), second = pathTo(side, later);
  auto [a, b] = std::ranges::mismatch(first, second);
  if (a == first.end() || b == second.end() || !side.step(*a).isIteration)
    return {};
  Fork fork{side.instruction(*a).op};
  for (++a, ++b; a != first.end() && b != second.end(); ++a, ++b) {
    kernel::OpId from = side.instruction(*b).op, to = side.instruction(*a).op;
    auto valueOf = [&](StepId id) { return static_cast<int64_t>(side.step(id).value.bits); };
    if (from != to) {
      // Statements with no loop between them stay together.
      for (kernel::OpId between = from; between <= to; ++between)
        fork.isBackward |= side.program.ops[between].isLoop;
      break;
    }
    if (side.step(*a).isIteration && valueOf(*a) != valueOf(*b)) {
      fork.isBackward = valueOf(*b) < valueOf(*a);
      break;
    }
  }
  return fork;
}

/// An op that is cloned makes buffers of other ids, so only inputs are told apart by theirs.
uint64_t keyOf(const Side &side, const Access &access) {
  const interpreter::Allocation &allocation = side.run.allocations[access.allocation];
  bool isInput = allocation.origin <= interpreter::Allocation::Origin::Global;
  uint64_t buffer =
      isInput ? access.allocation : ~uint64_t{side.program.ops[allocation.source].stamp};
  return kernel::mix(kernel::mix(buffer, access.cell),
                     kernel::mix(side.stamp(access.step), static_cast<uint64_t>(access.kind)));
}

bool isOfCell(const Access &access) { return access.kind <= AccessKind::Write && access.cell >= 0; }

/// The loops of the original that go back to an earlier iteration in the result.
llvm::DenseSet<kernel::OpId> findInterleavedLoops(const Side &before, const Side &after) {
  std::unordered_map<uint64_t, llvm::SmallVector<StepId, 2>> waiting;
  for (const Access &access : llvm::reverse(before.run.trace.accesses))
    if (isOfCell(access))
      waiting[keyOf(before, access)].push_back(access.step);
  // The n-th access of an op to a cell is the same in both runs only if they make equally many.
  std::unordered_map<uint64_t, size_t> counts;
  for (const Access &access : after.run.trace.accesses)
    if (isOfCell(access))
      ++counts[keyOf(after, access)];
  std::erase_if(waiting,
                [&](const auto &entry) { return counts[entry.first] != entry.second.size(); });
  llvm::DenseSet<kernel::OpId> loops;
  StepId previous = 0;
  for (const Access &access : after.run.trace.accesses) {
    auto found = isOfCell(access) ? waiting.find(keyOf(after, access)) : waiting.end();
    if (found == waiting.end())
      continue;
    StepId step = found->second.pop_back_val();
    if (kernel::OpId loop = step < previous ? findFork(before, step, previous).loop : kernel::kNoOp;
        loop != kernel::kNoOp)
      loops.insert(loop);
    previous = step;
  }
  return loops;
}

} // namespace

std::optional<Explanation> explainInterleaving(const Failure &failure, const Origins &origins) {
  Side before{failure.before}, after{failure.after};
  for (size_t id = 0; id < after.run.allocations.size(); ++id)
    if (isNewBuffer(after, origins, id))
      return std::nullopt;
  llvm::DenseSet<kernel::OpId> loops = findInterleavedLoops(before, after);
  if (loops.empty())
    return std::nullopt;
  std::optional<Explanation> found;
  auto weigh = [&](StepId earlier, StepId later) {
    Fork fork = earlier == kNoStep ? Fork{} : findFork(before, earlier, later);
    if (!fork.isBackward || !loops.contains(fork.loop))
      return;
    Explanation explanation = origins.describeConflict(
        "reordered", before.stamp(later), before.stamp(earlier),
        "this depends on an earlier iteration of an outer loop, and now runs first");
    // The plainest dependence is the one that the pass has least excuse for.
    if (!found || explanation.signature.size() < found->signature.size())
      found = std::move(explanation);
  };
  std::unordered_map<uint64_t, llvm::SmallVector<StepId, 2>> readers;
  for (const Access &access : before.run.trace.accesses) {
    if (!isOfCell(access))
      continue;
    weigh(access.source, access.step);
    llvm::SmallVector<StepId, 2> &reads = readers[kernel::mix(access.allocation, access.cell)];
    if (access.kind == AccessKind::Read)
      reads.push_back(access.step);
    else
      for (StepId read : std::exchange(reads, {}))
        weigh(read, access.step);
  }
  return found;
}

} // namespace nestfuzz::diagnosis
