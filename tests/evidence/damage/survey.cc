#include "tests/evidence/damage/survey.h"

#include "generators/grammar/generator.h"
#include "harness/case/functions.h"
#include "harness/case/source.h"
#include "harness/process/shared.h"
#include "tests/evidence/damage/pairs.h"
#include "tests/evidence/jit/trials.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

#include <filesystem>

namespace nestfuzz::evidence {
namespace {

namespace fs = std::filesystem;

/// A context never frees, and the log should not lag far behind.
constexpr unsigned kProgramsPerChild = 50;
constexpr process::Limits kLimits{.seconds = 30, .megabytes = 1024};

/// A function and what it reaches; generated if there is no text.
struct Source {
  std::string label, function, text;
  uint64_t seed;
};

std::vector<fs::path> listFiles(llvm::ArrayRef<std::string> paths) {
  std::vector<fs::path> files;
  for (const std::string &path : paths) {
    if (!fs::is_directory(path))
      files.emplace_back(path);
    else
      for (const fs::directory_entry &entry : fs::recursive_directory_iterator(path))
        if (entry.path().extension() == ".mlir")
          files.push_back(entry.path());
  }
  llvm::sort(files);
  return files;
}

/// Each function once, however many files hold it.
std::vector<Source> readFunctions(const SurveyOptions &options, llvm::raw_ostream &log) {
  Checker checker;
  std::vector<Source> sources;
  llvm::StringSet<> seen;
  for (const fs::path &path : listFiles(options.paths)) {
    llvm::Expected<Case> file = readCase(path.string());
    if (!file) {
      log << llvm::toString(file.takeError()) << "\n";
      continue;
    }
    for (const Chunk &chunk : splitAtMarkers(file->text)) {
      auto module = llvm::expectedToOptional(checker.parse(chunk.text));
      mlir::SymbolTableCollection symbols;
      for (FunctionEntry &function :
           module ? listFunctions(**module) : std::vector<FunctionEntry>()) {
        std::string text = printProgram(*Extract(**module, function, symbols).module);
        // By its own text, so that a new file leaves the rest of the sample as it is.
        uint64_t hash = llvm::xxh3_64bits(text);
        if (seen.insert(text).second && hash % options.stride == 0)
          sources.push_back({llvm::formatv("{0}-{1}", path.stem().string(), seen.size()),
                             function.name, text, hash + options.firstSeed});
      }
    }
  }
  return sources;
}

void surveySource(const Source &source, const SurveyOptions &options, Checker &checker,
                  llvm::raw_ostream &report) {
  generators::Rng rng(source.seed);
  auto module = llvm::expectedToOptional(checker.parse(
      source.text.empty()
          ? printProgram(*generators::generate(checker.context(), broadPolicy(), rng).module)
          : source.text));
  if (module)
    surveyPairs({**module, source.function, source.label}, options, checker, rng, report);
  else
    report << kCountMark << "programs: do not parse as printed\n";
  report.flush();
}

} // namespace

Counts survey(const SurveyOptions &options, llvm::raw_ostream &log) {
  [[maybe_unused]] static bool isRegistered = (registerAllOfMlir(), true);
  std::vector<Source> sources = readFunctions(options, log);
  for (uint64_t seed = options.firstSeed; seed < options.firstSeed + options.generated; ++seed)
    sources.push_back({"seed" + std::to_string(seed), "f", "", seed});
  if (!options.folder.empty())
    fs::create_directories(options.folder);

  Counts counts;
  process::Shared<size_t> next;
  while (*next < sources.size()) {
    process::ChildResult child = process::runInChild(kLimits, [&](llvm::raw_ostream &out) {
      Checker checker;
      for (unsigned k = 0; k < kProgramsPerChild && *next < sources.size(); ++k)
        surveySource(sources[(*next)++], options, checker, out);
    });
    for (llvm::StringRef line : llvm::split(child.output, '\n')) {
      if (line.consume_front(kCountMark))
        ++counts[line.str()];
      else if (!line.empty())
        log << line << "\n";
    }
    if (const std::optional<process::Death> &death = child.death) {
      ++counts[death->subject.empty() ? kOwnDeaths : "programs: death in MLIR's " + death->subject];
      log << sources[*next - 1].label << ": " << death->detail << " in "
          << llvm::join(llvm::ArrayRef(death->frames).take_front(3), ", ") << "\n";
    }
    log.flush();
  }
  return counts;
}

bool holds(Counts counts) {
  return counts[kToldApart] > 0 && counts[kProved] == 0 && counts[kOwnDeaths] == 0 &&
         1000 * counts[kFound] >= 995 * counts[kToldApart];
}

void print(const Counts &counts, llvm::raw_ostream &out) {
  for (const auto &[what, count] : counts)
    out << llvm::formatv("{0,8}  {1}\n", count, what);
}

} // namespace nestfuzz::evidence
