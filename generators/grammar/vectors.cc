// Vector ops beyond plain accesses: pairs of transfers, contractions, gathers and slices.
#include "generators/grammar/vector_transfer.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

using Values = SmallVector<Value, 3>;

VectorType vectorOf(Site &site, ArrayRef<int64_t> shape) {
  return VectorType::get(shape, site.element);
}

Shape drawVectorShape(Site &site, int64_t rank) {
  Shape shape(rank);
  for (int64_t &size : shape)
    size = site.rng.pick({1, 2, 2, 3, 4});
  return shape;
}

Value drawVector(Site &site, ArrayRef<int64_t> shape) {
  if (shape.empty())
    return drawValue(site, site.element, 0);
  return site.tries(Feature::MaskedTransfers, 0.4) ? VectorTransfer(site, Use::Read, shape).emit()
                                                   : drawValue(site, vectorOf(site, shape), 0);
}

bool writeMaskedTransfer(Site &site) {
  if (site.scope.parallelDepth > 0)
    return false;
  Shape shape = drawVectorShape(site, site.rng.pick({1, 1, 2, 2, 2, 3}));
  VectorTransfer read(site, Use::Read, shape);
  Value value = read.emit();
  if (site.rng.chance(0.3))
    value = combine(site, value, drawVector(site, shape));
  // Passes forward a write to a read of the same place, and drop a write of what was read there.
  bool canWriteBack = read.map.isProjectedPermutation() &&
                      site.scope.allows(*site.scope.findBuffer(read.base), Use::Write);
  VectorTransfer write =
      canWriteBack && site.rng.chance(0.3) ? read : VectorTransfer(site, Use::Write, shape);
  write.emit(value);
  write.varyMask();
  return !site.rng.chance(0.3) || keep(site, write.emit());
}

const char *drawKind(Site &site) {
  return isFloat(site.element)
             ? site.rng.pick({"add", "add", "mul", "maximumf", "minimumf"})
             : site.rng.pick({"add", "add", "mul", "minsi", "maxui", "and", "or", "xor"});
}

/// `op` has a loop for each of `extents`, gives the type of piece 0, and leaves piece 1 to the
/// mask.
Value computeMasked(Site &site, const std::string &op, ArrayRef<int64_t> extents,
                    SmallVector<Piece> pieces) {
  if (!site.rng.chance(0.35))
    return site.compute(op, pieces);
  pieces[1] = drawMask(site, extents);
  return site.compute("vector.mask $1 { " + op + " } : #1 -> #0", pieces);
}

Value drawContraction(Site &site) {
  struct Form {
    const char *lhs, *rhs, *sum;
  };
  Form form = site.rng.pick<Form>({{"ik", "kj", "ij"},
                                   {"ki", "jk", "ji"},
                                   {"ik", "k", "i"},
                                   {"k", "k", ""},
                                   {"ik", "ik", "i"}});
  std::string loops = std::string(form.sum) + "k", maps, iterators;
  llvm::sort(loops);
  Shape extents = drawVectorShape(site, loops.size());
  Values operands;
  for (StringRef names : {form.lhs, form.rhs, form.sum}) {
    operands.push_back(drawVector(
        site, llvm::map_to_vector(names, [&](char name) { return extents[loops.find(name)]; })));
    maps += llvm::formatv("{0}affine_map<({1}) -> ({2})>", maps.empty() ? "" : ", ",
                          llvm::iterator_range(loops), llvm::iterator_range(names));
  }
  for (char loop : loops)
    iterators += loop == 'k' ? R"("reduction")" : R"("parallel", )";
  return computeMasked(site,
                       "vector.contract {indexing_maps = [$4], iterator_types = [$5], kind = "
                       "#vector.kind<$6>} $2, $3, $0 : #2, #3 into #0",
                       extents,
                       {operands[2], "", operands[0], operands[1], maps, iterators,
                        site.rng.chance(0.7) ? "add" : drawKind(site)});
}

Value drawAlgebra(Site &site) {
  Rng &rng = site.rng;
  Shape shape = drawVectorShape(site, 2);
  switch (rng.below(7)) {
  case 0:
    return drawContraction(site);
  case 1:
    return computeMasked(site, "vector.outerproduct $2, $3, $0 {kind = #vector.kind<$4>} : #2, #3",
                         shape,
                         {drawVector(site, shape), "", drawVector(site, shape[0]),
                          drawVector(site, shape[1]), drawKind(site)});
  case 2:
  case 3: {
    shape = drawVectorShape(site, rng.between(1, 3));
    Shape kept, reduced;
    for (auto [dimension, size] : llvm::enumerate(shape))
      rng.chance(0.5) || (reduced.empty() && dimension + 1 == shape.size())
          ? reduced.push_back(dimension)
          : kept.push_back(size);
    return computeMasked(
        site, "vector.multi_reduction <$3>, $2, $0 [$4] : #2 to #0", shape,
        {drawVector(site, kept), "", drawVector(site, shape), drawKind(site), reduced});
  }
  case 4: {
    Shape part = {rng.between(1, shape[0]), rng.between(1, shape[1])};
    auto drawOffsets = [&] {
      return Shape{rng.between(0, shape[0] - part[0]), rng.between(0, shape[1] - part[1])};
    };
    Value slice =
        site.compute("vector.extract_strided_slice $0 {offsets = [$1], sizes = [$2], strides = [1, "
                     "1]} : #0 to $3",
                     {drawVector(site, shape), drawOffsets(), part, vectorOf(site, part)});
    return site.compute(
        "vector.insert_strided_slice $0, $1 {offsets = [$2], strides = [1, 1]} : #0 into #1",
        {slice, drawVector(site, shape), drawOffsets()});
  }
  case 5:
    return site.compute("vector.transpose $0, [1, 0] : #0 to $1",
                        {drawVector(site, shape), vectorOf(site, {shape[1], shape[0]})});
  default:
    Value lane = site.compute(
        "vector.extract $0[$1] : $2 from #0",
        {drawVector(site, shape[0]), drawBoundedSymbol(site, {0, shape[0] - 1}), site.element});
    return site.compute(
        "vector.insert $0, $1[$2] : #0 into #1",
        {lane, drawVector(site, shape[1]), drawBoundedSymbol(site, {0, shape[1] - 1})});
  }
}

bool writeAlgebra(Site &site) { return keep(site, drawAlgebra(site)); }

bool writeGather(Site &site) {
  if (site.scope.parallelDepth > 0)
    return false;
  int64_t count = site.rng.between(2, 4), stride = site.rng.between(1, 2);
  auto drawIndices = [&] {
    Shape indices;
    for (int64_t lane = 0; lane < count; ++lane)
      indices.insert(indices.begin() + site.rng.below(lane + 1), lane * stride);
    return site.rng.chance(0.3)
               ? site.compute("vector.step : vector<$0xindex>", {count})
               : site.compute("arith.constant dense<[$0]> : vector<$1xi32>", {indices, count});
  };
  MemRefType type = memrefType(count * stride + 1, site.element);
  Value from = addBuffer(site, type).value,
        to = site.rng.chance(0.5) ? from : addBuffer(site, type).value;
  Value lanes = site.compute("vector.gather $0[$1] [$2], $3, $4 : #0, #2, #3, #4 into #4",
                             {from, drawBoundedSymbol(site, {0, 1}), drawIndices(),
                              drawMask(site, count), drawVector(site, count)});
  site.write("vector.scatter $0[$1] [$2], $3, $4 : #0, #2, #3, #4",
             {to, site.index(0), drawIndices(), drawMask(site, count), lanes});
  return true;
}

bool writeVectorSum(Site &site) {
  if (site.scope.parallelDepth > 0 || site.depth() >= site.policy.maxDepth)
    return false;
  Shape shape = drawVectorShape(site, site.rng.between(1, 2));
  VectorTransfer sum(site, Use::Write, shape);
  site.within(openPlainLoop(site), [&] {
    Value old = sum.emit();
    if (site.rng.chance(0.3))
      writeStatements(site);
    sum.emit(combine(site, old, drawVector(site, shape)));
    finishBlock(site);
  });
  return true;
}

/// Each has buffers of its own. A second has the same bounds.
bool writeStreams(Site &site) {
  if (site.depth() > 0)
    return false;
  Rng &rng = site.rng;
  int64_t width = rng.between(1, 3), first = rng.between(0, 2), end = first + rng.between(0, 7),
          step = rng.between(1, 3);
  MemRefType type = memrefType(end + width, site.element);
  Value upper = site.tries(Feature::SymbolicBounds, 0.3) ? drawBoundedSymbol(site, {first, end})
                                                         : site.index(end);
  for (int count = 1 + site.tries(Feature::ProducerConsumer, 0.7); count > 0; --count) {
    SmallVector<Value, 1> initial(
        site.tries(Feature::IterArgs, 0.5),
        site.constant(cast<TypedAttr>(site.builder.getOneAttr(vectorOf(site, width)))));
    auto loop = site.open<scf::ForOp>(site.index(first), upper, site.index(step), initial);
    site.within(loop.getBody(), [&] {
      auto read = [&] {
        return site.compute("vector.transfer_read $0[$1], $2 : #0, $3",
                            {site.addArgument(type), loop.getInductionVar(),
                             site.constant(site.element, 3), vectorOf(site, width)});
      };
      Value value = read();
      for (Value carried : loop.getRegionIterArgs())
        site.block()->back().setOperands(value = combine(site, value, carried));
      if (rng.chance(0.5))
        value = combine(site, value, read());
      site.write("vector.transfer_write $0, $1[$2] : #0, #1",
                 {value, site.addArgument(type), loop.getInductionVar()});
    });
    site.scope.learn(loop);
  }
  return true;
}

} // namespace

const Rules kVectorRules = {
    {writeMaskedTransfer, Feature::MaskedTransfers, 4, 4},
    {writeAlgebra, Feature::VectorAlgebra, 4, 3},
    {writeGather, Feature::Gathers, 2, 1.5, 4},
    {writeVectorSum, Feature::VectorSums, 6, 1, 4},
    {writeStreams, Feature::Streams, 8, 0, 3},
};

} // namespace nestfuzz::generators
