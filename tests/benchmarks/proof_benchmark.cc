// Gives the equivalence oracle programs that a target's passes changed and the interpreter passed.
//
//   ./bazelw run //tests/benchmarks:proof_benchmark -- [--target NAME] [--count N] [--print]
#include "fuzzers/targets/targets.h"
#include "generators/grammar/generator.h"
#include "harness/check/checker.h"
#include "oracles/kernel/typed.h"
#include "oracles/proof/equivalence/equivalence.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"

#include <ctime>
#include <numeric>

namespace nestfuzz {
namespace {

namespace cl = llvm::cl;

cl::opt<std::string> targetName("target", cl::init("licm"), cl::desc("A target with passes"));
cl::opt<unsigned> wanted("count", cl::init(1000), cl::desc("Programs to judge"));
cl::opt<bool> prints("print", cl::desc("Show each case that is not proved"));

constexpr unsigned kSeedsPerProgram = 100;

/// Whether some loop has a bound that is computed from an argument.
bool hasSymbolicBounds(const kernel::Program &program) {
  const kernel::Function &function = program.entry();
  std::vector<bool> isSymbolic(function.valueTypes.size());
  for (kernel::ValueId argument : function.arguments())
    isSymbolic[argument] =
        program.typeOf(function, argument).isScalar() ||
        llvm::is_contained(program.typeOf(function, argument).shape, kernel::kDynamic);
  bool found = false;
  kernel::walk(function.body, [&](const kernel::Instruction &instruction) {
    bool inExprs = false;
    kernel::forEachAffineValue(instruction,
                               [&](kernel::ValueId value) { inExprs |= isSymbolic[value]; });
    found |= inExprs && program.ops[instruction.op].isLoop;
    for (kernel::ValueId result : instruction.results)
      isSymbolic[result] =
          inExprs || llvm::any_of(instruction.operands, [&](auto id) { return isSymbolic[id]; });
  });
  return found;
}

class Prover : public CheckObserver {
public:
  void onPrograms(const kernel::Program &original, const kernel::Program *result) override {
    before = &original;
    after = result;
  }

  void onVerdict(const Verdict &tested) override {
    if (!after || tested.function != "f" || tested.outcome != Outcome::Ok)
      return;
    std::clock_t start = std::clock();
    verdict = checkEquivalence(solver, *before, *after).verdict;
    milliseconds = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    isSymbolic = hasSymbolicBounds(*before);
    after = nullptr;
  }

  /// Of the last function judged.
  std::optional<Verdict> verdict;
  double milliseconds = 0;
  bool isSymbolic = false;

private:
  smt::Solver solver;
  const kernel::Program *before = nullptr, *after = nullptr;
};

std::string classify(const Verdict &verdict) {
  if (verdict.outcome != Outcome::Ok)
    return verdict.isFinding() ? "refuted, with a replayed witness" : verdict.reason;
  return verdict.strength == Strength::Tested ? verdict.tried : nameOf(verdict.strength).str();
}

void measure(const targets::Target &target) {
  Checker checker;
  Prover prover;
  std::map<std::string, unsigned> outcomes;
  std::vector<double> times;
  unsigned symbolic = 0;
  for (uint64_t seed = 0; times.size() < wanted && seed < kSeedsPerProgram * wanted; ++seed) {
    generators::Rng rng(seed);
    auto module = generators::generate(checker.context(), target.policy, rng).module;
    CaseHeader header{.pipeline = target.drawPipeline(rng)};
    prover.verdict.reset();
    CaseResult result =
        llvm::cantFail(checker.checkModule(*module, header, {.oracles = Oracles::Trace}, &prover));
    if (!result.changed || !prover.verdict)
      continue;
    std::string outcome = classify(*prover.verdict);
    ++outcomes[outcome];
    symbolic += prover.isSymbolic;
    times.push_back(prover.milliseconds);
    if (prints && outcome != "proved")
      llvm::outs() << printHeader(header)
                   << llvm::formatv("// seed {0}, {1:f1} ms: {2}\n", seed, times.back(), outcome)
                   << printProgram(*module) << "// -----\n";
  }
  llvm::outs() << llvm::formatv("{0} programs, {1} with symbolic bounds\n", times.size(), symbolic);
  for (const auto &[outcome, count] : outcomes)
    llvm::outs() << llvm::formatv("{0,6}  {1}\n", count, outcome);
  llvm::sort(times);
  if (!times.empty())
    llvm::outs() << llvm::formatv("processor time: median {0:f2} ms, mean {1:f2} ms, 99th "
                                  "percentile {2:f1} ms, longest {3:f1} ms\n",
                                  times[times.size() / 2],
                                  std::reduce(times.begin(), times.end()) / times.size(),
                                  times[times.size() * 99 / 100], times.back());
}

} // namespace
} // namespace nestfuzz

int main(int argc, char **argv) {
  using namespace nestfuzz;
  cl::ParseCommandLineOptions(argc, argv);
  // This process would not survive a crash in MLIR.
  const targets::Target *target = targets::findTarget(targetName, targets::Host::StandAlone);
  if (!target || target->passes.empty()) {
    llvm::errs() << "proof_benchmark: '" << targetName << "' is no target with passes\n";
    return 2;
  }
  measure(*target);
}
