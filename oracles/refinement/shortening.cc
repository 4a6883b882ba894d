#include "oracles/refinement/shortening.h"

#include "oracles/kernel/typed.h"

#include <numeric>

namespace nestfuzz {
namespace {

constexpr int64_t kLeastPeriod = 8;
constexpr int64_t kGreatestPeriod = 1 << 16;

struct ConstantBounds {
  void gather(kernel::Program &program) {
    for (kernel::Function &function : program.functions) {
      constants.assign(function.valueTypes.size(), std::nullopt);
      gather(program, function, function.body);
    }
  }

  void gather(const kernel::Program &program, const kernel::Function &function,
              kernel::Region &region) {
    for (kernel::Block &block : region.blocks) {
      for (kernel::Instruction &instruction : block.instructions) {
        if (instruction.opcode == kernel::Opcode::Constant)
          constants[instruction.results[0]] =
              program.typeOf(function, instruction.results[0])
                  .scalar.toSigned(kernel::Constant{instruction}.lane(0));
        if (instruction.opcode == kernel::Opcode::For ||
            instruction.opcode == kernel::Opcode::Parallel)
          gatherLoop(instruction);
        for (kernel::Region &inner : instruction.regions)
          gather(program, function, inner);
      }
    }
  }

  void gatherLoop(kernel::Instruction &instruction) {
    kernel::Loop loop{instruction};
    unsigned dimension = 0;
    for (kernel::AffineExpr &expr : instruction.exprs) {
      bool isStep = &expr == &loop.bounds(dimension).step;
      dimension += isStep ? 1 : 0;
      if (expr.nodes.size() == 1 && !expr.asConstant() && constants[expr.nodes[0].payload])
        expr = kernel::AffineExpr::constant(*constants[expr.nodes[0].payload]);
      if (!expr.asConstant())
        continue;
      int64_t &number = expr.nodes[0].payload;
      if (!isStep)
        bounds.push_back(&number);
      else if (number > 0 && number < kGreatestPeriod && period < kGreatestPeriod)
        period = std::lcm(period, number);
    }
  }

  std::vector<std::optional<int64_t>> constants;
  std::vector<int64_t *> bounds;
  int64_t period = kLeastPeriod;
};

} // namespace

bool shortenLoops(kernel::Program &before, kernel::Program &after) {
  ConstantBounds found;
  found.gather(before);
  found.gather(after);
  llvm::sort(found.bounds, [](const int64_t *a, const int64_t *b) { return *a < *b; });
  // Closes each wide gap between two bounds, which keeps their order.
  int64_t previous = 0, shift = 0;
  for (int64_t *bound : found.bounds) {
    if (*bound <= 0)
      continue;
    int64_t periods = (*bound - std::exchange(previous, *bound)) / found.period;
    shift += std::max<int64_t>(periods - 1, 0) * found.period;
    *bound -= shift;
  }
  return shift > 0;
}

} // namespace nestfuzz
