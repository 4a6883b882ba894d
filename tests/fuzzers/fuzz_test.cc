// `nestfuzz fuzz` and the libFuzzer targets, as users run them.
#include "harness/process/program.h"
#include "harness/report/folder/folder.h"
#include "third_party/mlir_compat.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <gmock/gmock.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <thread>

namespace nestfuzz::campaign {
namespace {

namespace fs = llvm::sys::fs;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Arguments = std::vector<std::string>;

const std::string kHoistLoads = "--load-pass-plugin=docs/plugin/hoist_loads.so";
const std::string kFaultyPasses = "--load-pass-plugin=tests/fuzzers/faulty_passes.so";

process::ProgramResult run(llvm::StringRef program, const Arguments &arguments) {
  return llvm::cantFail(process::runProgram(program, arguments, "", {900, 8192}));
}

std::string textOf(const llvm::Twine &path) {
  auto buffer = llvm::MemoryBuffer::getFileAsStream(path);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

std::vector<std::string> textsIn(const llvm::Twine &directory) {
  std::vector<std::string> texts;
  for (NamedText &file : llvm::cantFail(readCasesIn(directory)))
    texts.push_back(std::move(file.text));
  return texts;
}

class InScratchFolder : public testing::Test {
protected:
  static Folder scratch(llvm::StringRef name) {
    const testing::TestInfo &test = *testing::UnitTest::GetInstance()->current_test_info();
    return Folder(testing::TempDir() + test.name() + "/" + name.str());
  }
};

class Campaign : public InScratchFolder {
protected:
  static Arguments commandFor(const Folder &folder, Arguments arguments) {
    arguments.insert(arguments.begin(),
                     {"fuzz", "--no-seeds", "--seed=1", "--out", folder.path("")});
    return arguments;
  }

  process::ProgramResult fuzz(const Arguments &arguments) {
    return run("./nestfuzz", commandFor(out, arguments));
  }

  /// Starts a campaign without an end, and returns once it has saved stats of some work.
  pid_t startEndless() {
    Arguments arguments = commandFor(out, {"--jobs=2", "-p=hoist-loads", kHoistLoads});
    std::vector<llvm::StringRef> words = {"./nestfuzz"};
    llvm::append_range(words, arguments);
    llvm::cantFail(logs.write("stdout", ""));
    std::string log = logs.path("stdout");
    pid_t pid = llvm::sys::ExecuteNoWait(words[0], words, std::nullopt, {{}, log, {}}).Pid;
    while (waitpid(pid, nullptr, WNOHANG) == 0 &&
           !(out.hasStats() && stats().executions > 0 && !findings().empty()))
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    return pid;
  }

  Stats stats() const { return llvm::cantFail(out.readStats()); }
  std::vector<Finding> findings() const { return llvm::cantFail(out.readFindings()); }

  Folder out = scratch("out"), logs = scratch("logs");
};

TEST_F(Campaign, FindsReducesAndReportsAPluginsBugAndThenKnowsIt) {
  auto result = fuzz({"--runs=60", "-p=hoist-loads", kHoistLoads, "--fail-on-new"});
  ASSERT_EQ(result.exitCode, 1) << result.errors;
  EXPECT_EQ(stats().executions, 60U);
  EXPECT_EQ(stats().targets.at("custom").executions, 60U);
  EXPECT_GT(stats().changed, 0U);
  EXPECT_THAT(stats().ownFaults, IsEmpty());

  Folder known = scratch("known");
  ASSERT_THAT(findings(), Not(IsEmpty()));
  for (const Finding &finding : findings()) {
    const std::string &signature = finding.verdict.signature;
    EXPECT_THAT(finding.caseText, HasSubstr("// trigger: pass=hoist-loads "));
    EXPECT_THAT(result.output, HasSubstr(signature));
    EXPECT_THAT(textOf(out.path("index.html")), HasSubstr(signature));
    EXPECT_THAT(textOf(out.findingPath(signature) + "/report.md"), HasSubstr("hoist-loads"));
    EXPECT_TRUE(finding.reduced);
    EXPECT_LT(finding.caseText.size(), finding.originalText.size());
    auto replay = run("./nestfuzz",
                      {"check", "--json", kHoistLoads, out.findingPath(signature) + "/case.mlir"});
    EXPECT_EQ(replay.exitCode, 1);
    EXPECT_THAT(replay.output, HasSubstr('"' + signature + '"'));
    // A dropped-in file needs no `signature` line.
    llvm::StringRef program = finding.caseText;
    llvm::cantFail(known.write(signature + ".mlir", program.substr(program.find("func.func @"))));
  }

  ASSERT_EQ(run("cp", {"-R", out.path("findings"), logs.path("")}).exitCode, 0);
  for (const std::string &folder : {known.path(""), logs.path("")}) {
    result = fuzz({"--runs=0", "-p=hoist-loads", kHoistLoads, "--fail-on-new", "--known", folder});
    EXPECT_EQ(result.exitCode, 0) << result.errors;
    EXPECT_THAT(result.output, HasSubstr("Findings: 0 new"));
  }
  EXPECT_EQ(fuzz({"--runs=0", "-p=hoist-loads", kHoistLoads, "--fail-on-new"}).exitCode, 1);
}

TEST_F(Campaign, AKnownSymptomWithoutItsTriggerIsNew) {
  auto fuzzKnowing = [&](llvm::StringRef facts) {
    llvm::cantFail(
        logs.write("bug.mlir", "// expect: crash\n// upstream: there#1\n// caveat: Perhaps."
                               "\n// trigger: pass=crash-on-alloc crash " +
                                   facts.str()));
    out = scratch(facts);
    fuzz({"--runs=30", "-p=crash-on-alloc", kFaultyPasses, "--known", logs.path("")});
    return findings();
  };
  auto reportOf = [&](const Finding &finding) {
    return textOf(out.findingPath(finding.name()) + "/report.md");
  };
  std::vector<Finding> found = fuzzKnowing("op=memref.alloc");
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].knownAs, "bug");
  EXPECT_THAT(reportOf(found[0]), testing::AllOf(HasSubstr("there#1"), HasSubstr("Perhaps.")));

  // Nearly every program has a loop, which only reduction shows to be beside the point.
  found = fuzzKnowing("op=affine.for");
  ASSERT_EQ(found.size(), 1U);
  EXPECT_FALSE(found[0].known);
  EXPECT_THAT(found[0].resembles, testing::ElementsAre("bug"));
  EXPECT_THAT(found[0].caseText,
              HasSubstr("// trigger: pass=crash-on-alloc crash op=memref.alloc\n"));
  EXPECT_THAT(reportOf(found[0]), Not(HasSubstr("there#1")));
}

TEST_F(Campaign, OneSeedGivesTheSameCorpusAndFindingsTwice) {
  auto outcomeOf = [&](llvm::StringRef name) {
    out = scratch(name);
    EXPECT_EQ(fuzz({"--runs=150", "--target=licm", "--no-known"}).exitCode, 0);
    std::vector<std::string> texts = textsIn(out.path("corpus/licm"));
    EXPECT_GT(stats().solverChecks, 0U);
    for (const Finding &finding : findings())
      texts.push_back(finding.caseText + finding.originalText);
    return texts;
  };
  std::vector<std::string> first = outcomeOf("first");
  EXPECT_GT(first.size(), 20U);
  EXPECT_EQ(outcomeOf("second"), first);
}

TEST_F(Campaign, OutlivesCrashesAndHangs) {
  for (auto [pass, kind] : {std::pair("crash-on-alloc", FindingKind::Crash),
                            std::pair("hang-on-alloc", FindingKind::Hang)}) {
    out = scratch(pass);
    auto result = fuzz({"--runs=60", "--timeout=0.05", "-p", pass, kFaultyPasses});
    ASSERT_EQ(result.exitCode, 0) << result.errors;
    EXPECT_EQ(stats().executions, 60U);
    EXPECT_GT(stats().deaths, 1U);
    ASSERT_EQ(findings().size(), 1U);
    EXPECT_EQ(findings()[0].verdict.kind, kind);
    EXPECT_THAT(findings()[0].caseText, HasSubstr("memref.alloc"));
  }
}

TEST_F(Campaign, KeepsASecondOneOutAndStopsCleanlyOnCtrlC) {
  pid_t pid = startEndless();
  auto second = fuzz({"--runs=1"});
  EXPECT_EQ(second.exitCode, 2);
  EXPECT_THAT(second.errors, HasSubstr("another campaign is using"));

  // `timeout` sends its signal twice.
  kill(pid, SIGINT);
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
  kill(pid, SIGINT);
  int status = -1;
  waitpid(pid, &status, 0);
  EXPECT_EQ(status, 0);
  EXPECT_THAT(textOf(logs.path("stdout")), HasSubstr("Findings: "));
  EXPECT_EQ(stats().corpus, textsIn(out.path("corpus/custom")).size());
}

TEST_F(Campaign, LeavesNoWorkerAfterKillAndResumesWithAllItHad) {
  // Orphans become our children, so that waiting for them would never end if one lived on.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  pid_t pid = startEndless();
  kill(pid, SIGKILL);
  int status = 0;
  while (wait(&status) > 0) {
  }
  Stats before = stats();
  std::vector<std::string> corpus = textsIn(out.path("corpus/custom"));
  size_t findingCount = findings().size();

  auto result = fuzz({"--runs=10", "-p=hoist-loads", kHoistLoads});
  ASSERT_EQ(result.exitCode, 0) << result.errors;
  EXPECT_THAT(
      result.errors,
      HasSubstr(
          llvm::formatv("{0} corpus entries and {1} findings", corpus.size(), findingCount).str()));
  EXPECT_EQ(stats().executions, before.executions + 10);
  EXPECT_THAT(textsIn(out.path("corpus/custom")), testing::IsSupersetOf(corpus));
  for (const Finding &finding : findings())
    EXPECT_TRUE(finding.reduced) << finding.verdict.signature;
}

TEST_F(Campaign, AFailedWriteEndsItAndLeavesNoHalfWrittenFile) {
  ASSERT_EQ(fuzz({"--runs=10", "--target=cse"}).exitCode, 0);
  std::string statsText = textOf(out.path("stats.json"));
  Arguments arguments = commandFor(out, {"--runs=10", "--target=cse"});
  arguments.insert(arguments.begin(), {"--fsize=100", "./nestfuzz"});
  auto result = run("prlimit", arguments);
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.errors, HasSubstr("cannot write '" + out.path("stats.json")));
  EXPECT_EQ(textOf(out.path("stats.json")), statsText);
  EXPECT_EQ(fuzz({"--runs=10", "--target=cse"}).exitCode, 0);
  EXPECT_EQ(stats().executions, 20U);
}

TEST_F(Campaign, BatchesAToolAndCountsWhatItRejects) {
  std::string tool = logs.path("picky-opt");
  llvm::cantFail(logs.write("picky-opt", R"(#!/bin/sh
echo >> "$0.starts"
sed 's/memref.alloc(/memref.allok(/' | mlir-opt-22 "$@"
)"));
  ASSERT_FALSE(fs::setPermissions(tool, fs::owner_all));
  auto result =
      fuzz({"--runs=200", "--target=lower-affine,dependence", "--no-known", "--opt", tool});
  ASSERT_EQ(result.exitCode, 0) << result.errors;
  EXPECT_THAT(result.errors, HasSubstr("--opt leaves out dependence"));
  EXPECT_THAT(result.output, testing::ContainsRegex("rejected as input.*\n.*memref.allok"));
  EXPECT_GT(stats().rejected, 0U);
  EXPECT_GT(stats().changed, 50U);
  EXPECT_LT(textOf(tool + ".starts").size(), 50U);
}

TEST_F(Campaign, ResumesAndReportsAFolderOfFormat1) {
  ASSERT_FALSE(fs::create_directories(out.path("")));
  ASSERT_EQ(
      run("cp", {"-RL", "--no-preserve=mode", "tests/fuzzers/format1/.", out.path("")}).exitCode,
      0);
  Stats before = stats();
  std::vector<Finding> old = findings();
  ASSERT_EQ(old.size(), 13U);
  auto expectAllOnThePage = [&] {
    std::string page = textOf(out.path("index.html"));
    for (const Finding &finding : old)
      EXPECT_THAT(page, HasSubstr("findings/" + finding.name() + "/report.md"));
    EXPECT_THAT(page, HasSubstr("arith.remsi does more than it declares"));
  };
  ASSERT_FALSE(fs::remove(out.path("index.html")));
  ASSERT_EQ(run("./nestfuzz", {"report", out.path("")}).exitCode, 0);
  expectAllOnThePage();

  // A folder stays with one version of MLIR.
  before.mlirVersion = compat::kMlirVersion;
  llvm::cantFail(out.writeStats(before));
  std::vector<std::string> corpus = textsIn(out.path("corpus/licm"));
  auto result = fuzz({"--runs=5", "--target=licm"});
  ASSERT_EQ(result.exitCode, 0) << result.errors;
  EXPECT_EQ(stats().executions, before.executions + 5);
  EXPECT_THAT(textsIn(out.path("corpus/licm")), testing::IsSupersetOf(corpus));
  expectAllOnThePage();
  for (const Finding &finding : findings())
    EXPECT_TRUE(finding.known || compat::kMlirMajorVersion != 22) << finding.name();
}

TEST_F(Campaign, NamesTheCauseOfBadUsage) {
  const std::pair<Arguments, const char *> cases[] = {
      {{"--target=lcim"}, "no target 'lcim'"},
      {{"-p=no-such-pass"}, "no-such-pass"},
      {{"--opt=./no-such-opt"}, "no-such-opt"},
      {{"--opt=mlir-opt-22", "--target=dependence"}, "leaves out dependence"},
      {{"--known=no-such-folder"}, "no-such-folder"},
      {{"--known=tests/fuzzers/format1"}, "format1/findings"},
      {{"--jobs=0"}, "--jobs"},
      {{"--time=-1"}, "--time"}};
  for (const auto &[arguments, cause] : cases) {
    auto result = fuzz(arguments);
    EXPECT_EQ(result.exitCode, 2) << cause;
    EXPECT_THAT(result.errors, HasSubstr(cause));
  }
  EXPECT_FALSE(fs::exists(out.path("")));
  out = Folder("nestfuzz/under-a-file");
  auto result = fuzz({"--runs=1"});
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.errors, HasSubstr("cannot write to 'nestfuzz/under-a-file"));
}

using StandAlone = InScratchFolder;

TEST_F(StandAlone, SavesACrashFileThatReplaysEvenOnceItIsKnown) {
  Folder folder = scratch("");
  llvm::cantFail(folder.write("corpus/garbage", "ML\xefR not a program"));
  std::string crash = folder.path("crash.mlir");
  auto found = run("fuzzers/licm_fuzzer", {"--no-known", "-seed=1", "-runs=100000",
                                           "-exact_artifact_path=" + crash, folder.path("corpus")});
  ASSERT_THAT(found.errors, HasSubstr("ASSERTION FAILED: FuzzerHash="));
  std::string signature =
      llvm::StringRef(found.errors).split("FuzzerHash=").second.split('\n').first.str();
  EXPECT_THAT(run("./nestfuzz", {"check", "--json", crash}).output, HasSubstr(signature));

  llvm::cantFail(folder.write("known/bug.mlir", "// signature: " + signature + "\n"));
  std::string known = "--known=" + folder.path("known");
  auto replayed = run("fuzzers/licm_fuzzer", {"--no-known", known, crash});
  EXPECT_TRUE(replayed.death || replayed.exitCode != 0);
  EXPECT_THAT(replayed.errors, testing::ContainsRegex("crash.mlir:[0-9]+:[0-9]+: error: "));
  EXPECT_THAT(replayed.errors, HasSubstr("FuzzerHash=" + signature));

  llvm::cantFail(folder.write("inputs/crash.mlir", textOf(crash)));
  auto passed = run("fuzzers/licm_fuzzer", {"--no-known", known, "-runs=0", folder.path("inputs")});
  EXPECT_EQ(passed.exitCode, 0) << passed.errors;
  EXPECT_THAT(passed.errors, HasSubstr("known finding bug"));
}

TEST_F(StandAlone, SkipsAnInputThatWouldKillIt) {
  Folder corpus = scratch("corpus");
  llvm::cantFail(corpus.write("fatal", textOf("corpus/known/coalescing_yields_induction.mlir")));
  Arguments arguments = {"-runs=0", "-artifact_prefix=" + scratch("").path(""), corpus.path("")};
  auto result = run("fuzzers/coalescing_fuzzer", arguments);
  EXPECT_EQ(result.exitCode, 0) << result.errors;
  EXPECT_THAT(result.errors, HasSubstr("the trigger of coalescing_yields_induction"));
  arguments.emplace_back("--no-known");
  result = run("fuzzers/coalescing_fuzzer", arguments);
  EXPECT_TRUE(result.death || result.exitCode != 0);
}

TEST_F(StandAlone, MinimizesACrashFileToTheSameBug) {
  Folder folder = scratch("");
  std::string big = textOf("corpus/known/licm_alias.mlir");
  std::string filler = "  affine.for %i = 0 to 2 {\n    %1 = affine.load %arg1[%i] : "
                       "memref<2xf32, strided<[?], offset: ?>>\n  }\n";
  big.insert(big.rfind("  return"), filler + filler + filler);
  big = "// pipeline: affine-loop-invariant-code-motion\n" + big.substr(big.find("func.func @"));
  llvm::cantFail(folder.write("big.mlir", big));
  std::string small = folder.path("small.mlir");
  run("fuzzers/licm_fuzzer", {"-minimize_crash=1", "-runs=400", "-seed=1",
                              "-exact_artifact_path=" + small, folder.path("big.mlir")});
  EXPECT_LT(textOf(small).size(), big.size());
  EXPECT_THAT(run("fuzzers/licm_fuzzer", {small}).errors,
              HasSubstr("FuzzerHash=affine-licm.access-past-alias"));
}

TEST_F(StandAlone, GrowsACorpusOfProgramsFromNothing) {
  Folder corpus = scratch("corpus");
  ASSERT_FALSE(fs::create_directories(corpus.path("")));
  auto result =
      run("fuzzers/dependence_fuzzer",
          {"-seed=1", "-runs=40", "-artifact_prefix=" + scratch("").path(""), corpus.path("")});
  std::vector<std::string> texts = textsIn(corpus.path(""));
  EXPECT_THAT(texts, Not(IsEmpty())) << result.errors;
  EXPECT_THAT(texts, testing::Each(testing::StartsWith("// subject: dependence\n")));
}

} // namespace
} // namespace nestfuzz::campaign
