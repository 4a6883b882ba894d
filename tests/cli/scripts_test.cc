// `check` on transform scripts, and on passes that change what a caller sees.
#include "tests/cli/running.h"
#include "third_party/mlir_compat.h"

#include <regex>

namespace nestfuzz {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string loopOver(const std::string &type, const std::string &tag = "") {
  return "func.func @f(%A: memref<i32>, %n: " + type + ", %v: i32) {\n" +
         "%c0 = arith.constant 0 : " + type + "\n%c2 = arith.constant 2 : " + type + "\n" +
         "scf.for %i = %c0 to %n step %c2 : " + type + " {\n" +
         "memref.store %v, %A[] : memref<i32>\n} " + tag + "\nreturn\n}\n";
}

std::string script(const std::string &step) {
  return R"(module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    )" + step +
         "\ntransform.yield\n}\n}\n";
}

const std::string kPeel =
    R"(transform.loop.peel %loop : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op))";
const std::string kPeelFront =
    std::regex_replace(kPeel, std::regex(" : "), " {peel_front = true} : ");

TEST(Script, IsNoFunctionAndNamesItsFinding) {
  auto result = check(loopOver("index") + script(kPeelFront), {"-p=transform-interpreter"});
  EXPECT_THAT(column(result, "function"), ElementsAre("f"));
  EXPECT_THAT(column(result, "culprit"), ElementsAre("transform.loop.peel"));
}

TEST(Script, InvalidOutputIsAFindingAlsoThroughATool) {
  for (const Arguments &compiler : {Arguments{}, Arguments{"--opt", kTool}}) {
    Arguments arguments = compiler;
    arguments.emplace_back("-p=transform-interpreter");
    auto result = check(loopOver("i32") + script(kPeel), arguments);
    EXPECT_THAT(column(result, "kind"), ElementsAre("invalid-ir")) << result.errors;
    EXPECT_EQ(result.exitCode, 1);
  }
}

TEST(Script, ThatFailsShowsItsOwnError) {
  auto result = check(
      loopOver("index") +
          script(R"(transform.loop.pipeline %loop : (!transform.op<"scf.for">) -> !transform.any_op
    transform.match.operation_name %loop ["scf.if"] : !transform.op<"scf.for">)"),
      {"-p=transform-interpreter"});
  EXPECT_THAT(result.output + result.errors,
              testing::ContainsRegex("failed to apply|invalidated|wrong operation"));
  EXPECT_GT(result.exitCode, 1);
}

TEST(Script, MayBePreloaded) {
  std::string library = save("library.mlir", script(kPeelFront));
  auto result =
      check(loopOver("index"), {"-p=transform-preload-library{transform-library-paths=" + library +
                                "},transform-interpreter"});
  EXPECT_THAT(column(result, "culprit"), ElementsAre("transform.loop.peel")) << result.errors;
}

TEST(Script, IsNotBlamedForADependenceThatATagDenies) {
  auto result = check(loopOver("index", "{nestfuzz.parallel}") + script(kPeelFront),
                      {"-p=transform-interpreter"});
  // The witness has no iteration, so it refutes no tag.
  EXPECT_THAT(column(result, "verdict"), ElementsAre("finding"));

  std::string overwrites = R"(func.func @f(%A: memref<index>) {
    affine.for %i = 0 to 2 { affine.store %i, %A[] : memref<index> } {nestfuzz.parallel}
    return })";
  std::string shortened =
      save("after.mlir", std::regex_replace(overwrites, std::regex("to 2"), "to 1"));
  EXPECT_THAT(column(check(overwrites, {"--after", shortened}), "reason"),
              ElementsAre(HasSubstr("tag")));
}

TEST(Schedule, OfTheManualPassesAndItsDamagedResultDoesNot) {
  if (compat::kMlirMajorVersion < 22)
    GTEST_SKIP() << "the example uses syntax of MLIR 22";
  std::string text =
      std::regex_replace(textOf("docs/schedule/matmul.mlir"), std::regex("256"), "16");
  auto result = check(text, {"--print-after"});
  ASSERT_THAT(column(result, "verdict"), ElementsAre("ok"));
  std::string damaged =
      std::regex_replace(column(result, "after").front(), std::regex(R"(0\.0+e\+00)"), "1.0");
  EXPECT_THAT(column(check(text, {"--after", save("after.mlir", damaged)}), "kind"),
              ElementsAre("wrong-result"));
}

TEST(Library, CallThatAPassAddsIsNotJudged) {
  auto result = check(R"(func.func @f(%A: memref<2xf32>, %B: memref<2xf32>, %C: memref<f32>) {
    linalg.dot ins(%A, %B : memref<2xf32>, memref<2xf32>) outs(%C : memref<f32>)
    return })",
                      {"-p=convert-linalg-to-std"});
  EXPECT_THAT(column(result, "reason"), ElementsAre(HasSubstr("new function")));
}

TEST(OlderTool, HasItsOwnPackJudged) {
  auto result = check(R"(func.func @f(%t: tensor<4xi32>, %e: tensor<2x2xi32>) -> tensor<2x2xi32> {
    %unused = arith.constant 0 : i32
    %p = tensor.pack %t inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<4xi32> -> tensor<2x2xi32>
    return %p : tensor<2x2xi32> })",
                      {"-p=cse", "--opt=mlir-opt-19", "--force-oracles"});
  EXPECT_THAT(column(result, "strength"), ElementsAre("proved")) << result.output;
}

TEST(Clone, ThatIsWrittenMakesTheOriginalUndefined) {
  auto result = check(R"(func.func @f(%A: memref<i32>, %v: i32) {
    %B = bufferization.clone %A : memref<i32> to memref<i32>
    memref.store %v, %B[] : memref<i32>
    memref.dealloc %B : memref<i32>
    return })",
                      {"--after", save("after.mlir", R"(func.func @f(%A: memref<i32>, %v: i32) {
    memref.store %v, %A[] : memref<i32>
    return })")});
  EXPECT_THAT(column(result, "reason"), ElementsAre(HasSubstr("cloned"))) << result.errors;
}

} // namespace
} // namespace nestfuzz
