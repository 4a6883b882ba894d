// A rough measure of how much a program does, to choose the order of the oracles.
#pragma once

#include "oracles/kernel/program.h"

namespace nestfuzz {

struct Scale {
  /// Of one run, with a typical value for each trip count and size that is not a constant.
  double steps = 0, cells = 0;
  /// Whether every loop has a constant trip count.
  bool isFixed = true;
  /// Whether it takes a size: an argument that is one, or a memref with a dynamic one.
  bool hasSizes = false;
};

Scale estimateScale(const kernel::Program &program);

} // namespace nestfuzz
