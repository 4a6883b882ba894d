// Learns which of the generator's forms a tool cannot read, as an older release may not.
#pragma once

#include "fuzzers/campaign/options.h"

namespace nestfuzz::campaign {

/// Sends programs of each feature through the tested tool and the baseline, without passes, and
/// makes the features that are refused rare in every target. Names them on standard error.
void avoidRefusedFeatures(Options &options, Checker &checker);

} // namespace nestfuzz::campaign
