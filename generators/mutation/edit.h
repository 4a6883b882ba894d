// One change to an existing function.
#pragma once

#include "generators/core/site.h"

#include <memory>
#include <vector>

namespace nestfuzz::generators {

class Edit {
public:
  Edit(mlir::Operation *function, const Policy &policy, Rng &rng);

  /// One of the ops before which the grammar can write, in proportion to `weightOf`; null if none.
  mlir::Operation *pick(llvm::function_ref<double(mlir::Operation *)> weightOf);
  /// The site before `point`. It replaces the last one given.
  Site &siteBefore(mlir::Operation *point);
  /// Removes what the edit left unused and brings the function's type up to date.
  void finish();

  mlir::Operation *const function;
  const Policy &policy;
  Rng &rng;
  const FeatureSet features;

private:
  void collect(mlir::Block &block);

  std::vector<mlir::Operation *> points;
  int64_t extent = 4;
  std::unique_ptr<Site> site;
};

/// A `func.func` of `module` with a body and no caller, so that its arguments may change.
mlir::Operation *pickFunction(mlir::Operation *module, Rng &rng);

/// Whether `op` is there for its effects, and can be taken away whole.
bool isStatement(mlir::Operation *op);

/// Copies `statement` to `site`, with something for each value that is not visible there. `origin`
/// is the scope before `statement`. Fails if a value has no substitute.
bool transplant(Site &site, mlir::Operation *statement, const Scope &origin);

} // namespace nestfuzz::generators
