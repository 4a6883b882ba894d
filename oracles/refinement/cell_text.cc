// Lanes and cells as users read them.
#include "oracles/interpreter/lane.h"
#include "oracles/refinement/comparison.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz {

using interpreter::Allocation;
using interpreter::AllocationId;
using interpreter::Lane;

std::string describeLane(kernel::ScalarType type, const Lane &lane) {
  if (lane.isDefined() || interpreter::givenBits(lane) != 0)
    return kernel::formatLane(type, lane.bits);
  return lane.taint & Lane::kPoison ? "poison" : "uninitialised";
}

std::string describeCell(Execution execution, AllocationId id, int64_t cell) {
  const Allocation &allocation = execution.run.allocations[id];
  std::string name;
  if (allocation.origin == Allocation::Origin::Argument)
    name = "%arg" + std::to_string(allocation.source);
  else if (allocation.origin == Allocation::Origin::Global)
    name = "@" + execution.program.globals[allocation.source].name;
  else
    name = (allocation.origin == Allocation::Origin::Device ? "device#" : "alloc#") +
           std::to_string(id);
  if (cell < 0)
    return name;
  int64_t element = cell / allocation.lanesPerElement;
  int64_t rest = element - allocation.offset;
  llvm::SmallVector<int64_t, 4> subscripts(allocation.sizes.size());
  auto bySpan = llvm::to_vector<4>(llvm::seq(subscripts.size()));
  llvm::stable_sort(
      bySpan, [&](size_t a, size_t b) { return allocation.strides[a] > allocation.strides[b]; });
  for (size_t dimension : bySpan) {
    int64_t stride = std::max<int64_t>(allocation.strides[dimension], 1);
    subscripts[dimension] =
        std::max<int64_t>(std::min(rest / stride, allocation.sizes[dimension] - 1), 0);
    rest -= subscripts[dimension] * stride;
  }
  // A strided buffer has cells between its elements.
  name += rest == 0 ? llvm::formatv("[{0}]", llvm::iterator_range(subscripts)).str()
                    : "+" + std::to_string(element);
  if (allocation.lanesPerElement > 1)
    name += "." + std::to_string(cell % allocation.lanesPerElement);
  return name;
}

} // namespace nestfuzz
