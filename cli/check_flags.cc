#include "cli/check_flags.h"

#include "harness/check/isolated.h"
#include "harness/compiler/registry.h"
#include "oracles/semantics/meanings.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

namespace nestfuzz::cli {
namespace {

namespace cl = llvm::cl;

/// Enough for a 256x256x256 matmul.
constexpr uint64_t kDefaultSteps = 250'000'000;

/// A loader would search the system's folders for a bare file name.
std::string asPath(const std::string &file) {
  return llvm::StringRef(file).contains('/') ? file : "./" + file;
}

llvm::Expected<std::string> parseLowering(const std::string &text, const CheckOptions &options) {
  auto recipe = selectRecipe({}, {.pipeline = text, .compiler = options.compiler});
  if (!recipe)
    return recipe.takeError();
  Checker checker;
  auto result = checkIsolated(checker, parseCase("func.func @f() { return }", "--lower"),
                              {.pipeline = recipe->text(), .compiler = options.compiler});
  if (!result)
    return result.takeError();
  return recipe->text();
}

} // namespace

LimitFlags::LimitFlags(Command &command)
    : timeout("timeout", cl::sub(command.options), cl::value_desc("S"),
              cl::init(process::Limits().seconds),
              cl::desc("Processor time for MLIR on one function; more is a hang (default 10)")),
      memoryLimit("memory-limit", cl::sub(command.options), cl::value_desc("MB"),
                  cl::init(process::Limits().megabytes),
                  cl::desc("Memory for MLIR (default 2048; for fuzz, 750)")),
      solverUnits("solver-units", cl::sub(command.options), cl::value_desc("N"),
                  cl::init(CheckOptions().solverUnits),
                  cl::desc("Work of Z3 and isl for one function (default 20000000)")),
      maxSteps("max-steps", cl::sub(command.options), cl::value_desc("N"), cl::init(kDefaultSteps),
               cl::desc("Steps in one run of the interpreter (default 250000000)")),
      maxCells("max-cells", cl::sub(command.options), cl::value_desc("N"),
               cl::init(interpreter::Limits().cells),
               cl::desc("Buffer elements alive in one run (default 32000000)")),
      maxFileSize("max-file-size", cl::sub(command.options), cl::value_desc("BYTES"),
                  cl::init(CheckOptions().maxFileBytes),
                  cl::desc("Size of an input (default 64 MiB)")),
      maxNesting("max-nesting", cl::sub(command.options), cl::value_desc("N"),
                 cl::init(CheckOptions().maxNesting),
                 cl::desc("Depth of brackets in an input (default 256)")) {}

llvm::Expected<CheckOptions> LimitFlags::toOptions() const {
  if (!(timeout > 0) || memoryLimit == 0 || maxSteps == 0 || maxCells == 0)
    return llvm::createStringError(
        "--timeout, --memory-limit, --max-steps and --max-cells must be above 0");
  CheckOptions options;
  options.processLimits = {timeout, memoryLimit};
  options.solverUnits = solverUnits;
  options.inputs.limits = {maxSteps, maxCells};
  options.maxFileBytes = maxFileSize;
  options.maxNesting = maxNesting;
  return options;
}

DialectFlags::DialectFlags(Command &command)
    : ops("ops", cl::sub(command.options), cl::value_desc("FILE"),
          cl::desc("The meanings of your own ops, as functions of their names")),
      plugins("load-dialect-plugin", cl::sub(command.options), cl::value_desc("FILE"),
              cl::desc("Load dialects from a shared library")) {}

llvm::Error DialectFlags::load(bool withPlugins) const {
  for (const std::string &path : plugins) {
    if (!withPlugins)
      break;
    auto plugin = mlir::DialectPlugin::load(asPath(path));
    if (!plugin)
      return plugin.takeError();
    plugin->registerDialectRegistryCallbacks(dialectRegistry());
  }
  if (!ops.getNumOccurrences())
    return llvm::Error::success();
  auto file = readCase(ops);
  if (!file)
    return file.takeError();
  return semantics::registerMeanings(dialectRegistry(), file->text, file->path);
}

CheckFlags::CheckFlags(Command &command)
    : limits(command), dialects(command),
      pipeline("p", cl::sub(command.options), cl::value_desc("PIPELINE"),
               cl::desc("The passes to test, in full form, as a bare list or as mlir-opt's flags")),
      lowering("lower", cl::sub(command.options), cl::value_desc("PIPELINE"),
               cl::desc("Trusted passes to run on both programs before they are judged")),
      optTool("opt", cl::sub(command.options), cl::value_desc("TOOL"),
              cl::desc("Test this mlir-opt instead of the linked MLIR")),
      baseline("baseline", cl::sub(command.options), cl::value_desc("TOOL"),
               cl::desc("Count only what this mlir-opt, or 'linked', gets right")),
      optArguments("opt-arg", cl::sub(command.options), cl::value_desc("ARG"),
                   cl::desc("Pass this on to the tool of --opt")),
      plugins("load-pass-plugin", cl::sub(command.options), cl::value_desc("FILE"),
              cl::desc("Load passes from a shared library")),
      oracles("oracle", cl::sub(command.options), cl::init(Oracles::All), cl::desc("Who judges"),
              cl::values(clEnumValN(Oracles::Trace, "trace", "The interpreter, on a few inputs"),
                         clEnumValN(Oracles::Z3, "z3", "Z3 and isl, on all inputs"),
                         clEnumValN(Oracles::All, "all", "Both (the default)"))),
      forceOracles("force-oracles", cl::sub(command.options),
                   cl::desc("Judge even a program that the passes left alone")) {}

llvm::Error CheckFlags::loadPlugins() const {
  bool runsLinked = optTool.empty() || optTool == "linked" || baseline == "linked";
  for (const std::string &path : plugins) {
    if (!runsLinked)
      break;
    auto plugin = mlir::PassPlugin::load(asPath(path));
    if (!plugin)
      return plugin.takeError();
    plugin->registerPassRegistryCallbacks();
  }
  return dialects.load(runsLinked);
}

llvm::Error CheckFlags::openCompilers(CheckOptions &options) const {
  for (const std::string &path : dialects.plugins)
    options.toolFlags.push_back("--load-dialect-plugin=" + asPath(path));
  for (const std::string &path : plugins)
    options.toolFlags.push_back("--load-pass-plugin=" + asPath(path));
  if (!baseline.empty()) {
    // A crash in this process would leave nobody to ask the baseline.
    options.compiler = forkedCompiler();
    if (llvm::Error error = openCompiler(baseline, options.processLimits, options.toolFlags)
                                .moveInto(options.baseline))
      return error;
  }
  llvm::append_range(options.toolFlags, optArguments);
  if (optTool.empty())
    return llvm::Error::success();
  return openCompiler(optTool, options.processLimits, options.toolFlags).moveInto(options.compiler);
}

llvm::Expected<CheckOptions> CheckFlags::toOptions() const {
  // As from a variable that is not set. A gate would then pass or fail for the wrong reason.
  if (baseline.getNumOccurrences() && baseline.empty())
    return llvm::createStringError("--baseline must name an mlir-opt, or be 'linked'");
  if (!optArguments.empty() && (optTool.empty() || optTool == "linked"))
    return llvm::createStringError("--opt-arg needs --opt to name an mlir-opt");
  auto options = limits.toOptions();
  if (!options)
    return options;
  options->pipeline = pipeline;
  options->oracles = oracles;
  options->forceOracles = forceOracles;
  if (llvm::Error error = loadPlugins())
    return error;
  if (llvm::Error error = openCompilers(*options))
    return error;
  if (!lowering.empty())
    if (llvm::Error error = parseLowering(lowering, *options).moveInto(options->lowering))
      return error;
  return options;
}

} // namespace nestfuzz::cli
