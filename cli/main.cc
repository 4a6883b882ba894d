// The `nestfuzz` command: picks a subcommand and runs it.
#include "cli/command.h"
#include "harness/compiler/registry.h"
#include "harness/process/binding.h"
#include "third_party/mlir_compat.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <csignal>
#include <z3.h>

namespace nestfuzz::cli {
namespace {

struct Subcommand {
  llvm::StringLiteral name, summary;
  llvm::Expected<ExitCode> (*run)(Command &);
};

constexpr Subcommand kSubcommands[] = {
    {"fuzz", "Generate programs, and save and reduce those that MLIR gets wrong", runFuzz},
    {"check", "Did the pipeline, or the given pair, keep the meaning?", runCheck},
    {"deps", "MLIR's dependence answers beside the truth", runDeps},
    {"effects", "Each op's declared memory effects beside the observed ones", runEffects},
    {"run", "Interpret a program, and show its results and memory trace", runRun},
    {"gen", "Write generated cases", runGen},
    {"reduce", "Shrink a case and keep its finding", runReduce},
    {"bisect", "Under which of several builds of MLIR does a case fail?", runBisect},
    {"report", "Write the reports of a case, or rebuild a campaign's page", runReport},
};

/// Only a campaign forks often enough to gain. A plugin may name symbols that it never calls.
bool gainsFromBinding(llvm::ArrayRef<const char *> arguments) {
  return arguments.size() > 1 && llvm::StringRef(arguments[1]) == "fuzz" &&
         llvm::none_of(arguments, [](llvm::StringRef word) { return word.contains("-plugin"); });
}

void printVersion(llvm::raw_ostream &out) {
  out << "nestfuzz 0.1.0, with MLIR " << compat::kMlirVersion << " and Z3 " << Z3_get_full_version()
      << "\n";
}

void printUsage(llvm::raw_ostream &out) {
  out << "Finds miscompiles in MLIR's loop passes.\n\nUsage: nestfuzz COMMAND [options]\n\n";
  for (const Subcommand &subcommand : kSubcommands)
    out << llvm::formatv("  {0,-9}{1}\n", subcommand.name, subcommand.summary);
  out << "\n'nestfuzz COMMAND --help' lists its options; '--version' names the MLIR and Z3 in "
         "use.\n";
}

llvm::Expected<ExitCode> dispatch(llvm::ArrayRef<const char *> arguments) {
  llvm::StringRef name = arguments.size() > 1 ? arguments[1] : "";
  if (name == "--version") {
    printVersion(llvm::outs());
    return kSuccess;
  }
  if (name == "--help" || name == "-h" || name == "help") {
    printUsage(llvm::outs());
    return kSuccess;
  }
  const Subcommand *subcommand =
      llvm::find_if(kSubcommands, [&](const Subcommand &each) { return each.name == name; });
  if (subcommand == std::end(kSubcommands)) {
    printUsage(llvm::errs());
    return llvm::createStringError(name.empty() ? "no command given"
                                                : "unknown command '" + name.str() + "'");
  }
  // Under `bazel run`, relative paths mean what they meant where the user typed them.
  if (const char *directory = std::getenv("BUILD_WORKING_DIRECTORY"))
    if (std::error_code error = llvm::sys::fs::set_current_path(directory))
      return llvm::createFileError(directory, error);

  mlir::registerAllPasses();
  mlir::registerAllDialects(dialectRegistry());
  mlir::registerAllExtensions(dialectRegistry());
  llvm::cl::SetVersionPrinter(printVersion);
  Command command{{subcommand->name, subcommand->summary}, arguments};
  return subcommand->run(command);
}

/// LLVM's streams would exit with 1, the status of a finding.
void checkOutput() {
  llvm::outs().flush();
  llvm::errs().clear_error();
  if (!llvm::outs().has_error())
    return;
  llvm::errs() << "nestfuzz: error: cannot write to standard output: "
               << llvm::outs().error().message() << "\n";
  std::_Exit(kBadInput);
}

} // namespace
} // namespace nestfuzz::cli

int main(int argc, const char **argv) {
  if (nestfuzz::cli::gainsFromBinding({argv, argv + argc}))
    nestfuzz::process::bindAllSymbols(argv);
  // Made first, so that they are destroyed after the check. `--help` exits without returning here.
  llvm::outs().flush();
  llvm::errs().flush();
  std::atexit(nestfuzz::cli::checkOutput);
  // Past a limit on file size, a write then fails as it does on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  llvm::Expected<nestfuzz::cli::ExitCode> code = nestfuzz::cli::dispatch({argv, argv + argc});
  if (code)
    return *code;
  nestfuzz::cli::printError(code.takeError());
  return nestfuzz::cli::kBadInput;
}
