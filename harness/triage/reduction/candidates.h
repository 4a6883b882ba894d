// The simpler cases that one edit can make of a case, in a fixed order.
#pragma once

#include "harness/checker.h"
#include "harness/triage/reduction/edits.h"

namespace nestfuzz::triage {

/// Names an edit: the kind, and which of that kind.
struct Cursor {
  unsigned kind = 0;
  size_t index = 0;
};

struct Candidate {
  enum class Status : uint8_t { Made, Invalid, NoSuchEdit };
  Status status;
  Draft draft;
};

/// Runs MLIR's parser, verifier and printer in this process.
class CandidateMaker {
public:
  /// `function` is the one that the header's arguments are for.
  CandidateMaker(Checker &checker, std::string function, const InputOptions &inputs)
      : checker(checker), function(std::move(function)), inputs(inputs) {}

  static unsigned kindsOfEdit();
  Candidate make(const Draft &draft, Cursor cursor) const;

  /// Whether every function has a run without undefined behaviour.
  bool isDefined(const Draft &draft) const;

private:
  Checker &checker;
  std::string function;
  InputOptions inputs;
};

} // namespace nestfuzz::triage
