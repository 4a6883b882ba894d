// Explains a result in which ops only moved. A step of the result then corresponds to those steps
// of the original that have the same op and the same iteration of each loop that it is still in.
#include "oracles/diagnosis/origins.h"

#include <unordered_map>

namespace nestfuzz::diagnosis {
namespace {

using interpreter::Access;
using interpreter::AccessKind;
using kernel::Opcode;

/// The steps that a symptom depends on, through values, memory and control.
std::vector<bool> sliceFrom(const Side &side, llvm::ArrayRef<StepId> symptoms) {
  std::vector<bool> inSlice(side.run.trace.steps.size());
  llvm::SmallVector<StepId, 32> work(symptoms);
  while (!work.empty()) {
    StepId id = work.pop_back_val();
    if (id == kNoStep || inSlice[id])
      continue;
    inSlice[id] = true;
    work.append(side.step(id).inputs);
    work.push_back(side.step(id).parent);
    for (const Access &access : side.run.trace.accessesOf(id))
      if (access.kind == AccessKind::Read)
        work.push_back(access.source);
  }
  return inSlice;
}

class MotionAnalysis {
public:
  MotionAnalysis(const Failure &failure, const Origins &origins)
      : failure(failure), origins(origins), before{failure.before}, after{failure.after} {
    for (StepId id = 0; id < before.run.trace.steps.size(); ++id)
      if (before.step(id).accessCount > 0 || origins.hasMoved(before.stamp(id)))
        instances[keyOf(before, id)].push_back(id);
    llvm::SmallVector<StepId> olds, nows;
    if (failure.fault) {
      nows = {failure.fault->step, otherParty()};
    } else {
      auto [old, now] = stepsBehind(failure.differences.front());
      olds = {old};
      nows = {now};
    }
    beforeSlice = sliceFrom(before, olds);
    afterSlice = sliceFrom(after, nows);
  }

  std::vector<Explanation> run() {
    for (StepId id = 0; id < after.run.trace.steps.size(); ++id)
      if (after.step(id).accessCount > 0)
        compareReads(id);
    if (failure.fault)
      explainFault(*failure.fault);
    for (const Difference &difference : failure.differences) {
      auto [old, now] = stepsBehind(difference);
      if (difference.kind == Difference::Kind::Cell)
        blameWriters(old, now, kNoStep, &difference == &failure.differences.front());
    }
    if (direct.empty())
      blameMovedEffect();
    llvm::append_range(direct, incidental);
    return std::move(direct);
  }

private:
  uint64_t keyOf(const Side &side, StepId id) const {
    llvm::ArrayRef<Stamp> left = origins.loopsLeft(side.stamp(id));
    uint64_t key = kernel::mix(side.stamp(id), static_cast<uint64_t>(side.instruction(id).opcode));
    for (StepId outer = side.step(id).parent; outer != kNoStep; outer = side.step(outer).parent) {
      if (side.instruction(outer).opcode == Opcode::Call) {
        key = kernel::mix(key, side.stamp(outer));
        left = origins.loopsLeft(side.stamp(outer));
      } else if (side.step(outer).isIteration && !llvm::is_contained(left, side.stamp(outer))) {
        key = kernel::mix(key, side.step(outer).value.bits);
      }
    }
    return key;
  }

  bool isSpeculated(StepId now) const {
    return now != kNoStep && origins.hasMoved(after.stamp(now)) &&
           !instances.contains(keyOf(after, now));
  }

  StepId otherParty() const {
    const interpreter::Fault &fault = *failure.fault;
    return after.lastStepOf(fault.other, fault.allocation, fault.cell);
  }

  std::pair<StepId, StepId> stepsBehind(const Difference &difference) const {
    if (difference.kind != Difference::Kind::Cell)
      return {difference.beforeStep, difference.afterStep};
    const Access *old = before.lastWrite(difference.beforeAllocation, difference.cell);
    const Access *now = after.lastWrite(difference.afterAllocation, difference.cell);
    return {old ? old->step : kNoStep, now ? now->step : kNoStep};
  }

  /// The stamp of the op, or of the call around it, that runs inside a loop that `moved` left.
  std::optional<Stamp> findPassed(const Side &side, StepId id, Stamp moved) const {
    if (id == kNoStep)
      return std::nullopt;
    Stamp passed = side.stamp(id);
    for (StepId outer = id; outer != kNoStep; outer = side.step(outer).parent) {
      if (side.instruction(outer).opcode == Opcode::Call)
        passed = side.stamp(outer);
      else if (llvm::is_contained(origins.loopsLeft(moved), side.stamp(outer)))
        return passed;
    }
    // It may have left some of those loops too.
    for (Stamp loop : origins.loopsLeft(passed))
      if (llvm::is_contained(origins.loopsLeft(moved), loop))
        return passed;
    return std::nullopt;
  }

  void add(Explanation explanation, bool isDirect) {
    (isDirect ? direct : incidental).push_back(std::move(explanation));
  }

  static Note movedNote(const Side &side, StepId id, const llvm::Twine &rest) {
    return {{side.stamp(id)}, ("this " + side.op(id).name + " was moved out of " + rest).str()};
  }

  /// Only affine loads and stores have conflicts that a pass could be expected to weigh.
  bool blameEffect(const Side &side, StepId moved, bool isDirect) {
    const Instruction &instruction = side.instruction(moved);
    if (!instruction.is(kernel::kEffect) &&
        (side.step(moved).accessCount == 0 || instruction.has(kernel::kAffine)))
      return false;
    add({"side-effect-hoisted", Caveat::None, {movedNote(side, moved, "its loop")}}, isDirect);
    return true;
  }

  void blameSpeculation(StepId now, bool isDirect) {
    if (!blameEffect(after, now, isDirect))
      add({(roleOf(after.instruction(now)) + "-from-empty-loop").str(),
           Caveat::None,
           {movedNote(after, now, "a loop in which it does not run")}},
          isDirect);
  }

  bool blameConflict(const Side &side, StepId moved, const Side &otherSide, StepId other,
                     bool isDirect) {
    std::optional<Stamp> passed =
        moved == kNoStep ? std::nullopt : findPassed(otherSide, other, side.stamp(moved));
    if (!passed || *passed == side.stamp(moved))
      return false;
    if (blameEffect(side, moved, isDirect))
      return true;
    Origins::Relation relation = origins.relate(side.stamp(moved), *passed);
    llvm::StringRef what = relation.otherOp.empty() ? "access" : relation.otherOp;
    add({("access-past-" + (relation.isAlias ? "alias" : what)).str(),
         relation.isAlias ? Caveat::Aliasing : Caveat::None,
         {movedNote(side, moved, "its loop"),
          {{*passed},
           relation.isAlias ? "past this, which reaches the same cell through another value"
                            : "past this, which touches the same cell"}}},
        isDirect);
    return true;
  }

  /// A cell holds the work of `old` in the original and of `now` in the result when `reader`, a
  /// step of the result, reads it, or at the end.
  void blameWriters(StepId old, StepId now, StepId reader, bool isDirect) {
    if (isSpeculated(now))
      return blameSpeculation(now, isDirect);
    // The same write: the wrong value came to it from elsewhere.
    if (old != kNoStep && now != kNoStep && keyOf(before, old) == keyOf(after, now))
      return;
    if (!blameConflict(after, reader, before, old, isDirect) &&
        !blameConflict(before, old, after, now, isDirect))
      blameConflict(after, now, after, reader, isDirect);
  }

  void compareReads(StepId now) {
    auto found = instances.find(keyOf(after, now));
    if (found == instances.end())
      return;
    for (StepId old : found->second) {
      for (auto [was, is] :
           llvm::zip(before.run.trace.accessesOf(old), after.run.trace.accessesOf(now))) {
        if (was.kind != AccessKind::Read || is.kind != AccessKind::Read || was.cell != is.cell ||
            was.allocation != is.allocation || is.value.cause != 0 ||
            refines(after.run.allocations[is.allocation].scalar, was.value, is.value))
          continue;
        return blameWriters(was.source, is.source, now, beforeSlice[old] || afterSlice[now]);
      }
    }
  }

  /// Finds the wait that stood between `moved` and `transfer` in the original.
  bool blameWait(StepId moved, StepId transfer) {
    for (const Access &access : before.run.trace.accesses) {
      if (access.kind != AccessKind::Complete ||
          before.stamp(access.source) != after.stamp(transfer) ||
          !findPassed(before, access.step, after.stamp(moved)))
        continue;
      llvm::StringRef dialect = before.instruction(access.step).opcode == Opcode::DmaWait
                                    ? "dma"
                                    : before.op(access.step).name.split('.').first;
      add({("access-above-" + dialect + "-wait").str(),
           Caveat::None,
           {movedNote(after, moved, "its loop"),
            {{before.stamp(access.step)}, "above this, which waits for the transfer"}}},
          true);
      return true;
    }
    return false;
  }

  void explainFault(const interpreter::Fault &fault) {
    // A wrong value upstream is the cause of whatever it leads to.
    if (!direct.empty())
      return;
    StepId other = otherParty();
    for (StepId party : {fault.step, other})
      if (isSpeculated(party))
        return blameSpeculation(party, true);
    for (auto [moved, rival] : {std::pair(fault.step, other), std::pair(other, fault.step)})
      if (moved != kNoStep && rival != kNoStep && origins.hasMoved(after.stamp(moved)) &&
          (blameEffect(after, moved, true) || blameWait(moved, rival) ||
           blameConflict(after, moved, after, rival, true)))
        return;
  }

  void blameMovedEffect() {
    for (const Side *side : {&after, &before})
      for (StepId id = 0; id < side->run.trace.steps.size(); ++id)
        if (origins.hasMoved(side->stamp(id)) && blameEffect(*side, id, true))
          return;
  }

  const Failure &failure;
  const Origins &origins;
  Side before, after;
  std::unordered_map<uint64_t, llvm::SmallVector<StepId, 4>> instances;
  std::vector<bool> beforeSlice, afterSlice;
  /// Causes that the symptom depends on, and the rest.
  std::vector<Explanation> direct, incidental;
};

} // namespace

std::vector<Explanation> explainMotion(const Failure &failure, const Origins &origins) {
  return MotionAnalysis(failure, origins).run();
}

} // namespace nestfuzz::diagnosis
