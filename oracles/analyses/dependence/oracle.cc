#include "oracles/analyses/dependence/oracle.h"

#include "oracles/analyses/dependence/cause.h"
#include "oracles/analyses/dependence/questions.h"

#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::dependence {
namespace {

std::string formatPoint(const Point &point) {
  return llvm::formatv("({0:$[, ]})", llvm::make_range(point.begin(), point.end()));
}

/// What the analysis said that a witness would contradict.
enum class Charge : uint8_t { Independent, Distances, Parallel };

class AnswerCheck {
public:
  AnswerCheck(const Nest &nest, smt::Solver &solver, const Analysis &analysis,
              const Options &options)
      : nest(nest), analysis(analysis), search(nest, solver, options.solverUnits, options.inputs) {}

  Judgement run() {
    parallelLoops = findParallelLoops(nest, analysis);
    forEachPair(nest, [&](const Pair &pair) { examine(pair); });
    return {conclude(), search.budget.spent};
  }

private:
  void examine(const Pair &pair) {
    std::optional<Claim> claim = ask(analysis, pair);
    if (claim)
      ++answers[static_cast<size_t>(claim->answer)];
    bool isCalledParallel = pair.carrier() && llvm::is_contained(parallelLoops, *pair.carrier());
    bool isCalledIndependent = claim && claim->answer == Answer::Independent;
    if (isCalledIndependent || isCalledParallel) {
      Conflict conflict = search.conflicts.of(pair);
      prosecute(isCalledIndependent ? Charge::Independent : Charge::Parallel,
                {pair, conflict, conflict.formula});
    } else if (claim && !claim->distances.empty()) {
      Conflict conflict = search.conflicts.of(pair);
      prosecute(
          Charge::Distances,
          {pair, conflict, leavesRanges(search, conflict, claim->distances), claim->distances});
    }
  }

  void prosecute(Charge charge, const Goal &goal) {
    if (goal.formula == Term::False)
      return;
    llvm::SmallVector<Cause, 3> causes = splitByCause(search.conflicts, goal.pair, goal.conflict);
    auto isNamed = [&](const Cause &cause) {
      return llvm::any_of(findings, [&, signature = signatureOf(charge, cause)](
                                        const Verdict &old) { return old.signature == signature; });
    };
    if ((!findings.empty() && llvm::all_of(causes, isNamed)) || search.isRefuted(goal.formula))
      return;
    // Without a model the witness is a run, which cannot tell its cause. It then gets the most
    // disputable one that Z3 does not rule out.
    bool isModelled = search.conflicts.universe.isModelled(goal.formula);
    llvm::erase_if(causes, [&](const Cause &cause) {
      Term formula = search.terms.both(goal.formula, cause.condition);
      return isModelled ? search.isRefuted(formula) : search.solve(formula).isUnsatisfiable();
    });
    if (!causes.empty() && !isModelled) {
      causes.erase(causes.begin(), causes.end() - 1);
      causes.front().condition = Term::True;
    }
    for (const Cause &cause : causes) {
      if (isNamed(cause))
        continue;
      Truth truth = search.decide({goal.pair, goal.conflict,
                                   search.terms.both(goal.formula, cause.condition), goal.outside});
      if (truth.answer == Answer::Dependent) {
        findings.push_back(report(charge, goal, cause, truth.witness));
      } else if (truth.answer == Answer::Unknown && !doubt) {
        doubt = Verdict::inconclusive(truth.reason);
        doubt->place = placeOf(*goal.pair.source.instruction);
      }
    }
  }

  static FindingKind kindOf(Charge charge) {
    return charge == Charge::Distances ? FindingKind::WrongDistance : FindingKind::MissedDependence;
  }

  /// A construct that the analysis gets wrong spoils every kind of answer, and takes one fix.
  static std::string signatureOf(Charge charge, const Cause &cause) {
    if (cause.isSpecific())
      return cause.name.str();
    return ((charge == Charge::Parallel ? "parallel-loop" : nameOf(kindOf(charge))) + "." +
            cause.name)
        .str();
  }

  Place placeOf(const kernel::Instruction &instruction) const {
    return {nest.program.ops[instruction.op].stamp};
  }

  Verdict report(Charge charge, const Goal &goal, const Cause &cause,
                 const Witness &witness) const {
    const Pair &pair = goal.pair;
    llvm::StringRef source = nest.program.ops[pair.source.instruction->op].name;
    llvm::StringRef destination = nest.program.ops[pair.destination.instruction->op].name;
    std::string said = llvm::formatv("finds no dependence at depth {0}", pair.depth);
    if (charge == Charge::Parallel)
      said = "calls the loop parallel";
    else if (charge == Charge::Distances)
      said = llvm::formatv("gives the distances {0} at depth {1}", formatRanges(goal.outside),
                           pair.depth);
    Verdict verdict = Verdict::finding(
        kindOf(charge), signatureOf(charge, cause),
        llvm::formatv("MLIR {0}, but {1} at iteration {2} and {3} at iteration {4} touch the same "
                      "element{5}{6}",
                      said, source, formatPoint(witness.meeting.source), destination,
                      formatPoint(witness.meeting.destination),
                      cause.explanation.empty() ? "" : ": ", cause.explanation));
    verdict.blame.claim = charge == Charge::Parallel    ? "parallel"
                          : charge == Charge::Distances ? formatRanges(goal.outside)
                                                        : "independent";
    verdict.caveat = cause.caveat;
    verdict.place = placeOf(*pair.source.instruction);
    verdict.notes.push_back({placeOf(*pair.destination.instruction), "the later access"});
    if (auto carrier = pair.carrier())
      verdict.notes.push_back(
          {placeOf(*nest.scopes[*carrier].owner), "the loop that carries the dependence"});
    verdict.witness = describeWitness(nest.program, witness);
    verdict.witness["depth"] = pair.depth;
    verdict.input = witness.input;
    return verdict;
  }

  Verdict conclude() {
    if (search.terms.hasOverflowed())
      doubt = Verdict::inconclusive("a constant exceeds the limit of 125 bits");
    std::ranges::stable_partition(
        findings, [](const Verdict &found) { return found.caveat == Caveat::None; });
    Verdict verdict =
        findings.empty() ? doubt.value_or(Verdict::ok(Strength::Proved)) : findings[0];
    for (size_t next = 1; next < findings.size(); ++next)
      verdict.alsoSeen.push_back(findings[next].signature);
    verdict.tried = llvm::formatv("MLIR's answers: {0} independent, {1} dependent, {2} refused; "
                                  "loops called parallel: {3}",
                                  answers[0], answers[1], answers[2], parallelLoops.size());
    return verdict;
  }

  const Nest &nest;
  const Analysis &analysis;
  WitnessSearch search;
  std::vector<ScopeId> parallelLoops;
  /// One for each signature.
  std::vector<Verdict> findings;
  std::optional<Verdict> doubt;
  /// By `Answer`.
  std::array<unsigned, 3> answers = {};
};

} // namespace

std::string formatRanges(llvm::ArrayRef<DistanceRange> ranges) {
  std::string text;
  for (auto [least, greatest] : ranges)
    text += llvm::formatv("[{0}, {1}]", least ? std::to_string(*least) : "-inf",
                          greatest ? std::to_string(*greatest) : "+inf");
  return text;
}

std::string findExceededLimit(const Nest &nest) {
  if (nest.sites.size() > kMaxSites)
    return llvm::formatv("{0} memory accesses", kMaxSites);
  for (const Site &site : nest.sites)
    if (nest.scopes[site.scope].loops.size() > kMaxDepth)
      return llvm::formatv("{0} loops around an access", kMaxDepth);
  return "";
}

Judgement judge(smt::Solver &solver, const kernel::Program &program, const Analysis &analysis,
                const Options &options) {
  Nest nest(program);
  if (std::string limit = findExceededLimit(nest); !limit.empty())
    return {Verdict::inconclusive("the function exceeds the limit of " + limit)};
  return AnswerCheck(nest, solver, analysis, options).run();
}

} // namespace nestfuzz::dependence
