// What decides where a campaign spends its work.
#include "fuzzers/campaign/state.h"

#include <gmock/gmock.h>

namespace nestfuzz::campaign {
namespace {

using generators::Feature;

Verdict findingOf(std::string signature, std::vector<std::string> alsoSeen = {}) {
  Verdict verdict = Verdict::finding(FindingKind::Race, std::move(signature), "");
  verdict.alsoSeen = std::move(alsoSeen);
  return verdict;
}

TEST(SeenSignatures, WantsTheFirstExampleAndThenEverFewer) {
  std::map<std::string, Sighting> sightings;
  KnownFindings known;
  SeenSignatures seen(sightings, known);
  std::vector<int> wanted;
  for (int hit = 1; hit <= 100; ++hit) {
    Sight sight = seen.record(findingOf("shallow"));
    EXPECT_EQ(sight.isRepeat, hit > 1);
    if (sight.wantsExample) {
      wanted.push_back(hit);
      seen.close(sight.key, "shallow");
    }
  }
  EXPECT_THAT(wanted, testing::ElementsAre(1, 3, 9, 27, 81));
}

TEST(SeenSignatures, AFamiliarCauseDoesNotHideANewOne) {
  std::map<std::string, Sighting> sightings;
  KnownFindings known;
  SeenSignatures seen(sightings, known);
  seen.addFinding({.verdict = findingOf("shallow")});
  Sight sight = seen.record(findingOf("shallow", {"deep"}));
  EXPECT_FALSE(sight.isRepeat);
  EXPECT_TRUE(sight.wantsExample);
  EXPECT_EQ(sight.signature, "deep");
}

TEST(SeenSignatures, NothingFamiliarHidesARegression) {
  std::map<std::string, Sighting> sightings;
  KnownFindings known;
  known.add({}, {"old"});
  SeenSignatures seen(sightings, known);
  Verdict finding = findingOf("old");
  finding.baseline = BaselineAnswer::Fails;
  seen.addFinding({.verdict = finding});
  EXPECT_TRUE(seen.record(finding).isRepeat);
  finding.baseline = BaselineAnswer::Ok;
  Sight sight = seen.record(finding);
  EXPECT_FALSE(sight.isRepeat);
  EXPECT_TRUE(sight.wantsExample);
}

TEST(KnownFindings, CoverAVerdictOnlyIfTheyHoldAllOfItForThisVersion) {
  Folder folder(testing::TempDir() + "known");
  llvm::cantFail(folder.write("open.mlir", "// signature: one two\r\n// affects: 19 22\r\n"));
  llvm::cantFail(folder.write("fixed.mlir", "// signature: old\n// affects: 16\n"));
  KnownFindings known;
  llvm::cantFail(known.addRecorded(llvm::cantFail(readKnownCases(folder.path(""))), "22.1.8"));
  EXPECT_TRUE(known.covers(findingOf("one", {"two"})));
  EXPECT_FALSE(known.covers(findingOf("one", {"three"})));
  EXPECT_FALSE(known.covers(findingOf("old")));
}

/// How many of 2,000 programs have `feature`, where each that has `culprit` is a repeat.
int simulate(Steering &steering, Feature feature, std::optional<Feature> culprit,
             generators::Rng &rng) {
  WasteRecord record;
  for (int execution = 0; execution < 2000; ++execution) {
    generators::FeatureSet features(rng.next());
    features &= ~steering.drawMuted(rng);
    bool isRepeat = culprit && features[static_cast<size_t>(*culprit)];
    record.add(steering.traitsOf(features, ""), isRepeat ? 2 : 0);
  }
  steering.learn(record);
  return record.executionsWith[static_cast<size_t>(feature)];
}

TEST(Steering, MakesOnlyTheCulpritRareAndRelentsLater) {
  Steering steering(*targets::findTarget("licm"));
  generators::Rng rng(1);
  for (int round = 0; round < 10; ++round)
    simulate(steering, Feature::Gpu, Feature::Gpu, rng);
  EXPECT_THAT(simulate(steering, Feature::Gpu, Feature::Gpu, rng),
              testing::AllOf(testing::Gt(0), testing::Lt(200)));
  EXPECT_GT(simulate(steering, Feature::Acc, Feature::Gpu, rng), 800);
  for (int round = 0; round < 30; ++round)
    simulate(steering, Feature::Gpu, std::nullopt, rng);
  EXPECT_GT(simulate(steering, Feature::Gpu, std::nullopt, rng), 800);
}

TEST(Tally, GroupsMessagesThatDifferInNumbersAndStaysSmall) {
  Tally tally;
  count(tally, "operand #1 must be i32");
  count(tally, "operand #20 must be i32\nand more");
  EXPECT_EQ(tally, (Tally{{"operand #N must be i32", 2}}));
  for (int index = 0; index < 1000; ++index)
    count(tally, "op" + std::to_string(index));
  EXPECT_LT(tally.size(), 300U);
}

} // namespace
} // namespace nestfuzz::campaign
