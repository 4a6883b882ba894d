#include "oracles/refinement/inputs.h"

#include "oracles/refinement/boundaries.h"
#include "oracles/refinement/size_fitting.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz {
namespace {

using interpreter::FaultKind;
using interpreter::Run;
using kernel::Fill;
using kernel::Input;
using kernel::TypeKind;
using Visit = llvm::function_ref<bool(const Input &, const Run &)>;

constexpr int64_t kTypicalSize = 3;

constexpr unsigned kMaxGrowths = 12, kTightGrowths = 3;
/// An access that follows the size of its buffer leaves it however far that is doubled.
constexpr size_t kMostCellsToDouble = 1 << 18;
constexpr unsigned kFittedAttempts = 12;
/// A run that only explores a boundary may cost this much more than the longest before it.
constexpr uint64_t kExploringSteps = 20'000;
/// The search as a whole may cost this many times the limit on one run...
constexpr uint64_t kRunsOfBudget = 2;
/// ... or, once a run was defined, this many steps.
constexpr uint64_t kAmpleSteps = 20'000'000;
/// Other contents are tried only until the search has cost this much.
constexpr uint64_t kStepsForContents = 2'000'000;

class Search {
public:
  Search(const interpreter::Interpreter &original, const InputOptions &options, Visit visit)
      : original(original), program(original.program), options(options), visit(visit),
        ranLoops(program.ops.size()) {
    for (kernel::ValueId argument : program.entry().arguments()) {
      const kernel::Type &type = *types.emplace_back(&program.typeOf(program.entry(), argument));
      hasDynamicShape |= llvm::is_contained(type.shape, kernel::kDynamic);
      if (type.isScalar() && !type.scalar.isFloat())
        integers.push_back(types.size() - 1);
    }
    isSize =
        integers.empty() ? std::vector<bool>(types.size()) : kernel::findSizeArguments(program);
  }

  InputSearch run() {
    if (tryGiven() && tryUniform() && tryBoundaries() && busiest)
      tryOtherContents();
    if (busiest && !program.eventNames.empty())
      tryWriting();
    summarise();
    return std::move(result);
  }

private:
  uint64_t random() { return kernel::mix(++draws, 0); }

  void setInteger(Input &input, size_t position, int64_t value) const {
    input.arguments[position].lanes = {static_cast<uint64_t>(value) &
                                       types[position]->scalar.mask()};
  }

  /// Sizes and dynamic dimensions at `size`; other scalars drawn like the cells.
  Input uniform(int64_t size, Fill fill) {
    Input input{.fill = fill, .seed = random() % 1000, .uninitialisedIsZero = fill == Fill::Tiny};
    input.arguments.resize(types.size());
    for (const kernel::Global &global : program.globals)
      input.startsInitialised[global.name] = global.keepsInitialValue;
    for (auto [position, type, argument] : llvm::enumerate(types, input.arguments)) {
      if (type->kind == TypeKind::MemRef)
        for (int64_t extent : type->shape)
          argument.sizes.push_back(extent != kernel::kDynamic ? extent
                                                              : std::max<int64_t>(size, 0));
      else if (isSize[position] && type->scalar.width > 1)
        setInteger(input, position, size);
      else
        for (uint32_t lane = 0; lane < type->lanes; ++lane)
          argument.lanes.push_back(type->scalar.width == 1 && fill == Fill::Small
                                       ? 1
                                       : kernel::fillLane(fill, type->scalar, random()));
    }
    return input;
  }

  bool tryGiven() {
    if (options.firstArguments.empty())
      return true;
    auto given = llvm::expectedToOptional(parseArguments(program, options.firstArguments));
    if (!given)
      return true;
    for (Fill fill : {Fill::Small, Fill::Tiny}) {
      Input input = uniform(kTypicalSize, fill);
      auto next = given->begin();
      for (auto [type, argument] : llvm::zip(types, input.arguments))
        if (type->isScalar() && next != given->end())
          argument.lanes = {*next++};
      if (!attempt(input))
        return false;
    }
    return true;
  }

  bool tryUniform() {
    if (!attempt(uniform(kTypicalSize, Fill::Small)))
      return false;
    Input zeros = uniform(0, Fill::Tiny);
    for (size_t position : integers)
      setInteger(zeros, position, 0);
    if (!attempt(zeros))
      return false;
    if (!hasDynamicShape && !llvm::is_contained(isSize, true))
      return attempt(uniform(0, Fill::Wide));
    // Halve the long run until it fits the static dimensions and the limits.
    unsigned definedBefore = result.definedRuns;
    for (int64_t size = options.longTrip; size > kTypicalSize; size = (size + 1) / 2) {
      if (!attempt(uniform(size, Fill::Small)))
        return false;
      if (result.definedRuns > definedBefore)
        break;
    }
    // A buffer that is allocated with these sizes may be accessed far out.
    for (unsigned growths = 0; result.definedRuns == 0 && growths < kMaxGrowths && neededSize > 0;
         ++growths)
      if (!attempt(uniform(std::exchange(neededSize, 0), Fill::Small)))
        return false;
    return attempt(nearZero()) && attempt(uniform(-1, Fill::Small)) &&
           attempt(uniform(1, Fill::Small)) && attempt(uniform(2, Fill::Wide));
  }

  /// Each size at a value of its own. A campaign stops after this input, so it differs from one
  /// program to the next.
  Input nearZero() {
    Input input = uniform(2, Fill::Wide);
    for (size_t position : integers)
      if (isSize[position])
        setInteger(input, position,
                   static_cast<int64_t>(kernel::mix(program.ops.size(), position) % 8) - 2);
    return input;
  }

  /// Alternates between moving one argument to a boundary and drawing them all.
  bool tryBoundaries() {
    if (integers.empty() && !hasDynamicShape)
      return true;
    std::vector<int64_t> values = findBoundaries(program, options.longTrip);
    size_t rounds = std::max<size_t>(integers.size(), 1) * values.size();
    for (size_t round = 0; round < rounds; ++round) {
      int64_t value = values[round * values.size() / rounds];
      if (!integers.empty() && busiest) {
        Input moved = *busiest;
        setInteger(moved, integers[round % integers.size()], value);
        if (!attempt(moved, /*isExploring=*/value != options.longTrip))
          return false;
      }
      Input drawn = uniform(std::min(value, options.longTrip), static_cast<Fill>(round % 3));
      for (size_t position : integers)
        if (isSize[position] || random() % 2)
          setInteger(drawn, position,
                     random() % 2 ? static_cast<int64_t>(random() % 8)
                                  : values[random() % values.size()]);
      if (!attempt(drawn, /*isExploring=*/true))
        return false;
    }
    return true;
  }

  /// Spends the runs that are left on other data, since that may choose paths too.
  void tryOtherContents() {
    for (unsigned round = 0; options.definedRuns >= kThoroughRuns && spent < kStepsForContents;
         ++round) {
      Input input =
          uniform(kTypicalSize, round % 2 ? Fill::Wide : static_cast<Fill>(round / 2 % 2));
      for (auto [position, argument] : llvm::enumerate(input.arguments))
        if (isSize[position] || types[position]->kind == TypeKind::MemRef)
          argument = busiest->arguments[position];
      if (!runAndVisit(std::move(input), /*isExploring=*/true))
        return;
    }
  }

  /// Events write last, so that a finding rests on their writes only if it has to.
  void tryWriting() {
    defined.resize(std::min<size_t>(defined.size(), options.definedRuns / 6));
    defined.insert(defined.begin(), *busiest);
    for (Input &input : std::exchange(defined, {})) {
      input.eventsWrite = true;
      if (!isStopped)
        attempt(input);
      if (!lendsMemory || spent > kAmpleSteps)
        return;
    }
  }

  /// Enlarges the dynamic argument that `fault` ran off.
  bool grow(Input &input, const Run &run, unsigned growths) const {
    const interpreter::Fault &fault = *run.fault;
    if (fault.kind != FaultKind::OutOfBounds || growths >= kMaxGrowths ||
        run.allocations[fault.allocation].origin != interpreter::Allocation::Origin::Argument)
      return false;
    size_t position = run.allocations[fault.allocation].source;
    std::vector<int64_t> &sizes = input.arguments[position].sizes;
    auto dimension = static_cast<size_t>(fault.dimension);
    if (dimension >= sizes.size() || types[position]->shape[dimension] != kernel::kDynamic ||
        sizes[dimension] >= fault.neededSize)
      return false;
    // A tight size catches a result that reads too far, so it is tried first.
    bool doubles = growths >= kTightGrowths &&
                   run.allocations[fault.allocation].cells.size() < kMostCellsToDouble;
    sizes[dimension] = std::max(fault.neededSize, doubles ? 2 * sizes[dimension] : 0);
    return true;
  }

  /// Returns whether the run still has a fault. Only the first inputs are worth the runs.
  bool fit(Input &input, Run &run, const interpreter::RunOptions &runOptions) {
    if (hasDynamicShape && result.attempts < kFittedAttempts)
      fitSizes(program, isSize, input, run,
               [&](const Input &moved) { return runCounted(moved, runOptions); });
    return run.fault.has_value();
  }

  /// A program may count on an event to fill the buffer that it is given.
  static bool letEventsWrite(Input &input, const Run &run) {
    return run.lendsUninitialised && run.fault->kind == FaultKind::Undefined &&
           !std::exchange(input.eventsWrite, true);
  }

  bool isNew(const Input &input) {
    uint64_t hash = kernel::mix(static_cast<uint64_t>(input.fill), input.eventsWrite ? 1 : 0);
    for (const kernel::ArgumentInput &argument : input.arguments) {
      for (uint64_t lane : argument.lanes)
        hash = kernel::mix(hash, lane);
      for (int64_t size : argument.sizes)
        hash = kernel::mix(hash, size);
    }
    return seen.insert(hash >> 1).second;
  }

  /// Returns whether the search goes on.
  bool attempt(Input input, bool isExploring = false) {
    return !isNew(input) || runAndVisit(std::move(input), isExploring);
  }

  bool runAndVisit(Input input, bool isExploring) {
    interpreter::RunOptions runOptions{.limits = options.limits};
    if (isExploring) {
      uint64_t allowance = kExploringSteps + 2 * highestCost;
      runOptions.limits = {std::min(options.limits.steps, allowance),
                           std::min(options.limits.cells, 8 * allowance)};
    }
    Run run = runCounted(input, runOptions);
    for (unsigned growths = 0;
         fit(input, run, runOptions) && (grow(input, run, growths) || letEventsWrite(input, run));
         ++growths)
      run = runCounted(input, runOptions);
    ++result.attempts;
    if (!run.fault)
      noteDefined(input, run);
    else if (!result.fault)
      result.fault = run.fault;
    if (run.fault)
      neededSize = std::max(neededSize, run.fault->neededSize);
    if (run.fault && run.fault->kind == FaultKind::Limit && !isExploring)
      limited.emplace_back(*run.fault, run.trips);
    isStopped = !visit(input, run);
    return !isStopped && result.definedRuns < options.definedRuns &&
           result.attempts < options.attempts && spent / kRunsOfBudget < options.limits.steps &&
           (result.definedRuns == 0 || spent < kAmpleSteps);
  }

  Run runCounted(const Input &input, const interpreter::RunOptions &runOptions) {
    Run run = original.run(input, runOptions);
    uint64_t cost = run.steps;
    for (const interpreter::Allocation &allocation : run.allocations)
      cost += allocation.cells.size() / 2;
    spent += cost;
    if (!run.fault || run.fault->kind != FaultKind::Limit)
      highestCost = std::max(highestCost, cost);
    return run;
  }

  void noteDefined(const Input &input, const Run &run) {
    ++result.definedRuns;
    for (const interpreter::Event &event : run.events)
      lendsMemory |= llvm::any_of(event.operands, [](const auto &operand) {
        return operand.allocation != interpreter::kNoAllocation;
      });
    if (!run.events.empty())
      defined.push_back(input);
    size_t reached = run.executions.size() - llvm::count(run.executions, 0U);
    if (!busiest || reached > mostReached) {
      busiest = input;
      mostReached = reached;
    }
    for (auto [op, trips] : llvm::enumerate(run.trips))
      if (trips > 0)
        ranLoops[op] = true;
    for (auto [position, argument] : llvm::enumerate(input.arguments)) {
      if (isSize[position])
        largestSize = std::max(largestSize, types[position]->scalar.toSigned(argument.lanes[0]));
      for (auto [size, declared] : llvm::zip(argument.sizes, types[position]->shape))
        if (declared == kernel::kDynamic)
          largestSize = std::max(largestSize, size);
    }
  }

  void summarise() {
    for (auto &[fault, trips] : limited)
      for (auto [op, count] : llvm::enumerate(trips))
        if (count > 0 && !ranLoops[op])
          result.limit = fault;
    llvm::raw_string_ostream out(result.summary);
    out << result.definedRuns << " defined of " << result.attempts << " inputs";
    if (largestSize > 0)
      out << ", sizes up to " << largestSize;
    size_t loops = 0, ran = 0;
    for (auto [op, hasRun] : llvm::zip(program.ops, ranLoops)) {
      loops += op.isLoop;
      ran += op.isLoop && hasRun;
    }
    if (loops > 0)
      out << ", " << ran << " of " << loops << " loops ran";
  }

  const interpreter::Interpreter &original;
  const kernel::Program &program;
  const InputOptions &options;
  Visit visit;
  llvm::SmallVector<const kernel::Type *, 8> types;
  llvm::SmallVector<size_t, 8> integers;
  std::vector<bool> isSize;
  bool hasDynamicShape = false;

  InputSearch result;
  llvm::SmallDenseSet<uint64_t, 16> seen;
  /// The defined input that reached the most ops.
  std::optional<Input> busiest;
  size_t mostReached = 0;
  /// The defined inputs that have events, and whether one of those was given a buffer.
  std::vector<Input> defined;
  bool lendsMemory = false;
  std::vector<bool> ranLoops;
  /// The runs that a limit stopped, with the trips of each loop until then.
  std::vector<std::pair<interpreter::Fault, std::vector<uint32_t>>> limited;
  int64_t largestSize = 0;
  /// The largest size that an access out of bounds asked for.
  int64_t neededSize = 0;
  uint64_t draws = 0, spent = 0, highestCost = 0;
  bool isStopped = false;
};

} // namespace

InputSearch searchInputs(const interpreter::Interpreter &original, const InputOptions &options,
                         Visit visit) {
  return Search(original, options, visit).run();
}

std::optional<Input> findDefinedInput(const interpreter::Interpreter &original,
                                      const InputOptions &options) {
  std::optional<Input> found;
  searchInputs(original, options, [&](const Input &input, const Run &run) {
    if (!run.fault)
      found = input;
    return !found;
  });
  return found;
}

} // namespace nestfuzz
