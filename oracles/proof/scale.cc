#include "oracles/proof/scale.h"

#include "oracles/kernel/typed.h"

#include "llvm/ADT/DenseMap.h"

namespace nestfuzz {
namespace {

using kernel::Opcode;

constexpr double kTypicalSize = 16;

class StepCounter {
public:
  StepCounter(const kernel::Program &program, const kernel::Function &function, Scale &scale)
      : program(program), function(function), scale(scale) {}

  void count(const kernel::Region &region, double runs) {
    for (const kernel::Block &block : region.blocks) {
      for (const kernel::Instruction &instruction : block.instructions) {
        scale.steps += runs;
        if (instruction.opcode == Opcode::Constant)
          constants[instruction.results[0]] =
              program.typeOf(function, instruction.results[0])
                  .scalar.toSigned(kernel::Constant{instruction}.lane(0));
        for (const kernel::Region &inner : instruction.regions)
          count(inner, runs * tripsOf(instruction));
      }
    }
  }

private:
  std::optional<int64_t> valueOf(const kernel::AffineExpr &expr) const {
    bool isKnown = true;
    std::optional<int64_t> value = kernel::evaluate(expr, [&](kernel::ValueId id) {
      isKnown &= constants.contains(id);
      return constants.lookup(id);
    });
    return isKnown ? value : std::nullopt;
  }

  double tripsOf(const kernel::Instruction &instruction) {
    if (instruction.opcode != Opcode::For && instruction.opcode != Opcode::Parallel)
      return 1;
    double trips = 1;
    for (unsigned dimension = 0; dimension < kernel::Loop{instruction}.dimensions(); ++dimension) {
      kernel::LoopBounds bounds = kernel::Loop{instruction}.bounds(dimension);
      auto begin = valueOf(bounds.lower.back()), end = valueOf(bounds.upper.back());
      std::optional<int64_t> step = valueOf(bounds.step);
      scale.isFixed &= begin && end && step;
      trips *= begin && end && step ? kernel::countTrips(*begin, *end, *step) : kTypicalSize;
    }
    return trips;
  }

  const kernel::Program &program;
  const kernel::Function &function;
  Scale &scale;
  llvm::DenseMap<kernel::ValueId, int64_t> constants;
};

} // namespace

Scale estimateScale(const kernel::Program &program) {
  Scale scale;
  for (const kernel::Function &function : program.functions)
    StepCounter(program, function, scale).count(function.body, 1);
  for (const kernel::Type &type : program.types) {
    double cells = 1;
    for (int64_t size : type.shape)
      cells *= size == kernel::kDynamic ? kTypicalSize : size;
    scale.cells = std::max(scale.cells, cells);
    scale.hasSizes |= llvm::is_contained(type.shape, kernel::kDynamic);
  }
  scale.hasSizes = scale.hasSizes || llvm::is_contained(kernel::findSizeArguments(program), true);
  return scale;
}

} // namespace nestfuzz
