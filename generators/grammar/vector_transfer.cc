#include "generators/grammar/vector_transfer.h"

using namespace mlir;

namespace nestfuzz::generators {

Value drawMask(Site &site, ArrayRef<int64_t> shape) {
  auto type = VectorType::get(shape, site.builder.getI1Type());
  SmallVector<Value, 3> ends;
  for (int64_t size : shape)
    ends.push_back(drawBoundedSymbol(
        site, site.rng.chance(0.3) ? Range::point(site.rng.between(1, size)) : Range{0, size}));
  return site.compute("vector.create_mask $0 : $1", {ends, type});
}

VectorTransfer::VectorTransfer(Site &site, Use use, ArrayRef<int64_t> shape)
    : site(site), type(VectorType::get(shape, site.element)) {
  std::optional<Buffer> known = pickWhole(site, use, [&](const Buffer &each) {
    return each.isDense() && each.element() == site.element && each.sizes.size() >= shape.size();
  });
  Buffer buffer = known ? *known
                        : addBuffer(site, memrefType(Shape(shape.size() + site.rng.chance(0.3), 4),
                                                     site.element));
  base = buffer.value;
  for (int64_t places : drawLayout(use, buffer.extents()))
    indices.push_back(drawPlainSubscript(site, drawSubscripts(site, places)[0], places));
}

VectorTransfer::VectorTransfer(Site &site, Use use, ArrayRef<int64_t> shape, Value tensor)
    : site(site), type(VectorType::get(shape, site.element)), base(tensor) {
  indices =
      drawPosition(site, drawLayout(use, Shape(cast<ShapedType>(tensor.getType()).getShape())));
}

Shape VectorTransfer::drawLayout(Use use, Shape extents) {
  Rng &rng = site.rng;
  auto dimensions =
      llvm::to_vector(llvm::seq<unsigned>(extents.size() - type.getRank(), extents.size()));
  if (rng.chance(0.4)) {
    dimensions = llvm::to_vector(llvm::seq<unsigned>(extents.size()));
    for (size_t k = dimensions.size(); k > 1; --k)
      std::swap(dimensions[k - 1], dimensions[rng.below(k)]);
  }
  Exprs results;
  Shape masked(extents.size(), 0);
  for (auto [dimension, size] : llvm::zip(dimensions, type.getShape())) {
    bool isBroadcast = use == Use::Read && rng.chance(0.15);
    bool isInBounds = isBroadcast || (size <= extents[dimension] && rng.chance(0.5));
    results.push_back(isBroadcast ? site.formula(0) : site.builder.getAffineDimExpr(dimension));
    inBounds.push_back(isInBounds ? "true" : "false");
    extents[dimension] -= isInBounds && !isBroadcast ? size - 1 : 0;
    masked[dimension] = isBroadcast ? 0 : size;
  }
  map = AffineMap::get(extents.size(), 0, results, type.getContext());
  llvm::erase(masked, 0);
  if (!masked.empty() && rng.chance(0.5))
    mask = drawMask(site, masked);
  return extents;
}

Value VectorTransfer::emit(Value value) const {
  bool isWrapped = mask && site.rng.chance(0.25);
  std::string text =
      std::string(value ? "vector.transfer_write $0, $1[$2]" : "vector.transfer_read $1[$2], $0") +
      (mask && !isWrapped ? ", $3" : "") +
      " {in_bounds = [$4], permutation_map = affine_map<$5>} : " + (value ? "$6, #1" : "#1, $6");
  if (isWrapped)
    text = "vector.mask $3 { " + text + " } : #3" +
           (!value                            ? " -> $6"
            : isa<TensorType>(base.getType()) ? " -> #1"
                                              : "");
  Operation *op = site.write(text, {value ? value : site.constant(site.element, 3), base, indices,
                                    mask, inBounds, map, type});
  return op->getNumResults() > 0 ? op->getResult(0) : nullptr;
}

void VectorTransfer::varyMask() {
  if (mask && site.rng.chance(0.3))
    mask = site.rng.chance(0.5) ? nullptr
                                : drawMask(site, cast<VectorType>(mask.getType()).getShape());
}

} // namespace nestfuzz::generators
