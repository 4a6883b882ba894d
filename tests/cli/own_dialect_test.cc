// The worked example of docs/own-code.md, and what else a dialect of the user's needs.
#include "tests/cli/running.h"

namespace nestfuzz {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string kKernel = "docs/plugin/tiny_kernel.mlir";
const std::string kPlugin = "--load-dialect-plugin=docs/plugin/tiny_dialect.so";
const std::string kOps = "--ops=docs/plugin/tiny_ops.mlir";
const std::string kTile = "-p=affine-loop-tile{tile-size=4}";

std::vector<std::string> verdicts(Arguments arguments, llvm::StringRef input = "") {
  arguments.insert(arguments.begin(), {"check", "--json", input.empty() ? kKernel : "-"});
  return column(nestfuzz(arguments, input), "verdict");
}

TEST(TinyDialect, AnOpThatCannotBeJudgedCostsOnlyItsFunction) {
  EXPECT_THAT(verdicts({kTile}), ElementsAre("inconclusive", "ok"));
  EXPECT_THAT(verdicts({kTile, kPlugin}), ElementsAre("inconclusive", "ok"));
  // The tool knows that the op is pure, so reordering it is no finding.
  EXPECT_THAT(verdicts({kTile, "--opt", kTool, kPlugin}), ElementsAre("inconclusive", "ok"));
}

TEST(TinyDialect, IsJudgedByItsMeaningOrItsLowering) {
  for (const Arguments &reader : {Arguments{kPlugin}, Arguments{"--opt", kTool, kPlugin},
                                  Arguments{"--opt", kTool, "--opt-arg", kPlugin}}) {
    for (const std::string &meaning : {kOps, std::string("--lower=tiny-lower")}) {
      auto under = [&](const std::string &pipeline) {
        Arguments arguments = reader;
        arguments.insert(arguments.end(), {meaning, pipeline});
        return verdicts(arguments);
      };
      EXPECT_THAT(under(kTile), ElementsAre("ok", "ok")) << reader.front() << meaning;
      EXPECT_THAT(under("-p=tiny-fold"), ElementsAre("finding", "ok")) << reader.front() << meaning;
    }
  }
  EXPECT_THAT(verdicts({kPlugin, kOps, "-p=tiny-lower"}), ElementsAre("ok", "ok"));
}

TEST(TinyDialect, AVerdictNamesTheLoweringThatItTrusts) {
  EXPECT_THAT(nestfuzz({"check", kKernel, kPlugin, kTile, "--lower=tiny-lower"}).output,
              HasSubstr("trusts the lowering builtin.module(tiny-lower)"));
  EXPECT_EQ(nestfuzz({"check", kKernel, kPlugin, "--lower=tiny-lowr"}).exitCode, 2);
}

TEST(TinyDialect, IsReducedAndReportedWithItsFlags) {
  auto reduced = nestfuzz({"reduce", kKernel, "--opt", kTool, kPlugin, kOps, "-p=tiny-fold"});
  EXPECT_THAT(reduced.output, AllOf(HasSubstr("tiny.abs"), Not(HasSubstr("affine.for"))));
  EXPECT_THAT(nestfuzz({"report", "-", kPlugin, kOps}, reduced.output).output,
              HasSubstr("mlir-opt case.mlir " + kPlugin));
}

constexpr const char *kGelu = R"(func.func @f(%A: memref<8x8xf32>, %s: !my.state) {
  affine.for %i = 0 to 8 { affine.for %j = 0 to 8 {
    %a = affine.load %A[%i, %j] : memref<8x8xf32>
    %g = "my.gelu"(%a, %s) : (f32, !my.state) -> f32
    affine.store %g, %A[%i, %j] : memref<8x8xf32>
  } }
  return
})";

TEST(Meanings, APureOpMayBeReorderedButNotGivenOtherOperands) {
  std::string ops = "--ops=" + save("ops.mlir", R"(func.func private @"my.gelu"(f32, !my.state)
      -> f32 attributes {nestfuzz.pure})");
  EXPECT_THAT(verdicts({kTile}, kGelu), ElementsAre("finding"));
  EXPECT_THAT(verdicts({kTile, "--opt", kTool}, kGelu), ElementsAre("finding"));
  EXPECT_THAT(verdicts({kTile, ops}, kGelu), ElementsAre("ok"));
  std::string other = kGelu;
  other.replace(other.find("load %A[%i, %j]"), 15, "load %A[%j, %i]");
  EXPECT_THAT(verdicts({ops, "--after", save("after.mlir", other)}, kGelu), ElementsAre("finding"));
}

TEST(Meanings, ABadFileNamesItsFault) {
  auto errorFor = [](llvm::StringRef text) {
    auto result = nestfuzz({"check", "-", "--ops", save("ops.mlir", text)});
    EXPECT_EQ(result.exitCode, 2);
    return result.errors;
  };
  EXPECT_THAT(errorFor("func.func @gelu() { return }"), HasSubstr("named after an op"));
  EXPECT_THAT(errorFor(R"(func.func @"arith.addi"() { return })"), HasSubstr("already has"));
  EXPECT_THAT(errorFor("nonsense"), HasSubstr("ops.mlir:1:1: error"));
}

TEST(OpaqueTypes, TheirValuesAreToldApart) {
  auto returning = [](const std::string &value) {
    return "func.func @f(%a: !my.t, %b: !my.t) -> !my.t { return " + value + " : !my.t }";
  };
  EXPECT_THAT(verdicts({"--after", save("a.mlir", returning("%b"))}, returning("%a")),
              ElementsAre("finding"));
  EXPECT_THAT(verdicts({"--force-oracles"}, returning("%a")), ElementsAre("ok"));
}

TEST(Unread, ACallerOfAnUnreadFunctionIsNeverOk) {
  EXPECT_THAT(verdicts({"-p=inline"}, R"(func.func @f() { my.work {a = "}"} return }
      func.func @g() { call @f() : () -> () return }
      func.func @h() { return })"),
              ElementsAre("inconclusive", "inconclusive", "ok"));
  EXPECT_EQ(nestfuzz({"check", "-"}, "func.func @f() { arith.adi return }").exitCode, 2);
}

} // namespace
} // namespace nestfuzz
