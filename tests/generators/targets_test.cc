#include "fuzzers/targets/targets.h"

#include "generators/grammar/generator.h"
#include "harness/check/checker.h"
#include "harness/process/program.h"
#include "harness/process/shared.h"
#include "tests/samples.h"

#include "mlir/IR/Verifier.h"

#include <gtest/gtest.h>

namespace nestfuzz::targets {
namespace {

TEST(Targets, OwnThePipelinesThatTheyDrawAndNoOthers) {
  generators::Rng rng(1);
  for (const Target &target : allTargets()) {
    for (int k = 0; k < 50 && target.subject == Subject::Pipeline; ++k) {
      std::string pipeline = target.drawPipeline(rng);
      EXPECT_TRUE(target.ownsPipeline(pipeline)) << pipeline;
    }
  }
  const Target &tile = *findTarget("tile");
  EXPECT_TRUE(tile.ownsPipeline("affine-loop-tile{tile-size=4}"));
  for (const char *other : {"", "cse", "affine-loop-tile,cse", "affine-loop-tile{tile-size=40000}",
                            "affine-loop-tile{", "builtin.module(func.func(affine-loop-tile)"})
    EXPECT_FALSE(tile.ownsPipeline(other)) << other;
  EXPECT_EQ(findTarget("tiles"), nullptr);
}

TEST(Targets, ForMlir19DrawOnlyPipelinesThatItsToolTakes) {
  generators::Rng rng(1);
  for (const Target &target : targetsFor(*llvm::cantFail(openCompiler("mlir-opt-19", {})))) {
    if (target.subject != Subject::Pipeline)
      continue;
    std::vector<std::string> drawn(40);
    std::ranges::generate(drawn, [&] { return target.drawPipeline(rng); });
    std::string all = "--pass-pipeline=builtin.module(" + llvm::join(drawn, ",") + ")";
    auto result = llvm::cantFail(process::runProgram("mlir-opt-19", {all}, "", {}));
    EXPECT_EQ(result.errors, "") << target.name.str();
  }
}

TEST(Targets, EachBiasGivesValidProgramsWithinItsLimits) {
  Checker checker;
  generators::Rng rng(1);
  for (const Target &target : allTargets()) {
    for (unsigned k = 0; k < samples(50); ++k) {
      auto module = generators::generate(checker.context(), target.policy, rng).module;
      ASSERT_TRUE(mlir::succeeded(mlir::verify(*module))) << target.name.str();
      ASSERT_TRUE(generators::keepsLimits(*module, target.policy)) << printProgram(*module);
    }
  }
}

struct Progress {
  unsigned begun = 0, changed = 0, rejected = 0;
};

/// Goes on from `progress` until `total` programs are done or MLIR dies.
void checkPrograms(const Target &target, unsigned total, Progress &progress) {
  Checker checker;
  CheckOptions options{.oracles = Oracles::Trace, .inputs = {.definedRuns = 1}};
  while (progress.begun < total) {
    generators::Rng rng(progress.begun++);
    options.pipeline = target.drawPipeline(rng);
    auto module = generators::generate(checker.context(), target.policy, rng).module;
    std::optional<CaseResult> result =
        llvm::expectedToOptional(checker.checkModule(*module, {}, options));
    progress.changed += result && result->changed;
    progress.rejected += !result;
  }
}

TEST(Targets, EachPassChangesMuchOfWhatIsMadeForIt) {
  unsigned total = samples(150);
  for (const Target &target : allTargets()) {
    if (target.subject != Subject::Pipeline)
      continue;
    process::Shared<Progress> progress;
    unsigned deaths = 0;
    while (progress->begun < total)
      if (auto death = process::runInChild(
                           {.seconds = 1, .megabytes = 256},
                           [&](llvm::raw_ostream &) { checkPrograms(target, total, *progress); })
                           .death;
          death && deaths++ == 0)
        std::cout << target.name.str() << ": " << death->detail << "\n";
    std::cout << target.name.str() << ": " << progress->changed << " of " << total << " changed, "
              << progress->rejected << " rejected, " << deaths << " fatal\n";
    EXPECT_EQ(progress->rejected, 0U) << target.name.str();
    EXPECT_GE(progress->changed, 0.3 * total) << target.name.str();
  }
}

} // namespace
} // namespace nestfuzz::targets
