// nestfuzz report: rebuilds a campaign's page.
#include "cli/command.h"
#include "harness/report/page/page.h"

namespace nestfuzz::cli {

llvm::Expected<ExitCode> runReport(Command &command) {
  namespace cl = llvm::cl;
  cl::opt<std::string> directory(cl::Positional, cl::Required, cl::sub(command.options),
                                 cl::desc("DIR"));
  if (llvm::Error error = command.parse())
    return error;
  campaign::Folder folder(directory);
  if (!folder.hasStats())
    return llvm::createStringError("'" + directory +
                                   "' is not a campaign's folder: it has no stats.json");
  if (llvm::Error error = triage::writePage(folder))
    return error;
  llvm::outs() << folder.path("index.html") << "\n";
  return kSuccess;
}

} // namespace nestfuzz::cli
