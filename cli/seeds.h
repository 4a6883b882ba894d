// The files of `fuzz --seeds`.
#pragma once

#include "fuzzers/campaign/options.h"

namespace nestfuzz::cli {

/// Adds each function under `paths` to the seeds, and makes room for its mutants in the targets.
/// Warns of what cannot be read.
llvm::Error addSeeds(llvm::ArrayRef<std::string> paths, Checker &checker,
                     campaign::Options &options);

} // namespace nestfuzz::cli
