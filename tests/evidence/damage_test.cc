// What MLIR's JIT tells apart, the oracles must too.
#include "tests/evidence/damage/survey.h"
#include "tests/samples.h"

#include <gtest/gtest.h>

namespace nestfuzz::evidence {
namespace {

void expectThatItHolds(const SurveyOptions &options, uint64_t leastToldApart) {
  Counts counts = survey(options, llvm::outs());
  print(counts, llvm::outs());
  llvm::outs().flush();
  EXPECT_GE(counts[kToldApart], leastToldApart);
  EXPECT_EQ(counts[kDisagreements], 0U);
  EXPECT_TRUE(holds(counts));
}

TEST(Damage, IsFoundInGeneratedPrograms) {
  expectThatItHolds({.generated = samples(40), .pairsPerProgram = 16}, samples(250));
}

TEST(Damage, IsFoundInWrittenPrograms) {
  // Not corpus/regressions, some of whose cases must be inconclusive whatever the result.
  expectThatItHolds({.paths = {"corpus/known", "corpus/seeds", "tests/evidence/damage/programs"},
                     .stride = std::max(1U, 4 / samples(1)),
                     .pairsPerProgram = samples(16)},
                    250);
}

} // namespace
} // namespace nestfuzz::evidence
