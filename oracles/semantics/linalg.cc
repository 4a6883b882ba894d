// Every structured linalg op, named or generic, by its maps and its body.
#include "oracles/semantics/shaped.h"

#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"

#include "llvm/Support/SaveAndRestore.h"

namespace nestfuzz::semantics {
namespace {

using mlir::linalg::LinalgOp;

/// Asking a named op for its maps leaves them in an attribute.
llvm::SmallVector<mlir::AffineMap> mapsOf(LinalgOp op) {
  mlir::DictionaryAttr attributes = op->getDiscardableAttrDictionary();
  llvm::SmallVector<mlir::AffineMap> maps = op.getIndexingMapsArray();
  op->setDiscardableAttrs(attributes);
  return maps;
}

/// The allocation or the public function's argument behind a memref, if that is plain to see.
mlir::Value rootOf(mlir::Value memref) {
  mlir::Operation *maker = memref.getDefiningOp();
  if (!maker) {
    auto function = mlir::dyn_cast<mlir::SymbolOpInterface>(memref.getParentBlock()->getParentOp());
    return function && function.isPublic() && memref.getParentBlock()->isEntryBlock() ? memref
                                                                                      : nullptr;
  }
  llvm::StringRef name = maker->getName().getStringRef();
  if (name == "memref.alloc" || name == "memref.alloca")
    return memref;
  bool isView = llvm::is_contained(
      {"memref.subview", "memref.cast", "memref.expand_shape", "memref.collapse_shape"}, name);
  return isView ? rootOf(maker->getOperand(0)) : nullptr;
}

/// False if it is plain that no cast gave `buffer` its type.
bool mayBeMiscast(mlir::Value buffer) {
  mlir::Operation *maker = buffer.getDefiningOp();
  if (!maker)
    return !rootOf(buffer);
  return !mlir::isa<LinalgOp>(maker) &&
         !llvm::is_contained({"tensor.empty", "arith.constant", "memref.alloc", "memref.alloca"},
                             maker->getName().getStringRef());
}

class Structured {
public:
  Structured(Builder &builder, LinalgOp op)
      : builder(builder), op(op), maps(mapsOf(op)), iterators(op.getIteratorTypesArray()) {}

  void lower() {
    if (!findExtents())
      return;
    for (mlir::OpOperand &operand : op->getOpOperands())
      buffers.push_back(!isBuffer(operand.get()) ? Buffer{}
                        : op.isDpsInit(&operand) ? takeOutput(operand)
                                                 : bufferOf(builder, operand.get()));
    for (mlir::OpResult result : op->getResults())
      give(builder, result,
           buffers[op.getDpsInitOperand(result.getResultNumber())->getOperandNumber()]);
    for (mlir::OpOperand &init : op.getDpsInitsMutable())
      markSumsOfNoTerms(init);
    bool reduces =
        llvm::any_of(op.getDpsInitsMutable(), [&](auto &init) { return isRevisited(init); });
    // Watching for races takes time, and is needless where there can be none.
    bool watches = mayRace();
    llvm::SmallVector<size_t> order;
    Exprs parallel, sequential;
    for (auto [loop, extent] : llvm::enumerate(extents)) {
      bool isParallel = watches && iterators[loop] == mlir::utils::IteratorType::parallel;
      order.insert(isParallel ? order.begin() + parallel.size() : order.end(), loop);
      (isParallel ? parallel : sequential).push_back(extent);
    }
    llvm::SaveAndRestore indices(builder.loopIndices, Exprs(extents.size()));
    emitParallel(builder, parallel, [&](ExprsRef outer) {
      auto body = [&](ExprsRef inner) {
        for (auto [loop, index] : llvm::zip(order, llvm::concat<const AffineExpr>(outer, inner)))
          builder.loopIndices[loop] = index;
        emitPoint();
      };
      emitNest(builder, sequential, body, reduces || watches ? kernel::kUnordered : 0);
    });
  }

private:
  /// Each loop runs over the dimensions that its index alone subscripts, which must be equal.
  bool findExtents() {
    extents.resize(iterators.size());
    for (auto [operand, map] : llvm::zip(op->getOperands(), maps)) {
      if (map.getNumSymbols() > 0)
        builder.unsupported("a map with symbols");
      if (!isBuffer(operand))
        continue;
      if (!builder.isResult && mayBeMiscast(operand))
        assumeStaticSizes(bufferOf(builder, operand));
      for (auto [result, size] :
           llvm::zip(map.getResults(), sizesOf(builder, bufferOf(builder, operand)))) {
        auto loop = mlir::dyn_cast<mlir::AffineDimExpr>(result);
        if (!loop)
          continue;
        AffineExpr &extent = extents[loop.getPosition()];
        if (!extent.nodes.empty())
          assumeEqual(builder, extent, size);
        if (extent.nodes.empty() || size.asConstant())
          extent = size;
      }
    }
    if (llvm::any_of(extents, [](const AffineExpr &extent) { return extent.nodes.empty(); }))
      builder.unsupported("a loop that no operand bounds");
    return !builder.hasFailed();
  }

  /// A pass may copy an operand by the sizes of its type, even one of which the op reads nothing.
  void assumeStaticSizes(Buffer buffer) {
    for (auto [dimension, size] : llvm::enumerate(buffer.type.getShape()))
      if (!mlir::ShapedType::isDynamic(size))
        assumeEqual(builder, fieldOf(builder, buffer.id, kernel::Field::Size, dimension),
                    AffineExpr::constant(size));
  }

  /// Whether two points may have the same element of it.
  bool isRevisited(mlir::OpOperand &operand) const {
    mlir::AffineMap map = maps[operand.getOperandNumber()];
    return llvm::any_of(llvm::seq(map.getNumDims()), [&](unsigned loop) {
      return !llvm::is_contained(map.getResults(), mlir::getAffineDimExpr(loop, map.getContext()));
    });
  }

  bool mayReduceNothing() const {
    return llvm::any_of(llvm::zip(extents, iterators), [](auto loop) {
      auto [extent, iterator] = loop;
      return iterator == mlir::utils::IteratorType::reduction &&
             extent.asConstant().value_or(0) == 0;
    });
  }

  /// A tensor that the body does not read gives only a shape. That shows where nothing is reduced.
  Buffer takeOutput(mlir::OpOperand &init) {
    if (builder.isResult || !isTensor(init.get()) || !mayReduceNothing() ||
        !op.getMatchingBlockArgument(&init).use_empty() ||
        !maps[init.getOperandNumber()].isProjectedPermutation())
      return take(builder, init);
    return allocate(builder, init.get().getType(), sizesOf(builder, bufferOf(builder, init.get())));
  }

  /// A pass may start partial sums at 0.0, which turns a -0.0 into that even if nothing is added.
  void markSumsOfNoTerms(mlir::OpOperand &init) {
    if (!mayReduceNothing() || !mlir::isa<mlir::FloatType>(elementTypeOf(init.get())))
      return;
    Buffer sums = buffers[init.getOperandNumber()];
    slice(builder, sums, sums.type.getShape(), Exprs(sums.type.getRank(), AffineExpr::constant(0)),
          sizesOf(builder, sums), {}, kernel::kAccumulates);
  }

  bool mayRace() {
    for (mlir::OpOperand &init : op.getDpsInitsMutable())
      for (auto [other, map] : llvm::zip(op->getOperands(), maps))
        if (!isTensor(init.get()) && isBuffer(other) &&
            (other == init.get()
                 ? map != maps[init.getOperandNumber()]
                 : !rootOf(other) || !rootOf(init.get()) || rootOf(other) == rootOf(init.get())))
          return true;
    auto hasEffects = [](mlir::Operation *inner) {
      llvm::StringRef dialect = inner->getName().getDialectNamespace();
      return llvm::is_contained({"arith", "math", "index", "linalg", "tensor", "scf", "ub"},
                                dialect) ||
                     (dialect == "affine" && !llvm::any_of(inner->getOperands(), isBuffer))
                 ? mlir::WalkResult::advance()
                 : mlir::WalkResult::interrupt();
    };
    return op.getBlock()->walk(hasEffects).wasInterrupted();
  }

  Exprs subscriptsOf(mlir::OpOperand &operand) {
    return applyMap(maps[operand.getOperandNumber()], builder.loopIndices);
  }

  void emitPoint() {
    ValueIds arguments;
    for (auto [operand, argument] :
         llvm::zip(op.getOpOperandsMatchingBBargs(), op.getBlock()->getArguments())) {
      bool accumulates = op.isDpsInit(operand) &&
                         (isRevisited(*operand) ||
                          llvm::is_contained(iterators, mlir::utils::IteratorType::reduction));
      arguments.push_back(!isBuffer(operand->get()) ? builder.value(operand->get())
                          : argument.use_empty()
                              ? builder.temporary(argument.getType())
                              : load(builder, buffers[operand->getOperandNumber()],
                                     subscriptsOf(*operand),
                                     accumulates ? kernel::kAccumulates : 0));
    }
    // Another release's named op may convert where the linked one does not.
    for (auto [init, type] :
         llvm::zip(op.getDpsInitsMutable(), op.getBlock()->back().getOperandTypes()))
      if (type != elementTypeOf(init.get()))
        return builder.unsupported("a body that yields another type than its output holds");
    ValueIds yielded = builder.emitInline(*op.getBlock(), arguments);
    for (auto [init, value] : llvm::zip(op.getDpsInitsMutable(), yielded))
      store(builder, buffers[init.getOperandNumber()], subscriptsOf(init), value);
  }

  Builder &builder;
  LinalgOp op;
  llvm::SmallVector<mlir::AffineMap> maps;
  llvm::SmallVector<mlir::utils::IteratorType> iterators;
  Exprs extents;
  llvm::SmallVector<Buffer> buffers;
};

void lowerIndex(Builder &builder, mlir::Operation *op) {
  builder.emitAffine(builder.loopIndices[op->getAttrOfType<mlir::IntegerAttr>("dim").getInt()],
                     builder.value(op->getResult(0)));
}

} // namespace

bool lowerStructured(Builder &builder, mlir::Operation *op) {
  auto structured = mlir::dyn_cast<LinalgOp>(op);
  if (!structured || op->getName().getDialectNamespace() != "linalg")
    return false;
  builder.checkAttributes(op);
  if (!llvm::all_of(structured.getDpsInits(), isBuffer))
    builder.unsupported("an output that is no memref or tensor");
  if (builder.acceptsTypesOf(op))
    Structured(builder, structured).lower();
  return true;
}

void addLinalgRules(Rules &rules) { rules.byName["linalg.index"] = lowerIndex; }

} // namespace nestfuzz::semantics
