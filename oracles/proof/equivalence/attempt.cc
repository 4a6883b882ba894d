#include "oracles/proof/equivalence/attempt.h"

#include "oracles/proof/smt/cases.h"
#include "oracles/proof/smt/guess.h"
#include "oracles/proof/smt/refute.h"
#include "oracles/refinement/run_comparer.h"
#include "oracles/refinement/variations.h"

#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::equivalence {
namespace {

/// With more suspicions than this, refuting them one by one is not worth trying.
constexpr size_t kMaxRefutations = 256;
constexpr unsigned kReplayDraws = 8;
constexpr uint64_t kMaxGuesses = 96;
constexpr uint64_t kGuessedTermsPerUnit = 16;

bool hasFloats(const kernel::Program &program) {
  return llvm::any_of(program.types,
                      [](const kernel::Type &type) { return type.scalar.isFloat(); });
}

/// A model's integers lead to the place where the programs differ, but its floats mean little.
kernel::Input keepPath(const kernel::Program &program, kernel::Input input, unsigned draw) {
  for (auto [value, argument] : llvm::zip(program.entry().arguments(), input.arguments))
    if (program.typeOf(program.entry(), value).scalar.isFloat())
      argument.cells.clear();
  return withOtherFloats(program, std::move(input), draw);
}

bool hasUncountedLoops(const kernel::Program &program) {
  bool has = false;
  for (const kernel::Function &function : program.functions)
    kernel::walk(function.body, [&](const kernel::Instruction &instruction) {
      has |= instruction.opcode == kernel::Opcode::While ||
             instruction.opcode == kernel::Opcode::CondBranch;
    });
  return has;
}

} // namespace

Verdict noProof(const llvm::Twine &reason) {
  Verdict verdict = Verdict::ok(Strength::Tested);
  verdict.tried = ("no proof: " + reason).str();
  return verdict;
}

Attempt::Attempt(Session &session, const LoopPlan &plan, uint64_t share)
    : session(session), plan(plan), share(std::min(share, session.budget.remaining())),
      problem(session.before, session.after, this->share / kUnitsPerStep), terms(problem.terms) {}

Attempt::Reply Attempt::askZ3(Term formula, smt::Budget &budget) {
  return {session.solver.solve({terms, formula, smt::theoryFor(terms, formula)}, budget), formula};
}

/// Tries guessing, then folding case by case, and gives Z3 only what is left.
Attempt::Reply Attempt::search(Term focus, Term context, smt::Budget &budget) {
  Term formula = terms.both(focus, context);
  if (terms.hasOverflowed() || formula == Term::False)
    return askZ3(formula, budget);
  uint64_t unitsPerGuess = 1 + terms.reachableFrom(formula).size() / kGuessedTermsPerUnit;
  uint64_t guesses = std::min(kMaxGuesses, budget.limit / 8 / unitsPerGuess);
  budget.spent += guesses * unitsPerGuess;
  if (std::optional<smt::Model> model = smt::guess(terms, formula, guesses))
    return {{smt::Answer::Status::Satisfiable, std::move(*model)}, formula};

  smt::Budget forCases{budget.limit / 2};
  Reply reply;
  bool isRefuted = smt::forEachCase(terms, focus, context, forCases, [&](Term part) {
    reply = askZ3(part, forCases);
    return reply.isUnsatisfiable();
  });
  budget.spent += forCases.spent;
  if (isRefuted)
    return {{smt::Answer::Status::Unsatisfiable}};
  return reply.isSatisfiable() ? reply : askZ3(formula, budget);
}

Attempt::Reply Attempt::ask(Term focus, Term context, llvm::StringRef title) {
  if (session.options.dump) {
    Term formula = terms.both(focus, context);
    std::string loops = plan.summariseAbove ? "by induction over matching loops"
                                            : "unrolled to " + std::to_string(plan.bound);
    session.solver.dump(
        {terms, formula, smt::theoryFor(terms, formula)},
        llvm::formatv("@{0}, {1}: {2}", session.before.entry().name, loops, title).str(),
        *session.options.dump);
  }
  smt::Budget budget{std::min(share, session.budget.remaining())};
  Reply reply = search(focus, context, budget);
  session.budget.spent += budget.spent;
  return reply;
}

/// Leaves out those that linear reasoning shows to be impossible.
Term Attempt::anyOf(llvm::ArrayRef<Term> suspicions) {
  Term any = Term::False;
  bool refutes = suspicions.size() <= kMaxRefutations && !session.options.dump;
  for (Term suspicion : suspicions)
    if (!refutes || !smt::refute(terms, suspicion, session.budget.spent))
      any = terms.either(any, suspicion);
  return any;
}

Verdict Attempt::run() {
  try {
    Behaviour original = encodeOriginal(problem, session.before, plan);
    return decide(original, encodeResult(problem, session.after, plan, original));
  } catch (const GiveUp &giveUp) {
    isTooLarge |= problem.isExhausted();
    return noProof(giveUp.reason);
  }
}

Verdict Attempt::decide(const Behaviour &original, const Behaviour &result) {
  Term isJudged = terms.both(original.isDefined, terms.both(!result.isCut, !result.overflows));
  Comparison comparison(problem);
  comparison.differences = result.undefinedIf;
  comparison.compare(original, result);
  Reply reply = ask(anyOf(comparison.differences), terms.both(isJudged, !result.isUnsupported),
                    "does some input tell the programs apart?");
  if (reply.isUnsatisfiable())
    return grade(original, result);
  isTooLarge = reply.status == smt::Answer::Status::TooLarge;
  if (!reply.isSatisfiable())
    return noProof(isTooLarge ? "the formula is too large (--solver-units)"
                              : "Z3 gave up (--solver-units)");
  if (plan.summariseAbove)
    return noProof("the loops do not correspond");
  return replay(std::move(reply), !result.isPessimistic);
}

Verdict Attempt::replay(Reply reply, bool isExact) {
  auto grants = [&](Term wish) {
    if (smt::Valuation(terms, wish, reply.model).holds(wish))
      return true;
    Reply better = ask(reply.formula, wish, "does an input that is easy to run?");
    if (!better.isSatisfiable())
      return false;
    reply = std::move(better);
    return true;
  };
  if (!grants(terms.both(problem.hasDenseLayouts, problem.isPlain)) &&
      !grants(problem.hasDenseLayouts) &&
      !grants(terms.both(problem.hasOrderedLayouts, problem.isPlain)))
    return noProof(
        "the programs may differ for arguments whose elements are not in row-major order");
  // An input cannot give the bits of fresh memory or the results of events, only vary them.
  kernel::Input input = problem.inputOf(reply.model, reply.formula);
  RunComparer comparer(session.before, session.after, session.options.limits);
  Judgement judgement = comparer.judge(input);
  if (judgement.doubt >= Doubt::Limit)
    return Verdict::inconclusive("Z3 found an input on which the programs may differ, but " +
                                 judgement.verdict.reason);
  bool isGuess = hasFloats(session.before) || !session.before.eventNames.empty();
  for (unsigned draw = 0; draw <= (isGuess ? kReplayDraws : 0) && !judgement.verdict.isFinding();
       ++draw) {
    kernel::Input varied = draw == 0 ? input : keepPath(session.before, input, draw);
    varied.uninitialisedIsZero = draw % 2 == 0;
    if (Judgement other = comparer.judge(varied); other.verdict.isFinding())
      judgement = std::move(other);
  }
  if (judgement.verdict.isFinding()) {
    judgement.verdict.tried = "Z3's model, replayed";
    return std::move(judgement.verdict);
  }
  if (judgement.doubt != Doubt::None)
    return noProof("Z3's model could not be replayed: " + judgement.verdict.reason);
  if (isExact && problem.restsOnInputAlone(reply.formula) && !isGuess &&
      session.after.eventNames.empty())
    return Verdict::inconclusive(
        "a fault in nestfuzz: the interpreter does not show a difference that Z3 found");
  return noProof("Z3's model, in which floats, fresh memory and opaque results are arbitrary, "
                 "did not replay");
}

Verdict Attempt::grade(const Behaviour &original, const Behaviour &result) {
  auto isImpossible = [&](Term ofOriginal, Term ofResult, llvm::StringRef title) {
    Term happens = terms.either(ofOriginal, terms.both(original.isDefined, ofResult));
    return happens == Term::False || ask(happens, Term::True, title).isUnsatisfiable();
  };
  if (!isImpossible(original.isUnsupported, result.isUnsupported,
                    "does a run do what has no meaning?"))
    return noProof("some run may use a transfer in a way that has no agreed meaning");
  // Runs that overflow are left out, which must leave some.
  if (result.overflows != Term::False &&
      !ask(!result.overflows, original.isDefined, "does any run not overflow?").isSatisfiable())
    return noProof("the result's affine arithmetic may overflow on every input");
  if (isImpossible(original.isCut, result.isCut, "does a run go past the unrolling?"))
    return Verdict::ok(Strength::Proved);
  if (plan.summariseAbove)
    return noProof("a transfer or a loop goes past the unrolling");
  if (hasUncountedLoops(session.after)) {
    Reply longer = ask(result.isCut, original.isDefined, "does only the result go on?");
    if (Verdict verdict = longer.isSatisfiable() ? replay(std::move(longer), false) : Verdict();
        verdict.outcome != Outcome::Ok)
      return verdict;
  }
  if (!ask(!result.isCut, original.isDefined, "does any run stay within the unrolling?")
           .isSatisfiable())
    return noProof("no defined run is known to stay within the unrolling");
  Verdict verdict = Verdict::ok(Strength::Bounded);
  verdict.bound = plan.bound;
  return verdict;
}

} // namespace nestfuzz::equivalence
