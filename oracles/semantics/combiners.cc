#include "oracles/semantics/combiners.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace nestfuzz::semantics {

std::optional<Combiner> combinerOf(llvm::StringRef kind, kernel::ScalarType type) {
  auto real = [&](double value) { return type.isFloat() ? kernel::fromDouble(type, value) : 0; };
  uint64_t greatest = type.mask() >> 1;
  using enum kernel::ScalarOp;
  // clang-format off
  const std::pair<llvm::StringRef, Combiner> combiners[] = {
      {"add", {type.isFloat() ? AddF : Add, 0}}, {"addi", {Add, 0}}, {"addf", {AddF, 0}},
      {"mul", {type.isFloat() ? MulF : Mul, type.isFloat() ? real(1) : 1}}, {"muli", {Mul, 1}},
      {"mulf", {MulF, real(1)}}, {"and", {And, type.mask()}}, {"andi", {And, type.mask()}},
      {"or", {Or, 0}}, {"ori", {Or, 0}}, {"xor", {Xor, 0}}, {"xori", {Xor, 0}},
      {"maxs", {MaxS, greatest + 1}}, {"maxsi", {MaxS, greatest + 1}}, {"mins", {MinS, greatest}},
      {"minsi", {MinS, greatest}}, {"maxu", {MaxU, 0}}, {"maxui", {MaxU, 0}},
      {"minu", {MinU, type.mask()}}, {"minui", {MinU, type.mask()}},
      {"maximumf", {MaximumF, real(-HUGE_VAL)}}, {"minimumf", {MinimumF, real(HUGE_VAL)}},
      {"maxnumf", {MaxNumF, real(std::nan(""))}}, {"minnumf", {MinNumF, real(std::nan(""))}}};
  // clang-format on
  const auto *found =
      llvm::find_if(combiners, [&](const auto &each) { return each.first == kind; });
  return found == std::end(combiners) ? std::nullopt : std::optional(found->second);
}

} // namespace nestfuzz::semantics
