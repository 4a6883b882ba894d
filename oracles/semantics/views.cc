// The memref ops that make views and describe them.
#include "oracles/semantics/builder.h"
#include "oracles/semantics/types.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace nestfuzz::semantics {
namespace {

namespace memref = mlir::memref;
using kernel::Field;

void describe(Builder &builder, ValueId source, Field field, AffineExpr dimension, ValueId result) {
  Instruction &instruction = builder.emit(Opcode::Describe, source, result);
  instruction.ints = {static_cast<int64_t>(field)};
  instruction.exprs.push_back(std::move(dimension));
}

void requireStrided(Builder &builder, mlir::Operation *op) {
  if (!isStrided(op->getOperand(0).getType()) || !isStrided(op->getResult(0).getType()))
    builder.unsupported("a view of a layout that is not strided");
}

/// A new descriptor for the allocation behind an op's first operand.
struct Descriptor {
  AffineExpr offset;
  llvm::SmallVector<AffineExpr> sizes, strides;

  /// The view is poison unless these hold.
  Constraints promise;

  void emit(Builder &builder, mlir::Operation *op) const {
    requireStrided(builder, op);
    builder.emitPromised(promise, op->getResult(0), [&](ValueId result) {
      Instruction &view =
          builder.emit(Opcode::Reinterpret, builder.value(op->getOperand(0)), result);
      view.exprs.push_back(offset);
      view.exprs.append(sizes);
      view.exprs.append(strides);
    });
  }
};

template <typename Op>
Instruction &emitWithMixedOperands(Builder &builder, Op op, Opcode opcode) {
  requireStrided(builder, op);
  ValueId source = builder.value(op.getSource());
  Instruction &view = builder.emit(opcode, source, builder.value(op.getResult()));
  builder.addExprs(view, op.getMixedOffsets());
  builder.addExprs(view, op.getMixedSizes());
  builder.addExprs(view, op.getMixedStrides());
  return view;
}

/// Only this shows the stride of a dimension of size 1.
bool readsStrides(mlir::Operation *function) {
  return function
      ->walk([](memref::ExtractStridedMetadataOp op) {
        return op.getStrides().use_empty() ? mlir::WalkResult::advance()
                                           : mlir::WalkResult::interrupt();
      })
      .wasInterrupted();
}

void lowerSubview(Builder &builder, memref::SubViewOp op) {
  Instruction &view = emitWithMixedOperands(builder, op, Opcode::Subview);
  // Not getDroppedDims, which goes wrong when a unit dimension has a stride other than 1.
  kernel::Type kept = builder.typeOf(op.getType());
  kernel::Type all = builder.typeOf(memref::SubViewOp::inferResultType(
      op.getSourceType(), op.getStaticOffsets(), op.getStaticSizes(), op.getStaticStrides()));
  size_t left = kept.shape.size();
  for (size_t dimension = all.shape.size(); left > 0 && dimension-- > 0;) {
    bool fits = kept.shape[left - 1] == 1 && (kept.strides.empty() || all.strides.empty() ||
                                              kept.strides[left - 1] == all.strides[dimension]);
    if (all.shape[dimension] != 1 || fits || dimension < left) {
      view.ints.insert(view.ints.begin(), dimension);
      --left;
    }
  }
  auto isUnitOfAnyStride = [&](int64_t dimension) {
    return !all.strides.empty() && all.shape[dimension] == 1 &&
           all.strides[dimension] == kernel::kDynamic;
  };
  auto mayBeAnother = [&](int64_t dimension) {
    if (!isUnitOfAnyStride(dimension))
      return false;
    for (int64_t outer = dimension - 1; outer >= 0 && !llvm::is_contained(view.ints, outer);
         --outer)
      if (isUnitOfAnyStride(outer))
        return true;
    return false;
  };
  if (llvm::any_of(view.ints, mayBeAnother) &&
      readsStrides(op->getParentWithTrait<mlir::OpTrait::IsIsolatedFromAbove>()))
    builder.unsupported("strides read where the type does not say which dimension is dropped");
}

void lowerReinterpret(Builder &builder, memref::ReinterpretCastOp op) {
  emitWithMixedOperands(builder, op, Opcode::Reinterpret);
}

void lowerCast(Builder &builder, mlir::Operation *op) {
  if (op->getOperand(0).getType() != op->getResult(0).getType())
    requireStrided(builder, op);
  builder.emitLike(Opcode::Cast, op);
}

void lowerAssumeAlignment(Builder &builder, memref::AssumeAlignmentOp op) {
  Constraints isAligned;
  isAligned.addZero(AffineExpr::binary(AffineKind::Mod,
                                       fieldOf(builder, op.getMemref(), Field::Address),
                                       AffineExpr::constant(op.getAlignment())));
  // Before MLIR 21 it has no result to poison.
  if (op->getNumResults() == 0)
    return builder.emitAssumption(isAligned);
  ValueId holds = builder.emitTest(isAligned);
  builder.emit(Opcode::Promise, {builder.value(op.getMemref()), holds},
               builder.value(op->getResult(0)));
}

void lowerPointer(Builder &builder, memref::ExtractAlignedPointerAsIndexOp op) {
  Instruction &address = builder.emitLike(Opcode::Describe, op);
  address.flags = kernel::kApproximate;
  address.ints = {static_cast<int64_t>(Field::Address)};
  address.exprs = {AffineExpr::constant(0)};
}

void lowerDim(Builder &builder, mlir::Operation *op) {
  describe(builder, builder.value(op->getOperand(0)), Field::Size, builder.expr(op->getOperand(1)),
           builder.value(op->getResult(0)));
}

void lowerRank(Builder &builder, mlir::Operation *op) {
  builder.emitAffine(AffineExpr::constant(builder.typeOf(op->getOperand(0).getType()).shape.size()),
                     builder.value(op->getResult(0)));
}

void lowerTypeCast(Builder &builder, mlir::Operation *op) {
  auto isPlain = [](mlir::Type type) {
    return mlir::cast<mlir::MemRefType>(type).getLayout().isIdentity();
  };
  if (!isPlain(op->getOperand(0).getType()) || !isPlain(op->getResult(0).getType()))
    builder.unsupported("a layout");
  for (mlir::OpOperand &use : op->getUses()) {
    llvm::StringRef user = use.getOwner()->getName().getStringRef();
    if (!user.ends_with("load") && user != "vector.type_cast" && user != "memref.dim" &&
        !(user.ends_with("store") && use.getOperandNumber() == 1))
      builder.unsupported("a use by " + user);
  }
  builder.emitLike(Opcode::Regroup, op);
}

void lowerMetadata(Builder &builder, memref::ExtractStridedMetadataOp op) {
  auto emitField = [&](Field field, size_t dimension, mlir::Value result) {
    describe(builder, builder.value(op.getSource()), field, AffineExpr::constant(dimension),
             builder.value(result));
  };
  Descriptor{AffineExpr::constant(0)}.emit(builder, op);
  emitField(Field::Offset, 0, op.getOffset());
  for (auto [dimension, size, stride] : llvm::enumerate(op.getSizes(), op.getStrides())) {
    emitField(Field::Size, dimension, size);
    emitField(Field::Stride, dimension, stride);
  }
}

void lowerTranspose(Builder &builder, memref::TransposeOp op) {
  Descriptor view{fieldOf(builder, op.getIn(), Field::Offset)};
  for (unsigned result = 0; result < op.getPermutation().getNumResults(); ++result) {
    unsigned dimension = op.getPermutation().getDimPosition(result);
    view.sizes.push_back(fieldOf(builder, op.getIn(), Field::Size, dimension));
    view.strides.push_back(fieldOf(builder, op.getIn(), Field::Stride, dimension));
  }
  view.emit(builder, op);
}

/// The stride of a dimension of size 1 is arbitrary, so a static one in the type stands.
void takeUnitStridesFromType(Builder &builder, mlir::MemRefType memrefType, Descriptor &view) {
  kernel::Type type = builder.typeOf(memrefType);
  AffineExpr dense = AffineExpr::constant(1);
  for (size_t dimension = type.shape.size(); dimension-- > 0;) {
    if (type.strides.empty())
      view.strides[dimension] = dense;
    else if (type.shape[dimension] == 1 && type.strides[dimension] != kernel::kDynamic)
      view.strides[dimension] = AffineExpr::constant(type.strides[dimension]);
    dense = dense * view.sizes[dimension];
  }
}

void lowerCollapse(Builder &builder, memref::CollapseShapeOp op) {
  mlir::Value source = op.getSrc();
  llvm::ArrayRef<int64_t> shape = op.getSrcType().getShape();
  bool isDense = op.getSrcType().getLayout().isIdentity();
  Descriptor view{fieldOf(builder, source, Field::Offset)};
  for (const mlir::ReassociationIndices &group : op.getReassociationIndices()) {
    AffineExpr size = AffineExpr::constant(1);
    std::optional<AffineExpr> innermostStride;
    for (int64_t dimension : llvm::reverse(group)) {
      if (shape[dimension] == 1)
        continue;
      if (shape[dimension] == kernel::kDynamic && !isDense && group.size() > 1)
        return builder.unsupported("dynamic sizes with a layout");
      AffineExpr stride = fieldOf(builder, source, Field::Stride, dimension);
      if (!innermostStride)
        innermostStride = stride;
      else if (!isDense)
        view.promise.addZero(stride - *innermostStride * size);
      size = size * fieldOf(builder, source, Field::Size, dimension);
    }
    view.sizes.push_back(size);
    view.strides.push_back(innermostStride ? *innermostStride
                                           : fieldOf(builder, source, Field::Stride, group.back()));
  }
  takeUnitStridesFromType(builder, op.getResultType(), view);
  view.emit(builder, op);
}

void lowerExpand(Builder &builder, memref::ExpandShapeOp op) {
  Descriptor view{fieldOf(builder, op.getSrc(), Field::Offset)};
  auto dynamicSize = op.getOutputShape().begin();
  for (int64_t size : op.getStaticOutputShape())
    view.sizes.push_back(size == kernel::kDynamic ? builder.expr(*dynamicSize++)
                                                  : AffineExpr::constant(size));
  view.strides.assign(view.sizes.size(), AffineExpr::constant(1));
  for (auto [source, group] : llvm::enumerate(op.getReassociationIndices())) {
    AffineExpr stride = fieldOf(builder, op.getSrc(), Field::Stride, source);
    AffineExpr product = AffineExpr::constant(1);
    for (int64_t dimension : llvm::reverse(group)) {
      view.strides[dimension] = stride * product;
      product = product * view.sizes[dimension];
    }
    // The verifier holds static sizes against each other.
    if (op.getSrcType().isDynamicDim(source) || !op.getOutputShape().empty())
      view.promise.addZero(product - fieldOf(builder, op.getSrc(), Field::Size, source));
  }
  takeUnitStridesFromType(builder, op.getResultType(), view);
  view.emit(builder, op);
}

} // namespace

AffineExpr fieldOf(Builder &builder, ValueId memref, Field field, int64_t dimension) {
  ValueId result = builder.temporary(mlir::IndexType::get(builder.context));
  describe(builder, memref, field, AffineExpr::constant(dimension), result);
  return AffineExpr::value(result);
}

void addViewRules(Rules &rules) {
  rules.add(lowerSubview);
  rules.add(lowerReinterpret);
  rules.add(lowerAssumeAlignment);
  rules.add(lowerPointer);
  rules.byName["memref.dim"] = rules.byName["tensor.dim"] = lowerDim;
  rules.byName["memref.rank"] = rules.byName["tensor.rank"] = lowerRank;
  rules.byName["vector.type_cast"] = lowerTypeCast;
  rules.add(lowerMetadata);
  rules.add(lowerTranspose);
  rules.add(lowerCollapse);
  rules.add(lowerExpand);
  for (const char *name : {"memref.cast", "memref.memory_space_cast"})
    rules.byName[name] = lowerCast;
}

} // namespace nestfuzz::semantics
