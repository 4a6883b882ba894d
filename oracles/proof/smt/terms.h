// Formulas over the integers, folded and shared as they are built, so that equal computations are
// the same term and most questions never reach Z3.
#pragma once

#include "oracles/kernel/scalar_op.h"
#include "oracles/proof/smt/range.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/Twine.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace nestfuzz::smt {

/// A truth value or an integer in one `Terms`. A lane is the integer that its bits are, signed.
/// The lowest bit negates a truth value.
enum class Term : uint32_t { False, True };

inline Term operator!(Term term) { return Term{static_cast<uint32_t>(term) ^ 1}; }
inline bool isNegated(Term term) { return (static_cast<uint32_t>(term) & 1) != 0; }
/// Numbers the nodes so that operands come before their users.
inline uint32_t indexOf(Term term) { return static_cast<uint32_t>(term) >> 1; }

enum class Kind : uint8_t {
  // Truth values.
  False,
  And,
  /// The operand is at most, or equal to, `constant`.
  AtMost,
  Equals,
  // Integers.
  Constant,
  /// Any value in its range; `tag` is its symbol.
  Variable,
  /// The unknown function whose symbol is `tag`.
  Apply,
  /// `constant` plus the summands, none of which is a Sum or a Constant.
  Sum,
  Product,
  /// The divisor is always positive.
  FloorDiv,
  Mod,
  Min,
  Max,
  IfThenElse,
  /// The low `tag` bits of the operand, read as signed.
  Wrap,
  /// The `LaneFunction` in `tag`.
  Lane,
};

/// What `kernel::applyScalar` gives without flags: the bits, or -1 for poison and otherwise 0.
/// Z3 knows the bitwise operations and the shifts, and takes the others as unknown functions.
struct LaneFunction {
  kernel::ScalarOp op;
  kernel::ScalarType from, to;
  bool givesPoison = false;

  unsigned width() const { return givesPoison ? 1 : to.width; }
  bool isKnownToZ3() const { return op >= kernel::ScalarOp::And && op <= kernel::ScalarOp::ShrU; }
  bool commutes() const;
  Integer apply(Integer a, Integer b, Integer c) const;

  uint64_t toTag() const;
  static LaneFunction fromTag(uint64_t tag);
};

struct Summand {
  Integer factor;
  Term term;
  bool operator==(const Summand &) const = default;
};

struct Node {
  Integer constant = 0;
  /// Holds an integer's value under every assignment.
  Range range;
  uint64_t tag = 0;
  Kind kind = Kind::False;
  /// Unused ones are False.
  std::array<Term, 3> operands = {};
  uint32_t firstSummand = 0;
  uint32_t summandCount = 0;

  bool isTruth() const { return kind <= Kind::Equals; }
};

/// A sum whose summands are sorted by term.
struct Linear {
  llvm::SmallVector<Summand, 4> summands;
  Integer constant = 0;
};

enum class Symbol : uint32_t {};

class Terms {
public:
  Terms();

  Term both(Term a, Term b);
  Term either(Term a, Term b) { return !both(!a, !b); }
  /// For two integers or two truth values.
  Term ifThenElse(Term condition, Term a, Term b);
  Term differ(Term truthA, Term truthB) { return ifThenElse(truthA, !truthB, truthB); }

  Term atMost(Term a, Term b);
  Term less(Term a, Term b) { return !atMost(b, a); }
  Term equal(Term a, Term b);
  Term within(Term value, Range range);
  /// Whether `0 <= index < size`.
  Term indexes(Term index, Term size) { return both(atMost(zero, index), less(index, size)); }

  Term constant(Integer value);
  /// A new variable. `range` is not empty.
  Term variable(const llvm::Twine &name, Range range);
  Term truthVariable(const llvm::Twine &name) { return equal(variable(name, {0, 1}), one); }
  /// A new unknown function of two 64-bit integers, which gives a lane of `width` bits.
  Symbol function(const llvm::Twine &name, unsigned width);
  Term apply(Symbol function, Term a, Term b);
  Term apply(LaneFunction function, llvm::ArrayRef<Term> operands);

  Term add(Term a, Term b) { return addScaled(a, b, 1); }
  Term add(Term a, Integer b) { return add(a, constant(b)); }
  Term subtract(Term a, Term b) { return addScaled(a, b, -1); }
  Term scale(Term a, Integer factor) { return addScaled(zero, a, factor); }
  Term multiply(Term a, Term b);
  /// These three take a divisor below 1 as 1.
  Term floorDiv(Term a, Term divisor);
  Term ceilDiv(Term a, Term divisor);
  Term mod(Term a, Term divisor);
  Term min(Term a, Term b);
  Term max(Term a, Term b);
  Term wrap(Term a, unsigned width);

  /// `term`, which is not negated, with each operand replaced, and folded anew.
  Term rebuild(Term term, llvm::function_ref<Term(Term)> replace);

  /// The reference lasts until the next term is made.
  const Node &operator[](Term term) const { return nodes[indexOf(term)]; }
  llvm::ArrayRef<Summand> summandsOf(const Node &node) const {
    return llvm::ArrayRef(summands).slice(node.firstSummand, node.summandCount);
  }
  Range rangeOf(Term term) const { return (*this)[term].range; }
  bool isConstant(Term term) const { return (*this)[term].kind == Kind::Constant; }
  std::optional<Integer> constantOf(Term term) const {
    return isConstant(term) ? std::optional((*this)[term].constant) : std::nullopt;
  }
  Linear linearOf(Term term) const;
  /// `term` less its constant part. Different terms with one base are never equal.
  Term baseOf(Term term) { return add(term, -(*this)[term].constant); }
  /// Of a Variable or an Apply.
  llvm::StringRef nameOf(const Node &node) const { return symbols[node.tag].name; }

  /// The terms that `roots` are made of, themselves included, without negation, operands first.
  std::vector<Term> reachableFrom(llvm::ArrayRef<Term> roots) const;
  size_t nodeCount() const { return nodes.size(); }
  size_t size() const { return nodes.size() + summands.size(); }
  /// Whether a constant outgrew `Integer`. If so, the terms made since mean nothing.
  bool hasOverflowed() const { return overflowed; }

  Term zero = {}, one = {};

private:
  struct SymbolInfo {
    std::string name;
    Range range;
  };
  struct Split {
    Term quotient, rest;
  };

  Term intern(Node node, llvm::ArrayRef<Summand> parts = {});
  void growTable();
  Term compare(Kind kind, Term a, Term b);
  Term compareWithConstant(Kind kind, Term term, Integer bound);
  Integer multiplyAdd(Integer sum, Integer a, Integer b);
  void accumulate(Linear &sum, Term term, Integer factor);
  Range rangeOf(const Linear &linear) const;
  Term sum(const Linear &linear);
  Term addScaled(Term a, Term b, Integer factor);
  /// `a` as `quotient * divisor + rest`, with what plainly divides moved to the quotient.
  Split splitMultiples(Term a, Integer divisor);

  std::vector<Node> nodes;
  std::vector<Summand> summands;
  std::vector<SymbolInfo> symbols;
  struct Slot {
    uint32_t hash = 0;
    uint32_t node = 0;
  };
  std::vector<Slot> table;
  bool overflowed = false;
};

} // namespace nestfuzz::smt
