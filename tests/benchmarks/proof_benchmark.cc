// Measures how much the provers settle, of generated programs or of the corpus's kernels.
//
//   ./bazelw run //tests/benchmarks:proof_benchmark -- [--target NAME,...|all] [--count N]
//   [--print]
//   ./bazelw run //tests/benchmarks:proof_benchmark -- --kernels [--pipeline PASSES]... [--print]
#include "fuzzers/targets/targets.h"
#include "generators/grammar/generator.h"
#include "harness/check/checker.h"
#include "oracles/kernel/typed.h"
#include "oracles/proof/decision.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"

#include <ctime>
#include <filesystem>
#include <set>

namespace nestfuzz {
namespace {

namespace cl = llvm::cl;
using kernel::Opcode;

cl::list<std::string> targetNames("target", cl::CommaSeparated,
                                  cl::desc("Targets with passes, or all (default: licm)"));
cl::opt<unsigned> wanted("count", cl::init(1000), cl::desc("Programs to judge for each target"));
cl::opt<bool> onlyAffine("affine", cl::desc("Only programs with affine control"));
cl::opt<bool> onKernels("kernels", cl::desc("Check corpus/kernels instead"));
cl::list<std::string> pipelines("pipeline", cl::desc("For the kernels, instead of the usual six"));
cl::opt<bool> prints("print", cl::desc("Show each case that is not proved"));

constexpr unsigned kSeedsPerProgram = 100;
constexpr std::array kKernelPipelines = {"affine-loop-tile{tile-size=32}",
                                         "affine-loop-unroll{unroll-factor=4}",
                                         "affine-loop-unroll-jam{unroll-jam-factor=4}",
                                         "affine-loop-fusion",
                                         "affine-parallelize",
                                         "affine-loop-tile{tile-size=32},affine-loop-unroll"};

/// Whether no bound, step or condition comes from memory, an event or a value that is carried.
bool hasAffineControl(const kernel::Program &program) {
  bool isAffine = true;
  for (const kernel::Function &function : program.functions) {
    std::vector<bool> isData(function.valueTypes.size());
    kernel::walk(function.body, [&](const kernel::Instruction &instruction) {
      bool inExprs = false;
      kernel::forEachAffineValue(instruction, [&](kernel::ValueId id) { inExprs |= isData[id]; });
      bool inOperands = llvm::any_of(instruction.operands, [&](auto id) { return isData[id]; });
      Opcode opcode = instruction.opcode;
      if (opcode == Opcode::While || (instruction.is(kernel::kLoop) && inExprs) ||
          ((opcode == Opcode::If || opcode == Opcode::CondBranch) &&
           isData[instruction.operands[0]]))
        isAffine = false;
      if (opcode == Opcode::For)
        for (kernel::ValueId carried : kernel::Loop{instruction}.carried())
          isData[carried] = true;
      bool makesData = instruction.is(kernel::kAccess) || opcode == Opcode::Opaque ||
                       opcode == Opcode::Call || !instruction.regions.empty();
      for (kernel::ValueId result : instruction.results)
        isData[result] = program.typeOf(function, result).kind == kernel::TypeKind::Lanes &&
                         (makesData || inExprs || inOperands);
    });
  }
  return isAffine;
}

double millisecondsSince(std::clock_t start) {
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// One row of the table.
class Tally {
public:
  static void printHeading() {
    llvm::outs()
        << "| | Programs | Proved | By isl | Refuted | Bounded | Neither | Settled | Median "
           "| 99th percentile | Longest |\n|---|---|---|---|---|---|---|---|---|---|---|\n";
  }

  /// Returns whether it is a proof.
  bool add(const Verdict &verdict, double milliseconds) {
    bool isOk = verdict.outcome == Outcome::Ok;
    bool isProof = isOk && verdict.strength == Strength::Proved;
    proved += isProof;
    byIsl += isProof && llvm::StringRef(verdict.tried).contains("isl");
    refuted += verdict.isFinding();
    bounded += isOk && verdict.strength == Strength::Bounded;
    times.push_back(milliseconds);
    return isProof;
  }

  size_t size() const { return times.size(); }

  void print(llvm::StringRef name) {
    if (times.empty())
      return;
    llvm::sort(times);
    llvm::outs() << llvm::formatv("| `{0}` | {1} | {2} | {3} | {4} | {5} | {6} | {7:f1}% | {8:f2} "
                                  "ms | {9:f1} ms | {10:f0} ms |\n",
                                  name, size(), proved, byIsl, refuted, bounded,
                                  size() - proved - refuted - bounded,
                                  100.0 * (proved + refuted) / size(), times[size() / 2],
                                  times[size() * 99 / 100], times.back());
    llvm::outs().flush();
  }

private:
  unsigned proved = 0, byIsl = 0, refuted = 0, bounded = 0;
  std::vector<double> times;
};

std::string describe(const Verdict &verdict, double milliseconds) {
  return llvm::formatv("{0:f1} ms: {1}{2} {3}", milliseconds, verdict.message, verdict.reason,
                       verdict.tried);
}

/// Gives the provers each pair that the interpreter has passed.
class Prover : public CheckObserver {
public:
  void onPrograms(const kernel::Program &original, const kernel::Program *result) override {
    before = &original;
    after = result;
  }

  void onVerdict(const Verdict &tested) override {
    const kernel::Program *result = std::exchange(after, nullptr);
    if (!result || tested.function != "f" || tested.outcome != Outcome::Ok ||
        (onlyAffine && !hasAffineControl(*before)))
      return;
    CheckOptions usual;
    std::clock_t start = std::clock();
    verdict =
        decide(solver, *before, *result, {Oracles::Z3, usual.inputs, usual.solverUnits}).verdict;
    milliseconds = millisecondsSince(start);
  }

  /// Of the last function judged.
  std::optional<Verdict> verdict;
  double milliseconds = 0;

private:
  smt::Solver solver;
  const kernel::Program *before = nullptr, *after = nullptr;
};

void measure(const targets::Target &target) {
  Checker checker;
  Prover prover;
  Tally tally;
  // This process would not survive a crash in MLIR.
  CheckOptions options{
      .compiler = forkedCompiler(), .oracles = Oracles::Trace, .processLimits = {.seconds = 1}};
  for (uint64_t seed = 0; tally.size() < wanted && seed < kSeedsPerProgram * wanted; ++seed) {
    generators::Rng rng(seed);
    auto module = generators::generate(checker.context(), target.policy, rng).module;
    CaseHeader header{.pipeline = target.drawPipeline(rng)};
    prover.verdict.reset();
    CaseResult result = llvm::cantFail(checker.checkModule(*module, header, options, &prover));
    if (result.changed && prover.verdict && !tally.add(*prover.verdict, prover.milliseconds) &&
        prints)
      llvm::outs() << printHeader(header) << "// seed " << seed << ", "
                   << describe(*prover.verdict, prover.milliseconds) << "\n"
                   << printProgram(*module) << "// -----\n";
  }
  tally.print(target.name);
}

/// Times all of `check` for each function: parsing, the passes, the tests and the proof.
void measureKernels() {
  llvm::ExitOnError orExit;
  if (pipelines.empty())
    llvm::for_each(kKernelPipelines, [](const char *pipeline) { pipelines.push_back(pipeline); });
  std::set<std::filesystem::path> files(std::filesystem::directory_iterator("corpus/kernels"), {});
  Checker checker;
  Tally all;
  for (const std::string &pipeline : pipelines) {
    Tally tally;
    for (const std::filesystem::path &file : files) {
      Case input = orExit(readCase(file.string()));
      auto module = orExit(checker.parse(input.text));
      for (auto function : module->getOps<mlir::func::FuncOp>()) {
        std::clock_t start = std::clock();
        CaseResult result = orExit(
            checker.check(input, {.pipeline = pipeline, .function = function.getName().str()}));
        double milliseconds = millisecondsSince(start);
        const Verdict &verdict = result.verdicts.front();
        if (verdict.outcome == Outcome::Ok && verdict.strength == Strength::Unchanged)
          continue;
        all.add(verdict, milliseconds);
        if ((!tally.add(verdict, milliseconds) || milliseconds > 1000) && prints)
          llvm::outs() << "@" << verdict.function << ", " << describe(verdict, milliseconds)
                       << "\n";
      }
    }
    tally.print(pipeline);
  }
  all.print("all");
}

} // namespace
} // namespace nestfuzz

int main(int argc, char **argv) {
  using namespace nestfuzz;
  cl::ParseCommandLineOptions(argc, argv);
  std::vector<const targets::Target *> chosen;
  if (targetNames.empty())
    targetNames.push_back("licm");
  for (const std::string &name : targetNames) {
    size_t before = chosen.size();
    for (const targets::Target &target : targets::allTargets())
      if ((name == "all" || name == target.name || name == target.group) && !target.passes.empty())
        chosen.push_back(&target);
    if (chosen.size() == before) {
      llvm::errs() << "proof_benchmark: '" << name << "' is no target with passes\n";
      return 2;
    }
  }
  Tally::printHeading();
  if (onKernels)
    measureKernels();
  else
    for (const targets::Target *target : chosen)
      measure(*target);
}
