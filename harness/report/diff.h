// Lines up two sequences of lines.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace nestfuzz::triage {

/// Positions in the two sequences. With both, the lines are equal.
struct Pairing {
  std::optional<size_t> before, after;
};

/// Pairs a longest common subsequence. Sequences too long for that are paired greedily.
std::vector<Pairing> align(llvm::ArrayRef<std::string> before, llvm::ArrayRef<std::string> after);

/// Without line ends.
std::vector<llvm::StringRef> linesOf(llvm::StringRef text);

/// `line` without its indentation and the names of values and maps, which a pass renumbers.
std::string withoutNames(llvm::StringRef line);

} // namespace nestfuzz::triage
