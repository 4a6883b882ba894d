#include "oracles/refinement/boundaries.h"

#include "oracles/kernel/typed.h"

#include "llvm/ADT/SetVector.h"

namespace nestfuzz {

std::vector<int64_t> findBoundaries(const kernel::Program &program, int64_t longTrip) {
  constexpr size_t kMaxBoundaries = 48;
  llvm::SetVector<int64_t, std::vector<int64_t>> values;
  for (int64_t value : {int64_t{0}, longTrip, int64_t{1}, int64_t{-1}, int64_t{2}})
    values.insert(value);
  auto addAround = [&](int64_t value) {
    if (value > INT32_MIN && value < INT32_MAX && values.size() < kMaxBoundaries)
      for (int64_t near : {value, value - 1, value + 1, -value})
        values.insert(near);
  };
  for (const kernel::Type &type : program.types)
    llvm::for_each(type.shape, addAround);
  for (const kernel::Function &function : program.functions)
    kernel::walk(function.body, [&](const kernel::Instruction &instruction) {
      if (instruction.opcode == kernel::Opcode::Constant)
        addAround(program.typeOf(function, instruction.results[0])
                      .scalar.toSigned(kernel::Constant{instruction}.lane(0)));
      kernel::forEachAffineNode(instruction, [&](const kernel::AffineNode &node) {
        if (node.kind == kernel::AffineKind::Constant)
          addAround(node.payload);
      });
    });
  values.insert(INT32_MAX);
  values.insert(INT32_MIN);
  return values.takeVector();
}

} // namespace nestfuzz
