// libFuzzer writes an empty crash file for a crash inside a mutator.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace nestfuzz::libfuzzer {

/// If the process crashes during its life, prints the input that was being mutated.
class MutatorGuard {
public:
  explicit MutatorGuard(llvm::StringRef text);
  ~MutatorGuard();
};

} // namespace nestfuzz::libfuzzer
