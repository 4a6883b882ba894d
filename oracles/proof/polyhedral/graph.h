// Adds nodes, places and hazards to a model, at a current place.
#pragma once

#include "oracles/proof/polyhedral/forms.h"

#include <map>

namespace nestfuzz::polyhedral {

using Nodes = llvm::SmallVector<NodeId, 4>;

inline constexpr kernel::ScalarType kIndex = {kernel::ScalarKind::Index, 64};
inline constexpr kernel::ScalarType kTruth = {kernel::ScalarKind::Integer, 1};

class Graph {
public:
  Graph(Model &model, Forms &forms, Symbols &symbols);

  /// At the current place.
  NodeId add(Node node);
  /// For what is a function of its operands alone, and may be computed anywhere.
  NodeId addPure(Node node);

  NodeId constant(kernel::ScalarType type, uint64_t bits);
  NodeId index(int64_t value) { return constant(kIndex, value); }
  NodeId poison(kernel::ScalarType type) { return addPure({Node::Kind::Poison, type}); }
  NodeId scalar(kernel::ScalarOp op, kernel::ScalarType type, llvm::ArrayRef<NodeId> operands,
                int64_t flags = 0);
  NodeId both(NodeId a, NodeId b);
  NodeId select(NodeId condition, NodeId then, NodeId otherwise);
  NodeId affine(kernel::AffineKind kind, NodeId a, NodeId b);
  NodeId sum(NodeId a, NodeId b) { return affine(kernel::AffineKind::Add, a, b); }
  NodeId product(NodeId a, NodeId b) { return affine(kernel::AffineKind::Mul, a, b); }
  std::optional<int64_t> literalOf(NodeId node) const;
  /// A bound on the absolute value of an integer.
  double magnitudeOf(NodeId node) const;

  const Place &place() const { return model.places[here]; }
  unsigned depth() const { return dimensionsOf(place().domain); }
  /// The current guard, or else true.
  NodeId guard() { return place().guard == kNone ? constant(kTruth, 1) : place().guard; }
  /// A part of the current place.
  PlaceId narrowed(const Set &condition);

  /// Notes that the run is undefined at those instances of the current place.
  Hazard *undefinedIf(const Set &condition);
  void undefinedUnless(NodeId condition, const char *what);
  /// The form of an integer that chooses a path or an address, which poison must not.
  Form decide(NodeId node, const char *what);
  /// The same where poison would only spread.
  Form withoutPoison(NodeId node, const char *what);
  int64_t decideConstant(NodeId node, const char *what);

  Model &model;
  Forms &forms;
  Symbols &symbols;
  Context &isl;
  PlaceId here = kTop;
  /// For values that are not negative, and whose parts are known though they are not affine.
  struct Division {
    NodeId divisor, quotient, remainder;
  };
  llvm::DenseMap<NodeId, Division> divisions;

private:
  double boundOf(const Node &node) const;

  std::map<std::vector<int64_t>, NodeId> atTop;
};

} // namespace nestfuzz::polyhedral
