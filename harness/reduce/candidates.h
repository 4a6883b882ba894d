// The simpler cases that one edit can make of a case, in a fixed order.
#pragma once

#include "harness/check/checker.h"
#include "harness/reduce/edits.h"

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
  /// What `draft` is the text of.
  mlir::OwningOpRef<mlir::ModuleOp> module;
};

/// Runs MLIR's parser, verifier and printer in this process.
class CandidateMaker {
public:
  /// `function` is the one that the header's arguments are for.
  CandidateMaker(Checker &checker, std::string function, const InputOptions &inputs)
      : checker(checker), function(std::move(function)), inputs(inputs) {}

  static unsigned kindsOfEdit();
  Candidate make(const Draft &draft, Cursor cursor);

  /// The ops that do nothing on any input tried: those not reached, loops without an iteration and
  /// transfers of nothing. Nothing if some function has no defined run. Stops trying once the
  /// count is down to `enough`.
  std::optional<unsigned> countIdleOps(const Draft &draft, unsigned enough);
  std::optional<unsigned> countIdleOps(const Candidate &made, unsigned enough) const;

private:
  /// Parses a draft once for all its edits. Null if it does not parse.
  mlir::ModuleOp moduleOf(const Draft &draft);
  std::optional<unsigned> countIdleOps(mlir::ModuleOp module, const CaseHeader &header,
                                       unsigned enough) const;

  Checker &checker;
  std::string function;
  InputOptions inputs;
  std::string lastProgram;
  mlir::OwningOpRef<mlir::ModuleOp> lastModule;
};

} // namespace nestfuzz::triage
