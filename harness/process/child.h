// Child processes under time and memory limits.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace nestfuzz::process {

struct Limits {
  /// Processor time for one `SubjectScope` or one run of a tool, so that load is never a hang.
  double seconds = 10;
  /// Resident memory, beyond what a child inherits.
  uint64_t megabytes = 2048;
  /// Unless 0, glibc fills freed memory with this byte and fresh memory with its complement.
  uint8_t heapFill = 0;
  /// Makes `runInChild` save the fork, in a child that has little to lose by a death.
  bool staysInProcess = false;
};

struct Death {
  enum class Cause : uint8_t { Crash, Hang, OutOfMemory };
  Cause cause = Cause::Crash;
  /// The innermost `SubjectScope` open at the time; empty if our own code was running.
  std::string subject;
  /// The failed assertion or fatal error, else the signal or the limit.
  std::string detail;
  /// Demangled names of exported functions, without parameters or template arguments, innermost
  /// first. For a hang or a blow-up, those that stayed on the stack; for a stack overflow, the
  /// recursive ones in alphabetical order.
  std::vector<std::string> frames;
  /// Somebody killed the child, so that nothing in it is to blame.
  bool isFromOutside = false;
};

/// Marks the time during which code under test runs, such as one pass. Costs nanoseconds, and
/// does nothing outside a supervised child. Scopes nest; opening or closing one restarts the clock.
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
  /// The end of what it wrote to standard error.
  std::string errors;
  /// Processor time, its own children's included.
  double seconds = 0;
};

/// A forked copy of this process, which never outlives it and leaves SIGINT and SIGTERM to it.
class Child {
public:
  Child(const Limits &limits, llvm::function_ref<void(llvm::raw_ostream &)> work);
  /// Kills the child if it still runs.
  ~Child();

  /// Collects output until one of `children` has ended, a signal arrives or the time is up.
  static void waitForAny(llvm::ArrayRef<Child *> children, int milliseconds);
  bool hasEnded() const;
  void kill();
  /// Waits for the end. Call it once.
  ChildResult finish();

private:
  struct State;
  std::unique_ptr<State> state;
};

/// Runs `work` in a `Child` and waits. Passes on its standard error unless it died.
ChildResult runInChild(const Limits &limits, llvm::function_ref<void(llvm::raw_ostream &)> work);

} // namespace nestfuzz::process
