// Which features a program shows, whichever rule or mutation put them there.
#include "generators/grammar/generator.h"
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

using affine::AffineForOp;

bool hasStep(Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return !matchPattern(loop.getStep(), m_One());
  return isa<AffineForOp>(op) && cast<AffineForOp>(op).getStepAsInt() > 1;
}

template <typename Predicate>
bool isAffineFor(Operation *op, Predicate holds) {
  return isa<AffineForOp>(op) && holds(cast<AffineForOp>(op));
}

bool hasBoundOperand(Operation *op, bool isVariable) {
  return isAffineFor(op, [&](AffineForOp loop) {
    return llvm::any_of(loop.getControlOperands(), [&](Value operand) {
      return isVariable ? affine::isAffineInductionVar(operand)
                        : affine::isValidSymbol(operand) && !matchPattern(operand, m_Constant());
    });
  });
}

template <typename Predicate>
bool hasType(Operation *op, Predicate holds) {
  return llvm::any_of(op->getOperandTypes(), holds) || llvm::any_of(op->getResultTypes(), holds);
}

bool divides(Operation *op) {
  bool isFound = false;
  op->getAttrDictionary().walk([&](AffineMapAttr map) {
    isFound |= llvm::any_of(map.getValue().getResults(), countDivisions);
  });
  return isFound;
}

/// Nothing for a feature that leaves no sure sign.
std::optional<bool> shows(Operation *op, Feature feature) {
  switch (feature) {
  case Feature::Steps:
    return hasStep(op);
  case Feature::IterArgs:
    return isa<AffineForOp, scf::ForOp>(op) &&
           !llvm::all_of(op->getResultTypes(), llvm::IsaPred<MemRefType>);
  case Feature::SymbolicBounds:
    return hasBoundOperand(op, /*isVariable=*/false);
  case Feature::TriangularBounds:
    return hasBoundOperand(op, /*isVariable=*/true);
  case Feature::MinMaxBounds:
    return isAffineFor(op, [](AffineForOp loop) {
      return loop.getLowerBoundMap().getNumResults() + loop.getUpperBoundMap().getNumResults() > 2;
    });
  case Feature::PerfectNests:
    return isAffineFor(op, [](AffineForOp loop) {
      return loop.getBody()->getOperations().size() == 2 &&
             isa<AffineForOp>(loop.getBody()->front());
    });
  case Feature::DivMod:
    return divides(op);
  case Feature::Floats:
    return hasType(op, [](Type type) { return isa<FloatType>(getElementTypeOrSelf(type)); });
  case Feature::DynamicShapes:
    return hasType(op, [](Type type) {
      return isa<MemRefType>(type) && !cast<MemRefType>(type).hasStaticShape();
    });
  default:
    if (opsOf(feature).empty())
      return std::nullopt;
    return llvm::any_of(llvm::split(opsOf(feature), ','), [&](StringRef start) {
      return op->getName().getStringRef().starts_with(start);
    });
  }
}

} // namespace

FeatureSet findDisobeyed(ModuleOp module, const Policy &policy) {
  FeatureSet disobeyed, pinned = policy.required | policy.forbidden;
  for (size_t index = 0; index < kNumFeatures; ++index) {
    auto feature = static_cast<Feature>(index);
    if (!pinned[index] || !shows(module, feature).has_value())
      continue;
    bool isShown = false;
    module.walk([&](Operation *op) { isShown = isShown || *shows(op, feature); });
    disobeyed[index] = isShown != policy.required[index];
  }
  return disobeyed;
}

} // namespace nestfuzz::generators
