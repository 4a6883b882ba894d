// Places and moments of a run.
#pragma once

#include "oracles/interpreter/trace.h"

#include "llvm/ADT/DenseMap.h"

namespace nestfuzz::interpreter {

using Time = uint64_t;

struct Cell {
  AllocationId allocation;
  int64_t position;

  uint64_t key() const { return uint64_t{allocation} << 36 | static_cast<uint64_t>(position); }
  bool operator==(const Cell &) const = default;
};

/// The accesses that `op` made to one cell in [begin, end).
struct Rival {
  kernel::OpId op;
  Time begin, end;
};

} // namespace nestfuzz::interpreter
