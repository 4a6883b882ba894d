// The damaged pairs of one program.
#pragma once

#include "generators/core/rng.h"
#include "harness/check/checker.h"
#include "tests/evidence/damage/survey.h"

#include "mlir/IR/BuiltinOps.h"

namespace nestfuzz::evidence {

struct Original {
  mlir::ModuleOp module;
  std::string function;
  /// For messages and the names of files.
  std::string label;
};

/// Lines of `report` that begin with this add one to the count that they name. The others are for
/// the reader.
inline constexpr llvm::StringLiteral kCountMark = "+";

void surveyPairs(const Original &original, const SurveyOptions &options, Checker &checker,
                 generators::Rng &rng, llvm::raw_ostream &report);

} // namespace nestfuzz::evidence
