#include "oracles/proof/polyhedral/graph.h"

namespace nestfuzz::polyhedral {
namespace {

using Kind = Node::Kind;
using kernel::AffineKind;
using enum kernel::ScalarOp;

/// Also bounds the depth of the recursion over a model.
constexpr size_t kMaxNodes = 6000;

} // namespace

Graph::Graph(Model &model, Forms &forms, Symbols &symbols)
    : model(model), forms(forms), symbols(symbols), isl(symbols.isl) {
  model.places.push_back({isl.universe(0)});
}

double Graph::magnitudeOf(NodeId node) const {
  return std::min(model.nodes[node].magnitude, std::ldexp(1.0, model.nodes[node].type.width - 1));
}

double Graph::boundOf(const Node &node) const {
  auto of = [&](size_t index) { return magnitudeOf(node.operands[index]); };
  if (node.kind == Kind::Constant && !node.type.isFloat())
    return std::abs(static_cast<double>(node.type.toSigned(node.label[0])));
  if (node.kind == Kind::Select)
    return std::max(of(1), of(2));
  if (node.kind == Kind::Affine && node.affineKind() == AffineKind::Add)
    return of(0) + of(1);
  if (node.kind == Kind::Affine && node.affineKind() == AffineKind::Mul)
    return of(0) * of(1);
  if (node.kind == Kind::Affine)
    return of(node.affineKind() == AffineKind::Mod ? 1 : 0);
  if (node.kind != Kind::Scalar)
    return node.magnitude > 0 ? node.magnitude : HUGE_VAL;
  // clang-format off
  switch (node.op()) {
  case Add: case Sub: return of(0) + of(1);
  case Mul: return of(0) * of(1);
  case MinS: case MaxS: return std::max(of(0), of(1));
  case ResizeS: case DivS: case CeilDivS: case FloorDivS: case RemS: return of(0);
  default: return HUGE_VAL;
  }
  // clang-format on
}

NodeId Graph::add(Node node) {
  if (model.nodes.size() == kMaxNodes)
    throw GiveUp{"the program has more than " + std::to_string(kMaxNodes) + " values"};
  node.place = here;
  node.magnitude = boundOf(node);
  model.nodes.push_back(std::move(node));
  return model.nodes.size() - 1;
}

NodeId Graph::addPure(Node node) {
  if (llvm::any_of(node.operands, [&](NodeId id) { return model.nodes[id].place != kTop; }))
    return add(std::move(node));
  std::vector<int64_t> key = {static_cast<int64_t>(node.kind), static_cast<int64_t>(node.type.kind),
                              node.type.width, node.label[0], node.label[1]};
  llvm::append_range(key, node.operands);
  auto [entry, isNew] = atTop.try_emplace(std::move(key));
  if (isNew)
    model.nodes[entry->second = add(std::move(node))].place = kTop;
  return entry->second;
}

NodeId Graph::constant(kernel::ScalarType type, uint64_t bits) {
  return addPure({Kind::Constant, type, kTop, {static_cast<int64_t>(bits & type.mask())}});
}

std::optional<int64_t> Graph::literalOf(NodeId node) const {
  if (node == kNone || model.nodes[node].kind != Kind::Constant)
    return std::nullopt;
  return model.nodes[node].type.toSigned(model.nodes[node].label[0]);
}

NodeId Graph::scalar(kernel::ScalarOp op, kernel::ScalarType type, llvm::ArrayRef<NodeId> operands,
                     int64_t flags) {
  Node node{Kind::Scalar, type, kTop, {static_cast<int64_t>(op), flags}};
  node.operands.assign(operands.begin(), operands.end());
  return addPure(std::move(node));
}

NodeId Graph::both(NodeId a, NodeId b) {
  return a == kNone ? b : b == kNone ? a : scalar(And, kTruth, {a, b});
}

NodeId Graph::select(NodeId condition, NodeId then, NodeId otherwise) {
  return addPure({Kind::Select, model.nodes[then].type, kTop, {}, {condition, then, otherwise}});
}

NodeId Graph::affine(AffineKind kind, NodeId a, NodeId b) {
  if (a == kNone || b == kNone)
    return kNone;
  if (auto known = divisions.find(a); known != divisions.end() && known->second.divisor == b &&
                                      (kind == AffineKind::FloorDiv || kind == AffineKind::Mod))
    return kind == AffineKind::Mod ? known->second.remainder : known->second.quotient;
  std::optional<int64_t> left = literalOf(a), right = literalOf(b);
  if (left && right)
    if (int64_t value = *left;
        kernel::applyAffine(kind, value, *right) == kernel::AffineFault::None)
      return index(value);
  int64_t neutral = kind == AffineKind::Add ? 0 : 1;
  if (right == neutral && kind != AffineKind::Mod)
    return a;
  if (left == neutral && (kind == AffineKind::Add || kind == AffineKind::Mul))
    return b;
  return addPure({Kind::Affine, kIndex, kTop, {static_cast<int64_t>(kind)}, {a, b}});
}

PlaceId Graph::narrowed(const Set &condition) {
  model.places.push_back({coalesced(symbols.withoutNegativeSizes(place().domain & condition)),
                          place().loops, place().guard});
  return model.places.size() - 1;
}

Hazard *Graph::undefinedIf(const Set &condition) {
  if (!condition)
    return nullptr;
  Set instances = symbols.withoutNegativeSizes(condition & place().domain);
  if (model.aborts)
    instances = atSizes(instances, outside(model.aborts));
  if (isEmpty(instances))
    return nullptr;
  return &model.hazards.emplace_back(Hazard{instances, place().guard == kNone, here});
}

void Graph::undefinedUnless(NodeId condition, const char *what) {
  if (condition != kNone)
    undefinedIf(outside(decide(condition, what).holds));
}

Form Graph::decide(NodeId node, const char *what) {
  std::optional<Form> form = node == kNone ? std::nullopt : forms.force(node, here);
  if (!form)
    throw GiveUp{what + std::string(" is not affine")};
  undefinedIf(form->poison);
  return std::move(*form);
}

Form Graph::withoutPoison(NodeId node, const char *what) {
  Form form = decide(node, what);
  if (form.poison)
    throw GiveUp{what + std::string(" may be poison")};
  return form;
}

int64_t Graph::decideConstant(NodeId node, const char *what) {
  std::optional<int64_t> value = literalOf(node);
  if (!value)
    value = toInt64(constantOf(decide(node, what).value));
  if (!value)
    throw GiveUp{what + std::string(" is not constant")};
  return *value;
}

} // namespace nestfuzz::polyhedral
