#include "cli/check_files.h"

#include "harness/case/diagnostics.h"
#include "harness/check/steadiness.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::cli {
namespace {

namespace fs = llvm::sys::fs;
namespace json = llvm::json;

llvm::Expected<std::vector<std::string>> expand(const std::string &path) {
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

class FileChecker {
public:
  FileChecker(bool isJson, const CheckOptions &options, const Table &table)
      : isJson(isJson), options(options), table(table) {}

  void checkPath(const std::string &path) {
    auto files = expand(path);
    if (!files)
      return reject(files.takeError());
    for (const std::string &file : *files)
      if (llvm::Error error = checkFile(file))
        reject(std::move(error));
  }

  ExitCode finish() const {
    if (!isJson && ok + findings + inconclusive > 1)
      llvm::outs() << llvm::formatv(
          "{0} ok, {1} with a finding{2}, {3} inconclusive\n", ok, findings,
          options.baseline ? llvm::formatv(" ({0} of them regressions)", findings - excused).str()
                           : "",
          inconclusive);
    if (hasBadInput)
      return kBadInput;
    if (findings > excused)
      return kFinding;
    return inconclusive > 0 ? kInconclusive : kSuccess;
  }

private:
  void reject(llvm::Error error) {
    hasBadInput = true;
    printError(std::move(error));
  }

  llvm::Error checkFile(const std::string &path) {
    auto input = readCase(path, options.maxFileBytes);
    if (!input)
      return input.takeError();
    llvm::outs().flush();
    auto result = checkSteadily(checker, *input, options);
    if (!result)
      return result.takeError();
    if (!isJson)
      llvm::outs() << result->afterText
                   << (result->baselineText.empty() ? "" : "// The baseline:\n")
                   << result->baselineText;
    DiagnosticPrinter printer(*input);
    for (auto [index, verdict] : llvm::enumerate(result->verdicts)) {
      json::Array own;
      if (index < result->tables.size())
        own = std::move(*result->tables[index].getAsArray());
      ++(verdict.outcome == Outcome::Ok ? ok : verdict.isFinding() ? findings : inconclusive);
      excused += isExcusedByBaseline(verdict);
      if (isJson) {
        printJson(*input, verdict, own, std::exchange(result->afterText, ""));
        continue;
      }
      if (!own.empty())
        table.print(own);
      printer.print(llvm::outs(), verdict);
    }
    for (const std::string &error : result->errors)
      reject(llvm::createStringError(error));
    return llvm::Error::success();
  }

  void printJson(const Case &input, const Verdict &verdict, const json::Array &rows,
                 const std::string &after) const {
    json::Value line = toJSON(verdict);
    json::Object &object = *line.getAsObject();
    object["file"] = input.path;
    if (options.wantsTable)
      object[table.key] = json::Array(rows);
    if (!after.empty())
      object["after"] = after;
    llvm::outs() << line << "\n";
  }

  bool isJson;
  const CheckOptions &options;
  const Table &table;
  Checker checker;
  size_t ok = 0, findings = 0, excused = 0, inconclusive = 0;
  bool hasBadInput = false;
};

} // namespace

FileFlags::FileFlags(Command &command)
    : paths(llvm::cl::Positional, llvm::cl::OneOrMore, llvm::cl::sub(command.options),
            llvm::cl::desc("<files, folders or ->")),
      json("json", llvm::cl::sub(command.options),
           llvm::cl::desc("Print one JSON object for each function")) {}

ExitCode checkFiles(const FileFlags &files, CheckOptions options, const Table &table) {
  options.wantsTable = !table.key.empty();
  llvm::outs().enable_colors(llvm::outs().has_colors());
  FileChecker checker(files.json, options, table);
  for (const std::string &path : files.paths)
    checker.checkPath(path);
  return checker.finish();
}

} // namespace nestfuzz::cli
