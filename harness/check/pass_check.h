// Holds what one compiler made of one module against the original, function by function.
#pragma once

#include "harness/case/callers.h"
#include "harness/check/compilation.h"
#include "harness/check/function_check.h"

namespace nestfuzz {

/// A finding that comes from comparing runs has no culprit yet: see `blamePasses`.
class PassCheck {
public:
  /// Without a `compilation`, `output` was given and its passes are unknown.
  PassCheck(FunctionCheck &oracles, mlir::ModuleOp module, Compiled output,
            const Compilation *compilation);

  /// Fails if the compiler did not take the program or the recipe.
  llvm::Error refusal() const;
  bool refusesRecipe() const { return output.status == Compiled::Status::RefusedRecipe; }

  /// If the whole module failed, each of several functions is compiled alone, so that one does not
  /// stop the others. If the result has no meaning here, the longest prefix of the passes is judged
  /// whose result has. `witness` is an input to try before the usual ones.
  Verdict check(const FunctionEntry &function, const kernel::Input *witness = nullptr);
  /// What is wrong with the output outside its functions.
  std::optional<Verdict> checkTheRest();

  /// The output so far, even if invalid.
  std::string takeText();

  /// Set if there is no output to compare: a finding, or inconclusive.
  std::optional<Verdict> failure;
  /// Whether `failure` has shown in no function alone.
  bool isFailureUnexplained = true;

private:
  Verdict checkWhole(const FunctionEntry &function, const kernel::Input *witness);
  /// Under all passes but the last, and so on.
  std::optional<Verdict> checkPrefix(const FunctionEntry &function, const kernel::Input *witness);
  Verdict compare(const FunctionEntry &function, const kernel::Input *witness);
  Verdict checkAlone(const FunctionEntry &function, const kernel::Input *witness);
  Verdict checkThroughCallers(const FunctionEntry &function, Verdict direct);
  const CallGraph &calls();

  FunctionCheck &oracles;
  mlir::ModuleOp module;
  Compiled output;
  const Compilation *compilation;
  mlir::SymbolTableCollection symbols, outputSymbols;
  llvm::StringMap<mlir::Operation *> counterparts;
  llvm::DenseMap<mlir::Operation *, Verdict> callerVerdicts;
  size_t functionCount;
  std::string text;
  /// Made when they are first needed.
  std::optional<CallGraph> callGraph;
  std::optional<Compilation> prefixCompilation;
  std::unique_ptr<PassCheck> prefix;
};

/// Sets `finding.baseline` from what `baseline` made of the same module. Without a `function`, the
/// finding is a failure of the module as a whole.
llvm::Error askBaseline(PassCheck &baseline, const FunctionEntry *function, Verdict &finding);

} // namespace nestfuzz
