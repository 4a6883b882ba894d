// What an op declares about its effects, as plain data.
#pragma once

#include "oracles/kernel/affine.h"

#include <optional>

namespace nestfuzz::effects {

/// The last two have no declaration of their own: an op that synchronises must declare a write to
/// all memory, and one that traps must not be speculatable.
enum class Action : uint8_t { Read, Write, Allocate, Free, Synchronise, Trap };

struct Effect {
  Action action;
  /// The memref; none for memory in general.
  std::optional<kernel::ValueId> target;

  auto operator<=>(const Effect &) const = default;
};

struct Declaration {
  /// If not, passes assume that it may do anything to memory.
  bool hasEffects = false;
  /// It also has the effects of the ops in its regions.
  bool isRecursive = false;
  bool isSpeculatable = false;
  llvm::SmallVector<Effect, 2> effects;
};

} // namespace nestfuzz::effects
