// Damage to numbers, flags, maps, sets and lists of them.
#include "tests/evidence/damage/damage.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IntegerSet.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace nestfuzz::evidence {
namespace {

using generators::Rng;

APInt disturbInteger(const APInt &value, Rng &rng) {
  unsigned width = value.getBitWidth();
  // Small numbers are also predicates and the cases of other enums.
  APInt small = APInt(64, rng.below(16)).zextOrTrunc(width);
  return rng.pick<APInt>({value + 1, value + 1, value - 1, value - 1, -value, value + value, small,
                          small, value ^ APInt::getOneBitSet(width, rng.below(width))});
}

int64_t disturbNumber(int64_t value, Rng &rng) {
  return ShapedType::isDynamic(value)
             ? value
             : rng.pick<int64_t>({value + 1, value - 1, value + 1, value - 1, -value, value / 2,
                                  value + rng.between(2, 5)});
}

Attribute disturbFloat(FloatAttr attribute, Rng &rng) {
  if (APFloat next = attribute.getValue(); rng.chance(0.15)) {
    next.next(rng.chance(0.5));
    return FloatAttr::get(attribute.getType(), next);
  }
  double value = attribute.getValueAsDouble();
  return FloatAttr::get(attribute.getType(),
                        rng.pick({value + 1, value - 1, -value, value * 2, value * 1.01, 0.0}));
}

/// Changes one node of `expr`, whose leaves may become any of `leaves`.
AffineExpr disturbExpr(AffineExpr expr, ArrayRef<AffineExpr> leaves, Rng &rng) {
  if (auto number = dyn_cast<AffineConstantExpr>(expr))
    return getAffineConstantExpr(disturbNumber(number.getValue(), rng), expr.getContext());
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return rng.pick({rng.pick(leaves), rng.pick(leaves), expr + 1, expr - 1, expr * 2, expr * 0});
  using Kind = AffineExprKind;
  AffineExpr left = binary.getLHS(), right = binary.getRHS();
  switch (rng.below(6)) {
  case 0:
    return left;
  case 1:
    return getAffineBinaryOpExpr(
        rng.pick({Kind::Add, Kind::Mul, Kind::Mod, Kind::FloorDiv, Kind::CeilDiv}), left, right);
  case 2:
  case 3:
    return getAffineBinaryOpExpr(expr.getKind(), disturbExpr(left, leaves, rng), right);
  default:
    return getAffineBinaryOpExpr(expr.getKind(), left, disturbExpr(right, leaves, rng));
  }
}

/// MLIR's lowering dies of that.
bool dividesByLessThanOne(AffineExpr expr) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return false;
  auto divisor = dyn_cast<AffineConstantExpr>(binary.getRHS());
  return (expr.getKind() > AffineExprKind::Mul && divisor && divisor.getValue() < 1) ||
         dividesByLessThanOne(binary.getLHS()) || dividesByLessThanOne(binary.getRHS());
}

AffineMap disturbMap(AffineMap map, Rng &rng) {
  if (map.getNumResults() == 0)
    return map;
  SmallVector<AffineExpr> results(map.getResults()), leaves;
  for (unsigned k = 0; k < map.getNumDims(); ++k)
    leaves.push_back(getAffineDimExpr(k, map.getContext()));
  for (unsigned k = 0; k < map.getNumSymbols(); ++k)
    leaves.push_back(getAffineSymbolExpr(k, map.getContext()));
  size_t k = rng.below(results.size());
  if (results.size() == 1 || rng.chance(0.7))
    results[k] = disturbExpr(results[k], leaves, rng);
  else if (rng.chance(0.5))
    std::swap(results[k], results[(k + 1) % results.size()]);
  else
    results[k] = results[(k + 1) % results.size()];
  if (dividesByLessThanOne(results[k]))
    return map;
  return AffineMap::get(map.getNumDims(), map.getNumSymbols(), results, map.getContext());
}

Attribute disturbSet(IntegerSet set, Rng &rng) {
  auto map =
      AffineMap::get(set.getNumDims(), set.getNumSymbols(), set.getConstraints(), set.getContext());
  SmallVector<bool> isEquality(set.getEqFlags());
  if (rng.chance(0.2))
    isEquality[rng.below(isEquality.size())] ^= true;
  else
    map = disturbMap(map, rng);
  return IntegerSetAttr::get(
      IntegerSet::get(set.getNumDims(), set.getNumSymbols(), map.getResults(), isEquality));
}

/// `items` with one of them changed.
template <typename Items, typename Change>
auto changeOne(Items items, Rng &rng, Change change) {
  auto changed = llvm::to_vector(items);
  if (!changed.empty()) {
    auto &item = changed[rng.below(changed.size())];
    item = change(item);
  }
  return changed;
}

template <typename Attr>
Attribute flipFlag(Attr flags, unsigned count, Rng &rng) {
  using Flags = decltype(flags.getValue());
  return Attr::get(flags.getContext(),
                   flags.getValue() ^ static_cast<Flags>(1 << rng.below(count)));
}

Attribute pickSibling(FlatSymbolRefAttr symbol, Operation *op, Rng &rng) {
  SmallVector<Attribute> names = {symbol};
  for (Operation &sibling : op->getParentOfType<ModuleOp>())
    if (auto name = sibling.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()))
      names.push_back(FlatSymbolRefAttr::get(name));
  return rng.pick(names);
}

} // namespace

Attribute disturb(Attribute attribute, Operation *op, Rng &rng) {
  MLIRContext *context = attribute.getContext();
  auto disturbOrKeep = [&](Attribute part) {
    Attribute other = disturb(part, op, rng);
    return other ? other : part;
  };
  return llvm::TypeSwitch<Attribute, Attribute>(attribute)
      .Case([&](IntegerAttr a) {
        return IntegerAttr::get(a.getType(), disturbInteger(a.getValue(), rng));
      })
      .Case([&](FloatAttr a) { return disturbFloat(a, rng); })
      .Case([&](StringAttr a) { return StringAttr::get(context, a.getValue() + "x"); })
      .Case([&](FlatSymbolRefAttr a) { return pickSibling(a, op, rng); })
      .Case([&](AffineMapAttr a) { return AffineMapAttr::get(disturbMap(a.getValue(), rng)); })
      .Case([&](IntegerSetAttr a) { return disturbSet(a.getValue(), rng); })
      .Case([&](ArrayAttr a) {
        return ArrayAttr::get(context, changeOne(a.getValue(), rng, disturbOrKeep));
      })
      .Case([&](DenseI64ArrayAttr a) {
        return DenseI64ArrayAttr::get(context, changeOne(a.asArrayRef(), rng, [&](int64_t x) {
                                        return disturbNumber(x, rng);
                                      }));
      })
      .Case([&](DenseIntOrFPElementsAttr a) {
        return DenseElementsAttr::get(a.getType(),
                                      changeOne(a.getValues<Attribute>(), rng, disturbOrKeep));
      })
      .Case([&](arith::FastMathFlagsAttr a) { return flipFlag(a, 7, rng); })
      .Case([&](arith::IntegerOverflowFlagsAttr a) { return flipFlag(a, 2, rng); })
      .Case([&](vector::CombiningKindAttr a) {
        std::optional<vector::CombiningKind> kind =
            vector::symbolizeCombiningKind(rng.chance(0.5) ? rng.below(14) : 1 << rng.below(13));
        return kind ? vector::CombiningKindAttr::get(context, *kind) : a;
      })
      .Default([](Attribute) { return nullptr; });
}

} // namespace nestfuzz::evidence
