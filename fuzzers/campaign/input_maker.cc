#include "fuzzers/campaign/input_maker.h"

namespace nestfuzz::campaign {
namespace {

constexpr unsigned kMutantsPerParse = 16;
constexpr double kSpliceShare = 0.15;
constexpr double kNewPipelineShare = 0.3;
constexpr unsigned kRedraws = 12;

} // namespace

/// Prefers later entries, whose features are rarer, and those whose mutants were seldom repeats.
int32_t InputMaker::pickEntry(generators::Rng &rng) const {
  size_t index = 0;
  for (unsigned draw = 0; draw < kRedraws; ++draw) {
    index = rng.below(fuzzed.corpus.size());
    index = std::max(index, rng.below(fuzzed.corpus.size()));
    if (rng.below(1 + fuzzed.corpus[index].repeats) == 0)
      break;
  }
  return index;
}

uint64_t InputMaker::drawPipelineSeed(generators::Rng &rng) const {
  for (unsigned draw = 0;; ++draw) {
    uint64_t seed = rng.next();
    generators::Rng pipelineRng(seed);
    if (draw == kRedraws ||
        fuzzed.steering.drawAcceptance(fuzzed.target.drawPipeline(pipelineRng), rng))
      return seed;
  }
}

Plan InputMaker::plan(generators::Rng &rng) {
  Plan plan{.seed = rng.next(), .muted = fuzzed.steering.drawMuted(rng)};
  if (fuzzed.corpus.empty() || rng.chance(fuzzed.steering.freshShare())) {
    plan.pipelineSeed = drawPipelineSeed(rng);
    return plan;
  }
  if (siblingsLeft-- == 0) {
    siblingsLeft = kMutantsPerParse - 1;
    sibling = {.parent = pickEntry(rng), .donor = pickEntry(rng)};
  }
  plan.parent = sibling.parent;
  if (rng.chance(kSpliceShare))
    plan.donor = sibling.donor;
  if (rng.chance(kNewPipelineShare))
    plan.pipelineSeed = drawPipelineSeed(rng);
  return plan;
}

mlir::ModuleOp InputMaker::hold(Held &held, int32_t index) {
  if (index == Plan::kNone)
    return nullptr;
  if (std::exchange(held.index, index) != index) {
    auto module = llvm::expectedToOptional(checker.parse(fuzzed.corpus[index].text));
    held.module = module ? std::move(*module) : nullptr;
  }
  return held.module.get();
}

std::string InputMaker::pipelineOf(const Plan &plan) const {
  if (!fuzzed.fixedPipeline.empty())
    return fuzzed.fixedPipeline;
  if (!plan.pipelineSeed)
    return fuzzed.corpus[plan.parent].pipeline;
  generators::Rng rng(*plan.pipelineSeed);
  return fuzzed.target.drawPipeline(rng);
}

engine::Specimen InputMaker::make(const Plan &plan) {
  generators::Policy policy = fuzzed.target.policy;
  for (size_t feature = 0; feature < generators::kNumFeatures; ++feature)
    if (plan.muted[feature])
      policy.setWeight(static_cast<generators::Feature>(feature), 0);
  generators::Rng rng(plan.seed);
  engine::Specimen specimen = engine::breed(checker.context(), hold(parent, plan.parent),
                                            hold(donor, plan.donor), policy, rng);
  specimen.header = engine::headerFor(fuzzed.target, pipelineOf(plan));
  return specimen;
}

} // namespace nestfuzz::campaign
