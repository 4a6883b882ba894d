// All that a campaign knows about one target. Workers inherit it by forking.
#pragma once

#include "fuzzers/campaign/aim.h"
#include "fuzzers/campaign/options.h"
#include "fuzzers/campaign/steering.h"
#include "harness/cause/known_findings.h"
#include "harness/report/folder/stats.h"

#include "llvm/ADT/BitVector.h"

#include <deque>

namespace nestfuzz::campaign {

struct Entry {
  std::string text;
  std::string pipeline;
};

/// The features that a corpus reaches: ours, then those of MLIR's edges.
class Coverage {
public:
  Coverage();
  /// Returns those that were new.
  std::vector<uint32_t> add(llvm::ArrayRef<uint32_t> features);

  uint64_t semanticCount = 0, edgeCount = 0;

private:
  llvm::BitVector reached;
};

/// Whether a target gets anywhere in this run.
struct Headway {
  bool hasBred = false;
  uint64_t judged = 0;
  /// Why programs were not judged.
  Tally obstacles;
  /// Of processor time, for one new program of the last batch.
  double secondsEach = 0;

  uint64_t obstacleCount() const;
  /// Then it is given no more work.
  bool isHopeless() const;
};

struct TargetState {
  TargetState(const targets::Target &target, const Options &options, const KnownFindings &known,
              TargetStats &stats);

  /// `input` with the pipeline that this target runs on it.
  Entry entryFor(const Case &input) const;
  /// The file that replays `entry`.
  std::string caseTextOf(const Entry &entry) const;

  const targets::Target &target;
  const KnownFindings &known;
  TargetStats &stats;
  /// The user's, if it replaces the target's.
  std::string fixedPipeline;

  /// Only grows, so that an index stays good. The user's seeds come first.
  std::vector<Entry> corpus;
  size_t usersSeeds = 0;
  bool onlyMutates;
  /// Its entries that the pass changes, and those of them that hold no trigger.
  std::vector<int32_t> changed, triggerFree;
  FiringRecord firing;
  Coverage coverage;
  /// Waiting to be run: the folder's corpus, the seeds, and new entries for Z3.
  std::deque<Entry> stored, seeds, unproved;
  Steering steering;
  /// Its batches' cost in this run.
  double work = 0;
  Headway headway;
  /// Whether its compiler takes whole batches, in another process.
  bool compilesInBulk;
};

} // namespace nestfuzz::campaign
