#include "oracles/proof/polyhedral/forms.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

namespace nestfuzz::polyhedral {
namespace {

using Kind = Node::Kind;
using kernel::AffineKind;

constexpr unsigned kLevelsOfShape = 4;

} // namespace

std::optional<Form> Forms::at(NodeId node, PlaceId place) {
  if (model.nodes[node].type.isFloat() || hopeless.contains(node))
    return std::nullopt;
  auto found = known.find(node);
  if (found == known.end() || (!found->second && isForcing)) {
    std::optional<Form> form = compute(node);
    if (!form && isForcing)
      form = makeSymbol(node);
    if (!form && isForcing)
      hopeless.insert(node);
    found = known.insert_or_assign(node, std::move(form)).first;
  }
  if (!found->second)
    return std::nullopt;
  const Form &form = *found->second;
  unsigned depth = depthOf(place);
  return Form{lifted(form.value, depth), lifted(form.holds, depth), form.isExact,
              lifted(form.poison, depth)};
}

std::optional<Form> Forms::signedAt(NodeId node, PlaceId place) {
  std::optional<Form> form = at(node, place);
  if (form && !std::exchange(form->isExact, true))
    form->value = wrapped(form->value, model.nodes[node].type.width, Reading::Signed, place);
  return form;
}

std::optional<Form> Forms::force(NodeId node, PlaceId place) {
  llvm::SaveAndRestore forcing(isForcing, true);
  return signedAt(node, place);
}

std::string Forms::shapeOf(NodeId id, unsigned levels) const {
  const Node &node = model.nodes[id];
  if (node.kind == Kind::Load) {
    BufferId buffer = model.accesses[node.label[0]].buffer;
    return "load " + std::to_string(std::min<size_t>(buffer, symbols.buffers.size()));
  }
  std::string shape =
      llvm::formatv("{0} {1} {2}(", static_cast<int>(node.kind), node.label[0], node.label[1]);
  if (levels > 0)
    for (NodeId operand : node.operands)
      shape += shapeOf(operand, levels - 1) + ",";
  return shape + ")";
}

std::optional<Form> Forms::makeSymbol(NodeId id) {
  const Node &node = model.nodes[id];
  if (node.place != kTop)
    return std::nullopt;
  Formula value = symbols.computed(shapeOf(id, kLevelsOfShape), model.side, id, node.type);
  if (node.type.width == 1)
    return Form{.holds = value < isl.constant(0, 0)};
  return Form{value};
}

std::optional<Form> Forms::compute(NodeId id) {
  const Node &node = model.nodes[id];
  std::optional<Form> form;
  if (node.kind == Kind::Scalar)
    form = ofScalar(node);
  else if (node.kind == Kind::Affine)
    form = ofAffine(node);
  else if (node.kind == Kind::Select)
    form = ofSelect(node);
  else
    form = ofLeaf(node);
  if (!form)
    return form;
  if (form->poison && !isPossible(form->poison, node.place))
    form->poison = {};
  if (form->value && call(isl_pw_aff_n_piece, form->value.get()) > 1) {
    Set domain =
        symbols.withoutNegativeSizes(call(isl_set_align_params, model.places[node.place].domain,
                                          call(isl_pw_aff_get_domain_space, form->value.get())));
    form->value = call(isl_pw_aff_coalesce, call(isl_pw_aff_gist, form->value, domain));
  }
  return form;
}

std::optional<Form> Forms::ofLeaf(const Node &node) {
  unsigned depth = depthOf(node.place);
  Form form;
  if (node.kind == Kind::Constant) {
    form.value = isl.constant(depth, node.type.toSigned(node.label[0]));
  } else if (node.kind == Kind::Argument && node.label[1] < 0) {
    form.value = symbols.argument(node.label[0], node.type);
  } else if (node.kind == Kind::Size) {
    form.value = symbols.size(node.label[0], node.label[1]);
  } else if (node.kind == Kind::Address) {
    form.value = symbols.address(node.label[0]);
  } else if (node.kind == Kind::Variable) {
    form.value = model.loops[node.label[0]].variable;
  } else if (node.kind == Kind::Poison) {
    form = {.value = isl.constant(depth, 0), .poison = isl.universe(depth)};
  }
  if (!form.value)
    return std::nullopt;
  if (node.type.width == 1)
    form.holds = std::exchange(form.value, {}) < isl.constant(depth, 0);
  return form;
}

std::optional<Form> Forms::ofAffine(const Node &node) {
  std::optional<Form> a = signedAt(node.operands[0], node.place);
  std::optional<Form> b = a ? signedAt(node.operands[1], node.place) : std::nullopt;
  if (!b)
    return std::nullopt;
  Form form{.poison = either(a->poison, b->poison)};
  AffineKind kind = node.affineKind();
  if (kind == AffineKind::Add) {
    form.value = a->value + b->value;
    return form;
  }
  if (kind == AffineKind::Mul && constantOf(a->value))
    std::swap(a, b);
  Integer constant = constantOf(b->value);
  if (!constant || (kind != AffineKind::Mul && !call(isl_val_is_pos, constant.get())))
    return std::nullopt;
  if (kind == AffineKind::Mul)
    form.value = a->value * constant;
  else if (kind == AffineKind::Mod)
    form.value = call(isl_pw_aff_mod_val, a->value, constant);
  else if (kind == AffineKind::FloorDiv)
    form.value = floorDivided(a->value, constant);
  else
    form.value = call(isl_pw_aff_ceil, call(isl_pw_aff_scale_down_val, a->value, constant));
  return form;
}

std::optional<Form> Forms::ofSelect(const Node &node) {
  std::array<Form, 3> parts;
  for (auto [part, operand] : llvm::zip(parts, node.operands)) {
    std::optional<Form> form = at(operand, node.place);
    if (!form)
      return std::nullopt;
    part = std::move(*form);
  }
  auto &[condition, then, otherwise] = parts;
  Form form{.isExact = then.isExact && otherwise.isExact, .poison = condition.poison};
  if (then.poison)
    form.poison = either(form.poison, then.poison & condition.holds);
  if (otherwise.poison)
    form.poison = either(form.poison, otherwise.poison - condition.holds);
  if (node.type.width == 1)
    form.holds = coalesced((then.holds & condition.holds) | (otherwise.holds - condition.holds));
  else if (model.nodes[node.operands[2]].kind == Kind::Poison) // Saves a piece.
    form.value = call(
        isl_pw_aff_union_add, then.value,
        call(isl_pw_aff_subtract_domain, otherwise.value, call(isl_pw_aff_domain, then.value)));
  else
    form.value = choose(condition.holds, then.value, otherwise.value);
  return form;
}

bool Forms::isPossible(const Set &set, PlaceId place) const {
  return !isEmpty(atSizes(set & model.places[place].domain, symbols.ranges));
}

std::pair<Formula, Formula> Forms::rangeOf(unsigned width, Reading reading, PlaceId place) const {
  unsigned depth = depthOf(place);
  if (reading == Reading::Unsigned)
    return {isl.constant(depth, 0), isl.constant(depth, isl.powerOfTwo(width))};
  Formula half = isl.constant(depth, isl.powerOfTwo(width - 1));
  return {call(isl_pw_aff_neg, half), half};
}

Formula Forms::wrapped(const Formula &value, unsigned width, Reading reading, PlaceId place) const {
  auto [least, end] = rangeOf(width, reading, place);
  Set isBelow = value < least, isAbove = end <= value;
  bool mayBeBelow = isPossible(isBelow, place), mayBeAbove = isPossible(isAbove, place);
  if (!mayBeBelow && !mayBeAbove)
    return value;
  Formula period = end - least;
  if (isPossible((value + period < least) | (end + period <= value), place))
    return call(isl_pw_aff_mod_val, value - least, isl.powerOfTwo(width)) + least;
  // Pieces cost isl less than a division by 2^width.
  Formula result = mayBeBelow ? choose(isBelow, value + period, value) : value;
  return mayBeAbove ? choose(isAbove, value - period, result) : result;
}

} // namespace nestfuzz::polyhedral
