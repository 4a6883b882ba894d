#include "oracles/refinement/changes.h"

#include "oracles/kernel/input.h"
#include "oracles/kernel/typed.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/SetVector.h"

namespace nestfuzz {
namespace {

using kernel::Instruction;
using kernel::mix;
using kernel::Opcode;

/// Hashes each loop by what it does. A value counts by how it is computed, wherever that happens,
/// so that moving a constant changes no loop and changing it changes every loop that uses it.
class LoopHashes {
public:
  explicit LoopHashes(const kernel::Program &program)
      : program(program), functions(program.functions.size()) {
    for (size_t index = 0; index < functions.size(); ++index)
      hashFunction(index);
    llvm::SetVector<size_t> reached;
    reached.insert(0);
    for (size_t next = 0; next < reached.size(); ++next)
      for (auto [caller, callee] : liveCalls)
        if (caller == reached[next])
          reached.insert(callee);
    for (Entry &loop : loops)
      loop.canRun &= reached.contains(loop.function);
  }

  struct Entry {
    kernel::OpId op;
    uint64_t hash;
    bool canRun;
    size_t function;
  };
  std::vector<Entry> loops;

private:
  struct Frame {
    size_t index;
    const kernel::Function &function;
    std::vector<uint64_t> hashes;
    std::vector<std::optional<int64_t>> constants;
  };

  uint64_t hashFunction(size_t index) {
    if (functions[index] != 0)
      return functions[index];
    // Stands for the function in a recursive call.
    functions[index] = 1;
    const kernel::Function &function = program.functions[index];
    Frame frame{index, function, std::vector<uint64_t>(function.valueTypes.size())};
    frame.constants.resize(frame.hashes.size());
    return functions[index] = hashRegion(frame, function.body, 0, true);
  }

  uint64_t hashType(const kernel::Type &type) const {
    return llvm::hash_combine(type.kind, type.scalar.kind, type.scalar.width, type.offset,
                              llvm::ArrayRef(type.shape), llvm::ArrayRef(type.strides));
  }

  /// `owner` tells its arguments from those of other regions.
  uint64_t hashRegion(Frame &frame, const kernel::Region &region, uint64_t owner, bool canRun) {
    uint64_t hash = 0;
    for (const kernel::Block &block : region.blocks) {
      for (kernel::ValueId argument : block.arguments)
        frame.hashes[argument] = owner = mix(owner, 1);
      for (const Instruction &instruction : block.instructions) {
        uint64_t own = hashInstruction(frame, instruction, owner, canRun);
        bool isPure = instruction.regions.empty() && !instruction.is(kernel::kTerminator) &&
                      !instruction.is(kernel::kEffect) && !instruction.is(kernel::kAccess) &&
                      instruction.opcode != Opcode::Assume &&
                      !kernel::isDivision(instruction.scalarOp);
        hash = isPure ? hash : mix(hash, own);
      }
    }
    return hash;
  }

  uint64_t hashImmediates(const Instruction &instruction) {
    kernel::Reference reference{instruction};
    switch (instruction.opcode) {
    case Opcode::Call:
      return hashFunction(reference.index());
    case Opcode::Opaque:
      return llvm::hash_value(program.eventNames[reference.index()]);
    case Opcode::Global:
      return llvm::hash_value(program.globals[reference.index()].name);
    default:
      return llvm::hash_value(llvm::ArrayRef(instruction.ints));
    }
  }

  static bool hasNoTrip(const Frame &frame, const Instruction &loop) {
    auto valueOf = [&](const kernel::AffineExpr &expr) {
      bool isValue = expr.nodes.size() == 1 && !expr.asConstant();
      return isValue ? frame.constants[expr.nodes[0].payload] : expr.asConstant();
    };
    for (unsigned dimension = 0; dimension < kernel::Loop{loop}.dimensions(); ++dimension) {
      kernel::LoopBounds bounds = kernel::Loop{loop}.bounds(dimension);
      for (const kernel::AffineExpr &lower : bounds.lower)
        for (const kernel::AffineExpr &upper : bounds.upper)
          if (valueOf(upper) && valueOf(lower) >= valueOf(upper))
            return true;
    }
    return false;
  }

  uint64_t hashInstruction(Frame &frame, const Instruction &instruction, uint64_t owner,
                           bool canRun) {
    uint64_t hash =
        llvm::hash_combine(instruction.opcode, instruction.scalarOp,
                           instruction.flags & ~kernel::kAffine, hashImmediates(instruction));
    for (kernel::ValueId operand : instruction.operands)
      hash = mix(hash, frame.hashes[operand]);
    kernel::forEachAffineNode(instruction, [&](const kernel::AffineNode &node) {
      bool isValue = node.kind == kernel::AffineKind::Value;
      hash = mix(mix(hash, static_cast<uint64_t>(node.kind)),
                 isValue ? frame.hashes[node.payload] : node.payload);
    });
    for (auto [op, flags] : instruction.reductions)
      hash = llvm::hash_combine(hash, op, flags);
    bool isLoop = instruction.is(kernel::kLoop);
    canRun &= !isLoop || instruction.opcode == Opcode::While || !hasNoTrip(frame, instruction);
    std::optional<int64_t> condition =
        instruction.opcode == Opcode::If ? frame.constants[instruction.operands[0]] : std::nullopt;
    for (auto [arm, region] : llvm::enumerate(instruction.regions)) {
      bool isDead = condition && (condition == 0) == (arm == 0);
      hash = mix(hash, hashRegion(frame, region, mix(owner, hash), canRun && !isDead));
    }
    if (isLoop)
      loops.push_back({instruction.op, hash, canRun, frame.index});
    if (instruction.opcode == Opcode::Call && canRun)
      liveCalls.emplace_back(frame.index, kernel::Reference{instruction}.index());
    for (kernel::ValueId result : instruction.results) {
      const kernel::Type &type = program.typeOf(frame.function, result);
      frame.hashes[result] = hash = mix(hash, hashType(type));
      if (instruction.opcode == Opcode::Constant)
        frame.constants[result] = type.scalar.toSigned(kernel::Constant{instruction}.lane(0));
    }
    return hash;
  }

  const kernel::Program &program;
  /// 0 until it is known.
  std::vector<uint64_t> functions;
  std::vector<std::pair<size_t, size_t>> liveCalls;
};

} // namespace

std::optional<kernel::OpId> findChangedIdleLoop(const kernel::Program &program,
                                                const std::vector<bool> &hasRun,
                                                const kernel::Program &other) {
  if (llvm::all_of_zip(program.ops, hasRun, [](auto &op, bool ran) { return ran || !op.isLoop; }))
    return std::nullopt;
  std::optional<LoopHashes> theirs;
  for (const LoopHashes::Entry &loop : LoopHashes(program).loops) {
    if (hasRun[loop.op] || !loop.canRun)
      continue;
    if (!theirs)
      theirs.emplace(other);
    if (llvm::none_of(theirs->loops, [&](const auto &each) { return each.hash == loop.hash; }))
      return loop.op;
  }
  return std::nullopt;
}

} // namespace nestfuzz
