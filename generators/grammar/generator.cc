#include "generators/grammar/generator.h"

#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

/// The divisions in `exprs` once up to `fuel` of the `affine.apply` ops behind `operands` are
/// composed in.
unsigned divisionsIn(ArrayRef<AffineExpr> exprs, ValueRange operands, int &fuel) {
  unsigned count = 0;
  for (AffineExpr expr : exprs)
    count += countDivisions(expr);
  for (Value operand : operands)
    if (auto apply = operand.getDefiningOp<affine::AffineApplyOp>(); apply && --fuel > 0)
      count += divisionsIn(apply.getMap().getResults(), apply.getOperands(), fuel);
  return count;
}

/// The divisions that `op` adds to a dependence query about it or about an access in it.
unsigned divisionsOf(Operation *op) {
  SmallVector<AffineExpr> exprs;
  if (std::optional<AffineAccess> access = AffineAccess::of(op)) {
    llvm::append_range(exprs, access->map.getResults());
  } else if (auto loop = dyn_cast<affine::AffineForOp>(op)) {
    llvm::append_range(exprs, loop.getLowerBoundMap().getResults());
    llvm::append_range(exprs, loop.getUpperBoundMap().getResults());
  } else if (auto band = dyn_cast<affine::AffineParallelOp>(op)) {
    llvm::append_range(exprs, band.getLowerBoundsMap().getResults());
    llvm::append_range(exprs, band.getUpperBoundsMap().getResults());
  } else if (auto branch = dyn_cast<affine::AffineIfOp>(op)) {
    llvm::append_range(exprs, branch.getIntegerSet().getConstraints());
  } else {
    return 0;
  }
  int fuel = 64;
  return divisionsIn(exprs, op->getOperands(), fuel);
}

bool keepsLimits(Operation *op, int divisionsLeft, int &opsLeft) {
  divisionsLeft -= divisionsOf(op);
  if (divisionsLeft < 0 || (!op->hasTrait<OpTrait::IsTerminator>() && --opsLeft < 0))
    return false;
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      if (!keepsLimits(&nested, divisionsLeft, opsLeft))
        return false;
  return true;
}

Generated build(MLIRContext &context, const Policy &policy, FeatureSet features, Rng &rng) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(&context));
  Operation *exit = addFunction(OpBuilder::atBlockEnd(module->getBody()), "f", {});
  if (features[static_cast<size_t>(Feature::LargeNests)]) {
    writeLargeNests(exit, rng);
    FeatureSet others = policy.required;
    return {std::move(module), features,
            others.reset(static_cast<size_t>(Feature::LargeNests)).none()};
  }
  Site site(exit, policy, features, rng, rng.pick({3, 4, 4, 4, 5, 5, 6, 6, 7, 8}));
  site.opsLeft = rng.between(policy.freshOps / 2, policy.freshOps) - 4;
  site.has(Feature::Tensors) ? writeTensorFunction(site) : writeFunctionBody(site);
  if (site.has(Feature::FarBounds))
    moveLoopFarOut(site.function, rng);
  if (!site.has(Feature::LeadingNest) && site.tries(Feature::LocalConstants, 1))
    localizeConstants(site.function, rng);
  if (site.has(Feature::Blocks))
    splitIntoBlocks(site.function);
  // These shape the whole function whenever they are on.
  for (Feature feature : {Feature::FarBounds, Feature::LeadingNest, Feature::FreedArguments})
    site.noteUse(feature);
  return {std::move(module), features, (policy.required & ~site.used).none()};
}

Generated generateOnce(MLIRContext &context, const Policy &policy, Rng &rng) {
  FeatureSet features = policy.drawFeatures(rng);
  Generated made = build(context, policy, features, rng);
  // The grammar rations divisions, but reusing a formula can multiply them.
  for (int retry = 0; retry < 8 && !keepsLimits(*made.module, policy); ++retry) {
    if (retry > 0)
      for (Feature feature : {Feature::DivMod, Feature::SemiAffine})
        features.reset(static_cast<size_t>(feature));
    made = build(context, policy, features, rng);
  }
  made.isObedient &= findDisobeyed(*made.module, policy).none();
  if (!policy.script.empty())
    made.isObedient &= drawScript(*made.module, policy.script, rng);
  return made;
}

} // namespace

bool keepsLimits(ModuleOp module, const Policy &policy) {
  int opsLeft = policy.maxOps;
  return keepsLimits(module, policy.maxDivisions, opsLeft);
}

Generated generate(MLIRContext &context, const Policy &policy, Rng &rng) {
  constexpr int kMostTries = 500;
  for (int tries = 1;; ++tries)
    if (Generated made = generateOnce(context, policy, rng); made.isObedient || tries == kMostTries)
      return made;
}

} // namespace nestfuzz::generators
