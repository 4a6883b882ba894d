// scf.parallel with its reductions, and scf.forall.
#include "oracles/semantics/shaped.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/MapVector.h"

namespace nestfuzz::semantics {
namespace {

namespace scf = mlir::scf;

/// The reduction that `region` is, if it is one commutative op on the two arguments.
std::optional<kernel::Reduction> reductionOf(Builder &builder, mlir::Region &region) {
  mlir::Block &block = region.front();
  mlir::Operation &op = block.front();
  bool isOneOp = op.getNextNode() == &block.back() && op.getNumOperands() == 2 &&
                 op.hasTrait<mlir::OpTrait::IsCommutative>() &&
                 block.back().getOperand(0).getDefiningOp() == &op &&
                 llvm::is_contained(op.getOperands(), block.getArgument(0)) &&
                 llvm::is_contained(op.getOperands(), block.getArgument(1));
  std::optional<ScalarOp> scalarOp = isOneOp ? scalarOpOf(&op) : std::nullopt;
  if (!scalarOp || isTensor(op.getResult(0)))
    return std::nullopt;
  builder.checkAttributes(&op);
  return kernel::Reduction{*scalarOp, flagsOf(&op)};
}

Instruction &emitLoop(Builder &builder, scf::ParallelOp op, const ValueIds &inits,
                      const ValueIds &results) {
  Instruction &loop = builder.emit(Opcode::Parallel, inits, results);
  for (auto [lower, upper, step] :
       llvm::zip(op.getLowerBound(), op.getUpperBound(), op.getStep())) {
    builder.addExprs(loop, mlir::ValueRange{lower, upper, step});
    loop.ints.append({1, 1});
  }
  builder.addRegion(loop, op.getRegion());
  return loop;
}

/// Any other region runs afterwards, in order, on what the iterations left in a buffer.
void lowerWithBuffers(Builder &builder, scf::ParallelOp op) {
  mlir::Type index = mlir::IndexType::get(builder.context);
  AffineExpr count = AffineExpr::constant(1), position = AffineExpr::constant(0);
  for (auto [induction, lower, upper, step] :
       llvm::zip(op.getInductionVars(), op.getLowerBound(), op.getUpperBound(), op.getStep())) {
    auto stepsTo = [&](mlir::Value end) {
      return AffineExpr::binary(AffineKind::CeilDiv, builder.expr(end) - builder.expr(lower),
                                builder.expr(step));
    };
    ValueId trips = builder.temporary(index);
    builder.emit(Opcode::AffineMax, {}, trips).exprs = {stepsTo(upper), AffineExpr::constant(0)};
    count = count * AffineExpr::value(trips);
    position = position * AffineExpr::value(trips) + stepsTo(induction);
  }
  ValueIds buffers;
  for (mlir::Type type : op.getResultTypes()) {
    if (builder.typeOf(type).kind != kernel::TypeKind::Lanes ||
        !mlir::MemRefType::isValidElementType(type))
      return builder.unsupported("a reduction of memrefs or tokens");
    buffers.push_back(builder.temporary(mlir::MemRefType::get({kernel::kDynamic}, type)));
    Instruction &alloc = builder.emit(Opcode::Alloc, {}, buffers.back());
    alloc.flags = kernel::kStack;
    alloc.exprs = {count};
  }
  Instruction &loop = emitLoop(builder, op, {}, {});
  if (builder.hasFailed())
    return;
  std::vector<Instruction> &body = loop.regions[0].blocks[0].instructions;
  auto items = std::exchange(body.back().operands, {});
  for (auto [buffer, item] : llvm::zip(buffers, items))
    body.insert(
        body.end() - 1,
        {.opcode = Opcode::Store, .op = loop.op, .operands = {buffer, item}, .exprs = {position}});
  for (auto [buffer, region, init, result] :
       llvm::zip(buffers, op.getBody()->getTerminator()->getRegions(), op.getInitVals(),
                 op.getResults())) {
    Instruction &fold = builder.emit(Opcode::For, builder.value(init), builder.value(result));
    fold.ints = {1, 1};
    fold.exprs = {AffineExpr::constant(0), count, AffineExpr::constant(1)};
    builder.addRegion(fold, region);
    kernel::Block &block = fold.regions[0].blocks[0];
    ValueId next = builder.temporary(index), item = block.arguments[1];
    block.arguments = {next, block.arguments[0]};
    block.instructions.insert(block.instructions.begin(), {.opcode = Opcode::Load,
                                                           .op = fold.op,
                                                           .operands = {buffer},
                                                           .results = {item},
                                                           .exprs = {AffineExpr::value(next)}});
  }
}

void lowerParallel(Builder &builder, scf::ParallelOp op) {
  llvm::SmallVector<kernel::Reduction, 0> reductions;
  for (mlir::Region &region : op.getBody()->getTerminator()->getRegions()) {
    std::optional<kernel::Reduction> reduction = reductionOf(builder, region);
    if (!reduction)
      return lowerWithBuffers(builder, op);
    reductions.push_back(*reduction);
  }
  ValueIds inits = builder.values(op.getInitVals());
  emitLoop(builder, op, inits, builder.values(op.getResults())).reductions = std::move(reductions);
}

/// The iterations share the buffer of each output, so that inserts which overlap race.
void lowerForall(Builder &builder, scf::ForallOp op) {
  if (!builder.acceptsTypesOf(op))
    return;
  ValueIds outputs = takeAll(builder, op.getOutputsMutable());
  for (auto [shared, result, id] : llvm::zip(op.getRegionOutArgs(), op.getResults(), outputs)) {
    builder.bind(shared, id);
    give(builder, result, {id});
  }
  Instruction &loop = builder.emit(Opcode::Parallel);
  for (auto [lower, upper, step] :
       llvm::zip(op.getMixedLowerBound(), op.getMixedUpperBound(), op.getMixedStep())) {
    builder.addExprs(loop, llvm::ArrayRef<mlir::OpFoldResult>{lower, upper, step});
    loop.ints.append({1, 1});
  }
  builder.addRegion(loop, op.getRegion());
  loop.regions[0].blocks[0].arguments.truncate(op.getRank());
  if (op.getRank() == 0)
    loop.opcode = Opcode::Scope;
}

/// Casts, reshapes and choices give a tensor under another name.
bool mayBeSharedOutput(mlir::Value tensor, mlir::Operation *loop) {
  mlir::Operation *maker = tensor.getDefiningOp();
  return loop->isAncestor(tensor.getParentBlock()->getParentOp()) &&
         !mlir::isa_and_nonnull<mlir::DestinationStyleOpInterface>(maker) &&
         !(maker && maker->getName().getStringRef() == "tensor.extract_slice");
}

void lowerInParallel(Builder &builder, mlir::Operation *op) {
  llvm::MapVector<mlir::Value, llvm::SmallVector<mlir::Operation *, 1>> byOutput;
  for (mlir::Operation &insert : op->getRegion(0).front()) {
    if (insert.getName().getStringRef() != "tensor.parallel_insert_slice")
      return builder.unsupported("op " + insert.getName().getStringRef());
    builder.checkAttributes(&insert);
    byOutput[insert.getOperand(1)].push_back(&insert);
  }
  // A part is a value, which no other insert may change.
  llvm::DenseMap<mlir::Value, Buffer> parts;
  for (mlir::Operation &insert : op->getRegion(0).front()) {
    mlir::Value part = insert.getOperand(0);
    Buffer buffer = bufferOf(builder, part);
    bool mayChange = byOutput.size() > 1 && mayBeSharedOutput(part, op->getParentOp());
    parts.try_emplace(part, mayChange ? clone(builder, buffer, buffer.type) : buffer);
  }
  auto emitInsert = [&](mlir::Operation *insert) {
    mlir::Value part = insert->getOperand(0);
    copy(builder, parts.at(part),
         sliceFor(builder, insert, bufferOf(builder, insert->getOperand(1)), part));
  };
  for (const auto &inserts : llvm::make_second_range(byOutput)) {
    if (inserts.size() == 1) {
      emitInsert(inserts.front());
      continue;
    }
    // They have no order, so those that overlap race.
    emitParallel(builder, AffineExpr::constant(std::ssize(inserts)), [&](ExprsRef turn) {
      for (auto [position, insert] : llvm::enumerate(inserts)) {
        Constraints isItsTurn;
        isItsTurn.addZero(turn[0] - AffineExpr::constant(position));
        builder.emitIf(builder.emitTest(isItsTurn), [&, insert = insert] { emitInsert(insert); });
      }
    });
  }
  builder.emit(Opcode::Yield);
}

} // namespace

void addParallelRules(Rules &rules) {
  rules.add(lowerForall);
  rules.byName["scf.forall.in_parallel"] = lowerInParallel;
  rules.add(lowerParallel);
  rules.add("scf.reduce", Opcode::Yield);
  rules.add("scf.reduce.return", Opcode::Yield);
}

} // namespace nestfuzz::semantics
