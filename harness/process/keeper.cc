#include "harness/process/keeper.h"

#include "harness/process/posix.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"

#include <csignal>
#include <fstream>
#include <iterator>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace nestfuzz::process {
namespace {

/// Not SIGTERM, which workers ignore.
constexpr int kDismissal = SIGUSR1;

/// Orphans become the keeper's children, even those that left its group or its session.
void killDescendants(pid_t program) {
  kill(-program, SIGKILL);
  do {
    for (pid_t child : childrenOf(getpid()))
      kill(child, SIGKILL);
  } while (wait(nullptr) > 0);
}

[[noreturn]] void keep(const sigset_t &awaited, int &status, llvm::function_ref<void()> start) {
  // A group and a name of its own keep from it what is sent to nestfuzz, such as Ctrl-C.
  setpgid(0, 0);
  prctl(PR_SET_NAME, "keeper");
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, kDismissal);
  pid_t program = forkDependent();
  if (program == 0) {
    setpgid(0, 0);
    sigprocmask(SIG_UNBLOCK, &awaited, nullptr);
    for (int signal : {SIGINT, SIGTERM})
      std::signal(signal, SIG_DFL);
    start();
    _exit(1);
  }
  while (sigwaitinfo(&awaited, nullptr) != kDismissal && waitpid(program, &status, WNOHANG) == 0) {
  }
  killDescendants(program);
  _exit(0);
}

} // namespace

pid_t forkKeeper(int &status, llvm::function_ref<void()> start) {
  sigset_t awaited, before;
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGCHLD);
  sigaddset(&awaited, kDismissal);
  sigprocmask(SIG_BLOCK, &awaited, &before);
  pid_t keeper = forkDependent();
  if (keeper == 0)
    keep(awaited, status, start);
  sigprocmask(SIG_SETMASK, &before, nullptr);
  return keeper;
}

void dismissKeeper(pid_t keeper) {
  kill(keeper, kDismissal);
  llvm::sys::RetryAfterSignal(-1, ::waitpid, keeper, nullptr, 0);
}

std::vector<pid_t> childrenOf(pid_t pid) {
  std::ifstream children(llvm::formatv("/proc/{0}/task/{0}/children", pid).str());
  return {std::istream_iterator<pid_t>(children), {}};
}

} // namespace nestfuzz::process
