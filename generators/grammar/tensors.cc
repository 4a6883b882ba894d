// Functions on tensors. Each is drawn from its results up, and earlier tensors come back as
// operands and destinations, which is what makes bufferizing in place hard.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

SmallVector<OpFoldResult, 2> dynamicSizesOf(Site &site, ArrayRef<int64_t> shape) {
  SmallVector<OpFoldResult, 2> sizes;
  for (int64_t size : shape)
    if (ShapedType::isDynamic(size))
      sizes.push_back(sizeFor(site, size));
  return sizes;
}

Value pickEarlier(Site &site, function_ref<bool(RankedTensorType)> accepts) {
  double recency = 0;
  const Value *known = pickWeighted(site.rng, site.scope.values, [&](Value value) {
    auto type = dyn_cast<RankedTensorType>(value.getType());
    return type && accepts(type) ? ++recency : 0;
  });
  return known ? *known : nullptr;
}

/// It is not offered to later ops, since it holds nothing.
Value makeEmpty(Site &site, RankedTensorType type) {
  return site.open("tensor.empty($0) : $1", {dynamicSizesOf(site, type.getShape()), type})
      ->getResult(0);
}

Value drawLeaf(Site &site, RankedTensorType type) {
  Rng &rng = site.rng;
  if (Value earlier =
          rng.chance(0.5) ? pickEarlier(site, [&](Type other) { return other == type; }) : nullptr)
    return earlier;
  if (rng.chance(0.65))
    return site.addArgument(type);
  if (!type.hasStaticShape() || rng.chance(0.5))
    return site.compute("linalg.fill ins($0 : #0) outs($1 : #1) -> #1",
                        {drawScalar(site), makeEmpty(site, type)});
  if (rng.chance(0.3))
    return site.compute("tensor.splat $0 : $1", {drawScalar(site), type});
  SmallVector<Attribute> cells(rng.chance(0.4) ? 1 : type.getNumElements());
  if (type.getNumElements() <= 4 && rng.chance(0.5)) {
    SmallVector<Value> elements(type.getNumElements());
    std::ranges::generate(elements, [&] { return drawScalar(site); });
    return site.compute("tensor.from_elements $0 : $1", {elements, type});
  }
  for (Attribute &cell : cells)
    cell = isFloat(type) ? Attribute(FloatAttr::get(type.getElementType(), rng.between(1, 9)))
                         : IntegerAttr::get(type.getElementType(), rng.between(1, 9));
  return site.constant(cast<TypedAttr>(DenseElementsAttr::get(type, cells)));
}

Value drawInsert(Site &site, RankedTensorType type, unsigned height) {
  return site.compute(
      "tensor.insert $1 into $0[$2] : #0",
      {drawTensor(site, type, height), drawScalar(site), drawPosition(site, type.getShape())});
}

Value drawArithmetic(Site &site, RankedTensorType type, unsigned height) {
  Value left = drawTensor(site, type, height);
  return combine(site, left, drawTensor(site, type, height));
}

Value drawMaterialized(Site &site, RankedTensorType type, unsigned height) {
  Value source = drawTensor(site, type, height);
  if (site.rng.chance(0.3))
    return site.compute("bufferization.alloc_tensor() copy($0) : #0", {source});
  // Nothing else may use a destination that has to be written in place.
  Value destination = site.addArgument(type);
  llvm::erase(site.scope.values, destination);
  return site.compute("bufferization.materialize_in_destination $0 in $1 : (#0, #1) -> #1",
                      {source, destination});
}

std::vector<TensorRule> allRules() {
  std::vector<TensorRule> all = {{drawInsert, std::nullopt, 1},
                                 {drawArithmetic, Feature::TensorArithmetic, 2},
                                 {drawMaterialized, Feature::Destinations, 1}};
  for (TensorRules rules : {kStructuredRules, kTensorViewRules, kTensorLoopRules})
    llvm::append_range(all, rules);
  return all;
}

} // namespace

int64_t drawTensorSize(Site &site) {
  if (site.tries(Feature::UnitDimensions, 0.3))
    return 1;
  return site.tries(Feature::DynamicShapes, 0.3) ? ShapedType::kDynamic
                                                 : site.rng.pick({2, 2, 3, 4, 4, 4, 5, 6});
}

OpFoldResult sizeFor(Site &site, int64_t size) {
  if (!ShapedType::isDynamic(size))
    return site.builder.getIndexAttr(size);
  for (const Index &index : site.scope.indices)
    if (Operation *op = index.value.getDefiningOp();
        op && op->getName().getStringRef() == "tensor.dim")
      return index.value;
  return site.atTop([&] {
    return site.compute(
        "tensor.dim $0, $1 : #0",
        {site.addArgument(RankedTensorType::get({size}, site.element)), site.index(0)});
  });
}

SmallVector<Value, 3> drawPosition(Site &site, ArrayRef<int64_t> shape) {
  SmallVector<Value, 3> position;
  for (int64_t size : shape) {
    int64_t room = std::max<int64_t>(size, 1);
    position.push_back(site.tries(Feature::SymbolicSubscripts, 0.3)
                           ? drawBoundedSymbol(site, {0, room - 1})
                           : drawPlainSubscript(site, site.formula(site.rng.below(room)), room));
  }
  return position;
}

Value drawScalar(Site &site) {
  Rng &rng = site.rng;
  auto holdsElements = [&](RankedTensorType type) { return type.getElementType() == site.element; };
  if (Value tensor = rng.chance(0.4) ? pickEarlier(site, holdsElements) : nullptr)
    return site.compute(
        "tensor.extract $0[$1] : #0",
        {tensor, drawPosition(site, cast<ShapedType>(tensor.getType()).getShape())});
  const Value *known = pickWeighted(rng, site.scope.values,
                                    [&](Value value) { return value.getType() == site.element; });
  if (known && rng.chance(0.4))
    return *known;
  return rng.chance(0.5) ? site.constant(site.element, rng.pick({0, 0, 1, 2, 7, -3}))
                         : site.addArgument(site.element);
}

Value drawDestination(Site &site, ArrayRef<int64_t> shape) {
  auto type = RankedTensorType::get(shape, site.element);
  return site.rng.chance(0.55) ? makeEmpty(site, type) : drawLeaf(site, type);
}

Value drawTensor(Site &site, RankedTensorType type, unsigned height) {
  static const std::vector<TensorRule> rules = allRules();
  for (int attempt = 0; attempt < 4 && height > 0 && site.opsLeft > 0 && !site.rng.chance(0.04);
       ++attempt) {
    const TensorRule *rule = pickWeighted(site.rng, rules, [&](const TensorRule &each) {
      return !each.feature ? each.weight
                           : site.has(*each.feature) * each.weight *
                                 std::max(1.0, site.policy.weight(*each.feature));
    });
    if (Value value = rule->draw(site, type, site.rng.chance(0.7) ? height - 1 : 0)) {
      site.noteUse(rule->feature.value_or(Feature::Tensors));
      return value;
    }
  }
  return drawLeaf(site, type);
}

Value drawTensor(Site &site, ArrayRef<int64_t> shape, unsigned height) {
  return drawTensor(site, RankedTensorType::get(shape, site.element), height);
}

void writeTensorFunction(Site &site) {
  SmallVector<Value, 3> results;
  Shape shape;
  for (int count = site.rng.pick({1, 1, 2, 2, 3}); count > 0; --count) {
    if (results.empty() || site.rng.chance(0.3)) {
      shape.resize(site.rng.pick({1, 1, 2, 2, 2, 2, 3}) - site.tries(Feature::RankZero, 0.3));
      std::ranges::generate(shape, [&] { return drawTensorSize(site); });
    }
    results.push_back(!results.empty() && site.rng.chance(0.3)
                          ? drawScalar(site)
                          : drawTensor(site, shape, site.rng.between(2, 3)));
  }
  site.block()->back().setOperands(results);
  site.updateSignature();
  if (site.tries(Feature::BufferOperands, 1))
    moveOntoBuffers(site.function);
  site.noteUse(Feature::Tensors);
}

} // namespace nestfuzz::generators
