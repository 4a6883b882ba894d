#include "fuzzers/libfuzzer/mutator_guard.h"

#include "llvm/Support/raw_ostream.h"

#include <csignal>

namespace nestfuzz::libfuzzer {
namespace {

llvm::StringRef guardedText;
struct sigaction previousActions[NSIG];

void onFatalSignal(int signal, siginfo_t *info, void *context) {
  if (!guardedText.empty())
    llvm::errs() << "nestfuzz: crashed while mutating this input:\n" << guardedText << "\n";
  const struct sigaction &previous = previousActions[signal];
  sigaction(signal, &previous, nullptr);
  if (previous.sa_flags & SA_SIGINFO)
    previous.sa_sigaction(signal, info, context);
  else
    raise(signal);
}

bool chainToHandlers() {
  struct sigaction action = {};
  action.sa_sigaction = onFatalSignal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (int signal : {SIGSEGV, SIGABRT, SIGILL, SIGFPE})
    sigaction(signal, &action, &previousActions[signal]);
  return true;
}

} // namespace

MutatorGuard::MutatorGuard(llvm::StringRef text) {
  // Not sooner: libFuzzer leaves alone a signal that already has a handler.
  [[maybe_unused]] static bool isChained = chainToHandlers();
  guardedText = text;
}

MutatorGuard::~MutatorGuard() { guardedText = {}; }

} // namespace nestfuzz::libfuzzer
