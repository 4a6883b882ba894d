#include "harness/process/watchdog.h"

#include "llvm/Support/ErrorHandling.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <execinfo.h>
#include <new>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" __attribute__((weak)) void __sanitizer_set_death_callback(void (*)());

namespace nestfuzz::process {
namespace {

using End = BlackBox::End;

constexpr int kTickMicroseconds = 10'000;

/// Signal handlers take no argument, so this is global.
struct Watch {
  BlackBox *box = nullptr;
  Limits limits;
  long inheritedKilobytes = 0;
  uintptr_t stackFloor = 0;
  /// The scope that the last tick saw, and when it was first seen.
  uint64_t transitions = 0;
  double scopeStart = 0;
  double nextSample = 0;
} watch;

void capture(Stack &stack) { stack.size = backtrace(stack.addresses, Stack::kCapacity); }

[[noreturn]] void die(End end) {
  // A second fault, in the unwinder, must not change the story.
  if (watch.box->end == End::Unknown) {
    watch.box->end = end;
    capture(watch.box->last);
  }
  _exit(1);
}

void onFatalSignal(int signal, siginfo_t *info, void *) {
  constexpr uintptr_t kSlack = 1 << 20;
  auto address = reinterpret_cast<uintptr_t>(info->si_addr);
  bool overflow = signal == SIGSEGV && address + kSlack - watch.stackFloor < 3 * kSlack;
  watch.box->signal = signal;
  die(overflow ? End::StackOverflow : End::Crash);
}

/// Samples at growing intervals, so that they span the scope's life however long the limit is.
void sampleIfDue(double elapsed) {
  BlackBox &box = *watch.box;
  if (elapsed < watch.nextSample || box.sampleCount == BlackBox::kMaxSamples)
    return;
  capture(box.samples[box.sampleCount++]);
  watch.nextSample = elapsed * 1.4;
}

/// Memory is polled rather than capped, since a cap on address space would break ASan.
void onTick(int, siginfo_t *, void *) {
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  double now = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
               (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
  BlackBox &box = *watch.box;
  if (watch.transitions != box.transitions) {
    watch.transitions = box.transitions;
    watch.scopeStart = now;
    watch.nextSample = 0.02;
    box.sampleCount = 0;
  }
  if (static_cast<uint64_t>(usage.ru_maxrss - watch.inheritedKilobytes) / 1024 >=
      watch.limits.megabytes)
    die(End::OutOfMemory);
  if (box.depth == 0)
    return;
  if (now - watch.scopeStart >= watch.limits.seconds)
    die(End::Hang);
  sampleIfDue(now - watch.scopeStart);
}

void handle(int signal, void (*handler)(int, siginfo_t *, void *)) {
  struct sigaction action = {};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
  sigaddset(&action.sa_mask, SIGPROF);
  sigaction(signal, &action, nullptr);
}

void catchCrashes() {
  static char handlerStack[1 << 17];
  stack_t alternate{.ss_sp = handlerStack, .ss_size = sizeof(handlerStack)};
  sigaltstack(&alternate, nullptr);
  for (int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    handle(signal, onFatalSignal);
  std::set_new_handler([] { die(End::OutOfMemory); });
  llvm::remove_bad_alloc_error_handler();
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { die(End::OutOfMemory); });
  std::atexit([] { die(End::Crash); });
  if (__sanitizer_set_death_callback)
    __sanitizer_set_death_callback([] { die(End::Crash); });
}

/// Only this thread writes, so a locked instruction would be wasted.
void noteTransition(BlackBox &box, unsigned depth) {
  box.transitions.store(box.transitions.load(std::memory_order_relaxed) + 1,
                        std::memory_order_release);
  box.depth.store(depth, std::memory_order_release);
}

} // namespace

void prepareWatchdog() {
  void *address = nullptr;
  backtrace(&address, 1);
}

void startWatchdog(BlackBox &box, const Limits &limits) {
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  rlimit stack;
  getrlimit(RLIMIT_STACK, &stack);
  watch = {.box = &box,
           .limits = limits,
           .inheritedKilobytes = usage.ru_maxrss,
           .stackFloor = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - stack.rlim_cur};
  catchCrashes();
  handle(SIGPROF, onTick);
  itimerval tick{{0, kTickMicroseconds}, {0, kTickMicroseconds}};
  setitimer(ITIMER_PROF, &tick, nullptr);
}

SubjectScope::SubjectScope(llvm::StringRef subject) {
  if (!watch.box)
    return;
  unsigned depth = watch.box->depth;
  if (depth < BlackBox::kMaxDepth) {
    auto &name = watch.box->subjects[depth];
    *llvm::copy(subject.take_front(sizeof(name) - 1), name) = '\0';
  }
  noteTransition(*watch.box, depth + 1);
}

SubjectScope::~SubjectScope() {
  if (watch.box)
    noteTransition(*watch.box, watch.box->depth - 1);
}

} // namespace nestfuzz::process
