// A second statement of what transfers do, written apart from oracles/semantics.
#include "tests/evidence/jit/lowering.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/OpenACC/OpenACC.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;

namespace nestfuzz::evidence {
namespace {

using Values = SmallVector<Value>;

unsigned spaceOf(Value memref) { return cast<MemRefType>(memref.getType()).getMemorySpaceAsInt(); }

class Lowering {
public:
  explicit Lowering(ModuleOp module) : b(module.getLoc(), module.getContext()) {}

  /// Writes the plain form of `op` before it. Returns whether `op` is to go.
  bool lower(Operation *op) {
    b.setInsertionPoint(op);
    StringRef dialect = op->getName().getDialectNamespace();
    if (auto dma = dyn_cast<affine::AffineDmaStartOp>(op))
      lowerDma(dma, apply(dma.getSrcMap(), dma.getSrcIndices()),
               apply(dma.getDstMap(), dma.getDstIndices()));
    else if (auto plain = dyn_cast<memref::DmaStartOp>(op))
      lowerDma(plain, plain.getSrcIndices(), plain.getDstIndices());
    else if (dialect == "gpu")
      lowerGpu(op);
    else if (dialect == "acc")
      lowerAcc(op);
    else
      return isa<affine::AffineDmaWaitOp, memref::DmaWaitOp>(op);
    return true;
  }

private:
  struct DeviceCopy {
    Value cells, holders;
  };

  Value index(int64_t value) { return b.create<arith::ConstantIndexOp>(value); }
  Value add(Value x, Value y) { return b.create<arith::AddIOp>(x, y); }
  Value multiply(Value x, Value y) { return b.create<arith::MulIOp>(x, y); }
  Value quotient(Value x, Value y) { return b.create<arith::DivUIOp>(x, y); }
  Value remainder(Value x, Value y) { return b.create<arith::RemUIOp>(x, y); }

  Values apply(AffineMap map, ValueRange operands) {
    Values values;
    for (unsigned k = 0; k < map.getNumResults(); ++k)
      values.push_back(b.create<affine::AffineApplyOp>(map.getSubMap(k), operands));
    return values;
  }

  /// The subscripts `distance` cells after `first`, in row-major order.
  Values advance(Value memref, Values first, Value distance) {
    for (size_t k = first.size(); k-- > 0;) {
      Value sum = add(first[k], distance), size = b.create<memref::DimOp>(memref, k);
      first[k] = remainder(sum, size);
      distance = quotient(sum, size);
    }
    return first;
  }

  /// Leaves the builder in the loop's body.
  Value openLoop(Value count) {
    auto loop = b.create<scf::ForOp>(index(0), count, index(1));
    b.setInsertionPointToStart(loop.getBody());
    return loop.getInductionVar();
  }

  void openIf(Value condition) {
    b.setInsertionPointToStart(b.create<scf::IfOp>(condition, false).thenBlock());
  }

  void fill(Value memref, Value value) {
    Values subscripts;
    for (int64_t size : cast<MemRefType>(memref.getType()).getShape())
      subscripts.push_back(openLoop(index(size)));
    b.create<memref::StoreOp>(value, memref, subscripts);
  }

  template <typename Dma>
  void lowerDma(Dma dma, const Values &from, const Values &to) {
    Value source = dma.getSrcMemRef(), destination = dma.getDstMemRef();
    Value fast = openLoop(dma.getNumElements()), slow = fast;
    if (Value per = dma.getNumElementsPerStride())
      slow = add(multiply(quotient(fast, per), dma.getStride()), remainder(fast, per));
    bool gathers = spaceOf(source) < spaceOf(destination);
    Value cell = b.create<memref::LoadOp>(source, advance(source, from, gathers ? slow : fast));
    b.create<memref::StoreOp>(cell, destination, advance(destination, to, gathers ? fast : slow));
  }

  void lowerGpu(Operation *op) {
    if (Value token = cast<gpu::AsyncOpInterface>(op).getAsyncToken())
      token.replaceAllUsesWith(index(0));
    if (auto alloc = dyn_cast<gpu::AllocOp>(op)) {
      alloc.getMemref().replaceAllUsesWith(b.create<memref::AllocOp>(alloc.getType()));
    } else if (isa<gpu::DeallocOp>(op)) {
      b.create<memref::DeallocOp>(op->getOperands().back());
    } else if (auto copy = dyn_cast<gpu::MemcpyOp>(op)) {
      b.create<memref::CopyOp>(copy.getSrc(), copy.getDst());
    } else if (auto set = dyn_cast<gpu::MemsetOp>(op)) {
      fill(set.getDst(), set.getValue());
    }
  }

  DeviceCopy deviceCopyOf(Value host) {
    DeviceCopy &copy = deviceCopies[host];
    if (!copy.cells) {
      OpBuilder::InsertionGuard guard(b);
      b.setInsertionPointAfterValue(host);
      copy.cells = b.create<memref::AllocOp>(cast<MemRefType>(host.getType()));
      copy.holders = b.create<memref::AllocOp>(MemRefType::get({}, b.getIndexType()));
      b.create<memref::StoreOp>(index(0), copy.holders);
    }
    return copy;
  }

  /// Adds `change` to the holders, and leaves the builder under the condition that there were
  /// `was`.
  void changeHolders(Value holders, int64_t change, int64_t was) {
    Value old = b.create<memref::LoadOp>(holders);
    b.create<memref::StoreOp>(add(old, index(change)), holders);
    openIf(b.create<arith::CmpIOp>(arith::CmpIPredicate::eq, old, index(was)));
  }

  /// A generated directive has one data operand, its last.
  void lowerAcc(Operation *op) {
    if (!isa<acc::EnterDataOp, acc::UpdateOp, acc::ExitDataOp>(op))
      return;
    Operation *clause = op->getOperands().back().getDefiningOp();
    Value host = clause->getOperand(0);
    DeviceCopy device = deviceCopyOf(host);
    if (auto update = dyn_cast<acc::UpdateOp>(op); update && update.getIfCond())
      openIf(update.getIfCond());
    if (isa<acc::EnterDataOp>(op))
      changeHolders(device.holders, 1, 0);
    if (isa<acc::ExitDataOp>(op))
      changeHolders(device.holders, -1, 1);
    acc::DataClause kind = *acc::getDataClause(clause);
    if (kind == acc::DataClause::acc_copyin || kind == acc::DataClause::acc_update_device)
      b.create<memref::CopyOp>(host, device.cells);
    if (kind == acc::DataClause::acc_copyout || kind == acc::DataClause::acc_update_host)
      b.create<memref::CopyOp>(device.cells, host);
    // By its text, since MLIR 19 has no modifiers.
    if (Attribute modifiers = clause->getAttr("modifiers");
        modifiers && isa<acc::CreateOp>(clause) &&
        StringRef(llvm::to_string(modifiers)).contains("zero"))
      fill(device.cells, b.create<arith::ConstantOp>(b.getZeroAttr(getElementTypeOrSelf(host))));
  }

  ImplicitLocOpBuilder b;
  DenseMap<Value, DeviceCopy> deviceCopies;
};

} // namespace

void lowerTransfersToCopies(ModuleOp module) {
  std::vector<Operation *> ops;
  module.walk([&](Operation *op) { ops.push_back(op); });
  Lowering lowering(module);
  llvm::erase_if(ops, [&](Operation *op) { return !lowering.lower(op); });
  // A device pointer that other ops use stays, and keeps the program from being lowered.
  for (Operation *op : llvm::reverse(ops))
    if (op->use_empty())
      op->erase();

  // Loops may still carry what were tokens.
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [](gpu::AsyncTokenType type) { return IndexType::get(type.getContext()); });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

} // namespace nestfuzz::evidence
