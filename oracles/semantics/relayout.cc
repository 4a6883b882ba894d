// The ops that put a tensor's elements in other places: pad, pack, unpack, gather and scatter.
#include "oracles/semantics/shaped.h"

namespace nestfuzz::semantics {
namespace {

using mlir::Operation;

/// The element of `source` at `subscripts`, or `padding` where they leave it.
ValueId loadOrPad(Builder &builder, Buffer source, ExprsRef subscripts, ExprsRef sizes,
                  llvm::function_ref<ValueId()> padding) {
  Constraints isInside;
  for (auto [subscript, size] : llvm::zip(subscripts, sizes)) {
    isInside.addNotNegative(subscript);
    isInside.addLess(subscript, size);
  }
  return builder.emitChoice(
      builder.emitTest(isInside), source.type.getElementType(),
      [&] { return load(builder, source, subscripts); }, padding);
}

void lowerPad(Builder &builder, Operation *op) {
  Buffer source = bufferOf(builder, op->getOperand(0));
  Exprs low = mixedOf(builder, integersOf(op, "static_low"), segmentOf(op, 1));
  Exprs high = mixedOf(builder, integersOf(op, "static_high"), segmentOf(op, 2));
  Exprs sizes = sizesOf(builder, source), padded;
  for (auto [before, size, after] : llvm::zip(low, sizes, high)) {
    assumeAtMost(builder, AffineExpr::constant(0), before);
    assumeAtMost(builder, AffineExpr::constant(0), after);
    padded.push_back(before + size + after);
  }
  auto element = [&](ExprsRef at) {
    Exprs inSource;
    for (auto [subscript, before] : llvm::zip(at, low))
      inSource.push_back(subscript - before);
    return loadOrPad(builder, source, inSource, sizes, [&] {
      auto indices = llvm::map_to_vector(at, [&](const auto &each) { return builder.index(each); });
      return builder.emitInline(op->getRegion(0).front(), indices).front();
    });
  };
  give(builder, op->getResult(0), generate(builder, op->getResult(0).getType(), padded, element));
}

/// How the dimensions of a packed tensor stand to those of the plain one.
class Packing {
public:
  Packing(Builder &builder, Operation *op, mlir::ValueRange dynamicTiles, size_t rank)
      : tiled(integersOf(op, "inner_dims_pos")), outerOrder(integersOf(op, "outer_dims_perm")),
        tiles(mixedOf(builder, integersOf(op, "static_inner_tiles"), dynamicTiles)) {
    if (outerOrder.empty())
      llvm::append_range(outerOrder, llvm::seq<int64_t>(0, static_cast<int64_t>(rank)));
    for (const AffineExpr &tile : tiles)
      assumeAtMost(builder, AffineExpr::constant(1), tile);
  }

  Exprs plainSubscripts(ExprsRef packed) const {
    Exprs plain(outerOrder.size());
    for (auto [dimension, subscript] : llvm::zip(outerOrder, packed))
      plain[dimension] = subscript;
    for (auto [dimension, tile, inner] : llvm::zip(tiled, tiles, packed.take_back(tiles.size())))
      plain[dimension] = plain[dimension] * tile + inner;
    return plain;
  }

  /// With CeilDiv, the packed sizes for the sizes `plain`; with FloorDiv, the subscripts.
  Exprs pack(ExprsRef plain, AffineKind division) const {
    Exprs outer(plain), packed;
    for (auto [dimension, tile] : llvm::zip(tiled, tiles))
      outer[dimension] = AffineExpr::binary(division, plain[dimension], tile);
    for (int64_t dimension : outerOrder)
      packed.push_back(outer[dimension]);
    for (auto [dimension, tile] : llvm::zip(tiled, tiles))
      packed.push_back(division == AffineKind::CeilDiv
                           ? tile
                           : AffineExpr::binary(AffineKind::Mod, plain[dimension], tile));
    return packed;
  }

  bool countsTiles(size_t packedDimension) const {
    return packedDimension < outerOrder.size() &&
           llvm::is_contained(tiled, outerOrder[packedDimension]);
  }

  llvm::SmallVector<int64_t> tiled, outerOrder;
  Exprs tiles;
};

void lowerPack(Builder &builder, Operation *op) {
  Buffer source = bufferOf(builder, op->getOperand(0));
  Exprs plain = sizesOf(builder, source),
        packed = sizesOf(builder, bufferOf(builder, op->getOperand(1)));
  mlir::ValueRange padding = segmentOf(op, 2);
  Packing packing(builder, op, segmentOf(op, 3), plain.size());
  for (auto [dimension, tile] : llvm::zip(packing.tiled, packing.tiles))
    if (padding.empty())
      assumeEqual(builder, AffineExpr::binary(AffineKind::Mod, plain[dimension], tile),
                  AffineExpr::constant(0));
  for (auto [needed, size] : llvm::zip(packing.pack(plain, AffineKind::CeilDiv), packed))
    assumeEqual(builder, needed, size);
  auto element = [&](ExprsRef at) {
    return padding.empty() ? load(builder, source, packing.plainSubscripts(at))
                           : loadOrPad(builder, source, packing.plainSubscripts(at), plain,
                                       [&] { return builder.value(padding.front()); });
  };
  give(builder, op->getResult(0), generate(builder, op->getResult(0).getType(), packed, element));
}

void lowerUnpack(Builder &builder, Operation *op) {
  Buffer source = bufferOf(builder, op->getOperand(0));
  Exprs packed = sizesOf(builder, source),
        plain = sizesOf(builder, bufferOf(builder, op->getOperand(1)));
  Packing packing(builder, op, op->getOperands().drop_front(2), plain.size());
  for (auto [dimension, needed, size] :
       llvm::enumerate(packing.pack(plain, AffineKind::CeilDiv), packed))
    (packing.countsTiles(dimension) ? assumeAtMost : assumeEqual)(builder, needed, size);
  give(builder, op->getResult(0),
       generate(builder, op->getResult(0).getType(), plain, [&](ExprsRef at) {
         return load(builder, source, packing.pack(at, AffineKind::FloorDiv));
       }));
}

/// Where the element at `subscripts` of the gathered slices is in a whole of that rank.
Exprs locateGathered(Builder &builder, Buffer indices, llvm::ArrayRef<int64_t> chosen, int64_t rank,
                     ExprsRef subscripts) {
  Exprs row(subscripts.take_front(indices.type.getRank() - 1)), whole;
  ExprsRef inSlice = subscripts.drop_front(row.size());
  bool keepsRank = std::ssize(inSlice) == rank;
  row.emplace_back();
  for (int64_t dimension = 0; dimension < rank; ++dimension) {
    const int64_t *coordinate = llvm::find(chosen, dimension);
    row.back() = AffineExpr::constant(coordinate - chosen.begin());
    whole.push_back(coordinate == chosen.end() ? inSlice.front()
                                               : AffineExpr::value(load(builder, indices, row)));
    inSlice = inSlice.drop_front(coordinate == chosen.end() || keepsRank ? 1 : 0);
  }
  return whole;
}

void lowerGather(Builder &builder, Operation *op) {
  Buffer source = bufferOf(builder, op->getOperand(0)),
         indices = bufferOf(builder, op->getOperand(1));
  auto type = mlir::cast<mlir::ShapedType>(op->getResult(0).getType());
  llvm::SmallVector<int64_t> chosen = integersOf(op, "gather_dims");
  Exprs sizes = sizesOf(builder, indices);
  sizes.pop_back();
  bool keepsRank = type.getRank() == std::ssize(sizes) + source.type.getRank();
  for (auto [dimension, size] : llvm::enumerate(sizesOf(builder, source)))
    if (bool isChosen = llvm::is_contained(chosen, static_cast<int64_t>(dimension));
        !isChosen || keepsRank)
      sizes.push_back(isChosen ? AffineExpr::constant(1) : size);
  auto locate = [&](ExprsRef at) {
    return locateGathered(builder, indices, chosen, source.type.getRank(), at);
  };
  // Writing back what is read races unless the coordinates are unique.
  if (op->hasAttr("unique")) {
    Buffer marks = allocate(builder, source.type, sizesOf(builder, source));
    emitParallel(builder, sizes, [&](ExprsRef at) {
      store(builder, marks, locate(at), builder.undefined(type.getElementType()));
    });
  }
  give(builder, op->getResult(0), generate(builder, type, sizes, [&](ExprsRef at) {
         return load(builder, source, locate(at));
       }));
}

void lowerScatter(Builder &builder, Operation *op) {
  Buffer source = bufferOf(builder, op->getOperand(0)),
         indices = bufferOf(builder, op->getOperand(2));
  Buffer result = take(builder, op->getOpOperand(1));
  emitParallel(builder, sizesOf(builder, source), [&](ExprsRef at) {
    Exprs place =
        locateGathered(builder, indices, integersOf(op, "scatter_dims"), result.type.getRank(), at);
    store(builder, result, place, load(builder, source, at));
  });
  give(builder, op->getResult(0), result);
}

} // namespace

void addRelayoutRules(Rules &rules) {
  rules.addTyped("tensor.pad", lowerPad);
  rules.addTyped("tensor.gather", lowerGather);
  rules.addTyped("tensor.scatter", lowerScatter);
  // They moved to linalg in MLIR 21.
  for (const char *name : {"linalg.pack", "tensor.pack"})
    rules.addTyped(name, lowerPack);
  for (const char *name : {"linalg.unpack", "tensor.unpack"})
    rules.addTyped(name, lowerUnpack);
}

} // namespace nestfuzz::semantics
