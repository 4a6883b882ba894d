// Proves that instances of two models' nodes have the same values.
//
// A claim is a relation between the instances of a node of the original and those of a node of the
// result. It holds of two operations if they are the same and it holds of their operands, and of a
// load if it holds of what the load reads. Each such step goes back in time, so by induction any
// set of claims that is closed under the steps is true. Around a loop the steps would never end, so
// the claim on a pair of operations is widened to its affine hull: from
//
//   { [i, n - 1] -> [ii, kk, i, n - 1] }  and  { [i, n - 2] -> [ii, kk, i, n - 2] }
//
// comes { [i, k] -> [ii, kk, i, k] }. That is only a guess, and is checked like any other claim.
#pragma once

#include "oracles/proof/polyhedral/dataflow.h"
#include "oracles/proof/polyhedral/forms.h"

#include <set>

namespace nestfuzz::polyhedral {

/// A model, with what is derived from it on demand.
struct Subject {
  Subject(Side side, Symbols &symbols) : model{side}, forms(model, symbols), dataflow(model) {}

  Model model;
  Forms forms;
  Dataflow dataflow;
};

class Matching {
public:
  /// Is given the sizes at which a claim fails, and returns whether to go on.
  using Listener = llvm::function_ref<bool(const Set &sizes)>;

  Matching(Subject &original, Subject &result, Listener onFailure)
      : original(original), result(result), onFailure(onFailure) {}

  void claim(NodeId a, NodeId b, const Map &pairs);
  /// For the nodes of a symbol, whose forms only restate the claim.
  void claimByDefinition(NodeId a, NodeId b);
  /// Follows the claims until they are closed; false if the listener stopped it.
  bool close();
  /// The instances of a trap of the result that repeat one of the original; null for none.
  Set repeatedInstancesOf(NodeId trap) const { return repeated.lookup(trap); }

  /// The pairs that made a guess grow. A false one makes it fail at other sizes than its own.
  std::vector<Set> growths;
  /// How many claims on each pair are followed as they are, before a guess stands for the rest.
  /// That is slower, but the failures that they lead to come first, and are no artefacts.
  unsigned exactClaims = 0;

private:
  using Pair = std::pair<NodeId, NodeId>;
  using Visited = llvm::SmallDenseSet<Pair, 8>;
  struct Guess {
    /// Over the features of the original's instance, and then the result's coordinates.
    Set hull;
    std::vector<Formula> equalities;
  };

  void compare(NodeId a, NodeId b, const Map &wider, Visited &visited);
  void compareByDefinition(NodeId a, NodeId b, const Map &pairs, Visited &visited);
  void compareForms(NodeId a, NodeId b, const Map &pairs);
  void compareOperations(NodeId a, NodeId b, const Map &pairs, Visited &visited);
  void followLoads(NodeId a, NodeId b, const Map &pairs);
  bool followChoice(NodeId a, NodeId b, const Map &pairs);
  bool areCrossed(const Node &a, const Node &b) const;
  bool needsGuess(NodeId a, NodeId b);
  bool isOnCycleOfCopies(Subject &subject, NodeId load);
  Map featuresOf(NodeId a) const;
  void widen(NodeId a, NodeId b, const Map &pairs);
  void fail(const Map &pairs);

  Subject &original, &result;
  Listener onFailure;
  bool isStopped = false;
  std::map<Pair, unsigned> claims;
  std::map<Pair, Guess> guesses;
  /// Guesses that have grown since they were last checked.
  std::set<Pair> unchecked;
  std::map<std::pair<Side, NodeId>, bool> cyclesOfCopies;
  llvm::DenseMap<NodeId, Set> repeated;
};

} // namespace nestfuzz::polyhedral
