// What a user can tell the generator and a campaign to make, and what a campaign learns by itself.
#include "harness/report/folder/folder.h"
#include "tests/cli/running.h"

namespace nestfuzz {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::vector<std::string> generated(Arguments arguments, llvm::StringRef count = "60") {
  arguments.insert(arguments.begin(), {"gen", "--count", count.str()});
  auto result = nestfuzz(arguments);
  EXPECT_EQ(result.exitCode, 0) << arguments.back() << ": " << result.errors;
  std::vector<std::string> programs;
  for (llvm::StringRef program : llvm::split(result.output, "// -----"))
    programs.push_back(program.str());
  return programs;
}

class Steering : public testing::Test {
protected:
  process::ProgramResult fuzz(Arguments arguments) {
    arguments.insert(arguments.begin(), {"fuzz", "--seed=1", "--out", out.path("")});
    return nestfuzz(arguments);
  }

  campaign::Stats stats() const { return llvm::cantFail(out.readStats()); }

  std::vector<std::string> corpus() const {
    std::vector<std::string> texts;
    for (auto &file : llvm::cantFail(campaign::readCasesIn(out.path("corpus/custom"))))
      texts.push_back(std::move(file.text));
    return texts;
  }

  campaign::Folder out{scratchPath("out")};
};

TEST(Features, AreInEveryProgramOrInNone) {
  EXPECT_THAT(generated({"--with=affine-dma,iter-args", "--without=floats", "--without=scf-for"}),
              Each(AllOf(HasSubstr("affine.dma_start"), HasSubstr("iter_args"),
                         Not(HasSubstr("f32")), Not(HasSubstr("f16")), Not(HasSubstr("scf.for")))));
  EXPECT_THAT(generated({"--target=pipeline-data-transfer", "--without=affine-dma"}),
              Each(Not(HasSubstr("affine.dma"))));
  EXPECT_THAT(generated({"--with=floats,steps"}),
              Each(AllOf(testing::ContainsRegex("f(16|32|64)"), HasSubstr(" step "))));
}

TEST(Features, EachThatIsListedCanBeHadAndLeftOut) {
  std::string list = nestfuzz({"gen", "--list-features"}).output;
  EXPECT_THAT(list, HasSubstr("perfect-nests\n"));
  for (llvm::StringRef name : llvm::split(llvm::StringRef(list).trim(), '\n'))
    for (const char *flag : {"--with=", "--without="})
      generated({flag + name.str()}, "1");
}

TEST(Features, AnImpossibleWishIsAnError) {
  EXPECT_THAT(nestfuzz({"gen", "--with=flots"}).errors, HasSubstr("no feature 'flots'"));
  EXPECT_THAT(nestfuzz({"gen", "--with=half-floats", "--without=floats"}).errors,
              HasSubstr("rules out"));
}

TEST_F(Steering, MutantsObeyTheFeaturesToo) {
  ASSERT_EQ(fuzz({"-p=cse", "--runs=600", "--with=affine-if", "--without=allocs"}).exitCode, 0);
  EXPECT_THAT(corpus(), AllOf(Not(IsEmpty()),
                              Each(AllOf(HasSubstr("affine.if"), Not(HasSubstr("memref.alloc"))))));
}

TEST_F(Steering, OnlyMutatesTheSeedsAndWarnsOfABadOne) {
  std::string seed = kHoistedStore;
  seed.replace(seed.find("@f"), 2, "@users_own");
  save("seeds/good.mlir", seed);
  save("seeds/bad.mlir", "func.func @broken(");
  auto result = fuzz({"-p=cse", "--runs=200", "--only-seeds", "--seeds", scratchPath("seeds")});
  ASSERT_EQ(result.exitCode, 0) << result.errors;
  EXPECT_THAT(result.errors, testing::ContainsRegex("bad.mlir:1:[0-9]+: warning: left out"));
  EXPECT_EQ(stats().fresh, 0U);
  EXPECT_THAT(corpus(), AllOf(testing::SizeIs(testing::Gt(5U)), Each(HasSubstr("@users_own"))));
  EXPECT_EQ(fuzz({"--only-seeds"}).exitCode, 2);
}

TEST_F(Steering, LearnsWhatMakesAPassFireAndKeepsVariety) {
  fuzz({"--load-pass-plugin=tests/fuzzers/narrow_passes.so", "-p=mark-guarded-strided-reductions",
        "--runs=5000", "--oracle=trace"});
  campaign::Stats all = stats();
  EXPECT_GT(all.changed, all.executions / 3);
  EXPECT_GT(all.fresh, all.executions / 5);
}

TEST_F(Steering, ATruncatedTraceStopsNeitherAResumeNorThePage) {
  ASSERT_EQ(fuzz({"--target=licm", "--runs=400"}).exitCode, 0);
  std::vector<campaign::Finding> findings = llvm::cantFail(out.readFindings());
  ASSERT_THAT(findings, Not(IsEmpty()));
  for (const campaign::Finding &finding : findings)
    llvm::cantFail(out.write("findings/" + finding.name() + "/trace.json", R"({"inputs":[)"));
  EXPECT_EQ(fuzz({"--target=licm", "--runs=1"}).exitCode, 0);
  EXPECT_EQ(nestfuzz({"report", out.path("")}).exitCode, 0);
}

TEST_F(Steering, AWorkerThatIsKilledFromOutsideIsNoFault) {
  auto result = call("sh", {"-c", R"sh(./nestfuzz fuzz -p=cse --out "$1" & main=$!
      until grep -qs 'killed from outside' "$1/stats.json"; do
        kill -9 $(cat /proc/$main/task/$main/children) 2>&-; sleep 0.3
      done
      kill $main; wait)sh",
                            "sh", out.path("")});
  EXPECT_THAT(result.output, HasSubstr("killed from outside"));
  EXPECT_THAT(stats().ownFaults, IsEmpty());
}

} // namespace
} // namespace nestfuzz
