// When an op may overwrite the buffer of a tensor. That spares a copy of the whole for each update
// of a part, and lets the provers see a loop over tensors as one over memory.
#include "oracles/semantics/shaped.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace nestfuzz::semantics {
namespace {

/// Whether nothing that `op` gives shares a buffer with a tensor that is used after it.
bool sharesNothing(mlir::Operation *op) {
  llvm::StringRef name = op->getName().getStringRef();
  if (llvm::is_contained({"tensor.cast", "arith.select", "vector.yield"}, name))
    return false;
  return llvm::is_contained({"tensor", "linalg", "vector", "arith", "math"},
                            name.split('.').first) ||
         llvm::is_contained({"scf.for", "affine.for", "scf.forall", "bufferization.alloc_tensor",
                             "bufferization.materialize_in_destination"},
                            name);
}

/// A task may read a tensor later than it stands in the text.
bool isInTask(mlir::Operation *op, mlir::Block *home) {
  return op->getBlock() != home &&
         (llvm::is_contained({"async.execute", "gpu.launch"},
                             op->getParentOp()->getName().getStringRef()) ||
          isInTask(op->getParentOp(), home));
}

void replaceOperands(kernel::Block &block, ValueId from, ValueId to) {
  for (Instruction &instruction : block.instructions) {
    std::ranges::replace(instruction.operands, from, to);
    for (kernel::Region &region : instruction.regions)
      for (kernel::Block &inner : region.blocks)
        replaceOperands(inner, from, to);
  }
}

} // namespace

bool isLastUse(Builder &builder, mlir::OpOperand &use) {
  mlir::Operation *user = use.getOwner();
  if (enclosingMaskOf(user))
    user = user->getParentOp();
  mlir::Block *home = use.get().getParentBlock();
  return builder.unshared.contains(use.get()) && user->getBlock() == home &&
         llvm::all_of(use.get().getUses(), [&](mlir::OpOperand &other) {
           mlir::Operation *earlier = home->findAncestorOpInBlock(*other.getOwner());
           return &other == &use ||
                  (earlier && earlier->isBeforeInBlock(user) && sharesNothing(other.getOwner()) &&
                   !isInTask(other.getOwner(), home));
         });
}

Buffer take(Builder &builder, mlir::OpOperand &use) {
  Buffer buffer = bufferOf(builder, use.get());
  return !isTensor(use.get()) || isLastUse(builder, use) ? buffer
                                                         : clone(builder, buffer, buffer.type);
}

ValueIds takeAll(Builder &builder, llvm::MutableArrayRef<mlir::OpOperand> uses) {
  ValueIds ids;
  for (mlir::OpOperand &use : uses)
    ids.push_back(isTensor(use.get()) ? take(builder, use).id : builder.value(use.get()));
  return ids;
}

void give(Builder &builder, mlir::Value result, Buffer buffer) {
  builder.bind(result, buffer.id);
  builder.unshared.insert(result);
}

void lowerYield(Builder &builder, mlir::Operation *op) {
  mlir::Operation *parent = op->getParentOp();
  bool handsOver =
      llvm::any_of(op->getOperands(), isTensor) &&
      (mlir::isa<mlir::FunctionOpInterface>(parent) ||
       llvm::is_contained({"scf.for", "affine.for"}, parent->getName().getStringRef()));
  builder.emit(Opcode::Yield, handsOver ? takeAll(builder, op->getOpOperands())
                                        : builder.values(op->getOperands()));
}

void emitCarryingLoop(Builder &builder, mlir::Operation *op,
                      llvm::MutableArrayRef<mlir::OpOperand> inits,
                      llvm::function_ref<void(Instruction &)> addBounds) {
  ValueIds operands = takeAll(builder, inits), results;
  for (auto [result, carried] :
       llvm::zip(op->getResults(), op->getRegion(0).getArguments().drop_front())) {
    results.push_back(isTensor(result) ? builder.temporary(result.getType())
                                       : builder.value(result));
    if (isTensor(result))
      builder.unshared.insert(carried);
  }
  Instruction &loop = builder.emit(Opcode::For, operands, results);
  addBounds(loop);
  builder.addRegion(loop, op->getRegion(0));
  kernel::Block &body = loop.regions[0].blocks[0];
  for (size_t position = results.size(); position-- > 0 && !builder.hasFailed();) {
    auto &yielded = body.instructions.back().operands;
    if (!isTensor(op->getResult(position)) || yielded[position] != body.arguments[position + 1])
      continue;
    results[position] = operands[position];
    replaceOperands(body, yielded[position], operands[position]);
    yielded.erase(&yielded[position]);
    body.arguments.erase(&body.arguments[position + 1]);
    loop.operands.erase(&loop.operands[position]);
    loop.results.erase(&loop.results[position]);
  }
  for (auto [result, id] : llvm::zip(op->getResults(), results))
    if (isTensor(result))
      give(builder, result, {id});
}

} // namespace nestfuzz::semantics
