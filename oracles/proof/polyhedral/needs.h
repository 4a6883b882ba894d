// The iterations that some values depend on, at fixed sizes.
#pragma once

#include "oracles/proof/polyhedral/matching.h"

#include "llvm/ADT/SetVector.h"

namespace nestfuzz::polyhedral {

/// The values of an induction variable that are run. None are, if `first` is above `last`.
struct Span {
  int64_t first = 0, last = -1;
};

/// The part of one program that is run.
using Spans = std::map<std::pair<const kernel::Instruction *, unsigned>, Span>;

Span spanOf(const Set &set, unsigned dimension);
/// Whether a loop's start can be moved without changing the values that follow.
bool canStartLater(const kernel::Instruction &loop, unsigned dimension);

/// Follows the dataflow backwards, with a box around the needed instances of each load.
class Needs {
public:
  Needs(Subject &subject, Context &isl, Set sizes)
      : subject(subject), model(subject.model), isl(isl), sizes(std::move(sizes)) {}

  void needValue(NodeId value, const Set &instances);
  void needPlace(PlaceId place, const Set &instances);
  /// Adds all that those values depend on to `spans`.
  void close();
  /// The cells that an access touches when its loops keep to their spans; null for none.
  Set cellsOf(const Access &access) const;

  Spans spans;

private:
  struct Side {
    Span span;
    unsigned downs = 0, ups = 0;
  };

  Set instancesIn(NodeId load) const;
  void needLoad(NodeId load, const Set &instances);

  Subject &subject;
  const Model &model;
  Context &isl;
  Set sizes;
  std::map<NodeId, std::vector<Side>> boxes;
  llvm::SetVector<NodeId> open;
};

} // namespace nestfuzz::polyhedral
