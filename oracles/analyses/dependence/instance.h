// One arbitrary execution of each part of a function, as terms over its loops' counters.
#pragma once

#include "oracles/analyses/dependence/nest.h"
#include "oracles/proof/smt/view.h"

#include "llvm/ADT/DenseSet.h"

#include <map>

namespace nestfuzz::dependence {

using smt::Term;
using smt::TermList;

/// What the instances of one function have in common.
struct Universe {
  explicit Universe(const Nest &nest);

  /// A variable for something that is not modelled, such as a loaded value. It can take values
  /// that no run gives it, so it can help to prove independence but is no part of a witness.
  Term unmodelled(smt::Range range);
  bool isModelled(Term term) const;

  const Nest &nest;
  smt::Terms terms;
  /// For each argument: its value if it is an integer, or its sizes if it is a memref.
  std::vector<TermList> arguments;

private:
  llvm::DenseSet<Term> unmodelledVariables;
};

/// An integer, and the condition under which computing it is defined and gives no poison.
struct Number {
  Term value;
  Term isDefined = Term::True;
};

/// One of the views that a memref may be.
struct View {
  Term when = Term::True;
  Root root = kAnyRoot;
  /// Whether it may be of a buffer that an earlier iteration allocated.
  bool mayBeOld = false;
  smt::Layout layout;
  /// The number of elements in the buffer.
  Term extent = {};

  /// A dimension of the buffer, along which the view's dimension `runs` advances by `step`.
  struct Axis {
    Term origin, step;
    std::optional<unsigned> runs;
  };
  /// For a slice of a buffer whose elements are distinct. These compare elements without the
  /// products of unknowns that addresses have.
  std::optional<llvm::SmallVector<Axis, 3>> axes;
};
using Views = llvm::SmallVector<View, 1>;

/// An arbitrary element that an arbitrary execution of a site touches.
struct Touch {
  /// The site runs, and its subscripts are defined.
  Term happens;
  /// As written, for a load or a store.
  TermList subscripts;
  /// The element's: they differ from `subscripts` by a vector's lane.
  TermList element;
  /// Each `when` includes that the access is in bounds.
  Views views;
};

class Instance {
public:
  /// An instance with counters of its own.
  explicit Instance(Universe &universe) : Instance(universe, nullptr, 0) {}
  /// One that is in the same iteration as `first` on the `sharedLoops` outermost loops.
  Instance(Universe &universe, Instance *first, unsigned sharedLoops);

  const Touch &touch(const Site &site);
  /// The induction value of a Loop scope.
  Term induction(ScopeId loop) { return counterOf(loop).induction; }

private:
  struct Counter {
    Term induction;
    /// How many iterations came before, and how many there are.
    Term trip, tripCount;
    Term isInRange, hasDefinedBounds;
  };
  /// A value, and the condition under which another is the same.
  using Alternatives = llvm::SmallVector<std::pair<Term, kernel::ValueId>, 2>;

  bool isShared(ScopeId scope) const {
    return first && nest.scopes[scope].loops.size() <= sharedLoops;
  }

  Number number(kernel::ValueId value);
  Number computeNumber(kernel::ValueId value);
  Number resultOf(const kernel::Instruction &instruction, const kernel::Type &type);
  Term isKept(const kernel::Instruction &promise);
  Number describe(const kernel::Instruction &instruction);
  /// Evaluates `exprs`, and adds to `isDefined`.
  TermList evaluate(kernel::Exprs exprs, Term &isDefined);
  Counter counterOf(ScopeId loop);
  Term runs(ScopeId scope);
  std::optional<Alternatives> alternativesOf(kernel::ValueId value);
  std::optional<Alternatives> carriedAlternatives(kernel::ValueId value, ScopeId loop);

  Views views(kernel::ValueId memref);
  Views computeViews(kernel::ValueId memref);
  View wholeBuffer(kernel::ValueId memref, llvm::ArrayRef<Term> sizes);
  void derive(View &view, const kernel::Instruction &instruction);
  TermList unmodelledSizes(const kernel::Type &type);
  Views unmodelledViews(kernel::ValueId memref);
  void addLanes(const Site &site, Touch &touch);
  void addFootprint(const Site &site, Touch &touch);

  Universe &universe;
  const Nest &nest;
  smt::Terms &terms;
  Instance *first;
  unsigned sharedLoops;
  unsigned recursion = 0;

  llvm::DenseMap<kernel::ValueId, Number> numbers;
  llvm::DenseMap<ScopeId, Counter> counters;
  llvm::DenseMap<ScopeId, Term> guards;
  std::map<kernel::ValueId, Views> memrefs;
  std::map<const Site *, Touch> touches;
};

/// A chain of definitions longer than this is not modelled, to spare the stack.
inline constexpr unsigned kMaxRecursion = 200;

} // namespace nestfuzz::dependence
