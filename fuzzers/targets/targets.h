// The fuzz targets, as targets.bzl lists them.
#pragma once

#include "generators/core/policy.h"
#include "harness/case/case.h"
#include "harness/compiler/compiler.h"

#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <vector>

namespace nestfuzz::targets {

struct Pass {
  llvm::StringRef name;
  /// One text is drawn from each list; an empty one adds nothing.
  std::vector<std::vector<std::string>> options;
  /// Whether it runs on the module rather than on each function.
  bool onModule = false;
};

struct Target {
  llvm::StringRef name;
  /// `--target` takes this for all that have it.
  llvm::StringRef group;
  Subject subject = Subject::Pipeline;
  /// Empty unless the subject is a pipeline.
  std::vector<Pass> passes;
  /// A pipeline has from 1 to this many of the passes.
  unsigned maxPasses = 1;
  generators::Policy policy;

  /// A pipeline in full form, `builtin.module(...)`; empty if the target has no passes.
  std::string drawPipeline(generators::Rng &rng) const;

  /// Whether `pipeline`, from an input's header, is one that `drawPipeline` could give, in full
  /// form or as a bare list. If not, draw one instead.
  bool ownsPipeline(llvm::StringRef pipeline) const;
};

/// With the passes and options that `tested` and any `baseline` both offer, as `tested` spells
/// them. A target that is left without a pass is left out.
std::vector<Target> targetsFor(const Compiler &tested, const Compiler *baseline = nullptr);

/// For the linked MLIR.
llvm::ArrayRef<Target> allTargets();

/// Null if there is none of that name.
const Target *findTarget(llvm::StringRef name);

} // namespace nestfuzz::targets
