// The cells of one buffer, as terms.
#pragma once

#include "oracles/proof/equivalence/values.h"

#include <functional>

namespace nestfuzz::equivalence {

/// The last write to each address term, over some initial contents. Addresses that differ by a
/// constant are told apart without a search.
class Contents {
public:
  using Initial = std::function<Lane(Term address)>;

  Contents() = default;
  explicit Contents(Initial initial) : initial(std::move(initial)) {}

  Lane read(Problem &problem, Term address) const;
  /// Writes if `condition` holds.
  void write(Problem &problem, Term condition, Term address, Lane lane);

  /// The same contents before any write.
  Contents untouched() const { return Contents(initial); }
  /// Where this and `other`, which started alike, may differ in value or in poison.
  std::vector<Term> findSuspects(const Contents &other) const;

private:
  struct Write {
    /// False once a later write has the same address.
    Term address;
    Lane lane;
  };

  Initial initial;
  /// Oldest first. Those from `runStart` on have the base `runBase`.
  std::vector<Write> writes;
  size_t runStart = 0;
  Term runBase = Term::False;
  llvm::DenseMap<Term, size_t> positions;
};

} // namespace nestfuzz::equivalence
