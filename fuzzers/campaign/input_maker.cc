#include "fuzzers/campaign/input_maker.h"

#include "harness/check/claims.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace nestfuzz::campaign {
namespace {

/// The corpus holds only programs that passed, so its mutants find far fewer causes than fresh
/// programs do. They earn a share by the forms that the grammar lacks, as a user's seeds have.
constexpr double kMutantShare = 0.1, kMutantShareWithSeeds = 0.5;
constexpr unsigned kMutantsPerParse = 16;
constexpr double kSpliceShare = 0.15;
constexpr double kNewPipelineShare = 0.3;
constexpr unsigned kRedraws = 12;
/// While fewer programs than this hold no trigger and are changed, that many plans aim at one.
constexpr double kTriggerFreeGoal = 0.2, kAvoidingShare = 0.5;
/// Of those plans, the ones that mutate such a program.
constexpr double kTriggerFreeParentShare = 0.85;
constexpr unsigned kTriesToAvoid = 4, kTriesToBeLegal = 30;
/// While the pass changes fewer programs than this, that many plans aim at one that it changes. The
/// others keep the variety.
constexpr double kChangedGoal = 0.5, kAimedShare = 0.8;
/// Of those plans, the ones that mutate such a program.
constexpr double kChangedParentShare = 0.7;
constexpr double kForcedWeight = 1.5;
/// Of other parents, the ones that are a user's seed.
constexpr double kUsersSeedShare = 0.3;

} // namespace

/// Prefers later entries, whose features are rarer.
int32_t InputMaker::pickEntry(generators::Rng &rng) const {
  if (fuzzed.usersSeeds > 0 && rng.chance(kUsersSeedShare))
    return rng.below(fuzzed.usersSeeds);
  size_t first = rng.below(fuzzed.corpus.size());
  return std::max(first, rng.below(fuzzed.corpus.size()));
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

bool InputMaker::lacksTriggerFree(const Counts &recent) const {
  return fuzzed.target.subject == Subject::Pipeline && !fuzzed.known.empty() &&
         fuzzed.stats.triggerFreeChanged + recent.triggerFreeChanged <
             kTriggerFreeGoal * (fuzzed.stats.valid + recent.valid);
}

bool InputMaker::lacksChanges(const Counts &recent) const {
  return fuzzed.target.subject == Subject::Pipeline &&
         fuzzed.stats.changed + recent.changed < kChangedGoal * (fuzzed.stats.valid + recent.valid);
}

int32_t InputMaker::pickAmong(llvm::ArrayRef<int32_t> entries, Turn &turn,
                              generators::Rng &rng) const {
  if (turn.plansLeft-- == 0)
    turn = {entries[rng.below(entries.size())], kMutantsPerParse - 1};
  return turn.entry;
}

void InputMaker::aim(Plan &plan, generators::Rng &rng) {
  Aim learnt = drawAim(fuzzed.firing, rng);
  plan.isAimed = true;
  plan.forced = learnt.forced;
  plan.muted = (plan.muted | learnt.muted) & ~learnt.forced;
  if (!fuzzed.changed.empty() && (fuzzed.onlyMutates || rng.chance(kChangedParentShare)))
    plan.parent = pickAmong(fuzzed.changed, changedTurn, rng);
}

Plan InputMaker::plan(const Counts &recent, generators::Rng &rng) {
  Plan plan{.seed = rng.next(), .muted = fuzzed.steering.drawMuted(rng)};
  plan.avoidsTriggers = lacksTriggerFree(recent) && rng.chance(kAvoidingShare);
  if (plan.avoidsTriggers && !fuzzed.triggerFree.empty() && rng.chance(kTriggerFreeParentShare))
    plan.parent = pickAmong(fuzzed.triggerFree, triggerFreeTurn, rng);
  else if (!plan.avoidsTriggers && lacksChanges(recent) && rng.chance(kAimedShare))
    aim(plan, rng);
  if (plan.parent != Plan::kNone)
    return plan;
  if (!fuzzed.onlyMutates &&
      (plan.avoidsTriggers || plan.isAimed || fuzzed.corpus.empty() ||
       !rng.chance(fuzzed.usersSeeds > 0 ? kMutantShareWithSeeds : kMutantShare))) {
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

Made InputMaker::make(const Plan &plan) {
  generators::Policy policy = fuzzed.target.policy;
  for (size_t index = 0; index < generators::kNumFeatures; ++index) {
    auto feature = static_cast<generators::Feature>(index);
    if (plan.muted[index] && !policy.required[index])
      policy.setWeight(feature, 0);
    else if (plan.forced[index] && policy.weight(feature) > 0)
      policy.setWeight(feature, std::max(policy.weight(feature), kForcedWeight));
  }
  generators::Rng rng(plan.seed);
  CaseHeader header = engine::headerFor(fuzzed.target, pipelineOf(plan));
  std::vector<Step> steps = stepsOf(header);
  Held &held = plan.avoidsTriggers ? triggerFreeParent : plan.isAimed ? changedParent : parent;
  mlir::ModuleOp original = hold(held, plan.parent), other = hold(donor, plan.donor);
  for (unsigned tries = 1;; ++tries) {
    Made made;
    if (!fuzzed.onlyMutates || !original)
      made.specimen = engine::breed(checker.context(), original, other, policy, rng);
    else if (auto mutant = engine::drawMutant(original, other, policy, rng))
      made.specimen = std::move(*mutant);
    else
      made.specimen.module = original.clone();
    auto isIllegal = [](mlir::FunctionOpInterface function) { return breaksClaim(function); };
    if (!policy.script.empty() && tries < kTriesToBeLegal &&
        llvm::any_of(made.specimen.module->getOps<mlir::FunctionOpInterface>(), isIllegal))
      continue;
    made.outlook = fuzzed.known.foresee(*made.specimen.module, steps);
    if (!plan.avoidsTriggers || !made.outlook.holdsTrigger || tries >= kTriesToAvoid) {
      made.specimen.header = std::move(header);
      return made;
    }
  }
}

} // namespace nestfuzz::campaign
