// The table of statements, and blocks made of them.
#include "generators/grammar/grammar.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

struct Rule {
  bool (*write)(Site &);
  std::optional<Feature> feature;
  /// Weights outside all loops, and inside one.
  double outside, inside;
  /// The ops that must be left for it to be tried.
  int needs = 0;
};

constexpr Rule kRules[] = {
    {writeStore, std::nullopt, 0.6, 5, INT_MIN},
    {writeReduction, Feature::Reductions, 0.1, 2.5, INT_MIN},
    {writeVectorStore, Feature::Vectors, 0.8, 3, INT_MIN},
    {writeNest, std::nullopt, 6, 1.6, 1},
    {writeChain, Feature::ProducerConsumer, 6, 0.3, 8},
    {writePlainNest, Feature::ScfFor, 1.8, 1, 4},
    {writeParallel, Feature::AffineParallel, 2.2, 0.9, 3},
    {writeAffineIf, Feature::AffineIf, 0.7, 2, 2},
    {writePlainIf, Feature::ScfIf, 0.7, 1.8, 2},
    {writePlainIf, Feature::Blocks, 3, 0, 2},
    {writePlainNest, Feature::Blocks, 1.5, 0, 4},
    {writeOtherRegion, Feature::OtherRegions, 1.5, 2, 3},
    {writeBufferChoice, Feature::MemrefIterArgs, 0.4, 0.5, 4},
    {writeIndex, Feature::AffineApply, 0.4, 1.6},
    {writeIndex, Feature::DynamicShapes, 0.2, 0.5},
    {writeLinearization, Feature::Linearize, 0.4, 1.8},
    {writePrefetch, Feature::Prefetch, 0.2, 1.2},
    {writeAlloc, Feature::Allocs, 2.2, 0.7, 8},
    {writeAlloc, Feature::Layouts, 2, 0.3, 8},
    {writeDealloc, std::nullopt, 0.5, 0.6},
    {writeGlobal, Feature::Globals, 2, 0.4, 3},
    {writeCopy, Feature::Copies, 1, 1.4},
    {writeView, Feature::Views, 3.5, 1.3, 3},
    {writeReshape, Feature::Reshapes, 2.5, 1, 3},
    {writeAffineDma, Feature::AffineDma, 2.6, 1.5, 4},
    {writeMemrefDma, Feature::MemrefDma, 2.6, 1.5, 4},
    {writeDmaBatch, Feature::LateWaits, 0.4, 0.15, 8},
    {writeStaging, Feature::Staging, 4, 0.5, 6},
    {writeGpu, Feature::Gpu, 3, 1.6, 2},
    {writeGpuJoin, Feature::Gpu, 0.6, 0.3},
    {writeAcc, Feature::Acc, 3, 1.2, 6},
    {writeAccWait, Feature::Acc, 0.4, 0.7},
    {writeAccExit, Feature::Acc, 1, 0.6},
    {writeWait, Feature::LateWaits, 0.8, 6, INT_MIN},
    {writeCall, Feature::Calls, 1, 1.3, 6},
    {writeOpaqueCall, Feature::OpaqueCalls, 0.6, 1.6},
};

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
  for (int attempt = 0; attempt < 6; ++attempt)
    if (pickWeighted(site.rng, kRules, [&](const Rule &rule) {
          return weightOf(site, rule);
        })->write(site))
      return;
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
  if (site.has(Feature::ReturnedBuffers))
    llvm::append_range(results, takeLocal(site, site.owned));
  site.block()->back().setOperands(results);
  finishBlock(site);
  site.updateSignature();
  if (site.has(Feature::LeadingNest))
    leadWithNest(site.function);
}

} // namespace nestfuzz::generators
