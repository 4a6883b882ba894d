// The types of kernel values.
#pragma once

#include "llvm/ADT/SmallVector.h"

#include <bit>
#include <cstdint>
#include <limits>
#include <string>

namespace nestfuzz::kernel {

/// A size, stride or offset that is known only at run time.
inline constexpr int64_t kDynamic = std::numeric_limits<int64_t>::min();

enum class ScalarKind : uint8_t { Integer, Index, F16, BF16, F32, F64 };

/// The type of one lane. A lane is held as its bits, zero-extended to 64.
struct ScalarType {
  ScalarKind kind = ScalarKind::Index;
  uint8_t width = 64;

  bool isFloat() const { return kind >= ScalarKind::F16; }
  uint64_t mask() const { return ~uint64_t{0} >> (64 - width); }
  int64_t toSigned(uint64_t bits) const {
    return static_cast<int64_t>(bits << (64 - width)) >> (64 - width);
  }
  bool operator==(const ScalarType &) const = default;
};

enum class TypeKind : uint8_t {
  /// A scalar, or a vector in row-major order.
  Lanes,
  /// A view of an allocation: (allocation, offset, sizes, strides), counted in elements.
  MemRef,
  /// Stands for a set of asynchronous operations.
  Token,
};

struct Type {
  TypeKind kind = TypeKind::Lanes;
  ScalarType scalar;
  /// Lanes in the value, or in one element of a memref. Each lane of memory is a *cell*.
  uint32_t lanes = 1;
  /// The shape of a vector (empty for a scalar) or of a memref.
  llvm::SmallVector<int64_t, 3> shape;
  /// What a memref's type claims of its layout; empty for row-major at offset 0.
  llvm::SmallVector<int64_t, 3> strides;
  int64_t offset = 0;
  int64_t memorySpace = 0;
  /// A hash of what else tells MLIR's types apart: signedness, a layout that is not strided, a
  /// memory space that is no number. Only a caller can see these.
  uint64_t otherParameters = 0;
  /// A buffer that stands for a tensor. Nothing writes it while its value is in use.
  bool isTensor = false;
  /// Its elements are memrefs, each held as the lanes of a view.
  bool holdsViews = false;

  bool isScalar() const { return kind == TypeKind::Lanes && shape.empty(); }
  /// What one element of a memref takes, and the least alignment of its allocation.
  uint64_t elementBytes() const { return std::bit_ceil((scalar.width + 7U) / 8 * uint64_t{lanes}); }
  bool operator==(const Type &) const = default;
};

/// For `f16` and `bf16`.
double halfToDouble(ScalarType type, uint64_t bits);

inline double toDouble(ScalarType type, uint64_t bits) {
  return type.kind == ScalarKind::F64   ? std::bit_cast<double>(bits)
         : type.kind == ScalarKind::F32 ? std::bit_cast<float>(static_cast<uint32_t>(bits))
                                        : halfToDouble(type, bits);
}
/// Rounds to nearest even.
uint64_t fromDouble(ScalarType type, double value);
/// A lane as users write it: `-3`, `true`, `1.5`.
std::string formatLane(ScalarType type, uint64_t bits);

} // namespace nestfuzz::kernel
