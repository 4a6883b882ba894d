#include "harness/check/dependence_answers.h"

#include "harness/process/child.h"

#include "mlir/Dialect/Affine/Analysis/AffineAnalysis.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace nestfuzz::subjects {

namespace affine = mlir::affine;

DependenceAnswer askDependence(mlir::Operation *source, mlir::Operation *destination,
                               unsigned depth) {
  process::SubjectScope scope("dependence");
  llvm::SmallVector<affine::DependenceComponent, 2> components;
  affine::DependenceResult result = affine::checkMemrefAccessDependence(
      affine::MemRefAccess(source), affine::MemRefAccess(destination), depth,
      /*dependenceConstraints=*/nullptr, &components);
  if (affine::noDependence(result))
    return {DependenceAnswer::Result::Independent};
  if (!affine::hasDependence(result))
    return {DependenceAnswer::Result::Failure};
  // MLIR writes an open end as the least or the greatest integer.
  auto unless = [](std::optional<int64_t> bound, int64_t open) {
    return bound == open ? std::nullopt : bound;
  };
  DependenceAnswer answer{DependenceAnswer::Result::Dependent};
  for (const affine::DependenceComponent &component : components)
    answer.components.push_back({unless(component.lb, INT64_MIN), unless(component.ub, INT64_MAX)});
  return answer;
}

bool askIsParallel(mlir::Operation *loop) {
  process::SubjectScope scope("dependence");
  llvm::SmallVector<affine::LoopReduction> reductions;
  return affine::isLoopParallel(mlir::cast<affine::AffineForOp>(loop), &reductions);
}

} // namespace nestfuzz::subjects
