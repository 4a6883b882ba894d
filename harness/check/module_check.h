// Checks every function of one module.
#pragma once

#include "harness/case/functions.h"
#include "harness/check/judge.h"
#include "harness/check/transform.h"

namespace nestfuzz {

class ModuleCheck {
public:
  /// `module` must be stamped, and `places` gives the place of each stamp, if it has a file.
  ModuleCheck(Checker::State &state, mlir::ModuleOp module, llvm::ArrayRef<Place> places,
              const CaseHeader &header, const CheckOptions &options, CheckObserver *observer,
              CaseResult &result);

  /// Starts at `start` instead of the beginning, and reports each checkpoint from there on.
  void resumeAt(const Checkpoint &start, CheckpointListener onCheckpoint);

  /// The whole module goes through the pipeline at once, as in `mlir-opt`. If that fails, each
  /// function goes alone, so that one does not stop the others.
  llvm::Error checkPipeline(const Pipeline &pipeline);
  void checkPair(mlir::ModuleOp after);
  void checkRoundtrip();
  void checkAnalysis(Subject subject);

private:
  void reach(Checkpoint::Stage stage);
  void forEachFunction(llvm::function_ref<Verdict(const FunctionEntry &)> check);
  void record(Verdict verdict, const FunctionEntry *function);
  Place locate(kernel::Stamp stamp) const;

  void compareFunctions(mlir::ModuleOp after, const Pipeline *pipeline);
  Verdict attribute(Verdict finding, const FunctionEntry &function, const Pipeline &pipeline);
  Verdict checkAlone(const FunctionEntry &function, const Pipeline &pipeline);
  Verdict checkForms(const FunctionEntry &function);
  void finishWith(Transformed &transformed, const Pipeline &pipeline);

  ContextState &state;
  mlir::ModuleOp module;
  llvm::ArrayRef<Place> places;
  const CheckOptions &options;
  CaseResult &result;
  Judge judge;
  mlir::SymbolTableCollection symbols;
  std::vector<FunctionEntry> functions;
  Checkpoint position;
  CheckpointListener listener;
};

} // namespace nestfuzz
