// One fuzz target in one process, as libFuzzer drives it.
#pragma once

#include "fuzzers/engine/breeding.h"
#include "fuzzers/engine/feedback.h"
#include "harness/cause/recognizer.h"

namespace nestfuzz::libfuzzer {

class StandAloneFuzzer {
public:
  StandAloneFuzzer(llvm::StringRef targetName, KnownFindings known);

  /// A mutant of `text`, with code from `donor` if that is not empty, or a fresh program if `text`
  /// is none. Empty if nothing fits in `maxSize`.
  llvm::StringRef mutate(llvm::StringRef text, llvm::StringRef donor, size_t maxSize,
                         unsigned seed);

  /// Skips an input that holds the trigger of a crash or a blow-up, and aborts on a finding that
  /// is not known. Gives the features of an input that is worth keeping.
  std::optional<std::vector<uint32_t>> test(llvm::StringRef text);

  /// Checks `input` as `nestfuzz check` would, says what came of it, and aborts on any finding.
  void replay(const Case &input);

  /// From now on, aborts only on the finding of `crash`, and on no trigger that it does not hold.
  void minimize(const Case &crash);

  /// Prints how often each known finding was passed over.
  void printKnownHits() const;

private:
  /// What `minimize` keeps.
  struct Kept {
    std::string signature;
    /// Those whose triggers it holds: for its finding, and for any crash or blow-up.
    BugSet bugs, fatalBugs;
    std::string pipeline, text;
  };

  /// Its own, if that has only this target's passes.
  std::string pipelineToReplay(const Case &input) const;
  bool mustSkip();
  /// The signature in `finding` to stop for, if there is one.
  std::optional<std::string> findReasonToStop(Verdict finding);
  /// Null unless `text` is a program that this process can safely take.
  mlir::OwningOpRef<mlir::ModuleOp> parse(llvm::StringRef text);
  /// Makes `held` the program in `text`.
  bool hold(llvm::StringRef text);
  void recycleIfDue();
  /// Checks `held` once more from its text, which is all that a crash file keeps.
  void confirm();

  const targets::Target &target;
  KnownFindings known;
  Checker checker;
  CheckOptions options;
  Recognizer recognizer{known, checker, options};
  std::optional<Kept> kept;
  /// The last mutant. libFuzzer tests it next and often mutates it further, so neither parses it.
  engine::Specimen held;
  std::string heldText;
  unsigned programsInContext = 0;
  std::map<std::string, uint64_t> knownHits, skips;
};

} // namespace nestfuzz::libfuzzer
