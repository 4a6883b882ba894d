// The trigger that nestfuzz writes for a new finding.
#pragma once

#include "harness/cause/trigger.h"

namespace nestfuzz::cause {

/// What the reducer tried to remove from the case in `scene`, and could not.
std::string proposeTrigger(const Scene &scene);

/// A trigger that holds wherever either of two proposals does. Nothing if each names something
/// particular and they share none of it: their cases then probably have different causes.
std::optional<std::string> uniteProposals(llvm::StringRef one, llvm::StringRef other);

} // namespace nestfuzz::cause
