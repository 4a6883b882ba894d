#include "fuzzers/engine/op_facts.h"

#include "oracles/kernel/typed.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/xxhash.h"

#include <numeric>

namespace nestfuzz::engine {
namespace {

using kernel::AffineKind;
using kernel::Opcode;

enum Shape : uint32_t {
  kVariable = 1 << 0,
  kScaled = 1 << 1,
  kDivided = 1 << 2,
  kModulo = 1 << 3,
  kStepped = 1 << 4,
  kSeveralBounds = 1 << 5,
  kCarries = 1 << 6,
  kThroughView = 1 << 7,
  kAsynchronous = 1 << 8,
};

uint32_t shapeOf(AffineKind kind) {
  switch (kind) {
  case AffineKind::Value:
    return kVariable;
  case AffineKind::Mul:
    return kScaled;
  case AffineKind::FloorDiv:
  case AffineKind::CeilDiv:
    return kDivided;
  case AffineKind::Mod:
    return kModulo;
  default:
    return 0;
  }
}

uint32_t shapeOf(const kernel::Instruction &instruction) {
  uint32_t shape = instruction.has(kernel::kAsync) ? kAsynchronous : 0U;
  kernel::forEachAffineNode(instruction,
                            [&](const kernel::AffineNode &node) { shape |= shapeOf(node.kind); });
  if (!instruction.regions.empty() && !instruction.results.empty())
    shape |= kCarries;
  if (instruction.opcode == Opcode::For) {
    auto [lower, upper, step] = kernel::Loop{instruction}.bounds();
    shape |= step.asConstant() != 1 ? kStepped : 0U;
    shape |= lower.size() + upper.size() > 2 ? kSeveralBounds : 0U;
  }
  return shape;
}

void describeInstructions(const kernel::Program &program, const kernel::Function &function,
                          std::vector<OpFacts> &all) {
  std::vector<kernel::ValueId> roots(function.valueTypes.size());
  std::iota(roots.begin(), roots.end(), 0);
  kernel::walk(function.body, [&](const kernel::Instruction &instruction) {
    if (instruction.is(kernel::kView))
      roots[instruction.results.front()] = roots[instruction.operands.front()];
    if (instruction.op == kernel::kNoOp)
      return;
    OpFacts &facts = all[instruction.op];
    facts.shape |= shapeOf(instruction);
    facts.hasEffect |= instruction.is(kernel::kEffect) || instruction.is(kernel::kAccess);
    for (kernel::ValueId operand : instruction.operands) {
      if (program.typeOf(function, operand).kind != kernel::TypeKind::MemRef)
        continue;
      facts.buffers |= uint64_t{1} << (roots[operand] % 64);
      facts.shape |= roots[operand] != operand ? kThroughView : 0U;
    }
  });
}

Fate fateOf(const OpFacts &before, const OpFacts &after, bool hasSameParent) {
  if (after.depth != before.depth)
    return after.depth < before.depth ? Fate::Shallower : Fate::Deeper;
  if (!hasSameParent || after.parentName != before.parentName)
    return Fate::Reparented;
  return after.shape == before.shape ? Fate::Kept : Fate::Rewritten;
}

kernel::Stamp parentStamp(const kernel::Program &program, kernel::OpId op) {
  kernel::OpId parent = program.ops[op].parent;
  return parent == kernel::kNoOp ? kernel::kNoStamp : program.ops[parent].stamp;
}

} // namespace

std::vector<OpFacts> describeOps(const kernel::Program &program) {
  std::vector<OpFacts> all(program.ops.size());
  for (auto [op, facts] : llvm::zip(program.ops, all)) {
    facts.name = llvm::xxh3_64bits(op.name);
    for (kernel::OpId outer = op.parent; outer != kernel::kNoOp;
         outer = program.ops[outer].parent) {
      if (!program.ops[outer].isLoop)
        continue;
      facts.nest = outer;
      if (facts.depth++ == 0)
        facts.loop = outer;
    }
    if (op.parent != kernel::kNoOp)
      facts.parentName = all[op.parent].name;
  }
  for (const kernel::Function &function : program.functions)
    describeInstructions(program, function, all);
  return all;
}

std::vector<kernel::OpId> followOps(const kernel::Program &before,
                                    std::vector<OpFacts> &beforeFacts, const kernel::Program &after,
                                    const std::vector<OpFacts> &afterFacts) {
  llvm::SmallDenseMap<uint64_t, kernel::OpId, 128> byStamp;
  for (auto [id, op] : llvm::enumerate(before.ops)) {
    byStamp[op.stamp] = id;
    beforeFacts[id].fate = Fate::Erased;
  }
  std::vector<kernel::OpId> created;
  for (auto [id, op] : llvm::enumerate(after.ops)) {
    auto origin = byStamp.find(op.stamp);
    if (origin == byStamp.end() || beforeFacts[origin->second].name != afterFacts[id].name) {
      created.push_back(id);
      continue;
    }
    OpFacts &facts = beforeFacts[origin->second];
    bool hasSameParent = parentStamp(before, origin->second) == parentStamp(after, id);
    facts.fate =
        facts.fate == Fate::Erased ? fateOf(facts, afterFacts[id], hasSameParent) : Fate::Cloned;
  }
  return created;
}

} // namespace nestfuzz::engine
