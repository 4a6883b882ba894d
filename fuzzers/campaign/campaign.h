// A campaign: a supervisor that runs no pass itself, and forks a worker for each piece of work.
#pragma once

#include "fuzzers/campaign/options.h"

namespace nestfuzz::campaign {

/// Runs until the time or the runs are spent, or SIGINT or SIGTERM arrives, and prints a summary.
/// Gives the number of findings in the folder that are not known. Fails if the folder cannot be
/// written, a compiler cannot be run, or some target judged nothing.
llvm::Expected<size_t> runCampaign(const Options &options, Checker &checker);

} // namespace nestfuzz::campaign
