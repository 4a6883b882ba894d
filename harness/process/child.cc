#include "harness/process/child.h"

#include "harness/process/posix.h"
#include "harness/process/post_mortem.h"
#include "harness/process/shared.h"
#include "harness/process/terminal.h"
#include "harness/process/watchdog.h"

#include "llvm/Support/Errno.h"

#include <chrono>
#include <csignal>
#include <cstdio>
#include <malloc.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace nestfuzz::process {

constexpr size_t kErrorBytesKept = 1 << 20;

struct Child::State {
  Limits limits;
  Shared<BlackBox> box;
  Pipe output, errors;
  pid_t pid = 0;
  ChildResult result;

  [[noreturn]] void beChild(llvm::function_ref<void(llvm::raw_ostream &)> work) {
    // These often go to the whole process group, and are for the parent to act on.
    std::signal(SIGINT, SIG_IGN);
    std::signal(SIGTERM, SIG_IGN);
    dup2(errors.writer.get(), STDERR_FILENO);
    if (limits.heapFill != 0)
      mallopt(M_PERTURB, limits.heapFill);
    startWatchdog(*box, limits);
    llvm::raw_fd_ostream stream(output.writer.get(), /*shouldClose=*/false);
    work(stream);
    stream.flush();
    llvm::outs().flush();
    std::fflush(nullptr);
    box->end = BlackBox::End::Returned;
    _exit(0);
  }

  void readErrors() {
    errors.readInto(result.errors);
    if (result.errors.size() > 2 * kErrorBytesKept)
      result.errors.erase(0, result.errors.size() - kErrorBytesKept);
  }
};

Child::Child(const Limits &limits, llvm::function_ref<void(llvm::raw_ostream &)> work)
    : state(std::make_unique<State>()) {
  state->limits = limits;
  prepareWatchdog();
  state->pid = forkDependent();
  if (state->pid == 0)
    state->beChild(work);
  state->output.writer.reset();
  state->errors.writer.reset();
}

Child::~Child() {
  if (state->pid == 0)
    return;
  kill();
  llvm::sys::RetryAfterSignal(-1, ::waitpid, state->pid, nullptr, 0);
}

void Child::waitForAny(llvm::ArrayRef<Child *> children, int milliseconds) {
  using namespace std::chrono;
  auto deadline = steady_clock::now() + std::chrono::milliseconds(milliseconds);
  while (llvm::none_of(children, [](Child *child) { return child->hasEnded(); })) {
    llvm::SmallVector<pollfd> pipes;
    for (Child *child : children)
      for (Pipe *pipe : {&child->state->output, &child->state->errors})
        pipes.push_back({.fd = pipe->reader.get(), .events = POLLIN});
    auto left = ceil<std::chrono::milliseconds>(deadline - steady_clock::now()).count();
    if (left <= 0 || poll(pipes.data(), pipes.size(), left) <= 0)
      return;
    for (auto [index, child] : llvm::enumerate(children)) {
      if (pipes[2 * index].revents)
        child->state->output.readInto(child->state->result.output);
      if (pipes[2 * index + 1].revents)
        child->state->readErrors();
    }
  }
}

bool Child::hasEnded() const {
  return !state->output.reader.isOpen() && !state->errors.reader.isOpen();
}

void Child::kill() {
  if (state->pid != 0)
    ::kill(state->pid, SIGKILL);
}

ChildResult Child::finish() {
  while (!hasEnded())
    waitForAny(this, 1000);
  int status = 0;
  rusage usage = {};
  llvm::sys::RetryAfterSignal(-1, ::wait4, std::exchange(state->pid, 0), &status, 0, &usage);
  ChildResult &result = state->result;
  result.seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
                   (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
  if (state->box->end != BlackBox::End::Returned)
    result.death = examineChild(*state->box, status, result.errors, state->limits);
  return std::move(result);
}

ChildResult runInChild(const Limits &limits, llvm::function_ref<void(llvm::raw_ostream &)> work) {
  ChildResult result;
  if (limits.staysInProcess) {
    llvm::raw_string_ostream out(result.output);
    work(out);
    return result;
  }
  result = Child(limits, work).finish();
  if (!result.death)
    terminal::errs() << result.errors;
  return result;
}

} // namespace nestfuzz::process
