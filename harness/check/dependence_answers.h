// What MLIR's affine dependence analysis answers.
#pragma once

#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <optional>

namespace mlir {
class Operation;
} // namespace mlir

namespace nestfuzz::subjects {

struct DependenceAnswer {
  enum class Result : uint8_t { Independent, Dependent, Failure };
  struct Component {
    std::optional<int64_t> lower, upper;
  };
  Result result = Result::Failure;
  /// If dependent, the range of distances on each common loop.
  llvm::SmallVector<Component, 4> components;
};

/// `checkMemrefAccessDependence` on two affine loads or stores.
DependenceAnswer askDependence(mlir::Operation *source, mlir::Operation *destination,
                               unsigned depth);

/// `isLoopParallel` on an affine.for, with reductions allowed.
bool askIsParallel(mlir::Operation *loop);

} // namespace nestfuzz::subjects
