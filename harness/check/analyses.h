// Holds what MLIR's analyses say of one function against the oracles.
#pragma once

#include "oracles/analyses/dependence/oracle.h"
#include "oracles/proof/smt/solver.h"
#include "oracles/refinement/trace_oracle.h"
#include "oracles/semantics/lower.h"

namespace nestfuzz {

struct AnalysisRequest {
  /// A function, as `semantics::lower` gave it.
  const kernel::Program &program;
  llvm::ArrayRef<mlir::Operation *> sourceOps;
  semantics::ValueIdMap &sourceValues;

  const InputOptions &inputs;
  smt::Solver &solver;
  /// Z3's resource limit for the function.
  uint64_t solverUnits = 20'000'000;
  /// Gives a stamp's line and column. If set, `AnalysisResult::rows` is filled, which costs more
  /// than the verdict.
  llvm::function_ref<Place(kernel::Stamp)> locateForTable = nullptr;
  RunObserver observe = nullptr;

  /// The name, line and column of an op, for a table.
  llvm::json::Object describeOp(kernel::OpId op) const {
    Place place = locateForTable(program.ops[op].stamp);
    return llvm::json::Object{
        {"op", program.ops[op].name.str()}, {"line", place.line}, {"column", place.column}};
  }
};

struct AnalysisResult {
  /// Its places hold stamps, and `function` is not set.
  Verdict verdict;
  uint64_t solverUnits = 0;
  llvm::json::Array rows;
};

/// MLIR's analysis of the function whose ops these are. They must outlive it.
dependence::Analysis mlirDependenceAnalysis(llvm::ArrayRef<mlir::Operation *> sourceOps);

/// MLIR's dependence answers, distance ranges and parallel loops.
AnalysisResult checkDependences(const AnalysisRequest &request);

/// The memory effects and the speculatability that each op declares.
AnalysisResult checkEffects(const AnalysisRequest &request);

} // namespace nestfuzz
