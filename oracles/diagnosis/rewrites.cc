// Explains any result, by following the wrong value back through both traces until they part.
#include "oracles/diagnosis/origins.h"

namespace nestfuzz::diagnosis {
namespace {

using interpreter::Access;
using interpreter::AccessKind;
using interpreter::FaultKind;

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

  Explanation fromCell(const Content &was, Content is) {
    std::optional<Explanation> parted = compareContents(was, is, kernel::kNoStamp);
    return parted ? *parted : fromSteps(was.writer, is.writer);
  }

  Explanation fromSteps(StepId old, StepId now) {
    // Each round moves to earlier steps, so it ends.
    while (isSameOp(old, now)) {
      if (auto reads = findDifferentReads(old, now)) {
        auto [was, is] = *reads;
        if (std::optional<Explanation> parted = compareContents(was, is, before.stamp(old)))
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

  /// The read that a copy made by the pass turned into `content`: a transfer, or a load and a store
  /// that borrow one stamp.
  const Access *findCopySource(const Content &content) const {
    if (content.writer == kNoStep)
      return nullptr;
    StepId reader = content.writer;
    if (after.instruction(reader).opcode == kernel::Opcode::Store) {
      reader = after.step(reader).inputs[1];
      if (reader == kNoStep || after.stamp(reader) != after.stamp(content.writer))
        return nullptr;
    } else if (roleOf(after.instruction(reader)) != "dma" ||
               origins.isInherited(after.op(reader))) {
      return nullptr;
    }
    // A transfer reads and writes its cells in the same order.
    auto accessesOfKind = [&](StepId step, AccessKind kind) {
      return llvm::make_filter_range(after.run.trace.accessesOf(step),
                                     [kind](const Access &access) { return access.kind == kind; });
    };
    for (auto [read, write] : llvm::zip(accessesOfKind(reader, AccessKind::Read),
                                        accessesOfKind(content.writer, AccessKind::Write)))
      if (write.cell == content.cell)
        return &read;
    return nullptr;
  }

  /// Nothing if the same write made both contents, so that its operands are to blame. Moves `is`
  /// back through the copies that the pass made.
  std::optional<Explanation> compareContents(const Content &was, Content &is, Stamp reader) const {
    Stamp old = before.stamp(was.writer);
    bool isCopied = false;
    while (const Access *source = findCopySource(is)) {
      is = {source->allocation, source->cell, source->source, source->value};
      isCopied = true;
    }
    bool isInNewBuffer =
        is.allocation != interpreter::kNoAllocation && isNewBuffer(after, origins, is.allocation);
    if (!isInNewBuffer && !isCopied)
      return compareWriters(was, is, reader);
    Stamp place = reader != kernel::kNoStamp ? reader : old;
    if (isInNewBuffer && is.writer == kNoStep)
      return Explanation{
          "new-buffer-unfilled",
          Caveat::None,
          {{{place}, "the value comes from a buffer that the pass made and did not fill"}}};
    if (isSameOp(was.writer, is.writer))
      return std::nullopt;
    if (!isInNewBuffer && is.cell != was.cell)
      return Explanation{"copy-from-wrong-address",
                         Caveat::None,
                         {{{place}, "the value is copied from another cell"}}};
    Stamp other = reader != kernel::kNoStamp ? reader : after.stamp(is.writer);
    return origins.describeConflict("new-buffer-stale", old == kernel::kNoStamp ? other : old,
                                    other,
                                    "the buffer that the pass made does not hold what this left");
  }

  std::optional<Explanation> compareWriters(const Content &was, const Content &is,
                                            Stamp reader) const {
    Stamp old = before.stamp(was.writer);
    Stamp now = after.stamp(is.writer);
    auto blame = [&](llvm::StringRef name, Stamp writer, Stamp other, llvm::StringRef text) {
      return origins.describeConflict(name, writer, other, text);
    };
    if (is.writer != kNoStep && !origins.isInherited(after.op(is.writer)) &&
        !isSameOp(was.writer, is.writer))
      return Explanation{"new-write",
                         Caveat::None,
                         {{{now}, "a write that the pass made here replaces the value"}}};
    if (was.cell != is.cell)
      return Explanation{"wrong-address", Caveat::None, {{{reader}, "this reads another cell"}}};
    for (Stamp writer : {old, now}) {
      size_t expected = countWrites(before, was, writer, kNoStep);
      size_t actual = countWrites(after, is, writer, kNoStep);
      Stamp other = writer == old && now != kernel::kNoStamp && now != old ? now : reader;
      if (actual != expected && origins.hasLostBranch(writer))
        return Explanation{
            "wrong-branch",
            Caveat::None,
            {{{writer}, "the pass removed a branch around this, and kept the wrong arm"}}};
      if (actual < expected)
        return blame("write-lost", writer, other, "this no longer writes the cell as often");
      if (actual > expected)
        return Explanation{
            "write-added", Caveat::None, {{{writer}, "this now writes the cell more often"}}};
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

  /// Blames the step through which the original hands `value` to a loop's next iteration, or out of
  /// a branch that the result has lost.
  std::optional<Explanation> blameHandover(StepId value) const {
    for (StepId id = value; id < before.run.trace.steps.size(); ++id) {
      const interpreter::Step &step = before.step(id);
      kernel::Opcode opcode = step.instruction->opcode;
      if (!llvm::is_contained(
              llvm::ArrayRef(step.inputs).take_front(step.instruction->operands.size()), value))
        continue;
      if (opcode == kernel::Opcode::For ||
          (opcode == kernel::Opcode::Yield && step.parent != kNoStep &&
           before.step(step.parent).isIteration))
        return Explanation{"wrong-carried-value",
                           Caveat::None,
                           {{{before.stamp(id)}, "a value that is carried through this is lost"}}};
      if (opcode == kernel::Opcode::Yield && origins.hasLostBranch(before.stamp(id)))
        return Explanation{"wrong-branch",
                           Caveat::None,
                           {{{before.stamp(step.parent)},
                             "the pass removed this branch, and kept the wrong arm"}}};
    }
    return std::nullopt;
  }

  Explanation describeReplacement(StepId old, StepId now) const {
    Stamp stamp = old != kNoStep ? before.stamp(old) : after.stamp(now);
    if (std::optional<Explanation> handover = blameHandover(old))
      return *handover;
    if (old != kNoStep && roleOf(before.instruction(old)) == "load" && !isSameOp(old, now)) {
      llvm::ArrayRef<Access> reads = before.run.trace.accessesOf(old);
      return origins.describeConflict("load-replaced", stamp,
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

Explanation explainFault(const Failure &failure, const Origins &origins) {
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
    Explanation explanation = origins.describeConflict("race", stamp, other, "");
    explanation.notes.clear();
    if (isTransfer && explanation.caveat == Caveat::None)
      explanation.signature = "race-with-transfer";
    return explanation;
  }
  if (fault.kind == FaultKind::Endless)
    return {"never-ends"};
  if (fault.kind == FaultKind::Lifetime)
    return {role == "free" ? "bad-free" : "use-after-free"};
  if (fault.kind != FaultKind::OutOfBounds)
    return {("undefined-" + role).str()};
  if (isNewBuffer(after, origins, fault.allocation))
    return {"outside-new-buffer"};
  return {origins.isInherited(after.op(fault.step)) ? "out-of-bounds" : "new-access-out-of-bounds"};
}

Explanation explainDifference(const Failure &failure, const Difference &difference,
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

} // namespace nestfuzz::diagnosis
