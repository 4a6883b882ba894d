#include "harness/report/diff.h"

#include "llvm/ADT/StringExtras.h"

namespace nestfuzz::triage {

constexpr size_t kMaxTableSize = 1 << 22;

std::vector<Pairing> align(llvm::ArrayRef<std::string> before, llvm::ArrayRef<std::string> after) {
  std::vector<Pairing> pairings;
  size_t width = after.size() + 1;
  bool fits = (before.size() + 1) * width <= kMaxTableSize;
  // For each pair of suffixes, the length of their longest common subsequence.
  std::vector<uint32_t> table(fits ? (before.size() + 1) * width : 0);
  auto common = [&](size_t old, size_t now) -> uint32_t & { return table[old * width + now]; };
  if (fits)
    for (size_t old = before.size(); old-- > 0;)
      for (size_t now = after.size(); now-- > 0;)
        common(old, now) = before[old] == after[now]
                               ? common(old + 1, now + 1) + 1
                               : std::max(common(old + 1, now), common(old, now + 1));
  for (size_t old = 0, now = 0; old < before.size() || now < after.size();) {
    bool hasBoth = old < before.size() && now < after.size();
    if (hasBoth && before[old] == after[now])
      pairings.push_back({old++, now++});
    else if (hasBoth && fits ? common(old + 1, now) >= common(old, now + 1)
                             : before.size() - old >= after.size() - now)
      pairings.push_back({old++, std::nullopt});
    else
      pairings.push_back({std::nullopt, now++});
  }
  return pairings;
}

std::vector<llvm::StringRef> linesOf(llvm::StringRef text) {
  std::vector<llvm::StringRef> lines;
  if (!text.empty())
    for (llvm::StringRef line : llvm::split(text.rtrim(), '\n'))
      lines.push_back(line.rtrim('\r'));
  return lines;
}

std::string withoutNames(llvm::StringRef line) {
  std::string kept;
  bool isInName = false;
  for (char character : line.trim()) {
    isInName &= llvm::isAlnum(character) || character == '_';
    if (!isInName)
      kept += character;
    isInName |= character == '%' || character == '#';
  }
  return kept;
}

} // namespace nestfuzz::triage
