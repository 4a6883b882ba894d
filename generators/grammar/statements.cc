// The choice of a statement, and blocks made of them.
#include "generators/grammar/grammar.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

std::vector<Rule> allRules() {
  std::vector<Rule> all;
  for (Rules rules :
       {kAccessRules,   kLoopRules,   kChainRules,   kOtherLoopRules,     kBranchRules,
        kBlockRules,    kRegionRules, kFormulaRules, kLinearizationRules, kHintRules,
        kBufferRules,   kViewRules,   kDmaRules,     kGpuRules,           kAccRules,
        kTransferRules, kCallRules,   kEventRules,   kCountedLoopRules,   kParallelLoopRules,
        kLifetimeRules, kRangeRules,  kVectorRules,  kTaskRules,          kLaunchRules})
    llvm::append_range(all, rules);
  return all;
}

double weightOf(const Site &site, const Rule &rule) {
  if (site.opsLeft < rule.needs || (rule.feature && !site.has(*rule.feature)))
    return 0;
  double weight = site.depth() == 0 ? rule.outside : rule.inside;
  // Where nests are to be perfect or fused, few have further loops among their statements.
  if (rule.write == writeNest && site.depth() > 0 &&
      (site.has(Feature::PerfectNests) || site.has(Feature::ProducerConsumer)))
    weight /= 3;
  return weight * (rule.feature ? std::max(1.0, site.policy.weight(*rule.feature)) : 1);
}

/// Takes from `values` those that the current block defines.
SmallVector<Value, 4> takeLocal(Site &site, SmallVectorImpl<Value> &values) {
  SmallVector<Value, 4> local;
  llvm::erase_if(values, [&](Value value) {
    bool isLocal = value.getParentBlock() == site.block();
    if (isLocal)
      local.push_back(value);
    return isLocal;
  });
  return local;
}

} // namespace

void writeStatement(Site &site) {
  static const std::vector<Rule> rules = allRules();
  for (int attempt = 0; attempt < 6; ++attempt) {
    const Rule *rule =
        pickWeighted(site.rng, rules, [&](const Rule &each) { return weightOf(site, each); });
    if (!rule->write(site))
      continue;
    if (rule->feature)
      site.noteUse(*rule->feature);
    return;
  }
}

void writeStatements(Site &site) {
  bool isShort = site.has(Feature::ProducerConsumer) || site.depth() == 0;
  int count = isShort ? site.rng.pick({1, 1, 1, 2, 2, 3}) : site.rng.pick({1, 2, 2, 2, 3, 3, 4});
  do
    writeStatement(site);
  while (--count > 0 && site.opsLeft > 0);
}

void finishBlock(Site &site) {
  for (Value value : takeLocal(site, site.loose))
    if (value.use_empty())
      keep(site, value);
  drain(site);
  for (Value buffer : takeLocal(site, site.owned)) {
    bool isMapped = llvm::is_contained(llvm::make_first_range(site.mapped), buffer);
    if (!isMapped && site.rng.chance(0.5))
      deallocate(site, buffer);
    drain(site);
  }
}

void writeFunctionBody(Site &site) {
  if (site.has(Feature::LeadingNest))
    writeNest(site);
  // A last few ops are better left unspent than spent on a loop with nothing in it.
  int statements = 0;
  do
    writeStatement(site);
  while (site.opsLeft > 2 && ++statements < 32);
  SmallVector<Value, 4> results = takeLocal(site, site.loose);
  if (site.has(Feature::ReturnedBuffers) && !site.owned.empty()) {
    llvm::append_range(results, takeLocal(site, site.owned));
    site.noteUse(Feature::ReturnedBuffers);
  }
  site.block()->back().setOperands(results);
  finishBlock(site);
  if (site.has(Feature::FreedArguments))
    freeArgument(site);
  site.updateSignature();
  if (site.has(Feature::LeadingNest))
    leadWithNest(site.function);
}

} // namespace nestfuzz::generators
