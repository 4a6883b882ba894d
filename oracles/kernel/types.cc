#include "oracles/kernel/types.h"

#include "llvm/ADT/APFloat.h"

#include <array>
#include <bit>
#include <charconv>

namespace nestfuzz::kernel {
namespace {

const llvm::fltSemantics &narrowSemantics(ScalarType type) {
  return type.kind == ScalarKind::F16 ? llvm::APFloat::IEEEhalf() : llvm::APFloat::BFloat();
}

} // namespace

double halfToDouble(ScalarType type, uint64_t bits) {
  return llvm::APFloat(narrowSemantics(type), llvm::APInt(16, bits)).convertToDouble();
}

uint64_t fromDouble(ScalarType type, double value) {
  if (type.kind == ScalarKind::F64)
    return std::bit_cast<uint64_t>(value);
  if (type.kind == ScalarKind::F32)
    return std::bit_cast<uint32_t>(static_cast<float>(value));
  llvm::APFloat narrow(value);
  bool losesInfo = false;
  narrow.convert(narrowSemantics(type), llvm::APFloat::rmNearestTiesToEven, &losesInfo);
  return narrow.bitcastToAPInt().getZExtValue();
}

std::string formatLane(ScalarType type, uint64_t bits) {
  if (type.width == 1)
    return bits ? "true" : "false";
  if (!type.isFloat())
    return std::to_string(type.toSigned(bits));
  std::array<char, 32> text{};
  double value = toDouble(type, bits);
  char *last = text.data() + text.size();
  auto printed = type.kind == ScalarKind::F64
                     ? std::to_chars(text.data(), last, value)
                     : std::to_chars(text.data(), last, static_cast<float>(value));
  return {text.data(), printed.ptr};
}

} // namespace nestfuzz::kernel
