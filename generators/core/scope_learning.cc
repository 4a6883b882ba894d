// How a Scope reads its facts off the IR.
#include "generators/core/scope.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

/// The memref that `memref` is a view of, if it is one.
Value viewedBy(Value memref) {
  Operation *op = memref.getDefiningOp();
  bool isView =
      isa_and_present<ViewLikeOpInterface, memref::ExtractStridedMetadataOp, memref::TransposeOp>(
          op);
  return isView && op->getNumOperands() ? op->getOperand(0) : Value();
}

bool isAllocation(Operation *op) {
  return isa_and_present<memref::AllocOp, memref::AllocaOp>(op) ||
         (op &&
          llvm::is_contained({"gpu.alloc", "bufferization.clone"}, op->getName().getStringRef()));
}

/// Whether what `op` holds runs beside itself, or beside what comes after it.
bool isConcurrent(Operation *op) {
  return isa<affine::AffineParallelOp, scf::ParallelOp, scf::ForallOp, gpu::LaunchOp>(op) ||
         op->getName().getStringRef() == "async.execute";
}

bool isTopLevel(Block *block) { return isa<func::FuncOp>(block->getParentOp()); }

/// Tags, device pointers and the base of a view are memrefs that a program does not index.
bool holdsData(Value memref) {
  if (Operation *op = memref.getDefiningOp())
    if (op->getName().getDialectNamespace() == "acc" || isa<memref::ExtractStridedMetadataOp>(op))
      return false;
  return llvm::none_of(memref.getUsers(),
                       llvm::IsaPred<affine::AffineDmaWaitOp, memref::DmaWaitOp>);
}

} // namespace

std::optional<AffineAccess> AffineAccess::of(Operation *op) {
  if (isa<affine::AffineLoadOp, affine::AffineVectorLoadOp>(op))
    return AffineAccess{&op->getOpOperand(0),
                        cast<affine::AffineReadOpInterface>(op).getAffineMap(),
                        op->getOperands().drop_front(1), false};
  if (isa<affine::AffineStoreOp, affine::AffineVectorStoreOp>(op))
    return AffineAccess{&op->getOpOperand(1),
                        cast<affine::AffineWriteOpInterface>(op).getAffineMap(),
                        op->getOperands().drop_front(2), true};
  return std::nullopt;
}

void Scope::advanceTo(Operation *op) {
  Block *block = op->getBlock();
  if (!isTopLevel(block))
    advanceTo(block->getParentOp());
  enter(block);
  if (isa<affine::AffineParallelOp>(block->getParentOp()))
    learnShares(block->getParentOp());
  for (Operation &earlier : llvm::make_range(block->begin(), op->getIterator()))
    pass(&earlier);
  for (Transfer &transfer : pending.transfers)
    transfer.foreign = true;
}

void Scope::pass(Operation *op) {
  for (Region &region : op->getRegions()) {
    if (!region.hasOneBlock() || region.front().empty() || isa<func::FuncOp>(op))
      continue;
    enter(&region.front());
    for (Operation &nested : region.front())
      pass(&nested);
    leave(&region.front());
  }
  learn(op);
}

void Scope::enter(Block *block) {
  Operation *parent = block->getParentOp();
  size_t outerLoops = loops.size();
  parallelDepth += isConcurrent(parent);
  if (auto loop = dyn_cast<affine::AffineForOp>(parent)) {
    learnLoop(loop.getInductionVar(),
              rangeOfLoop(formulasOf(loop.getLowerBoundMap(), loop.getLowerBoundOperands()),
                          formulasOf(loop.getUpperBoundMap(), loop.getUpperBoundOperands()),
                          loop.getStepAsInt()),
              loop.getStepAsInt());
  } else if (auto band = dyn_cast<affine::AffineParallelOp>(parent)) {
    for (auto [k, step] : llvm::enumerate(band.getSteps()))
      learnLoop(block->getArgument(k),
                rangeOfLoop(formulasOf(band.getLowerBoundMap(k), band.getLowerBoundsOperands()),
                            formulasOf(band.getUpperBoundMap(k), band.getUpperBoundsOperands()),
                            std::max<int64_t>(step, 1)),
                std::max<int64_t>(step, 1));
  } else if (isa<scf::ForOp, scf::ParallelOp, scf::ForallOp>(parent) &&
             block->getNumArguments() > 0 && block->getArgument(0).getType().isIndex()) {
    auto plain = cast<LoopLikeOpInterface>(parent);
    auto formula = [&](OpFoldResult bound) {
      auto value = dyn_cast<Value>(bound);
      return value ? formulaOf(value)
                   : getAffineConstantExpr(cast<IntegerAttr>(cast<Attribute>(bound)).getInt(),
                                           parent->getContext());
    };
    auto lower = *plain.getLoopLowerBounds(), upper = *plain.getLoopUpperBounds();
    for (auto [variable, first, end] : llvm::zip(block->getArguments(), lower, upper))
      learnLoop(variable, rangeOfLoop(formula(first), formula(end), 1), 1);
  } else if (isa<affine::AffineIfOp>(parent) && block->getParent()->getRegionNumber() == 0) {
    learnGuards(block);
  }
  for (BlockArgument argument : block->getArguments().drop_front(loops.size() - outerLoops))
    learnArgument(argument);
  pending.enter(block);
}

void Scope::leave(Block *block) {
  auto isLocal = [&](Value value) { return value.getParentBlock() == block; };
  llvm::erase_if(values, isLocal);
  llvm::erase_if(indices, [&](const Index &index) { return isLocal(index.value); });
  llvm::erase_if(loops, [&](const Loop &loop) { return isLocal(loop.variable); });
  llvm::erase_if(buffers, [&](const Buffer &buffer) { return buffer.block == block; });
  llvm::erase_if(guards, [&](const Guard &guard) { return guard.block == block; });
  if (isConcurrent(block->getParentOp())) {
    llvm::erase_if(shares, [&](const Share &s) { return s.parallelDepth == parallelDepth; });
    --parallelDepth;
  }
  pending.leave(block);
}

void Scope::learnLoop(Value variable, Range range, int64_t step) {
  loops.push_back({variable, (range.count() - 1) / step + 1});
  bool isPlain = isa<scf::SCFDialect>(variable.getParentBlock()->getParentOp()->getDialect());
  indices.push_back(
      {variable, range, isPlain ? Role::Plain : Role::Dimension, unsigned(loops.size())});
}

/// Narrows `x` under each constraint of the form `x + c >= 0`, `-x + c >= 0` or `x + c == 0`.
void Scope::learnGuards(Block *block) {
  auto branch = cast<affine::AffineIfOp>(block->getParentOp());
  IntegerSet set = branch.getIntegerSet();
  auto map =
      AffineMap::get(set.getNumDims(), set.getNumSymbols(), set.getConstraints(), set.getContext());
  for (auto [k, formula] : llvm::enumerate(formulasOf(map, branch.getOperands()))) {
    SmallVector<AffineExpr, 2> leaves;
    Range offset = generators::rangeOf(formula, [&](AffineExpr leaf) {
      leaves.push_back(leaf);
      return Range::point(0);
    });
    if (leaves.size() != 1 || countDivisions(formula))
      continue;
    int64_t slope =
        generators::rangeOf(formula, [](AffineExpr) { return Range::point(1); }).low - offset.low;
    if (std::abs(slope) != 1)
      continue;
    Range range = rangeOf(leaves[0]);
    int64_t edge = -offset.low * slope;
    if (slope > 0 || set.isEq(k))
      range.low = std::max(range.low, edge);
    if (slope < 0 || set.isEq(k))
      range.high = std::min(range.high, edge);
    if (range.count() > 0)
      guards.push_back({valueOf(leaves[0]), range, block});
  }
}

/// Takes the first store to each buffer as showing which cells an iteration owns.
void Scope::learnShares(Operation *parallel) {
  parallel->walk([&](affine::AffineStoreOp store) {
    const Buffer *buffer = findBuffer(store.getMemRef());
    const Share *known = buffer ? shareOf(*buffer) : nullptr;
    if (!buffer || (known && known->parallelDepth == parallelDepth))
      return;
    Exprs pins = formulasOf(store.getAffineMap(), store.getMapOperands());
    for (AffineExpr &pin : pins)
      if (!rangeOf(pin).isBounded())
        pin = nullptr;
    shares.push_back({buffer->value, buffer->roots, pins, parallelDepth});
  });
}

void Scope::learn(Operation *op) {
  // A value at the top of the function outlives the guards around the point that asked for it.
  std::optional<llvm::SaveAndRestore<decltype(guards)>> unguarded;
  if (!guards.empty() && isTopLevel(op->getBlock()))
    unguarded.emplace(guards, decltype(guards)());
  for (Value result : op->getResults())
    learnValue(result);

  auto rootsOf = [&](Value value) -> Roots {
    const Buffer *buffer = isa<MemRefType>(value.getType()) ? findBuffer(value) : nullptr;
    return buffer ? buffer->roots : 0;
  };
  pending.learn(op, rootsOf);
  if (isa<affine::AffineLoadOp, affine::AffineStoreOp, affine::AffineVectorLoadOp,
          affine::AffineVectorStoreOp>(op))
    accesses.push_back(op);
  bool frees = isa<memref::DeallocOp>(op) || op->getName().getStringRef() == "gpu.dealloc";
  if (frees)
    forget(rootsOf(op->getOperands().back()));
  // Nothing reads an unwritten buffer, so an op that takes one and gives no data must write it.
  else if (unwritten && llvm::none_of(op->getResultTypes(), llvm::IsaPred<MemRefType, IndexType>))
    for (Value operand : op->getOperands())
      unwritten &= ~rootsOf(operand);
}

void Scope::learnArgument(BlockArgument argument) { learnValue(argument); }

void Scope::learnValue(Value value) {
  Type type = value.getType();
  if (auto memref = dyn_cast<TypedValue<MemRefType>>(value)) {
    learnBuffer(memref);
  } else if (type.isIndex()) {
    Operation *op = value.getDefiningOp();
    bool atTop = isTopLevel(value.getParentBlock());
    Role role = atTop || (op && affine::isValidSymbol(value)) ? Role::Symbol
                : isa_and_present<affine::AffineApplyOp>(op) && affine::isValidDim(value)
                    ? Role::Dimension
                    : Role::Plain;
    indices.push_back(
        {value, op ? deriveRange(op) : Range(), role, atTop ? 0 : unsigned(loops.size())});
  } else {
    values.push_back(value);
  }
}

Range Scope::deriveRange(Operation *op) {
  auto operand = [&](unsigned k) { return rangeOf(op->getOperand(k)); };
  auto fold = [&](AffineMap map, Range (*combine)(Range, Range)) {
    Exprs formulas = formulasOf(map, op->getOperands());
    Range range = formulas.empty() ? Range() : rangeOf(formulas[0]);
    for (AffineExpr formula : formulas)
      range = combine(range, rangeOf(formula));
    return range;
  };
  if (auto constant = dyn_cast<arith::ConstantOp>(op))
    return Range::point(cast<IntegerAttr>(constant.getValue()).getInt());
  if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
    return fold(apply.getMap(), least);
  if (auto min = dyn_cast<affine::AffineMinOp>(op))
    return fold(min.getMap(), least);
  if (auto max = dyn_cast<affine::AffineMaxOp>(op))
    return fold(max.getMap(), greatest);
  if (isa<arith::AddIOp>(op))
    return operand(0) + operand(1);
  if (isa<arith::MulIOp>(op))
    return operand(0) * operand(1);
  if (isa<arith::MinSIOp>(op))
    return least(operand(0), operand(1));
  if (isa<arith::MaxSIOp>(op))
    return greatest(operand(0), operand(1));
  if (isa<arith::RemUIOp>(op) && operand(1).low > 0 && operand(1).isBounded())
    return {0, operand(1).high - 1};
  if (auto dim = dyn_cast<memref::DimOp>(op)) {
    const Buffer *buffer = findBuffer(dim.getSource());
    Range which = operand(1);
    if (buffer && which.count() == 1 && uint64_t(which.low) < buffer->sizes.size() &&
        buffer->sizes[which.low].isBounded())
      return buffer->sizes[which.low];
    return {0, Range::kFar};
  }
  return {};
}

void Scope::learnBuffer(TypedValue<MemRefType> value) {
  MemRefType type = value.getType();
  Type element = type.getElementType();
  if (!(isElementType(element) || element.isIndex()) || !holdsData(value))
    return;
  Buffer buffer{value, deriveRoots(value), {}, 0, value.getParentBlock()};
  for (unsigned k = 0; k < type.getRank(); ++k)
    buffer.sizes.push_back(type.isDynamicDim(k) ? deriveSize(value, k)
                                                : Range::point(type.getDimSize(k)));
  if (!buffer.roots || llvm::any_of(buffer.sizes, [](Range size) { return size.low < 1; }))
    return;
  bool isOutside = isTopLevel(buffer.block) || value.getDefiningOp<memref::GetGlobalOp>();
  buffer.parallelDepth = isOutside ? 0 : parallelDepth;
  for (const Buffer &other : buffers)
    if (other.roots & buffer.roots)
      buffer.parallelDepth = std::min(buffer.parallelDepth, other.parallelDepth);
  buffers.push_back(buffer);
}

Range Scope::deriveSize(Value memref, unsigned dimension) {
  auto type = cast<MemRefType>(memref.getType());
  Operation *op = memref.getDefiningOp();
  if (!op)
    return isTopLevel(memref.getParentBlock()) ? Range{usualExtent, Range::kFar} : Range();
  unsigned position = type.getDynamicDimIndex(dimension);
  if (isa<memref::AllocOp, memref::AllocaOp>(op))
    return rangeOf(op->getOperand(position));
  if (auto view = dyn_cast<OffsetSizeAndStrideOpInterface>(op))
    return position < view.getSizes().size() ? rangeOf(view.getSizes()[position]) : Range();
  const Buffer *source = isa<memref::CastOp>(op) ? findBuffer(op->getOperand(0)) : nullptr;
  return source ? source->sizes[dimension] : Range();
}

Roots Scope::deriveRoots(Value memref) {
  if (Value source = viewedBy(memref)) {
    const Buffer *buffer = findBuffer(source);
    return buffer ? buffer->roots : viewedBy(source) ? deriveRoots(source) : 0;
  }
  Operation *op = memref.getDefiningOp();
  if (!op && isTopLevel(memref.getParentBlock()))
    return newRoot();
  if (isAllocation(op)) {
    Roots root = newRoot();
    unwritten |= op->getName().getDialectNamespace() == "bufferization" ? 0 : root;
    return root;
  }
  if (auto get = dyn_cast_if_present<memref::GetGlobalOp>(op)) {
    for (auto [name, root] : globals)
      if (name == get.getNameAttr())
        return root;
    Roots root = globals.emplace_back(get.getNameAttr(), newRoot()).second;
    auto global = SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(op, get.getNameAttr());
    if (!global || global.getConstant())
      readOnly |= root;
    return root;
  }
  // Carried by a loop or chosen by a branch: it may be any buffer of its type.
  Roots roots = 0;
  for (const Buffer &buffer : buffers)
    if (buffer.type() == memref.getType())
      roots |= buffer.roots;
  return roots;
}

} // namespace nestfuzz::generators
