// nestfuzz check: did the pipeline, or the given pair, keep the meaning?
#include "cli/check_files.h"
#include "cli/check_flags.h"
#include "cli/files.h"

namespace nestfuzz::cli {

llvm::Expected<ExitCode> runCheck(Command &command) {
  namespace cl = llvm::cl;
  FileFlags files(command);
  CheckFlags flags(command);
  cl::opt<std::string> after("after", cl::sub(command.options), cl::value_desc("FILE"),
                             cl::desc("Judge this result, instead of running passes"));
  cl::opt<std::string> function("function", cl::sub(command.options), cl::value_desc("NAME"),
                                cl::desc("Check only this function"));
  cl::opt<bool> printAfter("print-after", cl::sub(command.options),
                           cl::desc("Show the passes' output"));
  cl::opt<std::string> dumpSmt("dump-smt", cl::sub(command.options), cl::value_desc("FILE"),
                               cl::desc("Write the queries to Z3 in SMT-LIB"));
  if (llvm::Error error = command.parse())
    return error;
  auto options = flags.toOptions();
  if (!options)
    return options.takeError();
  options->function = function;
  options->keepAfterText = printAfter;

  if (!after.empty()) {
    if (!options->pipeline.empty() || options->baseline || files.paths.size() != 1)
      return llvm::createStringError("--after takes one input, and neither -p nor --baseline");
    if (llvm::Error error = readCase(after, options->maxFileBytes).moveInto(options->after))
      return error;
  }
  std::optional<llvm::raw_fd_ostream> dump;
  if (!dumpSmt.empty()) {
    if (llvm::StringRef(dumpSmt).ends_with(".mlir"))
      return llvm::createStringError("--dump-smt would overwrite '" + dumpSmt +
                                     "': name a file for it");
    std::error_code error;
    options->smtDump = &dump.emplace(dumpSmt, error);
    if (error)
      return llvm::createFileError(dumpSmt, error);
  }
  ExitCode code = checkFiles(files, *options);
  if (dump)
    if (llvm::Error error = finishFile(*dump, dumpSmt))
      return error;
  return code;
}

} // namespace nestfuzz::cli
