#include "tests/evidence/jit/sandbox.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MathExtras.h"

#include <csetjmp>
#include <csignal>
#include <cstring>
#include <sys/mman.h>
#include <sys/time.h>

namespace nestfuzz::evidence {
namespace {

constexpr uint64_t kRange = uint64_t{1} << 38;
constexpr uint64_t kHeap = uint64_t{1} << 24;
/// The alignment of each block, and the least gap between two.
constexpr uint64_t kGap = 64;
constexpr uintptr_t kLargestStack = 1 << 27;
constexpr suseconds_t kMicroseconds = 40'000;
constexpr std::array kSignals = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGVTALRM};

/// Signal handlers and compiled code have no other way to them.
Sandbox *running;
sigjmp_buf way;
uintptr_t stackTop;

[[noreturn]] void leave(End end) { siglongjmp(way, static_cast<int>(end)); }

void onSignal(int signal, siginfo_t *info, void *) {
  bool isStackFull =
      signal == SIGSEGV && stackTop - reinterpret_cast<uintptr_t>(info->si_addr) < kLargestStack;
  if (running)
    leave(signal == SIGVTALRM || isStackFull ? End::Exhausted : End::Crashed);
}

End runUntilLeft(llvm::function_ref<void()> code) {
  switch (sigsetjmp(way, 0)) {
  case 0:
    code();
    return End::Returned;
  case static_cast<int>(End::Aborted):
    return End::Aborted;
  case static_cast<int>(End::Crashed):
    return End::Crashed;
  default:
    return End::Exhausted;
  }
}

void setAlarm(suseconds_t microseconds) {
  itimerval alarm{{}, {0, microseconds}};
  setitimer(ITIMER_VIRTUAL, &alarm, nullptr);
}

} // namespace

Sandbox::Sandbox()
    : range(static_cast<char *>(
          mmap(nullptr, kRange, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {
  if (range == MAP_FAILED || mprotect(range + kRange / 2, kHeap, PROT_READ | PROT_WRITE) != 0)
    llvm::report_bad_alloc_error("cannot map the sandbox");
  // The alarm may come at any time, so nothing under `run` may enter the real allocator.
  blocks.reserve(kHeap / kGap);
}

Sandbox::~Sandbox() { munmap(range, kRange); }

char *Sandbox::allocate(uint64_t bytes) {
  char *heap = range + kRange / 2;
  uint64_t used = blocks.empty() ? 0 : blocks.back().data + blocks.back().bytes - heap;
  uint64_t start = llvm::alignTo(used + kGap, kGap);
  if (bytes > kHeap || start + bytes > kHeap)
    return nullptr;
  std::memset(heap + used, 0xc5, start + bytes - used);
  blocks.push_back({heap + start, bytes, true});
  return heap + start;
}

void Sandbox::rewind(size_t count) {
  blocks.resize(count);
  for (Block &block : blocks)
    block.isLive = true;
}

End Sandbox::run(llvm::function_ref<void()> code) {
  struct sigaction action = {};
  action.sa_sigaction = onSignal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  std::array<struct sigaction, kSignals.size()> earlier;
  for (auto [signal, saved] : llvm::zip(kSignals, earlier))
    sigaction(signal, &action, &saved);
  End end = runUntilLeft([&] {
    running = this;
    stackTop = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    setAlarm(kMicroseconds);
    code();
    running = nullptr;
  });
  running = nullptr;
  setAlarm(0);
  for (auto [signal, saved] : llvm::zip(kSignals, earlier))
    sigaction(signal, &saved, nullptr);
  return end;
}

void *Sandbox::malloc(uint64_t bytes) {
  char *data = running->allocate(bytes);
  if (!data)
    leave(End::Exhausted);
  return data;
}

void Sandbox::free(void *pointer) {
  auto block = llvm::partition_point(running->blocks, [&](Block b) { return b.data < pointer; });
  if (block == running->blocks.end() || block->data != pointer || !block->isLive)
    leave(End::Crashed);
  block->isLive = false;
  std::memset(block->data, 0xdd, block->bytes);
}

void Sandbox::abort() { leave(End::Aborted); }

} // namespace nestfuzz::evidence
