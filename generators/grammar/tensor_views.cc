// The ops that cut, pad, pack and reshape tensors.
#include "generators/grammar/vector_transfer.h"

#include "third_party/mlir_compat.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

using Fields = SmallVector<OpFoldResult, 3>;

/// Sometimes as a value, which is what folders turn into a number again.
OpFoldResult drawField(Site &site, int64_t number) {
  return !ShapedType::isDynamic(number) && site.tries(Feature::DynamicShapes, 0.4)
             ? OpFoldResult(site.index(number))
             : sizeFor(site, number);
}

/// The sizes that it adds are not the function's dynamic one, so no other op may take the result.
Value castTo(Site &site, Value tensor, ArrayRef<int64_t> shape) {
  auto type = cast<RankedTensorType>(tensor.getType());
  if (type.getShape() == shape)
    return tensor;
  return site.open("tensor.cast $0 : #0 to $1", {tensor, type.clone(shape)})->getResult(0);
}

/// How a part lies in a whole, which may have more dimensions.
struct Slice {
  /// Without a size, the part lacks the dimension.
  void add(Site &site, std::optional<int64_t> size, int64_t stride, int64_t slack) {
    offsets.push_back(slack > 0 && site.tries(Feature::SymbolicSubscripts, 0.5)
                          ? OpFoldResult(drawBoundedSymbol(site, {0, slack}))
                          : drawField(site, site.rng.between(0, slack)));
    sizes.push_back(size ? drawField(site, *size) : sizeFor(site, 1));
    strides.push_back(drawField(site, stride));
    if (!size)
      return;
    shape.push_back(*size);
    statedShape.push_back(isa<Value>(sizes.back()) ? ShapedType::kDynamic : *size);
  }

  Value extract(Site &site, Value whole) const {
    Operation *op = site.open(
        "tensor.extract_slice $0[$1] [$2] [$3] : #0 to $4",
        {whole, offsets, sizes, strides, RankedTensorType::get(statedShape, site.element)});
    return site.scope.values.emplace_back(castTo(site, op->getResult(0), shape));
  }

  Value insert(Site &site, Value part, Value whole) const {
    return site.compute("tensor.insert_slice $0 into $1[$2] [$3] [$4] : #0 into #1",
                        {castTo(site, part, statedShape), whole, offsets, sizes, strides});
  }

  Fields offsets, sizes, strides;
  /// Of the part: what is known of it, and what the op's type says.
  Shape shape, statedShape;
};

int64_t drawStride(Site &site) { return site.tries(Feature::Steps, 0.3) ? 2 : 1; }

Value drawExtractSlice(Site &site, RankedTensorType type, unsigned height) {
  Slice slice;
  Shape whole;
  for (int64_t dimension = 0; dimension <= type.getRank(); ++dimension) {
    if (type.getRank() + whole.size() - dimension < 4 &&
        site.rng.chance(type.getRank() == 0 ? 1 : 0.12))
      slice.add(site, std::nullopt, 1, whole.emplace_back(site.rng.between(1, 3)) - 1);
    if (dimension == type.getRank())
      break;
    int64_t size = type.getDimSize(dimension), stride = size > 0 ? drawStride(site) : 1;
    int64_t slack = size > 0 ? site.rng.pick({0, 0, 1, 2}) : 0;
    whole.push_back(size > 0 ? (size - 1) * stride + 1 + slack : size);
    slice.add(site, size, stride, slack);
  }
  return slice.extract(site, drawTensor(site, whole, height));
}

Value drawInsertSlice(Site &site, RankedTensorType type, unsigned height) {
  if (type.getRank() == 0)
    return nullptr;
  Slice slice;
  for (int64_t room : type.getShape()) {
    int64_t stride = room > 0 ? drawStride(site) : 1;
    int64_t size = room < 0 || (stride == 1 && site.rng.chance(0.35))
                       ? room
                       : site.rng.between(1, (room - 1) / stride + 1);
    slice.add(site, size != 1 || site.rng.chance(0.6) ? std::optional(size) : std::nullopt, stride,
              room > 0 ? room - (size - 1) * stride - 1 : 0);
  }
  Value whole = drawTensor(site, type, height / 2), part;
  auto partType = RankedTensorType::get(slice.shape, site.element);
  if (site.rng.chance(0.4)) {
    // An update of the slice in its place.
    part = slice.extract(site, whole);
    part = site.compute("linalg.add ins($0, $1 : #0, #1) outs($0 : #0) -> #0",
                        {part, drawTensor(site, partType, height)});
  } else if (site.tries(Feature::Destinations, 0.3)) {
    part = site.compute("linalg.add ins($0, $1 : #0, #1) outs($2 : #2) -> #2",
                        {drawTensor(site, partType, height), drawTensor(site, partType, 0),
                         drawDestination(site, slice.shape)});
  } else {
    part = drawTensor(site, partType, height);
  }
  return slice.insert(site, part, whole);
}

Value drawPad(Site &site, RankedTensorType type, unsigned height) {
  if (type.getRank() == 0)
    return nullptr;
  Shape low, high, shape;
  for (int64_t size : type.getShape()) {
    low.push_back(size > 1 && site.rng.chance(0.4) ? site.rng.between(1, size / 2) : 0);
    high.push_back(size > 1 ? site.rng.between(0, std::min<int64_t>(2, size - low.back() - 1)) : 0);
    shape.push_back(size - low.back() - high.back());
  }
  auto fieldsOf = [&](const Shape &numbers) {
    return llvm::map_to_vector<3>(numbers, [&](int64_t each) { return drawField(site, each); });
  };
  Operation *pad =
      site.open("tensor.pad $0 $1 low[$2] high[$3] { tensor.yield $4 : #4 } : #0 to $5",
                {drawTensor(site, shape, height), site.rng.chance(0.15) ? "nofold" : "",
                 fieldsOf(low), fieldsOf(high), drawScalar(site), type});
  Block *body = &pad->getRegion(0).front();
  for (size_t dimension = 0; dimension < shape.size(); ++dimension)
    body->addArgument(site.builder.getIndexType(), site.location);
  if (site.rng.chance(0.15))
    site.within(body, [&] {
      body->back().setOperands(convert(site, site.rng.pick(body->getArguments()), site.element));
    });
  return site.scope.values.emplace_back(pad->getResult(0));
}

constexpr const char *kPackDialect = compat::kMlirMajorVersion < 21 ? "tensor" : "linalg";

/// `tiled` of the first `rank` dimensions, and an order for those.
std::pair<Shape, Shape> drawPacking(Site &site, int64_t rank, int64_t tiled) {
  std::array<Shape, 2> lists;
  for (Shape &list : lists)
    for (int64_t dimension = 0; dimension < rank; ++dimension)
      list.insert(list.begin() + (site.rng.chance(0.5) ? dimension : site.rng.below(dimension + 1)),
                  dimension);
  lists[0].resize(tiled);
  return {lists[0], lists[1]};
}

Value drawPack(Site &site, RankedTensorType type, unsigned height) {
  if (type.getRank() < 2 || !type.hasStaticShape())
    return nullptr;
  int64_t tiled = site.rng.between(1, type.getRank() / 2), rank = type.getRank() - tiled;
  auto [positions, order] = drawPacking(site, rank, tiled);
  Shape plain(rank), tiles(type.getShape().take_back(tiled));
  for (auto [dimension, size] : llvm::zip(order, type.getShape()))
    plain[dimension] = size;
  bool pads = site.rng.chance(0.5);
  for (auto [dimension, tile] : llvm::zip(positions, tiles))
    plain[dimension] = plain[dimension] * tile - (pads ? site.rng.below(tile) : 0);
  return site.compute(
      std::string("$0.pack $1") + (pads ? " padding_value($2 : #2)" : "") +
          " outer_dims_perm = [$3] inner_dims_pos = [$4] inner_tiles = [$5] into $6 : #1 -> #6",
      {kPackDialect, drawTensor(site, plain, height), pads ? drawScalar(site) : nullptr, order,
       positions, tiles, drawDestination(site, type.getShape())});
}

Value drawUnpack(Site &site, RankedTensorType type, unsigned height) {
  if (type.getRank() == 0 || type.getRank() > 3 || !type.hasStaticShape())
    return nullptr;
  auto [positions, order] =
      drawPacking(site, type.getRank(), site.rng.between(1, type.getRank() == 2 ? 2 : 1));
  Shape outer(type.getShape()), tiles, packed;
  for (int64_t dimension : positions)
    outer[dimension] = (outer[dimension] - 1) / tiles.emplace_back(site.rng.between(1, 4)) + 1;
  for (int64_t dimension : order)
    packed.push_back(outer[dimension]);
  packed.append(tiles);
  return site.compute("$0.unpack $1 outer_dims_perm = [$2] inner_dims_pos = [$3] inner_tiles = "
                      "[$4] into $5 : #1 -> #5",
                      {kPackDialect, drawTensor(site, packed, height), order, positions, tiles,
                       drawDestination(site, type.getShape())});
}

/// Of `rank` dimensions, that at `first` joins the next.
std::string groupsOf(int64_t rank, int64_t first) {
  std::string groups = "[0";
  for (int64_t dimension = 1; dimension < rank; ++dimension)
    groups += (dimension == first + 1 ? ", " : "], [") + std::to_string(dimension);
  return groups + "]";
}

Value drawReshape(Site &site, RankedTensorType type, unsigned height) {
  Rng &rng = site.rng;
  Shape shape(type.getShape());
  int64_t rank = type.getRank(), at = rng.below(std::max<int64_t>(rank, 1));
  if (rank == 0 || !type.hasStaticShape())
    return nullptr;
  if (at + 1 < rank && rng.chance(0.4)) {
    shape[at] *= shape[at + 1];
    shape.erase(shape.begin() + at + 1);
    return site.compute(
        "tensor.expand_shape $0 [$1] output_shape [$2] : #0 into $3",
        {drawTensor(site, shape, height), groupsOf(rank, at), type.getShape(), type});
  }
  if (rank < 4 && rng.chance(0.5)) {
    int64_t factor = rng.between(1, shape[at]);
    while (shape[at] % factor != 0)
      --factor;
    shape[at] /= factor;
    shape.insert(shape.begin() + at, factor);
    return site.compute("tensor.collapse_shape $0 [$1] : #0 into $2",
                        {drawTensor(site, shape, height), groupsOf(rank + 1, at), type});
  }
  if (shape[at] > 1 && rng.chance(0.6)) {
    Shape rest = shape;
    rest[at] -= shape[at] = rng.between(1, shape[at] - 1);
    return site.compute(
        "tensor.concat dim($0) $1, $2 : (#1, #2) -> $3",
        {at, drawTensor(site, shape, height), drawTensor(site, rest, height), type});
  }
  shape[at] = ShapedType::kDynamic;
  Value open = castTo(site, drawTensor(site, type, height), shape);
  if (rng.chance(0.5))
    open = site.open("linalg.add ins($0, $0 : #0, #0) outs($0 : #0) -> #0", {open})->getResult(0);
  return site.compute("tensor.cast $0 : #0 to $1", {open, type});
}

Value drawTransferWrite(Site &site, RankedTensorType type, unsigned height) {
  if (type.getRank() == 0)
    return nullptr;
  Rng &rng = site.rng;
  Shape lanes(rng.between(1, std::min<int64_t>(type.getRank(), 3)));
  // Folders look for transfers that cover their tensor.
  bool isWhole = rng.chance(0.4);
  for (auto [lane, size] : llvm::zip(llvm::reverse(lanes), llvm::reverse(type.getShape())))
    lane = isWhole && size > 0 ? size : rng.between(1, 4);
  Value whole = drawTensor(site, type, height);
  VectorTransfer read(site, Use::Read, lanes, drawTensor(site, type, height));
  Value vector = read.emit();
  if (rng.chance(0.3))
    vector = combine(site, vector, vector);
  VectorTransfer write = read.map.isProjectedPermutation() && rng.chance(0.5)
                             ? read
                             : VectorTransfer(site, Use::Write, lanes, whole);
  // They also forward a write to a read of its place, and drop one that is overwritten.
  for (write.base = whole;;
       vector = combine(site, vector, rng.chance(0.7) ? write.emit() : vector)) {
    write.varyMask();
    write.base = write.emit(vector);
    if (rng.chance(0.7))
      return write.base;
    write.varyMask();
  }
}

} // namespace

const TensorRules kTensorViewRules = {
    {drawExtractSlice, Feature::Slices, 2},
    {drawInsertSlice, Feature::Slices, 2},
    {drawInsertSlice, Feature::Destinations, 2},
    {drawPad, Feature::Pads, 2},
    {drawPack, Feature::Packs, 2},
    {drawUnpack, Feature::Packs, 2},
    {drawReshape, Feature::TensorReshapes, 3},
    {drawTransferWrite, Feature::TensorTransfers, 2},
};

} // namespace nestfuzz::generators
