// The oracles find each planted bug, and raise nothing on its correct twin.
#include "tests/evidence/planted.h"
#include "tests/samples.h"

#include <gtest/gtest.h>

namespace nestfuzz::evidence {
namespace {

constexpr uint64_t kSeed = 1;
constexpr unsigned kMaxRuns = 5000;
constexpr unsigned kLeastPassed = 20;

class Planted : public testing::TestWithParam<size_t> {
protected:
  const PlantedBug &bug = plantedBugs()[GetParam()];
};

TEST_P(Planted, IsFoundFromNothingAndItsTwinIsNot) {
  Hunt planted = hunt(bug, Version::Planted, kSeed, kMaxRuns);
  ASSERT_TRUE(planted.finding);
  // The verifier alone would find these, and show nothing about the oracles.
  EXPECT_NE(planted.finding->kind, FindingKind::InvalidIr) << planted.program;

  // The twin sees the program that exposed the bug too.
  unsigned runs = std::max(planted.runs, samples(bug.subject == Subject::Pipeline ? 300 : 20));
  Hunt twin = hunt(bug, Version::Twin, kSeed, runs, kLeastPassed);
  ASSERT_FALSE(twin.finding) << twin.finding->message << "\n" << twin.program;
  // Silence proves nothing of a twin that left the programs alone, or that was never compared.
  EXPECT_GE(twin.passed, kLeastPassed);
  EXPECT_GE(twin.passed, 0.8 * twin.changed);
  std::cout << bug.name.str() << ": " << nameOf(planted.finding->kind).str() << " in run "
            << planted.runs << "; the twin changed " << twin.changed << " of " << twin.runs
            << " and passed " << twin.passed << "\n";
}

INSTANTIATE_TEST_SUITE_P(, Planted, testing::Range<size_t>(0, plantedBugs().size()),
                         [](const testing::TestParamInfo<size_t> &info) {
                           std::string name = plantedBugs()[info.param].name.str();
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

} // namespace
} // namespace nestfuzz::evidence
