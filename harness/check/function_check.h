// Puts one function before the oracles, the cheap ones first.
#pragma once

#include "harness/check/checker_state.h"

#include "mlir/IR/SymbolTable.h"

namespace nestfuzz {

/// A function, with a cache for looking up what it calls.
struct FunctionInModule {
  mlir::Operation *op;
  mlir::SymbolTableCollection &symbols;
};

/// Its verdicts hold stamps, and no pass in their signatures.
struct FunctionCheck {
  FunctionCheck(Checker::State &state, const CheckOptions &options, const CaseHeader &header,
                CheckObserver *observer, CaseResult &result);

  /// Makes some loop run past two tiles or unrolled bodies.
  void fitInputsTo(const Recipe &recipe);
  /// The same oracles and inputs, but unobserved.
  FunctionCheck forBaseline(CaseResult &scratch) const;

  Checker::State &state;
  const CheckOptions &options;
  InputOptions inputs;
  CheckObserver *observer;
  /// Receives `changed` and the solver's units.
  CaseResult &result;
  /// The programs of the last verdict, kept for the observer.
  std::optional<kernel::Program> original, transformed;
  /// Whether the last verdict is inconclusive only because the result has no meaning here.
  bool isResultUnknown = false;
  /// The table of the last verdict.
  llvm::json::Array rows;

  /// Does `after` keep the meaning of `before`?
  Verdict compare(FunctionInModule before, FunctionInModule after);
  /// For a function that the subject left alone.
  Verdict passUnchanged(FunctionInModule function);
  /// Does MLIR's dependence analysis, or do the declared effects, hold of `function`?
  Verdict analyse(Subject subject, FunctionInModule function,
                  llvm::function_ref<Place(kernel::Stamp)> locate);
};

/// The finding, if any, that the interpreter shows on one input.
std::optional<Verdict> compareOn(mlir::Operation *before, mlir::Operation *after,
                                 const kernel::Input &input, const interpreter::Limits &limits);

} // namespace nestfuzz
