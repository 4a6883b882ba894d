// Child processes under time and memory limits.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <optional>
#include <string>
#include <vector>

namespace nestfuzz::process {

struct Limits {
  /// Processor time for one `SubjectScope` or one run of a tool, so that load is never a hang.
  double seconds = 10;
  uint64_t megabytes = 2048;
};

struct Death {
  enum class Cause : uint8_t { Crash, Hang, OutOfMemory };
  Cause cause = Cause::Crash;
  /// The innermost `SubjectScope` open at the time; empty if our own code was running.
  std::string subject;
  /// The failed assertion or fatal error, else the signal or the limit.
  std::string detail;
  /// Demangled function names without parameters, innermost first.
  std::vector<std::string> frames;
};

/// Marks the time during which code under test runs, such as one pass. Costs nanoseconds, and
/// does nothing outside a supervised child. Scopes nest.
class SubjectScope {
public:
  explicit SubjectScope(llvm::StringRef subject);
  ~SubjectScope();
  SubjectScope(const SubjectScope &) = delete;
  SubjectScope &operator=(const SubjectScope &) = delete;
};

struct ChildResult {
  /// What the child wrote and flushed, even if it then died.
  std::string output;
  std::optional<Death> death;
};

/// Forks, and runs `work` in the child, which never outlives this process.
ChildResult runInChild(const Limits &limits, llvm::function_ref<void(llvm::raw_ostream &)> work);

} // namespace nestfuzz::process
