// The two engines against each other: the encoding, with its inputs fixed, gives the interpreter's
// result. It is evaluated directly, and then by Z3.
#include "oracles/proof/equivalence/encode.h"
#include "oracles/proof/smt/solver.h"
#include "tests/oracles/smt/fixture.h"

#include "oracles/interpreter/lane.h"

namespace nestfuzz::equivalence {
namespace {

using interpreter::Allocation;
using interpreter::Role;
using smt::Integer;

constexpr LoopPlan kPlan{.whole = 32, .bound = 6};
constexpr uint64_t kWorkLimit = 300'000;
constexpr size_t kMaxTermsForZ3 = 1500;

/// Writes out the cells that the fill would give, so that both engines can look them up.
void spellOutCells(const interpreter::Interpreter &engine, kernel::Input &input) {
  input.uninitialisedIsZero = true;
  for (const Allocation &buffer : engine.run(input, {.limits = {.steps = 0}}).allocations) {
    auto &cells = buffer.origin == Allocation::Origin::Argument
                      ? input.arguments[buffer.source].cells
                      : input.globalCells[engine.program.globals[buffer.source].name];
    for (auto [position, cell] : llvm::enumerate(buffer.cells))
      cells[position] = cell.bits;
  }
}

/// What the interpreter takes each unknown of the encoding to be.
class Meaning {
public:
  Meaning(const Problem &problem, const kernel::Input &input, const interpreter::Run &run)
      : terms(problem.terms), input(input), run(run) {
    given[terms.reachableFrom(problem.eventsWrite).front()] = input.eventsWrite;
    for (auto [argument, values] : llvm::zip(problem.arguments, input.arguments)) {
      for (auto [term, bits] : llvm::zip(argument.lanes, values.lanes))
        given[term] = bits;
      int64_t dense = 1;
      for (size_t dimension = values.sizes.size(); dimension-- > 0;) {
        given[argument.layout.sizes[dimension]] = values.sizes[dimension];
        Term stride = argument.layout.strides[dimension];
        dense = terms.constantOf(stride).value_or(dense);
        given[stride] = dense;
        dense *= values.sizes[dimension];
      }
    }
  }

  Integer operator()(Term leaf, Integer a, Integer b) const {
    smt::Range range = terms.rangeOf(leaf);
    auto width = static_cast<uint8_t>(std::bit_width(static_cast<uint64_t>(range.high)) + 1);
    uint64_t bits = bitsOf(leaf, width, a, b);
    return range.low < 0 ? smt::wrapToWidth(bits, width) : bits;
  }

private:
  uint64_t bitsOf(Term leaf, uint8_t width, uint64_t a, uint64_t b) const {
    llvm::StringRef name = terms.nameOf(terms[leaf]);
    auto cellOf = [&](const std::map<int64_t, uint64_t> &cells) {
      return cells.contains(a) ? cells.at(a) : 0;
    };
    if (name.consume_front("event."))
      return a < run.events.size() ? run.events[a].digest : 0;
    if (terms[leaf].kind == smt::Kind::Variable)
      return given.lookup(leaf);
    if (name.consume_front("@"))
      return cellOf(input.globalCells.at(name.str()));
    if (name.consume_front("arg"))
      return cellOf(input.arguments[std::stoi(name.str())].cells);
    if (name == "mix")
      return kernel::mix(a, b);
    if (!name.consume_front("invent."))
      return 0;
    kernel::ScalarType type{static_cast<kernel::ScalarKind>(std::stoi(name.str())), width};
    return kernel::fillLane(type.kind == kernel::ScalarKind::Index ? kernel::Fill::Tiny
                                                                   : input.fill,
                            type, kernel::mix(a, b));
  }

  const smt::Terms &terms;
  const kernel::Input &input;
  const interpreter::Run &run;
  llvm::DenseMap<Term, uint64_t> given;
};

/// One encoding against one run.
class Match {
public:
  Match(Problem &problem, const Behaviour &behaviour, const kernel::Input &input,
        const interpreter::Run &run, Role role)
      : problem(problem), terms(problem.terms), behaviour(behaviour), meaning(problem, input, run),
        role(role) {}

  /// False if the run is beyond the encoding.
  bool compare(const interpreter::Run &run) {
    shown = {behaviour.isDefined, behaviour.isCut, behaviour.overflows, behaviour.isUnsupported,
             behaviour.isAlive};
    smt::Valuation faults(terms, shown, meaning);
    if (faults.holds(behaviour.isCut) || faults.holds(behaviour.isUnsupported) ||
        (run.fault && run.fault->kind == interpreter::FaultKind::Limit) ||
        (run.dependsOnRounding && run.decidesOnReorderable) ||
        (behaviour.fixesUninitialisedBits && run.fault) ||
        (behaviour.isPessimistic && !run.fault && !run.deferredFaults.empty()))
      return false;
    bool isAborted = run.fault && run.fault->kind == interpreter::FaultKind::Abort;
    EXPECT_EQ(faults.holds(behaviour.isDefined), !run.fault || isAborted)
        << (run.fault ? run.fault->message : "");
    if (faults.holds(behaviour.isDefined))
      EXPECT_EQ(faults.holds(behaviour.isAlive), !isAborted);
    if (run.fault || !faults.holds(behaviour.isDefined))
      return true;
    pairUpObservations(run);
    smt::Valuation values(terms, shown, meaning);
    for (const auto &[scalar, encoded, expected] : lanes)
      compareLane(values, scalar, encoded, expected);
    return true;
  }

  /// False if Z3 was not asked, or gave up.
  bool confirm(smt::Solver &solver, smt::Theory theory) {
    std::vector<Term> parts = terms.reachableFrom(shown);
    smt::Valuation values(terms, shown, meaning);
    Term pinned = Term::True;
    for (Term part : parts) {
      const smt::Node &node = terms[part];
      if (node.kind == smt::Kind::Variable || node.kind == smt::Kind::Apply ||
          (node.kind == smt::Kind::Lane && !smt::LaneFunction::fromTag(node.tag).isKnownToZ3()))
        pinned = terms.both(pinned, terms.equal(part, terms.constant(values[part])));
    }
    smt::Budget budget{parts.size() <= kMaxTermsForZ3 && values.isExact() ? 4'000'000U : 0U};
    smt::Answer answer = solver.solve({terms, pinned, theory, shown}, budget);
    EXPECT_FALSE(answer.isUnsatisfiable());
    if (!answer.isSatisfiable())
      return false;
    for (Term term : shown)
      EXPECT_EQ(static_cast<int64_t>(answer.model.lookup(term)),
                static_cast<int64_t>(values[term]));
    return true;
  }

private:
  struct Pair {
    kernel::ScalarType scalar;
    Lane encoded;
    interpreter::Lane expected;
  };

  bool holds(Term truth) const { return smt::Valuation(terms, truth, meaning).holds(truth); }

  void pairUp(kernel::ScalarType scalar, const Lane &encoded, const interpreter::Lane &expected) {
    lanes.push_back({scalar, encoded, expected});
    shown.insert(shown.end(), {encoded.value, encoded.isUninitialised, encoded.isPoison});
  }

  void pairUp(llvm::ArrayRef<Observed> encoded, llvm::ArrayRef<interpreter::Observed> expected) {
    ASSERT_EQ(encoded.size(), expected.size());
    for (auto [value, seen] : llvm::zip(encoded, expected)) {
      Lanes existing;
      for (auto [element, cells] : llvm::zip(value.elements, value.lanes))
        if (holds(element.when))
          existing.append(cells);
      ASSERT_EQ(existing.size(), seen.lanes.size());
      for (auto [lane, expectedLane] : llvm::zip(existing, seen.lanes))
        pairUp(value.scalar, lane, expectedLane);
    }
  }

  void pairUpObservations(const interpreter::Run &run) {
    pairUp(behaviour.results, run.results);
    for (auto [buffer, allocation] : llvm::zip(behaviour.buffers, run.allocations))
      for (size_t cell = 0; buffer.isObservable && cell < allocation.cells.size(); ++cell)
        pairUp(buffer.scalar, buffer.contents.read(problem, terms.constant(cell)),
               allocation.cells[cell]);
    TermList guards;
    for (const Event &event : behaviour.events)
      guards.push_back(event.when);
    smt::Valuation happen(terms, guards, meaning);
    ASSERT_EQ(
        static_cast<size_t>(llvm::count_if(guards, [&](Term when) { return happen.holds(when); })),
        run.events.size());
    auto expected = run.events.begin();
    for (const Event &event : behaviour.events)
      if (happen.holds(event.when))
        pairUp(event.operands, expected++->operands);
  }

  void compareLane(const smt::Valuation &values, kernel::ScalarType scalar, const Lane &encoded,
                   const interpreter::Lane &expected) const {
    using Taint = interpreter::Lane;
    bool isPoison = expected.taint & Taint::kPoison;
    // The bits of a NaN are anyone's, and so is what comes of them.
    bool isReorderable = expected.taint & Taint::kReorderable;
    if (isReorderable && std::isinf(interpreter::errorOf(expected)))
      return;
    ASSERT_EQ(values.holds(encoded.isPoison), isPoison);
    if (isPoison)
      return;
    if (role == Role::Original &&
        (values.holds(encoded.isUninitialised) || !behaviour.fixesUninitialisedBits))
      ASSERT_EQ(values.holds(encoded.isUninitialised), !expected.isDefined());
    double number = scalar.isFloat() ? kernel::toDouble(scalar, expected.bits) : 1;
    if (!std::isnan(number) && !(number == 0 && isReorderable))
      ASSERT_EQ(static_cast<int64_t>(values[encoded.value]), scalar.toSigned(expected.bits));
  }

  Problem &problem;
  smt::Terms &terms;
  const Behaviour &behaviour;
  Meaning meaning;
  Role role;
  std::vector<Pair> lanes;
  std::vector<Term> shown;
};

class Engines : public OracleTest {
protected:
  void compareOn(const kernel::Program &program, uint64_t seed) {
    Role role = seed % 4 == 3 ? Role::Result : Role::Original;
    Problem problem(program, program, kWorkLimit);
    Behaviour behaviour = role == Role::Original ? encodeOriginal(problem, program, kPlan)
                                                 : encodeResult(problem, program, kPlan, {});
    interpreter::Interpreter engine(program);
    InputOptions options{.definedRuns = 4,
                         .attempts = 6,
                         .longTrip = kPlan.bound,
                         .limits = {.steps = 50'000, .cells = 4096}};
    bool isCompared = false, isAsked = false;
    searchInputs(engine, options, [&](kernel::Input input, const interpreter::Run &) {
      spellOutCells(engine, input);
      interpreter::Run run = engine.run(input, {role, options.limits});
      Match match(problem, behaviour, input, run, role);
      if (!match.compare(run))
        return true;
      compared += !std::exchange(isCompared, true);
      undefinedRuns += run.fault.has_value();
      if (!std::exchange(isAsked, true))
        confirmed +=
            match.confirm(solver, seed % 3 ? smt::Theory::BitVectors : smt::Theory::Integers);
      return !HasFailure();
    });
  }

  smt::Solver solver;
  unsigned compared = 0, confirmed = 0, undefinedRuns = 0;
};

// Half the programs are mutants, since fresh ones are seldom undefined.
TEST_F(Engines, AgreeOnGeneratedPrograms) {
  unsigned count = samples(120);
  for (uint64_t seed = 0; seed < count; ++seed) {
    generators::Rng rng(seed);
    const generators::Policy &policy = policyFor(seed % 2 ? 0 : seed / 2);
    Module module = generators::generate(checker.context(), policy, rng).module;
    for (int64_t mutations = rng.between(-3, 4); mutations > 0; --mutations)
      module = mutant(*module, policy, rng);
    try {
      compareOn(lower(*module), seed);
    } catch (const GiveUp &) {
      continue;
    }
    ASSERT_FALSE(HasFailure()) << "seed " << seed << "\n" << printProgram(*module);
  }
  std::cout << compared << " of " << count << " programs compared, " << confirmed
            << " of them through Z3 too; " << undefinedRuns << " runs were undefined\n";
  EXPECT_GT(compared, count * 8 / 10);
  EXPECT_GT(confirmed, count / 2);
  EXPECT_GT(undefinedRuns, count / 50);
}

} // namespace
} // namespace nestfuzz::equivalence
