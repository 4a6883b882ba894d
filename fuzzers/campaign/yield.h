// Shares a campaign's work among its targets by what each has been finding.
#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace nestfuzz::campaign {

/// A pass that has shown many causes, and rare ones above all, is the likeliest to hide more.
class Yield {
public:
  /// `cause` is a known bug, or else a signature.
  void record(size_t target, llvm::StringRef cause) { ++hits[cause][target]; }

  /// They add up to 1, and none is below a fifth of an even share.
  std::vector<double> sharesOf(size_t targets) const;

private:
  /// By cause and by target.
  llvm::StringMap<llvm::SmallDenseMap<size_t, uint64_t>> hits;
};

} // namespace nestfuzz::campaign
