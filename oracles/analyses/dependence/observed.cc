#include "oracles/analyses/dependence/observed.h"

namespace nestfuzz::dependence {
namespace {

using interpreter::Access;
using interpreter::StepId;
using interpreter::Trace;

/// Each access is held against this many earlier ones of its cell.
constexpr size_t kMaxLookBack = 64;

struct Execution {
  StepId step;
  llvm::SmallVector<StepId, 4> iterations;
  Point inductions;
};

std::optional<Execution> executionOf(const Nest &nest, const Trace &trace, const Access &access,
                                     const Site &site, const Point *expected) {
  auto kind = site.isWrite ? interpreter::AccessKind::Write : interpreter::AccessKind::Read;
  if (access.kind != kind || trace.steps[access.step].instruction != site.instruction)
    return std::nullopt;
  for (StepId outer = access.step; outer != interpreter::kNoStep; outer = trace.steps[outer].parent)
    if (trace.steps[outer].instruction->opcode == kernel::Opcode::Call)
      return std::nullopt;
  Execution execution{access.step, trace.iterationsOf(access.step)};
  for (StepId iteration : execution.iterations) {
    const interpreter::Step &step = trace.steps[iteration];
    kernel::ValueId variable = step.instruction->regions[0].blocks[0].arguments[0];
    execution.inductions.push_back(nest.typeOf(variable).scalar.toSigned(step.value.bits));
  }
  if (expected && execution.inductions != *expected)
    return std::nullopt;
  return execution;
}

/// The distances, if `later` depends on `earlier` at the pair's depth.
std::optional<Point> distancesAtDepth(const Trace &trace, const Pair &pair,
                                      const Execution &earlier, const Execution &later) {
  Point distances;
  for (size_t loop = 0; loop < std::min(earlier.iterations.size(), later.iterations.size());
       ++loop) {
    const interpreter::Step &first = trace.steps[earlier.iterations[loop]];
    const interpreter::Step &second = trace.steps[later.iterations[loop]];
    if (first.instruction != second.instruction)
      break;
    bool isAffine = first.instruction->has(kernel::kAffine);
    if (isAffine)
      distances.push_back(later.inductions[loop] - earlier.inductions[loop]);
    if (distances.size() < pair.depth && &first != &second)
      return std::nullopt;
    bool isCarrier = isAffine && distances.size() == pair.depth;
    if (isCarrier && (first.parent != second.parent || distances.back() <= 0))
      return std::nullopt;
  }
  if (!pair.carrier() && (&pair.source >= &pair.destination || earlier.step == later.step))
    return std::nullopt;
  return distances;
}

} // namespace

bool isOutside(llvm::ArrayRef<int64_t> distances, llvm::ArrayRef<DistanceRange> ranges) {
  for (auto [distance, range] : llvm::zip(distances, ranges))
    if (!range.contains(distance))
      return true;
  return false;
}

std::optional<Meeting> findMeeting(const Nest &nest, const Trace &trace, const Pair &pair,
                                   llvm::ArrayRef<DistanceRange> ranges, const Meeting *expected) {
  llvm::DenseMap<std::pair<interpreter::AllocationId, int64_t>, std::vector<Execution>> sources;
  for (const Access &access : trace.accesses) {
    std::pair cell(access.allocation, access.cell);
    if (auto later = executionOf(nest, trace, access, pair.destination,
                                 expected ? &expected->destination : nullptr)) {
      for (const Execution &earlier : llvm::ArrayRef(sources[cell]).take_back(kMaxLookBack)) {
        std::optional<Point> distances = distancesAtDepth(trace, pair, earlier, *later);
        if (distances && (ranges.empty() || isOutside(*distances, ranges)))
          return Meeting{earlier.inductions, later->inductions, *distances};
      }
    }
    if (auto earlier =
            executionOf(nest, trace, access, pair.source, expected ? &expected->source : nullptr))
      sources[cell].push_back(std::move(*earlier));
  }
  return std::nullopt;
}

} // namespace nestfuzz::dependence
