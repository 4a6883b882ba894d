// The builder's shorthands for common instructions.
#include "oracles/semantics/builder.h"

namespace nestfuzz::semantics {

void Builder::emitScalar(ScalarOp op, llvm::ArrayRef<ValueId> operands, ValueId result,
                         kernel::Flags flags) {
  Instruction &instruction = emit(Opcode::Scalar, operands, result);
  instruction.scalarOp = op;
  instruction.flags = flags;
}

void Builder::emitAffine(AffineExpr expr, ValueId result) {
  emit(Opcode::AffineMin, {}, result).exprs.push_back(std::move(expr));
}

ValueId Builder::emitConstant(mlir::Type type, llvm::ArrayRef<int64_t> lanes) {
  ValueId result = temporary(type);
  emit(Opcode::Constant, {}, result).ints.assign(lanes.begin(), lanes.end());
  return result;
}

ValueId Builder::emitTest(const Constraints &constraints) {
  ValueId holds = temporary(mlir::IntegerType::get(context, 1));
  Instruction &test = emit(Opcode::AffineTest, {}, holds);
  for (const auto &[expr, isEquality] : constraints.all) {
    test.exprs.push_back(expr);
    test.ints.push_back(isEquality ? 1 : 0);
  }
  return holds;
}

void Builder::emitAssumption(const Constraints &constraints) {
  if (!constraints.all.empty())
    emit(Opcode::Assume, emitTest(constraints));
}

void Builder::emitPromised(const Constraints &promise, mlir::Value result,
                           llvm::function_ref<void(ValueId)> compute) {
  if (promise.all.empty())
    return compute(value(result));
  ValueId raw = temporary(result.getType());
  compute(raw);
  ValueId holds = emitTest(promise);
  emit(Opcode::Promise, {raw, holds}, value(result));
}

void Builder::emitIf(mlir::Value condition, llvm::function_ref<void()> body) {
  condition ? emitIf(value(condition), body) : body();
}

void Builder::emitIf(ValueId condition, llvm::function_ref<void()> body) {
  Instruction &branch = emit(Opcode::If, condition);
  addRegion(branch, [&] {
    body();
    emit(Opcode::Yield);
  });
  branch.regions.emplace_back();
}

ValueId Builder::emitChoice(ValueId condition, mlir::Type type, llvm::function_ref<ValueId()> then,
                            llvm::function_ref<ValueId()> otherwise) {
  ValueId result = temporary(type);
  Instruction &branch = emit(Opcode::If, condition, result);
  for (llvm::function_ref<ValueId()> arm : {then, otherwise})
    addRegion(branch, [&] { emit(Opcode::Yield, arm()); });
  return result;
}

ValueId Builder::compute(ScalarOp op, llvm::ArrayRef<ValueId> operands, mlir::Type type,
                         kernel::Flags flags) {
  ValueId result = temporary(type);
  emitScalar(op, operands, result, flags);
  return result;
}

ValueId Builder::select(ValueId condition, ValueId then, ValueId otherwise, mlir::Type type) {
  ValueId result = temporary(type);
  emit(Opcode::Select, {condition, then, otherwise}, result);
  return result;
}

ValueId Builder::shuffle(ValueId vector, llvm::ArrayRef<int64_t> sources, mlir::Type type,
                         kernel::Flags flags) {
  ValueId result = temporary(type);
  Instruction &instruction = emit(Opcode::Shuffle, vector, result);
  instruction.ints.assign(sources.begin(), sources.end());
  instruction.flags = flags;
  return result;
}

ValueId Builder::undefined(mlir::Type type, kernel::Flags flags) {
  ValueId result = temporary(type);
  emit(Opcode::Undefined, {}, result).flags = flags;
  return result;
}

ValueId Builder::index(AffineExpr expr) {
  ValueId result = temporary(mlir::IndexType::get(context));
  emitAffine(std::move(expr), result);
  return result;
}

} // namespace nestfuzz::semantics
