#include "oracles/proof/polyhedral/needs.h"

#include "oracles/kernel/typed.h"

#include <isl/ilp.h>

namespace nestfuzz::polyhedral {
namespace {

using Kind = Node::Kind;

/// A bound that has moved this often is dropped.
constexpr unsigned kMovesOfABound = 4;

Set outerPart(const Set &set, unsigned depth) {
  return call(isl_set_project_out, set, isl_dim_set, depth, dimensionsOf(set) - depth);
}

} // namespace

Span spanOf(const Set &set, unsigned dimension) {
  if (isEmpty(set))
    return {};
  std::optional<int64_t> first = toInt64(call(isl_set_dim_min_val, set, dimension));
  std::optional<int64_t> last = toInt64(call(isl_set_dim_max_val, set, dimension));
  if (!first || !last || *last == INT64_MAX)
    throw GiveUp{"a subscript has more than 64 bits"};
  return {*first, *last};
}

bool canStartLater(const kernel::Instruction &loop, unsigned dimension) {
  kernel::LoopBounds bounds = kernel::Loop{loop}.bounds(dimension);
  return bounds.lower.size() == 1 || bounds.step.asConstant() == 1;
}

void Needs::needValue(NodeId value, const Set &instances) {
  llvm::SetVector<NodeId> reached;
  reached.insert(value);
  for (size_t next = 0; next < reached.size(); ++next) {
    const Node &node = model.nodes[reached[next]];
    reached.insert(node.operands.begin(), node.operands.end());
    if (node.kind == Kind::Load)
      needLoad(reached[next], outerPart(instances, model.depthOf(reached[next])));
  }
}

void Needs::needPlace(PlaceId place, const Set &instances) {
  for (auto [level, id] : llvm::enumerate(model.places[place].loops)) {
    const Loop &loop = model.loops[id];
    Span span = spanOf(call(isl_set_apply, outerPart(instances, level + 1),
                            call(isl_map_from_pw_aff, loop.variable)),
                       0);
    if (span.first > span.last)
      return;
    auto [known, isNew] = spans.try_emplace({loop.instruction, loop.dimension}, span);
    known->second = {std::min(span.first, known->second.first),
                     std::max(span.last, known->second.last)};
  }
}

void Needs::close() {
  while (!open.empty()) {
    NodeId load = open.pop_back_val();
    Set instances = instancesIn(load);
    for (const Source &source : subject.dataflow.sourcesOf(load))
      if (source.store != kNone)
        needValue(source.node, call(isl_set_apply, instances, source.instances));
  }
  for (NodeId load : llvm::make_first_range(boxes)) {
    Set instances = instancesIn(load);
    needPlace(model.nodes[load].place, instances);
    for (const Source &source : subject.dataflow.sourcesOf(load))
      if (source.store != kNone)
        needPlace(model.accesses[source.store].place,
                  call(isl_set_apply, instances, source.storeInstances));
  }
}

Set Needs::cellsOf(const Access &access) const {
  const Place &place = model.places[access.place];
  Set instances = atSizes(place.domain, sizes);
  unsigned depth = dimensionsOf(instances);
  for (LoopId id : place.loops) {
    const Loop &loop = model.loops[id];
    auto found = spans.find({loop.instruction, loop.dimension});
    if (found == spans.end())
      return {};
    Formula variable = lifted(loop.variable, depth);
    instances = instances & (variable <= isl.constant(depth, found->second.last));
    if (canStartLater(*loop.instruction, loop.dimension))
      instances = instances & (isl.constant(depth, found->second.first) <= variable);
  }
  Set cells = call(isl_set_apply, instances, access.cells);
  return call(isl_set_project_out, cells, isl_dim_set, 0,
              model.buffers[access.buffer].outerCoordinates);
}

Set Needs::instancesIn(NodeId load) const {
  Set set = atSizes(model.domainOf(load), sizes);
  for (auto [index, side] : llvm::enumerate(boxes.at(load))) {
    if (side.downs < kMovesOfABound)
      set = call(isl_set_lower_bound_val, set, isl_dim_set, index, isl.integer(side.span.first));
    if (side.ups < kMovesOfABound)
      set = call(isl_set_upper_bound_val, set, isl_dim_set, index, isl.integer(side.span.last));
  }
  return set;
}

void Needs::needLoad(NodeId load, const Set &instances) {
  if (isEmpty(instances))
    return;
  auto [box, hasGrown] = boxes.try_emplace(load);
  for (unsigned index = 0; index < dimensionsOf(instances); ++index) {
    Span span = spanOf(instances, index);
    Side &side = index < box->second.size() ? box->second[index] : box->second.emplace_back(span);
    if (span.first < side.span.first)
      hasGrown |= side.downs++ < kMovesOfABound;
    if (span.last > side.span.last)
      hasGrown |= side.ups++ < kMovesOfABound;
    side.span = {std::min(span.first, side.span.first), std::max(span.last, side.span.last)};
  }
  if (hasGrown)
    open.insert(load);
}

} // namespace nestfuzz::polyhedral
