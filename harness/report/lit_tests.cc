#include "harness/report/lit_tests.h"

#include "harness/report/diff.h"
#include "harness/report/wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

#include <set>

namespace nestfuzz::triage {
namespace {

using llvm::StringRef;

/// lit's own substitutions start with `%`, and it finds `mlir-opt` for itself.
std::string runLine(StringRef flags, const llvm::Twine &rest) {
  return ("// RUN: mlir-opt %s " + llvm::join(llvm::split(flags, '%'), "%%") + rest + "\n").str();
}

std::string runLine(const campaign::Finding &finding, const llvm::Twine &rest) {
  return runLine(invocationOf(finding).flags, rest);
}

/// Empty for a line without an op.
StringRef opNameIn(StringRef line) {
  static const llvm::Regex kOp(R"(^ *(%[^=]*= )?"?([a-zA-Z_][a-zA-Z_0-9.]*))");
  llvm::SmallVector<StringRef> groups;
  return kOp.match(line, &groups) ? groups[2] : "";
}

std::vector<StringRef> opNamesIn(StringRef program) {
  std::vector<StringRef> names;
  for (StringRef line : linesOf(program))
    if (StringRef name = opNameIn(line); !name.empty())
      names.push_back(name);
  return names;
}

bool isSubsequence(llvm::ArrayRef<StringRef> part, llvm::ArrayRef<StringRef> whole) {
  for (StringRef name : whole)
    if (!part.empty() && part.front() == name)
      part = part.drop_front();
  return part.empty();
}

/// If the pass only moved ops: the loops and the ops to blame, in an order that the wrong output
/// does not have. Other ops remain free to move.
std::vector<StringRef> findOrderToKeep(const campaign::Finding &finding) {
  std::vector<StringRef> after = opNamesIn(finding.afterText);
  if (!std::ranges::is_permutation(opNamesIn(finding.caseText), after))
    return {};
  std::set<size_t> blamed{finding.verdict.place.line};
  for (const Note &note : finding.verdict.notes)
    blamed.insert(note.place.line);
  std::vector<StringRef> order;
  std::vector<StringRef> lines = linesOf(finding.caseText);
  for (auto [index, line] : llvm::enumerate(lines)) {
    StringRef name = opNameIn(line);
    if (!name.empty() && (blamed.contains(index + 1) || line.ends_with("{")))
      order.push_back(name);
  }
  return isSubsequence(order, after) ? std::vector<StringRef>() : order;
}

std::string checksForOutput(const campaign::Finding &finding) {
  std::string checks;
  if (std::vector<StringRef> order = findOrderToKeep(finding); !order.empty()) {
    for (StringRef name : order)
      checks += ("// CHECK: " + name + "\n").str();
    return runLine(finding, " | FileCheck %s") + "\n// These ops must keep their order.\n" + checks;
  }
  if (finding.verdict.blame.claim == "legal")
    return runLine(flagsToRead(finding), "-o %t.before") + runLine(finding, " -o %t.after") +
           "// RUN: diff %t.before %t.after\n\n" +
           "// The rewrite is not legal here, so the function must stay as it is.\n";
  for (StringRef line : linesOf(finding.afterText))
    if (!line.trim().empty())
      checks +=
          (llvm::Twine(checks.empty() ? "// WRONG" : "// WRONG-NEXT") + "{LITERAL}: " + line + "\n")
              .str();
  // A module with attributes or a script is printed whole, with aliases.
  bool hasAliases = StringRef(finding.afterText).starts_with("#");
  return runLine(finding, hasAliases ? " -o %t" : " --mlir-print-local-scope -o %t") +
         "// RUN: not FileCheck %s --check-prefix=WRONG < %t\n\n" +
         "// Any output but this one passes. Check for the right one once there is a fix.\n" +
         checks;
}

/// The test pass numbers the affine.load and affine.store ops in order, and sees no others.
std::string checksForDependence(const campaign::Finding &finding) {
  const Verdict &verdict = finding.verdict;
  std::vector<StringRef> lines = linesOf(finding.caseText);
  auto isNumbered = [](StringRef line) {
    return llvm::is_contained({"affine.load", "affine.store"}, opNameIn(line));
  };
  if (verdict.blame.claim == "parallel")
    return runLine(finding, " | FileCheck %s") +
           "\n// A loop that carries a dependence must stay.\n" + "// CHECK: affine.for\n";
  std::vector<ptrdiff_t> numbers;
  for (const Place &place :
       {verdict.place, verdict.notes.empty() ? Place() : verdict.notes[0].place}) {
    auto upToIt = llvm::ArrayRef(lines).take_front(place.line);
    if (upToIt.empty() || !isNumbered(upToIt.back()))
      return "";
    numbers.push_back(llvm::count_if(upToIt, isNumbered) - 1);
  }
  std::string claim = verdict.blame.claim == "independent" ? "false" : verdict.blame.claim;
  return runLine(finding, " 2>&1 | FileCheck %s") +
         llvm::formatv("\n// CHECK-NOT{{LITERAL}: dependence from {0} to {1} at depth {2} = {3}\n",
                       numbers[0], numbers[1], verdict.witness.getInteger("depth").value_or(1),
                       claim)
             .str();
}

/// No test pass shows whether an op may trap or waits for another.
std::string checksForEffect(const campaign::Finding &finding) {
  StringRef op = finding.verdict.blame.op, effect = finding.verdict.blame.claim;
  if (!llvm::is_contained({"read", "write", "allocate", "free"}, effect))
    return "";
  return runLine(finding, " 2>&1 | FileCheck %s") +
         llvm::formatv("\n// CHECK: found an instance of '{0}'{{{{.*[[:space:]].*}}{1}\n", effect,
                       op.split('.').second)
             .str();
}

std::string checksFor(const campaign::Finding &finding) {
  FindingKind kind = finding.verdict.kind;
  // The case is the sound op; the flaw that the verifier accepts is only described.
  if (finding.verdict.blame.culprit == "verifier")
    return "";
  // Some invalid output passes the verifier, and fails only when it is read again.
  if (kind == FindingKind::InvalidIr && subjectOf(finding) == Subject::Pipeline)
    return runLine(finding, " | mlir-opt " + flagsToRead(finding));
  if (kind >= FindingKind::InvalidIr)
    return runLine(finding, "");
  if (kind == FindingKind::MissedEffect)
    return checksForEffect(finding);
  return subjectOf(finding) == Subject::Dependence ? checksForDependence(finding)
                                                   : checksForOutput(finding);
}

} // namespace

std::optional<std::string> renderLitTest(const campaign::Finding &finding) {
  std::string checks = checksFor(finding);
  if (checks.empty())
    return std::nullopt;
  return checks + "\n" + replaceHeader(finding.caseText, {});
}

std::string renderRunnerTest(const campaign::Finding &finding, const RunnerProgram &runner) {
  std::string rest = " | " + runner.lowerAndRun + " | FileCheck %s";
  return llvm::formatv(
      "// RUN: mlir-opt %s{0}\n{1}\n// The first command prints {2}. The second {3}.\n"
      "// CHECK: {{{{^}}{2}{{{{$}}\n\n{4}",
      rest, runLine(finding, rest), runner.expected, runner.actual, runner.program);
}

} // namespace nestfuzz::triage
