#include "oracles/proof/polyhedral/matching.h"

namespace nestfuzz::polyhedral {
namespace {

using Kind = Node::Kind;

bool haveSameType(const Node &a, const Node &b) {
  return a.type.isFloat() || b.type.isFloat() ? a.type == b.type : a.type.width == b.type.width;
}

/// The result may drop a flag that only makes poison.
bool doesTheSame(const Node &a, const Node &b) {
  constexpr int64_t kPoisoning = kernel::kNoSignedWrap | kernel::kNoUnsignedWrap | kernel::kExact;
  int64_t dropped = a.kind == Kind::Scalar ? a.label[1] & ~b.label[1] & kPoisoning : 0;
  return a.kind == b.kind && haveSameType(a, b) && a.label[0] == b.label[0] &&
         a.label[1] == (b.label[1] | dropped) && a.operands.size() == b.operands.size();
}

bool isCommutative(const Node &node) {
  using enum kernel::ScalarOp;
  return node.kind == Kind::Scalar &&
         llvm::is_contained({Add, Mul, And, Or, Xor, MinS, MinU, MaxS, MaxU, Eq, Ne, AddF, MulF},
                            node.op());
}

/// The condition of a Select, if it is affine.
std::optional<Form> choiceOf(Subject &subject, NodeId id) {
  const Node &node = subject.model.nodes[id];
  return node.kind == Kind::Select ? subject.forms.at(node.operands[0], node.place) : std::nullopt;
}

Map withOriginalIn(const Map &pairs, const Set &set) {
  return call(isl_map_intersect_domain, pairs, set);
}

Map withResultIn(const Map &pairs, const Set &set) {
  return call(isl_map_intersect_range, pairs, set);
}

} // namespace

void Matching::fail(const Map &pairs) {
  if (!isStopped && !isEmpty(pairs))
    isStopped = !onFailure(call(isl_map_params, pairs));
}

void Matching::claim(NodeId a, NodeId b, const Map &pairs) {
  if (isStopped || isEmpty(pairs))
    return;
  Visited visited;
  if (needsGuess(a, b) && claims[{a, b}]++ >= exactClaims)
    widen(a, b, projected(pairs, original.model.depthOf(a), result.model.depthOf(b)));
  else
    compare(a, b, pairs, visited);
}

void Matching::claimByDefinition(NodeId a, NodeId b) {
  Visited visited;
  compareByDefinition(
      a, b,
      call(isl_map_from_domain_and_range, original.model.domainOf(a), result.model.domainOf(b)),
      visited);
}

/// Every endless series of steps passes such pairs.
bool Matching::needsGuess(NodeId a, NodeId b) {
  if (isOnCycleOfCopies(original, a) || isOnCycleOfCopies(result, b))
    return true;
  const Node &left = original.model.nodes[a], &right = result.model.nodes[b];
  return left.isOperation() && doesTheSame(left, right) && !left.operands.empty() &&
         !(original.forms.of(a) && result.forms.of(b)) && !choiceOf(original, a) &&
         !choiceOf(result, b);
}

/// Whether the load may read what it has read before, with no operation in between.
bool Matching::isOnCycleOfCopies(Subject &subject, NodeId load) {
  if (subject.model.nodes[load].kind != Kind::Load)
    return false;
  auto [entry, isNew] = cyclesOfCopies.try_emplace({subject.model.side, load}, false);
  llvm::SmallVector<NodeId> open = {load};
  llvm::SmallDenseSet<NodeId, 8> seen;
  while (isNew && !open.empty()) {
    NodeId id = open.pop_back_val();
    const Node &node = subject.model.nodes[id];
    llvm::SmallVector<NodeId> next;
    if (node.kind == Kind::Load)
      for (const Source &source : subject.dataflow.sourcesOf(id))
        next.push_back(source.node);
    else if (choiceOf(subject, id))
      next = {node.operands[1], node.operands[2]};
    for (NodeId source : next)
      if (seen.insert(source).second)
        open.push_back(source);
    entry->second = seen.contains(load);
  }
  return entry->second;
}

/// An instance's coordinates, and the starts of its loops that are not linear in them.
Map Matching::featuresOf(NodeId a) const {
  const Place &place = original.model.places[original.model.nodes[a].place];
  Map features;
  for (LoopId loop : place.loops)
    if (const Formula &start = original.model.loops[loop].start)
      features = call(isl_map_flat_range_product, features ? features : identityOn(place.domain),
                      call(isl_map_from_pw_aff, lifted(start, dimensionsOf(place.domain))));
  return features;
}

void Matching::widen(NodeId a, NodeId b, const Map &pairs) {
  Map features = featuresOf(a);
  Set points = flattened(features ? call(isl_map_apply_domain, pairs, features) : pairs);
  Guess &guess = guesses[{a, b}];
  bool isCovered = static_cast<bool>(guess.hull);
  for (const Formula &equality : guess.equalities) {
    if (Set beyond = points & call(isl_pw_aff_non_zero_set, equality); !isEmpty(beyond)) {
      growths.push_back(std::move(beyond));
      isCovered = false;
    }
  }
  if (isCovered)
    return;
  auto hull =
      call(isl_basic_set_remove_divs, call(isl_set_affine_hull, either(guess.hull, points)));
  auto constraints = call(isl_basic_set_get_constraint_list, hull.get());
  guess = {call(isl_set_universe, call(isl_basic_set_get_space, hull.get()))};
  for (unsigned index = call(isl_constraint_list_size, constraints.get()); index-- > 0;) {
    auto constraint = call(isl_constraint_list_get_at, constraints.get(), index);
    if (!call(isl_constraint_is_equality, constraint.get()))
      continue;
    guess.equalities.push_back(
        call(isl_pw_aff_from_aff, call(isl_constraint_get_aff, constraint.get())));
    guess.hull = call(isl_set_add_constraint, guess.hull, constraint);
  }
  unchecked.emplace(a, b);
}

bool Matching::close() {
  // Sweeps from the end of the programs, so that a guess hears from all its users first.
  std::optional<Pair> last;
  while (!unchecked.empty() && !isStopped) {
    auto next = last ? unchecked.lower_bound(*last) : unchecked.end();
    last = *std::prev(next == unchecked.begin() ? unchecked.end() : next);
    unchecked.erase(*last);
    auto [a, b] = *last;
    const Set &hull = guesses[*last].hull;
    Map pairs = call(isl_map_move_dims, call(isl_map_from_range, hull), isl_dim_in, 0, isl_dim_out,
                     0, dimensionsOf(hull) - result.model.depthOf(b));
    Map features = featuresOf(a);
    pairs = features ? call(isl_map_apply_range, features, pairs)
                     : withOriginalIn(pairs, original.model.domainOf(a));
    Visited visited;
    compare(a, b, withResultIn(pairs, result.model.domainOf(b)), visited);
  }
  return !isStopped;
}

/// `wider` may have the coordinates of loops within those of the nodes. `visited` are the pairs of
/// nodes that were compared under it.
void Matching::compare(NodeId a, NodeId b, const Map &wider, Visited &visited) {
  const Node &left = original.model.nodes[a], &right = result.model.nodes[b];
  bool isLeaf =
      left.kind == Kind::Constant || left.kind == Kind::Argument || left.kind == Kind::Size;
  if (isStopped || left.kind == Kind::Poison || (isLeaf && doesTheSame(left, right)) ||
      !visited.insert({a, b}).second)
    return;
  Map pairs = projected(wider, original.model.depthOf(a), result.model.depthOf(b));
  if (haveSameType(left, right) && original.forms.of(a) && result.forms.of(b))
    compareForms(a, b, pairs);
  else
    compareByDefinition(a, b, pairs, visited);
}

void Matching::compareByDefinition(NodeId a, NodeId b, const Map &pairs, Visited &visited) {
  const Node &left = original.model.nodes[a], &right = result.model.nodes[b];
  if (!haveSameType(left, right))
    return fail(pairs);
  if (followChoice(a, b, pairs))
    return;
  if (left.kind == Kind::Load || right.kind == Kind::Load)
    return followLoads(a, b, pairs);
  if (left.kind == Kind::Uninitialised) {
    // `and` with 0 makes it defined, but not so poison.
    if (right.kind == Kind::Uninitialised || !result.dataflow.mayBeUndefined(b))
      return;
  } else if (left.kind == Kind::Input && doesTheSame(left, right)) {
    for (unsigned dimension = original.model.depthOf(a); dimension-- > 0;)
      for (auto order : {isl_map_order_lt, isl_map_order_gt})
        fail(call(order, pairs, isl_dim_in, dimension, isl_dim_out, dimension));
    return;
  } else if (left.isOperation() && doesTheSame(left, right)) {
    return compareOperations(a, b, pairs, visited);
  }
  fail(pairs);
}

void Matching::compareForms(NodeId a, NodeId b, const Map &pairs) {
  auto differing = [&](const Form &left, const Form &right) {
    Map apart = left.holds
                    ? withResultIn(withOriginalIn(pairs, left.holds), outside(right.holds)) |
                          withResultIn(withOriginalIn(pairs, outside(left.holds)), right.holds)
                    : pairs & (call(isl_pw_aff_lt_map, left.value, right.value) |
                               call(isl_pw_aff_gt_map, left.value, right.value));
    if (right.poison)
      apart = apart | withResultIn(pairs, right.poison);
    return left.poison ? call(isl_map_subtract_domain, apart, left.poison) : apart;
  };
  if (!isEmpty(differing(*original.forms.of(a), *result.forms.of(b))))
    fail(differing(*original.forms.signedAt(a, original.model.nodes[a].place),
                   *result.forms.signedAt(b, result.model.nodes[b].place)));
}

/// A guess, from a glance at the operands.
bool Matching::areCrossed(const Node &a, const Node &b) const {
  auto glance = [](const Model &model, NodeId id) {
    const Node &node = model.nodes[id];
    if (node.kind != Kind::Load)
      return std::pair(node.kind, node.kind == Kind::Variable ? 0 : node.label[0]);
    BufferId buffer = model.accesses[node.label[0]].buffer;
    bool isOuter = model.nodes[model.buffers[buffer].initial].kind == Kind::Input;
    return std::pair(node.kind, isOuter ? int64_t{buffer} : -1);
  };
  auto alike = [&](size_t left, size_t right) {
    return glance(original.model, a.operands[left]) == glance(result.model, b.operands[right]);
  };
  return isCommutative(a) && !alike(0, 0) && !alike(1, 1) && alike(0, 1) && alike(1, 0);
}

void Matching::compareOperations(NodeId a, NodeId b, const Map &pairs, Visited &visited) {
  const Node &left = original.model.nodes[a], &right = result.model.nodes[b];
  if (llvm::is_contained(result.model.traps, b))
    repeated[b] = either(repeated.lookup(b), call(isl_map_range, pairs));
  size_t crossing = areCrossed(left, right) ? 1 : 0;
  for (auto [index, operand] : llvm::enumerate(left.operands))
    compare(operand, right.operands[index ^ crossing], pairs, visited);
}

/// Where both are loads they step together, which keeps two chains of copies in line.
void Matching::followLoads(NodeId a, NodeId b, const Map &pairs) {
  auto followResult = [&](NodeId source, const Map &earlier) {
    if (result.model.nodes[b].kind != Kind::Load)
      return claim(source, b, earlier);
    if (!isEmpty(earlier))
      for (const Source &other : result.dataflow.sourcesOf(b))
        claim(source, other.node, call(isl_map_apply_range, earlier, other.instances));
  };
  if (original.model.nodes[a].kind != Kind::Load)
    return followResult(a, pairs);
  for (const Source &source : original.dataflow.sourcesOf(a))
    followResult(source.node, call(isl_map_apply_domain, pairs, source.instances));
}

bool Matching::followChoice(NodeId a, NodeId b, const Map &pairs) {
  if (std::optional<Form> choice = choiceOf(original, a)) {
    Map defined = choice->poison ? withOriginalIn(pairs, outside(choice->poison)) : pairs;
    const Node &node = original.model.nodes[a];
    claim(node.operands[1], b, withOriginalIn(defined, choice->holds));
    claim(node.operands[2], b, withOriginalIn(defined, outside(choice->holds)));
    return true;
  }
  std::optional<Form> choice = choiceOf(result, b);
  if (!choice)
    return false;
  if (choice->poison)
    fail(withResultIn(pairs, choice->poison));
  const Node &node = result.model.nodes[b];
  claim(a, node.operands[1], withResultIn(pairs, choice->holds));
  claim(a, node.operands[2], withResultIn(pairs, outside(choice->holds)));
  return true;
}

} // namespace nestfuzz::polyhedral
