#include "oracles/interpreter/machine.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

namespace nestfuzz::interpreter {

namespace {

void fillBuffer(const kernel::Input &input, uint64_t salt, Allocation &allocation) {
  uint64_t seed = kernel::mix(input.seed, salt);
  for (auto [position, cell] : llvm::enumerate(allocation.cells))
    cell = {kernel::fillLane(input.fill, allocation.scalar, kernel::mix(seed, position))};
}

void setCells(const std::map<int64_t, uint64_t> &given, Allocation &allocation) {
  for (auto [position, bits] : given)
    if (static_cast<uint64_t>(position) < allocation.cells.size())
      allocation.cells[position].bits = bits & allocation.scalar.mask();
}

kernel::Type withLayout(kernel::Type type, llvm::ArrayRef<int64_t> layout) {
  type.offset = layout.front();
  type.strides.assign(layout.begin() + 1, layout.end());
  return type;
}

} // namespace

void fillGlobal(const kernel::Global &global, const kernel::Input &input, Allocation &allocation) {
  auto said = input.startsInitialised.find(global.name);
  bool isInitial = said == input.startsInitialised.end() ? global.keepsInitialValue : said->second;
  if (isInitial && !global.initialCells.empty())
    for (auto [index, cell] : llvm::enumerate(allocation.cells))
      cell = {global.initialCells[index % global.initialCells.size()]};
  else
    fillBuffer(input, llvm::xxh3_64bits(global.name), allocation);
  if (auto given = input.globalCells.find(global.name); given != input.globalCells.end())
    setCells(given->second, allocation);
}

Interpreter::Interpreter(const kernel::Program &program)
    : program(program), layout(std::make_unique<Layout>()) {
  for (const kernel::Function &function : program.functions) {
    Layout::Frame &frame = layout->frames.emplace_back();
    frame.slots.reserve(function.valueTypes.size());
    for (uint32_t index : function.valueTypes) {
      const kernel::Type &type = program.types[index];
      uint32_t size =
          type.kind == kernel::TypeKind::MemRef ? 2 + 2 * type.shape.size() : type.lanes;
      frame.slots.push_back({static_cast<uint32_t>(frame.size), size, type.scalar});
      frame.size += size;
    }
  }
}

Interpreter::~Interpreter() = default;

Run Interpreter::run(const kernel::Input &input, const RunOptions &options) const {
  RacingReads racingReads;
  Run first = Machine(program, *layout, input, options, racingReads).execute();
  if (racingReads.byCell.empty())
    return first;
  racingReads.isComplete = true;
  return Machine(program, *layout, input, options, racingReads).execute();
}

Machine::Machine(const kernel::Program &program, const Layout &layout, const kernel::Input &input,
                 const RunOptions &options, RacingReads &racingReads)
    : program(program), layout(layout), input(input), options(options), racingReads(racingReads),
      isAlwaysWatched(options.trace || racingReads.isComplete), stepLimit(options.limits.steps) {}

Run Machine::execute() {
  run.executions.resize(program.ops.size());
  run.trips.resize(program.ops.size());
  run.allocations.reserve(8);
  states.reserve(8);
  function = &program.entry();
  slots = layout.frames.front().slots.data();
  if (layout.frames.front().size > options.limits.cells) {
    fail(FaultKind::Limit, "its values exceed the limit on cells (--max-cells)");
    return std::move(run);
  }
  llvm::SmallVector<Lane, 256> values(layout.frames.front().size);
  std::vector<StepId> steps(options.trace ? function->valueTypes.size() : 0, kNoStep);
  frame = values.data();
  makers = steps.data();
  if (bindInputs())
    if (const Instruction *terminator = runRegion(function->body))
      finish(*terminator);
  return std::move(run);
}

bool Machine::bindInputs() {
  for (auto [position, value, given] : llvm::enumerate(function->arguments(), input.arguments)) {
    const kernel::Type &type = typeOf(value);
    if (type.kind == kernel::TypeKind::MemRef) {
      if (!allocate(Allocation::Origin::Argument, position,
                    given.layout.empty() ? type : withLayout(type, given.layout), given.sizes,
                    view(value)))
        return false;
      fillBuffer(input, position, run.allocations.back());
      setCells(given.cells, run.allocations.back());
    } else if (type.kind == kernel::TypeKind::Token) {
      lanes(value)->bits = tokens.size();
      tokens.emplace_back();
    } else {
      for (size_t lane = 0; lane < std::min<size_t>(type.lanes, given.lanes.size()); ++lane)
        lanes(value)[lane].bits = given.lanes[lane] & type.scalar.mask();
    }
  }
  for (auto [position, global] : llvm::enumerate(program.globals)) {
    unsigned rank = global.type.shape.size();
    View whole{globalViews.emplace_back(2 + 2 * rank).data(), rank};
    if (!allocate(Allocation::Origin::Global, position, global.type, global.type.shape, whole))
      return false;
    fillGlobal(global, input, run.allocations.back());
    states.back().isConstant = global.isConstant;
    states.back().alignment = std::max(states.back().alignment, global.alignment);
  }
  return true;
}

bool Machine::finish(const Instruction &terminator) {
  if (!ordering.pendingTransfers().empty())
    return fail(FaultKind::Undefined, "the function returns while a transfer is pending",
                ordering.pendingTransfers().front().second.op);
  if (ordering.tasks.isActive())
    return fail(FaultKind::Undefined, "the function returns while a task may still run");
  freeStack(0);
  for (ValueId value : terminator.operands)
    if (!observe(value, run.results.emplace_back()))
      return false;
  return true;
}

bool Machine::fail(FaultKind kind, const llvm::Twine &message, kernel::OpId other) {
  run.fault = Fault{kind, message.str(), current ? current->op : kernel::kNoOp, other};
  run.fault->step = currentStep;
  return false;
}

bool Machine::failAt(FaultKind kind, const llvm::Twine &message, Cell cell, kernel::OpId other) {
  fail(kind, message, other);
  run.fault->allocation = cell.allocation;
  run.fault->cell = cell.position;
  return false;
}

bool Machine::failMisfit(const llvm::Twine &message, int64_t misfit) {
  fail(FaultKind::Undefined, message);
  run.fault->misfit = misfit;
  return false;
}

bool Machine::failSteps() {
  return fail(
      FaultKind::Limit,
      llvm::formatv("the run exceeds the limit of {0} steps (--max-steps)", options.limits.steps));
}

uint16_t Machine::defer(Fault fault) {
  for (auto [index, known] : llvm::enumerate(run.deferredFaults))
    if ((known.op == fault.op && known.other == fault.other) || index + 1 == UINT16_MAX)
      return index + 1;
  run.deferredFaults.push_back(std::move(fault));
  return run.deferredFaults.size();
}

bool Machine::decideTainted(const Lane &lane) {
  run.decidesOnReorderable |= (lane.taint & Lane::kReorderable) != 0;
  run.dependsOnRounding |= (lane.taint & Lane::kRounded) != 0;
  if (lane.cause != 0) {
    Fault &fault = run.fault.emplace(run.deferredFaults[lane.cause - 1]);
    if (fault.kind != FaultKind::Race) {
      fault.message =
          ("the " + program.ops[fault.op].name + " behind it is poison: ").str() + fault.message;
      fault.other = std::exchange(fault.op, current->op);
      fault.step = currentStep;
    }
    return false;
  }
  if (lane.taint & Lane::kPoison)
    return fail(FaultKind::Undefined, "poison decides a branch, an address or a divisor");
  if ((lane.taint & Lane::kUninitialised) && options.role == Role::Original)
    return fail(FaultKind::Undefined,
                "an uninitialised value decides a branch, an address or a divisor");
  return true;
}

bool Machine::evaluateTree(const kernel::AffineExpr &expr, Lane &result) {
  llvm::SmallVector<int64_t, 16> below;
  int64_t top = 0;
  result = {};
  for (const kernel::AffineNode &node : expr.nodes) {
    if (node.kind == kernel::AffineKind::Constant) {
      below.push_back(std::exchange(top, node.payload));
    } else if (node.kind == kernel::AffineKind::Value) {
      const Slot &slot = slots[node.payload];
      below.push_back(std::exchange(top, slot.scalar.toSigned(frame[slot.offset].bits)));
      spreadTaint(result, frame[slot.offset]);
    } else {
      int64_t rhs = std::exchange(top, below.pop_back_val());
      kernel::AffineFault fault = kernel::applyAffine(node.kind, top, rhs);
      if (fault == kernel::AffineFault::BadDivisor)
        return fail(FaultKind::Undefined, "an affine expression divides by " + llvm::Twine(rhs));
      if (fault == kernel::AffineFault::Overflow)
        return fail(FaultKind::Overflow, "an affine expression overflows 64 bits");
    }
  }
  result.bits = static_cast<uint64_t>(top);
  return true;
}

bool Machine::indices(kernel::Exprs exprs, Indices &results) {
  return llvm::all_of(exprs, [&](const auto &expr) { return index(expr, results.emplace_back()); });
}

} // namespace nestfuzz::interpreter
