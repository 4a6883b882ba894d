#include "harness/process/binding.h"

#include "llvm/Support/FileSystem.h"

#include <cstdlib>
#include <unistd.h>

namespace nestfuzz::process {

void bindAllSymbols(const char **argv) {
  constexpr const char *kVariable = "LD_BIND_NOW";
  if (!std::getenv(kVariable)) {
    setenv(kVariable, "1", /*replace=*/1);
    execv(llvm::sys::fs::getMainExecutable(argv[0], nullptr).c_str(), const_cast<char **>(argv));
  }
  // The tools that it starts are short-lived, and use few of their symbols.
  unsetenv(kVariable);
}

} // namespace nestfuzz::process
