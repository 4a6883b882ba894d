#include "oracles/analyses/dependence/oracle.h"
#include "oracles/analyses/dependence/questions.h"

namespace nestfuzz::dependence {
namespace {

class Tabulator {
public:
  Tabulator(const Nest &nest, smt::Solver &solver, const Analysis &analysis, const Options &options)
      : nest(nest), analysis(analysis), search(nest, solver, options.solverUnits, options.inputs) {
    unsigned count = 0;
    for (const Site &site : nest.sites)
      sides.push_back({site.instruction->op, site.isWrite,
                       site.isAffine() ? std::optional(count++) : std::nullopt});
  }

  Table run() {
    loops = findParallelLoops(nest, analysis);
    for (ScopeId loop : loops)
      table.parallelLoops.emplace_back(nest.scopes[loop].owner->op, Assessment::Right);
    forEachPair(nest, [&](const Pair &pair) { addRow(pair); });
    // Ranges take the most queries, so they get what is left of the budget.
    for (const Dependence &dependence : dependences)
      table.rows[dependence.row].truth.distances =
          findRanges(dependence, table.rows[dependence.row].claim);
    table.solverUnits = search.budget.spent;
    return std::move(table);
  }

private:
  struct Dependence {
    size_t row;
    Conflict conflict;
    /// Of its witness.
    Point distances;
  };

  void addRow(const Pair &pair) {
    Conflict conflict = search.conflicts.of(pair);
    Truth truth = search.decide({pair, conflict, conflict.formula});
    noteCarrier(pair, truth.answer);
    Row row{sides[&pair.source - nest.sites.data()], sides[&pair.destination - nest.sites.data()],
            pair.depth, ask(analysis, pair), Claim{truth.answer}};
    if (!row.claim && truth.answer == Answer::Independent)
      return;
    row.assessment = assess(row.claim, truth.answer);
    if (row.assessment == Assessment::Right && truth.answer == Answer::Dependent) {
      llvm::ArrayRef<DistanceRange> ranges = row.claim->distances;
      Truth outside =
          search.decide({pair, conflict, leavesRanges(search, conflict, ranges), ranges});
      if (outside.answer == Answer::Unknown)
        row.assessment = Assessment::Undecided;
      if (outside.answer == Answer::Dependent) {
        row.assessment = Assessment::WrongDistance;
        truth = outside;
      }
    }
    if (truth.answer == Answer::Dependent) {
      row.witness = describeWitness(nest.program, truth.witness);
      row.input = truth.witness.input;
      if (search.conflicts.universe.isModelled(conflict.formula))
        dependences.push_back({table.rows.size(), conflict, truth.witness.meeting.distances});
    }
    table.rows.push_back(std::move(row));
  }

  static Assessment assess(const std::optional<Claim> &claim, Answer truth) {
    if (!claim)
      return Assessment::Outside;
    if (claim->answer == Answer::Unknown)
      return Assessment::Refused;
    if (truth == Answer::Unknown)
      return Assessment::Undecided;
    if (claim->answer == truth)
      return Assessment::Right;
    return truth == Answer::Dependent ? Assessment::Missed : Assessment::Imprecise;
  }

  void noteCarrier(const Pair &pair, Answer truth) {
    for (auto [loop, entry] : llvm::zip(loops, table.parallelLoops))
      if (pair.carrier() == loop && truth != Answer::Independent &&
          entry.second != Assessment::Missed)
        entry.second = truth == Answer::Dependent ? Assessment::Missed : Assessment::Undecided;
  }

  /// The greatest value of `distance`, which can be `reached`: at least `kFarDistance` if it gets
  /// that far, and nothing if Z3 gives up. `guess` is tried first.
  std::optional<int64_t> findGreatest(Term formula, Term distance, int64_t reached,
                                      std::optional<int64_t> guess) {
    smt::Terms &terms = search.terms;
    llvm::SmallVector<int64_t, 4> probes = {kFarDistance, reached + 1};
    if (guess && *guess >= reached && *guess < kFarDistance)
      probes.append({*guess, *guess + 1});
    int64_t limit = kFarDistance;
    while (reached < limit) {
      int64_t probe = probes.empty() ? reached + (limit - reached + 1) / 2 : probes.pop_back_val();
      if (probe <= reached || probe > limit)
        continue;
      smt::Answer answer = search.solve(
          terms.both(formula, terms.atMost(terms.constant(probe), distance)), distance);
      if (answer.isSatisfiable())
        reached = static_cast<int64_t>(answer.model.lookup(distance));
      else if (answer.isUnsatisfiable())
        limit = probe - 1;
      else
        return std::nullopt;
    }
    return reached;
  }

  llvm::SmallVector<DistanceRange, 4> findRanges(const Dependence &dependence,
                                                 const std::optional<Claim> &claim) {
    llvm::SmallVector<DistanceRange, 4> ranges;
    Term formula = dependence.conflict.formula;
    for (auto [loop, distance, seen] :
         llvm::enumerate(dependence.conflict.distances, dependence.distances)) {
      DistanceRange guess;
      if (claim && loop < claim->distances.size())
        guess = claim->distances[loop];
      auto greatest = findGreatest(formula, distance, seen, guess.greatest);
      auto negatedLeast = findGreatest(formula, search.terms.scale(distance, -1), -seen,
                                       guess.least ? std::optional(-*guess.least) : std::nullopt);
      if (!greatest || !negatedLeast)
        return {};
      ranges.push_back({*negatedLeast < kFarDistance ? std::optional(-*negatedLeast) : std::nullopt,
                        *greatest < kFarDistance ? greatest : std::nullopt});
    }
    return ranges;
  }

  const Nest &nest;
  const Analysis &analysis;
  WitnessSearch search;
  /// For each site.
  std::vector<Row::Side> sides;
  std::vector<ScopeId> loops;
  std::vector<Dependence> dependences;
  Table table;
};

} // namespace

llvm::StringRef nameOf(Assessment assessment) {
  constexpr std::array kNames = {"right",   "missed",  "wrong-distance", "imprecise",
                                 "refused", "outside", "undecided"};
  return kNames[static_cast<size_t>(assessment)];
}

std::optional<Table> tabulate(smt::Solver &solver, const kernel::Program &program,
                              const Analysis &analysis, const Options &options) {
  Nest nest(program);
  if (!findExceededLimit(nest).empty())
    return std::nullopt;
  size_t questions = 0;
  forEachPair(nest, [&](const Pair &) { ++questions; });
  if (questions > kMaxRows)
    return std::nullopt;
  return Tabulator(nest, solver, analysis, options).run();
}

} // namespace nestfuzz::dependence
