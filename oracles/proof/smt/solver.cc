#include "oracles/proof/smt/solver.h"

#include "oracles/proof/smt/translation.h"

namespace nestfuzz::smt {
namespace {

/// A context keeps what it has seen, and reports its count of units in 32 bits.
constexpr uint64_t kUnitsPerContext = 200'000'000;
constexpr uint64_t kQueriesPerContext = 2'000;
constexpr uint64_t kUnitsPerGate = 16;
constexpr uint64_t kUnitsPerQuery = 2'000'000'000;
/// Dividing by this much is really a way to take bits.
constexpr Integer kLargeDivisor = Integer{1} << 31;

uint64_t unitsCounted(const z3::solver &solver) {
  z3::stats statistics = solver.statistics();
  for (unsigned index = 0; index < statistics.size(); ++index)
    if (statistics.key(index) == "rlimit count")
      return statistics.uint_value(index);
  return 0;
}

} // namespace

struct Solver::State {
  z3::context context;
  /// Pushing and popping on one solver is several times faster than making one for each query.
  z3::solver solver{context, z3::solver::simple()};
  uint64_t units = 0;
  uint64_t queries = 0;

  State() {
    // Z3 would otherwise take over SIGINT while it solves.
    solver.set("ctrl_c", false);
    // The newer engine for arithmetic has loops that do not heed the limit on units.
    solver.set("arith.solver", 2U);
  }

  Answer solve(const Query &query, uint64_t limit) {
    Translation translation(context, query);
    Answer answer;
    solver.push();
    for (const z3::expr &assertion : translation.assertions())
      solver.add(assertion);
    context.set("rlimit", static_cast<int>(std::min(limit, kUnitsPerQuery)));
    z3::check_result result = solver.check();
    context.set("rlimit", 0);
    if (result == z3::sat)
      answer = {Answer::Status::Satisfiable, translation.readModel(solver.get_model())};
    else if (result == z3::unsat)
      answer.status = Answer::Status::Unsatisfiable;
    solver.pop();
    return answer;
  }
};

Theory theoryFor(const Terms &terms, Term formula) {
  bool needsBits = llvm::any_of(terms.reachableFrom(formula), [&](Term part) {
    const Node &node = terms[part];
    if (node.kind == Kind::FloorDiv || node.kind == Kind::Mod)
      return terms.constantOf(node.operands[1]).value_or(kLargeDivisor) >= kLargeDivisor;
    if (node.kind == Kind::Lane)
      return LaneFunction::fromTag(node.tag).isKnownToZ3();
    return node.kind == Kind::Wrap || node.kind == Kind::Product;
  });
  return needsBits ? Theory::BitVectors : Theory::Integers;
}

Solver::Solver() = default;
Solver::~Solver() = default;

void Solver::prepare() {
  if (!state || state->units > kUnitsPerContext || state->queries > kQueriesPerContext)
    state = std::make_unique<State>();
}

Answer Solver::solve(const Query &query, Budget &budget) {
  if (query.terms.hasOverflowed())
    return {};
  if (query.formula == Term::False)
    return {Answer::Status::Unsatisfiable};
  if (query.formula == Term::True && query.shown.empty())
    return {Answer::Status::Satisfiable};
  uint64_t limit = std::min(query.limit, budget.remaining());
  // Z3 counts no units for taking a formula in, and each unit takes longer on a large one.
  uint64_t intake = countGates(query) * kUnitsPerGate;
  if (intake >= limit)
    return {Answer::Status::TooLarge};
  budget.spent += intake / 4;
  prepare();
  ++state->queries;
  Answer answer;
  try {
    answer = state->solve(query, limit);
  } catch (const z3::exception &) {
    state.reset();
    budget.spent += limit;
    return {};
  }
  uint64_t before = std::exchange(state->units, unitsCounted(state->solver));
  budget.spent += state->units - before;
  return answer;
}

void Solver::dump(const Query &query, llvm::StringRef title, llvm::raw_ostream &out) {
  out << "; " << title << "\n";
  // A context of its own keeps a dump from changing later answers.
  z3::context context;
  try {
    z3::solver script(context, z3::solver::simple());
    Translation translation(context, query);
    for (const z3::expr &assertion : translation.assertions())
      script.add(assertion);
    out << script.to_smt2() << "(reset)\n";
  } catch (const z3::exception &error) {
    out << "; not written: " << error.msg() << "\n";
  }
}

} // namespace nestfuzz::smt
