// Pass pipelines as text.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace nestfuzz::subjects {

inline constexpr llvm::StringRef kDefaultPipeline =
    "builtin.module(func.func(affine-loop-invariant-code-motion))";

/// One pass of a pipeline.
struct PipelineStep {
  /// Such as `affine-loop-tile`.
  std::string pass;
  /// The pass alone, with its options, in full form.
  std::string pipeline;
  /// Whether it sees the whole module, and so may rely on who calls a private function.
  bool seesModule = false;
};

/// The passes of a pipeline in full form, in order.
llvm::Expected<std::vector<PipelineStep>> splitPipeline(llvm::StringRef pipeline);

/// The full form of a pipeline or of a bare list such as `affine-loop-tile{tile-size=4},cse`.
/// `anchorOf` names the op that a bare pass must be nested under, or gives "". Text that is
/// neither comes back as it is, for `splitPipeline` to complain of.
std::string completePipeline(llvm::StringRef text,
                             llvm::function_ref<std::string(llvm::StringRef)> anchorOf);

/// The pipeline in the `mlir_reproducer` block of a file's text, or "".
std::string findReproducerPipeline(llvm::StringRef text);

/// The largest number among the options that could be a tile size or an unroll factor.
int64_t largestFactorIn(llvm::StringRef pipeline);

} // namespace nestfuzz::subjects
