// The system calls that forked children and external programs both need.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <sys/types.h>

namespace nestfuzz::process {

/// Owns a file descriptor.
class Descriptor {
public:
  Descriptor() = default;
  ~Descriptor() { reset(); }
  Descriptor(const Descriptor &) = delete;
  Descriptor &operator=(const Descriptor &) = delete;

  void reset(int replacement = -1);
  int get() const { return number; }
  bool isOpen() const { return number >= 0; }

private:
  int number = -1;
};

struct Pipe {
  Pipe();
  /// Appends one read's worth to `text`, and closes the reading end once the writers are gone.
  void readInto(std::string &text);

  Descriptor reader, writer;
};

/// Returns `result`, or ends the process if it says that the system refused to do `action`.
int require(int result, llvm::StringRef action);

/// As `fork`. The child is killed when this process ends, and dumps no core.
pid_t forkDependent();

} // namespace nestfuzz::process
