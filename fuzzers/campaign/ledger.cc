#include "fuzzers/campaign/ledger.h"

#include <cmath>

namespace nestfuzz::campaign {

bool Ledger::isFamiliar(const std::string &signature) const {
  return known.find(signature) || sightings.contains(signature);
}

Sight Ledger::record(const Verdict &finding) {
  Sight sight{.key = finding.signature, .signature = finding.signature};
  auto hidden = llvm::find_if(finding.alsoSeen, [&](auto &other) { return !isFamiliar(other); });
  if (sightings.contains(finding.signature) && hidden != finding.alsoSeen.end()) {
    // A key of its own: its example may reduce to the familiar cause, which must not settle it.
    sight = {.key = "also:" + *hidden, .signature = *hidden};
  }
  sight.isRepeat = isFamiliar(sight.key);
  Sighting &sighting = sightings[sight.key];
  ++sighting.hits;
  bool isConfirmed = !sighting.finding.empty();
  sight.wantsExample = !underExamination.contains(sight.key) &&
                       !(isConfirmed && isSlow(finding.kind)) &&
                       sighting.hits >= std::pow(isConfirmed ? 3 : 2, sighting.examined);
  return sight;
}

void Ledger::close(const std::string &key, const std::string &finding) {
  underExamination.erase(key);
  Sighting &sighting = sightings[key];
  ++sighting.examined;
  if (sighting.finding.empty())
    sighting.finding = finding;
}

void Ledger::addFinding(const std::string &signature) {
  Sighting &sighting = sightings[signature];
  sighting.finding = signature;
  sighting.examined = std::max<uint64_t>(sighting.examined, 1);
}

void Ledger::renameFinding(const std::string &from, const std::string &to) {
  for (auto &[key, sighting] : sightings)
    if (sighting.finding == from)
      sighting.finding = to;
}

} // namespace nestfuzz::campaign
