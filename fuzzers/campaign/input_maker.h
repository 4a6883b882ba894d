// Makes a target's next input, in two steps: a plan, and the program that follows from it.
#pragma once

#include "fuzzers/campaign/target_state.h"
#include "fuzzers/engine/breeding.h"

namespace nestfuzz::campaign {

/// Enough to make an input again. It is small enough to leave where the supervisor can read it
/// after a death, which saves printing every input just in case.
struct Plan {
  static constexpr int32_t kNone = -1;

  uint64_t seed = 0;
  /// Indices into the corpus.
  int32_t parent = kNone, donor = kNone;
  /// Without it, the parent's pipeline is kept.
  std::optional<uint64_t> pipelineSeed;
  generators::FeatureSet muted, forced;
  /// Whether to try a few times for a program that holds no trigger.
  bool avoidsTriggers = false;
  /// Whether it is meant to be one that the pass changes.
  bool isAimed = false;
};

struct Made {
  engine::Specimen specimen;
  Outlook outlook;
};

class InputMaker {
public:
  InputMaker(const TargetState &fuzzed, Checker &checker) : fuzzed(fuzzed), checker(checker) {}

  /// `recent` is the work that the target's stats do not hold yet.
  Plan plan(const Counts &recent, generators::Rng &rng);
  uint64_t drawPipelineSeed(generators::Rng &rng) const;
  Made make(const Plan &plan);
  /// Whether the pass changes too few programs.
  bool lacksChanges(const Counts &recent) const;

private:
  /// A parsed entry, kept while successive plans use it.
  struct Held {
    int32_t index = Plan::kNone;
    mlir::OwningOpRef<mlir::ModuleOp> module;
  };

  /// One entry, drawn for several plans in a row so that it is parsed once.
  struct Turn {
    int32_t entry = Plan::kNone;
    unsigned plansLeft = 0;
  };

  bool lacksTriggerFree(const Counts &recent) const;
  int32_t pickEntry(generators::Rng &rng) const;
  int32_t pickAmong(llvm::ArrayRef<int32_t> entries, Turn &turn, generators::Rng &rng) const;
  void aim(Plan &plan, generators::Rng &rng);
  mlir::ModuleOp hold(Held &held, int32_t index);
  std::string pipelineOf(const Plan &plan) const;

  const TargetState &fuzzed;
  Checker &checker;
  Held parent, triggerFreeParent, changedParent, donor;
  /// The last plan that had a parent, and how many more may share it.
  Plan sibling;
  unsigned siblingsLeft = 0;
  Turn triggerFreeTurn, changedTurn;
};

} // namespace nestfuzz::campaign
