// Counts the signatures that executions show, and says which inputs deserve a closer look.
#pragma once

#include "harness/cause/known_findings.h"
#include "harness/report/folder/finding.h"
#include "harness/report/folder/stats.h"

#include "llvm/ADT/StringSet.h"

namespace nestfuzz::campaign {

/// Whether confirming a finding of this kind takes as long as the time limit.
inline bool isSlow(FindingKind kind) {
  return kind == FindingKind::Hang || kind == FindingKind::OutOfMemory;
}

struct Sight {
  /// Its entry in `Stats::signatures`. Regressions are counted apart.
  std::string key;
  /// The divergence to pursue: the first that is new, else the verdict's own.
  std::string signature;
  /// Whether it showed nothing but causes that were known or already seen.
  bool isRepeat = false;
  bool wantsExample = false;
};

class SeenSignatures {
public:
  SeenSignatures(std::map<std::string, Sighting> &sightings, const KnownFindings &known)
      : sightings(sightings), known(known) {}

  /// Wants the first example of a signature, and then ever fewer: reduced, one of them may turn out
  /// to have another cause.
  Sight record(const Verdict &finding);

  /// No further example of `key` is wanted until `close`.
  void open(llvm::StringRef key) { underExamination.insert(key); }
  /// `finding` is the name of the finding that the example reduced to, or empty if it was not
  /// confirmed.
  void close(const std::string &key, const std::string &finding);

  /// Notes a finding on disk, or one that reduction gave a better name.
  void addFinding(const Finding &finding);
  void renameFinding(const std::string &from, const std::string &to);

  const Sighting &operator[](const std::string &key) const { return sightings.at(key); }

private:
  bool isFamiliar(const std::string &signature) const;

  std::map<std::string, Sighting> &sightings;
  const KnownFindings &known;
  llvm::StringSet<> underExamination;
};

} // namespace nestfuzz::campaign
