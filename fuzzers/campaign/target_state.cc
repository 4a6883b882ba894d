#include "fuzzers/campaign/target_state.h"

#include "fuzzers/engine/breeding.h"
#include "fuzzers/engine/edges.h"

namespace nestfuzz::campaign {

using engine::kFeaturesPerEdge;
using engine::kSemanticFeatures;

Coverage::Coverage()
    : reached(kSemanticFeatures + engine::edgeCounters().size() * kFeaturesPerEdge) {}

std::vector<uint32_t> Coverage::add(llvm::ArrayRef<uint32_t> features) {
  std::vector<uint32_t> fresh;
  for (uint32_t feature : features) {
    if (reached[feature])
      continue;
    uint32_t edge = feature - feature % kFeaturesPerEdge;
    if (feature < kSemanticFeatures)
      ++semanticCount;
    else if (reached.find_first_in(edge, edge + kFeaturesPerEdge) < 0)
      ++edgeCount;
    reached.set(feature);
    fresh.push_back(feature);
  }
  return fresh;
}

uint64_t Headway::obstacleCount() const {
  uint64_t total = 0;
  for (const auto &[message, times] : obstacles)
    total += times;
  return total;
}

bool Headway::isHopeless() const {
  constexpr uint64_t kMostInVain = 200;
  return judged == 0 && obstacleCount() >= kMostInVain;
}

TargetState::TargetState(const targets::Target &target, const Options &options,
                         const KnownFindings &known, TargetStats &stats)
    : target(target), known(known), stats(stats), onlyMutates(options.onlyMutates),
      steering(target), compilesInBulk(target.subject == Subject::Pipeline &&
                                       !options.check.compiler->isInProcess()) {
  if (target.subject == Subject::Pipeline)
    fixedPipeline = options.check.pipeline;
}

Entry TargetState::entryFor(const Case &input) const {
  return {input.text, fixedPipeline.empty() ? engine::pipelineFor(target, input) : fixedPipeline};
}

std::string TargetState::caseTextOf(const Entry &entry) const {
  return replaceHeader(entry.text, engine::headerFor(target, entry.pipeline));
}

} // namespace nestfuzz::campaign
