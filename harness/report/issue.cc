#include "harness/report/issue.h"

#include "harness/case/diagnostics.h"
#include "harness/process/terminal.h"
#include "harness/report/wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

namespace nestfuzz::triage {
namespace {

using llvm::StringRef;

/// A run of backticks that `text` cannot close.
std::string fenceFor(StringRef text, size_t atLeast) {
  std::string fence(atLeast, '`');
  while (text.contains(fence))
    fence += '`';
  return fence;
}

/// Text from a case stays in code, where `@name` and `#1` notify nobody.
std::string block(StringRef language, StringRef text) {
  return llvm::formatv("{0}{1}\n{2}\n{0}\n\n", fenceFor(text, 3), language,
                       terminal::escapeControls(text.rtrim()));
}

std::string code(StringRef text) {
  StringRef padding = text.contains('`') ? " " : "";
  return llvm::formatv("{0}{1}{2}{1}{0}", fenceFor(text, 1), padding, terminal::escapeLine(text));
}

/// As it is if it has the expected form.
std::string codeUnless(StringRef form, StringRef text) {
  return llvm::Regex(("^" + form + "$").str()).match(text) ? text.str() : code(text);
}

/// A release's tag stands for its revision.
std::string describeVersion(const campaign::Finding &finding) {
  std::string text = "MLIR " + codeUnless("[0-9a-z.-]+", finding.mlirVersion);
  if (!finding.mlirRevision.empty())
    return text + ", revision " + codeUnless("[0-9a-f]+", finding.mlirRevision);
  bool isRelease = llvm::Regex(R"(^[0-9]+\.[0-9]+\.[0-9]+$)").match(finding.mlirVersion);
  return isRelease ? text + " (llvmorg-" + finding.mlirVersion + ")" : text;
}

std::string diagnosisOf(const campaign::Finding &finding, const Case &input) {
  std::string text;
  llvm::raw_string_ostream out(text);
  // These have sections of their own.
  Verdict verdict = finding.verdict;
  verdict.witness.clear();
  verdict.caveat = Caveat::None;
  size_t headerLines = llvm::count(finding.caseText, '\n') - llvm::count(input.text, '\n');
  auto shift = [&](Place &place) { place.line -= std::min<size_t>(place.line, headerLines); };
  shift(verdict.place);
  for (Note &note : verdict.notes)
    shift(note.place);
  DiagnosticPrinter(input).print(out, verdict);
  return text;
}

} // namespace

std::string renderIssue(const campaign::Finding &finding, llvm::ArrayRef<std::string> inputs,
                        const std::optional<RunnerProgram> &runner) {
  const Verdict &verdict = finding.verdict;
  Invocation invocation = invocationOf(finding);
  Case input = parseCase(replaceHeader(finding.caseText, {}), "case.mlir");
  std::string text;
  llvm::raw_string_ostream out(text);
  out << "# [mlir] " << headlineOf(finding);
  if (verdict.kind < FindingKind::InvalidIr)
    out << ": "
        << llvm::join(llvm::split(StringRef(verdict.signature).split('.').second, '-'), " ");
  out << "\n\n";
  out << describeVersion(finding) << ". This was found by a fuzzer, nestfuzz"
      << (finding.target.empty() ? "." : ", in a program that it generated.");
  if (!finding.upstream.empty())
    out << " Already reported: "
        << codeUnless("([A-Za-z0-9_.-]+/[A-Za-z0-9_.-]+#[0-9]+( |, )?)+", finding.upstream) << ".";
  if (!finding.resembles.empty())
    out << " Its symptom resembles that of "
        << llvm::join(llvm::map_range(finding.resembles, code), ", ")
        << ", but it holds the trigger of none of them.";
  out << "\n\n## To reproduce\n\n" << block("sh", invocation.on("case.mlir"));
  out << "`case.mlir`:\n\n" << block("mlir", input.text);
  if (!finding.afterText.empty())
    out << "## Output\n\n" << block("mlir", finding.afterText);
  if (!finding.baselineText.empty())
    out << "## Output of the baseline, " << code(describeBaseline(finding)) << "\n\n"
        << block("mlir", finding.baselineText);
  out << "## What is wrong\n\n" << block("", diagnosisOf(finding, input));

  if (auto witness = describeWitness(verdict, inputs); !witness.empty()) {
    out << "## Witness\n\n";
    for (const auto &[label, value] : witness)
      out << "- " << label << ": " << code(value) << "\n";
    out << "\n";
  }
  if (runner) {
    out << "## Running it\n\n";
    out << block(
        "sh",
        llvm::formatv("run() {{ {0}; }\nmlir-opt runner.mlir | run  # prints {1}\n{2} | run  # {3}",
                      runner->lowerAndRun, runner->expected, invocation.on("runner.mlir"),
                      runner->actual)
            .str());
    out << "<details><summary>runner.mlir</summary>\n\n"
        << block("mlir", runner->program) << "</details>\n\n";
  }
  if (!finding.knownCaveat.empty())
    out << "## Caveat\n\n" << block("", finding.knownCaveat);
  else if (verdict.caveat != Caveat::None)
    out << "## Caveat\n\n" << explainCaveat(verdict.caveat) << "\n\n";
  out << "nestfuzz calls it " << code(verdict.signature) << ".\n";
  return text;
}

} // namespace nestfuzz::triage
