#include "fuzzers/campaign/seen_signatures.h"

#include "harness/case/regression.h"

#include <cmath>

namespace nestfuzz::campaign {

namespace {

/// An input that holds a trigger often fails for another bug, so the first few may all reduce to
/// that.
constexpr uint64_t kTriesForABug = 3;

std::string keyOf(const Verdict &finding, llvm::StringRef bug) {
  return (isRegression(finding) ? "regression:" : "") + finding.signature +
         (bug.empty() ? "" : " as " + bug.str());
}

} // namespace

Sight SeenSignatures::record(const Verdict &finding, llvm::StringRef bug) {
  Sight sight{.key = keyOf(finding, bug),
              .signature = finding.signature,
              .seemsKnown = !bug.empty() || isExcusedByBaseline(finding)};
  auto hidden =
      llvm::find_if(finding.alsoSeen, [&](auto &other) { return !sightings.contains(other); });
  if (finding.baseline == BaselineAnswer::NotAsked && sightings.contains(sight.key) &&
      hidden != finding.alsoSeen.end()) {
    // A key of its own: its example may reduce to the familiar cause, which must not settle it.
    sight = {.key = "also:" + *hidden, .signature = *hidden};
  }
  sight.isRepeat = sight.seemsKnown || sightings.contains(sight.key);
  Sighting &sighting = sightings[sight.key];
  ++sighting.hits;
  sight.isSettled = !sighting.finding.empty() &&
                    (bug.empty() || bugsFound.contains(bug) || sighting.examined >= kTriesForABug);
  sight.wantsExample = !underExamination.contains(sight.key) &&
                       !(sight.isSettled && isSlow(finding.kind)) &&
                       sighting.hits >= std::pow(sight.isSettled ? 3 : 2, sighting.examined);
  return sight;
}

llvm::StringRef SeenSignatures::chooseAmong(llvm::ArrayRef<llvm::StringRef> bugs,
                                            const Verdict &finding) const {
  return std::ranges::min(bugs, {}, [&](llvm::StringRef bug) {
    auto sighting = sightings.find(keyOf(finding, bug));
    return bugsFound.contains(bug)       ? UINT64_MAX
           : sighting == sightings.end() ? 0
                                         : sighting->second.hits;
  });
}

void SeenSignatures::close(const std::string &key, const std::string &finding) {
  underExamination.erase(key);
  Sighting &sighting = sightings[key];
  ++sighting.examined;
  if (sighting.finding.empty())
    sighting.finding = finding;
}

void SeenSignatures::addFinding(const Finding &finding) {
  Sighting &sighting = sightings[keyOf(finding.verdict, finding.knownAs)];
  sighting.finding = finding.name();
  bugsFound.insert(finding.knownAs);
  sighting.examined = std::max<uint64_t>(sighting.examined, 1);
}

void SeenSignatures::renameFinding(const std::string &from, const std::string &to) {
  for (auto &[key, sighting] : sightings)
    if (sighting.finding == from)
      sighting.finding = to;
}

} // namespace nestfuzz::campaign
