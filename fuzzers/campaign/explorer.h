// Decides which slice runs next, and takes in what each one found.
#pragma once

#include "fuzzers/campaign/examiner.h"
#include "fuzzers/campaign/slice.h"

namespace nestfuzz::campaign {

class Explorer {
public:
  Explorer(State &state, Examiner &examiner);

  /// Null once `--runs` are spent.
  std::unique_ptr<Job> nextJob();

private:
  class SliceJob;

  Slice nextSlice(Lane &lane);

  State &state;
  Examiner &examiner;
  generators::Rng rng;
  /// Those that no slice has been given yet.
  uint64_t runsLeft;
};

} // namespace nestfuzz::campaign
