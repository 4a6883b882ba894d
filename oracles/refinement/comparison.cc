#include "oracles/refinement/comparison.h"

#include "oracles/interpreter/lane.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/Support/FormatVariadic.h"

#include <list>

namespace nestfuzz {
namespace {

using interpreter::Allocation;
using interpreter::AllocationId;
using interpreter::Event;
using interpreter::kNoAllocation;
using interpreter::Lane;
using interpreter::Match;
using interpreter::Observed;
using Kind = Difference::Kind;

AllocationId findGlobal(Execution execution, llvm::StringRef name) {
  for (auto [id, allocation] : llvm::enumerate(execution.run.allocations))
    if (allocation.origin == Allocation::Origin::Global &&
        execution.program.globals[allocation.source].name == name)
      return id;
  return kNoAllocation;
}

class Comparison {
public:
  Comparison(Execution before, Execution after, size_t limit)
      : before(before), after(after), limit(limit) {}

  void compareValue(Kind kind, size_t position, const llvm::Twine &what, const Observed &old,
                    const Observed &now) {
    Difference difference{.kind = kind,
                          .scalar = old.scalar,
                          .beforeStep = old.step,
                          .afterStep = now.step,
                          .position = position};
    if (!haveSameShape(old, now)) {
      difference.kind = Kind::Shape;
      difference.what = (what + " has another shape").str();
    } else if (std::optional<size_t> lane = firstMismatch(old, now)) {
      difference.what = old.lanes.size() == 1
                            ? what.str()
                            : ("element " + llvm::Twine(*lane) + " of " + what).str();
      difference.lane = *lane;
      difference.before = old.lanes[*lane];
      difference.after = now.lanes[*lane];
    } else {
      return;
    }
    differences.push_back(std::move(difference));
  }

  /// The caller may write or free a returned buffer, so it may not be shared where it was not.
  void compareAliases(size_t index) {
    AllocationId old = before.run.results[index].allocation;
    AllocationId now = after.run.results[index].allocation;
    if (now == kNoAllocation)
      return;
    std::string other;
    if (after.run.allocations[now].origin <= Allocation::Origin::Global &&
        describeCell(after, now, -1) != describeCell(before, old, -1) && !areBothConstant(old, now))
      other = describeCell(after, now, -1);
    for (size_t earlier = 0; earlier < index; ++earlier)
      if (after.run.results[earlier].allocation == now &&
          before.run.results[earlier].allocation != old && !areBothConstant(old, now))
        other = "result " + std::to_string(earlier);
    if (!other.empty())
      differences.push_back(
          {Kind::Shape, llvm::formatv("result {0} now aliases {1}", index, other)});
  }

  void compareBuffer(AllocationId oldId, const Allocation &old, AllocationId nowId,
                     const Allocation &now) {
    if (now.cells.size() < old.cells.size())
      return differences.push_back({Kind::Shape, describeCell(after, nowId, -1) + " is freed"});
    for (size_t cell = 0; cell < old.cells.size() && differences.size() < limit; ++cell) {
      const Lane &expected = old.cells[cell];
      const Lane &actual = now.cells[cell];
      if ((expected.bits == actual.bits && (expected.taint | actual.taint) == 0) ||
          passes(old.scalar, expected, actual))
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
    if (old == olds.end() && now == nows.end())
      return compareParallelism();
    if (olds.size() != nows.size())
      return addEventDifference(
          Kind::Shape, {old, olds.end()}, {now, nows.end()},
          llvm::formatv("{0} opaque events happen instead of {1}", nows.size(), olds.size()));
    // A parallel event with an undefined operand may have taken another's partner.
    size_t settled =
        std::find_if(olds.begin(), old, std::mem_fn(&Event::inParallel)) - olds.begin();
    olds = olds.drop_front(settled);
    nows = nows.drop_front(settled);
    if (auto unmatched = findUnmatched(olds, nows))
      return describeUnmatched(*unmatched->first, *unmatched->second);
    if (isReordered(olds, nows))
      addEventDifference(Kind::EventOrder, olds, nows, "opaque events happen in another order");
  }

  void compareReturns(const kernel::Input &input) {
    for (auto [index, old, now] : llvm::enumerate(before.run.results, after.run.results)) {
      compareValue(Kind::Result, index, "result " + llvm::Twine(index), old, now);
      compareAliases(index);
    }
    for (auto [id, old] : llvm::enumerate(before.run.allocations)) {
      if (old.origin != Allocation::Origin::Argument)
        break;
      compareBuffer(id, old, id, after.run.allocations[id]);
    }
    compareGlobals(input);
    if (differences.size() < limit)
      compareEvents();
  }

  /// Of runs in which an assertion failed, only the events count.
  void compareAborts() {
    llvm::ArrayRef<Event> olds = before.run.events, nows = after.run.events;
    if (!before.run.fault)
      addEventDifference(Kind::Shape, {}, nows.back(),
                         "an assertion fails that holds in the original");
    else if (!after.run.fault)
      addEventDifference(Kind::Shape, olds.back(), {},
                         "an assertion that fails in the original no longer does");
    else if (!olds.back().inParallel)
      compareEvents();
  }

  std::vector<Difference> differences;
  Leniency leniency;

private:
  bool passes(kernel::ScalarType type, const Lane &old, const Lane &now) {
    Match outcome = match(type, old, now);
    leniency.isVacuous |= outcome == Match::Vacuous;
    leniency.isUnbounded |= outcome == Match::Unbounded;
    leniency.isUnlicensed |= outcome == Match::Unlicensed;
    return outcome != Match::Differs;
  }

  /// The first lane that does not refine; the shapes must agree.
  std::optional<size_t> firstMismatch(const Observed &old, const Observed &now) {
    for (auto [lane, a, b] : llvm::enumerate(old.lanes, now.lanes))
      if (!passes(old.scalar, a, b))
        return lane;
    return std::nullopt;
  }

  bool areBothConstant(AllocationId old, AllocationId now) const {
    auto isConstant = [](Execution execution, AllocationId id) {
      const Allocation &buffer = execution.run.allocations[id];
      return buffer.origin == Allocation::Origin::Global &&
             execution.program.globals[buffer.source].isConstant;
    };
    return isConstant(before, old) && isConstant(after, now);
  }

  /// The events match one by one, but only because a run is sequential.
  void compareParallelism() {
    llvm::ArrayRef<Event> olds = before.run.events, nows = after.run.events;
    for (size_t index = 1; index < olds.size(); ++index)
      if (nows[index].isUnordered && !olds[index].inParallel &&
          !interpreter::matches(olds[index - 1], nows[index]))
        return addEventDifference(Kind::EventOrder, olds[index], nows[index],
                                  "opaque events that had an order now happen in parallel");
  }

  bool haveSameName(const Event &old, const Event &now) const {
    return before.program.eventNames[old.name] == after.program.eventNames[now.name] &&
           old.operands.size() == now.operands.size();
  }

  bool matches(const Event &old, const Event &now) {
    return haveSameName(old, now) &&
           llvm::all_of_zip(old.operands, now.operands, [&](const Observed &a, const Observed &b) {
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
  bool isReordered(llvm::ArrayRef<Event> olds, llvm::ArrayRef<Event> nows) {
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
      compareValue(Kind::EventOperand, index, "operand " + llvm::Twine(index) + " of " + name, a,
                   b);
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
  return match(type, before, after) != Match::Differs;
}

std::vector<Difference> compareRuns(Execution before, Execution after, const kernel::Input &input,
                                    size_t limit, Leniency *leniency) {
  Comparison comparison(before, after, limit);
  if (before.run.fault || after.run.fault)
    comparison.compareAborts();
  else
    comparison.compareReturns(input);
  if (leniency)
    *leniency = comparison.leniency;
  if (comparison.differences.size() > limit)
    comparison.differences.resize(limit);
  return std::move(comparison.differences);
}

} // namespace nestfuzz
