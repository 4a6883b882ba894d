// What a program does on every input at once, and how two programs may differ.
#pragma once

#include "oracles/proof/equivalence/contents.h"

#include "llvm/ADT/DenseSet.h"

#include <set>

namespace nestfuzz::equivalence {

/// An element of a memref, which exists if `when` holds.
struct Element {
  Term when = Term::True;
  TermList subscripts;
};

/// A returned value, or an operand of an event.
struct Observed {
  kernel::ScalarType scalar;
  TermList sizes;
  /// What is no memref has one element.
  std::vector<Element> elements;
  std::vector<Lanes> lanes;
  /// Which buffer a returned memref is a view of. Arguments and globals are negative, and have the
  /// same number in both programs.
  Term buffer = Term::False;
};

struct Event {
  std::string name;
  Term when;
  std::vector<Observed> operands;
  bool inParallel = false;
};

struct Buffer {
  /// The same in both programs, as far as their allocations correspond.
  std::string name;
  kernel::ScalarType scalar;
  uint32_t lanesPerElement = 1;
  /// In elements.
  Term extent;
  Contents contents;
  /// An argument or a global.
  bool isObservable = false;
  bool isConstant = false;
  bool canBeFreed = false;
  Term isFreed = Term::False;
  /// The offset of its first element.
  Term start = Term::False;
  /// In bytes: what it is sure to have.
  uint64_t alignment = 1;
};

/// What a loop reads and leaves behind, at one moment.
struct LoopState {
  Lanes carried;
  std::vector<Contents> buffers;
};

/// One arbitrary iteration of a loop of the original, which the result has to match.
struct LoopSummary {
  /// Its guard, bounds and kind.
  TermList shape;
  /// The buffers from outside that it writes.
  std::set<std::string> written;
  LoopState entry, afterIteration;
  std::vector<Event> events;
  /// For a parallel loop, its accesses to those buffers: guard, buffer, address, whether it writes,
  /// whether an event makes it.
  std::set<std::tuple<Term, std::string, Term, bool, bool>> accesses;
};

struct Behaviour {
  /// No fault of any kind happens. Otherwise, what is observed means nothing.
  Term isDefined = Term::True;
  /// No assertion has failed. Otherwise only the events count, and nothing later is a fault.
  Term isAlive = Term::True;
  /// The first fault is that a loop goes past the unrolling.
  Term isCut = Term::False;
  /// ... that affine arithmetic overflows, which discards the run.
  Term overflows = Term::False;
  /// ... that it does something to which we give no meaning.
  Term isUnsupported = Term::False;
  /// The conditions of the other faults, but for those that the original shares.
  std::vector<Term> undefinedIf;
  /// Conditions that are false if `isDefined` holds, of this program and of the original.
  llvm::DenseSet<Term> excluded;
  /// Whether it may fault where the interpreter would only make poison.
  bool isPessimistic = false;
  /// Whether it takes a value as defined of which the interpreter may know only some bits.
  bool fixesUninitialisedBits = false;
  /// The conditions under which the types of its views are false.
  llvm::DenseSet<Term> falseClaims;

  /// Empty if it never returns.
  std::vector<Observed> results;
  std::vector<Buffer> buffers;
  std::vector<Event> events;
  std::vector<LoopSummary> summaries;
};

/// Collects conditions under which something of the result does not refine the original's.
class Comparison {
public:
  explicit Comparison(Problem &problem) : problem(problem), terms(problem.terms) {}

  void compare(const Behaviour &original, const Behaviour &result);
  /// Events count in order, even in a parallel loop.
  void compare(llvm::ArrayRef<Event> original, llvm::ArrayRef<Event> result);
  /// Asks for equal bits and poison, since the two are then taken as one unknown state.
  /// Carried values count only under `guard`.
  void compareExactly(const LoopState &original, const LoopState &result, Term guard);

  std::vector<Term> differences;

private:
  void add(Term difference);
  Term differs(kernel::ScalarType scalar, const Lane &original, const Lane &result);
  Term differs(const Observed &original, const Observed &result);
  Term differs(const Event &original, const Event &result);
  void compare(const Buffer &buffer, const Contents &original, const Contents &result, Term counts);
  void compareAliases(llvm::ArrayRef<Observed> original, llvm::ArrayRef<Observed> result,
                      Term counts);

  Problem &problem;
  smt::Terms &terms;
};

} // namespace nestfuzz::equivalence
