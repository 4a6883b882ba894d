// Counted loops, sequential and parallel.
#include "oracles/interpreter/machine.h"

namespace nestfuzz::interpreter {
namespace {

/// A loop is worth decoding from this many iterations on.
constexpr uint64_t kHotTrips = 6;
constexpr uint64_t kStepsOfGrace = 2'000;

uint64_t countTrips(int64_t begin, int64_t end, int64_t step) {
  if (begin >= end || step < 1)
    return 0;
  return (static_cast<uint64_t>(end) - static_cast<uint64_t>(begin) - 1) / step + 1;
}

} // namespace

bool Machine::range(llvm::ArrayRef<kernel::AffineExpr> &exprs, size_t lower, size_t upper,
                    Range &result) {
  Indices values;
  if (!indices(exprs.take_front(lower + upper + 1), values))
    return false;
  exprs = exprs.drop_front(values.size());
  result = {*std::max_element(values.begin(), values.begin() + lower),
            *std::min_element(values.begin() + lower, values.end() - 1), values.back()};
  return result.step > 0 ||
         fail(FaultKind::Undefined, "the step is " + llvm::Twine(result.step) + ", not positive");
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
  for (const Instruction &loop : block.instructions) {
    auto isConstant = [](const kernel::AffineExpr &expr) {
      return expr.nodes.size() == 1 && expr.nodes[0].kind == kernel::AffineKind::Constant;
    };
    if (loop.opcode != Opcode::For || loop.exprs.size() != 3 ||
        !llvm::all_of(loop.exprs, isConstant))
      continue;
    auto bound = [&](size_t index) { return loop.exprs[index].nodes[0].payload; };
    steps = llvm::SaturatingMultiplyAdd(countTrips(bound(0), bound(1), bound(2)),
                                        leastStepsOf(loop.regions[0].blocks[0]), steps);
  }
  return layout.leastSteps[&block] = steps;
}

/// A loop that cannot end within the limit gets a little longer, to show a fault if it has one.
void Machine::foreseeSteps(const kernel::Block &body, uint64_t trips) {
  if (llvm::SaturatingMultiplyAdd(trips, leastStepsOf(body), run.steps) > stepLimit)
    stepLimit = std::min(stepLimit, run.steps + kStepsOfGrace);
}

bool Machine::runFor(const Instruction &loop) {
  llvm::ArrayRef<kernel::AffineExpr> exprs = loop.exprs;
  Range bounds{};
  if (!range(exprs, loop.ints[0], exprs.size() - loop.ints[0] - 1, bounds))
    return false;
  const kernel::Block &body = loop.regions[0].blocks[0];
  llvm::ArrayRef<ValueId> carried = llvm::ArrayRef(body.arguments).drop_front();
  StepId loopStep = parentStep;
  move(loop.operands, carried);
  uint64_t trips = countTrips(bounds.begin, bounds.end, bounds.step);
  bool isHot = trips >= kHotTrips || run.trips[loop.op] >= kHotTrips;
  if (isHot && options.role == Role::Original)
    foreseeSteps(body, trips);
  const Shortcuts *shortcuts = isHot && !isAlwaysWatched ? &shortcutsFor(body) : nullptr;
  for (int64_t value = bounds.begin; value < bounds.end;) {
    if (!beginIteration(loop, loopStep, body.arguments[0], value))
      return false;
    const Instruction *yield = shortcuts ? runShortcuts(*shortcuts) : runBlock(body);
    if (!yield)
      return false;
    if (!carried.empty()) {
      move(yield->operands, carried);
      markReorderable(carried);
    }
    if (__builtin_add_overflow(value, bounds.step, &value))
      break;
  }
  move(carried, loop.results);
  return true;
}

bool Machine::runParallel(const Instruction &loop) {
  llvm::ArrayRef<kernel::AffineExpr> exprs = loop.exprs;
  llvm::SmallVector<Range, 4> ranges;
  for (size_t next = 0; next < loop.ints.size(); next += 2)
    if (!range(exprs, loop.ints[next], loop.ints[next + 1], ranges.emplace_back()))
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
  const kernel::Block &body = loop.regions[0].blocks[0];
  if (dimension < ranges.size()) {
    StepId outer = parentStep;
    for (int64_t value = ranges[dimension].begin; value < ranges[dimension].end;) {
      if (!beginIteration(loop, outer, body.arguments[dimension], value) ||
          !runDimension(loop, ranges, dimension + 1))
        return false;
      if (__builtin_add_overflow(value, ranges[dimension].step, &value))
        break;
    }
    return true;
  }
  ordering.beginIteration(run.steps + 1);
  const Instruction *yield = runBlock(body);
  if (!yield)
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
