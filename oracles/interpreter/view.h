// A memref as a run holds it.
#pragma once

#include "oracles/interpreter/trace.h"

namespace nestfuzz::interpreter {

/// In a frame: handle, offset, sizes, strides, one lane each.
struct View {
  Lane *fields;
  unsigned rank;

  /// Holds the allocation. If it is poison, so is the memref, and the other fields mean nothing.
  Lane &handle() const { return fields[0]; }
  AllocationId allocation() const { return static_cast<AllocationId>(handle().bits); }
  int64_t offset() const { return static_cast<int64_t>(fields[1].bits); }
  int64_t size(unsigned dimension) const {
    return static_cast<int64_t>(fields[2 + dimension].bits);
  }
  int64_t stride(unsigned dimension) const {
    return static_cast<int64_t>(fields[2 + rank + dimension].bits);
  }
  llvm::SmallVector<int64_t, 3> sizes() const;
  /// Saturates.
  int64_t elementCount() const;
  /// Where the `position`-th element in row-major order is in the allocation.
  int64_t elementAt(int64_t position) const;
  void assign(const Lane &handle, int64_t offset, llvm::ArrayRef<int64_t> sizes,
              llvm::ArrayRef<int64_t> strides) const;
};

/// Arithmetic on addresses that a wild view may overflow; the cell is checked afterwards.
inline int64_t addProduct(int64_t sum, int64_t a, int64_t b) {
  return static_cast<int64_t>(static_cast<uint64_t>(sum) +
                              static_cast<uint64_t>(a) * static_cast<uint64_t>(b));
}

} // namespace nestfuzz::interpreter
