// A function whose signature a pass has changed, called as its callers now would.
#include "oracles/semantics/shaped.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace nestfuzz::semantics {
namespace {

using mlir::FunctionOpInterface;
using mlir::MemRefType;

bool isBufferized(mlir::Type old, mlir::Type now) {
  auto tensor = mlir::dyn_cast<mlir::RankedTensorType>(old);
  auto memref = mlir::dyn_cast<MemRefType>(now);
  return tensor && memref && tensor.getShape() == memref.getShape() &&
         tensor.getElementType() == memref.getElementType();
}

/// Whether the layout of `old` has become the subscripts of `now`.
bool isNormalised(mlir::Type old, mlir::Type now) {
  auto from = mlir::dyn_cast<MemRefType>(old), to = mlir::dyn_cast<MemRefType>(now);
  if (!from || !to || from.getLayout().isIdentity() || !to.getLayout().isIdentity() ||
      !from.hasStaticShape() || !to.hasStaticShape())
    return false;
  mlir::AffineMap map = from.getLayout().getAffineMap();
  return map.getNumSymbols() == 0 && map.getNumResults() == to.getRank() &&
         from.getElementType() == to.getElementType() &&
         from.getMemorySpace() == to.getMemorySpace() &&
         to.getNumElements() >= from.getNumElements();
}

bool corresponds(mlir::Type old, mlir::Type now) {
  return old == now || isBufferized(old, now) || isNormalised(old, now);
}

/// For each result of `original`, whether it is now one of the last arguments.
llvm::SmallVector<bool> findOutParameters(FunctionOpInterface function,
                                          FunctionOpInterface original) {
  bool hasAny = function.getNumArguments() > original.getNumArguments();
  return llvm::map_to_vector(original.getResultTypes(), [&](mlir::Type type) {
    return hasAny && mlir::isa<mlir::TensorType, MemRefType>(type);
  });
}

/// Copies between a memref with a layout and its normalised form.
void copyNormalised(Builder &builder, Buffer laidOut, Buffer normal, bool isToNormal) {
  mlir::AffineMap layout = mlir::cast<MemRefType>(laidOut.type).getLayout().getAffineMap();
  emitNest(builder, sizesOf(builder, laidOut), [&](ExprsRef at) {
    if (isToNormal)
      store(builder, normal, applyMap(layout, at), load(builder, laidOut, at));
    else
      store(builder, laidOut, at, load(builder, normal, applyMap(layout, at)));
  });
}

/// The function may overwrite a bufferized argument, unless the original forbids it.
ValueId convertArgument(Builder &builder, Buffer given, mlir::ShapedType type, bool isWritable) {
  if (isNormalised(given.type, type)) {
    Buffer normal = allocate(builder, type, mixedOf(builder, type.getShape(), {}));
    copyNormalised(builder, given, normal, /*isToNormal=*/true);
    return normal.id;
  }
  kernel::Type layout = builder.typeOf(type);
  auto isOpen = [](int64_t field) { return field == kernel::kDynamic; };
  if (isWritable || !llvm::all_of(layout.strides, isOpen) ||
      (layout.offset != 0 && !isOpen(layout.offset)))
    return clone(builder, given, type).id;
  ValueId same = builder.temporary(type);
  builder.emit(Opcode::Cast, given.id, same);
  return same;
}

ValueId convertResult(Builder &builder, Buffer given, mlir::ShapedType type) {
  if (!isNormalised(type, given.type))
    return clone(builder, given, type).id;
  Buffer laidOut = allocate(builder, type, mixedOf(builder, type.getShape(), {}));
  copyNormalised(builder, laidOut, given, /*isToNormal=*/false);
  return laidOut.id;
}

} // namespace

bool isConverted(mlir::Operation *functionOp, mlir::Operation *originalOp) {
  auto function = mlir::cast<FunctionOpInterface>(functionOp),
       original = mlir::cast<FunctionOpInterface>(originalOp);
  if (function.getFunctionType() == original.getFunctionType())
    return false;
  llvm::SmallVector<mlir::Type> arguments(original.getArgumentTypes()), results;
  for (auto [type, isOut] :
       llvm::zip(original.getResultTypes(), findOutParameters(function, original))) {
    if (isOut && !mlir::cast<mlir::ShapedType>(type).hasStaticShape())
      return false;
    (isOut ? arguments : results).push_back(type);
  }
  auto isFreed = [](mlir::Value argument) {
    return llvm::any_of(argument.getUsers(), [](auto *user) {
      return user->getName().getStringRef().ends_with("dealloc");
    });
  };
  return llvm::all_of_zip(arguments, function.getArgumentTypes(), corresponds) &&
         llvm::all_of_zip(results, function.getResultTypes(), corresponds) &&
         llvm::none_of(original.getArguments(), isFreed);
}

ValueIds emitConvertedCall(Builder &builder, mlir::Operation *functionOp,
                           mlir::Operation *originalOp, llvm::ArrayRef<ValueId> arguments) {
  auto function = mlir::cast<FunctionOpInterface>(functionOp),
       original = mlir::cast<FunctionOpInterface>(originalOp);
  auto shaped = [](mlir::Type type) { return mlir::cast<mlir::ShapedType>(type); };
  ValueIds passed, returned, results;
  for (auto [position, type] : llvm::enumerate(function.getArgumentTypes())) {
    if (position >= arguments.size()) {
      passed.push_back(allocate(builder, type, mixedOf(builder, shaped(type).getShape(), {})).id);
      continue;
    }
    mlir::Type old = original.getArgumentTypes()[position];
    auto writable = original.getArgAttrOfType<mlir::BoolAttr>(position, "bufferization.writable");
    passed.push_back(old == type ? arguments[position]
                                 : convertArgument(builder, {arguments[position], shaped(old)},
                                                   shaped(type), !writable || writable.getValue()));
  }
  for (mlir::Type type : function.getResultTypes())
    returned.push_back(builder.temporary(type));
  builder.emit(Opcode::Call, passed, returned).ints = {builder.functionIndex(function)};
  for (auto [id, old, given, now] :
       llvm::zip(arguments, original.getArgumentTypes(), passed, function.getArgumentTypes()))
    if (isNormalised(old, now))
      copyNormalised(builder, {id, shaped(old)}, {given, shaped(now)}, /*isToNormal=*/false);
  size_t nextOut = arguments.size(), nextResult = 0;
  for (auto [old, isOut] :
       llvm::zip(original.getResultTypes(), findOutParameters(function, original))) {
    mlir::Type now =
        isOut ? function.getArgumentTypes()[nextOut] : function.getResultTypes()[nextResult];
    ValueId id = isOut ? passed[nextOut++] : returned[nextResult++];
    results.push_back(old == now ? id : convertResult(builder, {id, shaped(now)}, shaped(old)));
  }
  return results;
}

} // namespace nestfuzz::semantics
