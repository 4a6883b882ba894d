// An instance's integers, loops and guards. touch.cc has its memrefs.
#include "oracles/analyses/dependence/instance.h"

#include "oracles/proof/smt/operations.h"

#include "llvm/Support/SaveAndRestore.h"

namespace nestfuzz::dependence {

using kernel::Instruction;
using kernel::Opcode;
using kernel::ValueId;
using smt::Range;

Universe::Universe(const Nest &nest) : nest(nest) {
  std::vector<bool> isSize = kernel::findSizeArguments(nest.program);
  for (auto [position, argument] : llvm::enumerate(nest.program.entry().arguments())) {
    const kernel::Type &type = nest.typeOf(argument);
    TermList &values = arguments.emplace_back();
    if (type.isScalar())
      values.push_back(terms.variable("arg", smt::rangeOfArgument(type.scalar, isSize[position])));
    if (type.kind == kernel::TypeKind::MemRef)
      for (int64_t size : type.shape)
        values.push_back(size == kernel::kDynamic ? terms.variable("size", smt::kSizeRange)
                                                  : terms.constant(size));
  }
}

Term Universe::unmodelled(Range range) {
  Term variable = terms.variable("unmodelled", range);
  unmodelledVariables.insert(variable);
  return variable;
}

bool Universe::isModelled(Term term) const {
  return llvm::none_of(terms.reachableFrom(term),
                       [&](Term part) { return unmodelledVariables.contains(part); });
}

Instance::Instance(Universe &universe, Instance *first, unsigned sharedLoops)
    : universe(universe), nest(universe.nest), terms(universe.terms), first(first),
      sharedLoops(sharedLoops) {}

Number Instance::number(ValueId value) {
  if (isShared(nest.definitions[value].scope))
    return first->number(value);
  if (auto found = numbers.find(value); found != numbers.end())
    return found->second;
  llvm::SaveAndRestore deeper(recursion, recursion + 1);
  Number result = computeNumber(value);
  numbers[value] = result;
  return result;
}

Number Instance::computeNumber(ValueId value) {
  auto [instruction, position, scope] = nest.definitions[value];
  const kernel::Type &type = nest.typeOf(value);
  if (!type.isScalar() || type.lanes != 1 || recursion > kMaxRecursion)
    return {universe.unmodelled(Range::ofWidth(type.scalar.width))};
  if (nest.isArgument(value))
    return {universe.arguments[position].front()};
  if (auto alternatives = alternativesOf(value)) {
    Number result{terms.zero, Term::False};
    for (auto [index, alternative] : llvm::enumerate(*alternatives)) {
      auto [when, source] = alternative;
      Number chosen = number(source);
      result = {index == 0 ? chosen.value : terms.ifThenElse(when, chosen.value, result.value),
                terms.either(result.isDefined, terms.both(when, chosen.isDefined))};
    }
    return result;
  }
  if (instruction)
    return resultOf(*instruction, type);
  if (nest.scopes[scope].kind == Scope::Kind::Loop && !nest.carrierOf(value))
    return {induction(scope)};
  return {universe.unmodelled(Range::ofWidth(type.scalar.width))};
}

Number Instance::resultOf(const Instruction &instruction, const kernel::Type &type) {
  Number result{terms.zero};
  switch (instruction.opcode) {
  case Opcode::Constant:
    return {terms.constant(type.scalar.toSigned(kernel::Constant{instruction}.lane(0)))};
  case Opcode::Scalar: {
    TermList operands;
    for (ValueId operand : instruction.operands) {
      Number input = number(operand);
      operands.push_back(input.value);
      result.isDefined = terms.both(result.isDefined, input.isDefined);
    }
    auto [value, isPoison, isUndefined] =
        smt::applyScalar(terms, instruction.scalarOp, instruction.flags,
                         nest.typeOf(instruction.operands[0]).scalar, type.scalar, operands);
    return {value, terms.both(result.isDefined, terms.both(!isPoison, !isUndefined))};
  }
  case Opcode::AffineMin:
  case Opcode::AffineMax: {
    TermList values = evaluate(kernel::Affine{instruction}.exprs(), result.isDefined);
    result.value = instruction.opcode == Opcode::AffineMin ? smt::leastOf(terms, values)
                                                           : smt::greatestOf(terms, values);
    return result;
  }
  case Opcode::AffineTest: {
    TermList values = evaluate(kernel::Affine{instruction}.exprs(), result.isDefined);
    result.value = smt::laneOfTruth(terms, smt::passesTest(terms, instruction, values));
    return result;
  }
  case Opcode::Promise:
    return {number(instruction.operands[0]).value,
            terms.both(number(instruction.operands[0]).isDefined, isKept(instruction))};
  case Opcode::Describe:
    // The runs that confirm a dependence align every buffer to anything.
    if (kernel::Describe{instruction}.field() == kernel::Field::Address &&
        !instruction.has(kernel::kApproximate))
      return {terms.zero};
    if (kernel::Describe{instruction}.field() < kernel::Field::Address)
      return describe(instruction);
    [[fallthrough]];
  default:
    return {universe.unmodelled(Range::ofWidth(type.scalar.width))};
  }
}

Term Instance::isKept(const Instruction &promise) {
  Number holds = number(promise.operands[1]);
  return terms.both(holds.isDefined, smt::truthOfLane(terms, holds.value));
}

Number Instance::describe(const Instruction &instruction) {
  Term isDefined = Term::True;
  Term dimension = evaluate(kernel::Describe{instruction}.dimension(), isDefined).front();
  Number result{terms.zero, Term::False};
  for (auto [index, view] : llvm::enumerate(views(instruction.operands[0]))) {
    auto [value, exists] =
        view.layout.field(terms, kernel::Describe{instruction}.field(), dimension);
    result = {index == 0 ? value : terms.ifThenElse(view.when, value, result.value),
              terms.either(result.isDefined, terms.both(view.when, exists))};
  }
  return {result.value, terms.both(isDefined, result.isDefined)};
}

TermList Instance::evaluate(kernel::Exprs exprs, Term &isDefined) {
  TermList values;
  for (const kernel::AffineExpr &expr : exprs) {
    smt::AffineTerms result = smt::evaluateAffine(terms, expr, [&](ValueId value) {
      Number operand = number(value);
      isDefined = terms.both(isDefined, operand.isDefined);
      return operand.value;
    });
    isDefined = terms.both(isDefined, terms.both(!result.hasBadDivisor, !result.overflows));
    values.push_back(result.value);
  }
  return values;
}

Instance::Counter Instance::counterOf(ScopeId loop) {
  if (isShared(loop))
    return first->counterOf(loop);
  if (auto found = counters.find(loop); found != counters.end())
    return found->second;
  kernel::LoopBounds bounds =
      kernel::Loop{*nest.scopes[loop].owner}.bounds(nest.scopes[loop].position);
  Term isDefined = Term::True;
  TermList lowers = evaluate(bounds.lower, isDefined);
  TermList uppers = evaluate(bounds.upper, isDefined);
  Term step = evaluate(bounds.step, isDefined).front();
  Term lower = smt::greatestOf(terms, lowers);
  Term upper = smt::leastOf(terms, uppers);
  Term span = terms.max(terms.subtract(upper, lower), terms.zero);
  Counter counter{.tripCount = terms.ceilDiv(span, step),
                  .hasDefinedBounds = terms.both(isDefined, terms.atMost(terms.one, step))};

  // These ranges matter only where the loop runs, and there they hold.
  auto variable = [&](const char *name, smt::Integer low, smt::Integer high) {
    Range lane = Range::ofWidth(64);
    low = std::clamp(low, lane.low, lane.high);
    return terms.variable(name, {low, std::clamp(high, low, lane.high)});
  };
  counter.isInRange = counter.hasDefinedBounds;
  if (step == terms.one) {
    counter.induction = variable("iv", terms.rangeOf(lower).low, terms.rangeOf(upper).high - 1);
    counter.trip = terms.subtract(counter.induction, lower);
    for (Term bound : lowers)
      counter.isInRange = terms.both(counter.isInRange, terms.atMost(bound, counter.induction));
  } else {
    counter.trip = variable("trip", 0, terms.rangeOf(counter.tripCount).high - 1);
    counter.induction = terms.add(lower, terms.multiply(counter.trip, step));
  }
  for (Term bound : uppers)
    counter.isInRange = terms.both(counter.isInRange, terms.less(counter.induction, bound));
  counters[loop] = counter;
  return counter;
}

Term Instance::runs(ScopeId scope) {
  if (scope == 0)
    return Term::True;
  if (isShared(scope))
    return first->runs(scope);
  if (auto found = guards.find(scope); found != guards.end())
    return found->second;
  const Scope &shape = nest.scopes[scope];
  Term guard = runs(shape.parent);
  if (shape.kind == Scope::Kind::Loop) {
    guard = terms.both(guard, counterOf(scope).isInRange);
  } else if (shape.kind == Scope::Kind::Branch) {
    Number condition = number(shape.owner->operands[0]);
    Term holds = smt::truthOfLane(terms, condition.value);
    guard = terms.both(guard, terms.both(condition.isDefined, shape.position ? !holds : holds));
  } else if (shape.kind == Scope::Kind::Irregular) {
    guard = terms.both(guard, terms.equal(universe.unmodelled({0, 1}), terms.one));
  }
  guards[scope] = guard;
  return guard;
}

std::optional<Instance::Alternatives> Instance::alternativesOf(ValueId value) {
  if (auto loop = nest.carrierOf(value))
    return carriedAlternatives(value, *loop);
  auto [instruction, position, scope] = nest.definitions[value];
  if (!instruction || (instruction->opcode != Opcode::Select && instruction->opcode != Opcode::If))
    return std::nullopt;
  auto arm = [&](unsigned index) {
    return instruction->opcode == Opcode::Select ? instruction->operands[index + 1]
                                                 : yieldedBy(instruction->regions[index])[position];
  };
  Number condition = number(instruction->operands[0]);
  Term holds = smt::truthOfLane(terms, condition.value);
  return {{{terms.both(condition.isDefined, holds), arm(0)},
           {terms.both(condition.isDefined, !holds), arm(1)}}};
}

/// Follows a value that the loop only passes around, as in double buffering. After k trips it is
/// the initial value of the k-th position on the chain of yields, which ends in a cycle or in a
/// value from outside the loop.
std::optional<Instance::Alternatives> Instance::carriedAlternatives(ValueId value, ScopeId loop) {
  const Instruction &owner = *nest.scopes[loop].owner;
  bool isResult = nest.definitions[value].instruction != nullptr;
  llvm::SmallVector<unsigned, 4> chain = {nest.definitions[value].position - (isResult ? 0 : 1)};
  llvm::SmallVector<ValueId, 4> sources = {owner.operands[chain.back()]};
  size_t cycleStart = 0;
  while (true) {
    ValueId next = yieldedBy(owner.regions[0])[chain.back()];
    if (nest.loopDepthOf(next) < nest.scopes[loop].loops.size()) {
      cycleStart = sources.size();
      sources.push_back(next);
      break;
    }
    if (nest.definitions[next].instruction || nest.carrierOf(next) != loop)
      return std::nullopt;
    unsigned position = nest.definitions[next].position - 1;
    cycleStart = llvm::find(chain, position) - chain.begin();
    if (cycleStart < chain.size())
      break;
    chain.push_back(position);
    sources.push_back(owner.operands[position]);
  }
  Counter counter = counterOf(loop);
  Term trips = isResult ? counter.tripCount : counter.trip;
  Term intoCycle = terms.subtract(trips, terms.constant(cycleStart));
  Term phase = terms.mod(intoCycle, terms.constant(sources.size() - cycleStart));
  Alternatives alternatives;
  for (auto [index, source] : llvm::enumerate(sources)) {
    Term when = index < cycleStart
                    ? terms.equal(trips, terms.constant(index))
                    : terms.both(terms.atMost(terms.zero, intoCycle),
                                 terms.equal(phase, terms.constant(index - cycleStart)));
    alternatives.emplace_back(terms.both(counter.hasDefinedBounds, when), source);
  }
  return alternatives;
}

} // namespace nestfuzz::dependence
