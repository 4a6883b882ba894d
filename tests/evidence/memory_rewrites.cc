// Rewrites that move or remove memory operations. The correct ones rest on a crude, safe analysis.
#include "tests/evidence/rewrites.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::affine;

namespace nestfuzz::evidence {
namespace {

/// What the analysis overlooks.
enum class Blind : uint8_t { None, Waits, Views, NestedOps, Loads, EmptyLoops, Source };

/// The argument or the allocation behind `memref`; null if that is not plain.
Value rootOf(Value memref) {
  Operation *op = memref.getDefiningOp();
  if (isa_and_present<ViewLikeOpInterface, memref::ExtractStridedMetadataOp>(op))
    return rootOf(op->getOperand(0));
  bool isRoot = op ? isa<memref::AllocOp, memref::AllocaOp>(op)
                   : isa<func::FuncOp>(memref.getParentBlock()->getParentOp());
  return isRoot ? memref : nullptr;
}

bool mayAlias(Value a, Value b) { return !rootOf(a) || !rootOf(b) || rootOf(a) == rootOf(b); }

bool maySynchronise(Operation *op) {
  StringRef dialect = op->getName().getDialectNamespace();
  return isa<AffineDmaWaitOp, memref::DmaWaitOp, func::CallOp>(op) || dialect == "gpu" ||
         dialect == "acc" || dialect == "cf" || !op->isRegistered();
}

/// Whether the order of `op` and a read, or a write, of `memref` may matter.
bool mayConflict(Operation *op, Value memref, bool writes, Blind blind) {
  if (isa<AffineLoadOp>(op) && (!writes || blind == Blind::Loads))
    return false;
  if (maySynchronise(op) && blind != Blind::Waits)
    return true;
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      if (blind != Blind::NestedOps && mayConflict(&nested, memref, writes, blind))
        return true;
  return llvm::any_of(op->getOperands(), [&](Value operand) {
    return isa<MemRefType>(operand.getType()) &&
           (blind == Blind::Views ? operand == memref : mayAlias(operand, memref));
  });
}

bool conflictsInBlock(Operation *op, Value memref, bool writes, Blind blind) {
  return llvm::any_of(*op->getBlock(), [&](Operation &other) {
    return &other != op && mayConflict(&other, memref, writes, blind);
  });
}

/// Whether `op` is directly in a loop that runs, and has the same operands in each iteration.
bool isInvariant(Operation *op, Blind blind) {
  auto loop = dyn_cast<AffineForOp>(op->getParentOp());
  return loop &&
         (blind == Blind::EmptyLoops ||
          (loop.hasConstantBounds() &&
           loop.getConstantLowerBound() < loop.getConstantUpperBound())) &&
         llvm::all_of(op->getOperands(), [&](Value v) { return loop.isDefinedOutsideOfLoop(v); });
}

template <typename Access>
void hoistAccess(Operation *op, Blind blind) {
  auto access = dyn_cast<Access>(op);
  if (access && isInvariant(op, blind) &&
      !conflictsInBlock(op, access.getMemRef(), isa<AffineStoreOp>(op), blind))
    op->moveBefore(op->getParentOp());
}

void hoistCopy(Operation *op, Blind blind) {
  auto copy = dyn_cast<memref::CopyOp>(op);
  if (copy && isInvariant(op, blind) && !conflictsInBlock(op, copy.getTarget(), true, blind) &&
      (blind == Blind::Source || !conflictsInBlock(op, copy.getSource(), false, blind)))
    op->moveBefore(op->getParentOp());
}

void hoistAlloc(Operation *op, bool isWrong) {
  Operation *loop = op->getParentOp();
  auto isPlainUse = [&](Operation *user) {
    return isa<AffineLoadOp, AffineStoreOp, memref::CopyOp>(user) ||
           (isa<memref::DeallocOp>(user) && user->getParentOp() == loop);
  };
  if (!isa<memref::AllocOp>(op) || op->getNumOperands() || !isa<AffineForOp>(loop) ||
      !llvm::all_of(op->getUsers(), isPlainUse))
    return;
  op->moveBefore(loop);
  for (Operation *user : op->getUsers())
    if (isa<memref::DeallocOp>(user) && !isWrong)
      user->moveAfter(loop);
}

void freeEarlier(Operation *op, Blind blind) {
  if (!isa<memref::DeallocOp>(op))
    return;
  Value buffer = op->getOperand(0);
  for (Operation *previous = op->getPrevNode(); previous && previous != buffer.getDefiningOp() &&
                                                !mayConflict(previous, buffer, true, blind);
       previous = op->getPrevNode())
    op->moveBefore(previous);
}

template <typename Access>
bool isSameCell(Operation *op, AffineStoreOp store) {
  auto access = dyn_cast<Access>(op);
  return access && access.getMemRef() == store.getMemRef() && access.getMap() == store.getMap() &&
         llvm::equal(access.getMapOperands(), store.getMapOperands());
}

void forwardStore(Operation *op, Blind blind) {
  auto store = dyn_cast<AffineStoreOp>(op);
  for (Operation *next = store ? op->getNextNode() : nullptr;
       next && !mayConflict(next, store.getMemRef(), false, blind); next = next->getNextNode())
    if (isSameCell<AffineLoadOp>(next, store))
      next->getResult(0).replaceAllUsesWith(store.getValueToStore());
}

void eraseDeadStore(Operation *op, Blind blind) {
  auto store = dyn_cast<AffineStoreOp>(op);
  for (Operation *next = store ? op->getNextNode() : nullptr; next; next = next->getNextNode()) {
    if (isSameCell<AffineStoreOp>(next, store))
      return op->erase();
    if (mayConflict(next, store.getMemRef(), true, blind))
      return;
  }
}

/// Whether each iteration of `loop` has a cell of its own for `store`.
bool ownsCell(AffineForOp loop, AffineStoreOp store, Blind blind) {
  auto isCounter = [&](AffineExpr subscript) {
    auto dimension = dyn_cast<AffineDimExpr>(subscript);
    return dimension && store.getMapOperands()[dimension.getPosition()] == loop.getInductionVar();
  };
  return llvm::any_of(store.getMap().getResults(), isCounter) &&
         !conflictsInBlock(store, store.getMemRef(), true, blind);
}

void parallelize(Operation *op, Blind blind) {
  auto loop = dyn_cast<AffineForOp>(op);
  auto isIndependent = [&](Operation &nested) {
    auto store = dyn_cast<AffineStoreOp>(nested);
    return store ? ownsCell(loop, store, blind)
                 : isa<AffineLoadOp, AffineApplyOp, AffineYieldOp>(nested) ||
                       isa_and_present<arith::ArithDialect>(nested.getDialect());
  };
  if (!loop || loop.getNumResults() || !llvm::all_of(*loop.getBody(), isIndependent))
    return;
  auto parallel = OpBuilder(loop).create<AffineParallelOp>(
      loop.getLoc(), TypeRange(), ArrayRef<arith::AtomicRMWKind>(), loop.getLowerBoundMap(),
      loop.getLowerBoundOperands(), loop.getUpperBoundMap(), loop.getUpperBoundOperands(),
      loop.getStepAsInt());
  parallel.getRegion().takeBody(loop.getRegion());
  loop.erase();
}

void foldSubview(Operation *op, bool isWrong) {
  auto load = dyn_cast<AffineLoadOp>(op);
  auto view = load ? load.getMemRef().getDefiningOp<memref::SubViewOp>() : nullptr;
  if (!view || view->getNumOperands() > 1 ||
      view.getType().getRank() != view.getSourceType().getRank())
    return;
  AffineMap map = load.getMap();
  SmallVector<AffineExpr> subscripts;
  for (auto [subscript, offset, stride] :
       llvm::zip(map.getResults(), view.getStaticOffsets(), view.getStaticStrides()))
    subscripts.push_back(subscript * (isWrong ? 1 : stride) + offset);
  load.setMap(AffineMap::get(map.getNumDims(), map.getNumSymbols(), subscripts, op->getContext()));
  load.setMemRef(view.getSource());
}

constexpr Rewrite kRewrites[] = {
    {"load-hoisted-over-wait", withFlaw<hoistAccess<AffineLoadOp>, Blind::Waits>},
    {"load-hoisted-over-view", withFlaw<hoistAccess<AffineLoadOp>, Blind::Views>},
    {"load-hoisted-over-nested-store", withFlaw<hoistAccess<AffineLoadOp>, Blind::NestedOps>},
    {"store-hoisted-from-empty-loop", withFlaw<hoistAccess<AffineStoreOp>, Blind::EmptyLoops>},
    {"copy-hoisted", withFlaw<hoistCopy, Blind::Source>},
    {"alloc-hoisted", hoistAlloc},
    {"free-above-nested-use", withFlaw<freeEarlier, Blind::NestedOps>},
    {"store-forwarded-over-nested-store", withFlaw<forwardStore, Blind::NestedOps>},
    {"live-store-erased", withFlaw<eraseDeadStore, Blind::Loads>},
    {"recurrence-parallelized", withFlaw<parallelize, Blind::Loads>},
    {"subview-stride-ignored", foldSubview},
};

} // namespace

ArrayRef<Rewrite> memoryRewrites() { return kRewrites; }

} // namespace nestfuzz::evidence
