// affine.linearize_index and affine.delinearize_index. MLIR 19 lacks the first, so both go by name.
#include "oracles/semantics/builder.h"

namespace nestfuzz::semantics {
namespace {

/// The dynamic elements are the op's last operands.
llvm::SmallVector<AffineExpr> readBasis(Builder &builder, mlir::Operation *op) {
  auto fixed = op->getAttrOfType<mlir::DenseI64ArrayAttr>("static_basis");
  llvm::SmallVector<int64_t> elements(op->getNumOperands() - 1, kernel::kDynamic);
  if (fixed)
    elements = llvm::to_vector(fixed.asArrayRef());
  unsigned next = op->getNumOperands() - llvm::count(elements, kernel::kDynamic);
  llvm::SmallVector<AffineExpr> basis;
  for (int64_t element : elements)
    basis.push_back(element == kernel::kDynamic ? builder.expr(op->getOperand(next++))
                                                : AffineExpr::constant(element));
  return basis;
}

/// The outermost index may be negative. Under a bound of 1 it is 0, which canonicalization uses.
void boundOutermost(Builder &builder, const AffineExpr &index, const AffineExpr &bound,
                    Constraints &promise) {
  promise.addLess(index, bound);
  if (bound.asConstant() > 1)
    return;
  ValueId slack = builder.temporary(mlir::IndexType::get(builder.context));
  builder.emit(Opcode::AffineMax, {}, slack).exprs = {index, bound - AffineExpr::constant(2)};
  promise.addNotNegative(AffineExpr::value(slack));
  promise.addNotNegative(bound);
}

void lowerDelinearize(Builder &builder, mlir::Operation *op) {
  llvm::SmallVector<AffineExpr> basis = readBasis(builder, op);
  Constraints arePositive, promise;
  for (const AffineExpr &size : basis)
    if (size.asConstant() < 1)
      arePositive.addLess(AffineExpr::constant(0), size);
  builder.emitAssumption(arePositive);
  llvm::SmallVector<AffineExpr> parts(op->getNumResults());
  parts.front() = builder.expr(op->getOperand(0));
  for (AffineExpr &part : llvm::reverse(llvm::drop_begin(parts))) {
    AffineExpr size = basis.pop_back_val();
    part = AffineExpr::binary(AffineKind::Mod, parts.front(), size);
    parts.front() = AffineExpr::binary(AffineKind::FloorDiv, parts.front(), size);
  }
  if (!basis.empty())
    boundOutermost(builder, parts.front(), basis.front(), promise);
  for (auto [result, part] : llvm::zip(op->getResults(), parts))
    builder.emitPromised(promise, result, [&](ValueId raw) { builder.emitAffine(part, raw); });
}

void lowerLinearize(Builder &builder, mlir::Operation *op) {
  llvm::SmallVector<AffineExpr> basis = readBasis(builder, op);
  auto fixed = op->getAttrOfType<mlir::DenseI64ArrayAttr>("static_basis");
  size_t count = op->getNumOperands() - llvm::count(fixed.asArrayRef(), kernel::kDynamic);
  // A property that is no attribute, so `getAttr` does not see it.
  mlir::Attribute disjoint =
      mlir::cast<mlir::DictionaryAttr>(op->getPropertiesAsAttribute()).get("disjoint");
  auto flag = mlir::dyn_cast_or_null<mlir::BoolAttr>(disjoint);
  bool isDisjoint = flag ? flag.getValue() : static_cast<bool>(disjoint);
  Constraints promise;
  AffineExpr sum = builder.expr(op->getOperand(0));
  if (isDisjoint && basis.size() == count)
    boundOutermost(builder, sum, basis.front(), promise);
  for (size_t position = 1; position < count; ++position) {
    AffineExpr index = builder.expr(op->getOperand(position));
    const AffineExpr &size = basis[position + basis.size() - count];
    if (isDisjoint) {
      promise.addNotNegative(index);
      promise.addLess(index, size);
    }
    sum = sum * size + index;
  }
  builder.emitPromised(promise, op->getResult(0),
                       [&](ValueId raw) { builder.emitAffine(sum, raw); });
}

} // namespace

void addLinearizationRules(Rules &rules) {
  rules.byName["affine.delinearize_index"] = lowerDelinearize;
  rules.byName["affine.linearize_index"] = lowerLinearize;
}

} // namespace nestfuzz::semantics
