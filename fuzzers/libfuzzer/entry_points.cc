// libFuzzer's entry points, and the command line of a stand-alone target.
#include "fuzzers/libfuzzer/mutator_guard.h"
#include "fuzzers/libfuzzer/stand_alone.h"
#include "fuzzers/libfuzzer/target.h"
#include "third_party/mlir_compat.h"

#include "llvm/Support/FileSystem.h"

namespace nestfuzz::libfuzzer {
namespace {

static_assert(sizeof(extraCounters) == engine::kSemanticFeatures);

/// The entry points take no context. Never freed, as libFuzzer may exit from any depth.
struct Session {
  std::optional<StandAloneFuzzer> fuzzer;
  /// The files to replay, by their text; empty while fuzzing.
  llvm::StringMap<Case> replays;
  bool givesFeatures = true;
  std::vector<char *> arguments;
} *session = nullptr;

llvm::ExitOnError exitOnError("error: ", /*DefaultErrorExitCode=*/2);

/// libFuzzer ignores the flags that start with two dashes, which leaves them to us.
void readCommandLine(llvm::ArrayRef<char *> arguments) {
  KnownFindings known;
  if (!llvm::is_contained(arguments, llvm::StringRef("--no-known")))
    exitOnError(known.addRecorded(builtInKnownCases(), compat::kMlirVersion));
  std::vector<llvm::StringRef> paths;
  bool hasOtherMode = false, isMinimizing = false;
  for (llvm::StringRef argument : arguments) {
    if (argument.consume_front("--known="))
      exitOnError(known.addRecorded(exitOnError(readKnownCases(argument)), compat::kMlirVersion));
    else if (argument == "--no-feedback")
      session->givesFeatures = false;
    else if (argument.starts_with("-merge=1") || argument.starts_with("-set_cover_merge=1"))
      hasOtherMode = true;
    else if (argument == "-minimize_crash_internal_step=1")
      isMinimizing = true;
    else if (!argument.starts_with("-"))
      paths.push_back(argument);
  }
  if (!hasOtherMode && !isMinimizing && llvm::all_of(paths, [](llvm::StringRef path) {
        return llvm::sys::fs::is_regular_file(path);
      })) {
    for (llvm::StringRef path : paths) {
      Case input = exitOnError(readCase(path));
      session->replays[input.text] = input;
    }
  }
  if (!targets::findTarget(targetName()))
    exitOnError(llvm::createStringError("MLIR %s lacks the pass of the target %s",
                                        compat::kMlirVersion, targetName()));
  session->fuzzer.emplace(targetName(), std::move(known));
  if (isMinimizing && paths.size() == 1)
    session->fuzzer->minimize(exitOnError(readCase(paths.front())));
}

llvm::StringRef textOf(const uint8_t *data, size_t size) {
  return {reinterpret_cast<const char *>(data), size};
}

size_t mutateInto(uint8_t *out, size_t maxSize, llvm::StringRef text, llvm::StringRef donor,
                  unsigned seed) {
  MutatorGuard guard(text);
  llvm::StringRef mutant = session->fuzzer->mutate(text, donor, maxSize, seed);
  llvm::copy(mutant, out);
  return mutant.size();
}

} // namespace

extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv) {
  // Under `bazel run`, paths mean what they meant where the user typed them.
  if (const char *directory = std::getenv("BUILD_WORKING_DIRECTORY"))
    exitOnError(llvm::errorCodeToError(llvm::sys::fs::set_current_path(directory)));
  session = new Session;
  session->arguments.assign(*argv, *argv + *argc);
  readCommandLine(llvm::ArrayRef(session->arguments).drop_front());
  std::atexit([] { session->fuzzer->printKnownHits(); });

  // Later flags win, so this is only a default.
  static char maxLength[] = "-max_len=65536";
  session->arguments.insert(session->arguments.begin() + 1, maxLength);
  session->arguments.push_back(nullptr);
  *argv = session->arguments.data();
  ++*argc;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  llvm::StringRef text = textOf(data, size);
  if (!session->replays.empty()) {
    auto file = session->replays.find(text);
    session->fuzzer->replay(file == session->replays.end() ? parseCase(text.str()) : file->second);
    return 0;
  }
  // libFuzzer starts an empty corpus from a newline, and gives up if that has no feature.
  if (text == "\n") {
    extraCounters[0] = 1;
    return 0;
  }
  auto features = session->fuzzer->test(text);
  if (!features)
    return -1;
  if (session->givesFeatures)
    for (uint32_t feature : *features)
      extraCounters[feature] = 1;
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t maxSize,
                                          unsigned seed) {
  return mutateInto(data, maxSize, textOf(data, size), "", seed);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *donor,
                                            size_t donorSize, uint8_t *out, size_t maxSize,
                                            unsigned seed) {
  return mutateInto(out, maxSize, textOf(data, size), textOf(donor, donorSize), seed);
}

} // namespace nestfuzz::libfuzzer
