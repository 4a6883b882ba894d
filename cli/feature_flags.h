// `--with` and `--without`, which `fuzz` and `gen` share.
#pragma once

#include "cli/command.h"
#include "generators/core/policy.h"

namespace nestfuzz::cli {

class FeatureFlags {
public:
  explicit FeatureFlags(Command &command);

  bool empty() const { return with.empty() && without.empty(); }
  /// Fails on an unknown feature, and if no program can be as they ask.
  llvm::Error applyTo(generators::Policy &policy) const;

private:
  llvm::cl::list<std::string> with, without;
};

} // namespace nestfuzz::cli
