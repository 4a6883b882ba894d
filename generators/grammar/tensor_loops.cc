// Loops and branches that carry tensors.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

/// Some rows of a tensor, from `first` on.
struct Rows {
  Rows(Site &site, RankedTensorType whole, OpFoldResult first, int64_t count)
      : shape(whole.getShape()), strides(shape.size(), 1) {
    shape[0] = count;
    for (int64_t size : shape) {
      offsets.push_back(offsets.empty() ? first : sizeFor(site, 0));
      sizes.push_back(sizeFor(site, size));
    }
  }

  Value extract(Site &site, Value whole) const {
    return site.compute(
        "tensor.extract_slice $0[$1] [$2] [$3] : #0 to $4",
        {whole, offsets, sizes, strides, RankedTensorType::get(shape, site.element)});
  }

  Shape shape, strides;
  SmallVector<OpFoldResult, 3> offsets, sizes;
};

/// A new tensor of the type of `old`, mostly computed in its place.
Value drawNext(Site &site, Value old, unsigned height) {
  auto type = cast<RankedTensorType>(old.getType());
  if (site.rng.chance(0.3))
    return drawTensor(site, type, height);
  if (site.rng.chance(0.4))
    return site.compute("tensor.insert $1 into $0[$2] : #0",
                        {old, drawScalar(site), drawPosition(site, type.getShape())});
  return site.compute("linalg.add ins($0, $1 : #0, #1) outs($0 : #0) -> #0",
                      {old, drawTensor(site, type, height)});
}

Value drawCarryingLoop(Site &site, ValueRange initial, unsigned height);

/// Updates some rows of `whole`: the same ones each time, or those of the loop's variable.
Value updateRows(Site &site, Value whole, unsigned height) {
  auto type = cast<RankedTensorType>(whole.getType());
  int64_t count = site.rng.between(1, type.getDimSize(0)), room = type.getDimSize(0) - count + 1;
  Rows rows(site, type,
            site.rng.chance(0.8) ? sizeFor(site, site.rng.below(room))
                                 : OpFoldResult(drawPosition(site, room)[0]),
            count);
  Value part = drawNext(site, rows.extract(site, whole), height);
  return site.compute("tensor.insert_slice $0 into $1[$2] [$3] [$4] : #0 into #1",
                      {part, whole, rows.offsets, rows.sizes, rows.strides});
}

Value drawCarryingLoop(Site &site, ValueRange initial, unsigned height) {
  Block *body = openPlainLoop(site, initial);
  site.within(body, [&] {
    SmallVector<Value, 2> next(body->getArguments().drop_front());
    for (Value &value : next) {
      auto type = cast<RankedTensorType>(value.getType());
      for (int steps = site.rng.pick({1, 1, 2}); steps > 0; --steps)
        value = site.depth() < 2 && site.rng.chance(0.25)
                    ? drawCarryingLoop(site, value, height / 2)
                : type.getRank() > 0 && !type.isDynamicDim(0) && site.rng.chance(0.7)
                    ? updateRows(site, value, height / 2)
                    : drawNext(site, value, height);
    }
    if (site.rng.chance(0.2))
      std::ranges::reverse(next);
    body->back().setOperands(next);
  });
  site.scope.learn(body->getParentOp());
  return site.rng.pick(body->getParentOp()->getResults());
}

SmallVector<Value, 2> drawInitial(Site &site, RankedTensorType type, unsigned height) {
  SmallVector<Value, 2> initial(site.rng.pick({1, 1, 2}));
  std::ranges::generate(initial, [&] { return drawTensor(site, type, height / 2); });
  return initial;
}

Value drawLoop(Site &site, RankedTensorType type, unsigned height) {
  return site.depth() < 2 ? drawCarryingLoop(site, drawInitial(site, type, height), height)
                          : nullptr;
}

Value drawBranch(Site &site, RankedTensorType type, unsigned height) {
  Value old = drawTensor(site, type, height / 2),
        condition = site.addArgument(site.builder.getI1Type());
  if (site.rng.chance(0.25))
    return site.make<arith::SelectOp>(condition, old, drawTensor(site, type, height));
  auto branch = site.open<scf::IfOp>(type, condition, true);
  for (Region &region : branch->getRegions())
    site.within(&region.front(), [&] {
      site.block()->back().setOperands(site.rng.chance(0.4) ? old : drawNext(site, old, height));
    });
  site.scope.learn(branch);
  return branch.getResult(0);
}

Value drawForall(Site &site, RankedTensorType type, unsigned height) {
  if (type.getRank() == 0 || type.isDynamicDim(0) || site.depth() > 1)
    return nullptr;
  int64_t count = site.rng.between(1, type.getDimSize(0)),
          trips = site.rng.between(1, type.getDimSize(0) / count);
  auto loop = site.open<scf::ForallOp>(ArrayRef(sizeFor(site, trips)),
                                       drawInitial(site, type, height), std::nullopt);
  site.within(loop.getBody(), [&] {
    // Only its own rows of a shared output are an iteration's to read.
    llvm::erase_if(site.scope.values,
                   [&](Value value) { return llvm::is_contained(loop.getRegionOutArgs(), value); });
    Value first = site.materialize(site.scope.formulaOf(loop.getInductionVar(0)) * count);
    Rows rows(site, type, first, count);
    for (Value shared : loop.getRegionOutArgs()) {
      Value part = drawNext(site, rows.extract(site, shared), height);
      Block *inserts = loop.getTerminator().getBody();
      auto place =
          site.rng.chance(0.5) ? OpBuilder::atBlockBegin(inserts) : OpBuilder::atBlockEnd(inserts);
      insertSnippet(place, "tensor.parallel_insert_slice $0 into $1[$2] [$3] [$4] : #0 into #1",
                    {part, shared, rows.offsets, rows.sizes, rows.strides});
    }
  });
  site.scope.learn(loop);
  return site.rng.pick(loop.getResults());
}

} // namespace

const TensorRules kTensorLoopRules = {
    {drawLoop, Feature::TensorLoops, 3},
    {drawBranch, Feature::TensorLoops, 1.2},
    {drawForall, Feature::TensorLoops, 0.8},
    {drawForall, Feature::Forall, 2},
};

} // namespace nestfuzz::generators
