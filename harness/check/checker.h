// One case in, one verdict for each function out. Shared by the fuzzers, the CLI and the tests.
#pragma once

#include "harness/case/case.h"
#include "harness/case/printing.h"
#include "harness/compiler/compiler.h"
#include "oracles/proof/choice.h"
#include "oracles/refinement/inputs.h"
#include "oracles/refinement/verdict.h"

#include <functional>
#include <memory>

namespace mlir {
class MLIRContext;
class ModuleOp;
class Operation;
template <typename OpTy>
class OwningOpRef;
} // namespace mlir

namespace nestfuzz {

struct CheckOptions {
  /// Override the case's header.
  std::optional<Subject> subject;
  std::string pipeline;
  /// The `RUN:` line that `pipeline` comes from, if it does. A refusal is then no bad input.
  unsigned runLine = 0;
  /// Passes that `compiler` runs on both programs before they are judged, in full form.
  std::string lowering;
  /// What an `mlir-opt` needs to do as `compiler` does, for reports.
  std::vector<std::string> toolFlags;
  CompilerRef compiler = linkedCompiler();
  /// Is asked about each finding. Neither it nor `compiler` may then run in this process.
  CompilerRef baseline;
  Fidelity fidelity = Fidelity::Quick;
  /// The result to judge, instead of running a pipeline.
  std::optional<Case> after;

  Oracles oracles = Oracles::All;
  /// Judge even a program that the pipeline left alone.
  bool forceOracles = false;
  /// Fill `CaseResult::afterText` and `baselineText`.
  bool keepAfterText = false;
  /// Fill `CaseResult::tables`.
  bool wantsTable = false;
  /// Receives the equivalence oracle's queries.
  llvm::raw_ostream *smtDump = nullptr;
  /// Check only the function of this name.
  std::string function;

  InputOptions inputs;
  /// Z3's resource limit for one function.
  uint64_t solverUnits = 20'000'000;
  /// For a compiler in another process, and for MLIR under `checkIsolated`.
  process::Limits processLimits;
  /// For callers to give to `readCase`.
  uint64_t maxFileBytes = kMaxFileBytes;
  unsigned maxNesting = 256;
};

struct CaseResult {
  std::vector<Verdict> verdicts;
  /// In the compiler's form, for the `// -----` parts that are bad input while others are not.
  std::vector<std::string> errors;
  /// Likewise.
  std::vector<std::string> warnings;
  /// The parts that were not checked since they are meant to fail.
  size_t passedOver = 0;
  /// Whether the pipeline did more than move constants.
  bool changed = false;
  /// The subject's output, even if invalid.
  std::string afterText;
  /// The baseline's, if it was asked.
  std::string baselineText;
  /// Z3's resource units spent.
  uint64_t solverUnits = 0;
  /// The dependence or effects oracle's tables: for each verdict, an array of rows.
  llvm::json::Array tables;

  const Verdict *firstFinding() const;
  void append(CaseResult other);
};

/// A point in the check of a file, from which another process can take over.
struct Checkpoint {
  enum class Stage : uint8_t { Splitting, Parsing, Module, Function };

  /// The file is known to be taken in its `// -----` parts.
  bool isSplit = false;
  size_t chunk = 0;
  size_t function = 0;
  /// The pipeline failed on the whole module, so each function goes through it alone.
  bool isAlone = false;
  /// The crash that it was, which is reported if no function fails alone.
  std::optional<Verdict> moduleFailure;

  /// What comes next. `name` and `place` are set if that concerns one function.
  Stage stage = Stage::Splitting;
  size_t functionCount = 0;
  std::string pipeline;
  std::string name;
  Place place;
};

/// May take the results so far.
using CheckpointListener = llvm::function_ref<void(const Checkpoint &, CaseResult &)>;

/// Sees a check from the inside, for feedback and for reports.
class CheckObserver {
public:
  virtual ~CheckObserver() = default;
  /// The programs about to be judged. `after` is null if the subject is not a pipeline or left the
  /// function alone.
  virtual void onPrograms(const kernel::Program &before, const kernel::Program *after) {}
  /// Each run of the original.
  virtual void onRun(const kernel::Program &before, const interpreter::Run &run) {}
  /// The verdict, while the programs are still alive.
  virtual void onVerdict(const Verdict &verdict) {}
};

/// One program of `Checker::checkBatch`.
struct BatchItem {
  /// A `builtin.module`, as `checkModule` takes it.
  mlir::Operation *module;
  const CaseHeader *header;
};

class BatchListener {
public:
  virtual ~BatchListener() = default;
  /// The oracles turn to this item, in order. Gives its observer, or null.
  virtual CheckObserver *onStart(size_t item) { return nullptr; }
  /// Once for each item, and last for those with a finding.
  virtual void onResult(size_t item, llvm::Expected<CaseResult> result) = 0;
};

/// Checks cases in this process: a crash in MLIR is a crash of the caller. See `checkIsolated`.
class Checker {
public:
  Checker();
  ~Checker();

  /// Fails on bad input: invalid MLIR, an unknown pass, a limit on the file, a tool's rejection.
  llvm::Expected<CaseResult> check(const Case &input, const CheckOptions &options,
                                   CheckObserver *observer = nullptr);

  /// The part of `check` from `start` on, before `concludeCase`.
  llvm::Expected<CaseResult> checkFrom(const Checkpoint &start, const Case &input,
                                       const CheckOptions &options, CheckpointListener listener);

  /// As `check`, for a verified module in `context()`, which saves parsing. Leaves the module as it
  /// was but for its locations, which become stamps that count its ops in pre-order from 0.
  llvm::Expected<CaseResult> checkModule(mlir::ModuleOp module, const CaseHeader &header,
                                         const CheckOptions &options,
                                         CheckObserver *observer = nullptr);

  /// As `checkModule` for each, under the pipeline of the first. A tool then starts only a few
  /// times for all of them. Fails if it cannot be run.
  llvm::Error checkBatch(llvm::ArrayRef<BatchItem> items, const CheckOptions &options,
                         BatchListener &listener);

  /// Parses and verifies one module, in text or bytecode.
  llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>> parse(llvm::StringRef text,
                                                          llvm::StringRef path = "<input>");

  mlir::MLIRContext &context();
  Workspace &workspace();
  /// For a process that forks many children, each of which would otherwise start Z3 anew.
  void prepareSolver();
  /// A context never frees, so replace it every few thousand programs, when no IR is alive.
  void recycleContext();

  struct State;

private:
  std::unique_ptr<State> state;
};

/// Makes a result without verdicts an error, or inconclusive, unless its parts were passed over.
llvm::Expected<CaseResult> concludeCase(llvm::Expected<CaseResult> result, const Case &input,
                                        const CheckOptions &options);

/// The pipeline that `options`, the header or a reproducer block give, or "".
std::string findGivenPipeline(const Case &input, const CheckOptions &options);

/// That or the default, as the tested compiler spells it.
llvm::Expected<Recipe> selectRecipe(const Case &input, const CheckOptions &options);

Subject subjectOf(const CaseHeader &header, const CheckOptions &options);

} // namespace nestfuzz
