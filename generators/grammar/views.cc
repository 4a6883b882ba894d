// Views of buffers. None of them maps two of its elements to one cell.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

using Mixed = SmallVector<OpFoldResult, 3>;

/// `number` as an attribute, or sometimes as a value.
OpFoldResult drawMixed(Site &site, int64_t number, double dynamicChance) {
  if (site.rng.chance(dynamicChance))
    return site.index(number);
  return site.builder.getIndexAttr(number);
}

OpFoldResult drawOffset(Site &site, int64_t room) {
  if (site.rng.chance(0.5))
    return drawMixed(site, site.rng.below(room), 0.15);
  return drawPlainSubscript(site, drawSubscripts(site, room)[0], room);
}

/// A size, and a stride by which it fits in `extent`.
std::pair<int64_t, int64_t> drawSlice(Site &site, int64_t extent) {
  int64_t stride = extent > 2 ? site.rng.pick({1, 1, 1, 2, 2, 3}) : 1;
  int64_t most = (extent - 1) / stride + 1;
  return {site.rng.chance(0.6) ? std::min(most, site.extent()) : site.rng.between(1, most), stride};
}

int64_t staticPart(OpFoldResult mixed) {
  auto attribute = dyn_cast<Attribute>(mixed);
  return attribute ? cast<IntegerAttr>(attribute).getInt() : ShapedType::kDynamic;
}

SmallVector<int64_t, 3> staticParts(ArrayRef<OpFoldResult> all) {
  return llvm::map_to_vector<3>(all, staticPart);
}

Value makeSubview(Site &site, const Buffer &source) {
  Mixed offsets, sizes, strides;
  bool dropsFirst = source.sizes.size() > 1 && site.tries(Feature::DroppedDimensions, 0.55);
  for (int64_t extent : source.extents()) {
    auto [size, stride] = drawSlice(site, extent);
    bool isDropped = dropsFirst && sizes.empty();
    if (isDropped)
      size = 1;
    offsets.push_back(drawOffset(site, extent - (size - 1) * stride));
    sizes.push_back(drawMixed(site, size, isDropped ? 0 : 0.15));
    if (stride > 1 && site.tries(Feature::SymbolicSubscripts, 0.4))
      strides.push_back(drawBoundedSymbol(site, {1, stride}));
    else
      strides.push_back(drawMixed(site, stride, 0.15));
  }
  auto type =
      cast<MemRefType>(memref::SubViewOp::inferResultType(source.type(), offsets, sizes, strides));
  if (auto layout = dyn_cast<StridedLayoutAttr>(type.getLayout()); layout && dropsFirst)
    type = MemRefType::get(type.getShape().drop_front(), type.getElementType(),
                           StridedLayoutAttr::get(type.getContext(), layout.getOffset(),
                                                  layout.getStrides().drop_front()),
                           type.getMemorySpace());
  return site.make<memref::SubViewOp>(type, source.value, offsets, sizes, strides);
}

MemRefType stridedType(const Buffer &like, ArrayRef<int64_t> shape, int64_t offset,
                       ArrayRef<int64_t> strides) {
  return MemRefType::get(shape, like.element(),
                         StridedLayoutAttr::get(like.type().getContext(), offset, strides),
                         like.type().getMemorySpace());
}

/// Forgets a size or the layout, or tells a size that was forgotten.
Value makeCast(Site &site, const Buffer &source) {
  SmallVector<int64_t, 3> shape(source.type().getShape());
  if (shape.empty() || site.rng.chance(0.3)) {
    SmallVector<int64_t, 3> strides(shape.size(), ShapedType::kDynamic);
    return site.make<memref::CastOp>(stridedType(source, shape, ShapedType::kDynamic, strides),
                                     source.value);
  }
  size_t k = site.rng.below(shape.size());
  bool tells = ShapedType::isDynamic(shape[k]) && source.sizes[k].count() == 1;
  shape[k] = tells ? source.sizes[k].low : ShapedType::kDynamic;
  return site.make<memref::CastOp>(MemRefType(MemRefType::Builder(source.type()).setShape(shape)),
                                   source.value);
}

/// A new shape over the cells of `source`, which is a whole allocation that starts at `base`.
Value makeReinterpretation(Site &site, const Buffer &source, Value base) {
  int64_t cells = source.cells();
  auto [size, stride] = drawSlice(site, cells);
  int64_t span = (size - 1) * stride + 1;
  Mixed sizes = {drawMixed(site, size, 0.15)}, strides = {drawMixed(site, stride, 0.15)};
  if (cells >= 2 * span && site.rng.chance(0.4)) {
    int64_t rows = site.rng.between(2, std::min(cells / span, site.extent()));
    size_t position = site.rng.chance(0.25);
    sizes.insert(sizes.begin() + position, drawMixed(site, rows, 0));
    strides.insert(strides.begin() + position, drawMixed(site, span, 0.15));
    span *= rows;
  }
  OpFoldResult offset = drawOffset(site, cells - span + 1);
  return site.make<memref::ReinterpretCastOp>(
      stridedType(source, staticParts(sizes), staticPart(offset), staticParts(strides)), base,
      offset, sizes, strides);
}

/// Dense, and not a view, which could start elsewhere in its allocation than its type says.
bool isWholeAllocation(const Buffer &buffer) {
  Operation *op = buffer.value.getDefiningOp();
  return buffer.isDense() && llvm::popcount(buffer.roots) == 1 &&
         !isa_and_present<ViewLikeOpInterface>(op);
}

/// Takes `source` apart, and builds the same view again or another of its allocation.
Value makeFromMetadata(Site &site, const Buffer &source) {
  auto parts = site.make<memref::ExtractStridedMetadataOp>(source.value);
  if (site.rng.chance(0.4))
    site.loose.push_back(parts->getResult(site.rng.between(1, parts->getNumResults() - 1)));
  if (isWholeAllocation(source) && site.rng.chance(0.6))
    return makeReinterpretation(site, source, parts.getBaseBuffer());
  Mixed sizes, strides(parts.getStrides().begin(), parts.getStrides().end());
  for (int64_t extent : source.extents())
    sizes.push_back(site.builder.getIndexAttr(extent));
  return site.make<memref::ReinterpretCastOp>(
      stridedType(source, source.extents(), ShapedType::kDynamic, staticParts(strides)),
      parts.getBaseBuffer(), OpFoldResult(parts.getOffset()), sizes, strides);
}

bool useView(Site &site, const Buffer &source) {
  site.hot = source.roots;
  return (site.depth() == 0 && site.opsLeft > 8) || writeStore(site);
}

bool writeView(Site &site) {
  std::optional<Buffer> source = pickBuffer(site, [&](const Buffer &buffer) {
    // The size of a dynamic argument is only assumed, and a view would not make it grow.
    return buffer.isStrided() && site.scope.pinsOf(buffer).empty() &&
           llvm::all_of(buffer.sizes, [](Range size) { return size.isBounded(); });
  });
  if (!source)
    source = drawDense(site, Use::Read);
  double choice = site.rng.fraction();
  if (choice < 0.12 && source->sizes.size() == 2 && source->type().hasStaticShape())
    site.make<memref::TransposeOp>(
        source->value, AffineMapAttr::get(AffineMap::getPermutationMap(ArrayRef<unsigned>{1, 0},
                                                                       site.builder.getContext())));
  else if (choice < 0.5 && !source->sizes.empty())
    makeSubview(site, *source);
  else if (choice < 0.68)
    makeCast(site, *source);
  else if (choice < 0.84 && isWholeAllocation(*source))
    makeReinterpretation(site, *source, source->value);
  else
    makeFromMetadata(site, *source);
  return useView(site, *source);
}

bool writeReshape(Site &site) {
  std::optional<Buffer> source = pickBuffer(site, [&](const Buffer &buffer) {
    return buffer.type().hasStaticShape() && buffer.isStrided() && !buffer.sizes.empty() &&
           site.scope.pinsOf(buffer).empty();
  });
  if (!source)
    return false;
  SmallVector<int64_t, 3> shape = source->extents();
  bool collapses = shape.size() > 1 && source->isDense() && site.rng.chance(0.6);
  if (!collapses && shape.size() > 2)
    return false;
  // Dimensions `pair` and `pair` + 1 of the higher rank make one of the lower.
  int64_t groupCount = shape.size() - collapses, pair = site.rng.below(groupCount);
  SmallVector<ReassociationIndices> groups;
  for (int64_t k = 0; k < groupCount; ++k)
    groups.push_back(k == pair ? ReassociationIndices{k, k + 1}
                               : ReassociationIndices{k + (k > pair)});
  if (collapses) {
    site.make<memref::CollapseShapeOp>(source->value, groups);
  } else {
    int64_t factor = site.rng.between(2, 4);
    while (shape[pair] % factor)
      --factor;
    shape[pair] /= factor;
    shape.insert(shape.begin() + pair + site.rng.below(2), factor);
    site.make<memref::ExpandShapeOp>(ArrayRef(shape), source->value, groups);
  }
  return useView(site, *source);
}

} // namespace

const Rules kViewRules = {
    {writeView, Feature::Views, 3.5, 1.3, 3},
    {writeReshape, Feature::Reshapes, 2.5, 1, 3},
};

} // namespace nestfuzz::generators
