#include "harness/report/reports.h"

#include "harness/cause/known_findings.h"
#include "harness/process/program.h"
#include "harness/report/diff.h"
#include "harness/report/traces.h"
#include "harness/report/wording.h"
#include "tests/harness/triage/planted.h"
#include "tests/samples.h"
#include "third_party/mlir_compat.h"

#include "llvm/Support/FormatVariadic.h"

#include <gmock/gmock.h>

namespace nestfuzz::triage {
namespace {

using llvm::StringRef;
using testing::ElementsAre;
using testing::HasSubstr;

using Files = std::map<std::string, std::string>;

Files reportsOf(const campaign::Finding &finding) {
  Files files;
  for (auto &[name, text] : renderReports(plantedChecker(), finding, {}))
    files[name] = std::move(text);
  return files;
}

std::string replaced(StringRef text, StringRef from, StringRef to) {
  return llvm::join(llvm::split(text, from), to);
}

/// Runs `script` with the linked MLIR's tools, in a folder where `text` is file.mlir.
process::ProgramResult runShell(const std::string &script, StringRef text) {
  campaign::Folder folder(testing::TempDir());
  llvm::cantFail(folder.write("file.mlir", text));
  std::string prologue =
      llvm::formatv("cd \"$0\"; PATH=/usr/lib/llvm-{0}/bin:/usr/lib/llvm-22/bin:$PATH; "
                    "export LD_LIBRARY_PATH=/usr/lib/llvm-{0}/lib LLVM_DISABLE_SYMBOLIZATION=1; ",
                    compat::kMlirMajorVersion);
  return llvm::cantFail(process::runProgram(
      "bash", {"-o", "pipefail", "-c", prologue + script, folder.path("")}, "", {.seconds = 60}));
}

/// Whether each RUN line succeeds, with the substitutions that lit makes.
std::vector<bool> runLines(StringRef test) {
  std::vector<bool> passed;
  for (StringRef line : linesOf(test)) {
    if (!line.consume_front("// RUN: "))
      continue;
    auto result = runShell(replaced(replaced(line, "%s", "file.mlir"), "%t", "output"), test);
    passed.push_back(!result.death && result.exitCode == 0);
  }
  return passed;
}

bool passes(StringRef test) { return !llvm::is_contained(runLines(test), false); }

TEST(Reports, TheIssueHasWhatMaintainersAskFor) {
  campaign::Finding finding = findingOf(kLoadAfterWait);
  finding.verdict.caveat = Caveat::Aliasing;
  Files files = reportsOf(finding);
  const std::string &issue = files["report.md"];
  EXPECT_THAT(issue, testing::StartsWith(
                         "# [mlir] planted-hoist introduces a race: access above dma wait\n\n"
                         "MLIR 1.2.3 (llvmorg-1.2.3). This was found by a fuzzer"));
  EXPECT_THAT(
      issue,
      HasSubstr("mlir-opt case.mlir --pass-pipeline='builtin.module(func.func(planted-hoist))'\n"));
  EXPECT_THAT(issue, HasSubstr("```mlir\n" + replaceHeader(finding.caseText, {})));
  EXPECT_THAT(issue, HasSubstr(finding.afterText));
  EXPECT_THAT(issue, HasSubstr("case.mlir:6:10: note: this affine.load was moved out of its loop"));
  EXPECT_THAT(issue, HasSubstr("- Where: `%arg1[1]`"));
  EXPECT_THAT(issue, HasSubstr("## Caveat"));
  // A DMA has no lowering.
  EXPECT_FALSE(files.contains("runner.mlir"));
}

TEST(Reports, TextFromACaseStaysText) {
  campaign::Finding finding{.verdict = Verdict::finding(FindingKind::Crash, "name", "message"),
                            .pipeline = "pass{text=it's $(false) `false`}",
                            .caseText = "// ```\n\"test.op\"() : () -> ()\n"};
  EXPECT_THAT(reportsOf(finding)["report.md"], HasSubstr("````mlir\n// ```\n"));
  EXPECT_EQ(runShell("printf '%s\\n' " + invocationOf(finding).flags, "").output,
            "--allow-unregistered-dialect\n--pass-pipeline=" + finding.pipeline + "\n");
}

TEST(Reports, LongTracesKeepTheirEndsAndTheDivergence) {
  Files files = reportsOf(findingOf(R"(// pipeline: planted-hoist
func.func @f(%A: memref<1xi32>, %B: memref<1xi32>, %C: memref<500xi32>, %k: i32) {
  affine.for %i = 0 to 500 { affine.store %k, %C[%i] : memref<500xi32> }
  affine.for %i = 0 to 1 {
    affine.store %k, %A[0] : memref<1xi32>
    %v = affine.load %A[0] : memref<1xi32>
    affine.store %v, %B[0] : memref<1xi32>
  }
  affine.for %i = 0 to 500 { affine.store %k, %C[%i] : memref<500xi32> }
  return
})"));
  Traces traces = llvm::cantFail(llvm::json::parse<Traces>(files["trace.json"]));
  std::vector<std::string> marked;
  for (const TraceRow &row : traces.after)
    if (row.diverges)
      marked.push_back(row.action);
  EXPECT_THAT(marked,
              ElementsAre("affine.load %arg0[0]", "affine.store %arg1[0]", "in the end, %arg1[0]"));
  EXPECT_LT(traces.after.size(), 40U);
  EXPECT_NE(traces.before.back().value, traces.after.back().value);
}

TEST(Reports, TheRunnerProgramPassesEveryKindOfArgument) {
  Files files = reportsOf(findingOf(R"(// pipeline: planted-hoist
memref.global "private" @g : memref<2xf64> = uninitialized
func.func @"odd name"(%A: memref<?x2xf64, strided<[5, 2], offset: 3>>, %B: memref<f64, 1>, %v: vector<2xf64>, %c: i1) -> (i1, f64) {
  %g = memref.get_global @g : memref<2xf64>
  %lane = vector.extract %v[1] : f64 from vector<2xf64>
  %sum = affine.for %i = 0 to 2 iter_args(%acc = %lane) -> f64 {
    %a = affine.load %A[1, 1] : memref<?x2xf64, strided<[5, 2], offset: 3>>
    %b = affine.load %B[] : memref<f64, 1>
    %x = affine.load %g[1] : memref<2xf64>
    %ab = arith.mulf %a, %b : f64
    %abx = arith.addf %ab, %x : f64
    %next = arith.addf %acc, %abx : f64
    affine.store %next, %g[1] : memref<2xf64>
    affine.yield %next : f64
  }
  return %c, %sum : i1, f64
})"));
  // mlir-opt does not know the planted pass, but the original must print what we predict.
  EXPECT_THAT(runLines(files["runner.mlir"]), ElementsAre(true, false)) << files["runner.mlir"];
}

/// An even sample of corpus/known, without the deaths: those need not happen twice in the same way.
std::vector<campaign::NamedText> sampleKnownCases() {
  std::vector<campaign::NamedText> all = llvm::cantFail(campaign::readCasesIn("corpus/known"));
  llvm::erase_if(all, [](const campaign::NamedText &known) {
    CaseHeader header = parseCase(known.text).header;
    return llvm::is_contained({"crash", "hang", "out-of-memory"}, header.expect) ||
           !affects(header, compat::kMlirVersion);
  });
  std::vector<campaign::NamedText> sample;
  for (size_t index = 0; index < all.size(); index += 1 + all.size() / samples(16))
    sample.push_back(all[index]);
  return sample;
}

TEST(Reports, TheTestOfAScriptWithMapsFailsOnTheWrongOutput) {
  std::string text = llvm::cantFail(readCase("corpus/known/linalg_pack_compound_map.mlir")).text;
  std::string test = reportsOf(findingOf(text))["test.mlir"];
  EXPECT_FALSE(passes(test)) << test;
}

TEST(Reports, TheRunnerShowsFaultsInTensorsVectorsAndScripts) {
  for (StringRef name : {"fold_masked_copy", "linalg_tile_nonlinear_map", "hoist_transfers_mask",
                         "fold_alias_transfer_matrix"}) {
    Case known = llvm::cantFail(readCase(("corpus/known/" + name + ".mlir").str()));
    std::string test = reportsOf(findingOf(known.text))["runner.mlir"];
    EXPECT_THAT(runLines(test), ElementsAre(true, false)) << name.str() << "\n" << test;
  }
}

TEST(Reports, HaveNoRunnerIfACallerHidesTheFault) {
  Case known = llvm::cantFail(readCase("corpus/known/dataflow_metadata_fold.mlir"));
  Files files = reportsOf(findingOf(known.text));
  EXPECT_FALSE(files.contains("runner.mlir")) << files["runner.mlir"];
  EXPECT_THAT(files["report.md"], testing::Not(HasSubstr("runner.mlir")));
}

TEST(Reports, AVectorAccessThatCannotBeLoweredHasNoRunner) {
  std::string text = llvm::cantFail(readCase("corpus/known/normalize_memrefs_vector.mlir")).text;
  Files files = reportsOf(findingOf(text));
  EXPECT_TRUE(files.contains("test.mlir"));
  EXPECT_FALSE(files.contains("runner.mlir"));
}

TEST(Reports, TestsOfKnownFindingsFailUntilThePassLeavesTheCaseAlone) {
  std::vector<std::string> shownByRunner;
  for (const campaign::NamedText &known : sampleKnownCases()) {
    SCOPED_TRACE(known.name);
    campaign::Finding finding = findingOf(known.text);
    Files files = reportsOf(finding);
    if (files.contains("test.mlir"))
      EXPECT_FALSE(passes(files["test.mlir"])) << files["test.mlir"];
    if (subjectOf(finding) == Subject::Pipeline) {
      EXPECT_TRUE(files.contains("test.mlir"));
      EXPECT_TRUE(passes(replaced(files["test.mlir"], finding.pipeline, "builtin.module()")));
    }
    if (files.contains("runner.mlir")) {
      shownByRunner.push_back(known.name);
      EXPECT_THAT(runLines(files["runner.mlir"]), ElementsAre(true, false)) << files["runner.mlir"];
    }
  }
  EXPECT_FALSE(shownByRunner.empty());
  RecordProperty("shown_by_runner", llvm::join(shownByRunner, " "));
}

TEST(Diff, PairsALongestCommonSubsequence) {
  std::string shape;
  for (auto [before, after] : align({"a", "b", "c", "d"}, {"c", "a", "b", "d", "e"}))
    shape += before && after ? '=' : before ? '-' : '+';
  EXPECT_EQ(shape, "+==-=+");
  EXPECT_EQ(withoutNames("  %0 = load %a_1[%i] #map2"), withoutNames("%12 = load %b[%j] #map"));
}

} // namespace
} // namespace nestfuzz::triage
