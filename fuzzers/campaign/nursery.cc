#include "fuzzers/campaign/nursery.h"

namespace nestfuzz::campaign {
namespace {

constexpr unsigned kMutantsPerParse = 16;
constexpr double kSpliceShare = 0.15;
constexpr double kNewPipelineShare = 0.3;
constexpr unsigned kRedraws = 12;

} // namespace

/// Prefers later entries, whose features are rarer, and those whose mutants were seldom repeats.
int32_t Nursery::pickEntry(generators::Rng &rng) const {
  size_t index = 0;
  for (unsigned draw = 0; draw < kRedraws; ++draw) {
    index = rng.below(lane.corpus.size());
    index = std::max(index, rng.below(lane.corpus.size()));
    if (rng.below(1 + lane.corpus[index].repeats) == 0)
      break;
  }
  return index;
}

uint64_t Nursery::drawPipelineSeed(generators::Rng &rng) const {
  for (unsigned draw = 0;; ++draw) {
    uint64_t seed = rng.next();
    generators::Rng pipelineRng(seed);
    if (draw == kRedraws ||
        lane.steering.drawAcceptance(lane.target.drawPipeline(pipelineRng), rng))
      return seed;
  }
}

Plan Nursery::plan(generators::Rng &rng) {
  Plan plan{.seed = rng.next(), .muted = lane.steering.drawMuted(rng)};
  if (lane.corpus.empty() || rng.chance(lane.steering.freshShare())) {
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

mlir::ModuleOp Nursery::hold(Held &held, int32_t index) {
  if (index == Plan::kNone)
    return nullptr;
  if (std::exchange(held.index, index) != index) {
    auto module = llvm::expectedToOptional(checker.parse(lane.corpus[index].text));
    held.module = module ? std::move(*module) : nullptr;
  }
  return held.module.get();
}

std::string Nursery::pipelineOf(const Plan &plan) const {
  if (!lane.fixedPipeline.empty())
    return lane.fixedPipeline;
  if (!plan.pipelineSeed)
    return lane.corpus[plan.parent].pipeline;
  generators::Rng rng(*plan.pipelineSeed);
  return lane.target.drawPipeline(rng);
}

engine::Specimen Nursery::make(const Plan &plan) {
  generators::Policy policy = lane.target.policy;
  for (size_t feature = 0; feature < generators::kNumFeatures; ++feature)
    if (plan.muted[feature])
      policy.setWeight(static_cast<generators::Feature>(feature), 0);
  generators::Rng rng(plan.seed);
  engine::Specimen specimen = engine::breed(checker.context(), hold(parent, plan.parent),
                                            hold(donor, plan.donor), policy, rng);
  specimen.header = engine::headerFor(lane.target, pipelineOf(plan));
  return specimen;
}

} // namespace nestfuzz::campaign
