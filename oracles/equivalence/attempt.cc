#include "oracles/equivalence/attempt.h"

#include "oracles/smt/refute.h"
#include "oracles/trace_oracle.h"

#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::equivalence {
namespace {

/// With more suspicions than this, refuting them one by one is not worth trying.
constexpr size_t kMaxRefutations = 256;
/// Z3 does not count the work of taking a formula in, so it is charged by the term.
constexpr uint64_t kUnitsPerTerm = 100;

bool hasFloats(const kernel::Program &program) {
  return llvm::any_of(program.types,
                      [](const kernel::Type &type) { return type.scalar.isFloat(); });
}

/// Bounds and subscripts are linear and suit the integers. Arithmetic that wraps needs bits.
smt::Theory theoryFor(const smt::Terms &terms, llvm::ArrayRef<Term> parts) {
  bool needsBits = llvm::any_of(parts, [&](Term part) {
    const smt::Node &node = terms[part];
    return node.kind == smt::Kind::Wrap || node.kind == smt::Kind::Product ||
           (node.kind == smt::Kind::Lane && smt::LaneFunction::fromTag(node.tag).isKnownToZ3()) ||
           ((node.kind == smt::Kind::FloorDiv || node.kind == smt::Kind::Mod) &&
            !terms.isConstant(node.operands[1]));
  });
  return needsBits ? smt::Theory::BitVectors : smt::Theory::Integers;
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

smt::Answer Attempt::ask(Term formula, llvm::StringRef title) {
  std::vector<Term> parts = terms.reachableFrom(formula);
  smt::Query query{terms, formula, theoryFor(terms, parts), {}, share};
  if (session.options.dump) {
    std::string loops = plan.summariseAbove ? "by induction over matching loops"
                                            : "unrolled to " + std::to_string(plan.bound);
    session.solver.dump(
        query, llvm::formatv("@{0}, {1}: {2}", session.before.entry().name, loops, title).str(),
        *session.options.dump);
  }
  if (parts.size() * kUnitsPerTerm > share) {
    isTooLarge = true;
    throw GiveUp{"the formula is too large (--solver-units)"};
  }
  session.budget.spent += parts.size() * kUnitsPerTerm / 4;
  return session.solver.solve(query, session.budget);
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
  Comparison comparison(problem);
  comparison.differences = result.undefinedIf;
  comparison.differences.push_back(result.isUnsupported);
  comparison.compare(original, result);
  Term isJudged = terms.both(original.isDefined, terms.both(!result.isCut, !result.overflows));
  Term isWrong =
      terms.either(terms.both(isJudged, anyOf(comparison.differences)), original.isUnsupported);
  smt::Answer answer = ask(isWrong, "does some input tell the programs apart?");
  if (answer.isUnsatisfiable())
    return grade(original, result);
  if (!answer.isSatisfiable())
    return noProof("Z3 gave up (--solver-units)");
  if (plan.summariseAbove)
    return noProof("the loops do not correspond");
  return replay(isWrong, std::move(answer),
                !result.isPessimistic && original.isUnsupported == Term::False &&
                    result.isUnsupported == Term::False);
}

Verdict Attempt::replay(Term formula, smt::Answer answer, bool isExact) {
  Term runnable = terms.both(formula, problem.hasDenseLayouts);
  bool isRunnable = false;
  for (Term wish :
       {terms.both(problem.hasDenseLayouts, problem.isPlain), problem.hasDenseLayouts}) {
    isRunnable = smt::Valuation(terms, wish, answer.model).holds(wish);
    if (!isRunnable) {
      smt::Answer better = ask(terms.both(formula, wish), "does an input that is easy to run?");
      if ((isRunnable = better.isSatisfiable()))
        answer = std::move(better);
    }
    if (isRunnable)
      break;
  }
  if (!isRunnable)
    return noProof("the programs may differ for arguments with gaps between their elements");
  // An input cannot give the bits of fresh memory or the results of events, only vary them.
  kernel::Input input = problem.inputOf(answer.model, runnable);
  Verdict verdict;
  for (bool isZero : {false, true}) {
    input.uninitialisedIsZero = isZero;
    verdict = checkTracesOn(session.before, session.after, input, session.options.limits);
    if (verdict.isFinding()) {
      verdict.tried = "Z3's model, replayed";
      return verdict;
    }
  }
  if (verdict.outcome == Outcome::Inconclusive)
    return noProof("Z3's model could not be replayed: " + verdict.reason);
  if (isExact && problem.restsOnInputAlone(runnable) && !hasFloats(session.before) &&
      session.before.eventNames.empty() && session.after.eventNames.empty())
    return Verdict::inconclusive(
        "a fault in nestfuzz: the interpreter does not show a difference that Z3 found");
  return noProof("Z3's model, in which floats, fresh memory and opaque results are arbitrary, "
                 "did not replay");
}

Verdict Attempt::grade(const Behaviour &original, const Behaviour &result) {
  Term isCut = terms.either(original.isCut, terms.both(original.isDefined, result.isCut));
  if (isCut == Term::False || ask(isCut, "does a run go past the unrolling?").isUnsatisfiable())
    return Verdict::ok(Strength::Proved);
  if (plan.summariseAbove)
    return noProof("a transfer or a loop goes past the unrolling");
  Term isCovered = terms.both(original.isDefined, !result.isCut);
  if (!smt::Valuation(terms, isCovered, smt::Model()).holds(isCovered) &&
      !ask(isCovered, "does any run stay within the unrolling?").isSatisfiable())
    return noProof("no defined run is known to stay within the unrolling");
  Verdict verdict = Verdict::ok(Strength::Bounded);
  verdict.bound = plan.bound;
  return verdict;
}

} // namespace nestfuzz::equivalence
