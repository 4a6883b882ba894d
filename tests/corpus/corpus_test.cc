// Replays corpus/ through `nestfuzz check`, against each file's `expect` line.
#include "harness/cause/known_findings.h"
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

/// The first finding, else the first inconclusive verdict, else the first.
Verdict check(const Case &input) {
  std::vector<std::string> arguments = {"check", "--json", input.path};
  // Waiting for the full limits would add nothing.
  if (input.header.expect == nameOf(FindingKind::Hang))
    arguments.emplace_back("--timeout=1");
  if (input.header.expect == nameOf(FindingKind::OutOfMemory))
    arguments.emplace_back("--memory-limit=300");
  auto result = llvm::cantFail(process::runProgram("./nestfuzz", arguments, "", {600, 8192}));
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

class KnownBug : public CorpusCase {};

TEST_P(KnownBug, IsStillFound) {
  const Case &input = GetParam();
  Verdict verdict = check(input);
  ASSERT_NE(verdict.outcome, Outcome::Ok)
      << "This bug seems to be FIXED in MLIR " << compat::kMlirVersion << ". Take "
      << compat::kMlirMajorVersion << " off the `affects` line of " << input.path
      << ", or move the file to corpus/regressions/ with `// expect: ok`.";
  // Some crashes are uses of freed memory, which ASan's allocator does not hand out again.
  if (LLVM_ADDRESS_SANITIZER_BUILD && input.header.expect == nameOf(FindingKind::Crash))
    return;
  // A pass that acts on garbage may die in another way each time; the signature says which are
  // known.
  if (input.header.expect != nameOf(FindingKind::Crash) || verdict.kind < FindingKind::Crash)
    EXPECT_EQ(answerOf(verdict), input.header.expect) << verdict.message << verdict.reason;
  EXPECT_THAT(signaturesOf(input.header), testing::Contains(verdict.signature))
      << "Campaigns would report this known bug as new. Add the name to its `signature` line.";
}

INSTANTIATE_TEST_SUITE_P(Known, KnownBug, testing::ValuesIn(casesIn("known")), nameOfTest);

} // namespace
} // namespace nestfuzz
