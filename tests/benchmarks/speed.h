// What the parts of the speed benchmark share.
#pragma once

#include "harness/report/folder/folder.h"

#include "llvm/ADT/STLExtras.h"

namespace nestfuzz::speed {

struct Usage {
  /// Processor time, with that of the processes it started.
  double seconds = 0;
  double megabytes = 0;
};

/// Runs `command` in a shell with its output discarded. Nothing if it fails.
std::optional<Usage> tryCommand(const llvm::Twine &command);
/// Ends the benchmark if it fails.
Usage runCommand(const llvm::Twine &command);

/// A temporary folder, which goes when the benchmark ends.
const campaign::Folder &scratch();

/// Runs `nestfuzz fuzz` with `flags` in a new folder.
campaign::Folder runCampaign(const llvm::Twine &flags);

inline double median(std::vector<double> values) {
  llvm::sort(values);
  return values[values.size() / 2];
}

/// Prints the time to the first finding of each planted and each known bug.
void printFirstFindings(double campaignSeconds);

} // namespace nestfuzz::speed
