// Replays corpus/ through `nestfuzz check`, against each file's `expect` line.
#include "harness/cause/recognizer.h"
#include "harness/process/program.h"
#include "harness/report/folder/folder.h"
#include "third_party/mlir_compat.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <gmock/gmock.h>

namespace nestfuzz {

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name.
void PrintTo(const Case &input, std::ostream *out) { *out << input.path; }

namespace {

std::vector<Case> casesIn(llvm::StringRef folder) {
  std::vector<Case> cases;
  for (campaign::NamedText &file : llvm::cantFail(campaign::readCasesIn("corpus/" + folder)))
    cases.push_back(parseCase(std::move(file.text), file.name));
  return cases;
}

std::string nameOfTest(const testing::TestParamInfo<Case> &info) {
  std::string name = llvm::sys::path::stem(info.param.path).str();
  std::ranges::replace_if(name, std::not_fn(llvm::isAlnum), '_');
  return name;
}

/// The first finding, else the first inconclusive verdict, else the first. Unless it is 0, glibc
/// writes `heapFill` over freed memory.
Verdict check(const Case &input, int heapFill = 0) {
  std::vector<std::string> arguments = {"MALLOC_PERTURB_=" + std::to_string(heapFill), "./nestfuzz",
                                        "check", "--json", input.path};
  // Waiting for the full limits would add nothing.
  if (input.header.expect == nameOf(FindingKind::Hang))
    arguments.emplace_back("--timeout=1");
  if (input.header.expect == nameOf(FindingKind::OutOfMemory) || heapFill != 0)
    arguments.emplace_back("--memory-limit=300");
  auto result = llvm::cantFail(process::runProgram("/usr/bin/env", arguments, "", {600, 8192}));
  std::vector<Verdict> verdicts;
  for (llvm::StringRef line : llvm::split(result.output, '\n'))
    if (!line.empty())
      verdicts.push_back(llvm::cantFail(llvm::json::parse<Verdict>(line)));
  for (Outcome outcome : {Outcome::Finding, Outcome::Inconclusive, Outcome::Ok})
    for (const Verdict &verdict : verdicts)
      if (verdict.outcome == outcome)
        return verdict;
  ADD_FAILURE() << input.path << " gave no verdict: " << result.errors;
  return Verdict::inconclusive("no verdict");
}

std::string answerOf(const Verdict &verdict) {
  return (verdict.isFinding() ? nameOf(verdict.kind) : nameOf(verdict.outcome)).str();
}

class CorpusCase : public testing::TestWithParam<Case> {
protected:
  void SetUp() override {
    if (!affects(GetParam().header, compat::kMlirVersion))
      GTEST_SKIP() << "its `affects` line leaves out MLIR " << compat::kMlirVersion;
  }
};

using Expectation = CorpusCase;

TEST_P(Expectation, Holds) {
  const Case &input = GetParam();
  Verdict verdict = check(input);
  EXPECT_EQ(answerOf(verdict), input.header.expect.empty() ? "ok" : input.header.expect)
      << verdict.message << verdict.reason;
}

INSTANTIATE_TEST_SUITE_P(Seeds, Expectation, testing::ValuesIn(casesIn("seeds")), nameOfTest);
INSTANTIATE_TEST_SUITE_P(Regressions, Expectation, testing::ValuesIn(casesIn("regressions")),
                         nameOfTest);

class KnownCase : public CorpusCase {};

/// A variant is named BUG.NAME.mlir.
TEST_P(KnownCase, IsStillFoundAndRecognisedAsItselfAlone) {
  const Case &input = GetParam();
  Verdict verdict = check(input);
  // A use of freed memory may pass unharmed, and always does under ASan's allocator.
  bool mayHide = input.header.expect == nameOf(FindingKind::Crash);
  for (int tries = 0; mayHide && !verdict.isFinding() && tries < 20; ++tries)
    verdict = check(input, tries % 2 * (13 * tries));
  if (LLVM_ADDRESS_SANITIZER_BUILD && mayHide)
    return;
  ASSERT_NE(verdict.outcome, Outcome::Ok)
      << "This bug seems to be FIXED in MLIR " << compat::kMlirVersion << ". Take "
      << compat::kMlirMajorVersion << " off the `affects` line of " << input.path
      << ", or move the file to corpus/regressions/ with `// expect: ok`.";
  cause::FailureClass failure = cause::classOf(verdict.kind);
  // A pass that acts on garbage may fail in another way each time.
  if (failure < cause::FailureClass::InvalidIr) {
    EXPECT_EQ(answerOf(verdict), input.header.expect) << verdict.message << verdict.reason;
    if (!input.header.signature.empty())
      EXPECT_EQ(verdict.signature, input.header.signature);
  }

  KnownFindings known;
  llvm::cantFail(known.addRecorded(casesIn("known"), compat::kMlirVersion));
  static Checker checker;
  std::vector<std::string> names;
  for (unsigned bug : Recognizer{known, checker, {}}.recognize(input, verdict).best) {
    EXPECT_THAT(known[bug].triggers, testing::Not(testing::IsEmpty()));
    names.push_back(known[bug].name);
  }
  EXPECT_THAT(names,
              testing::ElementsAre(llvm::sys::path::filename(input.path).split('.').first.str()));
}

INSTANTIATE_TEST_SUITE_P(Known, KnownCase, testing::ValuesIn(casesIn("known")), nameOfTest);
INSTANTIATE_TEST_SUITE_P(Variants, KnownCase, testing::ValuesIn(casesIn("variants")), nameOfTest);

// Facts of the witness count as true before a run, so a trigger without others would leave a
// campaign no program that is free of triggers.
TEST(Triggers, OfAPassAskSomethingOfTheProgram) {
  std::vector<Case> cases = casesIn("known");
  KnownFindings known;
  llvm::cantFail(known.addRecorded(cases, compat::kMlirVersion));
  Checker checker;
  auto empty = llvm::cantFail(checker.parse("func.func @f() { return }"));
  for (const Case &input : cases)
    if (!input.header.pipeline.empty())
      EXPECT_FALSE(known.foresee(*empty, stepsOf(input.header)).holdsTrigger) << input.path;
}

} // namespace
} // namespace nestfuzz
