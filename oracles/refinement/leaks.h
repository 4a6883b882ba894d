// Leaks, which count only after a pass whose job it is to prevent them.
#pragma once

#include "oracles/refinement/comparison.h"

namespace nestfuzz {

enum class LeakRule : uint8_t { Allowed, NoneNew, None };

/// For `Verdict::assumes`, as the proofs know nothing of leaks.
inline constexpr llvm::StringLiteral kLeaksAreTested = "a leak would show on the inputs tested";

/// An allocation that `after` neither frees nor returns, if `rule` forbids that.
std::optional<interpreter::AllocationId> findLeak(LeakRule rule, const interpreter::Run &before,
                                                  const interpreter::Run &after);

} // namespace nestfuzz
