#include "cli/files.h"

#include "cli/command.h"
#include "harness/case/diagnostics.h"

#include "llvm/Support/FileSystem.h"

namespace nestfuzz::cli {
namespace {

namespace fs = llvm::sys::fs;

llvm::Error cannotWrite(llvm::StringRef path, std::error_code code) {
  if (!code)
    return llvm::Error::success();
  return llvm::createStringError(code, "cannot write '" + path + "': " + code.message());
}

llvm::Error writeInPlace(llvm::StringRef path, llvm::StringRef text, llvm::StringRef shown) {
  std::error_code code;
  llvm::raw_fd_ostream out(path, code);
  if (code)
    return cannotWrite(shown, code);
  out << text;
  return finishFile(out, shown);
}

} // namespace

llvm::Expected<std::vector<std::string>> listCases(const std::string &path) {
  if (!fs::is_directory(path))
    return std::vector{path};
  std::vector<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(path, error, /*follow_symlinks=*/false), end;
       entry != end && !error; entry.increment(error))
    if (llvm::StringRef name = entry->path();
        (name.ends_with(".mlir") || name.ends_with(".mlirbc")) && !fs::is_directory(name))
      files.push_back(entry->path());
  if (error)
    return llvm::createFileError(path, error);
  if (files.empty())
    return llvm::createStringError("there is no .mlir file under '" + path + "'");
  llvm::sort(files);
  return files;
}

llvm::Expected<Case> readUsersCase(llvm::StringRef path, uint64_t maxBytes) {
  auto input = readCase(path, maxBytes);
  if (input)
    for (const HeaderMistake &mistake : findHeaderMistakes(input->text))
      printWarning(DiagnosticPrinter(*input).format({.line = mistake.line, .column = 1},
                                                    llvm::SourceMgr::DK_Warning, mistake.message));
  return input;
}

llvm::Error finishFile(llvm::raw_fd_ostream &stream, llvm::StringRef path) {
  if (path == "-")
    stream.flush();
  else
    stream.close();
  std::error_code code = stream.error();
  stream.clear_error();
  return cannotWrite(path, code);
}

llvm::Error writeFile(llvm::StringRef path, llvm::StringRef text) {
  if (path == "-") {
    llvm::outs() << text;
    return llvm::Error::success();
  }
  llvm::SmallString<128> target, staged;
  fs::file_status status;
  if (fs::real_path(path, target) || fs::status(target, status) || !fs::is_regular_file(status))
    return writeInPlace(path, text, path);
  if (std::error_code code = fs::createUniqueFile(target + ".%%%%%%", staged, fs::owner_all))
    return cannotWrite(path, code);
  llvm::Error error = writeInPlace(staged, text, path);
  if (!error)
    error = cannotWrite(path, fs::setPermissions(staged, status.permissions()));
  if (!error)
    error = cannotWrite(path, fs::rename(staged, target));
  if (error)
    std::ignore = fs::remove(staged);
  return error;
}

} // namespace nestfuzz::cli
