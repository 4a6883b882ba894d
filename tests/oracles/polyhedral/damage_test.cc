// Damages what passes give, and holds every proof against runs of all small sizes.
#include "generators/grammar/generator.h"
#include "oracles/kernel/typed.h"
#include "oracles/proof/polyhedral/prover.h"
#include "oracles/refinement/trace_oracle.h"
#include "tests/oracles/polyhedral/damage.h"
#include "tests/oracles/smt/fixture.h"

#include "llvm/Support/FormatVariadic.h"

#include <filesystem>
#include <set>

namespace nestfuzz {
namespace {

using kernel::kDynamic;

constexpr unsigned kDamagesOfAResult = 10;
constexpr uint64_t kSolverUnits = 1'000'000;
constexpr interpreter::Limits kLimits = {200'000, 200'000};
/// Each size takes as many values, from -2 or 0 up, as keep their combinations below this.
constexpr double kMostInputs = 400;

/// Runs a pair on every combination of small sizes, with buffers that just hold the original.
class SmallSizes {
public:
  SmallSizes(const kernel::Program &before, const kernel::Program &after)
      : before(before), after(after), original(before), isSize(kernel::findSizeArguments(before)) {
    std::set<kernel::ValueId> measured;
    kernel::walk(before.entry().body, [&](const kernel::Instruction &instruction) {
      if (instruction.opcode == kernel::Opcode::Describe)
        measured.insert(instruction.operands[0]);
    });
    for (auto [position, value] : llvm::enumerate(before.entry().arguments())) {
      if (isSize[position])
        sizes.emplace_back(position, 0);
      for (auto [dimension, size] : llvm::enumerate(typeOf(position).shape))
        if (size == kDynamic && measured.contains(value))
          sizes.emplace_back(position, dimension);
    }
  }

  std::optional<Verdict> findFailure() {
    auto values = static_cast<uint64_t>(
        std::clamp(std::pow(kMostInputs, 1.0 / std::max<double>(sizes.size(), 1)), 3.0, 16.0));
    auto count = static_cast<uint64_t>(std::pow(values, sizes.size()));
    // Few sizes leave time for other data.
    for (uint64_t number = 0; number < std::max<uint64_t>(count, 12); ++number) {
      kernel::Input input = inputFor(number, values);
      if (!fitBuffers(input))
        continue;
      ++definedRuns;
      if (Verdict verdict = checkTracesOn(before, after, input, kLimits); verdict.isFinding())
        return verdict;
    }
    return std::nullopt;
  }

  unsigned definedRuns = 0;

private:
  const kernel::Type &typeOf(size_t position) const {
    return before.typeOf(before.entry(), before.entry().arguments()[position]);
  }

  kernel::Input inputFor(uint64_t number, uint64_t values) const {
    kernel::Input input{.fill = static_cast<kernel::Fill>(kernel::mix(number, 0) % 3),
                        .seed = number,
                        .uninitialisedIsZero = number % 5 == 0};
    for (size_t position = 0; position < isSize.size(); ++position) {
      const kernel::Type &type = typeOf(position);
      kernel::ArgumentInput &argument = input.arguments.emplace_back();
      if (type.kind == kernel::TypeKind::MemRef)
        for (int64_t size : type.shape)
          argument.sizes.push_back(size == kDynamic ? 0 : size);
      else
        for (uint32_t lane = 0; lane < type.lanes; ++lane)
          argument.lanes.push_back(
              kernel::fillLane(input.fill, type.scalar, kernel::mix(number, position + lane)));
    }
    for (auto [position, dimension] : sizes) {
      auto digit = static_cast<int64_t>(number % values);
      number /= values;
      if (isSize[position])
        input.arguments[position].lanes[0] =
            static_cast<uint64_t>(digit - (values > 6 ? 2 : 0)) & typeOf(position).scalar.mask();
      else
        input.arguments[position].sizes[dimension] = digit;
    }
    return input;
  }

  /// Returns whether the original is then defined.
  bool fitBuffers(kernel::Input &input) const {
    for (unsigned growths = 0; growths < 200; ++growths) {
      interpreter::Run run = original.run(input, {.limits = kLimits});
      if (!run.fault)
        return true;
      if (run.fault->kind != interpreter::FaultKind::OutOfBounds || run.fault->dimension < 0)
        return false;
      const interpreter::Allocation &buffer = run.allocations[run.fault->allocation];
      auto dimension = static_cast<size_t>(run.fault->dimension);
      if (buffer.origin != interpreter::Allocation::Origin::Argument ||
          dimension >= buffer.sizes.size() || typeOf(buffer.source).shape[dimension] != kDynamic ||
          buffer.sizes[dimension] >= run.fault->neededSize)
        return false;
      input.arguments[buffer.source].sizes[dimension] = run.fault->neededSize;
    }
    return false;
  }

  const kernel::Program &before, &after;
  interpreter::Interpreter original;
  std::vector<bool> isSize;
  /// An argument, and the dimension if it is a memref.
  std::vector<std::pair<size_t, size_t>> sizes;
};

class PairKeeper : public CheckObserver {
public:
  void onPrograms(const kernel::Program &original, const kernel::Program *result) override {
    if (result && !pair)
      pair = {original, *result};
  }

  std::optional<std::pair<kernel::Program, kernel::Program>> pair;
};

class DamagedResults : public OracleTest, public testing::WithParamInterface<uint64_t> {
protected:
  /// One in eight is a kernel with dynamic sizes, and the others are generated.
  void drawPair(uint64_t seed, generators::Rng &rng, PairKeeper &keeper) {
    constexpr std::array kTargets = {"tile",
                                     "unroll",
                                     "unroll-jam",
                                     "fusion",
                                     "normalize",
                                     "scalrep",
                                     "coalescing",
                                     "data-copy",
                                     "parallelize",
                                     "data-copy-dma",
                                     "super-vectorize",
                                     "lower-affine",
                                     "fold-memref-alias-ops"};
    const targets::Target &target = *targets::findTarget(kTargets[seed % kTargets.size()]);
    CheckOptions options{.pipeline = target.drawPipeline(rng),
                         .compiler = forkedCompiler(),
                         .oracles = Oracles::Trace,
                         .processLimits = {.seconds = 1}};
    options.inputs = {.definedRuns = 1, .attempts = 1, .limits = kLimits};
    if (seed % 8 == 0) {
      const std::filesystem::path &file = *std::next(kernels.begin(), seed / 8 % kernels.size());
      options.function = file.stem().string() + "_dynamic";
      if (!options.function.starts_with("c_"))
        orExit(checker.check(orExit(readCase(file.string())), options, &keeper));
      return;
    }
    generators::Policy policy = target.policy;
    policy.freshOps = 20;
    policy.setWeight(generators::Feature::RawSymbols, 0.4);
    policy.setWeight(generators::Feature::DynamicShapes, 0.4);
    options.function = "f";
    orExit(checker.checkModule(*generators::generate(checker.context(), policy, rng).module, {},
                               options, &keeper));
  }

  std::set<std::filesystem::path> kernels{std::filesystem::directory_iterator("corpus/kernels"),
                                          {}};
};

TEST_P(DamagedResults, NoRunContradictsAProof) {
  unsigned wanted = samples(50), judged = 0, proved = 0, runs = 0, islErrors = 0;
  for (uint64_t seed = GetParam() << 32; judged < wanted; ++seed) {
    generators::Rng rng(seed);
    PairKeeper keeper;
    drawPair(seed, rng, keeper);
    for (unsigned round = 0; keeper.pair && round < kDamagesOfAResult && judged < wanted; ++round) {
      const kernel::Program &before = keeper.pair->first;
      kernel::Program after = keeper.pair->second;
      if (!damage(after, rng))
        break;
      ++judged;
      Verdict verdict =
          proveForAllSizes(before, after, {.solverUnits = kSolverUnits, .onlyProves = true})
              .verdict;
      islErrors += llvm::StringRef(verdict.tried).contains("isl failed");
      if (verdict.outcome != Outcome::Ok || verdict.strength != Strength::Proved)
        continue;
      ++proved;
      SmallSizes truth(before, after);
      std::optional<Verdict> failure = truth.findFailure();
      EXPECT_FALSE(failure) << "seed " << seed << ", damage " << round << ": " << failure->message;
      runs += truth.definedRuns;
    }
  }
  llvm::outs() << llvm::formatv("{0} damaged results: {1} proved, and run {2} times\n", judged,
                                proved, runs);
  EXPECT_GT(proved, judged / 20);
  EXPECT_LT(proved, 3 * judged / 4);
  EXPECT_GT(runs, 5 * proved);
  // isl 0.25 now and then fails on nested divisions, which only loses a proof. More would be
  // misuse.
  EXPECT_LE(islErrors, judged / 100);
}

INSTANTIATE_TEST_SUITE_P(Part, DamagedResults, testing::Range<uint64_t>(0, 4));

} // namespace
} // namespace nestfuzz
