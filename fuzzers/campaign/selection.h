// From `--target`, `-p` and `--opt` to the targets of a campaign.
#pragma once

#include "fuzzers/campaign/options.h"

namespace nestfuzz::campaign {

/// Without names, a pipeline of the user's makes a target called `custom`. Says on standard error
/// which targets a tool leaves out.
llvm::Expected<std::vector<targets::Target>> selectTargets(llvm::ArrayRef<std::string> names,
                                                           const CheckOptions &check,
                                                           llvm::StringRef mlirVersion);

} // namespace nestfuzz::campaign
