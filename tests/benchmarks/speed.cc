// How fast nestfuzz is, beside MLIR's own time and beside testing by shell. See
// docs/performance.md.
#include "tests/benchmarks/speed.h"

#include "fuzzers/engine/breeding.h"
#include "fuzzers/engine/feedback.h"
#include "third_party/mlir_compat.h"

#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"

#include <benchmark/benchmark.h>
#include <numeric>

namespace nestfuzz::speed {
namespace {

namespace cl = llvm::cl;
using llvm::formatv;

cl::opt<double> campaignSeconds("time", cl::init(30), cl::desc("Seconds for each campaign"));
cl::opt<double> huntSeconds("hunt-time", cl::init(60),
                            cl::desc("Seconds for each campaign of --first-findings"));
cl::opt<bool> firstFindings("first-findings",
                            cl::desc("Also time the first finding of each planted and known bug"));

constexpr unsigned kPrograms = 500, kShellPrograms = 15, kColdStarts = 15;

const std::string kOpt = formatv("mlir-opt-{0}", compat::kMlirMajorVersion);
const std::string kLowerAndRun = formatv(
    " --convert-vector-to-scf --affine-expand-index-ops --lower-affine --expand-strided-metadata"
    " --lower-affine --arith-expand --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm"
    " --reconcile-unrealized-casts | mlir-runner-{0} --entry-point-result=void",
    compat::kMlirMajorVersion);

constexpr const char *kMatmul = R"(
func.func @main() {
  %a = memref.alloc() : memref<256x256xf32>
  %b = memref.alloc() : memref<256x256xf32>
  %c = memref.alloc() : memref<256x256xf32>
  %one = arith.constant 1.0 : f32
  affine.for %i = 0 to 256 {
    affine.for %j = 0 to 256 {
      affine.store %one, %a[%i, %j] : memref<256x256xf32>
      affine.store %one, %b[%i, %j] : memref<256x256xf32>
      affine.store %one, %c[%i, %j] : memref<256x256xf32>
    }
  }
  affine.for %i = 0 to 256 {
    affine.for %j = 0 to 256 {
      affine.for %k = 0 to 256 {
        %x = affine.load %a[%i, %k] : memref<256x256xf32>
        %y = affine.load %b[%k, %j] : memref<256x256xf32>
        %sum = affine.load %c[%i, %j] : memref<256x256xf32>
        %product = arith.mulf %x, %y : f32
        %next = arith.addf %sum, %product : f32
        affine.store %next, %c[%i, %j] : memref<256x256xf32>
      }
    }
  }
  return
}
)";

struct Program {
  Case input;
  double ops = 0;
};

std::vector<Program> generatePrograms(Checker &checker) {
  std::vector<Program> programs;
  generators::Rng rng(1);
  while (programs.size() < kPrograms) {
    auto module =
        generators::generate(checker.context(), targets::findTarget("licm")->policy, rng).module;
    Program &program = programs.emplace_back(Program{parseCase(printProgram(*module))});
    module->getBody()->walk([&](mlir::Operation *) { ++program.ops; });
  }
  return programs;
}

double medianOps(llvm::ArrayRef<Program> programs) {
  std::vector<double> sizes;
  for (const Program &program : programs)
    sizes.push_back(program.ops);
  return median(sizes);
}

/// Prints as usual, and keeps each part's processor seconds for one program.
struct PartTimes : benchmark::ConsoleReporter {
  PartTimes() : ConsoleReporter(OO_None) {}
  void ReportRuns(const std::vector<Run> &runs) override {
    ConsoleReporter::ReportRuns(runs);
    for (const Run &run : runs)
      seconds[run.run_name.function_name] = run.cpu_accumulated_time / run.iterations;
  }
  std::map<std::string, double> seconds;
};

std::map<std::string, double> timeParts(Checker &checker, llvm::ArrayRef<Program> programs) {
  auto add = [&](const char *name, const auto &step) {
    auto *part = benchmark::RegisterBenchmark(name, [=](benchmark::State &state) {
      while (state.KeepRunningBatch(programs.size()))
        for (const Program &program : programs)
          step(program.input);
    });
    part->Unit(benchmark::kMicrosecond)->MinTime(1);
  };
  mlir::PassManager licm(&checker.context(), "builtin.module");
  std::ignore = mlir::parsePassPipeline("func.func(affine-loop-invariant-code-motion)", licm);
  add("floor", [&](const Case &input) {
    // LICM sometimes leaves invalid IR.
    mlir::ScopedDiagnosticHandler quiet(&checker.context(),
                                        [](mlir::Diagnostic &) { return mlir::success(); });
    auto module = mlir::parseSourceString<mlir::ModuleOp>(input.text, &checker.context());
    mlir::OwningOpRef<mlir::ModuleOp> copy = module->clone();
    std::ignore = licm.run(*copy);
  });
  auto checkWith = [&](const CheckOptions &options) {
    return [&, options](const Case &input) { llvm::cantFail(checker.check(input, options)); };
  };
  add("check/campaign", checkWith(engine::optionsForFuzzing({})));
  add("check/trace", checkWith({.oracles = Oracles::Trace}));
  generators::Rng rng(1);
  add("generate", [&](const Case &) {
    generators::generate(checker.context(), targets::findTarget("licm")->policy, rng);
  });
  PartTimes times;
  benchmark::RunSpecifiedBenchmarks(&times);
  return times.seconds;
}

std::string saved(llvm::StringRef text) {
  llvm::cantFail(scratch().write("input.mlir", text));
  return scratch().path("input.mlir");
}

void printRow(llvm::StringRef measure, const std::string &figure, double ratio,
              llvm::StringRef beside, std::optional<double> ops) {
  llvm::outs() << formatv("{0,-38} {1,-22} {2,-30} {3,10}\n", measure, figure,
                          ratio > 0 ? formatv("{0:F2} x {1}", ratio, beside).str() : "",
                          ops ? formatv("{0:F0}", *ops).str() : "");
  llvm::outs().flush();
}

std::string microseconds(double seconds) { return formatv("{0:F0} us", seconds * 1e6); }
std::string milliseconds(double seconds) { return formatv("{0:F0} ms", seconds * 1e3); }

/// The seconds of one differential test by shell, on those of the programs that have a lowering.
/// The runner compiles each but does not call it, which can only flatter the shell.
double timeShell(llvm::ArrayRef<Program> programs) {
  std::vector<Program> lowered;
  double seconds = 0;
  for (const Program &program : programs) {
    std::string opt = kOpt + " " + saved(program.input.text + "func.func @main() { return }\n");
    if (auto usage = tryCommand(
            formatv("{0}{1} && {0} --affine-loop-invariant-code-motion{1}", opt, kLowerAndRun))) {
      seconds += usage->seconds;
      lowered.push_back(program);
    }
    if (lowered.size() == kShellPrograms) {
      printRow("Shell baseline", milliseconds(seconds / kShellPrograms), 0, "", medianOps(lowered));
      return seconds / kShellPrograms;
    }
  }
  llvm::report_fatal_error("too few programs ran under mlir-runner", /*gen_crash_diag=*/false);
}

struct Rate {
  double valid, medianOps;
};

Rate timeCampaign(llvm::StringRef target, unsigned jobs, llvm::StringRef flags = "") {
  campaign::Stats stats =
      llvm::cantFail(runCampaign(formatv("--target {0} --jobs {1} --time {2} --seed 1 {3}", target,
                                         jobs, campaignSeconds.getValue(), flags))
                         .readStats());
  std::vector<uint64_t> &sizes = stats.targets[target.str()].sizes;
  std::partial_sum(sizes.begin(), sizes.end(), sizes.begin());
  return {stats.valid / stats.seconds,
          static_cast<double>(llvm::lower_bound(sizes, sizes.back() / 2) - sizes.begin())};
}

void printCampaigns(double shellSeconds) {
  auto print = [](llvm::StringRef measure, Rate rate, double ratio, llvm::StringRef beside) {
    printRow(measure, formatv("{0:F0} valid a second", rate.valid), ratio, beside, rate.medianOps);
  };
  Rate licm = timeCampaign("licm", 1);
  print("LICM campaign, one job", licm, licm.valid * shellSeconds, "the shell");
  Rate tool = timeCampaign("licm", 1, "--opt " + kOpt);
  print("LICM campaign, through --opt", tool, tool.valid / licm.valid, "linked");
  Rate dependence = timeCampaign("dependence", 1);
  print("Dependence campaign, one job", dependence, dependence.valid * shellSeconds, "the shell");
  Rate twoJobs = timeCampaign("licm", 2);
  print("LICM campaign, two jobs", twoJobs, twoJobs.valid / licm.valid, "one job");
}

void printMatmul() {
  std::string file = saved(kMatmul);
  Usage ours = runCommand("./nestfuzz run " + file);
  printRow("run, 256x256x256 matmul",
           formatv("{0}, {1:F0} MB", milliseconds(ours.seconds), ours.megabytes),
           ours.seconds / runCommand(kOpt + " " + file + kLowerAndRun).seconds,
           "lowering and runner", std::nullopt);
}

void printColdStart(llvm::ArrayRef<Program> programs) {
  std::vector<double> ours, theirs;
  for (const Program &program : programs) {
    std::string file = saved(program.input.text);
    // Either may find a bug, and exit 1.
    ours.push_back(runCommand("./nestfuzz check " + file + "; test $? != 2").seconds);
    theirs.push_back(
        runCommand(
            formatv("{0} --affine-loop-invariant-code-motion {1}; test $? -le 1", kOpt, file))
            .seconds);
  }
  printRow("check, from a cold start", milliseconds(median(ours)), median(ours) / median(theirs),
           "mlir-opt", medianOps(programs));
}

void printSpeeds() {
  Checker checker;
  std::vector<Program> programs = generatePrograms(checker);
  std::map<std::string, double> parts = timeParts(checker, programs);
  llvm::outs() << formatv("\n{0,-92} {1}\n", "", "median ops");
  double ops = medianOps(programs), floor = parts["floor"];
  printRow("Floor: parse, verify, clone, LICM", microseconds(floor), 0, "", ops);
  for (auto [measure, part] : {std::pair("Trace check, as in a campaign", "check/campaign"),
                               std::pair("Trace check, as in check", "check/trace")})
    printRow(measure, microseconds(parts[part]), parts[part] / floor, "the floor", ops);
  printCampaigns(timeShell(programs));
  printMatmul();
  printColdStart(llvm::ArrayRef(programs).take_front(kColdStarts));
}

} // namespace
} // namespace nestfuzz::speed

int main(int argc, char **argv) {
  using namespace nestfuzz::speed;
  benchmark::Initialize(&argc, argv);
  cl::ParseCommandLineOptions(argc, argv);
  printSpeeds();
  if (firstFindings)
    printFirstFindings(huntSeconds);
}
