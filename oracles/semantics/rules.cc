#include "oracles/semantics/attributes.h"
#include "oracles/semantics/builder.h"

#include <numeric>

namespace nestfuzz::semantics {

void Rules::add(llvm::StringRef name, Opcode opcode, kernel::Flags flags) {
  byName[name] = [=](Builder &builder, mlir::Operation *op) {
    builder.emitLike(opcode, op).flags = flags;
  };
}

void Rules::addTyped(llvm::StringRef name, void (*rule)(Builder &, mlir::Operation *)) {
  byName[name] = [rule](Builder &builder, mlir::Operation *op) {
    if (builder.acceptsTypesOf(op))
      rule(builder, op);
  };
}

void Rules::ignore(llvm::StringRef name) {
  byName[name] = [](Builder &, mlir::Operation *) {};
}

const Rules &allRules() {
  static const Rules rules = [] {
    Rules all;
    for (auto *add : {addAccRules,     addAffineRules,        addArithRules,       addAsyncRules,
                      addAtomicRules,  addBufferizationRules, addContractionRules, addControlRules,
                      addGatherRules,  addGpuRules,           addLaunchRules,      addLinalgRules,
                      addSoftmaxRules, addLinearizationRules, addMathRules,        addMemRefRules,
                      addOutsideRules, addParallelRules,      addRelayoutRules,    addShuffleRules,
                      addTensorRules,  addVectorRules,        addViewRules})
      add(all);
    return all;
  }();
  return rules;
}

llvm::SmallVector<int64_t> integersOf(mlir::Operation *op, llvm::StringRef name) {
  if (auto dense = op->getAttrOfType<mlir::DenseI64ArrayAttr>(name))
    return llvm::to_vector(dense.asArrayRef());
  llvm::SmallVector<int64_t> integers;
  if (auto list = op->getAttrOfType<mlir::ArrayAttr>(name))
    for (auto each : list.getAsRange<mlir::IntegerAttr>())
      integers.push_back(each.getInt());
  return integers;
}

mlir::OperandRange segmentOf(mlir::Operation *op, size_t segment) {
  llvm::ArrayRef<int32_t> sizes = op->getAttrOfType<mlir::DenseI32ArrayAttr>("operandSegmentSizes");
  return op->getOperands().slice(std::accumulate(sizes.begin(), sizes.begin() + segment, 0),
                                 sizes[segment]);
}

std::vector<llvm::StringRef> listModelledOps() {
  std::vector<llvm::StringRef> names = {"func.func", "memref.global", "linalg.generic"};
  llvm::append_range(names, allRules().byName.keys());
  return names;
}

} // namespace nestfuzz::semantics
