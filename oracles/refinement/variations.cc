#include "oracles/refinement/variations.h"

#include "oracles/kernel/typed.h"

#include <set>

namespace nestfuzz {
namespace {

using kernel::Input;
using kernel::kDynamic;

constexpr uint64_t kGreatestAlignment = 4096;

struct Operations {
  explicit Operations(const kernel::Program &program) {
    for (const kernel::Function &function : program.functions)
      kernel::walk(function.body, [&](const kernel::Instruction &instruction) {
        seesAddresses |= instruction.opcode == kernel::Opcode::Describe &&
                         kernel::Describe{instruction}.field() == kernel::Field::Address;
        add({instruction.scalarOp, instruction.flags});
        for (kernel::Reduction reduction : instruction.reductions)
          add(reduction);
      });
  }

  void add(kernel::Reduction operation) {
    if (operation.op >= kernel::ScalarOp::FloatToSigned)
      onFloats.emplace(operation.op, operation.flags);
  }

  std::set<std::pair<kernel::ScalarOp, kernel::Flags>> onFloats;
  bool seesAddresses = false;
};

const kernel::Type &typeOf(const kernel::Program &program, size_t argument) {
  return program.typeOf(program.entry(), program.entry().arguments()[argument]);
}

/// Widens only outer strides, so that no static one comes to overlap them.
std::vector<int64_t> layoutWithGaps(const kernel::Type &type, llvm::ArrayRef<int64_t> sizes) {
  if (type.offset != kDynamic && (type.strides.empty() || type.strides.front() != kDynamic))
    return {};
  std::vector<int64_t> layout = {type.offset == kDynamic ? 3 : type.offset};
  llvm::append_range(layout, type.strides);
  auto firstStatic = std::find_if(layout.begin() + 1, layout.end(),
                                  [](int64_t stride) { return stride != kDynamic; });
  int64_t dense = 1;
  for (size_t dimension = type.strides.size(); dimension-- > 0;) {
    auto stride = layout.begin() + 1 + static_cast<ptrdiff_t>(dimension);
    if (*stride == kDynamic)
      *stride = stride < firstStatic ? dense + 1 : dense;
    dense = *stride * sizes[dimension];
  }
  return layout;
}

} // namespace

bool changesInitialValues(const kernel::Program &before, const kernel::Program &after) {
  for (const kernel::Global &old : before.globals)
    for (const kernel::Global &now : after.globals)
      if (old.name == now.name && !old.keepsInitialValue && !old.initialCells.empty() &&
          old.initialCells != now.initialCells)
        return true;
  return false;
}

Input atFirstCall(const kernel::Program &before, Input input) {
  for (const kernel::Global &global : before.globals)
    input.startsInitialised[global.name] = !global.initialCells.empty();
  return input;
}

Input withOtherFloats(const kernel::Program &before, Input input, unsigned draw) {
  input.fill = draw % 2 == 0 ? kernel::Fill::Extreme : kernel::Fill::Wide;
  input.seed = draw;
  for (auto [position, argument] : llvm::enumerate(input.arguments))
    for (auto [lane, bits] : llvm::enumerate(argument.lanes))
      if (kernel::ScalarType type = typeOf(before, position).scalar; type.isFloat())
        bits = kernel::fillLane(input.fill, type, kernel::mix(kernel::mix(draw, position), lane));
  return input;
}

std::vector<Input> vary(const kernel::Program &before, const kernel::Program &after,
                        const Input &input, unsigned draws, bool isThorough) {
  std::vector<Input> inputs;
  for (auto [position, argument] : llvm::enumerate(input.arguments)) {
    std::vector<int64_t> layout = layoutWithGaps(typeOf(before, position), argument.sizes);
    if (layout.empty())
      continue;
    if (inputs.empty())
      inputs.push_back(input);
    inputs.back().arguments[position].layout = std::move(layout);
  }
  Operations old(before), now(after);
  for (uint64_t bytes = 1; now.seesAddresses && bytes < kGreatestAlignment; bytes *= 2)
    inputs.emplace_back(input).alignment = bytes;
  if (old.onFloats != now.onFloats || (isThorough && !old.onFloats.empty()))
    for (unsigned draw = 0; draw < draws; ++draw)
      inputs.push_back(withOtherFloats(before, input, draw));
  return inputs;
}

} // namespace nestfuzz
