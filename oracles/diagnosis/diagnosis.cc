#include "oracles/diagnosis/origins.h"

namespace nestfuzz::diagnosis {
namespace {

/// Whether the op with this stamp runs more often in the result, and a loop around it was reached
/// in the original without running.
bool runsForEmptyLoop(const Side &before, const Side &after, Stamp stamp) {
  auto executionsIn = [&](const Side &side) {
    uint64_t executions = 0;
    for (auto [op, count] : llvm::zip(side.program.ops, side.run.executions))
      executions += op.stamp == stamp ? count : 0;
    return executions;
  };
  auto original =
      llvm::find_if(before.program.ops, [&](const auto &op) { return op.stamp == stamp; });
  if (original == before.program.ops.end() || executionsIn(after) <= executionsIn(before))
    return false;
  llvm::ArrayRef<interpreter::Step> steps = before.run.trace.steps;
  for (kernel::OpId loop = original->parent; loop != kernel::kNoOp;
       loop = before.program.ops[loop].parent)
    for (StepId id = 0; id + 1 < steps.size(); ++id)
      if (steps[id].instruction->op == loop &&
          steps[id].instruction->opcode == kernel::Opcode::For && !steps[id].isIteration &&
          steps[id + 1].parent != id)
        return true;
  return false;
}

Explanation explainRewrite(const Failure &failure, const Origins &origins) {
  Side before{failure.before}, after{failure.after};
  Explanation symptom = failure.fault
                            ? explainFault(failure, origins)
                            : explainDifference(failure, failure.differences.front(), origins);
  Stamp blamed = symptom.notes.empty() ? kernel::kNoStamp : symptom.notes.front().place.stamp;
  if (failure.fault)
    blamed = after.stamp(failure.fault->step);
  // Code that should not have run goes wrong in any number of ways.
  if ((failure.fault || symptom.signature == "write-added") && blamed != kernel::kNoStamp &&
      runsForEmptyLoop(before, after, blamed))
    return {"empty-loop-runs",
            Caveat::None,
            {{{blamed}, "this now runs where its loop has no iteration"}}};
  return symptom;
}

} // namespace

std::vector<Explanation> explain(const Failure &failure) {
  Origins origins(failure.before.program, failure.after.program);
  std::vector<Explanation> all;
  if (origins.isOnlyMotion())
    all = explainMotion(failure, origins);
  else if (std::optional<Explanation> interleaving = explainInterleaving(failure, origins))
    all.push_back(std::move(*interleaving));
  if (all.empty())
    all.push_back(explainRewrite(failure, origins));
  all.front().isIllegal |= origins.isOnlyMotion();
  std::vector<Explanation> distinct;
  for (Explanation &explanation : all)
    if (llvm::none_of(distinct,
                      [&](auto &seen) { return seen.signature == explanation.signature; }))
      distinct.push_back(std::move(explanation));
  return distinct;
}

bool isOnlyMotion(const kernel::Program &before, const kernel::Program &after) {
  return Origins(before, after).isOnlyMotion();
}

std::vector<Note> findEscapedEffects(const kernel::Program &before, const kernel::Program &after) {
  Origins origins(before, after);
  auto depthOf = [](const kernel::Program &program, kernel::OpId op) {
    unsigned depth = 0;
    while ((op = program.ops[op].parent) != kernel::kNoOp)
      depth += program.ops[op].isLoop ? 1 : 0;
    return depth;
  };
  std::vector<Note> notes;
  for (const kernel::Function &function : after.functions) {
    kernel::walk(function.body, [&](const Instruction &instruction) {
      const kernel::SourceOp &op = after.ops[instruction.op];
      if (!instruction.is(kernel::kEffect) || !origins.isInherited(op) ||
          !origins.hasMoved(op.stamp))
        return;
      // A loop that was merely rebuilt, as by tiling, still holds its ops.
      auto old =
          llvm::find_if(before.ops, [&](const auto &each) { return each.stamp == op.stamp; });
      if (depthOf(after, instruction.op) < depthOf(before, old - before.ops.begin()))
        notes.push_back({{op.stamp}, ("this " + op.name + " left its loop").str()});
    });
  }
  return notes;
}

} // namespace nestfuzz::diagnosis
