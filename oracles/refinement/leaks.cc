#include "oracles/refinement/leaks.h"

namespace nestfuzz {
namespace {

using interpreter::AllocationId;

llvm::SmallVector<AllocationId> listLeaks(const interpreter::Run &run) {
  llvm::SmallVector<AllocationId> leaks;
  for (auto [id, buffer] : llvm::enumerate(run.allocations))
    if (buffer.origin == interpreter::Allocation::Origin::Heap && !buffer.isTensor &&
        buffer.freedBy == kernel::kNoOp &&
        llvm::none_of(run.results, [id = id](auto &result) { return result.allocation == id; }))
      leaks.push_back(id);
  return leaks;
}

} // namespace

std::optional<AllocationId> findLeak(LeakRule rule, const interpreter::Run &before,
                                     const interpreter::Run &after) {
  if (rule == LeakRule::Allowed || before.fault || after.fault)
    return std::nullopt;
  llvm::SmallVector<AllocationId> leaks = listLeaks(after);
  size_t allowed = rule == LeakRule::None ? 0 : listLeaks(before).size();
  return leaks.size() > allowed ? std::optional(leaks.back()) : std::nullopt;
}

} // namespace nestfuzz
