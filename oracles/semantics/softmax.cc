// linalg.softmax, by the four steps of its description.
#include "oracles/semantics/combiners.h"
#include "oracles/semantics/shaped.h"

namespace nestfuzz::semantics {
namespace {

void lowerSoftmax(Builder &builder, mlir::Operation *op) {
  mlir::Type element = elementTypeOf(op->getOperand(0));
  if (!mlir::isa<mlir::FloatType>(element) || !llvm::all_of(op->getOperands(), isBuffer))
    return builder.unsupported("operands that are no tensors or memrefs of floats");
  int64_t along = op->getAttrOfType<mlir::IntegerAttr>("dimension").getInt();
  Buffer input = bufferOf(builder, op->getOperand(0)), output = take(builder, op->getOpOperand(1));
  if (op->getNumResults() > 0)
    give(builder, op->getResult(0), output);
  Exprs sizes = sizesOf(builder, input);
  for (auto [size, room] : llvm::zip(sizes, sizesOf(builder, output)))
    assumeEqual(builder, size, room);

  auto rowOf = [&](ExprsRef subscripts) {
    Exprs row(subscripts);
    row.erase(row.begin() + along);
    return row;
  };
  auto rowsType = mlir::RankedTensorType::get(
      llvm::SmallVector<int64_t>(sizes.size() - 1, kernel::kDynamic), element);
  auto reduce = [&](llvm::StringRef kind, llvm::function_ref<ValueId(ExprsRef)> termAt) {
    Combiner combiner = *combinerOf(kind, builder.typeOf(element).scalar);
    Buffer totals = generate(builder, rowsType, rowOf(sizes), [&](ExprsRef) {
      return builder.emitConstant(element, static_cast<int64_t>(combiner.neutral));
    });
    emitNest(builder, sizes, [&](ExprsRef at) {
      ValueId total = load(builder, totals, rowOf(at), kernel::kAccumulates);
      store(builder, totals, rowOf(at), builder.compute(combiner.op, {total, termAt(at)}, element));
    });
    return totals;
  };
  Buffer greatest = reduce("maximumf", [&](ExprsRef at) { return load(builder, input, at); });
  auto powerAt = [&](ExprsRef at) {
    ValueId excess = builder.compute(
        ScalarOp::SubF, {load(builder, input, at), load(builder, greatest, rowOf(at))}, element);
    return builder.compute(ScalarOp::Exp, excess, element);
  };
  Buffer sums = reduce("add", powerAt);
  emitNest(builder, sizes, [&](ExprsRef at) {
    store(builder, output, at,
          builder.compute(ScalarOp::DivF, {powerAt(at), load(builder, sums, rowOf(at))}, element));
  });
}

} // namespace

void addSoftmaxRules(Rules &rules) { rules.addTyped("linalg.softmax", lowerSoftmax); }

} // namespace nestfuzz::semantics
