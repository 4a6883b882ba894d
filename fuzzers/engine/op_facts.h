// A summary of each op of a program, and of what a pass did to it.
#pragma once

#include "oracles/kernel/program.h"

namespace nestfuzz::engine {

enum class Fate : uint8_t { Kept, Erased, Cloned, Shallower, Deeper, Reparented, Rewritten };

struct OpFacts {
  /// Hashes of the op's name and of its parent's.
  uint64_t name = 0;
  uint64_t parentName = 0;
  /// The loops around it: how many, the innermost and the outermost.
  unsigned depth = 0;
  kernel::OpId loop = kernel::kNoOp;
  kernel::OpId nest = kernel::kNoOp;
  /// Bits for the kinds of its bounds, subscripts and operands.
  uint32_t shape = 0;
  /// Whether it touches memory or waits, and a bit for each buffer, views resolved.
  bool hasEffect = false;
  uint64_t buffers = 0;
  Fate fate = Fate::Kept;
};

/// One for each of `program.ops`.
std::vector<OpFacts> describeOps(const kernel::Program &program);

/// Sets each `fate` in `beforeFacts`, by following stamps. Returns the ops of `after` that are new.
std::vector<kernel::OpId> followOps(const kernel::Program &before,
                                    std::vector<OpFacts> &beforeFacts, const kernel::Program &after,
                                    const std::vector<OpFacts> &afterFacts);

} // namespace nestfuzz::engine
