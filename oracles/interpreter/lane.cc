#include "oracles/interpreter/lane.h"

#include "llvm/ADT/STLExtras.h"

namespace nestfuzz::interpreter {
namespace {

using kernel::ScalarOp;

constexpr uint64_t kAll = ~uint64_t{0};
constexpr uint64_t kHighBits = kAll << 32;

uint64_t givenBitsOfShift(ScalarOp op, kernel::ScalarType type, uint64_t given, uint64_t amount) {
  if (op == ScalarOp::Shl)
    return ~(~given << amount);
  if (op == ScalarOp::ShrU)
    return ~((~given & type.mask()) >> amount);
  return static_cast<uint64_t>(type.toSigned(given) >> amount);
}

uint64_t givenBitsOf(ScalarOp op, kernel::ScalarType type, const Lane &a, const Lane &b) {
  uint64_t x = givenBits(a), y = givenBits(b);
  switch (op) {
  case ScalarOp::And:
    return (x & y) | (x & ~a.bits) | (y & ~b.bits);
  case ScalarOp::Or:
    return (x & y) | (x & a.bits) | (y & b.bits);
  case ScalarOp::Xor:
    return x & y;
  case ScalarOp::Mul:
    return (x == kAll && a.bits == 0) || (y == kAll && b.bits == 0) ? kAll : 0;
  case ScalarOp::Shl:
  case ScalarOp::ShrS:
  case ScalarOp::ShrU:
    return y == kAll && b.bits < type.width ? givenBitsOfShift(op, type, x, b.bits) : 0;
  case ScalarOp::ResizeS:
    return static_cast<uint64_t>(type.toSigned(x));
  case ScalarOp::ResizeU:
    return x | ~type.mask();
  default:
    return 0;
  }
}

Match matchFloats(kernel::ScalarType type, const Lane &before, const Lane &after) {
  double expected = kernel::toDouble(type, before.bits);
  double actual = kernel::toDouble(type, after.bits);
  if (std::isnan(expected) && std::isnan(actual))
    return Match::Agrees;
  // Twice, since the result may have folded roundings into constants, which carry no error.
  double tolerance = 2 * (errorOf(before) + errorOf(after));
  bool isClose = expected == actual || std::abs(expected - actual) <= tolerance;
  return (before.taint & Lane::kReorderable) && isClose ? Match::Agrees : Match::Differs;
}

} // namespace

uint64_t givenBits(const Lane &lane) {
  if (lane.taint & (Lane::kPoison | Lane::kRounded))
    return 0;
  if (!(lane.taint & Lane::kUninitialised))
    return kAll;
  return lane.detail | (lane.taint & Lane::kHighBitsGiven ? kHighBits : 0);
}

void findGivenBits(ScalarOp op, kernel::ScalarType from, kernel::ScalarType to, const Lane &a,
                   const Lane &b, Lane &result) {
  uint64_t given = givenBitsOf(op, from, a, b) & to.mask();
  result.taint &= ~(Lane::kHighBitsGiven | Lane::kRounded);
  if (given == to.mask()) {
    result.taint &= ~Lane::kUninitialised;
    return;
  }
  result.detail = static_cast<uint32_t>(given);
  if (to.width > 32 && given >> 32 == to.mask() >> 32)
    result.taint |= Lane::kHighBitsGiven;
}

Match match(kernel::ScalarType type, const Lane &before, const Lane &after) {
  bool isPoison = after.taint & Lane::kPoison;
  if (!before.isDefined()) {
    uint64_t given = givenBits(before);
    if (given == 0)
      return Match::Vacuous;
    return isPoison || ((before.bits ^ after.bits) & given) ? Match::Differs : Match::Agrees;
  }
  bool isReorderable = before.taint & Lane::kReorderable;
  if (before.bits == after.bits && !isPoison)
    return !isReorderable && (after.taint & Lane::kFastMath) ? Match::Unlicensed : Match::Agrees;
  if (isReorderable && after.cause == 0 && std::isinf(errorOf(before) + errorOf(after)))
    return Match::Unbounded;
  return type.isFloat() && !isPoison ? matchFloats(type, before, after) : Match::Differs;
}

bool haveSameShape(const Observed &before, const Observed &after) {
  return before.scalar == after.scalar && before.sizes == after.sizes &&
         before.lanes.size() == after.lanes.size();
}

bool matches(const Event &before, const Event &after) {
  auto refines = [](const Observed &old, const Observed &now) {
    return haveSameShape(old, now) &&
           llvm::all_of_zip(old.lanes, now.lanes, [&](const Lane &a, const Lane &b) {
             return match(old.scalar, a, b) != Match::Differs;
           });
  };
  return before.nameHash == after.nameHash &&
         llvm::all_of_zip(before.operands, after.operands, refines);
}

} // namespace nestfuzz::interpreter
