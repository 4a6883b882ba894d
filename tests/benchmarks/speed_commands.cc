#include "tests/benchmarks/speed.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

namespace nestfuzz::speed {

std::optional<Usage> tryCommand(const llvm::Twine &command) {
  std::optional<llvm::sys::ProcessStatistics> statistics;
  if (llvm::sys::ExecuteAndWait("/bin/bash", {"bash", "-o", "pipefail", "-c", command.str()},
                                std::nullopt, {"", "", ""}, 0, 0, nullptr, nullptr, &statistics))
    return std::nullopt;
  return Usage{statistics->TotalTime.count() * 1e-6, statistics->PeakMemory / 1024.0};
}

Usage runCommand(const llvm::Twine &command) {
  std::optional<Usage> usage = tryCommand(command);
  if (!usage)
    llvm::report_fatal_error("this failed: " + command, /*gen_crash_diag=*/false);
  return *usage;
}

const campaign::Folder &scratch() {
  static const struct Scratch {
    Scratch() {
      llvm::SmallString<64> root;
      llvm::cantFail(
          llvm::errorCodeToError(llvm::sys::fs::createUniqueDirectory("nestfuzz-speed", root)));
      folder = campaign::Folder(std::string(root));
    }
    ~Scratch() { std::ignore = llvm::sys::fs::remove_directories(folder.path("")); }
    campaign::Folder folder{""};
  } instance;
  return instance.folder;
}

campaign::Folder runCampaign(const llvm::Twine &flags) {
  static unsigned campaigns = 0;
  std::string out = scratch().path("campaign" + llvm::Twine(++campaigns));
  runCommand("./nestfuzz fuzz --out " + out + " " + flags);
  return campaign::Folder(out);
}

} // namespace nestfuzz::speed
