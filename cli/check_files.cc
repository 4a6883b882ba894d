#include "cli/check_files.h"

#include "cli/files.h"
#include "harness/case/diagnostics.h"
#include "harness/check/steadiness.h"
#include "harness/process/terminal.h"

#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::cli {
namespace {

namespace json = llvm::json;

class FileChecker {
public:
  FileChecker(bool isJson, const CheckOptions &options, const Table &table)
      : isJson(isJson), options(options), table(table) {}

  void checkPaths(llvm::ArrayRef<std::string> paths) {
    std::vector<std::string> files;
    for (const std::string &path : paths) {
      if (auto found = listCases(path))
        llvm::append_range(files, *found);
      else
        reject(found.takeError());
    }
    for (auto [index, file] : llvm::enumerate(files))
      if (llvm::Error error = checkFile(file, llvm::formatv("[{0}/{1}] ", index + 1, files.size())))
        reject(std::move(error));
  }

  ExitCode finish() const {
    if (!isJson && ok + findings + inconclusive > 1)
      llvm::outs() << llvm::formatv(
          "{0} ok, {1} with a finding{2}, {3} inconclusive\n", ok, findings,
          options.baseline ? llvm::formatv(" ({0} of them regressions)", findings - excused).str()
                           : "",
          inconclusive);
    if (!isJson && passedOver > 0)
      llvm::outs() << "Parts that are meant to fail, and were passed over: " << passedOver << "\n";
    if (hasBadInput)
      return kBadInput;
    if (findings > excused)
      return kFinding;
    return inconclusive > 0 || ok + findings == 0 ? kInconclusive : kSuccess;
  }

private:
  void reject(llvm::Error error) {
    hasBadInput = true;
    printError(std::move(error));
  }

  void namePipeline(const Verdict &verdict) {
    if (!verdict.pipeline.empty() && std::exchange(pipeline, verdict.pipeline) != verdict.pipeline)
      terminal::outs() << "pipeline: " << pipeline << "\n";
  }

  llvm::Error checkFile(const std::string &path, const std::string &progress) {
    auto input = readUsersCase(path, options.maxFileBytes);
    if (!input)
      return input.takeError();
    llvm::outs().flush();
    terminal::showStatus(progress + input->path);
    auto result = checkSteadily(checker, *input, options);
    terminal::showStatus("");
    if (!result)
      return result.takeError();
    llvm::for_each(result->warnings, printWarning);
    passedOver += result->passedOver;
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
      namePipeline(verdict);
      if (!own.empty())
        table.print(own);
      printer.print(terminal::outs(), verdict);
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
    object["pipeline"] = verdict.pipeline;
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
  size_t ok = 0, findings = 0, excused = 0, inconclusive = 0, passedOver = 0;
  /// The last that was named.
  std::string pipeline;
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
  FileChecker checker(files.json, options, table);
  checker.checkPaths(std::vector<std::string>(files.paths.begin(), files.paths.end()));
  return checker.finish();
}

} // namespace nestfuzz::cli
