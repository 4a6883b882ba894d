// What the encodings of two programs share: their terms, their unknowns and a limit on work.
#pragma once

#include "oracles/kernel/input.h"
#include "oracles/proof/smt/valuation.h"
#include "oracles/proof/smt/view.h"

#include "llvm/ADT/StringMap.h"

namespace nestfuzz::equivalence {

using smt::Term;
using smt::TermList;

/// Thrown to abandon an encoding.
struct GiveUp {
  /// A clause for users.
  const char *reason;
};

class Problem {
public:
  /// The inputs are those of `original`. `result` only says whether layouts can matter.
  Problem(const kernel::Program &original, const kernel::Program &result, uint64_t workLimit);

  /// Gives up if `amount` more would pass the limit.
  void expect(smt::Integer amount) {
    exhausted = work() + amount > workLimit;
    if (exhausted)
      throw GiveUp{"the program is too large to unroll (--solver-units)"};
  }
  void spend(uint64_t amount) {
    expect(amount);
    steps += amount;
  }
  bool isExhausted() const { return exhausted; }
  uint64_t stepsTaken() const { return steps; }
  uint64_t work() const { return steps + terms.size(); }

  /// One name is one unknown, whichever program asks.
  Term variable(const llvm::Twine &name, smt::Range range);
  smt::Symbol function(const llvm::Twine &name, unsigned width);
  /// The first contents of the argument or the variable global called `buffer`.
  smt::Symbol cellsOf(const std::string &buffer, unsigned width);
  static std::string nameOfArgument(size_t position) { return "arg" + std::to_string(position); }
  static std::string nameOfGlobal(const kernel::Global &global) { return "@" + global.name; }

  /// As `Input::startsInitialised`: the original decides, if it names the global.
  bool startsInitialised(const kernel::Global &global) const;

  /// The input that `model` describes, as far as `formula` reads it.
  kernel::Input inputOf(const smt::Model &model, Term formula) const;
  /// Whether every unknown in `formula` is one that an `Input` gives.
  bool restsOnInputAlone(Term formula) const;

  smt::Terms terms;
  struct Argument {
    TermList lanes;
    smt::Layout layout;
  };
  std::vector<Argument> arguments;
  /// As `Input::eventsWrite`.
  Term eventsWrite;
  /// No argument has gaps between its elements.
  Term hasDenseLayouts = Term::True;
  /// They may have small gaps, but their elements are in row-major order.
  Term hasOrderedLayouts = Term::True;
  /// Sizes are small, and events write nothing: the witness that is easiest to run and to accept.
  Term isPlain;

private:
  smt::Layout layoutOf(const std::string &name, const kernel::Type &type, bool canMatter);

  const kernel::Program &original;
  uint64_t workLimit, steps = 0;
  bool exhausted = false;
  llvm::StringMap<Term> variables;
  llvm::StringMap<smt::Symbol> functions;
  /// The buffer whose cells a symbol gives.
  std::map<smt::Symbol, std::string> inputBuffers;
  size_t inputTerms = 0;
};

} // namespace nestfuzz::equivalence
