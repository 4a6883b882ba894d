#include "oracles/semantics/shaped.h"

#include "oracles/semantics/types.h"

#include "mlir/Interfaces/ViewLikeInterface.h"

namespace nestfuzz::semantics {
namespace {

using kernel::kDynamic;

AffineExpr substitute(mlir::AffineExpr expr, ExprsRef dimensions) {
  if (auto binary = mlir::dyn_cast<mlir::AffineBinaryOpExpr>(expr))
    return AffineExpr::binary(convertKind(expr.getKind()), substitute(binary.getLHS(), dimensions),
                              substitute(binary.getRHS(), dimensions));
  if (auto constant = mlir::dyn_cast<mlir::AffineConstantExpr>(expr))
    return AffineExpr::constant(constant.getValue());
  return dimensions[mlir::cast<mlir::AffineDimExpr>(expr).getPosition()];
}

void emitLoop(Builder &builder, Opcode opcode, kernel::Flags flags, ExprsRef sizes, NestBody body) {
  ValueIds variables;
  Exprs subscripts;
  Instruction &loop = builder.emit(opcode);
  loop.flags = flags;
  for (const AffineExpr &size : sizes) {
    loop.exprs.append({AffineExpr::constant(0), size, AffineExpr::constant(1)});
    loop.ints.append({1, 1});
    variables.push_back(builder.temporary(mlir::IndexType::get(builder.context)));
    subscripts.push_back(AffineExpr::value(variables.back()));
  }
  builder.addRegion(loop, [&] {
    body(subscripts);
    builder.emit(Opcode::Yield);
  });
  loop.regions[0].blocks[0].arguments = variables;
}

void emitInner(Builder &builder, ExprsRef sizes, Exprs &outer, NestBody body, kernel::Flags flags) {
  if (sizes.empty())
    return body(outer);
  emitLoop(builder, Opcode::For, flags, sizes.front(), [&](ExprsRef variable) {
    outer.push_back(variable.front());
    emitInner(builder, sizes.drop_front(), outer, body, flags);
  });
}

} // namespace

mlir::Type elementTypeOf(mlir::Value value) {
  return isBuffer(value) ? mlir::cast<mlir::ShapedType>(value.getType()).getElementType()
                         : value.getType();
}

Buffer bufferOf(Builder &builder, mlir::Value value) {
  return {builder.value(value), mlir::cast<mlir::ShapedType>(value.getType())};
}

Exprs sizesOf(Builder &builder, Buffer buffer) {
  Exprs sizes;
  for (auto [dimension, size] : llvm::enumerate(buffer.type.getShape()))
    sizes.push_back(size == kDynamic ? fieldOf(builder, buffer.id, kernel::Field::Size, dimension)
                                     : AffineExpr::constant(size));
  return sizes;
}

Exprs exprsOf(Builder &builder, mlir::ValueRange values) {
  return llvm::map_to_vector<0>(values, [&](mlir::Value value) { return builder.expr(value); });
}

Exprs mixedOf(Builder &builder, llvm::ArrayRef<int64_t> fixed, mlir::ValueRange dynamic) {
  auto next = dynamic.begin();
  Exprs mixed;
  for (int64_t number : fixed)
    mixed.push_back(number == kDynamic ? builder.expr(*next++) : AffineExpr::constant(number));
  return mixed;
}

Exprs applyMap(mlir::AffineMap map, ExprsRef dimensions) {
  return llvm::map_to_vector<0>(
      map.getResults(), [&](mlir::AffineExpr each) { return substitute(each, dimensions); });
}

AffineExpr productOf(ExprsRef factors) {
  return factors.empty()       ? AffineExpr::constant(1)
         : factors.size() == 1 ? factors.front()
                               : productOf(factors.drop_back()) * factors.back();
}

AffineExpr linearise(ExprsRef subscripts, ExprsRef sizes) {
  if (subscripts.size() <= 1)
    return subscripts.empty() ? AffineExpr::constant(0) : subscripts.front();
  return linearise(subscripts.drop_back(), sizes.drop_back()) * sizes.back() + subscripts.back();
}

Exprs delinearise(Builder &builder, AffineExpr position, ExprsRef sizes) {
  Exprs subscripts(sizes.size(), position);
  for (size_t dimension = sizes.size(); dimension-- > 1;) {
    position = AffineExpr::value(builder.index(std::move(position)));
    subscripts[dimension] = AffineExpr::binary(AffineKind::Mod, position, sizes[dimension]);
    subscripts[0] = position = AffineExpr::binary(AffineKind::FloorDiv, position, sizes[dimension]);
  }
  return subscripts;
}

void assumeEqual(Builder &builder, const AffineExpr &lhs, const AffineExpr &rhs) {
  Constraints areEqual;
  if (!lhs.asConstant() || lhs.asConstant() != rhs.asConstant())
    areEqual.addZero(lhs - rhs);
  builder.emitAssumption(areEqual);
}

void assumeAtMost(Builder &builder, const AffineExpr &lhs, const AffineExpr &rhs) {
  Constraints isAtMost;
  if (!lhs.asConstant() || lhs.asConstant() > rhs.asConstant())
    isAtMost.addNotNegative(rhs - lhs);
  builder.emitAssumption(isAtMost);
}

Buffer allocate(Builder &builder, mlir::Type type, ExprsRef sizes) {
  Buffer buffer{builder.temporary(type), mlir::cast<mlir::ShapedType>(type)};
  Exprs chosen;
  for (auto [fixed, size] : llvm::zip(buffer.type.getShape(), sizes)) {
    chosen.push_back(fixed == kDynamic ? size : AffineExpr::constant(fixed));
    if (fixed != kDynamic)
      assumeEqual(builder, size, chosen.back());
  }
  builder.emit(Opcode::Alloc, {}, buffer.id).exprs = std::move(chosen);
  return buffer;
}

Buffer clone(Builder &builder, Buffer source, mlir::Type type) {
  Buffer result = allocate(builder, type, sizesOf(builder, source));
  copy(builder, source, result);
  return result;
}

void copy(Builder &builder, Buffer source, Buffer destination) {
  builder.emit(Opcode::Copy, {source.id, destination.id});
}

ValueId load(Builder &builder, Buffer buffer, ExprsRef subscripts, kernel::Flags flags) {
  ValueId result = builder.temporary(buffer.type.getElementType());
  Instruction &access = builder.emit(Opcode::Load, buffer.id, result);
  access.exprs.assign(subscripts.begin(), subscripts.end());
  access.flags = flags;
  return result;
}

void store(Builder &builder, Buffer buffer, ExprsRef subscripts, ValueId value,
           kernel::Flags flags) {
  Instruction &access = builder.emit(Opcode::Store, {buffer.id, value});
  access.exprs.assign(subscripts.begin(), subscripts.end());
  access.flags = flags;
}

Buffer slice(Builder &builder, Buffer whole, llvm::ArrayRef<int64_t> shape, ExprsRef offsets,
             ExprsRef sizes, ExprsRef strides, kernel::Flags flags) {
  auto layout = mlir::StridedLayoutAttr::get(builder.context, kDynamic,
                                             llvm::SmallVector<int64_t>(shape.size(), kDynamic));
  auto type = mlir::MemRefType::get(shape, whole.type.getElementType(), layout);
  Buffer part{builder.temporary(type), type};
  Instruction &view = builder.emit(Opcode::Subview, whole.id, part.id);
  view.flags = flags;
  for (ExprsRef fields : {offsets, sizes, strides})
    llvm::append_range(view.exprs, fields);
  view.exprs.resize(3 * sizes.size(), AffineExpr::constant(1));
  // It makes no difference which of several dimensions of size 1 is dropped.
  for (auto [dimension, size] : llvm::enumerate(sizes)) {
    size_t kept = view.ints.size();
    if (size.asConstant() != 1 || (kept < shape.size() && shape[kept] == 1) ||
        sizes.size() - dimension == shape.size() - kept)
      view.ints.push_back(static_cast<int64_t>(dimension));
  }
  if (view.ints.size() != shape.size())
    builder.unsupported("a slice whose type does not fit its sizes");
  return part;
}

Buffer sliceFor(Builder &builder, mlir::Operation *op, Buffer whole, mlir::Value part) {
  auto fields = mlir::cast<mlir::OffsetSizeAndStrideOpInterface>(op);
  return slice(builder, whole, mlir::cast<mlir::ShapedType>(part.getType()).getShape(),
               mixedOf(builder, fields.getStaticOffsets(), fields.getOffsets()),
               mixedOf(builder, fields.getStaticSizes(), fields.getSizes()),
               mixedOf(builder, fields.getStaticStrides(), fields.getStrides()));
}

void emitNest(Builder &builder, ExprsRef sizes, NestBody body, kernel::Flags flags) {
  Exprs subscripts;
  emitInner(builder, sizes, subscripts, body, flags);
}

void emitParallel(Builder &builder, ExprsRef sizes, NestBody body, kernel::Flags flags) {
  sizes.empty() ? body({}) : emitLoop(builder, Opcode::Parallel, flags, sizes, body);
}

Buffer generate(Builder &builder, mlir::Type type, ExprsRef sizes,
                llvm::function_ref<ValueId(ExprsRef)> element) {
  Buffer buffer = allocate(builder, type, sizes);
  emitNest(builder, sizes, [&](ExprsRef at) { store(builder, buffer, at, element(at)); });
  return buffer;
}

} // namespace nestfuzz::semantics
