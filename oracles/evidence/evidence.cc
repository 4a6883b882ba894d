#include "oracles/evidence/origins.h"

namespace nestfuzz::evidence {

std::vector<Evidence> explain(const Failure &failure) {
  Origins origins(failure.before.program, failure.after.program);
  std::vector<Evidence> all;
  if (origins.isOnlyMotion())
    all = explainMotion(failure, origins);
  else if (std::optional<Evidence> interleaving = explainInterleaving(failure, origins))
    all.push_back(std::move(*interleaving));
  if (all.empty())
    all.push_back(failure.fault ? explainFault(failure, origins)
                                : explainDifference(failure, failure.differences.front(), origins));
  std::vector<Evidence> distinct;
  for (Evidence &evidence : all)
    if (llvm::none_of(distinct, [&](auto &seen) { return seen.signature == evidence.signature; }))
      distinct.push_back(std::move(evidence));
  return distinct;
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
      if (!isEffectful(instruction) || !origins.isInherited(op) || !origins.hasMoved(op.stamp))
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

} // namespace nestfuzz::evidence
