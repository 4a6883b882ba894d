// Checks every function of one module, and records a row for each.
#pragma once

#include "harness/check/pass_check.h"

namespace nestfuzz {

class ModuleCheck {
public:
  /// `module` must be stamped, and `places` gives the place of each stamp, if it has a file.
  ModuleCheck(Checker::State &state, mlir::ModuleOp module, llvm::ArrayRef<Place> places,
              const CaseHeader &header, const CheckOptions &options, CheckObserver *observer,
              CaseResult &result);

  /// Starts at `start` instead of the beginning, and reports each checkpoint from there on.
  void resumeAt(const Checkpoint &start, CheckpointListener onCheckpoint);

  /// The whole module goes through the passes at once, as in `mlir-opt`.
  llvm::Error checkPipeline(const Recipe &recipe);
  void checkPair(mlir::OwningOpRef<mlir::ModuleOp> after);
  void checkRoundtrip();
  void checkAnalysis(Subject subject);

  /// As `ParsedChunk` has it.
  bool hasUnread = false;

private:
  void reach(Checkpoint::Stage stage);
  /// The last call has no function, and may give a verdict on the rest of the module.
  void forEachRow(llvm::function_ref<std::optional<Verdict>(const FunctionEntry *)> check);
  void record(Verdict verdict, const FunctionEntry *function);
  Place locate(kernel::Stamp stamp) const;

  llvm::Error consultBaseline(const Recipe &recipe, const FunctionEntry *function,
                              Verdict &finding);
  Verdict checkForms(const FunctionEntry &function);

  Workspace &workspace;
  mlir::ModuleOp module;
  llvm::ArrayRef<Place> places;
  const CheckOptions &options;
  CaseResult &result;
  FunctionCheck oracles;
  mlir::SymbolTableCollection symbols;
  /// Those to check.
  std::vector<FunctionEntry> functions;
  size_t functionsInModule;
  Checkpoint position;
  CheckpointListener listener;

  /// Made at the first finding.
  CaseResult baselineResult;
  std::optional<FunctionCheck> baselineOracles;
  std::optional<Compilation> baselineCompilation;
  std::optional<PassCheck> baseline;
};

} // namespace nestfuzz
