#include "oracles/analyses/dependence/witness.h"

#include "oracles/proof/smt/refute.h"

namespace nestfuzz::dependence {
namespace {

/// A traced step takes about a hundred bytes. Witnesses further out are checked by evaluation.
constexpr interpreter::Limits kTraceLimits = {.steps = 50'000, .cells = 1 << 20};
constexpr unsigned kTracedRuns = 8;
/// A linear query takes a few thousand units; one that takes this many will not end.
constexpr uint64_t kUnitsPerQuery = 500'000;
constexpr smt::Range kSmallArgument = {-16, 16};
constexpr smt::Range kSmallSize = {0, 64};

Truth unknown(std::string reason) { return {.reason = std::move(reason)}; }

} // namespace

WitnessSearch::WitnessSearch(const Nest &nest, smt::Solver &solver, uint64_t solverUnits,
                             const InputOptions &inputs)
    : nest(nest), conflicts(nest), terms(conflicts.universe.terms), budget{solverUnits},
      solver(solver), inputs(inputs) {
  this->inputs.definedRuns = kTracedRuns;
  this->inputs.attempts = 4 * kTracedRuns;
  this->inputs.limits = {std::min(inputs.limits.steps, kTraceLimits.steps),
                         std::min(inputs.limits.cells, kTraceLimits.cells)};
}

bool WitnessSearch::isRefuted(Term formula) {
  if (terms.hasOverflowed() || (formula != Term::False && budget.remaining() == 0))
    return false;
  auto [entry, isNew] = refuted.try_emplace(formula);
  if (isNew) {
    uint64_t rows = 0;
    entry->second = smt::refute(terms, formula, rows);
    budget.spent += rows / 4;
  }
  return entry->second;
}

smt::Answer WitnessSearch::solve(Term formula, llvm::ArrayRef<Term> shown) {
  if (isRefuted(formula))
    return {smt::Answer::Status::Unsatisfiable};
  return solver.solve({terms, formula, smt::theoryFor(terms, formula), shown, kUnitsPerQuery},
                      budget);
}

Term WitnessSearch::hasSmallArguments() {
  Term isSmall = Term::True;
  for (auto [argument, values] :
       llvm::zip(nest.program.entry().arguments(), conflicts.universe.arguments)) {
    smt::Range small = nest.typeOf(argument).isScalar() ? kSmallArgument : kSmallSize;
    for (Term value : values)
      if (!terms.isConstant(value))
        isSmall = terms.both(isSmall, terms.within(value, small));
  }
  return isSmall;
}

kernel::Input WitnessSearch::inputOf(const smt::Model &model) const {
  kernel::Input input;
  for (auto [argument, values] :
       llvm::zip(nest.program.entry().arguments(), conflicts.universe.arguments)) {
    const kernel::Type &type = nest.typeOf(argument);
    kernel::ArgumentInput &given = input.arguments.emplace_back();
    if (type.kind == kernel::TypeKind::MemRef)
      for (Term size : values)
        given.sizes.push_back(static_cast<int64_t>(smt::valueIn(model, terms, size)));
    if (type.kind == kernel::TypeKind::Lanes) {
      smt::Integer value = values.empty() ? 0 : smt::valueIn(model, terms, values.front());
      given.lanes.assign(type.lanes, static_cast<uint64_t>(value) & type.scalar.mask());
    }
  }
  return input;
}

kernel::Input WitnessSearch::withRoom(kernel::Input input) const {
  for (auto [argument, given] : llvm::zip(nest.program.entry().arguments(), input.arguments))
    for (auto [declared, size] : llvm::zip(nest.typeOf(argument).shape, given.sizes))
      if (declared == kernel::kDynamic)
        size += static_cast<int64_t>(kSmallSize.high);
  return input;
}

const interpreter::Interpreter &WitnessSearch::engine() {
  return interpreter ? *interpreter : interpreter.emplace(nest.program);
}

interpreter::Run WitnessSearch::trace(const kernel::Input &input) {
  interpreter::Run run = engine().run(input, {.limits = inputs.limits, .trace = true});
  budget.spent += run.steps;
  return run;
}

Truth WitnessSearch::check(const Goal &goal, const smt::Model &model) {
  TermList source = conflicts.inductions(goal.pair, /*ofDestination=*/false);
  TermList destination = conflicts.inductions(goal.pair, /*ofDestination=*/true);
  std::vector<Term> roots = {goal.formula};
  for (const TermList &list : {source, destination, goal.conflict.distances})
    llvm::append_range(roots, list);
  smt::Valuation values(terms, roots, model);
  if (!values.isExact() || !values.holds(goal.formula))
    return unknown("a dependence rests on an operation that Z3 does not model");
  auto pointOf = [&](const TermList &list) {
    Point point;
    for (Term term : list)
      point.push_back(static_cast<int64_t>(values[term]));
    return point;
  };
  Witness witness{inputOf(model),
                  {pointOf(source), pointOf(destination), pointOf(goal.conflict.distances)}};
  interpreter::Run run = trace(witness.input);
  witness.wasRun =
      findMeeting(nest, run.trace, goal.pair, goal.outside, &witness.meeting).has_value();
  // Only the two accesses have to be in bounds, so a third may stop the run before it gets there.
  if (!witness.wasRun && run.fault && run.fault->kind == interpreter::FaultKind::OutOfBounds) {
    kernel::Input roomier = withRoom(witness.input);
    if (findMeeting(nest, trace(roomier).trace, goal.pair, goal.outside, &witness.meeting))
      return {Answer::Dependent, {roomier, witness.meeting, /*wasRun=*/true}};
  }
  if (!witness.wasRun && !run.fault)
    return unknown("a fault in nestfuzz: the interpreter does not show a dependence that Z3 found");
  return {Answer::Dependent, std::move(witness)};
}

/// For a goal that rests on values that are not modelled, only a run can be a witness.
Truth WitnessSearch::searchRuns(const Goal &goal, const smt::Model &hint) {
  auto show = [&](const kernel::Input &input, const interpreter::Run &run) -> std::optional<Truth> {
    budget.spent += run.trace.accesses.size() / 4;
    if (auto meeting = findMeeting(nest, run.trace, goal.pair, goal.outside))
      return Truth{Answer::Dependent, {input, *meeting, /*wasRun=*/true}};
    return std::nullopt;
  };
  kernel::Input hinted = inputOf(hint);
  hinted.fill = kernel::Fill::Tiny;
  if (auto truth = show(hinted, trace(hinted)))
    return *truth;
  if (!runs) {
    runs.emplace();
    searchInputs(engine(), inputs, [&](const kernel::Input &input, const interpreter::Run &run) {
      if (!run.fault)
        runs->push_back({input, trace(input)});
      return true;
    });
  }
  for (const auto &[input, run] : *runs)
    if (auto truth = show(input, run))
      return *truth;
  return unknown("a dependence rests on a value that is loaded or carried by a loop, and no run "
                 "showed it");
}

Truth WitnessSearch::decide(const Goal &goal) {
  if (isRefuted(goal.formula))
    return {Answer::Independent};
  Term small = terms.both(goal.formula, hasSmallArguments());
  smt::Answer answer = solve(small);
  if (!answer.isSatisfiable() && small != goal.formula)
    answer = solve(goal.formula);
  if (answer.isUnsatisfiable())
    return {Answer::Independent};
  if (budget.remaining() == 0)
    return unknown("the limit on solver units (--solver-units)");
  bool isModelled = conflicts.universe.isModelled(goal.formula);
  if (answer.isSatisfiable() && isModelled)
    return check(goal, answer.model);
  Truth truth = searchRuns(goal, answer.model);
  if (truth.answer == Answer::Unknown && !answer.isSatisfiable())
    return unknown("Z3 gave up on a dependence");
  return truth;
}

llvm::json::Object describeWitness(const kernel::Program &program, const Witness &witness) {
  llvm::json::Object object = describeInput(program, witness.input);
  object["source_iteration"] = llvm::json::Array(witness.meeting.source);
  object["destination_iteration"] = llvm::json::Array(witness.meeting.destination);
  object["distances"] = llvm::json::Array(witness.meeting.distances);
  object["checked_by"] = witness.wasRun ? "interpreter" : "evaluation";
  return object;
}

} // namespace nestfuzz::dependence
