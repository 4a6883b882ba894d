#include "oracles/proof/polyhedral/dataflow.h"

#include "llvm/ADT/SetVector.h"

#include <isl/flow.h>

#include <memory>

namespace nestfuzz::polyhedral {
namespace {

using Kind = Node::Kind;

unsigned commonLoops(const Place &a, const Place &b) {
  return std::ranges::mismatch(a.loops, b.loops).in1 - a.loops.begin();
}

/// An access, as isl's callbacks see it.
struct Party {
  AccessId id;
  const Place *place;
};

int levelBefore(void *first, void *second) {
  const Party &a = *static_cast<Party *>(first), &b = *static_cast<Party *>(second);
  return static_cast<int>(2 * commonLoops(*a.place, *b.place)) + (a.id < b.id ? 1 : 0);
}

bool mayGivePoison(const Model &model, const Node &node) {
  using enum kernel::ScalarOp;
  if (node.kind != Kind::Scalar)
    return node.kind == Kind::Poison || node.kind == Kind::Uninitialised ||
           node.kind == Kind::Uninterpreted;
  if (node.label[1] != 0 || node.op() == FloatToSigned || node.op() == FloatToUnsigned)
    return true;
  if (node.op() != Shl && node.op() != ShrS && node.op() != ShrU)
    return false;
  const Node &amount = model.nodes[node.operands[1]];
  return amount.kind != Kind::Constant || static_cast<uint64_t>(amount.label[0]) >= node.type.width;
}

} // namespace

const std::vector<Source> &Dataflow::sourcesOf(NodeId load) {
  if (auto known = sources.find(load); known != sources.end())
    return known->second;
  auto id = static_cast<AccessId>(model.nodes[load].label[0]);
  const Access &access = model.accesses[id];
  const Buffer &buffer = model.buffers[access.buffer];
  Party sink{id, &model.places[access.place]};
  std::vector<Party> stores;
  for (AccessId store : buffer.stores) {
    const Place &place = model.places[model.accesses[store].place];
    if (store < id || commonLoops(place, *sink.place) > 0)
      stores.push_back({store, &place});
  }

  std::vector<Source> found;
  auto add = [&](NodeId node, AccessId store, const Map &instances) {
    if (!isEmpty(instances))
      found.push_back(
          {node,
           call(isl_map_coalesce, projected(instances, model.depthOf(load), model.depthOf(node))),
           store, instances});
  };
  Map unwritten = access.cells;
  if (!stores.empty()) {
    isl_access_info *info = isl_access_info_alloc(access.cells.copy(), &sink, levelBefore,
                                                  static_cast<int>(stores.size()));
    for (Party &store : stores)
      info = isl_access_info_add_source(info, model.accesses[store.id].cells.copy(), 1, &store);
    std::unique_ptr<isl_flow, decltype(&isl_flow_free)> flow(isl_access_info_compute_flow(info),
                                                             isl_flow_free);
    std::vector<std::pair<AccessId, Map>> flows;
    auto collect = [](isl_map *toSink, int, void *store, void *into) {
      if (!toSink)
        return isl_stat_error;
      static_cast<decltype(flows) *>(into)->emplace_back(static_cast<Party *>(store)->id, toSink);
      return isl_stat_ok;
    };
    if (isl_flow_foreach(flow.get(), collect, &flows) != isl_stat_ok)
      throw IslFailure{};
    for (const auto &[store, toSink] : flows)
      add(model.accesses[store].stored, store, call(isl_map_reverse, toSink));
    unwritten = call(isl_flow_get_no_source, flow.get(), 1);
  }
  add(buffer.initial, kNone, unwritten);
  return sources[load] = std::move(found);
}

bool Dataflow::mayBeUndefined(NodeId node) {
  return reaches(node, [&](const Node &source) { return mayGivePoison(model, source); });
}

bool Dataflow::mayReadUndefined(NodeId node) {
  return reaches(node, [](const Node &source) {
    return source.kind == Kind::Poison || source.kind == Kind::Uninitialised;
  });
}

bool Dataflow::reaches(NodeId node, llvm::function_ref<bool(const Node &)> isSought) {
  llvm::SetVector<NodeId> reached;
  reached.insert(node);
  for (size_t next = 0; next < reached.size(); ++next) {
    const Node &current = model.nodes[reached[next]];
    if (isSought(current))
      return true;
    reached.insert(current.operands.begin(), current.operands.end());
    if (current.kind == Kind::Load)
      for (const Source &source : sourcesOf(reached[next]))
        reached.insert(source.node);
  }
  return false;
}

std::vector<Hazard> findRaces(const Model &model) {
  std::vector<Hazard> races;
  auto isParallel = [&](LoopId loop) { return model.loops[loop].isParallel; };
  for (auto [id, access] : llvm::enumerate(model.accesses)) {
    const Place &place = model.places[access.place];
    const Buffer &buffer = model.buffers[access.buffer];
    if (buffer.isVariable || llvm::none_of(place.loops, isParallel))
      continue;
    for (AccessId store : buffer.stores) {
      const Access &rival = model.accesses[store];
      const Place &rivalPlace = model.places[rival.place];
      unsigned common = commonLoops(place, rivalPlace);
      if ((access.stored != kNone && store < id) ||
          llvm::none_of(llvm::ArrayRef(place.loops).take_front(common), isParallel))
        continue;
      Map pairs = call(isl_map_apply_range, access.cells, call(isl_map_reverse, rival.cells));
      for (unsigned level = 0; level < common; ++level) {
        if (isParallel(place.loops[level])) {
          Map apart = call(isl_map_order_lt, pairs, isl_dim_in, level, isl_dim_out, level) |
                      call(isl_map_order_gt, pairs, isl_dim_in, level, isl_dim_out, level);
          if (!isEmpty(apart))
            races.push_back({flattened(apart), place.guard == kNone && rivalPlace.guard == kNone,
                             access.place, static_cast<AccessId>(id), store});
        }
        pairs = call(isl_map_equate, pairs, isl_dim_in, level, isl_dim_out, level);
      }
    }
  }
  return races;
}

} // namespace nestfuzz::polyhedral
