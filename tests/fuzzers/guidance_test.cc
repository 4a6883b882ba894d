// What decides where a campaign spends its work.
#include "fuzzers/campaign/state.h"
#include "fuzzers/campaign/yield.h"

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
  SeenSignatures seen(sightings);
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
  SeenSignatures seen(sightings);
  seen.addFinding({.verdict = findingOf("shallow")});
  Sight sight = seen.record(findingOf("shallow", {"deep"}));
  EXPECT_FALSE(sight.isRepeat);
  EXPECT_TRUE(sight.wantsExample);
  EXPECT_EQ(sight.signature, "deep");
}

TEST(SeenSignatures, NothingFamiliarHidesARegression) {
  std::map<std::string, Sighting> sightings;
  SeenSignatures seen(sightings);
  Verdict finding = findingOf("old");
  finding.baseline = BaselineAnswer::Fails;
  seen.addFinding({.verdict = finding});
  EXPECT_TRUE(seen.record(finding).isRepeat);
  finding.baseline = BaselineAnswer::Ok;
  Sight sight = seen.record(finding);
  EXPECT_FALSE(sight.isRepeat);
  EXPECT_TRUE(sight.wantsExample);
}

TEST(SeenSignatures, AKnownBugDoesNotHideItsSymptomWithoutItsTrigger) {
  std::map<std::string, Sighting> sightings;
  SeenSignatures seen(sightings);
  seen.addFinding({.verdict = findingOf("symptom"), .known = true, .knownAs = "bug"});
  EXPECT_TRUE(seen.record(findingOf("symptom"), "bug").isRepeat);
  Sight sight = seen.record(findingOf("symptom"));
  EXPECT_FALSE(sight.isRepeat);
  EXPECT_TRUE(sight.wantsExample);
}

TEST(SeenSignatures, ATriggerGetsAFewTriesToShowItsOwnBug) {
  std::map<std::string, Sighting> sightings;
  SeenSignatures seen(sightings);
  seen.addFinding({.verdict = findingOf("symptom"), .known = true, .knownAs = "common"});
  EXPECT_TRUE(seen.record(findingOf("symptom"), "common").isSettled);
  EXPECT_EQ(seen.chooseAmong({"common", "rare"}, findingOf("symptom")), "rare");
  int tries = 0;
  for (int hit = 0; hit < 100; ++hit) {
    if (Sight sight = seen.record(findingOf("symptom"), "rare"); sight.wantsExample) {
      tries += !sight.isSettled;
      seen.close(sight.key, "symptom");
    }
  }
  EXPECT_EQ(tries, 3);
  EXPECT_EQ(seen.chooseAmong({"rare", "rarer"}, findingOf("symptom")), "rarer");
}

TEST(Yield, FavoursManyAndRareCausesAndStarvesNoTarget) {
  Yield yield;
  EXPECT_THAT(yield.sharesOf(4), testing::Each(testing::DoubleEq(0.25)));
  for (llvm::StringRef cause : {"a", "b", "c"})
    yield.record(0, cause);
  yield.record(1, "rare");
  for (int hit = 0; hit < 1000; ++hit)
    yield.record(2, "common");
  std::vector<double> shares = yield.sharesOf(4);
  EXPECT_THAT(shares, testing::WhenSortedBy(std::greater(), testing::ElementsAreArray(shares)));
  EXPECT_GT(shares[1], 2 * shares[2]);
  EXPECT_GE(shares[3], 0.25 / 5);
  EXPECT_DOUBLE_EQ(shares[0] + shares[1] + shares[2] + shares[3], 1);
}

Finding reducedTo(std::string signature, const std::string &trigger, bool isUnsteady = false) {
  Finding finding{.verdict = Verdict::finding(FindingKind::Crash, std::move(signature), ""),
                  .reduced = true,
                  .caseText = "// trigger: pass=p crash " + trigger + "\n"};
  finding.verdict.isUnsteady = isUnsteady;
  return finding;
}

TEST(Causes, OfOneSignatureAreApartIfTheirCasesShareNothing) {
  Findings saved{{"s", reducedTo("s", "op=affine.for op=arith.subi has-step")}};
  EXPECT_EQ(findSameCause(saved, reducedTo("s", "op=affine.for division")), nullptr);
  EXPECT_EQ(findSameCause(saved, reducedTo("t", "op=affine.for has-step")), nullptr);
  Finding example = reducedTo("s", "op=affine.for op=arith.muli has-step");
  EXPECT_EQ(findSameCause(saved, example), &saved["s"]);
  EXPECT_TRUE(widenTrigger(saved["s"], example));
  EXPECT_EQ(saved["s"].caseText, "// trigger: pass=p crash op=affine.for has-step\n");
}

TEST(Causes, ThatFollowFromAnErasedValueAreOneWhereverTheyLand) {
  Findings saved{{"here", reducedTo("here", "carries-value", /*isUnsteady=*/true)}};
  EXPECT_EQ(findSameCause(saved, reducedTo("there", "carries-value has-step", true)),
            &saved["here"]);
  EXPECT_EQ(findSameCause(saved, reducedTo("there", "carries-value")), nullptr);
  EXPECT_EQ(findSameCause(saved, reducedTo("there", "division", true)), nullptr);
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
