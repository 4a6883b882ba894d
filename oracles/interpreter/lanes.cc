#include "oracles/interpreter/machine.h"
#include "oracles/interpreter/rounding.h"

namespace nestfuzz::interpreter {

using kernel::ScalarOp;
using kernel::ScalarStatus;

namespace {

/// Whether other contents of its uninitialised operands might make it poison.
bool mayGivePoison(ScalarOp op, kernel::Flags flags, kernel::ScalarType from, kernel::ScalarType to,
                   const Lane &amount) {
  constexpr kernel::Flags kPromises = kernel::kNoSignedWrap | kernel::kNoUnsignedWrap |
                                      kernel::kExact | kernel::kNoNans | kernel::kNoInfinities;
  bool isShift = op >= ScalarOp::Shl && op <= ScalarOp::ShrU;
  return (flags & kPromises) ||
         (isShift && ((amount.bits | ~givenBits(amount)) & from.mask()) >= from.width) ||
         (from.isFloat() && !to.isFloat() && to.width > 1 && op != ScalarOp::Bitcast);
}

using PlainForm = bool (*)(const Lane &, const Lane &, Lane &);

PlainForm plainFormOf(const Instruction &instruction, kernel::ScalarKind kind) {
  bool isSum = instruction.scalarOp == ScalarOp::AddF;
  if (instruction.flags != 0 || (!isSum && instruction.scalarOp != ScalarOp::MulF))
    return nullptr;
  if (kind == kernel::ScalarKind::F32)
    return isSum ? computePlainly<float, ScalarOp::AddF> : computePlainly<float, ScalarOp::MulF>;
  if (kind == kernel::ScalarKind::F64)
    return isSum ? computePlainly<double, ScalarOp::AddF> : computePlainly<double, ScalarOp::MulF>;
  return nullptr;
}

} // namespace

Lane Machine::uninitialised(kernel::ScalarType type, uint64_t salt) const {
  uint64_t noise = kernel::mix(~input.seed, salt);
  if (type.kind == kernel::ScalarKind::Index)
    noise >>= 40;
  return {input.uninitialisedIsZero ? 0 : noise & type.mask(), Lane::kUninitialised};
}

bool Machine::apply(ScalarOp op, kernel::Flags flags, kernel::ScalarType from,
                    kernel::ScalarType to, const Lane &a, const Lane &b, const Lane &c,
                    Lane &result) {
  kernel::ScalarResult computed = kernel::applyScalar(op, flags, from, to, a.bits, b.bits, c.bits);
  Lane lane{computed.bits, static_cast<uint16_t>(a.taint | b.taint | c.taint),
            std::max({a.cause, b.cause, c.cause})};
  if (kernel::isDivision(op)) {
    bool mayOverflow = op <= ScalarOp::FloorDivS && b.bits == from.mask();
    if (!decide(b) || (mayOverflow && !decide(a)))
      return false;
    if (computed.status == ScalarStatus::Undefined)
      return fail(FaultKind::Undefined,
                  b.bits == 0 ? "it divides by zero" : "its quotient overflows");
  }
  if (computed.status == ScalarStatus::Poison ||
      ((lane.taint & Lane::kUninitialised) && options.role == Role::Original &&
       mayGivePoison(op, flags, from, to, b)))
    lane.taint |= Lane::kPoison;
  if (lane.taint & Lane::kUninitialised)
    findGivenBits(op, from, to, a, b, lane);
  else if (from.isFloat() || to.isFloat())
    FloatOperation{op, flags, from, to, a, b, c}.finish(computed.status == ScalarStatus::Rounded,
                                                        options.original != nullptr, lane);
  else
    lane.detail = std::max(a.detail, b.detail);
  result = lane;
  return true;
}

bool Machine::combine(kernel::Reduction reduction, kernel::ScalarType type, Lane &sum,
                      const Lane &item) {
  if (type.isFloat())
    sum.taint |= Lane::kReorderable;
  return apply(reduction.op, reduction.flags, type, type, sum, item, item, sum);
}

void Machine::runConstant(const Instruction &instruction) {
  const Slot &slot = slots[instruction.results[0]];
  for (uint32_t lane = 0; lane < slot.size; ++lane) {
    Lane &result = frame[slot.offset + lane];
    if (instruction.opcode == Opcode::Constant)
      result = {kernel::Constant{instruction}.lane(lane)};
    else if (instruction.has(kernel::kPoison))
      result = {0, Lane::kPoison};
    else
      result = uninitialised(slot.scalar, kernel::mix(run.steps, lane));
  }
}

bool Machine::runScalar(const Instruction &instruction) {
  llvm::ArrayRef<ValueId> operands = instruction.operands;
  const Slot &from = slots[operands[0]];
  const Slot &to = slots[instruction.results[0]];
  const Lane *a = frame + from.offset;
  const Lane *b = operands.size() > 1 ? lanes(operands[1]) : a;
  const Lane *c = operands.size() > 2 ? lanes(operands[2]) : a;
  run.steps += to.size - 1;
  auto *plainly = to.size > 1 ? plainFormOf(instruction, to.scalar.kind) : nullptr;
  for (uint32_t lane = 0; lane < to.size; ++lane)
    if (!(plainly && plainly(a[lane], b[lane], frame[to.offset + lane])) &&
        !apply(instruction.scalarOp, instruction.flags, from.scalar, to.scalar, a[lane], b[lane],
               c[lane], frame[to.offset + lane]))
      return false;
  return true;
}

bool Machine::runSelect(const Instruction &instruction) {
  ValueId result = instruction.results[0];
  const Lane *conditions = lanes(instruction.operands[0]);
  bool isPerLane = slots[instruction.operands[0]].size > 1;
  bool isLanes = typeOf(result).kind == kernel::TypeKind::Lanes;
  bool isPoisonView =
      typeOf(result).kind == kernel::TypeKind::MemRef && (conditions->taint & Lane::kPoison);
  if (!isLanes && !isPoisonView && !decide(*conditions))
    return false;
  for (uint32_t lane = 0; lane < slots[result].size; ++lane) {
    const Lane &condition = conditions[isPerLane ? lane : 0];
    lanes(result)[lane] = lanes(instruction.operands[condition.bits ? 1 : 2])[lane];
    if (isLanes || (isPoisonView && lane == 0))
      spreadTaint(lanes(result)[lane], condition);
    run.dependsOnRounding |= (condition.taint & Lane::kRounded) != 0;
  }
  return true;
}

bool Machine::runPromise(const Instruction &instruction) {
  ValueId result = instruction.results[0];
  llvm::MutableArrayRef<Lane> value(lanes(result), slots[result].size);
  std::copy_n(lanes(instruction.operands[0]), value.size(), value.begin());
  const Lane &holds = *lanes(instruction.operands[1]);
  if (holds.bits && !(holds.taint & Lane::kPoison))
    return true;
  if (typeOf(result).kind == kernel::TypeKind::Lanes) {
    for (Lane &lane : value)
      lane.taint |= Lane::kPoison;
  } else if (view(result).handle().isDefined()) {
    fail(FaultKind::Undefined, "what it promises is false");
    poisonView(view(result));
  }
  return true;
}

void Machine::runShuffle(const Instruction &instruction) {
  llvm::SmallVector<Lane, 16> joined;
  if (instruction.operands.size() > 1)
    for (ValueId operand : instruction.operands)
      joined.append(lanes(operand), lanes(operand) + slots[operand].size);
  const Lane *sources = joined.empty() ? lanes(instruction.operands[0]) : joined.data();
  Lane *result = lanes(instruction.results[0]);
  run.steps += (joined.size() + slots[instruction.results[0]].size) / 8;
  for (int64_t source : kernel::Shuffle{instruction}.sources())
    *result++ = source < 0 ? Lane{0, Lane::kPoison} : sources[source];
  if (instruction.has(kernel::kAccumulates))
    markReorderable(instruction.results);
}

bool Machine::runReduce(const Instruction &instruction) {
  ValueId result = instruction.results[0];
  std::optional<Lane> sum;
  for (ValueId operand : instruction.operands) {
    for (const Lane &item : llvm::ArrayRef(lanes(operand), slots[operand].size)) {
      if (!sum)
        sum = item;
      else if (!spend(1) || !combine({instruction.scalarOp, instruction.flags},
                                     slots[result].scalar, *sum, item))
        return false;
    }
  }
  *lanes(result) = *sum;
  return true;
}

bool Machine::runAffine(const Instruction &instruction) {
  kernel::Affine affine{instruction};
  bool isTest = instruction.opcode == Opcode::AffineTest;
  Lane result{isTest ? 1U : 0U};
  for (auto [position, expr] : llvm::enumerate(affine.exprs())) {
    Lane lane;
    if (!evaluate(expr, lane))
      return false;
    spreadTaint(result, lane);
    auto value = static_cast<int64_t>(lane.bits);
    if (isTest && (affine.isEquality(position) ? value != 0 : value < 0)) {
      result.bits = 0;
      lastMisfit = value;
    } else if (!isTest && (position == 0 || (value < static_cast<int64_t>(result.bits)) ==
                                                (instruction.opcode == Opcode::AffineMin))) {
      result.bits = lane.bits;
    }
  }
  kernel::ScalarType type = slots[instruction.results[0]].scalar;
  if (!isTest && type.toSigned(result.bits) != static_cast<int64_t>(result.bits))
    return fail(FaultKind::Overflow, "an affine expression overflows the index type");
  result.bits &= type.mask();
  *lanes(instruction.results[0]) = result;
  return true;
}

} // namespace nestfuzz::interpreter
