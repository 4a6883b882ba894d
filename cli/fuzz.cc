// nestfuzz fuzz
#include "cli/check_flags.h"
#include "cli/feature_flags.h"
#include "cli/seeds.h"
#include "fuzzers/campaign/campaign.h"
#include "fuzzers/campaign/refusals.h"
#include "fuzzers/campaign/selection.h"
#include "fuzzers/engine/edges.h"
#include "harness/cause/known_findings.h"
#include "harness/check/isolated.h"

#include "llvm/Support/Process.h"

namespace nestfuzz::cli {
namespace {

namespace cl = llvm::cl;

/// With what it inherits, a worker then stays under 1 GB.
constexpr uint64_t kDefaultMegabytes = 750;
constexpr unsigned kMostJobs = 256;

struct FuzzFlags {
  explicit FuzzFlags(Command &command) : command(command) {}

  Command &command;
  cl::sub sub{command.options};
  cl::list<std::string> targets{"target", sub, cl::value_desc("NAME"), cl::CommaSeparated,
                                cl::desc("What to fuzz, or 'all' (default: licm and dependence)")};
  cl::opt<double> time{"time", sub, cl::value_desc("S"), cl::desc("Stop after this many seconds")};
  cl::opt<uint64_t> runs{"runs", sub, cl::value_desc("N"),
                         cl::desc("Stop after this many programs; with one job, a seed repeats")};
  cl::opt<unsigned> jobs{"jobs", sub, cl::value_desc("N"), cl::init(1),
                         cl::desc("Workers that share the corpus (default: 1)")};
  cl::opt<uint64_t> seed{"seed", sub, cl::value_desc("N"),
                         cl::desc("Decides the programs (default: a random one)")};
  cl::opt<std::string> out{"out", sub, cl::value_desc("DIR"), cl::init("nestfuzz-out"),
                           cl::desc("The folder to fill or resume (default: nestfuzz-out)")};
  cl::opt<bool> noSeeds{"no-seeds", sub, cl::desc("Start without the built-in seed programs")};
  cl::list<std::string> seeds{"seeds", sub, cl::value_desc("DIR"),
                              cl::desc("Also start from the functions in these files")};
  cl::opt<bool> onlySeeds{"only-seeds", sub, cl::desc("Make no programs but mutants of --seeds")};
  FeatureFlags features{command};
  cl::opt<bool> noKnown{"no-known", sub, cl::desc("Forget the built-in known findings")};
  cl::list<std::string> known{"known", sub, cl::value_desc("DIR"),
                              cl::desc("Also count the cases in this folder as known")};
  cl::opt<bool> failOnNew{"fail-on-new", sub, cl::desc("Exit 1 if a finding is not a known one")};
  cl::opt<double> solverShare{"solver-share", sub, cl::value_desc("FRACTION"),
                              cl::init(campaign::Options().solverShare),
                              cl::desc("The most of the work that goes to proofs (default: 0.25)")};
  cl::opt<engine::Feedback> feedback{
      "feedback", sub, cl::init(engine::Feedback::All), cl::desc("What guides the campaign"),
      cl::values(clEnumValN(engine::Feedback::All, "all", "Both kinds (the default)"),
                 clEnumValN(engine::Feedback::Semantic, "semantic",
                            "What a program holds, what the pass did and what its runs did"),
                 clEnumValN(engine::Feedback::Edges, "edges", "An instrumented MLIR's edges"),
                 clEnumValN(engine::Feedback::None, "none",
                            "Nothing: every program is fresh, and all targets get the same time"))};
  CheckFlags check{command};
};

llvm::Error validate(const FuzzFlags &flags) {
  if (flags.time.getNumOccurrences() && !(flags.time > 0))
    return llvm::createStringError("--time must be a positive number of seconds");
  if (flags.jobs < 1 || flags.jobs > kMostJobs)
    return llvm::createStringError("--jobs must be from 1 to " + llvm::Twine(kMostJobs));
  if (!(flags.solverShare >= 0 && flags.solverShare < 1))
    return llvm::createStringError("--solver-share must be at least 0 and below 1");
  if (flags.out.empty())
    return llvm::createStringError("--out must name a folder");
  if (flags.feedback == engine::Feedback::Edges && engine::edgeCounters().empty())
    return llvm::createStringError("--feedback edges needs a build with --config=instrumented");
  return llvm::Error::success();
}

llvm::Expected<campaign::Options> optionsOf(const FuzzFlags &flags) {
  if (llvm::Error error = validate(flags))
    return error;
  campaign::Options options{.baselineTool = flags.check.baselineTool(),
                            .folder = flags.out,
                            .jobs = flags.jobs,
                            .seed = flags.seed,
                            .usesSeeds =
                                !flags.noSeeds && !flags.onlySeeds && flags.features.empty(),
                            .onlyMutates = flags.onlySeeds,
                            .feedback = flags.feedback,
                            .solverShare = flags.solverShare};
  if (flags.time.getNumOccurrences())
    options.seconds = flags.time;
  if (flags.runs.getNumOccurrences())
    options.runs = flags.runs;
  if (!flags.seed.getNumOccurrences())
    options.seed = llvm::sys::Process::GetRandomNumber();

  CheckOptions &check = options.check;
  if (llvm::Error error = flags.check.toOptions().moveInto(check))
    return error;
  if (!flags.command.options.OptionsMap.lookup("memory-limit")->getNumOccurrences())
    check.processLimits.megabytes = kDefaultMegabytes;
  if (!check.pipeline.empty()) {
    auto recipe = selectRecipe({}, check);
    if (!recipe)
      return recipe.takeError();
    check.pipeline = recipe->text();
  }
  options.mlirVersion = check.compiler->version();
  if (llvm::Error error = campaign::selectTargets(flags.targets, check).moveInto(options.targets))
    return error;
  for (targets::Target &target : options.targets)
    if (llvm::Error error = flags.features.applyTo(target.policy))
      return error;

  if (!flags.noKnown)
    options.builtInKnown = builtInKnownCases();
  for (const std::string &directory : flags.known) {
    auto cases = readKnownCases(directory);
    if (!cases)
      return cases.takeError();
    llvm::append_range(options.usersKnown, *cases);
  }
  return options;
}

} // namespace

llvm::Expected<ExitCode> runFuzz(Command &command) {
  FuzzFlags flags(command);
  if (llvm::Error error = command.parse())
    return error;
  auto options = optionsOf(flags);
  if (!options)
    return options.takeError();
  Checker checker;
  // An unknown pass would otherwise show only as the rejection of every program.
  if (!options->check.pipeline.empty()) {
    Case empty = parseCase("func.func @f() {\n  return\n}\n", "-p");
    if (llvm::Error error = checkIsolated(checker, empty, options->check).takeError())
      return error;
  }
  if (llvm::Error error = addSeeds(std::vector<std::string>(flags.seeds.begin(), flags.seeds.end()),
                                   checker, *options))
    return error;
  campaign::avoidRefusedFeatures(*options, checker);
  auto newFindings = campaign::runCampaign(*options, checker);
  if (!newFindings)
    return newFindings.takeError();
  return flags.failOnNew && *newFindings > 0 ? kFinding : kSuccess;
}

} // namespace nestfuzz::cli
