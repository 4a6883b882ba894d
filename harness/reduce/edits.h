// The ways in which a case can get simpler. An edit need not keep the program valid or its meaning:
// whatever it makes is verified and checked before it is kept.
#pragma once

#include "harness/case/case.h"

#include <functional>
#include <vector>

namespace mlir {
class ModuleOp;
class Operation;
} // namespace mlir

namespace nestfuzz::triage {

/// Alternatives, the boldest first. At most one of them may be applied.
using Edits = std::vector<std::function<void()>>;

/// A case with its header apart.
struct Draft {
  CaseHeader header;
  std::string program;

  std::string text() const { return printHeader(header) + program; }
};

inline Draft draftOf(const Case &input) { return {input.header, replaceHeader(input.text, {})}; }

// Ops.
Edits eraseRunsOfOps(mlir::ModuleOp module);
Edits eraseOps(mlir::ModuleOp module);
Edits eraseUsersOfValues(mlir::ModuleOp module);
Edits erasePairsOfOps(mlir::ModuleOp module);
Edits bypassOps(mlir::ModuleOp module);
Edits rewireOperands(mlir::ModuleOp module);
Edits dropOperandsAndAttributes(mlir::ModuleOp module);

// Loops, branches and functions.
Edits unwrapRegions(mlir::ModuleOp module);
Edits dropRegionResults(mlir::ModuleOp module);
Edits straightenBranches(mlir::ModuleOp module);
Edits dropArgumentsAndResults(mlir::ModuleOp module);

// Bounds, subscripts and shapes.
Edits simplifyExpressions(mlir::ModuleOp module);
Edits absorbMapOperands(mlir::ModuleOp module);
Edits simplifyBuffers(mlir::ModuleOp module);

// What must change in many places at once is easier to find in the text.
Edits shrinkNumbersEverywhere(Draft &draft);
Edits shrinkNumbers(Draft &draft);
Edits simplifyRepeatedText(Draft &draft);
Edits dropPasses(Draft &draft);
Edits dropPassOptions(Draft &draft);

/// Whether it is in the body of a named linalg op, which the parser makes anew.
bool isImplied(mlir::Operation *op);

/// The ops under `module` that are neither terminators nor implied, each before those that it may
/// depend on.
std::vector<mlir::Operation *> opsLastFirst(mlir::ModuleOp module);

} // namespace nestfuzz::triage
