// What the rules on memrefs and tensors share.
//
// A tensor is a dense buffer that nothing writes while its value is in use. So an op fills a new
// buffer, or overwrites that of an operand which is dead afterwards.
#pragma once

#include "oracles/semantics/builder.h"

namespace nestfuzz::semantics {

using Exprs = llvm::SmallVector<AffineExpr, 0>;
using ExprsRef = llvm::ArrayRef<AffineExpr>;

/// A memref or a tensor.
struct Buffer {
  ValueId id;
  mlir::ShapedType type;
};

inline bool isTensor(mlir::Value value) {
  return mlir::isa<mlir::RankedTensorType>(value.getType());
}
inline bool isBuffer(mlir::Value value) {
  return mlir::isa<mlir::RankedTensorType, mlir::MemRefType>(value.getType());
}
/// Its own type unless it is a buffer.
mlir::Type elementTypeOf(mlir::Value value);

Buffer bufferOf(Builder &builder, mlir::Value value);
Exprs sizesOf(Builder &builder, Buffer buffer);
Exprs exprsOf(Builder &builder, mlir::ValueRange values);
/// `fixed`, with the next of `dynamic` wherever it is kDynamic.
Exprs mixedOf(Builder &builder, llvm::ArrayRef<int64_t> fixed, mlir::ValueRange dynamic);
/// For a map without symbols.
Exprs applyMap(mlir::AffineMap map, ExprsRef dimensions);
AffineExpr productOf(ExprsRef factors);
/// The row-major position of `subscripts`.
AffineExpr linearise(ExprsRef subscripts, ExprsRef sizes);
Exprs delinearise(Builder &builder, AffineExpr position, ExprsRef sizes);
void assumeEqual(Builder &builder, const AffineExpr &lhs, const AffineExpr &rhs);
void assumeAtMost(Builder &builder, const AffineExpr &lhs, const AffineExpr &rhs);

/// Undefined unless `sizes` agree with the static ones of `type`.
Buffer allocate(Builder &builder, mlir::Type type, ExprsRef sizes);
Buffer clone(Builder &builder, Buffer source, mlir::Type type);
void copy(Builder &builder, Buffer source, Buffer destination);
ValueId load(Builder &builder, Buffer buffer, ExprsRef subscripts, kernel::Flags flags = 0);
void store(Builder &builder, Buffer buffer, ExprsRef subscripts, ValueId value,
           kernel::Flags flags = 0);
/// A view of `shape`, which leaves out some dimensions of size 1. No strides means 1 for each.
Buffer slice(Builder &builder, Buffer whole, llvm::ArrayRef<int64_t> shape, ExprsRef offsets,
             ExprsRef sizes, ExprsRef strides = {}, kernel::Flags flags = 0);
/// The part of `whole` that an op with offsets, sizes and strides names.
Buffer sliceFor(Builder &builder, mlir::Operation *op, Buffer whole, mlir::Value part);

using NestBody = llvm::function_ref<void(ExprsRef)>;
/// Emits `body` for every subscript below `sizes`, in row-major order.
void emitNest(Builder &builder, ExprsRef sizes, NestBody body, kernel::Flags flags = 0);
/// The same as one Parallel.
void emitParallel(Builder &builder, ExprsRef sizes, NestBody body, kernel::Flags flags = 0);
/// A new buffer, each of whose elements is what `element` gives for its subscripts.
Buffer generate(Builder &builder, mlir::Type type, ExprsRef sizes,
                llvm::function_ref<ValueId(ExprsRef)> element);

// ---- ownership.cc ----

/// Whether nothing reads this tensor's buffer after this use.
bool isLastUse(Builder &builder, mlir::OpOperand &use);
/// A buffer with the operand's contents that the op may write: a memref itself, and for a tensor
/// its own buffer or a copy.
Buffer take(Builder &builder, mlir::OpOperand &use);
/// As `take` for the tensors among them.
ValueIds takeAll(Builder &builder, llvm::MutableArrayRef<mlir::OpOperand> uses);
/// Makes `buffer`, which no other value shares, that of the tensor `result`.
void give(Builder &builder, mlir::Value result, Buffer buffer);
/// Ends a region, and hands its tensors over if it is a function's or a counted loop's.
void lowerYield(Builder &builder, mlir::Operation *op);
/// Emits a For for `op`, whose bounds `addBounds` gives. It does not carry a tensor that stays in
/// one buffer.
void emitCarryingLoop(Builder &builder, mlir::Operation *op,
                      llvm::MutableArrayRef<mlir::OpOperand> inits,
                      llvm::function_ref<void(Instruction &)> addBounds);

} // namespace nestfuzz::semantics
