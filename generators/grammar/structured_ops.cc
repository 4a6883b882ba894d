// Structured linalg ops on tensors.
#include "generators/grammar/grammar.h"
#include "third_party/mlir_compat.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

void shuffle(Site &site, MutableArrayRef<int64_t> items) {
  for (size_t k = items.size(); k > 1; --k)
    std::swap(items[k - 1], items[site.rng.below(k)]);
}

Shape loopsBelow(size_t count) { return llvm::to_vector<3>(llvm::seq<int64_t>(0, count)); }

Shape select(ArrayRef<int64_t> extents, ArrayRef<int64_t> loops) {
  return llvm::map_to_vector<3>(loops, [&](int64_t loop) { return extents[loop]; });
}

class Generic {
public:
  /// The result has the loops `kept`, in that order, and the others are reduced.
  Generic(Site &site, Shape extents, Shape kept)
      : site(site), extents(std::move(extents)), kept(std::move(kept)) {}

  Value write(unsigned height) {
    Rng &rng = site.rng;
    bool reduces = kept.size() < extents.size();
    for (int count = rng.pick({1, 1, 2, 2, 3}); count > 0; --count)
      addInput(/*boundsLoops=*/reduces && inputs.empty(), height);
    return finish(height);
  }

  /// With inputs that have the loops `operands`, in those orders.
  Value write(ArrayRef<Shape> operands, unsigned height) {
    for (const Shape &loops : operands) {
      addLoops(loops);
      inputs.push_back(drawTensor(site, select(extents, loops), height));
    }
    return finish(height);
  }

private:
  Value finish(unsigned height) {
    Rng &rng = site.rng;
    bool reduces = kept.size() < extents.size();
    bool readsOutput = reduces || rng.chance(0.2);
    Value output = readsOutput ? drawTensor(site, select(extents, kept), height / 2)
                               : drawDestination(site, select(extents, kept));
    addLoops(kept);
    SmallVector<StringRef> iterators;
    for (int64_t loop : loopsBelow(extents.size()))
      iterators.push_back(llvm::is_contained(kept, loop) ? R"("parallel")" : R"("reduction")");
    Operation *op = site.open("linalg.generic {indexing_maps = [$0], iterator_types = [$1]} ins($2 "
                              ": #2) outs($3 : #3) { linalg.yield } -> #3",
                              {maps, iterators, inputs, output});
    Block *body = &op->getRegion(0).front();
    for (size_t count = 0; count <= inputs.size(); ++count)
      body->addArgument(site.element, site.location);
    site.within(body, [&] {
      body->back().setOperands(drawBody(body->getArguments(), readsOutput, reduces));
    });
    site.scope.learn(op);
    return op->getResult(0);
  }

  void addLoops(ArrayRef<int64_t> loops) {
    addMap(llvm::map_to_vector<3>(
        loops, [&](int64_t loop) { return site.builder.getAffineDimExpr(loop); }));
  }

  void addMap(ArrayRef<AffineExpr> results) {
    maps.push_back(
        AffineMapAttr::get(AffineMap::get(extents.size(), 0, results, site.builder.getContext())));
  }

  /// A subscript other than the loop's index, and the size that holds it.
  std::pair<AffineExpr, int64_t> drawIrregular(AffineExpr index, int64_t extent) {
    int64_t factor = site.rng.between(2, 3), other = site.rng.below(extents.size());
    switch (site.rng.below(5)) {
    case 0:
      return {extent - 1 - index, extent};
    case 1:
      return {index.floorDiv(factor), (extent - 1) / factor + 1};
    case 2:
      return {index % factor, std::min(extent, factor)};
    case 3:
      return {index * factor + 1, (extent - 1) * factor + 2};
    default:
      return extents[other] > 0 ? std::pair(index + site.builder.getAffineDimExpr(other),
                                            extent + extents[other] - 1)
                                : std::pair(index, extent);
    }
  }

  void addInput(bool boundsLoops, unsigned height) {
    Shape loops = loopsBelow(extents.size()), shape;
    if (site.rng.chance(0.3))
      shuffle(site, loops);
    if (!boundsLoops && !loops.empty() && site.rng.chance(0.25))
      loops.erase(loops.begin() + site.rng.below(loops.size()));
    Exprs subscripts;
    for (int64_t loop : loops) {
      std::pair subscript(site.builder.getAffineDimExpr(loop), extents[loop]);
      if (!boundsLoops && extents[loop] > 1 && site.tries(Feature::IrregularMaps, 0.3))
        subscript = drawIrregular(subscript.first, extents[loop]);
      subscripts.push_back(subscript.first);
      shape.push_back(subscript.second);
    }
    addMap(subscripts);
    inputs.push_back(drawTensor(site, shape, height));
  }

  /// A loop's index as a number, or the element that it has in another tensor.
  Value drawIndexed() {
    Shape loops = {static_cast<int64_t>(site.rng.below(extents.size()))};
    if (site.rng.chance(0.3))
      loops.push_back(site.rng.below(extents.size()));
    auto indices = llvm::map_to_vector(
        loops, [&](int64_t loop) { return site.compute("linalg.index $0 : index", {loop}); });
    if (site.rng.chance(0.6))
      return convert(site, indices.front(), site.element);
    return site.compute(
        "tensor.extract $0[$1] : #0",
        {site.addArgument(RankedTensorType::get(select(extents, loops), site.element)), indices});
  }

  Value drawTerm(Value element) {
    if (!site.rng.chance(0.15))
      return element;
    if (isFloat(site.element))
      return site.compute("$0 $1 : #1",
                          {site.rng.pick({"arith.negf", "math.absf", "math.floor"}), element});
    Value narrow = site.make<arith::TruncIOp>(site.builder.getIntegerType(4), element);
    return site.compute("arith.$0 $1 : #1 to $2",
                        {site.rng.pick({"extsi", "extui"}), narrow, site.element});
  }

  Value drawBody(ValueRange elements, bool readsOutput, bool reduces) {
    Rng &rng = site.rng;
    bool isFloating = isFloat(site.element);
    auto apply = [&](StringRef op, Value a, Value b) {
      return site.compute("arith.$0 $1, $2 : #1", {op, a, b});
    };
    Value value = drawTerm(elements.front());
    for (Value next : elements.drop_front().drop_back()) {
      next = drawTerm(next);
      value = reduces && rng.chance(0.6) ? apply(isFloating ? "mulf" : "muli", value, next)
              : rng.chance(0.8)          ? combine(site, value, next)
                                         : combine(site, next, value);
    }
    if (!extents.empty() && site.tries(Feature::LoopIndices, 0.6))
      value = combine(site, value, drawIndexed());
    else if (rng.chance(0.15))
      value = combine(site, value, site.constant(site.element, rng.between(2, 5)));
    if (!reduces)
      return readsOutput ? combine(site, elements.back(), value) : value;
    return apply(isFloating ? rng.pick({"addf", "addf", "addf", "mulf", "maximumf", "minimumf"})
                            : rng.pick({"addi", "addi", "addi", "muli", "maxsi", "minui", "andi",
                                        "ori", "xori"}),
                 elements.back(), value);
  }

  Site &site;
  Shape extents, kept;
  SmallVector<Value, 3> inputs;
  SmallVector<Attribute, 4> maps;
};

Value drawGeneric(Site &site, RankedTensorType type, unsigned height) {
  size_t rank = type.getRank();
  Shape extents(
      rank + (rank < 4 && site.tries(Feature::Reductions, 0.5) ? site.rng.pick({1, 1, 1, 2}) : 0));
  Shape kept = loopsBelow(extents.size());
  if (site.rng.chance(0.3))
    shuffle(site, kept);
  for (auto [position, loop] : llvm::enumerate(kept))
    extents[loop] = position < rank ? type.getDimSize(position) : drawTensorSize(site);
  kept.resize(rank);
  return Generic(site, extents, kept).write(height);
}

/// What a transpose, a broadcast, elementwise arithmetic or a product of matrices would be.
Value drawLookalike(Site &site, RankedTensorType type, unsigned height) {
  Shape extents(type.getShape()), all = loopsBelow(extents.size());
  if ((extents.size() == 2 || extents.size() == 3) && site.rng.chance(0.6)) {
    Shape lhs = all, rhs = all;
    lhs.back() = rhs[rhs.size() - 2] = extents.size();
    extents.push_back(drawTensorSize(site));
    for (Shape *loops : {&lhs, &rhs})
      if (site.rng.chance(0.15))
        shuffle(site, *loops);
    return Generic(site, extents, all).write({lhs, rhs}, height);
  }
  Shape some = all;
  if (site.rng.chance(0.3))
    shuffle(site, some);
  else if (site.rng.chance(0.3))
    some.resize(site.rng.below(all.size() + 1));
  return Generic(site, extents, all)
      .write(SmallVector<Shape, 2>(some == all ? site.rng.between(1, 2) : 1, some), height);
}

Value drawContraction(Site &site, RankedTensorType type, unsigned height) {
  ArrayRef<int64_t> out = type.getShape();
  int64_t inner = drawTensorSize(site);
  auto emit = [&](StringRef name, ArrayRef<int64_t> lhs, ArrayRef<int64_t> rhs) {
    return site.compute("linalg.$0 ins($1, $2 : #1, #2) outs($3 : #3) -> #3",
                        {name, drawTensor(site, lhs, height), drawTensor(site, rhs, height / 2),
                         drawTensor(site, type, height / 2)});
  };
  if (type.hasStaticShape() && inner > 0 && (out.size() == 1 || out.size() == 2) &&
      site.rng.chance(0.25))
    return out.size() == 1 ? emit("conv_1d", out[0] + inner - 1, inner)
                           : emit("conv_2d", {out[0] + 1, out[1] + inner - 1}, {2, inner});
  switch (out.size()) {
  case 0:
    return emit("dot", inner, inner);
  case 1:
    return emit("matvec", {out[0], inner}, inner);
  case 2:
    return emit("matmul", {out[0], inner}, {inner, out[1]});
  case 3:
    return emit("batch_matmul", {out[0], out[1], inner}, {out[0], inner, out[2]});
  default:
    return nullptr;
  }
}

Value drawNamed(Site &site, RankedTensorType type, unsigned height) {
  Rng &rng = site.rng;
  Shape shape(type.getShape()), order = loopsBelow(shape.size());
  switch (rng.below(shape.empty() ? 3 : 5)) {
  case 0:
    return site.compute("linalg.$0 ins($1, $2 : #1, #2) outs($3 : #3) -> #3",
                        {rng.pick({"add", "sub", "mul", "max"}), drawTensor(site, type, height),
                         drawTensor(site, type, height), drawDestination(site, shape)});
  case 1:
    if (rng.chance(0.5))
      return site.compute("linalg.fill ins($1 : #1) outs($0 : #0) -> #0",
                          {drawTensor(site, type, height), drawScalar(site)});
    return site.compute("linalg.copy ins($0 : #0) outs($1 : #1) -> #1",
                        {drawTensor(site, type, height), drawDestination(site, shape)});
  case 2: {
    int64_t along = rng.below(shape.size() + 1);
    shape.insert(shape.begin() + along, drawTensorSize(site));
    return site.compute(
        "linalg.reduce { arith.$0 } ins($1 : #1) outs($2 : #2) dimensions = [$3]",
        {isFloat(type) ? rng.pick({"addf", "maximumf"}) : rng.pick({"addi", "minsi"}),
         drawTensor(site, shape, height), drawTensor(site, type, 0), along});
  }
  case 3:
    shuffle(site, order);
    for (auto [dimension, size] : llvm::zip(order, type.getShape()))
      shape[dimension] = size;
    return site.compute(
        "linalg.transpose ins($0 : #0) outs($1 : #1) permutation = [$2]",
        {drawTensor(site, shape, height), drawDestination(site, type.getShape()), order});
  default:
    int64_t added = rng.below(shape.size());
    shape.erase(shape.begin() + added);
    return site.compute(
        "linalg.broadcast ins($0 : #0) outs($1 : #1) dimensions = [$2]",
        {drawTensor(site, shape, height), drawDestination(site, type.getShape()), added});
  }
}

} // namespace

void moveOntoBuffers(Operation *function) {
  function->walk([](linalg::LinalgOp op) {
    if (op->getNumResults() != 1)
      return;
    OpBuilder builder(op);
    OperationState state(op.getLoc(), op->getName(), op->getOperands(), {}, op->getAttrs());
    for (Value &operand : state.operands) {
      auto type = dyn_cast<RankedTensorType>(operand.getType());
      if (!type)
        continue;
      SmallVector<Value> sizes;
      for (auto [dimension, size] : llvm::enumerate(type.getShape()))
        if (ShapedType::isDynamic(size))
          sizes.push_back(insertSnippet(builder,
                                        "%at = arith.constant $1 : index tensor.dim $0, %at : #0",
                                        {operand, dimension})
                              ->getResult(0));
      Value buffer = insertSnippet(builder, "memref.alloc($0) : $1",
                                   {sizes, memrefType(type.getShape(), type.getElementType())})
                         ->getResult(0);
      insertSnippet(builder,
                    "bufferization.materialize_in_destination $0 in writable $1 : (#0, #1) -> ()",
                    {operand, buffer});
      operand = buffer;
    }
    state.addRegion()->takeBody(op->getRegion(0));
    builder.create(state);
    op->replaceAllUsesWith(insertSnippet(builder,
                                         compat::kMlirMajorVersion < 20
                                             ? "bufferization.to_tensor $0 restrict : #0"
                                             : "bufferization.to_tensor $0 restrict : #0 to #1",
                                         {state.operands.back(), op->getResult(0)}));
    op->erase();
  });
}

const TensorRules kStructuredRules = {
    {drawGeneric, Feature::GenericOps, 5},
    {drawLookalike, Feature::Contractions, 3},
    {drawContraction, Feature::NamedOps, 1.5},
    {drawNamed, Feature::NamedOps, 2.5},
};

} // namespace nestfuzz::generators
