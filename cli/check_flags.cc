#include "cli/check_flags.h"

#include "mlir/Tools/Plugins/PassPlugin.h"

namespace nestfuzz::cli {
namespace {

namespace cl = llvm::cl;

/// Enough for a 256x256x256 matmul.
constexpr uint64_t kDefaultSteps = 250'000'000;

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
                  cl::desc("Z3's resource limit for one function (default 20000000)")),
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

CheckFlags::CheckFlags(Command &command)
    : limits(command), pipeline("p", cl::sub(command.options), cl::value_desc("PIPELINE"),
                                cl::desc("The passes to test, in full form or as a bare list")),
      optTool("opt", cl::sub(command.options), cl::value_desc("TOOL"),
              cl::desc("Test this mlir-opt instead of the linked MLIR")),
      baseline("baseline", cl::sub(command.options), cl::value_desc("TOOL"),
               cl::desc("Count only what this mlir-opt, or 'linked', gets right")),
      plugins("load-pass-plugin", cl::sub(command.options), cl::value_desc("FILE"),
              cl::desc("Load passes from a shared library")),
      oracles("oracle", cl::sub(command.options), cl::init(Oracles::All), cl::desc("Who judges"),
              cl::values(clEnumValN(Oracles::Trace, "trace", "The interpreter, on a few inputs"),
                         clEnumValN(Oracles::Z3, "z3", "Z3, on all inputs"),
                         clEnumValN(Oracles::All, "all", "Both (the default)"))),
      forceOracles("force-oracles", cl::sub(command.options),
                   cl::desc("Judge even a program that the passes left alone")) {}

llvm::Expected<CheckOptions> CheckFlags::toOptions() const {
  // As from a variable that is not set. A gate would then pass or fail for the wrong reason.
  if (baseline.getNumOccurrences() && baseline.empty())
    return llvm::createStringError("--baseline must name an mlir-opt, or be 'linked'");
  if (!plugins.empty() && !optTool.empty())
    return llvm::createStringError(
        "--load-pass-plugin loads into nestfuzz, so it does not go with --opt");
  for (const std::string &path : plugins) {
    // The loader would search the system's folders for a bare file name.
    auto plugin = mlir::PassPlugin::load(llvm::StringRef(path).contains('/') ? path : "./" + path);
    if (!plugin)
      return plugin.takeError();
    plugin->registerPassRegistryCallbacks();
  }
  auto options = limits.toOptions();
  if (!options)
    return options;
  options->pipeline = pipeline;
  options->oracles = oracles;
  options->forceOracles = forceOracles;
  // A crash in this process would leave nobody to ask the baseline.
  if (!baseline.empty())
    options->compiler = forkedCompiler();
  for (auto [tool, compiler] :
       {std::pair(&optTool, &options->compiler), std::pair(&baseline, &options->baseline)})
    if (!tool->empty())
      if (llvm::Error error = openCompiler(*tool, options->processLimits).moveInto(*compiler))
        return error;
  return options;
}

} // namespace nestfuzz::cli
