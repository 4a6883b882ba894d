// `nestfuzz gen`: writes generated cases.
#include "cli/feature_flags.h"
#include "cli/files.h"
#include "fuzzers/engine/breeding.h"
#include "harness/check/checker.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::cli {
namespace {

namespace cl = llvm::cl;

constexpr unsigned kProgramsPerContext = 4096;

std::string generateCase(const targets::Target &target, Checker &checker, generators::Rng &rng) {
  CaseHeader header = engine::headerFor(target, target.drawPipeline(rng));
  return engine::printCase(
      {.module = generators::generate(checker.context(), target.policy, rng).module,
       .header = header});
}

} // namespace

llvm::Expected<ExitCode> runGen(Command &command) {
  cl::sub sub(command.options);
  cl::opt<std::string> name("target", sub, cl::init("licm"), cl::value_desc("NAME"),
                            cl::desc("The target to make cases for (default licm)"));
  cl::opt<uint64_t> seed("seed", sub, cl::init(1), cl::value_desc("N"),
                         cl::desc("The same seed gives the same cases (default 1)"));
  cl::opt<unsigned> count("count", sub, cl::init(1), cl::value_desc("N"),
                          cl::desc("How many cases (default 1)"));
  cl::opt<std::string> folder("out", sub, cl::value_desc("DIR"),
                              cl::desc("Write TARGET-SEED-NUMBER.mlir files here, instead of "
                                       "printing the cases between '// -----' lines"));
  cl::opt<bool> listsFeatures("list-features", sub,
                              cl::desc("Print the names that --with and --without take"));
  FeatureFlags features(command);
  if (llvm::Error error = command.parse())
    return error;
  if (listsFeatures) {
    for (size_t index = 0; index < generators::kNumFeatures; ++index)
      llvm::outs() << nameOf(static_cast<generators::Feature>(index)) << "\n";
    return kSuccess;
  }
  const targets::Target *named = targets::findTarget(name);
  if (!named)
    return llvm::createStringError(
        "unknown target '" + name + "'; the targets are " +
        llvm::join(llvm::map_range(targets::allTargets(), [](auto &row) { return row.name; }),
                   ", "));
  targets::Target target = *named;
  if (llvm::Error error = features.applyTo(target.policy))
    return error;
  if (std::error_code error =
          folder.empty() ? std::error_code() : llvm::sys::fs::create_directories(folder))
    return llvm::createFileError(folder, error);

  Checker checker;
  generators::Rng rng(seed);
  for (unsigned number = 0; number < count; ++number) {
    if ((number + 1) % kProgramsPerContext == 0)
      checker.recycleContext();
    std::string text = generateCase(target, checker, rng);
    if (folder.empty())
      llvm::outs() << (number ? "\n// -----\n\n" : "") << text;
    else if (llvm::Error error = writeFile(llvm::formatv("{0}/{1}-{2}-{3,0+5}.mlir", folder,
                                                         target.name, seed.getValue(), number)
                                               .str(),
                                           text))
      return error;
  }
  return kSuccess;
}

} // namespace nestfuzz::cli
