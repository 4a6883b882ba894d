// Explains any result, by following the wrong value back through both traces until they part.
#include "oracles/evidence/origins.h"

namespace nestfuzz::evidence {
namespace {

using interpreter::Access;
using interpreter::AccessKind;
using interpreter::Allocation;
using interpreter::FaultKind;

Evidence conflict(const Origins &origins, llvm::StringRef name, Stamp first, Stamp second,
                  llvm::StringRef text) {
  Origins::Relation relation = origins.relate(first, second);
  Evidence evidence{name.str() + Origins::suffixOf(relation),
                    relation.isAlias ? Caveat::Aliasing : Caveat::None,
                    {{{first}, text.str()}}};
  if (second != kernel::kNoStamp && second != first)
    evidence.notes.push_back({{second}, "this touches the same cell"});
  return evidence;
}

bool isNewBuffer(const Side &after, const Origins &origins, interpreter::AllocationId id) {
  const Allocation &allocation = after.run.allocations[id];
  return allocation.origin > Allocation::Origin::Global &&
         !origins.isInherited(after.program.ops[allocation.source]);
}

class Backtrack {
public:
  Backtrack(const Failure &failure, const Origins &origins)
      : origins(origins), before{failure.before}, after{failure.after} {}

  /// A cell as one run has it: which step wrote it, and what it holds.
  struct Content {
    interpreter::AllocationId allocation;
    int64_t cell;
    StepId writer;
    interpreter::Lane value;
  };

  Evidence fromCell(const Content &was, const Content &is) {
    StepId old = was.writer, now = is.writer;
    std::optional<Evidence> parted = compareWriters(was, is, kernel::kNoStamp);
    return parted ? *parted : fromSteps(old, now);
  }

  Evidence fromSteps(StepId old, StepId now) {
    // Each round moves to earlier steps, so it ends.
    while (isSameOp(old, now)) {
      if (auto reads = findDifferentReads(old, now)) {
        auto [was, is] = *reads;
        if (std::optional<Evidence> parted = compareWriters(was, is, before.stamp(old)))
          return *parted;
        old = was.writer;
        now = is.writer;
      } else if (auto inputs = findDifferentInputs(old, now)) {
        std::tie(old, now) = *inputs;
      } else {
        break;
      }
    }
    return describeReplacement(old, now);
  }

private:
  bool isSameOp(StepId old, StepId now) const {
    return old != kNoStep && now != kNoStep && before.stamp(old) == after.stamp(now) &&
           roleOf(before.instruction(old)) == roleOf(after.instruction(now)) &&
           !before.step(old).isIteration && !after.step(now).isIteration;
  }

  std::optional<std::pair<Content, Content>> findDifferentReads(StepId old, StepId now) const {
    for (auto [was, is] :
         llvm::zip(before.run.trace.accessesOf(old), after.run.trace.accessesOf(now)))
      if (was.kind == AccessKind::Read && is.kind == AccessKind::Read &&
          !refines(before.run.allocations[was.allocation].scalar, was.value, is.value))
        return std::pair(Content{was.allocation, was.cell, was.source, was.value},
                         Content{is.allocation, is.cell, is.source, is.value});
    return std::nullopt;
  }

  /// A step keeps only the first lane of its value, so a vector may differ unseen.
  std::optional<std::pair<StepId, StepId>> findDifferentInputs(StepId old, StepId now) const {
    size_t count =
        std::min(before.instruction(old).operands.size(), after.instruction(now).operands.size());
    size_t first = roleOf(before.instruction(old)) == "store" ? 1 : 0;
    std::optional<std::pair<StepId, StepId>> suspect;
    for (size_t index = first; index < count; ++index) {
      StepId was = before.step(old).inputs[index];
      StepId is = after.step(now).inputs[index];
      if (was == kNoStep && is == kNoStep)
        continue;
      if (was == kNoStep || is == kNoStep)
        suspect = {was, is};
      else if (before.step(was).value.bits != after.step(is).value.bits ||
               !after.step(is).value.isDefined() || findDifferentReads(was, is))
        return std::pair(was, is);
      else if (!suspect && first == 1)
        suspect = {was, is};
    }
    return suspect;
  }

  static size_t countWrites(const Side &side, const Content &content, Stamp stamp, StepId until) {
    return llvm::count_if(side.run.trace.accesses, [&](const Access &access) {
      return access.kind == AccessKind::Write && access.allocation == content.allocation &&
             access.cell == content.cell && access.step <= until &&
             side.stamp(access.step) == stamp;
    });
  }

  /// Nothing if the same write made both contents, so that its operands are to blame.
  std::optional<Evidence> compareWriters(const Content &was, const Content &is,
                                         Stamp reader) const {
    Stamp old = before.stamp(was.writer);
    Stamp now = after.stamp(is.writer);
    auto blame = [&](llvm::StringRef name, Stamp writer, Stamp other, llvm::StringRef text) {
      return conflict(origins, name, writer, other, text);
    };
    if ((is.value.taint & interpreter::Lane::kUninitialised) &&
        isNewBuffer(after, origins, is.allocation))
      return Evidence{
          "new-buffer-unfilled",
          Caveat::None,
          {{{reader != kernel::kNoStamp ? reader : old},
            "the result reads this from a buffer that the pass made and did not fill"}}};
    if (is.allocation != interpreter::kNoAllocation && isNewBuffer(after, origins, is.allocation)) {
      if (isSameOp(was.writer, is.writer))
        return std::nullopt;
      return blame("new-buffer-stale", old == kernel::kNoStamp ? reader : old, reader,
                   "the buffer that the pass made does not hold what this left");
    }
    if (is.writer != kNoStep && !origins.isInherited(after.op(is.writer)) &&
        !isSameOp(was.writer, is.writer))
      return is.value.isDefined()
                 ? blame("new-write", old, reader, "a write that the pass made replaces this value")
                 : Evidence{
                       "new-buffer-unfilled",
                       Caveat::None,
                       {{{now}, "a write that the pass made here stores uninitialised memory"}}};
    if (was.cell != is.cell)
      return Evidence{"wrong-address", Caveat::None, {{{reader}, "this reads another cell"}}};
    for (Stamp writer : {old, now}) {
      size_t expected = countWrites(before, was, writer, kNoStep);
      size_t actual = countWrites(after, is, writer, kNoStep);
      Stamp other = writer == old && now != kernel::kNoStamp && now != old ? now : reader;
      if (actual < expected)
        return blame("write-lost", writer, other, "this no longer writes the cell as often");
      if (actual > expected)
        return blame("write-added", writer, kernel::kNoStamp,
                     "this now writes the cell more often");
    }
    if (old == now &&
        countWrites(before, was, old, was.writer) == countWrites(after, is, now, is.writer) &&
        was.writer != kNoStep)
      return std::nullopt;
    if (reader == kernel::kNoStamp)
      return blame("reordered", old, now, "this changed places with another write");
    return blame("reordered", reader,
                 is.writer != kNoStep && (was.writer == kNoStep || isEarly(now, was, is)) ? now
                                                                                          : old,
                 "this changed places with a write");
  }

  /// Whether `writer` has written the cell more often so far in the result than in the original.
  bool isEarly(Stamp writer, const Content &was, const Content &is) const {
    return countWrites(after, is, writer, is.writer) > countWrites(before, was, writer, was.writer);
  }

  Evidence describeReplacement(StepId old, StepId now) const {
    Stamp stamp = old != kNoStep ? before.stamp(old) : after.stamp(now);
    if (old != kNoStep && roleOf(before.instruction(old)) == "load" && !isSameOp(old, now)) {
      llvm::ArrayRef<Access> reads = before.run.trace.accessesOf(old);
      return conflict(origins, "load-replaced", stamp,
                      before.stamp(reads.empty() ? kNoStep : reads.front().source),
                      "another value stands for this load");
    }
    bool isIndex = old != kNoStep && (before.step(old).isIteration ||
                                      roleOf(before.instruction(old)) == "affine-expression");
    if (isIndex)
      return {"wrong-index", Caveat::None, {{{stamp}, "this takes another value"}}};
    if (now == kNoStep || (origins.isInherited(after.op(now)) && !isSameOp(old, now)))
      return {"wrong-operand", Caveat::None, {{{stamp}, "another value stands for this one"}}};
    return {"wrong-value", Caveat::None, {{{stamp}, "this computes another value"}}};
  }

  const Origins &origins;
  Side before, after;
};

} // namespace

Evidence explainFault(const Failure &failure, const Origins &origins) {
  const interpreter::Fault &fault = *failure.fault;
  Side after{failure.after};
  Stamp stamp = after.stamp(fault.step);
  llvm::StringRef role = roleOf(after.instruction(fault.step));
  if (fault.kind == FaultKind::Race) {
    Stamp other = after.program.ops[fault.other].stamp;
    bool isTransfer = llvm::any_of(after.run.trace.accesses, [&](const Access &access) {
      return access.isAsync && access.allocation == fault.allocation && access.cell == fault.cell &&
             llvm::is_contained({fault.op, fault.other}, after.instruction(access.step).op);
    });
    Evidence evidence = conflict(origins, "race", stamp, other, "");
    evidence.notes.clear();
    if (isTransfer && evidence.caveat == Caveat::None)
      evidence.signature = "race-with-transfer";
    return evidence;
  }
  if (fault.kind == FaultKind::Lifetime)
    return {role == "free" ? "bad-free" : "use-after-free"};
  if (fault.kind != FaultKind::OutOfBounds)
    return {("undefined-" + role).str()};
  if (isNewBuffer(after, origins, fault.allocation))
    return {"outside-new-buffer"};
  return {origins.isInherited(after.op(fault.step)) ? "out-of-bounds" : "new-access-out-of-bounds"};
}

Evidence explainDifference(const Failure &failure, const Difference &difference,
                           const Origins &origins) {
  Side before{failure.before}, after{failure.after};
  if (difference.kind == Difference::Kind::EventOrder)
    return {"events-reordered",
            Caveat::UncheckedByDesign,
            {{{before.stamp(difference.beforeStep)}, "this is the first event out of order"}}};
  if (difference.kind == Difference::Kind::Shape)
    return {before.run.events.size() < after.run.events.size() ? "events-added"
                                                               : "events-or-shape-changed"};
  Backtrack backtrack(failure, origins);
  if (difference.kind != Difference::Kind::Cell)
    return backtrack.fromSteps(difference.beforeStep, difference.afterStep);
  const Access *old = before.lastWrite(difference.beforeAllocation, difference.cell);
  const Access *now = after.lastWrite(difference.afterAllocation, difference.cell);
  return backtrack.fromCell(
      {difference.beforeAllocation, difference.cell, old ? old->step : kNoStep, difference.before},
      {difference.afterAllocation, difference.cell, now ? now->step : kNoStep, difference.after});
}

} // namespace nestfuzz::evidence
