#include "oracles/refinement/size_fitting.h"

#include "llvm/ADT/STLExtras.h"

namespace nestfuzz {
namespace {

using interpreter::Run;
using kernel::Input;

constexpr unsigned kMaxRuns = 200;
constexpr int64_t kGreatestMisfit = 1 << 16;

/// Sizes that are alike may have to move together, so that comes last.
std::vector<Input> movesOf(const kernel::Program &program, const std::vector<bool> &isSize,
                           const Input &input, int64_t distance) {
  std::vector<Input> moves;
  std::map<int64_t, Input> together;
  for (auto [position, value] : llvm::enumerate(program.entry().arguments())) {
    const kernel::Type &type = program.typeOf(program.entry(), value);
    const kernel::ArgumentInput &argument = input.arguments[position];
    for (auto [dimension, size] : llvm::enumerate(argument.sizes)) {
      if (type.shape[dimension] != kernel::kDynamic || size + distance < 0)
        continue;
      moves.emplace_back(input).arguments[position].sizes[dimension] += distance;
      together.try_emplace(size, input).first->second.arguments[position].sizes[dimension] +=
          distance;
    }
    if (isSize[position])
      moves.emplace_back(input).arguments[position].lanes = {(argument.lanes[0] + distance) &
                                                             type.scalar.mask()};
  }
  llvm::append_range(moves, llvm::make_second_range(together));
  return moves;
}

/// How far a run got; loops do not count, since a larger size lengthens them.
size_t progressOf(const Run &run) {
  if (!run.fault)
    return SIZE_MAX;
  size_t reached = run.executions.size() - llvm::count(run.executions, 0U);
  return reached << 32 | (run.fault->op == kernel::kNoOp ? 0 : run.executions[run.fault->op]);
}

} // namespace

void fitSizes(const kernel::Program &program, const std::vector<bool> &isSize, Input &input,
              Run &run, llvm::function_ref<Run(const Input &)> rerun) {
  unsigned runs = 0;
  auto tryMoves = [&](int64_t distance) {
    for (Input &moved : movesOf(program, isSize, input, distance)) {
      if (++runs > kMaxRuns)
        return false;
      Run next = rerun(moved);
      if (progressOf(next) > progressOf(run)) {
        input = std::move(moved);
        run = std::move(next);
        return true;
      }
    }
    return false;
  };
  while (run.fault && run.fault->misfit != 0 && run.fault->misfit > -kGreatestMisfit &&
         run.fault->misfit < kGreatestMisfit) {
    int64_t distance = std::abs(run.fault->misfit);
    if (!tryMoves(distance) && !tryMoves(-distance))
      return;
  }
}

} // namespace nestfuzz
