// affine.delinearize_index and affine.linearize_index, alone and feeding each other.
#include "generators/grammar/grammar.h"
#include "third_party/mlir_compat.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

/// Older versions have no linearize_index, and no basis without an outer bound.
constexpr bool kHasLinearize = compat::kMlirMajorVersion >= 20;

using Sizes = SmallVector<int64_t, 3>;

/// An index in mixed radix: each part is below its size.
struct Digits {
  SmallVector<Value, 3> parts;
  Sizes sizes;
};

int64_t productOf(ArrayRef<int64_t> sizes) { return ShapedType::getNumElements(sizes); }

void noteBelow(Site &site, Value value, int64_t size) {
  for (Index &index : site.scope.indices)
    if (index.value == value)
      index.range = {0, size - 1};
  site.loose.push_back(value);
}

Sizes drawSizes(Site &site) {
  Sizes sizes(site.rng.between(2, 3));
  for (int64_t &size : sizes)
    size = site.rng.between(1, 4);
  return sizes;
}

/// Other sizes with the same product.
Sizes regroup(Site &site, Sizes sizes) {
  size_t k = site.rng.below(sizes.size() - 1);
  if (site.rng.chance(0.4)) {
    std::swap(sizes[k], sizes[k + 1]);
  } else if (sizes.size() > 2) {
    sizes[k] *= sizes[k + 1];
    sizes.erase(sizes.begin() + k + 1);
  } else if (sizes.back() % 2 == 0) {
    sizes.back() /= 2;
    sizes.push_back(2);
  }
  return sizes;
}

Digits delinearize(Site &site, Value linear, const Sizes &sizes) {
  SmallVector<OpFoldResult> basis;
  for (int64_t size : sizes)
    basis.push_back(site.rng.chance(0.25) ? OpFoldResult(site.index(size))
                                          : site.builder.getIndexAttr(size));
  Digits digits{site.make<affine::AffineDelinearizeIndexOp>(linear, basis)->getResults(), sizes};
  for (auto [part, size] : llvm::zip(digits.parts, sizes))
    noteBelow(site, part, size);
  return digits;
}

/// Built by name, so that this compiles where the op does not exist.
Value linearize(Site &site, const Digits &digits) {
  OperationState state(site.location, "affine.linearize_index", digits.parts,
                       site.builder.getIndexType());
  Sizes basis(ArrayRef(digits.sizes).drop_front(site.rng.chance(0.3)));
  for (int64_t &size : basis) {
    if (site.rng.chance(0.2)) {
      state.addOperands(site.index(size));
      size = ShapedType::kDynamic;
    }
  }
  int32_t parts = digits.parts.size(), operands = state.operands.size();
  Builder &builder = site.builder;
  state.propertiesAttr = builder.getDictionaryAttr(
      {builder.getNamedAttr("static_basis", builder.getDenseI64ArrayAttr(basis)),
       builder.getNamedAttr("operandSegmentSizes",
                            builder.getDenseI32ArrayAttr({parts, operands - parts})),
       builder.getNamedAttr("disjoint", builder.getBoolAttr(site.rng.chance(0.5)))});
  Value linear = site.make(state)->getResult(0);
  noteBelow(site, linear, productOf(digits.sizes));
  return linear;
}

/// Some of the digits, in another order or beside a new one.
void disturb(Site &site, Digits &digits) {
  size_t k = site.rng.below(digits.parts.size());
  if (site.rng.chance(0.3)) {
    std::swap(digits.parts[k], digits.parts.front());
    std::swap(digits.sizes[k], digits.sizes.front());
    return;
  }
  digits.sizes[k] = site.rng.between(1, 4);
  digits.parts[k] = site.materialize(drawSubscripts(site, digits.sizes[k])[0]);
}

bool writeLinearization(Site &site) {
  Digits digits{{}, drawSizes(site)};
  if (!kHasLinearize || site.rng.chance(0.55)) {
    Value linear = site.materialize(drawSubscripts(site, productOf(digits.sizes))[0]);
    digits = delinearize(site, linear, digits.sizes);
    if (!kHasLinearize || site.rng.chance(0.35))
      return writeStore(site);
    if (site.rng.chance(0.5))
      disturb(site, digits);
  } else {
    for (AffineExpr formula : drawSubscripts(site, digits.sizes))
      digits.parts.push_back(site.materialize(formula));
  }
  Value linear = linearize(site, digits);
  if (site.rng.chance(0.4))
    delinearize(site, linear, regroup(site, digits.sizes));
  return writeStore(site);
}

} // namespace

const Rules kLinearizationRules = {{writeLinearization, Feature::Linearize, 0.4, 1.8}};

} // namespace nestfuzz::generators
