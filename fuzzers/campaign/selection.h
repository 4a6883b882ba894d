// From `--target`, `-p`, `--opt` and `--baseline` to the targets of a campaign.
#pragma once

#include "fuzzers/campaign/options.h"

namespace nestfuzz::campaign {

/// Without names, a pipeline of the user's makes a target called `custom`. Says on standard error
/// which targets the compilers leave out.
llvm::Expected<std::vector<targets::Target>> selectTargets(llvm::ArrayRef<std::string> names,
                                                           const CheckOptions &check);

} // namespace nestfuzz::campaign
