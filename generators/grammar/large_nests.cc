// Nests whose sizes are free and whose distances are long. A pass that is wrong about them is wrong
// only at sizes that no test reaches, which a proof for all sizes finds.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

class NestWriter {
public:
  NestWriter(Operation *exit, Rng &rng) : builder(exit), exit(exit), rng(rng) {
    Block &body = *exit->getBlock();
    size_t rank = rng.pick({1, 2, 2});
    auto type =
        MemRefType::get(SmallVector<int64_t>(rank, ShapedType::kDynamic), builder.getI32Type());
    for (size_t dimension = 0; dimension < rank; ++dimension)
      sizes.push_back(body.addArgument(builder.getIndexType(), location));
    for (int64_t count = rng.between(1, 2); count > 0; --count)
      buffers.push_back(body.addArgument(type, location));
    cast<func::FuncOp>(exit->getParentOp())
        .setFunctionType(builder.getFunctionType(body.getArgumentTypes(), {}));
    // One far dimension keeps the buffers small enough to run.
    farDimension = rng.below(rank);
    distance = rng.pick({48, 64, 100, 128, 256, 500, 512, 700}) + rng.between(-1, 1);
  }

  void writeNest() {
    builder.setInsertionPoint(exit);
    variables.clear();
    for (Value size : sizes) {
      AffineExpr end = builder.getAffineSymbolExpr(0);
      auto loop = builder.create<affine::AffineForOp>(
          location, ValueRange(), builder.getConstantAffineMap(rng.pick({0, 0, 1})), size,
          AffineMap::get(0, 1, end), rng.pick({1, 1, 1, 1, 2, 3}));
      builder.setInsertionPointToStart(loop.getBody());
      variables.push_back(loop.getInductionVar());
    }
    Value value = load();
    value = builder.create<arith::MulIOp>(location, value, value);
    if (rng.chance(0.6))
      value = builder.create<arith::SubIOp>(location, value, load());
    builder.create<affine::AffineStoreOp>(location, value, rng.pick(buffers), subscripts(),
                                          variables);
  }

private:
  Value load() {
    Value buffer = rng.pick(buffers);
    return builder.create<affine::AffineLoadOp>(location, buffer, subscripts(), variables);
  }

  AffineMap subscripts() {
    Exprs results;
    for (size_t dimension = 0; dimension < variables.size(); ++dimension) {
      int64_t offset = dimension == farDimension ? rng.pick({0, 1}) * distance : rng.between(0, 1);
      results.push_back(builder.getAffineDimExpr(dimension) + offset);
    }
    return AffineMap::get(variables.size(), 0, results, builder.getContext());
  }

  OpBuilder builder;
  Location location = builder.getUnknownLoc();
  Operation *exit;
  Rng &rng;
  SmallVector<Value> sizes, buffers, variables;
  size_t farDimension;
  int64_t distance;
};

} // namespace

void writeLargeNests(Operation *exit, Rng &rng) {
  NestWriter writer(exit, rng);
  for (int count = rng.pick({1, 1, 2}); count > 0; --count)
    writer.writeNest();
}

} // namespace nestfuzz::generators
