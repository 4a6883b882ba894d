// Holds the oracles' verdicts on damaged programs against what MLIR's JIT makes of them.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"

#include <map>
#include <string>

namespace nestfuzz::evidence {

struct SurveyOptions {
  /// Generated programs, one for each seed from the first on.
  uint64_t firstSeed = 0;
  unsigned generated = 0;
  /// MLIR files, or folders of them. One in `stride` of their functions is taken.
  std::vector<std::string> paths;
  unsigned stride = 1;
  /// Distinct damaged versions of each program, at most.
  unsigned pairsPerProgram = 32;
  /// If given, receives each miss as NAME.mlir and NAME.after.mlir.
  std::string folder;
};

/// The names of the counts that the test is about. A pair is *told apart* if, on an input for which
/// the original is defined, the damaged program crashes or leaves another value where the
/// original's is not poison, uninitialised or left free.
inline constexpr const char *kPairs = "pairs";
inline constexpr const char *kToldApart = "told apart";
inline constexpr const char *kFound = "told apart: finding";
inline constexpr const char *kProved = "told apart: proved";
/// Deaths in the oracles, and programs on which the interpreter and the JIT disagree.
inline constexpr const char *kOwnDeaths = "programs: death outside MLIR";
inline constexpr const char *kDisagreements = "programs: the engines disagree";

using Counts = std::map<std::string, uint64_t>;

/// Writes a line to `log` for each miss.
Counts survey(const SurveyOptions &options, llvm::raw_ostream &log);

/// Whether some pairs are told apart, none of them is proved, at least 99.5% are findings, and the
/// oracles never died.
bool holds(Counts counts);

void print(const Counts &counts, llvm::raw_ostream &out);

} // namespace nestfuzz::evidence
