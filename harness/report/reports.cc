#include "harness/report/reports.h"

#include "harness/report/issue.h"
#include "harness/report/lit_tests.h"

#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::triage {
namespace {

using campaign::NamedText;

constexpr llvm::StringLiteral kIssueFile = "report.md";

/// A pass that works across functions may get the case right once `@main` calls it.
bool losesFault(Checker &checker, const RunnerProgram &runner, llvm::StringRef pipeline,
                CheckOptions options) {
  options.pipeline = pipeline;
  options.baseline = nullptr;
  options.function = "main";
  options.oracles = Oracles::Trace;
  auto result = llvm::expectedToOptional(checker.check(parseCase(runner.program), options));
  return result && llvm::any_of(result->verdicts,
                                [](const Verdict &each) { return each.outcome == Outcome::Ok; });
}

/// The files that need the witness to be run again.
std::vector<NamedText> renderReplayed(Checker &checker, const campaign::Finding &finding,
                                      const CheckOptions &options) {
  std::optional<Replay> replayed = replay(checker, finding, options);
  if (!replayed)
    return {};
  Traces traces = summariseTraces(*replayed, finding.verdict);
  std::optional<RunnerProgram> runner = makeRunnerProgram(finding, *replayed);
  if (runner && losesFault(checker, *runner, finding.pipeline, options))
    runner.reset();
  std::vector<NamedText> files{{kIssueFile.str(), renderIssue(finding, traces.inputs, runner)},
                               {kTraceFile.str(), llvm::formatv("{0}\n", toJSON(traces))}};
  if (runner)
    files.push_back({"runner.mlir", renderRunnerTest(finding, *runner)});
  return files;
}

std::vector<NamedText> renderInChild(Checker &checker, const campaign::Finding &finding,
                                     const CheckOptions &options) {
  process::ChildResult child = process::runInChild(options.processLimits, [&](auto &out) {
    for (const NamedText &file : renderReplayed(checker, finding, options))
      out << file.name << '\n' << file.text << '\0';
  });
  std::vector<NamedText> files;
  for (llvm::StringRef rest = child.output; !rest.empty() && !child.death;) {
    auto [name, text] = rest.split('\0').first.split('\n');
    files.push_back({name.str(), text.str()});
    rest = rest.split('\0').second;
  }
  return files;
}

} // namespace

void noteCompiler(campaign::Finding &finding, const CheckOptions &options) {
  finding.tool = options.compiler->tool();
  finding.toolFlags = options.toolFlags;
  finding.mlirVersion = options.compiler->version();
  finding.mlirRevision = options.compiler->revision();
}

std::vector<NamedText> renderReports(Checker &checker, const campaign::Finding &finding,
                                     const CheckOptions &options) {
  std::vector<NamedText> files;
  // Otherwise its witness is of other programs than the case and the output.
  bool isDirect = finding.verdict.lowering.empty() && finding.verdict.judgedPrefix.empty();
  if (finding.verdict.kind < FindingKind::InvalidIr && isDirect)
    files = renderInChild(checker, finding, options);
  if (files.empty())
    files.push_back({kIssueFile.str(), renderIssue(finding, {}, std::nullopt)});
  if (std::optional<std::string> test = renderLitTest(finding))
    files.push_back({"test.mlir", std::move(*test)});
  return files;
}

} // namespace nestfuzz::triage
