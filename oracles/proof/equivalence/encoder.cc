#include "oracles/proof/equivalence/encoder.h"

namespace nestfuzz::equivalence {

Behaviour encodeOriginal(Problem &problem, const kernel::Program &program, const LoopPlan &plan) {
  // What a summary must forget is known only after its loop, so this repeats until nothing is new.
  WrittenBuffers written;
  while (true) {
    WrittenBuffers assumed = written;
    Behaviour behaviour = Encoder(problem, program, plan, nullptr, written).encode();
    if (written == assumed)
      return behaviour;
  }
}

Behaviour encodeResult(Problem &problem, const kernel::Program &program, const LoopPlan &plan,
                       const Behaviour &original) {
  WrittenBuffers unused;
  return Encoder(problem, program, plan, &original, unused).encode();
}

Encoder::Encoder(Problem &problem, const kernel::Program &program, const LoopPlan &plan,
                 const Behaviour *original, WrittenBuffers &written)
    : problem(problem), terms(problem.terms), program(program), plan(plan), original(original),
      written(written), function(&program.entry()), frame(function->valueTypes.size()),
      ordering(problem) {
  if (original)
    behaviour.excluded = original->excluded;
}

Behaviour Encoder::encode() {
  bindInputs();
  Yielded returned = runRegion(function->body);
  if (original && summaryCount != original->summaries.size())
    throw GiveUp{"the loops do not correspond"};
  if (!returned)
    return std::move(behaviour);
  for (auto [transfer, isPending] : ordering.pending())
    fail(isPending);
  freeStack(0);
  for (auto [value, type] : llvm::zip(*returned, function->resultTypes)) {
    behaviour.results.push_back(observe(value, program.types[type]));
    if (program.types[type].kind == kernel::TypeKind::MemRef)
      behaviour.results.back().buffer = identityOf(value);
  }
  return std::move(behaviour);
}

void Encoder::bindInputs() {
  for (auto [position, value, argument] :
       llvm::enumerate(function->arguments(), problem.arguments)) {
    for (Term lane : argument.lanes)
      lanes(value).push_back({lane});
    if (typeOf(value).kind == kernel::TypeKind::MemRef)
      frame[value].views = {
          allocateInput(Problem::nameOfArgument(position), typeOf(value), argument.layout)};
  }
  for (const kernel::Global &global : program.globals)
    bindGlobal(global);
}

View Encoder::allocateInput(const std::string &name, const kernel::Type &type, smt::Layout layout) {
  View view = allocate(name, type, std::move(layout));
  bufferOf(view).isObservable = bufferOf(view).canBeFreed = true;
  bufferOf(view).contents =
      Contents([&terms = terms, cells = problem.cellsOf(name, type.scalar.width)](Term address) {
        return Lane{terms.apply(cells, address, terms.zero)};
      });
  return view;
}

void Encoder::bindGlobal(const kernel::Global &global) {
  Buffer &buffer = bufferOf(globalViews.emplace_back(
      allocateInput(Problem::nameOfGlobal(global), global.type, staticLayoutOf(global.type))));
  buffer.isConstant = global.isConstant;
  buffer.canBeFreed = false;
  buffer.alignment = std::max(buffer.alignment, global.alignment);
  if (global.initialCells.empty() || !problem.startsInitialised(global))
    return;
  buffer.contents = Contents([&problem = problem, &global](Term address) {
    smt::Terms &terms = problem.terms;
    Integer last = static_cast<Integer>(global.initialCells.size()) - 1;
    auto cell = [&](Integer position) {
      return terms.constant(global.type.scalar.toSigned(global.initialCells[position]));
    };
    smt::Range range = terms.rangeOf(address);
    Integer position = std::clamp<Integer>(range.low, 0, last);
    Term value = cell(position);
    while (++position <= std::min(range.high, last)) {
      problem.spend(1);
      value =
          terms.ifThenElse(terms.equal(address, terms.constant(position)), cell(position), value);
    }
    return Lane{value};
  });
}

void Encoder::fail(Term condition, Fault fault) {
  Term runs = terms.both(guard, behaviour.isAlive);
  Term happens = terms.both(runs, condition);
  if (happens == Term::False)
    return;
  if (happens == runs)
    guard = Term::False;
  if (behaviour.excluded.contains(condition) || !behaviour.excluded.insert(happens).second)
    return;
  if (fault == Fault::Undefined) {
    behaviour.undefinedIf.push_back(happens);
  } else {
    Term &cause = fault == Fault::Cut        ? behaviour.isCut
                  : fault == Fault::Overflow ? behaviour.overflows
                                             : behaviour.isUnsupported;
    cause = terms.either(cause, terms.both(behaviour.isDefined, happens));
  }
  behaviour.isDefined = terms.both(behaviour.isDefined, !happens);
}

bool Encoder::under(Term condition, Work work) {
  Term outer = guard;
  Term inner = terms.both(outer, condition);
  if (inner == Term::False)
    return false;
  guard = inner;
  work();
  bool survives = guard != Term::False;
  if (survives || inner != outer)
    guard = outer;
  return survives;
}

Term Encoder::decide(const Lane &lane) {
  fail(lane.isPoison);
  fail(lane.isUninitialised);
  return lane.value;
}

Lane Encoder::evaluate(const kernel::AffineExpr &expr) {
  Lane result{};
  auto [value, hasBadDivisor, overflows] = smt::evaluateAffine(terms, expr, [&](ValueId operand) {
    spreadTaint(terms, result, lanes(operand).front());
    return lanes(operand).front().value;
  });
  fail(hasBadDivisor);
  fail(overflows, Fault::Overflow);
  result.value = value;
  return result;
}

TermList Encoder::indices(kernel::Exprs exprs) {
  TermList values;
  for (const kernel::AffineExpr &expr : exprs)
    values.push_back(decide(evaluate(expr)));
  return values;
}

} // namespace nestfuzz::equivalence
