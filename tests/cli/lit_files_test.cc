// `check` on MLIR's kind of test file, as it stands.
#include "tests/cli/running.h"

namespace nestfuzz {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string kLicm = "builtin.module(func.func(affine-loop-invariant-code-motion))";

TEST(RunLines, EachCommandGivesAPipeline) {
  auto result = check(R"(// DEFINE: %{factor} = unroll-factor=2
// RUN: mlir-opt %s -split-input-file -o %t \
// RUN:   --affine-loop-invariant-code-motion && FileCheck %s < %t
// RUN: mlir-opt -affine-loop-unroll="%{factor} cleanup-unroll" < %s | my-opt -p 'builtin.module(cse)' | FileCheck %s
// RUN: mlir-opt %s -affine-loop-invariant-code-motion -mlir-print-op-generic
// RUN: not mlir-opt %s -no-such-pass
// RUN: mlir-opt %t -canonicalize
)" + std::string(kHoistedStore));
  EXPECT_THAT(
      column(result, "pipeline"),
      ElementsAre(
          kLicm,
          "builtin.module(func.func(affine-loop-unroll{unroll-factor=2 cleanup-unroll}),cse)"));
  EXPECT_EQ(column(result, "verdict").front(), "finding");
  EXPECT_EQ(result.exitCode, 1);
}

TEST(RunLines, SurviveWindowsLineEndsAndYieldToAGivenPipeline) {
  std::string text = "\xEF\xBB\xBF// RUN: mlir-opt %s \\\r\n// RUN: -lower-affine\r\n";
  text += kHoistedStore;
  EXPECT_THAT(column(check(text), "pipeline"), ElementsAre("builtin.module(lower-affine)"));
  EXPECT_THAT(column(check(text, {"-p", "--cse\n--canonicalize=top-down=false"}), "pipeline"),
              ElementsAre("builtin.module(cse,canonicalize{top-down=false})"));
  EXPECT_THAT(column(check("// pipeline: cse\n" + text.substr(3)), "pipeline"),
              ElementsAre("builtin.module(cse)"));
}

TEST(RunLines, PartsThatExpectAnErrorArePassedOver) {
  std::string bad = "// expected-error @+1 {{no}}\nfunc.func @g() -> i32 { return }\n";
  std::string head = "// RUN: mlir-opt %s -split-input-file -verify-diagnostics -lower-affine\n";
  auto result = nestfuzz({"check", "-"}, head + bad + "// -----\n" + kHoistedStore);
  EXPECT_EQ(result.exitCode, 0) << result.errors;
  EXPECT_THAT(result.output, AllOf(HasSubstr("@f: ok"), HasSubstr("passed over: 1")));
  EXPECT_EQ(check(head + bad, {"--opt", kTool}).exitCode, 3);
}

TEST(RunLines, ATestPassAsksForATool) {
  std::string text =
      "// RUN: mlir-opt %s -test-affine-loop-unswitch\n" + std::string(kHoistedStore);
  auto linked = check(text);
  EXPECT_EQ(linked.exitCode, 3);
  EXPECT_THAT(column(linked, "reason"), ElementsAre(HasSubstr("--opt")));
  EXPECT_THAT(column(check(text, {"--opt", kTool}), "verdict"), ElementsAre("ok"));
}

TEST(RunLines, TheReducerKeepsTheCommandThatFails) {
  auto result =
      nestfuzz({"reduce", "-"}, "// RUN: mlir-opt %s -cse\n"
                                "// RUN: mlir-opt %s -affine-loop-invariant-code-motion\n" +
                                    std::string(kHoistedStore));
  EXPECT_THAT(result.output, HasSubstr("// pipeline: " + kLicm));
}

TEST(Pipeline, IsNamedOnce) {
  std::string file = save("a.mlir", kHoistedStore);
  EXPECT_EQ(llvm::StringRef(nestfuzz({"check", file, file}).output).count(kLicm), 1U);
}

TEST(Pipeline, TheDefaultReachesNestedModulesAndAGivenOneIsWarnedOf) {
  std::string nested = "module { module @inner {\n" + std::string(kHoistedStore) + "} }";
  EXPECT_THAT(column(check(nested), "signature"), ElementsAre("affine-licm.store-from-empty-loop"));
  EXPECT_THAT(check(nested, {"-p", kLicm}).errors,
              HasSubstr("warning: the pipeline never reaches @inner::f"));
  EXPECT_EQ(check(nested, {"-p", "cse"}).errors, "");
}

TEST(Pipeline, IsJudgedAsFarAsItsResultHasAMeaning) {
  std::string rest = ",lower-affine,convert-scf-to-cf,convert-to-llvm";
  auto right = check(kHoistedStore, {"-p", "cse" + rest});
  EXPECT_EQ(right.exitCode, 0);
  EXPECT_THAT(column(right, "judged_prefix"),
              ElementsAre("builtin.module(cse,lower-affine,convert-scf-to-cf)"));
  EXPECT_THAT(
      column(check(kHoistedStore, {"-p", "affine-loop-invariant-code-motion" + rest}), "signature"),
      ElementsAre("affine-licm.store-from-empty-loop"));
  // A prefix that changes nothing says nothing.
  EXPECT_EQ(check(kHoistedStore, {"-p", "cse,convert-to-llvm"}).exitCode, 3);
}

TEST(Header, AMisspeltOrMisplacedLineIsWarnedOf) {
  std::string body = kHoistedStore;
  for (const std::string &text : {"// pipline: cse\n" + body, "// Pipeline: cse\n" + body,
                                  "// subject: dependences\n" + body, body + "// pipeline: cse\n"})
    EXPECT_THAT(check(text).errors, HasSubstr("warning: ")) << text;
  EXPECT_THAT(check("// Expected: a finding\n// args: 0 1\n// CHECK: x\n" + body).errors,
              Not(HasSubstr("warning")));
}

} // namespace
} // namespace nestfuzz
