// `--opt`, `--baseline` and `bisect`, on scripts that stand for good, faulty and broken builds.
#include "harness/process/program.h"
#include "harness/report/folder/folder.h"
#include "third_party/mlir_compat.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <gmock/gmock.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <thread>

namespace nestfuzz::campaign {
namespace {

namespace fs = llvm::sys::fs;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Arguments = std::vector<std::string>;

constexpr const char *kGood = "mlir-opt-22";

/// LICM is wrong on the first in every release.
constexpr const char *kFunctions = R"(func.func @old(%A: memref<4xi32>, %n: index, %v: i32) {
  affine.for %i = 0 to %n {
    affine.store %v, %A[2] : memref<4xi32>
  }
  return
}
func.func @difference(%x: i32, %y: i32) -> i32 {
  %square = arith.muli %x, %x : i32
  %d = arith.subi %square, %y : i32
  return %d : i32
}
)";

std::string textOf(const llvm::Twine &path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

class TwoBuilds : public testing::Test {
protected:
  static process::ProgramResult nestfuzz(const Arguments &arguments,
                                         llvm::StringRef input = kFunctions) {
    return llvm::cantFail(process::runProgram("./nestfuzz", arguments, input, {900, 8192}));
  }

  process::ProgramResult fuzz(Arguments arguments) const {
    arguments.insert(arguments.begin(), {"fuzz", "--no-seeds", "--seed=1", "--out", out.path("")});
    return nestfuzz(arguments);
  }

  std::string script(llvm::StringRef name, const llvm::Twine &body) const {
    llvm::cantFail(folder.write(name, ("#!/bin/bash\nset -o pipefail\n" + body + "\n").str()));
    EXPECT_FALSE(fs::setPermissions(folder.path(name), fs::owner_all));
    return folder.path(name);
  }

  /// A good build, but for what it does when asked for LICM.
  std::string underLicm(llvm::StringRef name, const llvm::Twine &body) const {
    return script(name, "[[ $* == *-code-motion* ]] || exec mlir-opt-22 \"$@\"\n" + body);
  }

  std::string faulty() const {
    return underLicm("faulty", R"(mlir-opt-22 "$@" | sed 's/arith.subi/arith.addi/')");
  }

  std::vector<Finding> findings() const { return llvm::cantFail(out.readFindings()); }

  Folder folder{testing::TempDir() + testing::UnitTest::GetInstance()->current_test_info()->name()};
  Folder out{folder.path("out")};
};

TEST_F(TwoBuilds, CheckFailsOnlyForARegression) {
  for (const char *baseline : {kGood, "linked"}) {
    auto result = nestfuzz({"check", "-", "--json", "--opt", faulty(), "--baseline", baseline});
    EXPECT_EQ(result.exitCode, 1) << result.errors;
    auto [old, regression] = llvm::StringRef(result.output).split('\n');
    EXPECT_THAT(old.str(), HasSubstr(R"("baseline":"fails")"));
    EXPECT_THAT(regression.str(), HasSubstr(R"("baseline":"ok")"));
  }
  auto same = nestfuzz({"check", "-", "--baseline", kGood});
  EXPECT_EQ(same.exitCode, 0);
  EXPECT_THAT(same.output, AllOf(HasSubstr("warning: @old"), HasSubstr("no regression")));
}

TEST_F(TwoBuilds, ABaselineWithoutThePassExcusesNothing) {
  std::string lacking = underLicm("lacking", "echo 'error: no such pass' >&2; exit 1");
  auto result = nestfuzz({"check", "-", "--baseline", lacking});
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.errors, HasSubstr("the baseline cannot run"));
}

TEST_F(TwoBuilds, OnlyASteadyCrashIsARegression) {
  std::string steady = underLicm("steady", "kill -SEGV $$");
  // As a use of freed memory: harmless while that still holds what it held.
  std::string unsteady =
      underLicm("unsteady", R"([[ -n $GLIBC_TUNABLES ]] || kill -SEGV $$; mlir-opt-22 "$@")");
  auto check = [](const std::string &tool, const std::string &baseline) {
    return nestfuzz({"check", "-", "--function=difference", "--opt", tool, "--baseline", baseline});
  };
  EXPECT_EQ(check(steady, kGood).exitCode, 1);
  auto result = check(unsteady, kGood);
  EXPECT_EQ(result.exitCode, 0);
  EXPECT_THAT(result.output, HasSubstr("this is unsteady"));
  std::string latent =
      underLicm("latent", R"([[ -z $GLIBC_TUNABLES ]] || kill -SEGV $$; mlir-opt-22 "$@")");
  EXPECT_EQ(check(steady, latent).exitCode, 0);
}

TEST_F(TwoBuilds, TheReducerKeepsTheBaselineRight) {
  auto result = nestfuzz({"reduce", "-", "--opt", faulty(), "--baseline", kGood});
  ASSERT_EQ(result.exitCode, 0) << result.errors;
  EXPECT_THAT(result.output,
              AllOf(HasSubstr("arith.subi"), Not(HasSubstr("muli")), Not(HasSubstr("affine.for"))));
  EXPECT_THAT(nestfuzz({"reduce", "-", "--baseline", kGood}).errors,
              HasSubstr("there is no regression to keep"));
}

TEST_F(TwoBuilds, ACampaignCallsOnlyRegressionsNewAndShowsBothOutputs) {
  Arguments arguments = {"--target=licm", "--runs=120", "--fail-on-new", "--oracle=trace",
                         "--baseline",    kGood,        "--opt"};
  arguments.push_back(faulty());
  auto result = fuzz(arguments);
  ASSERT_EQ(result.exitCode, 1) << result.errors;
  for (const Finding &finding : findings()) {
    SCOPED_TRACE(finding.name());
    EXPECT_TRUE(finding.reduced);
    EXPECT_EQ(finding.verdict.baseline, finding.known ? BaselineAnswer::Fails : BaselineAnswer::Ok);
    if (finding.known)
      continue;
    std::string path = out.findingPath(finding.name());
    EXPECT_THAT(textOf(path + "/report.md"),
                AllOf(HasSubstr(finding.afterText), HasSubstr(finding.baselineText)));
    EXPECT_THAT(finding.baselineText, HasSubstr("arith.subi"));
    EXPECT_EQ(nestfuzz({"check", path + "/case.mlir", "--opt", kGood}).exitCode, 0);
  }
  // Once the fault is mended, the same folder passes.
  script("faulty", R"(exec mlir-opt-22 "$@")");
  arguments[1] = "--runs=0";
  EXPECT_EQ(fuzz(arguments).exitCode, 0);
}

TEST_F(TwoBuilds, KnownBugsAreThoseThatAToolHasWhateverItsVersion) {
  std::string renamed = script("renamed", R"(
[[ $1 != --version ]] || { echo 'LLVM version 23.0.0git'; exit; }
exec mlir-opt-22 "$@")");
  auto result = fuzz({"--target=licm", "--runs=100", "--oracle=trace", "--opt", renamed});
  ASSERT_EQ(result.exitCode, 0) << result.errors;
  auto isFromEmptyLoop = [](const Finding &finding) {
    return llvm::StringRef(finding.verdict.signature).ends_with("from-empty-loop");
  };
  std::vector<Finding> found = findings();
  ASSERT_TRUE(llvm::any_of(found, isFromEmptyLoop));
  for (const Finding &finding : llvm::make_filter_range(found, isFromEmptyLoop))
    EXPECT_TRUE(finding.known) << finding.name();

  // A build whose LICM does nothing has none of its bugs.
  script("renamed", R"(
[[ $1 != --version ]] || { echo 'LLVM version 23.0.0git'; exit; }
exec mlir-opt-22 "${@/affine-loop-invariant-code-motion/}")");
  ASSERT_EQ(fuzz({"--target=licm", "--runs=0", "--opt", renamed}).exitCode, 0);
  for (const Finding &finding : findings())
    EXPECT_FALSE(finding.known) << finding.name();
}

TEST_F(TwoBuilds, BisectSaysWhereItBrokeAndExitsByTheLastTool) {
  llvm::StringRef program =
      llvm::StringRef(kFunctions).substr(llvm::StringRef(kFunctions).rfind("func.func"));
  std::string broken = script("broken", "exit 1");
  auto result = nestfuzz({"bisect", "-", "mlir-opt-19", broken, faulty(), "linked"}, program);
  EXPECT_EQ(result.exitCode, 0);
  EXPECT_THAT(result.output, AllOf(HasSubstr(broken + ": cannot tell"),
                                   HasSubstr("broke between mlir-opt-19 and " + faulty()),
                                   HasSubstr("fixed between " + faulty() + " and linked")));
  EXPECT_EQ(nestfuzz({"bisect", "-", faulty()}, program).exitCode, 1);
  for (const std::string &tool : {broken, folder.path("not-built")})
    EXPECT_EQ(nestfuzz({"bisect", "-", kGood, tool}, program).exitCode, 125);
}

TEST_F(TwoBuilds, AToolThatCannotBeJudgedIsAnErrorWithItsCause) {
  const std::pair<const char *, const char *> faults[] = {
      {"echo 'hello, world'", "hello"},
      {"echo 'error: no licence' >&2; exit 1", "no licence"},
      {"echo 'module {}'", "function"},
      {"sleep 100", "time|no end"}};
  for (auto [body, cause] : faults) {
    SCOPED_TRACE(body);
    std::string tool = script("tool", body);
    auto checked = nestfuzz({"check", "-", "--timeout=0.1", "--opt", tool});
    EXPECT_EQ(checked.exitCode, 2);
    EXPECT_THAT(checked.errors, testing::ContainsRegex(cause));
    auto fuzzed =
        fuzz({"--runs=4", "--no-known", "--timeout=0.3", "--opt", underLicm("tool", body)});
    // A hang that is confirmed is the pass's, and a finding.
    if (!findings().empty())
      continue;
    EXPECT_EQ(fuzzed.exitCode, 2);
    EXPECT_THAT(fuzzed.errors, AllOf(HasSubstr("judged nothing"), testing::ContainsRegex(cause)));
  }
}

TEST_F(TwoBuilds, APipelineThatNeverRunsIsAnError) {
  // Without an end of its own.
  auto result = fuzz({"-p=transform-interpreter"});
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.errors, HasSubstr("transform-interpreter gave up"));
  EXPECT_THAT(fuzz({"-p=gpu.module(cse)"}).errors, HasSubstr("never runs"));
}

TEST_F(TwoBuilds, APipelineOnSeveralLinesKeepsItsFindings) {
  ASSERT_EQ(fuzz({"--runs=100", "--oracle=trace", "-p",
                  "builtin.module(\n  func.func(affine-loop-invariant-code-motion)\n)\n"})
                .exitCode,
            0);
  ASSERT_THAT(findings(), Not(IsEmpty()));
  EXPECT_EQ(nestfuzz({"check", out.findingPath(findings()[0].name()) + "/case.mlir"}).exitCode, 1);
}

TEST_F(TwoBuilds, FormsThatAToolCannotReadBecomeRare) {
  std::string tool = script("older", R"(sed 's/ gpu\./ gpv./' | mlir-opt-22 "$@")");
  auto result = fuzz({"--runs=100", "--no-known", "--oracle=trace", "--target=cse", "--opt", tool});
  EXPECT_THAT(result.errors, HasSubstr("forms of the feature gpu"));
  EXPECT_LE(llvm::cantFail(out.readStats()).rejected, 2U);
}

TEST_F(TwoBuilds, AShortCampaignStillRunsEveryTarget) {
  ASSERT_EQ(
      fuzz({"--time=0.01", "--no-known", "--target=cse,lower-affine,normalize", "--opt", kGood})
          .exitCode,
      0);
  Stats stats = llvm::cantFail(out.readStats());
  for (const char *target : {"cse", "lower-affine", "normalize"})
    EXPECT_GT(stats.targets[target].valid, 0U) << target;
}

TEST_F(TwoBuilds, AFindingHasOneNameLinkedAndThroughATool) {
  // The custom form leaves out the scope's terminator.
  constexpr const char *kProgram = R"(func.func @f(%A: memref<1xi32>, %v: i32, %n: index) {
    affine.for %i = 0 to %n { affine.store %v, %A[0] : memref<1xi32> }
    memref.alloca_scope { }
    return
  })";
  std::string tool = "mlir-opt-" + std::to_string(compat::kMlirMajorVersion);
  for (const char *pipeline :
       {"affine-loop-invariant-code-motion", "cse,affine-loop-invariant-code-motion,lower-affine"})
    EXPECT_EQ(nestfuzz({"check", "-", "--json", "-p", pipeline, "--opt", tool}, kProgram).output,
              nestfuzz({"check", "-", "--json", "-p", pipeline}, kProgram).output);
}

TEST_F(TwoBuilds, TheChildrenOfAScriptEndWithNestfuzz) {
  // Orphans become our children, so that waiting for them would never end if one lived on.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::string tool = underLicm("tool", R"(setsid sleep 5000 & touch "$0.started"; sleep 5000)");
  for (int signal : {SIGINT, SIGKILL}) {
    ASSERT_FALSE(fs::remove(tool + ".started"));
    llvm::cantFail(folder.write("case.mlir", kFunctions));
    pid_t pid = llvm::sys::ExecuteNoWait("./nestfuzz",
                                         {"./nestfuzz", "check", folder.path("case.mlir"),
                                          "--timeout=5000", "--opt", tool},
                                         std::nullopt)
                    .Pid;
    while (waitpid(pid, nullptr, WNOHANG) == 0 && !fs::exists(tool + ".started"))
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    ASSERT_EQ(kill(pid, signal), 0);
    while (wait(nullptr) > 0) {
    }
    EXPECT_EQ(errno, ECHILD);
  }
}

} // namespace
} // namespace nestfuzz::campaign
