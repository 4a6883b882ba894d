// The bufferization dialect: between tensors and memrefs, and conditional frees.
#include "oracles/semantics/shaped.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace nestfuzz::semantics {
namespace {

using mlir::Operation;

void lowerClone(Builder &builder, Operation *op) {
  mlir::Value result = op->getResult(0);
  builder.bind(result, clone(builder, bufferOf(builder, op->getOperand(0)), result.getType()).id);
}

void lowerAllocTensor(Builder &builder, Operation *op) {
  auto type = mlir::cast<mlir::ShapedType>(op->getResult(0).getType());
  mlir::ValueRange source = segmentOf(op, 1);
  give(builder, op->getResult(0),
       source.empty() ? allocate(builder, type, mixedOf(builder, type.getShape(), segmentOf(op, 0)))
                      : clone(builder, bufferOf(builder, source.front()), type));
}

void lowerMaterialize(Builder &builder, Operation *op) {
  // The source may be a view of the destination.
  Buffer source = take(builder, op->getOpOperand(0)),
         destination = take(builder, op->getOpOperand(1));
  copy(builder, source, destination);
  if (op->getNumResults() > 0)
    give(builder, op->getResult(0), destination);
}

/// The tensor is a view of the memref. A `writable` one may have anything written to it.
void lowerToTensor(Builder &builder, Operation *op) {
  Buffer memref = bufferOf(builder, op->getOperand(0));
  if (!op->hasAttr("writable"))
    return builder.bind(op->getResult(0), memref.id);
  give(builder, op->getResult(0), clone(builder, memref, op->getResult(0).getType()));
  emitNest(builder, sizesOf(builder, memref), [&](ExprsRef at) {
    store(builder, memref, at, builder.undefined(memref.type.getElementType()));
  });
}

bool isOnlyRead(mlir::Value memref) {
  return llvm::all_of(memref.getUses(), [](mlir::OpOperand &use) {
    llvm::StringRef name = use.getOwner()->getName().getStringRef();
    if (llvm::is_contained(
            {"memref.subview", "memref.cast", "memref.expand_shape", "memref.collapse_shape"},
            name))
      return isOnlyRead(use.getOwner()->getResult(0));
    if (name.starts_with("linalg.") && use.getOwner()->hasAttr("operandSegmentSizes"))
      return use.getOperandNumber() < segmentOf(use.getOwner(), 0).size();
    return use.getOperandNumber() == 0 &&
           (name.ends_with("load") ||
            llvm::is_contained({"memref.dim", "memref.copy", "vector.transfer_read"}, name));
  });
}

/// A tensor of the function's own is dense, but a `to_tensor` may reach any use by way of a branch
/// or a call.
bool mayHaveLayout(mlir::Value tensor) {
  Operation *scope = tensor.getParentBlock()->getParentOp();
  if (auto function = mlir::dyn_cast<mlir::FunctionOpInterface>(scope);
      function && function.isPublic() && llvm::is_contained(function.getArguments(), tensor))
    return false;
  while (scope->getParentOp())
    scope = scope->getParentOp();
  return scope
      ->walk([](Operation *op) {
        auto type = op->getName().getStringRef() == "bufferization.to_tensor"
                        ? mlir::dyn_cast<mlir::MemRefType>(op->getOperand(0).getType())
                        : nullptr;
        return type && !type.getLayout().isIdentity() ? mlir::WalkResult::interrupt()
                                                      : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

/// The tensor's own buffer, unless a write to it would change a value that is still in use.
void lowerToBuffer(Builder &builder, Operation *op) {
  mlir::Value tensor = op->getOperand(0), result = op->getResult(0);
  kernel::Type type = builder.typeOf(result.getType());
  Operation *maker = tensor.getDefiningOp();
  bool isView = maker && maker->getName().getStringRef() == "bufferization.to_tensor";
  if (isView && maker->getOperand(0).getType() == result.getType())
    return builder.bind(result, builder.value(tensor));
  bool takesAnyLayout = type.offset == kernel::kDynamic &&
                        llvm::count(type.strides, kernel::kDynamic) == std::ssize(type.shape);
  bool isDense = !isView &&
                 mlir::cast<mlir::MemRefType>(result.getType()).getLayout().isIdentity() &&
                 !mayHaveLayout(tensor);
  if ((takesAnyLayout || isDense) && (isView || op->hasAttr("read_only") || isOnlyRead(result) ||
                                      isLastUse(builder, op->getOpOperand(0))))
    builder.emitLike(Opcode::Cast, op);
  else
    lowerClone(builder, op);
}

/// Frees each memref that is owned, unless it is retained or was freed under an earlier name.
void lowerDealloc(Builder &builder, Operation *op) {
  mlir::Type truth = mlir::IntegerType::get(builder.context, 1);
  auto identitiesOf = [&](mlir::ValueRange memrefs) {
    return llvm::map_to_vector(memrefs, [&](mlir::Value memref) {
      return builder.index(fieldOf(builder, memref, kernel::Field::Identity));
    });
  };
  auto apply = [&](ScalarOp function, ValueId a, ValueId b) {
    return builder.compute(function, {a, b}, truth);
  };
  auto owned = identitiesOf(segmentOf(op, 0)), retained = identitiesOf(segmentOf(op, 2));
  ValueIds conditions = builder.values(segmentOf(op, 1));
  auto isOwnedAmong = [&](size_t count, ValueId identity) {
    ValueId any = builder.emitConstant(truth, int64_t{0});
    for (size_t other = 0; other < count; ++other)
      any = apply(
          ScalarOp::Or, any,
          apply(ScalarOp::And, conditions[other], apply(ScalarOp::Eq, owned[other], identity)));
    return any;
  };
  for (auto [position, memref] : llvm::enumerate(segmentOf(op, 0))) {
    ValueId frees =
        apply(ScalarOp::GtU, conditions[position], isOwnedAmong(position, owned[position]));
    for (ValueId kept : retained)
      frees = apply(ScalarOp::And, frees, apply(ScalarOp::Ne, owned[position], kept));
    builder.emitIf(frees,
                   [&, memref = memref] { builder.emit(Opcode::Free, builder.value(memref)); });
  }
  for (auto [result, kept] : llvm::zip(op->getResults(), retained))
    builder.bind(result, isOwnedAmong(owned.size(), kept));
}

} // namespace

void addBufferizationRules(Rules &rules) {
  rules.addTyped("bufferization.clone", lowerClone);
  rules.addTyped("bufferization.alloc_tensor", lowerAllocTensor);
  rules.addTyped("bufferization.materialize_in_destination", lowerMaterialize);
  rules.addTyped("bufferization.to_tensor", lowerToTensor);
  rules.addTyped("bufferization.dealloc", lowerDealloc);
  // It was renamed in MLIR 21.
  for (const char *name : {"bufferization.to_buffer", "bufferization.to_memref"})
    rules.addTyped(name, lowerToBuffer);
}

} // namespace nestfuzz::semantics
