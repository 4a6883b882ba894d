#include "oracles/interpreter/trace.h"

namespace nestfuzz::interpreter {

llvm::SmallVector<StepId, 4> Trace::iterationsOf(StepId step) const {
  llvm::SmallVector<StepId, 4> iterations;
  for (StepId outer = steps[step].parent; outer != kNoStep; outer = steps[outer].parent)
    if (steps[outer].isIteration)
      iterations.insert(iterations.begin(), outer);
  return iterations;
}

} // namespace nestfuzz::interpreter
