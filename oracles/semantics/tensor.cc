// The tensor ops that make, read, slice and reshape tensors, and arithmetic on their elements.
#include "oracles/kernel/input.h"
#include "oracles/semantics/shaped.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

namespace nestfuzz::semantics {
namespace {

using mlir::Operation;

mlir::ShapedType resultTypeOf(Operation *op) {
  return mlir::cast<mlir::ShapedType>(op->getResult(0).getType());
}

/// Those of the result, where `dynamic` has the ones that its type leaves open.
Exprs resultSizesOf(Builder &builder, Operation *op, mlir::ValueRange dynamic) {
  return mixedOf(builder, resultTypeOf(op).getShape(), dynamic);
}

void giveGenerated(Builder &builder, Operation *op, ExprsRef sizes,
                   llvm::function_ref<ValueId(ExprsRef)> element) {
  give(builder, op->getResult(0), generate(builder, resultTypeOf(op), sizes, element));
}

void lowerEmpty(Builder &builder, Operation *op) {
  give(builder, op->getResult(0),
       allocate(builder, resultTypeOf(op), resultSizesOf(builder, op, op->getOperands())));
}

void lowerSplat(Builder &builder, Operation *op) {
  giveGenerated(builder, op, resultSizesOf(builder, op, op->getOperands().drop_front()),
                [&](ExprsRef) { return builder.value(op->getOperand(0)); });
}

void lowerGenerate(Builder &builder, Operation *op) {
  giveGenerated(builder, op, resultSizesOf(builder, op, op->getOperands()), [&](ExprsRef at) {
    auto indices = llvm::map_to_vector(at, [&](const auto &each) { return builder.index(each); });
    return builder.emitInline(op->getRegion(0).front(), indices).front();
  });
}

void lowerFromElements(Builder &builder, Operation *op) {
  Buffer result = allocate(builder, resultTypeOf(op), resultSizesOf(builder, op, {}));
  mapLanes(result.type.getShape(), [&](int64_t position, Coordinates &at) {
    store(builder, result, mixedOf(builder, at, {}), builder.value(op->getOperand(position)));
    return 0;
  });
  give(builder, op->getResult(0), result);
}

void lowerExtract(Builder &builder, Operation *op) {
  builder.bind(op->getResult(0), load(builder, bufferOf(builder, op->getOperand(0)),
                                      exprsOf(builder, op->getOperands().drop_front())));
}

void lowerInsert(Builder &builder, Operation *op) {
  Buffer result = take(builder, op->getOpOperand(1));
  store(builder, result, exprsOf(builder, op->getOperands().drop_front(2)),
        builder.value(op->getOperand(0)));
  give(builder, op->getResult(0), result);
}

void lowerExtractSlice(Builder &builder, Operation *op) {
  if (std::cmp_not_equal(resultTypeOf(op).getNumDynamicDims(), segmentOf(op, 2).size()))
    return builder.unsupported("a slice whose type does not fit its sizes");
  Buffer part = sliceFor(builder, op, bufferOf(builder, op->getOperand(0)), op->getResult(0));
  Buffer result = allocate(builder, resultTypeOf(op), resultSizesOf(builder, op, segmentOf(op, 2)));
  copy(builder, part, result);
  give(builder, op->getResult(0), result);
}

void lowerInsertSlice(Builder &builder, Operation *op) {
  Buffer result = take(builder, op->getOpOperand(1));
  copy(builder, bufferOf(builder, op->getOperand(0)),
       sliceFor(builder, op, result, op->getOperand(0)));
  give(builder, op->getResult(0), result);
}

bool claimsSize(Operation *cast) {
  auto source = mlir::dyn_cast<mlir::RankedTensorType>(cast->getOperand(0).getType());
  auto result = mlir::dyn_cast<mlir::RankedTensorType>(cast->getResult(0).getType());
  return !source || !result ||
         !llvm::all_of_zip(source.getShape(), result.getShape(), [](int64_t from, int64_t to) {
           return from == to || mlir::ShapedType::isDynamic(to);
         });
}

void lowerCast(Builder &builder, Operation *op) {
  builder.emitLike(Opcode::Cast, op);
  // Copying poison is undefined and taking it over is not, so what may be poison is always copied.
  if (!claimsSize(op) && isLastUse(builder, op->getOpOperand(0)))
    builder.unshared.insert(op->getResult(0));
}

void lowerBitcast(Builder &builder, Operation *op) {
  Buffer source = bufferOf(builder, op->getOperand(0));
  giveGenerated(builder, op, sizesOf(builder, source), [&](ExprsRef at) {
    return builder.compute(ScalarOp::Bitcast, load(builder, source, at),
                           resultTypeOf(op).getElementType());
  });
}

/// For each group of the reassociation, `of` on its part of `subscripts` and of `sizes`.
Exprs mapGroups(Operation *op, ExprsRef subscripts, ExprsRef sizes,
                llvm::function_ref<AffineExpr(ExprsRef, ExprsRef)> of) {
  Exprs results;
  size_t first = 0;
  for (auto group :
       op->getAttrOfType<mlir::ArrayAttr>("reassociation").getAsRange<mlir::ArrayAttr>()) {
    results.push_back(of(subscripts.slice(first, group.size()), sizes.slice(first, group.size())));
    first += group.size();
  }
  return results;
}

Exprs collapsed(Operation *op, ExprsRef sizes) {
  return mapGroups(op, sizes, sizes, [](ExprsRef, ExprsRef group) { return productOf(group); });
}

void lowerCollapse(Builder &builder, Operation *op) {
  Buffer source = bufferOf(builder, op->getOperand(0));
  Exprs sizes = sizesOf(builder, source);
  Buffer result = allocate(builder, resultTypeOf(op), collapsed(op, sizes));
  emitNest(builder, sizes, [&](ExprsRef at) {
    store(builder, result, mapGroups(op, at, sizes, linearise), load(builder, source, at));
  });
  give(builder, op->getResult(0), result);
}

void lowerExpand(Builder &builder, Operation *op) {
  Buffer source = bufferOf(builder, op->getOperand(0));
  Exprs sizes =
      mixedOf(builder, integersOf(op, "static_output_shape"), op->getOperands().drop_front());
  for (auto [product, size] : llvm::zip(collapsed(op, sizes), sizesOf(builder, source)))
    assumeEqual(builder, product, size);
  giveGenerated(builder, op, sizes, [&](ExprsRef at) {
    return load(builder, source, mapGroups(op, at, sizes, linearise));
  });
}

void lowerReshape(Builder &builder, Operation *op) {
  Buffer source = bufferOf(builder, op->getOperand(0)),
         shape = bufferOf(builder, op->getOperand(1));
  Exprs from = sizesOf(builder, source), to;
  for (int64_t dimension = 0; dimension < resultTypeOf(op).getRank(); ++dimension)
    to.push_back(AffineExpr::value(load(builder, shape, AffineExpr::constant(dimension))));
  assumeEqual(builder, productOf(from), productOf(to));
  giveGenerated(builder, op, to, [&](ExprsRef at) {
    return load(builder, source, delinearise(builder, linearise(at, to), from));
  });
}

void lowerConcat(Builder &builder, Operation *op) {
  int64_t along = op->getAttrOfType<mlir::IntegerAttr>("dim").getInt();
  std::vector<Exprs> sizes;
  AffineExpr end = AffineExpr::constant(0);
  for (mlir::Value input : op->getOperands())
    end = end + sizes.emplace_back(sizesOf(builder, bufferOf(builder, input)))[along];
  Exprs total = sizes.front(), offsets(total.size(), AffineExpr::constant(0));
  total[along] = end;
  Buffer result = allocate(builder, resultTypeOf(op), total);
  for (auto [input, own] : llvm::zip(op->getOperands(), sizes)) {
    Buffer source = bufferOf(builder, input);
    Exprs room = total;
    room[along] = own[along];
    copy(builder, source,
         slice(builder, result, llvm::SmallVector<int64_t>(room.size(), kernel::kDynamic), offsets,
               room));
    offsets[along] = offsets[along] + own[along];
  }
  give(builder, op->getResult(0), result);
}

} // namespace

void lowerElementwise(Builder &builder, Operation *op) {
  if (!builder.acceptsTypesOf(op))
    return;
  Exprs sizes = sizesOf(builder, bufferOf(builder, op->getOperand(0)));
  for (mlir::Value operand : op->getOperands().drop_front())
    for (auto [size, other] : llvm::zip(sizes, sizesOf(builder, bufferOf(builder, operand))))
      assumeEqual(builder, size, other);
  llvm::SmallVector<Buffer, 2> results;
  for (mlir::Value result : op->getResults())
    give(builder, result, results.emplace_back(allocate(builder, result.getType(), sizes)));
  emitNest(builder, sizes, [&](ExprsRef at) {
    ValueIds elements;
    for (mlir::Value operand : op->getOperands())
      elements.push_back(load(builder, bufferOf(builder, operand), at));
    for (auto [result, element] : llvm::zip(results, builder.emitOnElements(op, elements)))
      store(builder, result, at, element);
  });
}

/// Contents that differ are a constant global, named after them.
void lowerTensorConstant(Builder &builder, mlir::Value result, mlir::Attribute contents) {
  kernel::Type type = builder.typeOf(result.getType());
  std::optional<std::vector<uint64_t>> cells = lanesOf(contents, /*keepSplat=*/true);
  if (!cells || builder.hasFailed() || llvm::is_contained(type.shape, kernel::kDynamic))
    return builder.unsupported("this kind of constant");
  for (uint64_t &cell : *cells)
    cell &= type.scalar.mask();
  if (cells->size() == 1) {
    ValueId element =
        builder.emitConstant(elementTypeOf(result), static_cast<int64_t>(cells->front()));
    return giveGenerated(builder, result.getDefiningOp(), mixedOf(builder, type.shape, {}),
                         [&](ExprsRef) { return element; });
  }
  int64_t index = builder.globalIndex(contents.getAsOpaquePointer(), [&] {
    uint64_t hash = llvm::xxh3_64bits(llvm::formatv("{0}", result.getType()).str());
    for (uint64_t cell : *cells)
      hash = kernel::mix(hash, cell);
    return kernel::Global{llvm::formatv("dense<{0:x-}>", hash), type, *cells, true, true};
  });
  builder.emit(Opcode::Global, {}, builder.value(result)).ints = {index};
}

void addTensorRules(Rules &rules) {
  rules.addTyped("tensor.empty", lowerEmpty);
  rules.addTyped("tensor.splat", lowerSplat);
  rules.addTyped("tensor.generate", lowerGenerate);
  rules.addTyped("tensor.from_elements", lowerFromElements);
  rules.addTyped("tensor.extract", lowerExtract);
  rules.addTyped("tensor.insert", lowerInsert);
  rules.addTyped("tensor.extract_slice", lowerExtractSlice);
  rules.addTyped("tensor.insert_slice", lowerInsertSlice);
  rules.addTyped("tensor.cast", lowerCast);
  rules.addTyped("tensor.bitcast", lowerBitcast);
  rules.addTyped("tensor.collapse_shape", lowerCollapse);
  rules.addTyped("tensor.expand_shape", lowerExpand);
  rules.addTyped("tensor.reshape", lowerReshape);
  rules.addTyped("tensor.concat", lowerConcat);
}

} // namespace nestfuzz::semantics
