// A piece of a campaign's work, done by one forked worker.
#pragma once

#include "harness/process/child.h"

#include "llvm/Support/Error.h"

namespace nestfuzz::campaign {

class Job {
public:
  virtual ~Job() = default;

  virtual process::Limits limits() const = 0;
  /// Runs in the worker.
  virtual void work(llvm::raw_ostream &out) = 0;
  /// Asks the worker to end soon. Returns false if it has nothing to lose by being killed instead.
  virtual bool askToStop() = 0;
  /// Whether it goes on when the time is up.
  virtual bool deservesOvertime() const = 0;
  /// Its worker is killed for want of time.
  virtual void abandon() {}
  /// Takes in what the worker said. Fails if the campaign cannot go on.
  virtual llvm::Error finish(const process::ChildResult &result) = 0;
};

} // namespace nestfuzz::campaign
