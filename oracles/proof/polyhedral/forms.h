// Finds the integers of a model that are piecewise quasi-affine in the coordinates and the symbols.
#pragma once

#include "oracles/proof/polyhedral/symbols.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace nestfuzz::polyhedral {

/// A node's value, at the points of the place that it was asked for.
struct Form {
  /// For an integer wider than i1: the value modulo 2^width.
  Formula value;
  /// For an i1: where it is true.
  Set holds;
  /// Whether `value` is the signed value itself.
  bool isExact = true;
  /// Where it is poison instead; null for nowhere.
  Set poison;
};

class Forms {
public:
  Forms(const Model &model, Symbols &symbols) : model(model), symbols(symbols), isl(symbols.isl) {}

  /// `place` is the node's, or lies within it.
  std::optional<Form> at(NodeId node, PlaceId place);
  std::optional<Form> of(NodeId node) { return at(node, model.nodes[node].place); }
  /// The same with wrap-around worked out, so that it is exact.
  std::optional<Form> signedAt(NodeId node, PlaceId place);
  /// The same, but makes symbols of values from outside all loops where that helps.
  std::optional<Form> force(NodeId node, PlaceId place);
  /// Whether `set` has a point of `place` for some sizes.
  bool isPossible(const Set &set, PlaceId place) const;

private:
  std::optional<Form> compute(NodeId id);
  std::optional<Form> makeSymbol(NodeId id);
  std::string shapeOf(NodeId id, unsigned levels) const;
  std::optional<Form> ofLeaf(const Node &node);
  std::optional<Form> ofAffine(const Node &node);
  std::optional<Form> ofSelect(const Node &node);

  // ---- integer_forms.cc ----
  enum class Reading : uint8_t { Modular, Signed, Unsigned };
  std::optional<Form> operand(const Node &node, unsigned index, Reading reading);
  std::optional<Form> ofScalar(const Node &node);
  std::optional<Form> ofLogic(const Node &node);
  std::optional<Form> ofResize(const Node &node);
  std::optional<Form> ofArithmetic(const Node &node, Reading reading);
  std::optional<Form> withOverflowFlags(const Node &node);
  Formula apply(const Node &node, const Formula &a, const Formula &b);

  /// The least value that `reading` gives an integer of `width` bits, and one past the greatest.
  std::pair<Formula, Formula> rangeOf(unsigned width, Reading reading, PlaceId place) const;
  Formula wrapped(const Formula &value, unsigned width, Reading reading, PlaceId place) const;
  unsigned depthOf(PlaceId place) const { return dimensionsOf(model.places[place].domain); }

  const Model &model;
  Symbols &symbols;
  Context &isl;
  llvm::DenseMap<NodeId, std::optional<Form>> known;
  /// Nodes that have no form even by force.
  llvm::DenseSet<NodeId> hopeless;
  bool isForcing = false;
};

} // namespace nestfuzz::polyhedral
