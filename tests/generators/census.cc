#include "tests/generators/census.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/OpenACC/OpenACC.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::affine;

namespace nestfuzz::generators {
namespace {

using Note = function_ref<void(const std::string &form, bool holds)>;

bool hasMemref(TypeRange types) { return llvm::any_of(types, llvm::IsaPred<MemRefType>); }

void noteLoop(AffineForOp loop, Note note) {
  note("step", loop.getStepAsInt() > 1);
  note("max", loop.getLowerBoundMap().getNumResults() > 1);
  note("min", loop.getUpperBoundMap().getNumResults() > 1);
  note("symbolic", loop.getUpperBoundMap().getNumSymbols() > 0);
  note("triangular", llvm::any_of(loop.getUpperBoundOperands(), isAffineForInductionVar));
  note("empty",
       loop.hasConstantBounds() && loop.getConstantLowerBound() >= loop.getConstantUpperBound());
  note("far", loop.hasConstantBounds() && loop.getConstantUpperBound() > INT32_MAX);
  note("skewed",
       loop.getUpperBoundMap().getNumDims() > 1 && loop.getUpperBoundMap().getNumSymbols() > 1);
  note("carries-memref", hasMemref(loop.getResultTypes()));
  note("carries-scalar", loop.getNumResults() && loop.getResult(0).getType().isIntOrFloat());
  note("sibling", isa<AffineForOp>(loop->getNextNode()));
  note("imperfect", isa<AffineForOp>(loop->getParentOp()) && loop->getPrevNode());
}

void noteSubscripts(AffineMap map, Note note) {
  note("symbol", map.getNumSymbols() > 0);
  for (AffineExpr result : map.getResults())
    result.walk([&](AffineExpr expr) {
      note("floordiv", expr.getKind() == AffineExprKind::FloorDiv);
      note("ceildiv", expr.getKind() == AffineExprKind::CeilDiv);
      note("mod", expr.getKind() == AffineExprKind::Mod);
    });
}

template <typename Start, typename Wait>
void noteDma(Operation *op, Note note) {
  auto start = dyn_cast<Start>(op);
  if (!start)
    return;
  note("strided", start.isStrided());
  note("in", start.isDestMemorySpaceFaster());
  note("out", start.isSrcMemorySpaceFaster());
  for (Operation *wait : start.getTagMemRef().getUsers()) {
    bool isBeside = isa<Wait>(wait) && wait->getBlock() == op->getBlock();
    note("waited-at-once", isBeside && wait == op->getNextNode());
    note("waited-later", isBeside && op->getNextNode()->isBeforeInBlock(wait));
    note("waited-next-iteration",
         isBeside && wait == &op->getBlock()->front() && isa<AffineForOp>(op->getParentOp()));
    note("waited-in-another-loop",
         isa<Wait>(wait) && !isBeside && isa<AffineForOp>(wait->getParentOp()));
  }
}

void noteAccWait(acc::WaitOp wait, Note note) {
  note("all", wait.getWaitOperands().empty());
  for (Type type : wait.getWaitOperands().getTypes())
    note(llvm::formatv("{0}", type), true);
  note("async", wait.getAsync());
  note("async-value", bool(wait.getAsyncOperand()));
  note("devnum", bool(wait.getWaitDevnum()));
  note("if", bool(wait.getIfCond()));
}

void noteTypes(Operation *op, Note note) {
  for (Type type : op->getOperandTypes()) {
    auto memref = dyn_cast<MemRefType>(type);
    note("f16", type.isF16());
    note("bf16", type.isBF16());
    note("space", memref && memref.getMemorySpace());
  }
  for (Value operand : op->getOperands()) {
    auto memref = dyn_cast<MemRefType>(operand.getType());
    bool isArgument = memref && isa<BlockArgument>(operand);
    note("argument", isArgument);
    note("permuted-argument",
         isArgument && !memref.getLayout().isIdentity() && isa<AffineMapAttr>(memref.getLayout()));
    note("fresh", memref && operand.getDefiningOp<memref::AllocaOp>() &&
                      operand.getDefiningOp()->getNextNode() == op);
  }
}

void noteAttributes(Operation *op, Note note) {
  auto fast = op->getAttrOfType<arith::FastMathFlagsAttr>("fastmath");
  auto overflow = op->getAttrOfType<arith::IntegerOverflowFlagsAttr>("overflowFlags");
  note("fastmath", fast && fast.getValue() != arith::FastMathFlags::none);
  note("overflow", overflow && overflow.getValue() != arith::IntegerOverflowFlags::none);
  for (const char *name : {"alignment", "constant", "stringLiteral", "sym_visibility"})
    note(name, op->hasAttr(name));
}

void noteForms(Operation *op, Note note) {
  noteTypes(op, note);
  noteAttributes(op, note);
  noteDma<AffineDmaStartOp, AffineDmaWaitOp>(op, note);
  noteDma<memref::DmaStartOp, memref::DmaWaitOp>(op, note);
  if (auto loop = dyn_cast<AffineForOp>(op)) {
    noteLoop(loop, note);
  } else if (auto branch = dyn_cast<AffineIfOp>(op)) {
    note("else", branch.hasElse());
    note("results", branch.getNumResults() > 0);
    note("equality", branch.getIntegerSet().getNumEqualities() > 0);
    note("conjunction", branch.getIntegerSet().getNumConstraints() > 1);
  } else if (auto load = dyn_cast<AffineLoadOp>(op)) {
    noteSubscripts(load.getMap(), note);
  } else if (auto transfer = dyn_cast<VectorTransferOpInterface>(op)) {
    note("tile", transfer.getVectorType().getRank() > 1);
  } else if (auto wait = dyn_cast<acc::WaitOp>(op)) {
    noteAccWait(wait, note);
  } else if (auto async = dyn_cast<gpu::AsyncOpInterface>(op)) {
    note(async.getAsyncToken() ? "async" : "blocking", true);
    note("joins", async.getAsyncDependencies().size() > 1);
  } else if (auto view = dyn_cast<OffsetSizeAndStrideOpInterface>(op)) {
    note(view.getOffsets().empty() ? "static-offset" : "dynamic-offset", true);
    note(view.getStrides().empty() ? "static-stride" : "dynamic-stride", true);
  }
}

} // namespace

void addForms(ModuleOp module, std::set<std::string> &forms) {
  module.walk([&](Operation *op) {
    std::string name = op->getName().getStringRef().str();
    forms.insert(name);
    noteForms(op, [&](const std::string &form, bool holds) {
      if (holds)
        forms.insert(name + "/" + form);
    });
  });
}

bool licmMovesMemoryOrRegionOp(ModuleOp module) {
  OwningOpRef<ModuleOp> copy = module.clone();
  std::vector<std::pair<Operation *, Block *>> homes;
  copy->walk([&](Operation *op) {
    if (op->getNumRegions() || hasMemref(op->getOperandTypes()))
      homes.emplace_back(op, op->getBlock());
  });
  auto passes = PassManager::on<ModuleOp>(module.getContext());
  passes.enableVerifier(false);
  return succeeded(parsePassPipeline("func.func(affine-loop-invariant-code-motion)", passes)) &&
         succeeded(passes.run(*copy)) &&
         llvm::any_of(homes, [](auto home) { return home.first->getBlock() != home.second; });
}

} // namespace nestfuzz::generators
