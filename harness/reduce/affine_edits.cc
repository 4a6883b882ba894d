// Edits of bounds, conditions, subscripts and the shapes of buffers.
#include "harness/reduce/edits.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace nestfuzz::triage {
namespace {

namespace affine = mlir::affine;
using mlir::AffineExpr;
using mlir::AffineMap;
using mlir::MemRefType;
using mlir::Operation;
using mlir::Value;

/// What a dynamic size is tried as.
constexpr int64_t kStaticSizes[] = {4, 64};

/// `expr` with one of its parts replaced by a constant or by one of its own operands.
llvm::SmallVector<AffineExpr> simplerThan(AffineExpr expr) {
  if (mlir::isa<mlir::AffineConstantExpr>(expr))
    return {};
  llvm::SmallVector<AffineExpr> simpler;
  for (int64_t constant : {0, 1, 2, 4})
    simpler.push_back(mlir::getAffineConstantExpr(constant, expr.getContext()));
  auto binary = mlir::dyn_cast<mlir::AffineBinaryOpExpr>(expr);
  if (!binary)
    return simpler;
  simpler.append({binary.getLHS(), binary.getRHS()});
  for (AffineExpr lhs : simplerThan(binary.getLHS()))
    simpler.push_back(mlir::getAffineBinaryOpExpr(expr.getKind(), lhs, binary.getRHS()));
  for (AffineExpr rhs : simplerThan(binary.getRHS()))
    simpler.push_back(mlir::getAffineBinaryOpExpr(expr.getKind(), binary.getLHS(), rhs));
  return simpler;
}

template <typename T>
llvm::SmallVector<T> without(llvm::ArrayRef<T> values, size_t position) {
  llvm::SmallVector<T> rest(values);
  rest.erase(rest.begin() + position);
  return rest;
}

void forEachSimpler(llvm::ArrayRef<AffineExpr> exprs,
                    llvm::function_ref<void(llvm::ArrayRef<AffineExpr>)> visit) {
  for (auto [position, expr] : llvm::enumerate(exprs)) {
    llvm::SmallVector<AffineExpr> changed(exprs);
    for (AffineExpr simpler : simplerThan(expr)) {
      changed[position] = simpler;
      visit(changed);
    }
  }
}

llvm::SmallVector<mlir::Attribute> simplerThan(AffineMap map, bool mayLoseResults) {
  llvm::SmallVector<mlir::Attribute> simpler;
  auto add = [&](llvm::ArrayRef<AffineExpr> results) {
    simpler.push_back(mlir::AffineMapAttr::get(
        AffineMap::get(map.getNumDims(), map.getNumSymbols(), results, map.getContext())));
  };
  if (mayLoseResults && map.getNumResults() > 1)
    for (size_t position = 0; position < map.getNumResults(); ++position)
      add(without(map.getResults(), position));
  forEachSimpler(map.getResults(), add);
  return simpler;
}

llvm::SmallVector<mlir::Attribute> simplerThan(mlir::IntegerSet set) {
  llvm::SmallVector<mlir::Attribute> simpler;
  auto add = [&](llvm::ArrayRef<AffineExpr> constraints, llvm::ArrayRef<bool> equalities) {
    simpler.push_back(mlir::IntegerSetAttr::get(
        mlir::IntegerSet::get(set.getNumDims(), set.getNumSymbols(), constraints, equalities)));
  };
  if (set.getNumConstraints() > 1)
    for (size_t position = 0; position < set.getNumConstraints(); ++position)
      add(without(set.getConstraints(), position), without(set.getEqFlags(), position));
  forEachSimpler(set.getConstraints(), [&](auto changed) { add(changed, set.getEqFlags()); });
  return simpler;
}

/// Folds constants into `map` and drops the operands that it ignores; `composes` also folds the
/// affine.apply ops that feed it.
std::pair<AffineMap, llvm::SmallVector<Value>> absorb(AffineMap map, mlir::ValueRange given,
                                                      bool composes) {
  llvm::SmallVector<Value> operands(given.take_front(map.getNumInputs()));
  if (composes)
    affine::fullyComposeAffineMapAndOperands(&map, &operands);
  affine::canonicalizeMapAndOperands(&map, &operands);
  return {map, operands};
}

void absorbOperands(Operation *op, bool composes) {
  if (auto loop = mlir::dyn_cast<affine::AffineForOp>(op)) {
    auto [lower, lowers] = absorb(loop.getLowerBoundMap(), loop.getLowerBoundOperands(), composes);
    auto [upper, uppers] = absorb(loop.getUpperBoundMap(), loop.getUpperBoundOperands(), composes);
    loop.setLowerBound(lowers, lower);
    loop.setUpperBound(uppers, upper);
  } else if (auto branch = mlir::dyn_cast<affine::AffineIfOp>(op)) {
    mlir::IntegerSet set = branch.getIntegerSet();
    llvm::SmallVector<Value> operands(branch.getOperands());
    affine::canonicalizeSetAndOperands(&set, &operands);
    branch.setConditional(set, operands);
  } else if (auto attribute = op->getAttrOfType<mlir::AffineMapAttr>("map")) {
    unsigned count = attribute.getValue().getNumInputs();
    auto [map, operands] =
        absorb(attribute.getValue(), op->getOperands().take_back(count), composes);
    op->setOperands(op->getNumOperands() - count, count, operands);
    op->setAttr("map", mlir::AffineMapAttr::get(map));
  }
}

void startAtZero(affine::AffineForOp loop) {
  loop.setConstantUpperBound(static_cast<uint64_t>(loop.getConstantUpperBound()) -
                             loop.getConstantLowerBound());
  loop.setConstantLowerBound(0);
}

/// The type of a subview follows from its operands.
void inferType(mlir::memref::SubViewOp view) {
  view.getResult().setType(
      mlir::cast<MemRefType>(mlir::memref::SubViewOp::inferRankReducedResultType(
          view.getType().getShape(), view.getSourceType(), view.getMixedOffsets(),
          view.getMixedSizes(), view.getMixedStrides())));
  for (Operation *user : view->getUsers())
    if (auto inner = mlir::dyn_cast<mlir::memref::SubViewOp>(user))
      inferType(inner);
}

void listSubviewEdits(mlir::memref::SubViewOp view, Edits &edits) {
  auto add = [&](const auto &offsets, const auto &strides) {
    edits.emplace_back([=]() mutable {
      auto simpler = mlir::OpBuilder(view).create<mlir::memref::SubViewOp>(
          view.getLoc(), view.getType(), view.getSource(), offsets, view.getMixedSizes(), strides);
      view->replaceAllUsesWith(simpler);
      view.erase();
      inferType(simpler);
    });
  };
  auto with = [&](llvm::SmallVector<mlir::OpFoldResult> values, size_t position, int64_t constant) {
    values[position] = mlir::Builder(view).getIndexAttr(constant);
    return values;
  };
  for (int64_t dimension = 0; dimension < view.getSourceType().getRank(); ++dimension) {
    add(with(view.getMixedOffsets(), dimension, 0), view.getMixedStrides());
    add(view.getMixedOffsets(), with(view.getMixedStrides(), dimension, 1));
  }
}

void retype(Value buffer, MemRefType type) {
  buffer.setType(type);
  for (Operation *user : buffer.getUsers())
    if (auto view = mlir::dyn_cast<mlir::memref::SubViewOp>(user))
      inferType(view);
  if (auto function = buffer.getParentRegion()->getParentOfType<mlir::FunctionOpInterface>())
    function.setType(
        function.cloneTypeWith(function.front().getArgumentTypes(), function.getResultTypes()));
}

void dropDimension(Value buffer, MemRefType type, unsigned dimension) {
  for (mlir::OpOperand &use : llvm::make_early_inc_range(buffer.getUses())) {
    Operation *user = use.getOwner();
    llvm::StringRef name = user->getName().getStringRef();
    if (auto map = user->getAttrOfType<mlir::AffineMapAttr>("map"))
      user->setAttr("map", mlir::AffineMapAttr::get(map.getValue().dropResult(dimension)));
    else if (name == "memref.load" || name == "memref.store")
      user->eraseOperand(user->getNumOperands() - type.getRank() + dimension);
  }
  retype(buffer, MemRefType::get(without(type.getShape(), dimension), type.getElementType(),
                                 AffineMap(), type.getMemorySpace()));
}

void listBufferEdits(Value buffer, Edits &edits) {
  auto type = mlir::dyn_cast<MemRefType>(buffer.getType());
  if (!type)
    return;
  auto add = [&](MemRefType simpler) { edits.emplace_back([=] { retype(buffer, simpler); }); };
  if (!type.getLayout().isIdentity())
    add(MemRefType::Builder(type).setLayout({}));
  if (type.getMemorySpace())
    add(MemRefType::Builder(type).setMemorySpace({}));
  for (auto [dimension, size] : llvm::enumerate(type.getShape())) {
    if (type.getRank() > 1)
      edits.emplace_back([=] { dropDimension(buffer, type, dimension); });
    llvm::SmallVector<int64_t> shape(type.getShape());
    llvm::SmallVector<int64_t> sizes(std::begin(kStaticSizes), std::end(kStaticSizes));
    if (!type.isDynamicDim(dimension))
      sizes = {1, size / 2, size - size / 4, size - 1};
    for (int64_t smaller : sizes) {
      shape[dimension] = smaller;
      if (smaller > 0 && (type.isDynamicDim(dimension) || smaller < size))
        add(MemRefType::Builder(type).setShape(shape));
    }
  }
}

} // namespace

Edits simplifyExpressions(mlir::ModuleOp module) {
  Edits edits;
  for (Operation *op : opsLastFirst(module)) {
    bool takesExtreme =
        mlir::isa<affine::AffineForOp, affine::AffineMinOp, affine::AffineMaxOp>(op);
    if (op->getName().getDialectNamespace() != "affine")
      continue;
    if (auto loop = mlir::dyn_cast<affine::AffineForOp>(op); loop && loop.hasConstantBounds())
      edits.emplace_back([=] { startAtZero(loop); });
    for (mlir::NamedAttribute named : op->getAttrDictionary()) {
      llvm::SmallVector<mlir::Attribute> alternatives;
      if (auto map = mlir::dyn_cast<mlir::AffineMapAttr>(named.getValue()))
        alternatives = simplerThan(map.getValue(), takesExtreme);
      else if (auto set = mlir::dyn_cast<mlir::IntegerSetAttr>(named.getValue()))
        alternatives = simplerThan(set.getValue());
      for (mlir::Attribute simpler : alternatives)
        edits.emplace_back([=] { op->setAttr(named.getName(), simpler); });
    }
  }
  return edits;
}

Edits absorbMapOperands(mlir::ModuleOp module) {
  Edits edits;
  for (Operation *op : opsLastFirst(module))
    if (op->getName().getDialectNamespace() == "affine")
      for (bool composes : {true, false})
        edits.emplace_back([=] { absorbOperands(op, composes); });
  return edits;
}

Edits simplifyBuffers(mlir::ModuleOp module) {
  Edits edits;
  for (Operation *op : opsLastFirst(module)) {
    if (auto function = mlir::dyn_cast<mlir::FunctionOpInterface>(op))
      for (Value argument : function.getArguments())
        listBufferEdits(argument, edits);
    else if (auto view = mlir::dyn_cast<mlir::memref::SubViewOp>(op))
      listSubviewEdits(view, edits);
    else if (op->getNumOperands() == 0 && op->getNumResults() > 0)
      listBufferEdits(op->getResult(0), edits);
  }
  return edits;
}

} // namespace nestfuzz::triage
