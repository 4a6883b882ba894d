// Counted loops, sequential and parallel.
#include "oracles/interpreter/machine.h"

namespace nestfuzz::interpreter {
namespace {

/// A loop is worth decoding from this many iterations on.
constexpr uint64_t kHotTrips = 6;
constexpr uint64_t kStepsOfGrace = 2'000;

} // namespace

bool Machine::range(kernel::Loop loop, unsigned dimension, Range &result) {
  kernel::LoopBounds bounds = loop.bounds(dimension);
  result = {INT64_MIN, INT64_MAX};
  int64_t value = 0;
  for (const kernel::AffineExpr &lower : bounds.lower) {
    if (!index(lower, value))
      return false;
    result.begin = std::max(result.begin, value);
  }
  for (const kernel::AffineExpr &upper : bounds.upper) {
    if (!index(upper, value))
      return false;
    result.end = std::min(result.end, value);
  }
  if (!index(bounds.step, result.step))
    return false;
  if (result.step < 1)
    return fail(FaultKind::Undefined, "the step is " + llvm::Twine(result.step) + ", not positive");
  // MLIR does not say whether the last step wraps, and its lowerings differ.
  auto greatest = static_cast<int64_t>(slots[loop.induction(dimension)].scalar.mask() >> 1);
  if (result.end - __int128{1} + result.step <= greatest || options.role == Role::Result)
    return true;
  __int128 trips = kernel::countTrips(result.begin, result.end, result.step);
  return trips == 0 || result.begin + trips * result.step <= greatest ||
         fail(FaultKind::Overflow, "an induction variable overflows");
}

bool Machine::beginIteration(const Instruction &loop, StepId outer, ValueId variable,
                             int64_t value) {
  ++run.trips[loop.op];
  *lanes(variable) = {static_cast<uint64_t>(value) & slots[variable].scalar.mask()};
  if (options.trace) {
    parentStep = makers[variable] = run.trace.steps.size();
    run.trace.steps.push_back({&loop, outer, /*isIteration=*/true, *lanes(variable)});
  }
  return spend(1);
}

void Machine::markReorderable(llvm::ArrayRef<ValueId> values) {
  for (ValueId value : values)
    if (slots[value].scalar.isFloat() && typeOf(value).kind == kernel::TypeKind::Lanes)
      for (Lane &lane : llvm::MutableArrayRef(lanes(value), slots[value].size))
        lane.taint |= Lane::kReorderable;
}

/// Counts inner loops only where their bounds are constants.
uint64_t Machine::leastStepsOf(const kernel::Block &block) const {
  if (uint64_t known = layout.leastSteps.lookup(&block))
    return known;
  uint64_t steps = 1 + block.instructions.size();
  for (const Instruction &inner : block.instructions)
    if (inner.opcode == Opcode::Scalar)
      steps = llvm::SaturatingAdd<uint64_t>(steps, slots[inner.results[0]].size - 1);
    else if (inner.opcode == Opcode::For)
      steps = llvm::SaturatingMultiplyAdd(kernel::Loop{inner}.bounds().fixedTrips().value_or(0),
                                          leastStepsOf(kernel::Loop{inner}.body()), steps);
  return layout.leastSteps[&block] = steps;
}

/// A loop that cannot end within the limit gets a little longer, to show a fault if it has one.
void Machine::foreseeSteps(const kernel::Block &body, uint64_t trips) {
  if (llvm::SaturatingMultiplyAdd(trips, leastStepsOf(body), run.steps) > stepLimit)
    stepLimit = std::min(stepLimit, run.steps + kStepsOfGrace);
}

bool Machine::runFor(const Instruction &loop) {
  kernel::Loop shape{loop};
  Range bounds{};
  if (!range(shape, 0, bounds))
    return false;
  const kernel::Block &body = shape.body();
  kernel::ValueIds carried = shape.carried();
  StepId loopStep = parentStep;
  size_t outerStack = stack.size();
  move(loop.operands, carried);
  uint64_t trips = bounds.trips();
  bool isHot = trips >= kHotTrips || run.trips[loop.op] >= kHotTrips;
  if (isHot && options.role == Role::Original)
    foreseeSteps(body, trips);
  const Shortcuts *shortcuts = isHot && !isAlwaysWatched ? &shortcutsFor(body) : nullptr;
  run.hasOpenLoopOrder |= loop.has(kernel::kUnordered);
  bool isReversed = options.isReversed && loop.has(kernel::kUnordered);
  for (uint64_t trip = 0; trip < trips; ++trip) {
    if (!beginIteration(loop, loopStep, body.arguments[0],
                        bounds.at(isReversed ? trips - 1 - trip : trip)))
      return false;
    const Instruction *yield = shortcuts ? runShortcuts(*shortcuts) : runBlock(body);
    if (!yield || !leaveScope(outerStack))
      return false;
    if (!carried.empty()) {
      move(yield->operands, carried);
      markReorderable(carried);
    }
  }
  move(carried, loop.results);
  // A pass may add the initial value to a sum of no terms, which turns -0.0 into 0.0.
  if (trips == 0)
    markReorderable(loop.results);
  return true;
}

bool Machine::runParallel(const Instruction &loop) {
  kernel::Loop shape{loop};
  llvm::SmallVector<Range, 4> ranges(shape.dimensions());
  for (auto [dimension, bounds] : llvm::enumerate(ranges))
    if (!range(shape, dimension, bounds))
      return false;
  move(loop.operands, loop.results);
  markReorderable(loop.results);
  ordering.enterParallel(run.steps);
  bool isDone = runDimension(loop, ranges, 0);
  ordering.leaveParallel();
  return isDone;
}

bool Machine::runDimension(const Instruction &loop, llvm::ArrayRef<Range> ranges,
                           size_t dimension) {
  const kernel::Block &body = kernel::Loop{loop}.body();
  if (dimension < ranges.size()) {
    StepId outer = parentStep;
    for (uint64_t trip = 0, trips = ranges[dimension].trips(); trip < trips; ++trip) {
      int64_t value = ranges[dimension].at(options.isReversed ? trips - 1 - trip : trip);
      if (!beginIteration(loop, outer, body.arguments[dimension], value) ||
          !runDimension(loop, ranges, dimension + 1))
        return false;
    }
    return true;
  }
  ordering.beginIteration(run.steps + 1);
  size_t outerStack = stack.size();
  const Instruction *yield = runBlock(body);
  if (!yield || !leaveScope(outerStack))
    return false;
  for (auto [sum, item, op] : llvm::zip(loop.results, yield->operands, loop.reductions)) {
    for (uint32_t lane = 0; lane < slots[sum].size; ++lane)
      if (!combine(op, slots[sum].scalar, lanes(sum)[lane], lanes(item)[lane]))
        return false;
    if (options.trace) {
      run.trace.steps[currentStep].inputs.push_back(std::exchange(makers[sum], currentStep));
      run.trace.steps[currentStep].value = *lanes(sum);
    }
  }
  return true;
}

} // namespace nestfuzz::interpreter
