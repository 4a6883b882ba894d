// A process between us and an external program, which ends all that the program starts. The kernel
// can kill a child when its parent dies, but not the children of a script.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <sys/types.h>
#include <vector>

namespace nestfuzz::process {

/// Starts a keeper, which runs `start` in a child of its own. When that ends, or this process does
/// in any way, the keeper kills all its descendants and exits. `status`, in shared memory, receives
/// the child's wait status.
pid_t forkKeeper(int &status, llvm::function_ref<void()> start);

/// Makes the keeper end now, and waits for it.
void dismissKeeper(pid_t keeper);

std::vector<pid_t> childrenOf(pid_t pid);

} // namespace nestfuzz::process
