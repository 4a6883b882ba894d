#include "fuzzers/campaign/causes.h"

#include "harness/case/case.h"
#include "harness/case/regression.h"
#include "harness/cause/proposal.h"

namespace nestfuzz::campaign {
namespace {

/// One fault can be reduced to cases that share nothing, and must not fill the folder with them.
constexpr unsigned kMostNewCauses = 4;

std::string proposalOf(const Finding &finding) {
  std::vector<std::string> lines = parseCase(finding.caseText).header.triggers;
  return finding.known || lines.empty() ? "" : lines.front();
}

} // namespace

const Finding *findSameCause(const Findings &saved, const Finding &finding) {
  std::string proposal = proposalOf(finding);
  const Finding *unreduced = nullptr;
  unsigned others = 0;
  for (const auto &[name, each] : saved) {
    if (each.knownAs != finding.knownAs ||
        isRegression(each.verdict) != isRegression(finding.verdict))
      continue;
    bool sharesName = each.verdict.signature == finding.verdict.signature;
    // What follows from an erased value may land anywhere.
    bool sharesValue = cause::mayUseErasedValue(each.verdict) &&
                       cause::mayUseErasedValue(finding.verdict) &&
                       each.verdict.blame.culprit == finding.verdict.blame.culprit;
    if (!sharesName && !sharesValue)
      continue;
    std::string own = proposalOf(each);
    if (!each.reduced)
      unreduced = sharesName ? &each : unreduced;
    else if (own.empty() || proposal.empty() || cause::uniteProposals(own, proposal) ||
             ++others == kMostNewCauses)
      return &each;
  }
  return unreduced;
}

bool widenTrigger(Finding &saved, const Finding &example) {
  std::string own = proposalOf(saved);
  std::optional<std::string> united = cause::uniteProposals(own, proposalOf(example));
  if (!united || united == own)
    return false;
  CaseHeader header = parseCase(saved.caseText).header;
  header.triggers.front() = *united;
  saved.caseText = replaceHeader(saved.caseText, header);
  return true;
}

} // namespace nestfuzz::campaign
