// Holds the known bugs' triggers against the IR that reaches each pass of a recipe.
#pragma once

#include "harness/cause/known_findings.h"
#include "harness/check/checker.h"

namespace nestfuzz {

struct Recognition : Match {
  /// A trigger for the case, should it be new.
  std::string proposal;

  /// For the header of a reduced case.
  std::string triggerForCase() const { return trigger.empty() ? proposal : trigger; }
};

struct Recognizer {
  const KnownFindings &known;
  Checker &checker;
  /// Its compiler runs the passes before the one at fault.
  const CheckOptions &options;

  /// In this process. `finding` is what `checker` has just found in `module`. Facts of the output
  /// count as true, so that the pass need not run again.
  Match matchQuickly(mlir::ModuleOp module, const CaseHeader &header, const Verdict &finding) const;

  /// In this process. Runs each pass but the last, unless a trigger says that it may not return.
  std::optional<unsigned> findFatalBug(mlir::ModuleOp module, const CaseHeader &header) const;

  /// In a child process. `finding` is what `input` shows; its witness is found again.
  Recognition recognize(const Case &input, const Verdict &finding) const;
};

} // namespace nestfuzz
