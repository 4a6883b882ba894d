// The connection to Z3.
#pragma once

#include "oracles/proof/smt/valuation.h"

#include "llvm/Support/raw_ostream.h"

#include <memory>

namespace nestfuzz::smt {

/// How Z3 sees integer terms. Both are exact: a bit-vector is as wide as its term's range needs.
enum class Theory : uint8_t { Integers, BitVectors };

/// The integers if `formula` is linear; bits if it multiplies unknowns or wraps around.
Theory theoryFor(const Terms &terms, Term formula);

/// Counts Z3's resource units, which unlike seconds are the same on every run.
struct Budget {
  uint64_t limit;
  uint64_t spent = 0;

  uint64_t remaining() const { return limit - std::min(limit, spent); }
};

struct Query {
  const Terms &terms;
  Term formula;
  Theory theory;
  /// Integers of at most 64 bits or truth values that the model should hold besides the leaves.
  llvm::ArrayRef<Term> shown = {};
  /// The most that this query may take from the budget.
  uint64_t limit = ~uint64_t{0};
};

struct Answer {
  enum class Status : uint8_t { Satisfiable, Unsatisfiable, Unknown, TooLarge };
  Status status = Status::Unknown;
  Model model = Model();

  bool isSatisfiable() const { return status == Status::Satisfiable; }
  bool isUnsatisfiable() const { return status == Status::Unsatisfiable; }
};

/// Keep one for many checks: it starts Z3 on first use, and restarts it now and then to free
/// memory. The same sequence of calls gives the same answers.
class Solver {
public:
  Solver();
  ~Solver();

  /// Makes the context of the next query now, so that forked children need not each make one.
  void prepare();
  Answer solve(const Query &query, Budget &budget);
  /// Writes `query` as an SMT-LIB script that ends in `(reset)`, so that scripts can be joined.
  void dump(const Query &query, llvm::StringRef title, llvm::raw_ostream &out);

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace nestfuzz::smt
