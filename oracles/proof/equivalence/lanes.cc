#include "oracles/proof/equivalence/encoder.h"

namespace nestfuzz::equivalence {

using kernel::ScalarOp;

Lane Encoder::apply(ScalarOp op, kernel::Flags flags, kernel::ScalarType from,
                    kernel::ScalarType to, llvm::ArrayRef<Lane> operands) {
  problem.spend(1);
  Lane result{};
  TermList values;
  Term isAbsorbed = Term::False;
  for (const Lane &operand : operands) {
    values.push_back(operand.value);
    spreadTaint(terms, result, operand);
  }
  if (kernel::isDivision(op)) {
    decide(operands[1]);
    if (op <= ScalarOp::FloorDivS)
      under(terms.equal(values[1], terms.constant(-1)), [&] { decide(operands[0]); });
  }
  // These may fix some bits, whatever the others are. Taking the original to have the result's
  // fresh memory can lose a proof, but cannot make a false one.
  bool fixesBits = op == ScalarOp::And || op == ScalarOp::Or ||
                   (op >= ScalarOp::Shl && op <= ScalarOp::ShrU) ||
                   (op == ScalarOp::ResizeU && to.width > from.width);
  if (result.isUninitialised != Term::False && fixesBits) {
    isAbsorbed = Term::True;
    behaviour.fixesUninitialisedBits = true;
  } else if (result.isUninitialised != Term::False && op == ScalarOp::Mul) {
    for (const Lane &operand : operands) {
      Term isDefined = terms.both(!operand.isUninitialised, !operand.isPoison);
      isAbsorbed =
          terms.either(isAbsorbed, terms.both(isDefined, terms.equal(operand.value, terms.zero)));
    }
  }
  auto [value, isPoison, isUndefined] = smt::applyScalar(terms, op, flags, from, to, values);
  fail(isUndefined);
  return {value, terms.both(result.isUninitialised, !isAbsorbed),
          terms.either(result.isPoison, isPoison)};
}

/// The original may have any bits in fresh memory, so it may as well have the result's. Naming
/// them by stamp gives both the same terms.
std::string Encoder::nextName(const char *kind) {
  kernel::Stamp stamp = program.ops[current->op].stamp;
  return (kind + llvm::Twine(stamp) + "." + llvm::Twine(nameCounts[stamp]++)).str();
}

Contents Encoder::uninitialised(const std::string &name, kernel::ScalarType scalar) {
  return Contents([&terms = terms, bits = problem.function(name, scalar.width),
                   taint = isOriginal() ? Term::True : Term::False](Term address) {
    return Lane{terms.apply(bits, address, terms.zero), taint};
  });
}

void Encoder::runConstant(const Instruction &instruction) {
  const kernel::Type &type = typeOf(instruction.results[0]);
  Lanes &result = lanes(instruction.results[0]);
  problem.spend(type.lanes);
  result.assign(type.lanes, {terms.zero, Term::False, Term::True});
  if (instruction.opcode == Opcode::Constant) {
    for (auto [position, lane] : llvm::enumerate(result))
      lane = {terms.constant(type.scalar.toSigned(kernel::Constant{instruction}.lane(position)))};
  } else if (!instruction.has(kernel::kPoison)) {
    Contents bits = uninitialised(nextName("fresh"), type.scalar);
    for (auto [position, lane] : llvm::enumerate(result))
      lane = bits.read(problem, terms.constant(position));
  }
}

void Encoder::runScalar(const Instruction &instruction) {
  const kernel::Type &to = typeOf(instruction.results[0]);
  Lanes &result = lanes(instruction.results[0]);
  result.resize(to.lanes);
  for (uint32_t lane = 0; lane < to.lanes; ++lane) {
    llvm::SmallVector<Lane, 3> operands;
    for (ValueId operand : instruction.operands)
      operands.push_back(lanes(operand)[lane]);
    result[lane] = apply(instruction.scalarOp, instruction.flags,
                         typeOf(instruction.operands[0]).scalar, to.scalar, operands);
  }
}

void Encoder::runSelect(const Instruction &instruction) {
  const Value &first = frame[instruction.operands[1]];
  const Value &second = frame[instruction.operands[2]];
  Value &result = frame[instruction.results[0]];
  if (first.lanes.empty()) {
    const Lane &condition = lanes(instruction.operands[0]).front();
    bool isToken = typeOf(instruction.results[0]).kind == kernel::TypeKind::Token;
    under(isToken ? Term::True : !condition.isPoison, [&] { decide(condition); });
    result = choose(terms, smt::truthOfLane(terms, condition.value), first, second);
    for (View &view : result.views)
      view.isPoison = terms.either(view.isPoison, condition.isPoison);
    return;
  }
  const Lanes &conditions = lanes(instruction.operands[0]);
  result.lanes.clear();
  for (auto [lane, a, b] : llvm::enumerate(first.lanes, second.lanes)) {
    const Lane &condition = conditions[conditions.size() > 1 ? lane : 0];
    result.lanes.push_back(choose(terms, smt::truthOfLane(terms, condition.value), a, b));
    spreadTaint(terms, result.lanes.back(), condition);
  }
}

void Encoder::runPromise(const Instruction &instruction) {
  const Lane &holds = lanes(instruction.operands[1]).front();
  Term isBroken = terms.either(holds.isPoison, !smt::truthOfLane(terms, holds.value));
  Value &result = frame[instruction.results[0]] = frame[instruction.operands[0]];
  for (Lane &lane : result.lanes)
    lane.isPoison = terms.either(lane.isPoison, isBroken);
  for (View &view : result.views)
    view.isPoison = terms.either(view.isPoison, isBroken);
}

void Encoder::runShuffle(const Instruction &instruction) {
  Lanes sources;
  for (ValueId operand : instruction.operands)
    sources.append(lanes(operand));
  Lanes &result = lanes(instruction.results[0]);
  result.clear();
  problem.spend(typeOf(instruction.results[0]).lanes / 4);
  for (int64_t source : kernel::Shuffle{instruction}.sources())
    result.push_back(source < 0 ? Lane{terms.zero, Term::False, Term::True} : sources[source]);
}

void Encoder::runReduce(const Instruction &instruction) {
  kernel::ScalarType scalar = typeOf(instruction.results[0]).scalar;
  std::optional<Lane> sum;
  for (ValueId operand : instruction.operands)
    for (const Lane &item : lanes(operand))
      sum =
          sum ? apply(instruction.scalarOp, instruction.flags, scalar, scalar, {*sum, item}) : item;
  lanes(instruction.results[0]) = {*sum};
}

void Encoder::runAffine(const Instruction &instruction) {
  Lane result{};
  TermList values;
  for (const kernel::AffineExpr &expr : kernel::Affine{instruction}.exprs()) {
    Lane lane = evaluate(expr);
    spreadTaint(terms, result, lane);
    values.push_back(lane.value);
  }
  if (instruction.opcode == Opcode::AffineTest)
    result.value = smt::laneOfTruth(terms, smt::passesTest(terms, instruction, values));
  else if (instruction.opcode == Opcode::AffineMin)
    result.value = smt::leastOf(terms, values);
  else
    result.value = smt::greatestOf(terms, values);
  if (unsigned width = typeOf(instruction.results[0]).scalar.width; width < 64)
    fail(!terms.within(result.value, smt::Range::ofWidth(width)), Fault::Overflow);
  lanes(instruction.results[0]) = {result};
}

} // namespace nestfuzz::equivalence
