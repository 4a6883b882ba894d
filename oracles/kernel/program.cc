#include "oracles/kernel/program.h"

#include "oracles/kernel/typed.h"

#include "llvm/ADT/STLExtras.h"

namespace nestfuzz::kernel {
namespace {

/// Which values of each function reach an affine expression. Flow through memory is not followed.
class SizeFlow {
public:
  explicit SizeFlow(const Program &program) {
    for (const Function &function : program.functions)
      reaches.emplace_back(function.valueTypes.size(), false);
    while (std::exchange(changed, false))
      for (size_t index = 0; index < program.functions.size(); ++index)
        visit(program, index, program.functions[index].body, nullptr);
  }

  std::vector<std::vector<bool>> reaches;

private:
  void mark(size_t function, ValueId value) {
    changed |= !reaches[function][value];
    reaches[function][value] = true;
  }

  bool anyReaches(size_t function, llvm::ArrayRef<ValueId> values) const {
    return llvm::any_of(values, [&](ValueId value) { return reaches[function][value]; });
  }

  /// Whether what `instruction` passes on, to its results or to a block, reaches an expression.
  bool passesOn(size_t function, const Instruction &instruction, const Region &region,
                const Instruction *parent) const {
    switch (instruction.opcode) {
    case Opcode::Yield:
      return parent && anyReaches(function, parent->results);
    case Opcode::Branch:
    case Opcode::CondBranch:
      return llvm::any_of(region.blocks, [&](const Block &block) {
        return &block != &region.blocks.front() && anyReaches(function, block.arguments);
      });
    case Opcode::For:
      return anyReaches(function, instruction.results) ||
             anyReaches(function, Loop{instruction}.carried());
    case Opcode::Load:
    case Opcode::Opaque:
      return false;
    default:
      return anyReaches(function, instruction.results);
    }
  }

  void visit(const Program &program, size_t function, const Region &region,
             const Instruction *parent) {
    for (const Block &block : llvm::reverse(region.blocks)) {
      for (const Instruction &instruction : llvm::reverse(block.instructions)) {
        for (const Region &inner : instruction.regions)
          visit(program, function, inner, &instruction);
        forEachAffineValue(instruction, [&](ValueId value) { mark(function, value); });
        if (passesOn(function, instruction, region, parent))
          for (ValueId operand : instruction.operands)
            mark(function, operand);
        if (instruction.opcode != Opcode::Call)
          continue;
        size_t callee = Reference{instruction}.index();
        for (auto [operand, argument] :
             llvm::zip(instruction.operands, program.functions[callee].arguments()))
          if (reaches[callee][argument])
            mark(function, operand);
      }
    }
  }

  bool changed = true;
};

} // namespace

void walk(const Region &region, llvm::function_ref<void(const Instruction &)> visit) {
  for (const Block &block : region.blocks) {
    for (const Instruction &instruction : block.instructions) {
      visit(instruction);
      for (const Region &inner : instruction.regions)
        walk(inner, visit);
    }
  }
}

std::vector<bool> findSizeArguments(const Program &program) {
  SizeFlow flow(program);
  std::vector<bool> isSize;
  for (ValueId argument : program.entry().arguments()) {
    const Type &type = program.typeOf(program.entry(), argument);
    isSize.push_back(type.isScalar() && !type.scalar.isFloat() && flow.reaches[0][argument]);
  }
  return isSize;
}

} // namespace nestfuzz::kernel
