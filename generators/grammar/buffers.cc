// Where memory comes from: arguments, allocations and globals. Also copies of whole buffers.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

/// Cells that one statement may go over in all its executions.
constexpr int64_t kMaxCellVisits = 400;
constexpr int64_t kMaxCells = 200;

int64_t affordableCells(Site &site) {
  return std::max<int64_t>(2, kMaxCellVisits / site.scope.iterations());
}

int64_t drawExtent(Site &site) {
  Rng &rng = site.rng;
  int64_t usual = site.extent();
  if (site.tries(Feature::ScaledSubscripts, 0.45) || site.tries(Feature::Vectors, 0.4))
    return rng.pick({2, 2, 3, 4}) * usual + rng.between(-1, 1);
  if (site.tries(Feature::RepeatedAccesses, 0.5) || rng.chance(0.3))
    return usual + rng.between(1, 3);
  return rng.chance(0.06) ? rng.between(1, 2) : usual;
}

Shape drawShape(Site &site, unsigned leastRank, int64_t leastExtent, int64_t mostCells) {
  Rng &rng = site.rng;
  if (leastRank == 0 && site.tries(Feature::RankZero, 0.25))
    return {};
  unsigned rank = site.depth() > 1 ? rng.pick({1, 2, 2, 2}) : rng.pick({1, 1, 1, 2});
  if (rng.chance(site.depth() > 2 ? 0.3 : 0.03))
    rank = 3;
  Shape shape(std::max(rank, leastRank));
  for (int64_t &extent : llvm::reverse(shape)) {
    extent = std::max(leastExtent, std::min(drawExtent(site), mostCells));
    mostCells = std::max<int64_t>(1, mostCells / extent);
  }
  return shape;
}

MemRefLayoutAttrInterface drawStridedLayout(Site &site, ArrayRef<int64_t> shape) {
  Shape strides(shape.size());
  int64_t stride = site.rng.pick({1, 1, 2});
  for (size_t k = shape.size(); k-- > 0; stride *= shape[k] + site.rng.below(2))
    strides[k] = stride;
  return StridedLayoutAttr::get(site.builder.getContext(), site.rng.below(3), strides);
}

/// A one-to-one map that permutes, shifts, scales or tiles the dimensions.
MemRefLayoutAttrInterface drawLayout(Site &site, ArrayRef<int64_t> shape) {
  Rng &rng = site.rng;
  if (rng.chance(0.25))
    return drawStridedLayout(site, shape);
  SmallVector<AffineExpr, 6> results, inTile;
  for (unsigned k = 0; k < shape.size(); ++k) {
    AffineExpr dimension = site.builder.getAffineDimExpr(k);
    if (int64_t factor = rng.between(2, 4); rng.chance(0.5)) {
      results.push_back(dimension.floorDiv(factor));
      inTile.push_back(dimension % factor);
    } else {
      AffineExpr scaled = dimension * rng.pick({1, 1, 2});
      results.push_back(scaled + rng.pick({0, 1, 2}));
    }
  }
  if (rng.chance(0.4))
    std::reverse(results.begin(), results.end());
  results.append(inTile);
  return AffineMapAttr::get(AffineMap::get(shape.size(), 0, results, site.builder.getContext()));
}

MemRefLayoutAttrInterface drawArgumentLayout(Site &site, unsigned rank) {
  MLIRContext *context = site.builder.getContext();
  if (rank == 1 || site.rng.chance(0.4))
    return StridedLayoutAttr::get(context, ShapedType::kDynamic, Shape(rank, ShapedType::kDynamic));
  auto reversed = llvm::to_vector(llvm::reverse(llvm::seq(rank)));
  return AffineMapAttr::get(AffineMap::getPermutationMap(reversed, context));
}

unsigned drawSpace(Site &site) {
  return site.tries(Feature::MemorySpaces, 0.5) ? site.rng.between(1, 3) : 0;
}

bool mayFree(Site &site, Value value) {
  const Buffer *buffer = site.scope.findBuffer(value);
  return buffer && site.scope.allows(*buffer, Use::Write) && site.scope.pinsOf(*buffer).empty();
}

bool writeAlloc(Site &site) {
  Rng &rng = site.rng;
  std::optional<Buffer> model;
  if (site.tries(Feature::Copies, 0.5))
    model = pickWhole(site, Use::Read, [](const Buffer &b) { return b.isDense(); });
  Shape shape = model ? model->extents() : drawShape(site, 0, 1, affordableCells(site) / 4 + 1);
  if (!model && site.depth() + shape.size() > site.policy.maxDepth)
    shape.assign(!shape.empty(), 1);
  Exprs sizes;
  for (int64_t extent : shape)
    sizes.push_back(site.formula(extent));

  SmallVector<Value, 1> dynamicSizes;
  MemRefLayoutAttrInterface layout;
  if (!model && !shape.empty() && site.tries(Feature::Layouts, 0.6)) {
    layout = drawLayout(site, shape);
  } else if (!model && !shape.empty() && shape[0] > 1 && site.tries(Feature::DynamicShapes, 0.5)) {
    dynamicSizes.push_back(drawBoundedSymbol(site, {shape[0], shape[0] + 2}));
    sizes[0] = site.scope.formulaOf(dynamicSizes[0]);
    shape[0] = ShapedType::kDynamic;
  }
  Type element = model ? model->element() : drawElementType(site);
  MemRefType type =
      MemRefType::Builder(memrefType(shape, element, drawSpace(site))).setLayout(layout);
  Value buffer;
  if (rng.chance(0.25))
    buffer = site.make<memref::AllocaOp>(type, dynamicSizes);
  else
    buffer = site.owned.emplace_back(site.make<memref::AllocOp>(type, dynamicSizes));
  drawAlignment(site, buffer.getDefiningOp());

  if (model)
    site.make<memref::CopyOp>(model->value, buffer);
  else if (!site.tries(Feature::Uninitialised, 0.7))
    fill(site, buffer, sizes);
  site.hot = site.scope.findBuffer(buffer)->roots;
  return site.depth() == 0 || writeStore(site);
}

bool writeDealloc(Site &site) {
  const Value *chosen = pickWeighted(site.rng, site.owned, [&](Value value) {
    return !value.use_empty() && !value.hasOneUse() && mayFree(site, value) &&
           canRunOnce(site, value.getParentBlock());
  });
  if (!chosen)
    return false;
  Value value = *chosen;
  runOnce(site, value.getParentBlock(), When::Last, [&] {
    deallocate(site, value);
    drain(site);
  });
  return true;
}

bool writeGlobal(Site &site) {
  Rng &rng = site.rng;
  auto module = cast<ModuleOp>(site.function->getParentOp());
  SmallVector<memref::GlobalOp> globals(module.getOps<memref::GlobalOp>());
  if (globals.empty() || (globals.size() < 2 && rng.chance(0.3))) {
    Shape shape = drawShape(site, 0, 1, 32);
    auto tensor = RankedTensorType::get(shape, site.element);
    SmallVector<Attribute> cells(rng.chance(0.3) ? 1 : tensor.getNumElements());
    for (Attribute &cell : cells)
      cell = isa<FloatType>(site.element)
                 ? Attribute(FloatAttr::get(site.element, rng.between(1, 50)))
                 : IntegerAttr::get(site.element, rng.between(1, 50));
    bool isConstant = rng.chance(0.3);
    globals = {OpBuilder::atBlockBegin(module.getBody())
                   .create<memref::GlobalOp>(site.location, freshName(site, "g"), StringAttr(),
                                             memrefType(shape, site.element),
                                             DenseElementsAttr::get(tensor, cells), isConstant,
                                             IntegerAttr())};
    if (site.tries(Feature::PrivateGlobals, 0.8))
      globals[0].setPrivate();
    drawAlignment(site, globals[0]);
  }
  memref::GlobalOp global = rng.pick(globals);
  Value value = site.make<memref::GetGlobalOp>(global.getType(), global.getSymName());
  if (const Buffer *buffer = site.scope.findBuffer(value))
    site.hot = buffer->roots;
  return site.depth() == 0 || writeStore(site);
}

bool writeCopy(Site &site) {
  auto isCopyable = [](const Buffer &b) { return b.type().hasStaticShape() && b.isStrided(); };
  bool fills = site.rng.chance(0.5);
  std::optional<Buffer> first = pickWhole(site, fills ? Use::Write : Use::Read, isCopyable);
  if (!first || (!fills && site.scope.parallelDepth > 0))
    return false;
  Buffer second = drawPartner(site, *first, fills ? Use::Read : Use::Write);
  site.make<memref::CopyOp>((fills ? second : *first).value, (fills ? *first : second).value);
  site.hot = first->roots | second.roots;
  return true;
}

} // namespace

MemRefType memrefType(ArrayRef<int64_t> shape, Type element, unsigned space) {
  Attribute memory = space ? Builder(element.getContext()).getI64IntegerAttr(space) : Attribute();
  return MemRefType::get(shape, element, MemRefLayoutAttrInterface(), memory);
}

std::optional<Buffer> pickBuffer(Site &site, BufferFilter accepts) {
  const Buffer *buffer = pickWeighted(site.rng, site.scope.buffers, [&](const Buffer &candidate) {
    if (!accepts(candidate))
      return 0;
    return (candidate.value.use_empty() ? 5 : 1) * (candidate.roots & site.hot ? 4 : 1);
  });
  return buffer ? std::optional(*buffer) : std::nullopt;
}

std::optional<Buffer> pickWhole(Site &site, Use use, BufferFilter accepts,
                                std::optional<Engine> follows) {
  int64_t affordable = affordableCells(site);
  return pickBuffer(site, [&](const Buffer &buffer) {
    return buffer.cells() <= affordable && site.scope.allows(buffer, use, follows) &&
           site.scope.pinsOf(buffer).empty() && accepts(buffer);
  });
}

Buffer drawDense(Site &site, Use use, std::optional<Engine> follows) {
  if (auto known = pickWhole(site, use, [](const Buffer &b) { return b.isDense(); }, follows))
    return *known;
  return addBuffer(site, memrefType(drawShape(site, 1, 1, affordableCells(site)), site.element));
}

Buffer drawPartner(Site &site, const Buffer &other, Use use, std::optional<Engine> follows) {
  auto fits = [&](const Buffer &buffer) {
    return buffer.isDense() && !(buffer.roots & other.roots) &&
           buffer.type().getShape() == other.type().getShape() &&
           buffer.element() == other.element();
  };
  if (std::optional<Buffer> known = pickWhole(site, use, fits, follows))
    return *known;
  return addBuffer(site, memrefType(other.type().getShape(), other.element()));
}

Buffer addBuffer(Site &site, MemRefType type) {
  site.addArgument(type);
  return site.scope.buffers.back();
}

Buffer addBuffer(Site &site, Type element, unsigned rank, int64_t extent) {
  Shape shape = drawShape(site, rank, extent, kMaxCells);
  if (!shape.empty() && extent <= site.extent() && site.tries(Feature::DynamicShapes, 0.5))
    shape[site.rng.chance(0.8) ? 0 : shape.size() - 1] = ShapedType::kDynamic;
  else if (!shape.empty() && site.has(Feature::Views) && site.tries(Feature::Layouts, 0.15))
    return addBuffer(site, MemRefType::get(shape, element, drawStridedLayout(site, shape)));
  else if (!shape.empty() && extent == 1 && site.tries(Feature::ArgumentLayouts, 0.6))
    return addBuffer(site, MemRefType::get(shape, element, drawArgumentLayout(site, shape.size())));
  return addBuffer(site, memrefType(shape, element, drawSpace(site)));
}

void fill(Site &site, Value buffer, ArrayRef<AffineExpr> sizes, Exprs subscripts) {
  if (sizes.empty()) {
    Value value = drawValue(site, cast<MemRefType>(buffer.getType()).getElementType(), 1);
    BoundMap bound = site.bind(subscripts);
    site.make<affine::AffineStoreOp>(value, buffer, bound.map, bound.operands);
  } else if (sizes[0] == 1) {
    subscripts.push_back(site.formula(0));
    fill(site, buffer, sizes.drop_front(), subscripts);
  } else {
    Block *body = openLoop(site, {{site.formula(0)}, {sizes[0]}});
    site.within(body, [&] {
      subscripts.push_back(site.scope.formulaOf(body->getArgument(0)));
      fill(site, buffer, sizes.drop_front(), subscripts);
    });
  }
}

void deallocate(Site &site, Value value) {
  llvm::erase(site.owned, value);
  if (site.tries(Feature::KeptBuffers, 1))
    return;
  if (isa<memref::AllocOp>(value.getDefiningOp()))
    site.make<memref::DeallocOp>(value);
  else if (const Buffer *buffer = site.scope.findBuffer(value))
    freeOnGpu(site, Buffer(*buffer));
}

const Rules kBufferRules = {
    {writeAlloc, Feature::Allocs, 2.2, 0.7, 8}, {writeAlloc, Feature::Layouts, 2, 0.3, 8},
    {writeDealloc, std::nullopt, 0.5, 0.6},     {writeGlobal, Feature::Globals, 2, 0.4, 3},
    {writeCopy, Feature::Copies, 1, 1.4},
};

} // namespace nestfuzz::generators
