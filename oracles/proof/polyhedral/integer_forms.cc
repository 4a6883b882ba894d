// The forms of integer operations, which wrap around or give poison.
#include "oracles/proof/polyhedral/forms.h"

#include "llvm/Support/MathExtras.h"

namespace nestfuzz::polyhedral {
namespace {

using enum kernel::ScalarOp;

Set compare(kernel::ScalarOp op, const Formula &a, const Formula &b) {
  // clang-format off
  switch (op) {
  case Eq: return equal(a, b);
  case Ne: return (a < b) | (b < a);
  case LtS: case LtU: return a < b;
  case LeS: case LeU: return a <= b;
  case GtS: case GtU: return b < a;
  case GeS: case GeU: return b <= a;
  default: return {};
  }
  // clang-format on
}

} // namespace

std::optional<Form> Forms::operand(const Node &node, unsigned index, Reading reading) {
  NodeId id = node.operands[index];
  std::optional<Form> form =
      reading == Reading::Signed ? signedAt(id, node.place) : at(id, node.place);
  if (form && form->holds) {
    unsigned depth = depthOf(node.place);
    form->value = choose(form->holds, isl.constant(depth, reading == Reading::Unsigned ? 1 : -1),
                         isl.constant(depth, 0));
  } else if (form && reading == Reading::Unsigned) {
    form->value = wrapped(form->value, model.nodes[id].type.width, reading, node.place);
  }
  return form;
}

std::optional<Form> Forms::ofScalar(const Node &node) {
  if (node.label[1] != 0)
    return withOverflowFlags(node);
  switch (node.op()) {
  case ResizeS:
  case ResizeU:
    return ofResize(node);
  case And:
  case Or:
  case Xor:
    return node.type.width == 1 ? ofLogic(node) : ofArithmetic(node, Reading::Modular);
  case Add:
  case Sub:
  case Mul:
  case Shl:
    return ofArithmetic(node, Reading::Modular);
    // clang-format off
  case ShrS: case MinS: case MaxS: case DivS: case CeilDivS: case FloorDivS: case RemS:
  case Eq: case Ne: case LtS: case LeS: case GtS: case GeS:
    return ofArithmetic(node, Reading::Signed);
  case ShrU: case MinU: case MaxU: case DivU: case CeilDivU: case RemU:
  case LtU: case LeU: case GtU: case GeU:
    return ofArithmetic(node, Reading::Unsigned);
    // clang-format on
  default:
    return std::nullopt;
  }
}

std::optional<Form> Forms::ofLogic(const Node &node) {
  std::optional<Form> a = at(node.operands[0], node.place);
  std::optional<Form> b = a ? at(node.operands[1], node.place) : std::nullopt;
  if (!b)
    return std::nullopt;
  Set holds = node.op() == And ? a->holds & b->holds : a->holds | b->holds;
  if (node.op() == Xor)
    holds = holds - (a->holds & b->holds);
  return Form{.holds = coalesced(holds), .poison = either(a->poison, b->poison)};
}

std::optional<Form> Forms::ofResize(const Node &node) {
  unsigned from = model.nodes[node.operands[0]].type.width;
  if (node.type.width == 1)
    return std::nullopt;
  if (node.type.width > from) {
    std::optional<Form> form =
        operand(node, 0, node.op() == ResizeS ? Reading::Signed : Reading::Unsigned);
    return form ? std::optional(Form{.value = form->value, .poison = form->poison}) : std::nullopt;
  }
  std::optional<Form> form = operand(node, 0, Reading::Modular);
  if (form && node.type.width < from)
    form->isExact &= node.cannotWrap();
  return form;
}

/// A null handle if the result is not affine.
Formula Forms::apply(const Node &node, const Formula &a, const Formula &b) {
  // clang-format off
  switch (node.op()) {
  case Add: return a + b;
  case Sub: return a - b;
  case MinS: case MinU: return call(isl_pw_aff_min, a, b);
  case MaxS: case MaxU: return call(isl_pw_aff_max, a, b);
  default: break;
  }
  // clang-format on
  if (node.op() == Mul && constantOf(a))
    return b * constantOf(a);
  Integer constant = constantOf(b);
  if (constant && node.op() == Mul)
    return a * constant;
  std::optional<int64_t> number = toInt64(constant);
  if (!number || *number < 0)
    return {};
  if (node.op() == Shl || node.op() == ShrS || node.op() == ShrU) {
    if (*number >= node.type.width)
      return {};
    Integer power = isl.powerOfTwo(*number);
    return node.op() == Shl ? a * power : floorDivided(a, power);
  }
  if (node.op() == And && llvm::isMask_64(*number) &&
      llvm::countr_one<uint64_t>(*number) < node.type.width)
    return call(isl_pw_aff_mod_val, a, isl.powerOfTwo(llvm::countr_one<uint64_t>(*number)));
  if (!kernel::isDivision(node.op()) || *number == 0)
    return {};
  Formula down = floorDivided(a, constant);
  Formula up = call(isl_pw_aff_ceil, call(isl_pw_aff_scale_down_val, a, constant));
  if (node.op() == CeilDivS || node.op() == CeilDivU)
    return up;
  Set isNegative = a < isl.constant(depthOf(node.place), 0);
  bool truncates = (node.op() == DivS || node.op() == RemS) && isPossible(isNegative, node.place);
  Formula quotient = truncates ? choose(isNegative, up, down) : down;
  return node.op() == RemS || node.op() == RemU ? a - quotient * constant : quotient;
}

std::optional<Form> Forms::ofArithmetic(const Node &node, Reading reading) {
  std::optional<Form> a = operand(node, 0, reading);
  std::optional<Form> b = a ? operand(node, 1, reading) : std::nullopt;
  if (!b)
    return std::nullopt;
  Form form{.holds = compare(node.op(), a->value, b->value),
            .poison = either(a->poison, b->poison)};
  if (form.holds)
    return form;
  if (node.type.width > 1)
    form.value = apply(node, a->value, b->value);
  if (!form.value)
    return std::nullopt;
  form.isExact = reading == Reading::Signed ||
                 (reading == Reading::Modular && a->isExact && b->isExact && node.cannotWrap());
  return form;
}

std::optional<Form> Forms::withOverflowFlags(const Node &node) {
  if ((node.label[1] & ~(kernel::kNoSignedWrap | kernel::kNoUnsignedWrap)) != 0 ||
      !llvm::is_contained({Add, Sub, Mul, Shl}, node.op()))
    return std::nullopt;
  std::optional<Form> form;
  Set poison;
  for (auto [flag, reading] : {std::pair(kernel::kNoUnsignedWrap, Reading::Unsigned),
                               std::pair(kernel::kNoSignedWrap, Reading::Signed)}) {
    if ((node.label[1] & flag) == 0)
      continue;
    form = ofArithmetic(node, reading);
    if (!form)
      return std::nullopt;
    auto [least, end] = rangeOf(node.type.width, reading, node.place);
    poison = either(poison, (form->value < least) | (end <= form->value));
  }
  form->poison = either(form->poison, poison);
  return form;
}

} // namespace nestfuzz::polyhedral
