// Reduces findings of the fuzz targets with nestfuzz and with mlir-reduce.
//
//   ./bazelw run //tests/benchmarks:reduce_benchmark -- [--cases N] [--mlir-reduce TOOL]
#include "fuzzers/targets/targets.h"
#include "generators/grammar/generator.h"
#include "harness/check/isolated.h"
#include "harness/process/program.h"
#include "harness/reduce/reducer.h"
#include "third_party/mlir_compat.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <sys/resource.h>

namespace nestfuzz {
namespace {

namespace cl = llvm::cl;
namespace fs = llvm::sys::fs;

cl::opt<unsigned> caseCount("cases", cl::init(40), cl::desc("Findings to reduce"));
cl::opt<std::string> rival("mlir-reduce", cl::desc("The tool to compare with; empty for none"),
                           cl::init("mlir-reduce-" + std::to_string(compat::kMlirMajorVersion)));
cl::opt<bool> prints("print", cl::desc("Show the reduced cases"));
const llvm::ExitOnError kOrExit("reduce_benchmark: ");

constexpr unsigned kCasesPerSignature = 2;
constexpr uint64_t kMaxSeeds = 5000;
constexpr process::Limits kLimits{.seconds = 1};
constexpr process::Limits kRivalLimits{.seconds = 60};

struct Sample {
  Case input;
  std::string signature;
};

/// Takes turns among the targets. Hangs are left out: their time is that of the limit.
std::vector<Sample> findSamples(Checker &checker) {
  std::vector<Sample> samples;
  llvm::StringMap<unsigned> counts;
  llvm::ArrayRef<targets::Target> all = targets::allTargets();
  for (uint64_t seed = 0; seed < kMaxSeeds && samples.size() < caseCount; ++seed) {
    const targets::Target &target = all[seed % all.size()];
    generators::Rng rng(seed);
    auto module = generators::generate(checker.context(), target.policy, rng).module;
    Case input =
        parseCase(printHeader({target.subject, target.drawPipeline(rng)}) + printProgram(*module));
    auto result = llvm::expectedToOptional(
        checkIsolated(checker, input, {.oracles = Oracles::Trace, .processLimits = kLimits}));
    const Verdict *finding = result ? result->firstFinding() : nullptr;
    if (finding && finding->kind < FindingKind::Hang &&
        ++counts[finding->signature] <= kCasesPerSignature)
      samples.push_back({input, finding->signature});
  }
  return samples;
}

double processorSeconds() {
  double seconds = 0;
  for (int who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage;
    getrusage(who, &usage);
    for (timeval time : {usage.ru_utime, usage.ru_stime})
      seconds += time.tv_sec + time.tv_usec * 1e-6;
  }
  return seconds;
}

void writeFile(const std::string &path, llvm::StringRef text) {
  kOrExit(llvm::writeToOutput(path, [&](llvm::raw_ostream &out) {
    out << text;
    return llvm::Error::success();
  }));
}

/// mlir-reduce keeps what its script exits 1 on: here, what `nestfuzz check` gives the same
/// signature. A failure leaves the case as it was.
std::string reduceWithRival(const Sample &sample, const std::string &scratch) {
  writeFile(scratch + "/header", printHeader(sample.input.header));
  writeFile(scratch + "/case.mlir", sample.input.text);
  std::string script = scratch + "/interesting";
  writeFile(script,
            llvm::formatv("#!/bin/sh\n! cat {0}/header \"$1\" | ./nestfuzz check - --oracle trace "
                          "--timeout 1 --json 2>&1 | grep -qF '\"signature\":\"{1}\"'\n",
                          scratch, sample.signature)
                .str());
  kOrExit(llvm::errorCodeToError(fs::setPermissions(script, fs::owner_all)));
  process::ProgramResult result =
      kOrExit(process::runProgram(rival,
                                  {scratch + "/case.mlir", "--allow-unregistered-dialect",
                                   "--reduction-tree=traversal-mode=0 test=" + script},
                                  "", kRivalLimits));
  return result.death || result.exitCode != 0 ? sample.input.text : result.output;
}

double median(std::vector<double> values) {
  llvm::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

void run() {
  Checker checker;
  llvm::SmallString<64> scratch;
  kOrExit(llvm::errorCodeToError(fs::createUniqueDirectory("reduce_benchmark", scratch)));
  std::array<std::vector<double>, 5> columns;
  auto printRow = [&](llvm::StringRef name, auto pick) {
    llvm::outs() << llvm::formatv("{0,6:f1} {1,9:f1} {2,6:f2} ", pick(columns[0]), pick(columns[1]),
                                  pick(columns[2]));
    if (!rival.empty())
      llvm::outs() << llvm::formatv("{0,12:f1} {1,6:f2} ", pick(columns[3]), pick(columns[4]));
    (llvm::outs() << " " << name << "\n").flush();
  };
  llvm::outs() << "   ops  nestfuzz      s" << (rival.empty() ? "" : "  mlir-reduce      s")
               << "  (processor time)\n";
  for (const Sample &sample : findSamples(checker)) {
    double start = processorSeconds();
    triage::Reduction reduction =
        kOrExit(triage::reduce(checker, sample.input, {.processLimits = kLimits}));
    columns[0].push_back(reduction.opsBefore);
    columns[1].push_back(reduction.opsAfter);
    columns[2].push_back(processorSeconds() - start);
    if (!rival.empty()) {
      start = processorSeconds();
      columns[3].push_back(triage::countOps(checker, reduceWithRival(sample, scratch.str().str())));
      columns[4].push_back(processorSeconds() - start);
    }
    printRow(sample.signature, [](const auto &column) { return column.back(); });
    if (prints)
      llvm::outs() << reduction.text << "\n";
  }
  if (!columns[0].empty())
    printRow("median of " + std::to_string(columns[0].size()), median);
  kOrExit(llvm::errorCodeToError(fs::remove_directories(scratch)));
}

} // namespace
} // namespace nestfuzz

int main(int argc, char **argv) {
  llvm::cl::ParseCommandLineOptions(argc, argv);
  nestfuzz::run();
}
