#include "harness/process/child.h"
#include "harness/process/post_mortem.h"
#include "harness/process/program.h"

#include "llvm/ADT/APInt.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MemAlloc.h"

#include <csignal>
#include <cstring>
#include <ctime>
#include <gmock/gmock.h>
#include <unistd.h>

namespace nestfuzz::process {
namespace {

using Cause = Death::Cause;
using testing::Contains;

Death deathOf(llvm::function_ref<void()> work, Limits limits = {}) {
  ChildResult result = runInChild(limits, [&](llvm::raw_ostream &) {
    SubjectScope outer("outer");
    SubjectScope inner("inner");
    work();
  });
  EXPECT_TRUE(result.death);
  return result.death.value_or(Death{});
}

void spin(double seconds) {
  for (clock_t start = clock(); clock() - start < seconds * CLOCKS_PER_SEC;) {
  }
}

int recurse(int depth) {
  volatile int kept = depth;
  return depth < 0 ? 0 : recurse(depth + 1) + kept;
}

TEST(Child, ReturnsMoreOutputThanAPipeHolds) {
  std::string text(1 << 20, 'x');
  ChildResult result = runInChild({}, [&](llvm::raw_ostream &out) { out << text; });
  EXPECT_FALSE(result.death);
  EXPECT_EQ(result.output, text);
}

TEST(Child, KeepsFlushedOutputAndBlamesNobodyOutsideAScope) {
  ChildResult result = runInChild({}, [](llvm::raw_ostream &out) {
    {
      SubjectScope closed("pass");
    }
    (out << "first").flush();
    std::abort();
  });
  EXPECT_EQ(result.output, "first");
  ASSERT_TRUE(result.death);
  EXPECT_EQ(result.death->subject, "");
}

TEST(Child, NamesTheSharedLibraryFunctionThatCrashed) {
  Death death = deathOf([] { llvm::APInt::tcSet(nullptr, 1, 1); });
  EXPECT_EQ(death.cause, Cause::Crash);
  EXPECT_EQ(death.subject, "inner");
  EXPECT_EQ(death.detail, "Segmentation fault");
  EXPECT_THAT(death.frames, Contains("llvm::APInt::tcSet"));
}

TEST(Child, QuotesAFatalError) {
  EXPECT_EQ(deathOf([] { llvm::report_fatal_error("no way"); }).detail, "LLVM ERROR: no way");
  EXPECT_EQ(deathOf([] { llvm::report_fatal_error("quiet", false); }).detail, "LLVM ERROR: quiet");
}

TEST(Child, RecognisesAStackOverflow) {
  Death death = deathOf([] { recurse(0); });
  EXPECT_EQ(death.cause, Cause::Crash);
  EXPECT_EQ(death.detail, "stack overflow");
}

TEST(Child, RecognisesAHang) {
  Death death = deathOf([] { spin(60); }, {.seconds = 0.05});
  EXPECT_EQ(death.cause, Cause::Hang);
  EXPECT_EQ(death.subject, "inner");
}

TEST(Child, TimesEachScopeApartAndOnlyOnTheProcessor) {
  ChildResult result = runInChild({.seconds = 0.1}, [](llvm::raw_ostream &) {
    spin(0.15);
    for (int round = 0; round < 5; ++round) {
      SubjectScope scope("pass");
      spin(0.03);
    }
    SubjectScope scope("pass");
    usleep(150'000);
  });
  EXPECT_FALSE(result.death);
}

TEST(Child, RecognisesGrowingAndSuddenDemandsForMemory) {
  auto grow = [] {
    for (int block = 0; block < 2000; ++block) {
      void *volatile memory = llvm::safe_malloc(1 << 20);
      std::memset(memory, 1, 1 << 20);
    }
  };
  EXPECT_EQ(deathOf(grow, {.megabytes = 32}).cause, Cause::OutOfMemory);
  auto demand = [] { [[maybe_unused]] void *volatile memory = llvm::safe_malloc(1ULL << 60); };
  EXPECT_EQ(deathOf(demand).cause, Cause::OutOfMemory);
}

TEST(Child, DoesNotBlameTheSubjectForASignalFromOutside) {
  EXPECT_EQ(deathOf([] { raise(SIGKILL); }).subject, "");
}

TEST(Child, SupervisesChildrenOfItsOwn) {
  ChildResult result = runInChild({}, [](llvm::raw_ostream &out) {
    out << deathOf([] { spin(60); }, {.seconds = 0.03}).subject;
  });
  EXPECT_FALSE(result.death);
  EXPECT_EQ(result.output, "inner");
}

TEST(PostMortem, StripsFunctionNames) {
  EXPECT_EQ(bareFunctionName("std::optional<long> a::B<int, c<d>>::f<(E)1>(int) const"), "a::B::f");
  EXPECT_EQ(bareFunctionName("(anonymous namespace)::P::run()"), "P::run");
  EXPECT_EQ(bareFunctionName("a::operator<<(int)"), "a::operator<<");
}

ProgramResult runShell(const std::string &script, Limits limits = {}) {
  return llvm::cantFail(runProgram("sh", {"-c", script}, "input", limits));
}

TEST(Program, PassesInputOutputAndStatus) {
  ProgramResult result = runShell("cat; echo oops >&2; exit 3");
  EXPECT_EQ(result.output, "input");
  EXPECT_EQ(result.errors, "oops\n");
  EXPECT_EQ(result.exitCode, 3);
  EXPECT_FALSE(result.death);
}

TEST(Program, TellsDeathsApart) {
  EXPECT_EQ(runShell("kill -SEGV $$").death.value().detail, "Segmentation fault");
  EXPECT_EQ(runShell("sleep 60; true", {.seconds = 0.1}).death.value().cause, Cause::Hang);
  EXPECT_EQ(runShell("(while :; do :; done); true", {.seconds = 0.1}).death.value().cause,
            Cause::Hang);
  EXPECT_EQ(runShell("head -c 2000m /dev/zero | tail", {.megabytes = 32}).death.value().cause,
            Cause::OutOfMemory);
}

} // namespace
} // namespace nestfuzz::process
