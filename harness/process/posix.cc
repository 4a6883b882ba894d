#include "harness/process/posix.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstdio>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace nestfuzz::process {

void Descriptor::reset(int replacement) {
  if (isOpen())
    close(number);
  number = replacement;
}

Pipe::Pipe() {
  int ends[2];
  require(pipe2(ends, O_CLOEXEC), "open a pipe");
  reader.reset(ends[0]);
  writer.reset(ends[1]);
}

void Pipe::readInto(std::string &text) {
  char buffer[1 << 16];
  ssize_t size = llvm::sys::RetryAfterSignal(-1, ::read, reader.get(), &buffer[0], sizeof(buffer));
  if (size > 0)
    text.append(buffer, size);
  else
    reader.reset();
}

int require(int result, llvm::StringRef action) {
  if (result >= 0)
    return result;
  std::string reason = llvm::sys::StrError();
  llvm::errs() << "error: cannot " << action << ": " << reason << "\n";
  _exit(2);
}

pid_t forkDependent() {
  // Or the child would print them a second time.
  llvm::outs().flush();
  std::fflush(nullptr);

  pid_t parent = getpid();
  pid_t child = require(fork(), "start a process");
  if (child != 0)
    return child;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(0);
  rlimit none{0, 0};
  setrlimit(RLIMIT_CORE, &none);
  return 0;
}

} // namespace nestfuzz::process
