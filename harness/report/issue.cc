#include "harness/report/issue.h"

#include "harness/case/diagnostics.h"
#include "harness/report/wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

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
  return llvm::formatv("{0}{1}\n{2}\n{0}\n\n", fenceFor(text, 3), language, text.rtrim());
}

std::string code(StringRef text) {
  StringRef padding = text.contains('`') ? " " : "";
  return llvm::formatv("{0}{1}{2}{1}{0}", fenceFor(text, 1), padding, text);
}

std::string diagnosisOf(const campaign::Finding &finding) {
  Case input = parseCase(finding.caseText, "case.mlir");
  std::string text;
  llvm::raw_string_ostream out(text);
  // These have sections of their own.
  Verdict verdict = finding.verdict;
  verdict.witness.clear();
  verdict.caveat = Caveat::None;
  DiagnosticPrinter(input).print(out, verdict);
  return text;
}

} // namespace

std::string renderIssue(const campaign::Finding &finding, llvm::ArrayRef<std::string> inputs,
                        const std::optional<RunnerProgram> &runner) {
  const Verdict &verdict = finding.verdict;
  Invocation invocation = invocationOf(finding);
  std::string text;
  llvm::raw_string_ostream out(text);
  out << "# [mlir] " << headlineOf(finding);
  if (verdict.kind < FindingKind::InvalidIr)
    out << ": "
        << llvm::join(llvm::split(StringRef(verdict.signature).split('.').second, '-'), " ");
  out << "\n\n";
  out << "MLIR " << finding.mlirVersion << ".";
  if (!finding.upstream.empty())
    out << " Already reported: " << finding.upstream << ".";
  if (!finding.resembles.empty())
    out << " Its symptom resembles that of "
        << llvm::join(llvm::map_range(finding.resembles, code), ", ")
        << ", but it holds the trigger of none of them.";
  out << "\n\n## To reproduce\n\n" << block("sh", invocation.on("case.mlir"));
  out << "`case.mlir`:\n\n" << block("mlir", finding.caseText);
  if (!finding.afterText.empty())
    out << "## Output\n\n" << block("mlir", finding.afterText);
  if (!finding.baselineText.empty())
    out << "## Output of the baseline, " << code(describeBaseline(finding)) << "\n\n"
        << block("mlir", finding.baselineText);
  out << "## What is wrong\n\n" << block("", diagnosisOf(finding));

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
  out << "Found by nestfuzz as " << code(verdict.signature) << ".\n";
  return text;
}

} // namespace nestfuzz::triage
