// Which store each load reads, and which accesses race.
#pragma once

#include "oracles/proof/polyhedral/model.h"

#include <map>

namespace nestfuzz::polyhedral {

/// Some instances of a load give the value of `node`.
struct Source {
  NodeId node;
  /// From those instances to the node's.
  Map instances;
  /// The store between them, or kNone for the buffer's initial contents.
  AccessId store;
  Map storeInstances;
};

/// Exact dataflow, with parallel loops taken in order.
class Dataflow {
public:
  explicit Dataflow(const Model &model) : model(model) {}

  /// Each instance of the load has one.
  const std::vector<Source> &sourcesOf(NodeId load);
  /// False only if no instance of `node` is poison or uninitialised.
  bool mayBeUndefined(NodeId node);
  /// The same, if no operation makes poison of defined operands.
  bool mayReadUndefined(NodeId node);

private:
  bool reaches(NodeId node, llvm::function_ref<bool(const Node &)> isSought);

  const Model &model;
  std::map<NodeId, std::vector<Source>> sources;
};

/// Conflicts between different iterations of the parallel loops.
std::vector<Hazard> findRaces(const Model &model);

} // namespace nestfuzz::polyhedral
