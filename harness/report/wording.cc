#include "harness/report/wording.h"

#include "harness/case/recipe.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

#include <array>

namespace nestfuzz::triage {
namespace {

using llvm::StringRef;
namespace json = llvm::json;

std::string quoteForShell(StringRef word) {
  if (llvm::all_of(word,
                   [](char c) { return llvm::isAlnum(c) || StringRef("_-./+=").contains(c); }))
    return word.str();
  return "'" + llvm::join(llvm::split(word, '\''), "'\\''") + "'";
}

std::string culpritOf(const campaign::Finding &finding) {
  switch (subjectOf(finding)) {
  case Subject::Dependence:
    return "The affine dependence analysis";
  case Subject::Effects:
    return finding.verdict.blame.op;
  case Subject::Roundtrip:
    return "Printing and parsing";
  case Subject::Pipeline:
    break;
  }
  Recipe recipe = recipeOf(finding.pipeline);
  return llvm::join(llvm::map_range(recipe.steps, std::mem_fn(&Step::pass)), ", ");
}

bool hasUnregisteredOp(StringRef program) {
  // A type or an attribute of another dialect needs the flag too.
  if (llvm::Regex("[ (<][!#][a-zA-Z_0-9]+[.<]").match(program))
    return true;
  llvm::Regex generic(R"re("([a-zA-Z_0-9]+)\.[a-zA-Z_0-9.]+"\()re");
  constexpr std::array kPrintedGenerically = {"acc", "affine", "arith",  "builtin", "cf", "func",
                                              "gpu", "math",   "memref", "scf",     "ub", "vector"};
  for (llvm::SmallVector<StringRef> groups; generic.match(program, &groups);
       program = program.drop_front(groups[0].end() - program.begin()))
    if (!llvm::is_contained(kPrintedGenerically, groups[1]))
      return true;
  return false;
}

std::string plainText(const json::Value &value) {
  if (auto text = value.getAsString())
    return text->str();
  if (const json::Array *array = value.getAsArray())
    return llvm::join(llvm::map_range(*array, plainText), ", ");
  return llvm::formatv("{0}", value);
}

} // namespace

Subject subjectOf(const campaign::Finding &finding) {
  return parseCase(finding.caseText).header.subject.value_or(Subject::Pipeline);
}

std::string headlineOf(const campaign::Finding &finding) {
  constexpr std::array kDeeds = {"changes the program's result",
                                 "introduces a race",
                                 "introduces an access out of bounds",
                                 "uses or frees a buffer after its end",
                                 "introduces undefined behaviour",
                                 "misses a dependence",
                                 "gives a wrong distance",
                                 "does more than it declares",
                                 "produces invalid IR",
                                 "crashes",
                                 "does not finish",
                                 "runs out of memory"};
  static_assert(kDeeds.size() == static_cast<size_t>(FindingKind::OutOfMemory) + 1);
  return culpritOf(finding) + " " + kDeeds[static_cast<size_t>(finding.verdict.kind)];
}

StringRef explainCaveat(Caveat caveat) {
  switch (caveat) {
  case Caveat::Aliasing:
    return "Two SSA values name the same memory here. The affine analyses take different values "
           "to be different memory, so this may count as a known limitation.";
  case Caveat::UncheckedByDesign:
    return "The pass may be meant to leave this condition to its caller, so this may count as "
           "intended.";
  case Caveat::None:
    break;
  }
  return "";
}

std::string describeBaseline(const campaign::Finding &finding) {
  return finding.baselineTool == "linked" ? "the linked MLIR" : finding.baselineTool;
}

std::string flagsToRead(const campaign::Finding &finding) {
  std::string flags;
  for (const std::string &flag : finding.toolFlags)
    flags += quoteForShell(flag) + " ";
  return hasUnregisteredOp(finding.caseText) ? flags + "--allow-unregistered-dialect " : flags;
}

Invocation invocationOf(const campaign::Finding &finding) {
  Invocation invocation{finding.tool.empty() ? "mlir-opt" : quoteForShell(finding.tool)};
  switch (subjectOf(finding)) {
  case Subject::Pipeline:
    invocation.flags = "--pass-pipeline=" + quoteForShell(finding.pipeline);
    break;
  case Subject::Dependence:
    invocation.flags = finding.verdict.blame.claim == "parallel"
                           ? "--affine-parallelize=parallel-reductions=1"
                           : "--test-memref-dependence-check";
    break;
  case Subject::Effects:
    invocation.flags = "--test-side-effects";
    break;
  case Subject::Roundtrip:
    // The flag covers the generic form and bytecode.
    invocation.flags =
        finding.verdict.blame.culprit == "roundtrip-custom" ? "| mlir-opt" : "--verify-roundtrip";
    break;
  }
  invocation.flags.insert(0, flagsToRead(finding));
  return invocation;
}

std::vector<std::pair<std::string, std::string>>
describeWitness(const Verdict &verdict, llvm::ArrayRef<std::string> inputs) {
  constexpr std::pair<StringRef, StringRef> kInputKeys[] = {
      {"args", "Scalar arguments"}, {"shapes", "Sizes"}, {"cells", "Contents"}};
  constexpr std::pair<StringRef, StringRef> kOutcomeKeys[] = {
      {"source_iteration", "Earlier iteration"},
      {"destination_iteration", "Later iteration"},
      {"distances", "Distances"},
      {"depth", "Depth"},
      {"cell", "Where"},
      {"before", "Expected"},
      {"after", "Actual"}};
  std::vector<std::pair<std::string, std::string>> rows;
  auto add = [&](llvm::ArrayRef<std::pair<StringRef, StringRef>> keys) {
    for (auto [key, label] : keys)
      if (const json::Value *value = verdict.witness.get(key); value && !plainText(*value).empty())
        rows.emplace_back(label, plainText(*value));
  };
  for (const std::string &input : inputs)
    rows.emplace_back("On entry", input);
  if (inputs.empty())
    add(kInputKeys);
  add(kOutcomeKeys);
  return rows;
}

} // namespace nestfuzz::triage
