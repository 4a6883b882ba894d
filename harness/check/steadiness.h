// Tells a failure that repeats from one that comes and goes, as a use of freed memory does.
#pragma once

#include "harness/check/isolated.h"

namespace nestfuzz {

/// As `checkIsolated`. Then each crash and each regression is run again, on heaps that hold other
/// garbage. That sets `isUnsteady` if it does not fail alike every time, and takes back a
/// baseline's `ok` unless that is right every time.
llvm::Expected<CaseResult> checkSteadily(Checker &checker, const Case &input,
                                         const CheckOptions &options);

} // namespace nestfuzz
