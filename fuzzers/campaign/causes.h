// Which of a campaign's findings are one.
#pragma once

#include "harness/report/folder/finding.h"

#include <map>

namespace nestfuzz::campaign {

/// By name.
using Findings = std::map<std::string, Finding>;

/// The saved finding of which `finding` is another example, or null. Prefers a reduced one.
const Finding *findSameCause(const Findings &saved, const Finding &finding);

/// Widens the trigger proposed for a new finding, so that it holds for its `example` too. Returns
/// whether that changed it.
bool widenTrigger(Finding &saved, const Finding &example);

} // namespace nestfuzz::campaign
