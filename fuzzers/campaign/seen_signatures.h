// Counts the signatures that executions show, and says which inputs deserve a closer look.
#pragma once

#include "harness/report/folder/finding.h"
#include "harness/report/folder/stats.h"

#include "llvm/ADT/StringSet.h"

namespace nestfuzz::campaign {

/// Whether confirming a finding of this kind takes as long as the time limit.
inline bool isSlow(FindingKind kind) {
  return kind == FindingKind::Hang || kind == FindingKind::OutOfMemory;
}

struct Sight {
  /// Its entry in `Stats::signatures`. Regressions are counted apart, and so are the inputs
  /// that hold the trigger of each known bug.
  std::string key;
  /// The divergence to pursue: the first that is new, else the verdict's own.
  std::string signature;
  /// Whether it showed nothing but causes that were known or already seen.
  bool isRepeat = false;
  /// Whether a trigger or the baseline accounts for `signature`.
  bool seemsKnown = false;
  bool wantsExample = false;
  /// Whether earlier examples have shown what its cause is.
  bool isSettled = false;
};

class SeenSignatures {
public:
  explicit SeenSignatures(std::map<std::string, Sighting> &sightings) : sightings(sightings) {}

  /// Wants the first example of a signature, and then ever fewer: reduced, one of them may turn out
  /// to have another cause. `bug` is the known bug whose trigger the input holds, if there is one.
  Sight record(const Verdict &finding, llvm::StringRef bug = "");

  /// Of the `bugs` whose triggers a failing input holds, the one to count it for. A common bug must
  /// not keep the examples of a rarer one from being reduced.
  llvm::StringRef chooseAmong(llvm::ArrayRef<llvm::StringRef> bugs, const Verdict &finding) const;

  /// No further example of `key` is wanted until `close`.
  void open(llvm::StringRef key) { underExamination.insert(key); }
  /// `finding` is the name of the finding that the example reduced to, or empty if it was not
  /// confirmed.
  void close(const std::string &key, const std::string &finding);

  /// Notes a finding on disk, or one that reduction gave a better name.
  void addFinding(const Finding &finding);
  void renameFinding(const std::string &from, const std::string &to);

private:
  std::map<std::string, Sighting> &sightings;
  llvm::StringSet<> underExamination, bugsFound;
};

} // namespace nestfuzz::campaign
