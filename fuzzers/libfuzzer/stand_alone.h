// One fuzz target in one process, as libFuzzer drives it.
#pragma once

#include "fuzzers/engine/breeding.h"
#include "fuzzers/engine/feedback.h"
#include "harness/cause/known_findings.h"

namespace nestfuzz::libfuzzer {

class StandAloneFuzzer {
public:
  StandAloneFuzzer(llvm::StringRef targetName, KnownFindings known);

  /// A mutant of `text`, with code from `donor` if that is not empty, or a fresh program if `text`
  /// is none. Empty if nothing fits in `maxSize`.
  llvm::StringRef mutate(llvm::StringRef text, llvm::StringRef donor, size_t maxSize,
                         unsigned seed);

  /// Aborts on a finding that is not known. Gives the features of an input that is worth keeping.
  std::optional<std::vector<uint32_t>> test(llvm::StringRef text);

  /// Checks `input` as `nestfuzz check` would, says what came of it, and aborts on any finding.
  void replay(const Case &input);

  /// Prints how often each known finding was passed over.
  void printKnownHits() const;

private:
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
  /// The last mutant. libFuzzer tests it next and often mutates it further, so neither parses it.
  engine::Specimen held;
  std::string heldText;
  unsigned programsInContext = 0;
  std::map<std::string, uint64_t> knownHits;
};

} // namespace nestfuzz::libfuzzer
