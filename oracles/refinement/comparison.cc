#include "oracles/refinement/comparison.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>
#include <list>

namespace nestfuzz {
namespace {

using interpreter::Allocation;
using interpreter::AllocationId;
using interpreter::Event;
using interpreter::kNoAllocation;
using interpreter::Lane;
using interpreter::Observed;
using Kind = Difference::Kind;

AllocationId findGlobal(Execution execution, llvm::StringRef name) {
  for (auto [id, allocation] : llvm::enumerate(execution.run.allocations))
    if (allocation.origin == Allocation::Origin::Global &&
        execution.program.globals[allocation.source].name == name)
      return id;
  return kNoAllocation;
}

/// The first lane that does not refine; the shapes must agree.
std::optional<size_t> firstMismatch(const Observed &before, const Observed &after) {
  for (auto [lane, old, now] : llvm::enumerate(before.lanes, after.lanes))
    if (!refines(before.scalar, old, now))
      return lane;
  return std::nullopt;
}

bool haveSameShape(const Observed &before, const Observed &after) {
  return before.sizes == after.sizes && before.lanes.size() == after.lanes.size();
}

class Comparison {
public:
  Comparison(Execution before, Execution after, size_t limit)
      : before(before), after(after), limit(limit) {}

  void compareValue(Kind kind, const llvm::Twine &what, const Observed &old, const Observed &now) {
    Difference difference{
        .kind = kind, .scalar = old.scalar, .beforeStep = old.step, .afterStep = now.step};
    if (!haveSameShape(old, now)) {
      difference.kind = Kind::Shape;
      difference.what = (what + " has another shape").str();
    } else if (std::optional<size_t> lane = firstMismatch(old, now)) {
      difference.what = old.lanes.size() == 1
                            ? what.str()
                            : ("element " + llvm::Twine(*lane) + " of " + what).str();
      difference.before = old.lanes[*lane];
      difference.after = now.lanes[*lane];
    } else {
      return;
    }
    differences.push_back(std::move(difference));
  }

  void compareBuffer(AllocationId oldId, const Allocation &old, AllocationId nowId,
                     const Allocation &now) {
    for (size_t cell = 0; cell < old.cells.size() && differences.size() < limit; ++cell) {
      const Lane &expected = old.cells[cell];
      const Lane &actual = now.cells[cell];
      if ((expected.bits == actual.bits && actual.taint == 0) ||
          refines(old.scalar, expected, actual))
        continue;
      auto position = static_cast<int64_t>(cell);
      differences.push_back({Kind::Cell,
                             oldId != kNoAllocation ? describeCell(before, oldId, position)
                                                    : describeCell(after, nowId, position),
                             old.scalar, expected, actual, oldId, nowId, position});
    }
  }

  /// A global that only one of the programs names stays as it started in the other.
  void compareGlobals(const kernel::Input &input) {
    auto untouched = [&](const kernel::Global &global, Allocation allocation) {
      interpreter::fillGlobal(global, input, allocation);
      return allocation;
    };
    for (const kernel::Global &global : before.program.globals) {
      AllocationId oldId = findGlobal(before, global.name);
      AllocationId nowId = findGlobal(after, global.name);
      const Allocation &old = before.run.allocations[oldId];
      if (nowId == kNoAllocation)
        compareBuffer(oldId, old, nowId, untouched(global, old));
      else
        compareBuffer(oldId, old, nowId, after.run.allocations[nowId]);
    }
    for (const kernel::Global &global : after.program.globals) {
      AllocationId nowId = findGlobal(after, global.name);
      const Allocation &now = after.run.allocations[nowId];
      if (findGlobal(before, global.name) == kNoAllocation)
        compareBuffer(kNoAllocation, untouched(global, now), nowId, now);
    }
  }

  void compareEvents() {
    llvm::ArrayRef<Event> olds = before.run.events;
    llvm::ArrayRef<Event> nows = after.run.events;
    auto [old, now] =
        std::ranges::mismatch(olds, nows, [&](auto &a, auto &b) { return matches(a, b); });
    olds = olds.drop_front(old - olds.begin());
    nows = nows.drop_front(now - nows.begin());
    if (olds.empty() && nows.empty())
      return;
    if (olds.size() != nows.size())
      return addEventDifference(Kind::Shape, olds, nows,
                                llvm::formatv("{0} opaque events happen instead of {1}",
                                              after.run.events.size(), before.run.events.size()));
    if (auto unmatched = findUnmatched(olds, nows))
      return describeUnmatched(*unmatched->first, *unmatched->second);
    if (isReordered(olds, nows))
      addEventDifference(Kind::EventOrder, olds, nows, "opaque events happen in another order");
  }

  std::vector<Difference> differences;

private:
  bool haveSameName(const Event &old, const Event &now) const {
    return before.program.eventNames[old.name] == after.program.eventNames[now.name] &&
           old.operands.size() == now.operands.size();
  }

  bool matches(const Event &old, const Event &now) const {
    return haveSameName(old, now) &&
           llvm::all_of_zip(old.operands, now.operands, [](const Observed &a, const Observed &b) {
             return haveSameShape(a, b) && !firstMismatch(a, b);
           });
  }

  /// Pairs the events off as multisets. Exact events choose first, since an event with an
  /// undefined or rounded lane could take anyone's partner.
  std::optional<std::pair<const Event *, const Event *>> findUnmatched(llvm::ArrayRef<Event> olds,
                                                                       llvm::ArrayRef<Event> nows) {
    auto hashOf = [](const Event &event, const kernel::Program &program) {
      llvm::hash_code hash = llvm::hash_value(program.eventNames[event.name]);
      for (const Observed &operand : event.operands)
        for (const Lane &lane : operand.lanes)
          hash = llvm::hash_combine(hash, lane.bits, lane.isDefined());
      return static_cast<size_t>(hash);
    };
    std::multimap<size_t, size_t> byHash;
    for (auto [index, now] : llvm::enumerate(nows))
      byHash.emplace(hashOf(now, after.program), index);
    partners.assign(olds.size(), nows.size());
    std::vector<bool> isTaken(nows.size());
    for (auto [old, partner] : llvm::zip(olds, partners)) {
      auto found = byHash.lower_bound(hashOf(old, before.program));
      if (found == byHash.end() || found->first != hashOf(old, before.program) ||
          !matches(old, nows[found->second]))
        continue;
      isTaken[partner = found->second] = true;
      byHash.erase(found);
    }
    std::list<size_t> free;
    for (size_t index = 0; index < nows.size(); ++index)
      if (!isTaken[index])
        free.push_back(index);
    for (size_t index : inOrderOfExactness(olds)) {
      if (partners[index] < nows.size())
        continue;
      auto found = llvm::find_if(free, [&](size_t now) { return matches(olds[index], nows[now]); });
      if (found == free.end())
        return std::pair(&olds[index], &nows[isTaken[index] ? free.front() : index]);
      isTaken[partners[index] = *found] = true;
      free.erase(found);
    }
    return std::nullopt;
  }

  static std::vector<size_t> inOrderOfExactness(llvm::ArrayRef<Event> events) {
    std::vector<std::pair<size_t, size_t>> tainted;
    for (auto [index, event] : llvm::enumerate(events)) {
      size_t count = 0;
      for (const Observed &operand : event.operands)
        count += llvm::count_if(operand.lanes, [](const Lane &lane) { return lane.taint != 0; });
      tainted.emplace_back(count, index);
    }
    llvm::sort(tainted);
    auto order = llvm::make_second_range(tainted);
    return {order.begin(), order.end()};
  }

  /// Events in a parallel loop, of either program, have no order.
  bool isReordered(llvm::ArrayRef<Event> olds, llvm::ArrayRef<Event> nows) const {
    auto isParallel = [](const Event &event) { return event.inParallel; };
    if (llvm::none_of(olds, isParallel) && llvm::none_of(nows, isParallel))
      return true;
    // A parallel event may have taken the partner of an equal sequential one.
    auto isOrdered = [&](size_t index) {
      return !olds[index].inParallel && !nows[partners[index]].inParallel;
    };
    const Event *next = nows.begin();
    for (size_t index = 0; index < olds.size(); ++index) {
      if (!isOrdered(index))
        continue;
      next = std::find_if(next, nows.end(),
                          [&](const Event &now) { return matches(olds[index], now); });
      if (next++ == nows.end())
        return true;
    }
    return false;
  }

  void describeUnmatched(const Event &old, const Event &now) {
    const std::string &name = before.program.eventNames[old.name];
    if (!haveSameName(old, now))
      return addEventDifference(Kind::Shape, old, now, "an event " + name + " is missing");
    for (auto [index, a, b] : llvm::enumerate(old.operands, now.operands))
      compareValue(Kind::EventOperand, "operand " + llvm::Twine(index) + " of " + name, a, b);
  }

  void addEventDifference(Kind kind, llvm::ArrayRef<Event> olds, llvm::ArrayRef<Event> nows,
                          std::string what) {
    differences.push_back({.kind = kind,
                           .what = std::move(what),
                           .beforeStep = olds.empty() ? interpreter::kNoStep : olds.front().step,
                           .afterStep = nows.empty() ? interpreter::kNoStep : nows.front().step});
  }

  Execution before, after;
  size_t limit;
  /// For each remaining event of the original, its match among those of the result.
  std::vector<size_t> partners;
};

} // namespace

bool refines(kernel::ScalarType type, const Lane &before, const Lane &after) {
  if (!before.isDefined())
    return true;
  uint32_t taint = before.taint | after.taint;
  if (after.cause == 0 && (taint & Lane::kReorderable) && (taint & Lane::kRounded))
    return true;
  if (after.taint & Lane::kPoison)
    return false;
  if (before.bits == after.bits || !type.isFloat())
    return before.bits == after.bits;
  double expected = kernel::toDouble(type, before.bits);
  double actual = kernel::toDouble(type, after.bits);
  return (std::isnan(expected) && std::isnan(actual)) ||
         ((taint & Lane::kReorderable) && expected == actual);
}

std::vector<Difference> compareRuns(Execution before, Execution after, const kernel::Input &input,
                                    size_t limit) {
  Comparison comparison(before, after, limit);
  for (auto [index, old, now] : llvm::enumerate(before.run.results, after.run.results))
    comparison.compareValue(Kind::Result, "result " + llvm::Twine(index), old, now);
  for (auto [id, old] : llvm::enumerate(before.run.allocations)) {
    if (old.origin != Allocation::Origin::Argument)
      break;
    comparison.compareBuffer(id, old, id, after.run.allocations[id]);
  }
  comparison.compareGlobals(input);
  if (comparison.differences.size() < limit)
    comparison.compareEvents();
  if (comparison.differences.size() > limit)
    comparison.differences.resize(limit);
  return std::move(comparison.differences);
}

std::string describeLane(kernel::ScalarType type, const Lane &lane) {
  if (lane.isDefined())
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
