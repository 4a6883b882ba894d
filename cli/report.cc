// nestfuzz report: writes the reports of one case, or rebuilds a campaign's page.
#include "cli/check_flags.h"
#include "cli/files.h"
#include "harness/cause/recognizer.h"
#include "harness/check/steadiness.h"
#include "harness/process/terminal.h"
#include "harness/reduce/reducer.h"
#include "harness/report/page/page.h"
#include "harness/report/reports.h"

#include "llvm/Support/FileSystem.h"

namespace nestfuzz::cli {
namespace {

namespace fs = llvm::sys::fs;

llvm::Error rebuildPage(const std::string &directory) {
  campaign::Folder folder(directory);
  if (!folder.hasStats())
    return llvm::createStringError("'" + directory +
                                   "' is not a campaign's folder: it has no stats.json");
  if (llvm::Error error = triage::writePage(folder))
    return error;
  terminal::outs() << folder.path("index.html") << "\n";
  return llvm::Error::success();
}

/// The first finding of `input`, on the part and the pass that show it.
llvm::Expected<campaign::Finding> examine(Checker &checker, const Case &input,
                                          CheckOptions options) {
  auto isolated = triage::reduce(checker, input, options, {.maxChecks = 0});
  if (!isolated)
    return isolated.takeError();
  Case alone = parseCase(isolated->text, "case.mlir");
  alone.header.expect = nameOf(isolated->verdict.kind);
  alone.header.signature = isolated->verdict.signature;
  alone.text = replaceHeader(alone.text, alone.header);
  options.pipeline.clear();
  options.keepAfterText = true;
  auto result = checkSteadily(checker, alone, options);
  if (!result)
    return result.takeError();
  auto same = std::ranges::find(result->verdicts, alone.header.signature, &Verdict::signature);
  if (same == result->verdicts.end())
    return llvm::createStringError("the finding in '" + input.path + "' does not repeat");

  campaign::Finding finding{.verdict = *same,
                            .pipeline = isolated->pipeline,
                            .upstream = input.header.upstream,
                            .knownCaveat = input.header.caveat,
                            .caseText = alone.text,
                            .afterText = result->afterText,
                            .baselineText = result->baselineText};
  triage::noteCompiler(finding, options);
  KnownFindings known;
  llvm::cantFail(known.addRecorded(builtInKnownCases(), finding.mlirVersion));
  if (BugSet bugs = Recognizer{known, checker, options}.recognize(alone, *same).best;
      !bugs.empty()) {
    const KnownBug &bug = known[bugs.front()];
    finding.known = finding.provisional = true;
    finding.knownAs = bug.name;
    if (finding.upstream.empty())
      finding.upstream = bug.header.upstream;
    if (finding.knownCaveat.empty())
      finding.knownCaveat = bug.header.caveat;
  }
  return finding;
}

llvm::Error reportCase(const std::string &path, const CheckFlags &flags, const std::string &out) {
  auto options = flags.toOptions();
  if (!options)
    return options.takeError();
  auto input = readUsersCase(path, options->maxFileBytes);
  if (!input)
    return input.takeError();
  Checker checker;
  auto finding = examine(checker, *input, *options);
  if (!finding)
    return finding.takeError();
  finding->baselineTool = flags.baselineTool();
  std::vector<campaign::NamedText> reports = triage::renderReports(checker, *finding, *options);
  if (out.empty())
    return writeFile("-", reports.front().text);

  if (std::error_code error = fs::create_directories(out))
    return llvm::createFileError(out, error);
  for (const campaign::NamedText &file : campaign::filesOf(*finding, reports)) {
    std::string target = out + "/" + file.name;
    if (fs::equivalent(target, path))
      continue;
    if (llvm::Error error = writeFile(target, file.text))
      return error;
    terminal::outs() << target << "\n";
  }
  return llvm::Error::success();
}

} // namespace

llvm::Expected<ExitCode> runReport(Command &command) {
  namespace cl = llvm::cl;
  cl::opt<std::string> path(cl::Positional, cl::Required, cl::sub(command.options),
                            cl::desc("<a case, or a campaign's folder>"));
  cl::opt<std::string> out("out", cl::sub(command.options), cl::value_desc("DIR"),
                           cl::desc("Write all of a case's reports here, instead of printing one"));
  CheckFlags flags(command);
  if (llvm::Error error = command.parse())
    return error;
  if (fs::is_directory(path) && !out.empty())
    return llvm::createStringError("--out is for a case; a campaign's page stays in its folder");
  if (llvm::Error error = fs::is_directory(path) ? rebuildPage(path) : reportCase(path, flags, out))
    return error;
  return kSuccess;
}

} // namespace nestfuzz::cli
