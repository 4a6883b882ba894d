#include "harness/process/program.h"

#include "harness/process/keeper.h"
#include "harness/process/posix.h"
#include "harness/process/post_mortem.h"
#include "harness/process/shared.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"

#include <chrono>
#include <csignal>
#include <fstream>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

namespace nestfuzz::process {
namespace {

constexpr std::chrono::milliseconds kPollInterval(20), kDumpTime(2000);

struct Usage {
  double seconds = 0;
  uint64_t bytes = 0;
  bool isAwake = false;
  /// The process that was started last, at the end of the chain of scripts.
  pid_t innermost = 0;
};

/// Adds up `pid` and its descendants, since a tool may be a script around the real one.
void addUsage(pid_t pid, Usage &usage) {
  std::string line;
  std::getline(std::ifstream(llvm::formatv("/proc/{0}/stat", pid).str()), line);
  llvm::SmallVector<llvm::StringRef, 52> fields;
  llvm::StringRef(line).rsplit(") ").second.split(fields, ' ');
  // Positions in proc(5), less the two fields that end with the name.
  constexpr size_t kFirstTime = 11, kLastTime = 14, kResidentPages = 21;
  if (fields.size() <= kResidentPages)
    return;
  auto number = [&](size_t index) {
    uint64_t value = 0;
    llvm::to_integer(fields[index], value, 10);
    return value;
  };
  for (size_t index = kFirstTime; index <= kLastTime; ++index)
    usage.seconds += static_cast<double>(number(index)) / sysconf(_SC_CLK_TCK);
  usage.bytes += number(kResidentPages) * sysconf(_SC_PAGESIZE);
  usage.isAwake |= fields[0] != "S";
  usage.innermost = pid;
  for (pid_t child : childrenOf(pid))
    addUsage(child, usage);
}

/// Holds the processes under a keeper to their limits.
class Meter {
public:
  Meter(pid_t pid, const Limits &limits, llvm::StringRef mark)
      : pid(pid), limits(limits), mark(mark) {}

  std::optional<Death> check(const ProgramResult &sofar) {
    auto now = std::chrono::steady_clock::now();
    if (now < nextCheck)
      return std::nullopt;
    nextCheck = now + kPollInterval;
    Usage usage{.bytes = sofar.output.size() + sofar.errors.size()};
    for (pid_t child : childrenOf(pid))
      addUsage(child, usage);
    innermost = usage.innermost;
    if (size_t at = mark.empty() ? std::string::npos : sofar.errors.rfind(mark); at != lastMark) {
      lastMark = at;
      start = usage.seconds;
      asleep = 0;
    }
    if (!usage.isAwake && usage.seconds == previousSeconds)
      asleep += std::chrono::duration<double>(kPollInterval).count();
    previousSeconds = usage.seconds;
    if (usage.bytes >> 20 >= limits.megabytes)
      return exceededMemory(limits);
    if (std::max(usage.seconds - start, asleep) >= limits.seconds)
      return exceededTime(limits);
    return std::nullopt;
  }

  pid_t innermost = 0;

private:
  pid_t pid;
  Limits limits;
  llvm::StringRef mark;
  size_t lastMark = std::string::npos;
  double start = 0, asleep = 0, previousSeconds = 0;
  std::chrono::steady_clock::time_point nextCheck =
      std::chrono::steady_clock::now() + kPollInterval;
};

/// Returns only if it fails.
void execute(std::string program, std::vector<std::string> arguments, uint8_t heapFill) {
  std::vector<char *> pointers{program.data()};
  for (std::string &argument : arguments)
    pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  // Symbolizing a stack dump takes seconds.
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*replace=*/1);
  // The cache of small blocks would hand them out again unfilled.
  if (heapFill != 0)
    setenv("GLIBC_TUNABLES",
           ("glibc.malloc.tcache_count=0:glibc.malloc.perturb=" + std::to_string(heapFill)).c_str(),
           /*replace=*/1);
  execvp(program.c_str(), pointers.data());
}

bool hasExited(pid_t pid) {
  siginfo_t info = {};
  return waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

/// Reads until the program has exited or `shouldStop` says so.
void collect(pid_t pid, Pipe &output, Pipe &errors, ProgramResult &result,
             llvm::function_ref<bool()> shouldStop) {
  do {
    bool exited = hasExited(pid);
    bool isOpen = output.reader.isOpen() || errors.reader.isOpen();
    pollfd pipes[] = {{.fd = output.reader.get(), .events = POLLIN},
                      {.fd = errors.reader.get(), .events = POLLIN}};
    int ready = poll(pipes, 2, exited ? 0 : isOpen ? kPollInterval.count() : 1);
    if (exited && ready == 0)
      return;
    if (pipes[0].revents)
      output.readInto(result.output);
    if (pipes[1].revents)
      errors.readInto(result.errors);
  } while (!shouldStop());
}

/// An LLVM-based program answers an abort with a stack dump, which tells where it was stuck.
std::vector<std::string> dumpStack(pid_t keeper, pid_t stuck, Pipe &output, Pipe &errors) {
  if (stuck == 0)
    return {};
  kill(stuck, SIGABRT);
  auto deadline = std::chrono::steady_clock::now() + kDumpTime;
  ProgramResult dump;
  collect(keeper, output, errors, dump,
          [&] { return std::chrono::steady_clock::now() > deadline; });
  return examineProgram(SIGABRT, dump.errors).frames;
}

} // namespace

llvm::Expected<ProgramResult> runProgram(llvm::StringRef program,
                                         llvm::ArrayRef<std::string> arguments,
                                         llvm::StringRef input, const Limits &limits,
                                         llvm::StringRef progressMark) {
  Descriptor inputFile;
  inputFile.reset(require(memfd_create("input", MFD_CLOEXEC), "make a file in memory"));
  llvm::raw_fd_ostream(inputFile.get(), /*shouldClose=*/false) << input;
  lseek(inputFile.get(), 0, SEEK_SET);

  Pipe output, errors;
  Shared<int> startError, status;
  *startError = 0;
  *status = SIGKILL;
  pid_t pid = forkKeeper(*status, [&] {
    dup2(inputFile.get(), STDIN_FILENO);
    dup2(output.writer.get(), STDOUT_FILENO);
    dup2(errors.writer.get(), STDERR_FILENO);
    execute(program.str(), arguments.vec(), limits.heapFill);
    *startError = errno;
  });
  output.writer.reset();
  errors.writer.reset();

  ProgramResult result;
  Meter meter(pid, limits, progressMark);
  collect(pid, output, errors, result,
          [&] { return (result.death = meter.check(result)).has_value(); });
  if (result.death)
    result.death->frames = dumpStack(pid, meter.innermost, output, errors);
  dismissKeeper(pid);
  if (*startError)
    return llvm::createStringError("cannot run '" + program +
                                   "': " + llvm::sys::StrError(*startError));
  result.exitCode = WEXITSTATUS(*status);
  bool crashed = WIFSIGNALED(*status) || result.exitCode > 128 ||
                 (result.exitCode != 0 && llvm::StringRef(result.errors).contains("Sanitizer: "));
  if (!result.death && crashed)
    result.death = examineProgram(*status, result.errors);
  return result;
}

} // namespace nestfuzz::process
