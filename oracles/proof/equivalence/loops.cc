// Unrolling.
#include "oracles/proof/equivalence/encoder.h"

namespace nestfuzz::equivalence {

Encoder::Trips Encoder::tripsOf(Term lower, TermList uppers, Term step) {
  Trips trips{.lower = lower, .step = terms.max(step, terms.one), .most = smt::kUnbounded};
  trips.isFixed = terms.isConstant(trips.step);
  while (!uppers.empty()) {
    problem.spend(1);
    Term upper = uppers.pop_back_val();
    // Of a tile's end, min(start + size, n), it is the first part that bounds the trips.
    if (terms[upper].kind == smt::Kind::Min) {
      uppers.append({terms[upper].operands[0], terms[upper].operands[1]});
      continue;
    }
    trips.uppers.push_back(upper);
    Term span = terms.subtract(upper, lower);
    trips.isFixed &= terms.isConstant(span);
    Integer leastStep = std::max<Integer>(terms.rangeOf(trips.step).low, 1);
    Integer most = smt::floorDivide(terms.rangeOf(span).high - 1, leastStep) + 1;
    trips.most = std::clamp<Integer>(most, 0, trips.most);
  }
  llvm::sort(trips.uppers);
  return trips;
}

Encoder::Trips Encoder::tripsOf(const Instruction &loop, unsigned dimension) {
  kernel::LoopBounds bounds = kernel::Loop{loop}.bounds(dimension);
  Term lower = smt::greatestOf(terms, indices(bounds.lower));
  TermList uppers = indices(bounds.upper);
  Term step = indices(bounds.step).front();
  fail(terms.less(step, terms.one));
  // The last step, which leaves the bounds, may also leave the type.
  Term upper = smt::leastOf(terms, uppers);
  Integer greatest =
      smt::Range::ofWidth(typeOf(kernel::Loop{loop}.induction(dimension)).scalar.width).high;
  if (isOriginal() && terms.rangeOf(upper).high - 1 + terms.rangeOf(step).high > greatest) {
    Term end =
        terms.add(lower, terms.multiply(terms.ceilDiv(terms.subtract(upper, lower), step), step));
    fail(terms.both(terms.less(lower, upper), terms.less(terms.constant(greatest), end)),
         Fault::Overflow);
  }
  return tripsOf(lower, uppers, step);
}

Term Encoder::includes(const Trips &trips, Term induction) {
  Term runs = Term::True;
  for (Term upper : trips.uppers)
    runs = terms.both(runs, terms.less(induction, upper));
  return runs;
}

void Encoder::unroll(const Trips &trips, llvm::function_ref<void(Term, Term)> body) {
  bool isCut = !trips.isFixed && trips.most > std::max(plan.whole, plan.bound);
  Integer count = isCut ? plan.bound : trips.most;
  problem.expect(count);
  Term induction = trips.lower;
  uint64_t stepsBefore = problem.stepsTaken();
  for (Integer trip = 0; trip < count; ++trip, induction = terms.add(induction, trips.step)) {
    // The first trip shows early whether the rest can fit. Later ones may be shorter.
    if (trip == 1 && !isCut)
      problem.expect((count - 1) * (problem.stepsTaken() - stepsBefore) / 2);
    problem.spend(1);
    Term runs = includes(trips, induction);
    // A run that does not get through this trip has no later one.
    if (!under(runs, [&] { body(induction, runs); }))
      return;
  }
  if (isCut)
    fail(includes(trips, induction), Fault::Cut);
}

std::vector<Element> Encoder::elementsOf(llvm::ArrayRef<Term> sizes) {
  std::vector<Element> elements(1);
  for (Term size : sizes) {
    std::vector<std::pair<Term, Term>> positions;
    unroll(tripsOf(terms.zero, {size}, terms.one),
           [&](Term position, Term exists) { positions.emplace_back(position, exists); });
    problem.spend(elements.size() * positions.size());
    for (const Element &outer : std::exchange(elements, {})) {
      for (auto [position, exists] : positions) {
        elements.push_back({terms.both(outer.when, exists), outer.subscripts});
        elements.back().subscripts.push_back(position);
      }
    }
  }
  return elements;
}

void Encoder::runFor(const Instruction &loop) {
  Trips trips = tripsOf(loop, 0);
  if (plan.summariseAbove && trips.most > *plan.summariseAbove)
    return summarise(loop, trips);
  kernel::Loop shape{loop};
  Values results = valuesOf(loop.operands);
  bind(shape.carried(), results);
  unroll(trips, [&](Term induction, Term runs) {
    lanes(shape.induction()) = {{induction}};
    Yielded carried = runScope(loop.regions[0]);
    if (carried)
      results = choose(terms, runs, *carried, results);
    bind(shape.carried(), std::move(carried));
  });
  bind(loop.results, std::move(results));
}

void Encoder::runParallel(const Instruction &loop) {
  llvm::SmallVector<Trips, 2> trips;
  for (unsigned dimension = 0; dimension < kernel::Loop{loop}.dimensions(); ++dimension)
    trips.push_back(tripsOf(loop, dimension));
  // A summary inside an unrolled parallel loop would hide accesses from the search for races.
  if (plan.summariseAbove)
    return summarise(loop, trips);
  bind(loop.results, valuesOf(loop.operands));
  ordering.enterParallel();
  runDimension(loop, trips, 0, Term::True);
  ordering.leaveParallel();
}

void Encoder::runDimension(const Instruction &loop, llvm::ArrayRef<Trips> trips, size_t dimension,
                           Term runs) {
  if (dimension < trips.size()) {
    return unroll(trips[dimension], [&](Term induction, Term hasTrip) {
      lanes(kernel::Loop{loop}.induction(dimension)) = {{induction}};
      runDimension(loop, trips, dimension + 1, terms.both(runs, hasTrip));
    });
  }
  ordering.beginIteration();
  Yielded items = runScope(loop.regions[0]);
  if (!items)
    return;
  for (auto [result, item, reduction] : llvm::zip(loop.results, *items, loop.reductions)) {
    kernel::ScalarType scalar = typeOf(result).scalar;
    for (auto [sum, lane] : llvm::zip(lanes(result), item.lanes))
      sum = choose(terms, runs, apply(reduction.op, reduction.flags, scalar, scalar, {sum, lane}),
                   sum);
  }
}

void Encoder::runWhile(const Instruction &loop) {
  Yielded values = valuesOf(loop.operands);
  Yielded results;
  auto run = [&](const kernel::Region &region) {
    bind(region.blocks[0].arguments, std::move(values));
    values = runRegion(region);
  };
  Term runs = Term::True;
  for (unsigned trip = 0;; ++trip) {
    Term goesOn = Term::False;
    if (!under(runs, [&] {
          run(loop.regions[0]);
          if (values)
            goesOn = smt::truthOfLane(terms, decide(values->front().lanes.front()));
        }))
      break;
    values->erase(values->begin());
    results = results ? choose(terms, runs, *values, *results) : *values;
    runs = terms.both(runs, goesOn);
    if (trip >= plan.bound && goesOn != Term::True) {
      fail(runs, Fault::Cut);
      break;
    }
    if (!under(runs, [&] { run(loop.regions[1]); }))
      break;
  }
  bind(loop.results, std::move(results));
}

} // namespace nestfuzz::equivalence
