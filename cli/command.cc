#include "cli/command.h"

#include "harness/process/terminal.h"

#include "llvm/Support/WithColor.h"

namespace nestfuzz::cli {

llvm::Error Command::parse() const {
  std::string complaint;
  llvm::raw_string_ostream out(complaint);
  if (llvm::cl::ParseCommandLineOptions(static_cast<int>(arguments.size()), arguments.data(), "",
                                        &out))
    return llvm::Error::success();
  terminal::errs() << complaint;
  return llvm::createStringError("bad usage; see 'nestfuzz " + options.getName() + " --help'");
}

void printError(llvm::Error error) {
  std::string message = llvm::toString(std::move(error));
  llvm::outs().flush();
  // An error about a file is already in the compiler's form.
  if (llvm::StringRef(message).split('\n').first.contains(": error: "))
    terminal::errs() << message << "\n";
  else
    llvm::WithColor::error(terminal::errs(), "nestfuzz") << message << "\n";
}

void printWarning(llvm::StringRef message) {
  llvm::outs().flush();
  terminal::errs() << message << "\n";
}

} // namespace nestfuzz::cli
