#include "harness/process/post_mortem.h"

#include "harness/process/watchdog.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <map>
#include <sys/wait.h>

namespace nestfuzz::process {
namespace {

using Frames = std::vector<std::string>;
using End = BlackBox::End;

/// Whether a frame is part of dying, or of the runtime, and so says nothing of the cause.
bool isNoise(llvm::StringRef library, llvm::StringRef function) {
  library = llvm::sys::path::filename(library);
  return function.empty() || library.starts_with("libc.so") || library.starts_with("libstdc++") ||
         library.starts_with("libgcc") || function.starts_with("_") || !function.contains("::") ||
         function.starts_with("llvm::sys::") || function.starts_with("llvm::report_") ||
         function == "llvm::llvm_unreachable_internal";
}

/// Empty for noise. Cached, since `dladdr` scans all of a library's symbols.
const std::string &functionAt(void *address) {
  static llvm::DenseMap<void *, std::string> cache;
  auto [entry, isNew] = cache.try_emplace(address);
  Dl_info info;
  auto isNamed = [&](void *at) { return dladdr(at, &info) && info.dli_sname; };
  // A return address may lie just past the end of its function.
  if (isNew && (isNamed(address) || isNamed(static_cast<char *>(address) - 1))) {
    std::string name = bareFunctionName(llvm::demangle(info.dli_sname));
    if (!isNoise(info.dli_fname, name))
      entry->second = std::move(name);
  }
  return entry->second;
}

Frames framesOf(llvm::ArrayRef<void *> addresses) {
  Frames frames;
  for (void *address : addresses)
    if (const std::string &name = functionAt(address); !name.empty())
      frames.push_back(name);
  return frames;
}

llvm::ArrayRef<void *> addressesOf(const Stack &stack) {
  return {stack.addresses, static_cast<size_t>(stack.size)};
}

/// Where a stack overflows is chance; which functions recurse is not.
Frames recursiveFrames(const Frames &frames) {
  std::map<std::string, unsigned> counts;
  for (const std::string &frame : frames)
    ++counts[frame];
  Frames recursive;
  for (const auto &[frame, count] : counts)
    if (count >= 4)
      recursive.push_back(frame);
  return recursive;
}

/// Where a limit strikes is chance too, so keep the outer frames that every sample shares.
Frames lastingFrames(const BlackBox &box) {
  llvm::ArrayRef<void *> last = addressesOf(box.last);
  if (last.size() == Stack::kCapacity)
    return recursiveFrames(framesOf(last));
  Frames lasting = framesOf(last);
  for (const Stack &sample : llvm::ArrayRef(box.samples, box.sampleCount)) {
    Frames other = framesOf(addressesOf(sample));
    auto shared = std::mismatch(lasting.rbegin(), lasting.rend(), other.rbegin(), other.rend());
    lasting.erase(lasting.begin(), shared.first.base());
  }
  return lasting;
}

/// The message of a failed assertion, a fatal error or a sanitizer, without paths or addresses.
std::string lastWords(llvm::StringRef errors) {
  llvm::StringRef previous;
  std::string words;
  for (llvm::StringRef line : llvm::split(errors, '\n')) {
    if (size_t at = line.find("Assertion "); at != line.npos && line.contains("failed"))
      words = line.substr(at).rtrim('.');
    else if (line.starts_with("LLVM ERROR: ") || line.starts_with("terminate called"))
      words = line;
    else if (line.starts_with("UNREACHABLE executed"))
      words = ("UNREACHABLE executed: " + previous).str();
    else if (line.consume_front("SUMMARY: ") && line.contains("Sanitizer: "))
      words = line.take_front(line.find(' ', line.find(' ') + 1));
    previous = line;
  }
  return words;
}

Death crash(int status, int signal, llvm::StringRef errors) {
  Death death{.detail = lastWords(errors)};
  for (const char *sign : {"out of memory", "out-of-memory", "bad_alloc", "allocation-size-too"})
    if (llvm::StringRef(death.detail).contains(sign))
      death.cause = Death::Cause::OutOfMemory;
  if (death.detail.empty())
    death.detail =
        signal ? strsignal(signal) : llvm::formatv("exit status {0}", WEXITSTATUS(status)).str();
  return death;
}

int signalOf(int status) { return WIFSIGNALED(status) ? WTERMSIG(status) : 0; }

} // namespace

std::string bareFunctionName(llvm::StringRef demangled) {
  constexpr llvm::StringLiteral kAnonymous = "(anonymous namespace)::";
  std::string name;
  unsigned depth = 0;
  while (!demangled.empty()) {
    if (demangled.consume_front(kAnonymous))
      continue;
    if (depth == 0 && llvm::StringRef(name).ends_with("::operator"))
      return name + (demangled.starts_with("()") ? "()" : demangled.split('(').first.str());
    char next = demangled.front();
    demangled = demangled.drop_front();
    if (next == '<')
      ++depth;
    else if (next == '>' && depth > 0)
      --depth;
    else if (depth == 0 && next == '(')
      break;
    else if (depth == 0 && next == ' ')
      name.clear(); // That was the return type.
    else if (depth == 0)
      name += next;
  }
  return name;
}

Death exceededTime(const Limits &limits) {
  return {.cause = Death::Cause::Hang,
          .detail = llvm::formatv("no end after {0} s", llvm::format("%g", limits.seconds))};
}

Death exceededMemory(const Limits &limits) {
  return {.cause = Death::Cause::OutOfMemory,
          .detail = llvm::formatv("more than {0} MB of memory", limits.megabytes)};
}

Death examineChild(const BlackBox &box, int status, llvm::StringRef errors, const Limits &limits) {
  Death death;
  if (box.end == End::Hang || box.end == End::OutOfMemory) {
    death = box.end == End::Hang ? exceededTime(limits) : exceededMemory(limits);
    death.frames = lastingFrames(box);
  } else if (box.end == End::StackOverflow) {
    death = {.detail = "stack overflow",
             .frames = recursiveFrames(framesOf(addressesOf(box.last)))};
  } else {
    death = crash(status, box.signal ? box.signal : signalOf(status), errors);
    death.frames = framesOf(addressesOf(box.last));
  }
  // A signal from outside is not the subject's doing.
  bool wasKilled = box.end == End::Unknown && WIFSIGNALED(status);
  // Workers limit themselves by the first two, and the kernel sends the last if a handler faults.
  death.isFromOutside =
      wasKilled && !llvm::is_contained({SIGVTALRM, SIGXCPU, SIGSEGV}, WTERMSIG(status));
  if (box.depth > 0 && !wasKilled)
    death.subject = box.subjects[std::min(box.depth.load(), BlackBox::kMaxDepth) - 1];
  return death;
}

Death examineProgram(int status, llvm::StringRef errors) {
  // A wrapper script reports its command's signal in its exit status.
  int signal =
      WIFEXITED(status) && WEXITSTATUS(status) > 128 ? WEXITSTATUS(status) - 128 : signalOf(status);
  Death death = crash(status, signal, errors);
  // Such as "4  libMLIR.so 0x00007f2c1b2 mlir::Value::getType() const + 12".
  unsigned depth = 0;
  for (llvm::StringRef line : llvm::split(errors, '\n')) {
    auto [number, afterNumber] = llvm::getToken(line);
    auto [library, afterLibrary] = llvm::getToken(afterNumber);
    auto [address, function] = llvm::getToken(afterLibrary);
    if (!llvm::to_integer(number, depth, 10) || !address.starts_with("0x"))
      continue;
    std::string name = bareFunctionName(function.rsplit(" + ").first.trim());
    if (!isNoise(library, name))
      death.frames.push_back(std::move(name));
  }
  constexpr unsigned kDeepestDumped = 255;
  if (depth >= kDeepestDumped && signal == SIGSEGV)
    return {.detail = "stack overflow", .frames = recursiveFrames(death.frames)};
  return death;
}

} // namespace nestfuzz::process
