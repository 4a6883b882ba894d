#include "oracles/refinement/assumptions.h"

#include "oracles/kernel/typed.h"

namespace nestfuzz {
namespace {

using kernel::Opcode;

struct Features {
  bool writes = false, computesIndices = false, stepsPastBounds = false, lendsBuffers = false;
  bool hasEvents = false;

  void add(const kernel::Program &program, const kernel::Function &function,
           const kernel::Instruction &instruction) {
    auto isMemRef = [&](kernel::ValueId value) {
      const kernel::Type &type = program.typeOf(function, value);
      return type.kind == kernel::TypeKind::MemRef && !type.isTensor;
    };
    if (instruction.opcode == Opcode::Opaque) {
      hasEvents |= program.ops[instruction.op].name != "cf.assert" &&
                   program.ops[instruction.op].name != "vector.print";
      lendsBuffers |= llvm::any_of(instruction.operands, isMemRef) ||
                      llvm::any_of(instruction.results, isMemRef);
    }
    writes |= lendsBuffers || instruction.is(kernel::kTransfer) ||
              instruction.opcode == Opcode::Free ||
              (instruction.is(kernel::kAccess) && kernel::Access{instruction}.isStore());
    kernel::forEachAffineNode(instruction, [&](const kernel::AffineNode &node) {
      computesIndices |=
          node.kind == kernel::AffineKind::Add || node.kind == kernel::AffineKind::Mul;
    });
    stepsPastBounds |=
        (instruction.opcode == Opcode::For || instruction.opcode == Opcode::Parallel) &&
        !instruction.has(kernel::kAffine);
  }
};

} // namespace

std::vector<std::string> findAssumptions(const kernel::Program &before,
                                         const kernel::Program &after) {
  Features features;
  for (const kernel::Program *program : {&before, &after})
    for (const kernel::Function &function : program->functions)
      kernel::walk(function.body, [&](const kernel::Instruction &instruction) {
        features.add(*program, function, instruction);
      });
  size_t buffers = 0;
  bool hasIntegers = false, hasSizes = false, hasStrides = false;
  for (kernel::ValueId argument : before.entry().arguments()) {
    const kernel::Type &type = before.typeOf(before.entry(), argument);
    buffers += type.kind == kernel::TypeKind::MemRef && !type.isTensor ? 1 : 0;
    hasIntegers |= type.isScalar() && !type.scalar.isFloat() && type.scalar.width > 32;
    hasSizes |= llvm::is_contained(type.shape, kernel::kDynamic);
    hasStrides |=
        llvm::is_contained(type.strides, kernel::kDynamic) || type.offset == kernel::kDynamic;
  }
  bool hasVariables =
      llvm::any_of(llvm::concat<const kernel::Global>(before.globals, after.globals),
                   [](const kernel::Global &global) { return !global.keepsInitialValue; });

  std::vector<std::string> assumes;
  auto add = [&](bool applies, const char *phrase) {
    if (applies)
      assumes.emplace_back(phrase);
  };
  add(features.writes && buffers > 1, "memref arguments do not overlap");
  add(features.writes && buffers > 0 && hasVariables, "no memref argument overlaps a global");
  add(hasStrides, "dynamic strides are at least 1 and keep elements apart, and strides and offsets "
                  "are in [0, 2^31)");
  add(hasSizes, "dynamic sizes are below 2^31");
  add(hasIntegers && llvm::is_contained(kernel::findSizeArguments(before), true),
      "arguments that reach a size, a bound or a subscript are in [-2^31, 2^31)");
  add(features.computesIndices, "affine arithmetic does not overflow");
  add(features.stepsPastBounds, "induction variables do not overflow");
  add(features.hasEvents, "opaque calls return, and do not call back");
  add(features.lendsBuffers, "opaque calls keep and free no buffer, and return only new ones");
  return assumes;
}

} // namespace nestfuzz
