// Functions with ops of the user's own dialect.
#pragma once

#include "harness/check/pass_check.h"

namespace nestfuzz {

/// A function, and the module that holds what it reaches.
struct PlacedFunction {
  mlir::ModuleOp module;
  FunctionEntry function;
};

/// Compares what `--lower` makes of the two.
Verdict compareLowered(FunctionCheck &oracles, const PlacedFunction &before,
                       const PlacedFunction &after);

/// An op without a meaning is taken to do anything. The tool may know better, so one that it
/// defines makes `finding` inconclusive.
void excuseForOwnOps(const Compiler &compiler, FunctionInModule function, Verdict &finding);

} // namespace nestfuzz
