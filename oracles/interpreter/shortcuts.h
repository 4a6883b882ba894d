// A decoded form of hot loop bodies. A shortcut handles only the plain case of its instruction, and
// leaves anything else, every fault included, to the general code.
#pragma once

#include "oracles/kernel/program.h"

#include <array>

namespace nestfuzz::interpreter {

/// `constant + factors[0] * frame[slots[0]] + factors[1] * frame[slots[1]]`, with numbers so small
/// that no part of the expression overflows while the values fit 32 bits.
struct LinearForm {
  int64_t constant = 0;
  std::array<int64_t, 2> factors = {};
  std::array<uint32_t, 2> slots = {};
  uint32_t terms = 0;
};

struct Shortcut {
  // clang-format off
  enum class Kind : uint8_t {
    None, Yield, Apply, Load, Store, Add, Sub, Mul, AddF32, SubF32, MulF32, AddF64, SubF64, MulF64,
  };
  // clang-format on

  const kernel::Instruction *instruction;
  kernel::OpId op;
  Kind kind = Kind::None;
  /// What a load adds to its value.
  uint16_t taint = 0;
  /// Offsets in the frame. For an access, `a` is the memref and `result` the value.
  uint32_t a = 0, b = 0, result = 0;
  /// The mask of an integer type, or the rank of a memref.
  uint64_t extent = 0;
  /// The subscripts, or what is applied.
  std::array<LinearForm, 4> forms;
};

/// One for each instruction of a block.
using Shortcuts = std::vector<Shortcut>;

} // namespace nestfuzz::interpreter
