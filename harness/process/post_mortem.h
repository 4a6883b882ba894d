// Works out what to call a death, from what the process left behind.
#pragma once

#include "harness/process/child.h"

namespace nestfuzz::process {

struct BlackBox;

/// The death of a forked child that ended with the wait status `status`.
Death examineChild(const BlackBox &box, int status, llvm::StringRef errors, const Limits &limits);

/// The death of an LLVM-based program, from its standard error and the stack dump in it.
Death examineProgram(int status, llvm::StringRef errors);

Death exceededTime(const Limits &limits);
Death exceededMemory(const Limits &limits);

/// `ns::f` for `void ns::f<int>(int) const`.
std::string bareFunctionName(llvm::StringRef demangled);

} // namespace nestfuzz::process
