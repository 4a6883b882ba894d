#include "harness/case/recipe.h"
#include "harness/check/isolated.h"
#include "harness/compiler/registry.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/Pass.h"
#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>

#include <csignal>

namespace nestfuzz {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// Does to each function what its name says.
struct Misbehave : mlir::PassWrapper<Misbehave, mlir::InterfacePass<mlir::FunctionOpInterface>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Misbehave)
  llvm::StringRef getArgument() const override { return "misbehave"; }

  void runOnOperation() override {
    llvm::StringRef name = getOperation().getName();
    mlir::Operation *last = getOperation().front().getTerminator();
    if (name == "crash")
      raise(SIGSEGV);
    for (volatile bool spins = name == "hang"; spins;) {
    }
    if (name == "fail")
      signalPassFailure();
    if (name == "invalid")
      last->erase();
    if (name == "wrong")
      last->getPrevNode()->erase();
    if (name == "dangle")
      getOperation().front().front().remove();
  }
};

std::string function(const std::string &name) {
  return "func.func @" + name + R"((%A: memref<4xi32>) {
  %v = arith.constant 7 : i32
  affine.store %v, %A[1] : memref<4xi32>
  return
}
)";
}

/// For each function, `name: strength`, `name: signature` or `name: reason`; then the errors.
std::vector<std::string> check(const std::string &text, CheckOptions options = {}) {
  static Checker checker;
  static mlir::PassRegistration<Misbehave> registration;
  options.processLimits.seconds = 1;
  auto result = checkIsolated(checker, parseCase(text, "case.mlir"), options);
  if (!result)
    return {llvm::toString(result.takeError())};
  std::vector<std::string> lines;
  for (const Verdict &verdict : result->verdicts)
    lines.push_back(verdict.function + ": " +
                    (verdict.outcome == Outcome::Ok ? nameOf(verdict.strength).str()
                                                    : verdict.signature + verdict.reason));
  llvm::append_range(lines, result->errors);
  return lines;
}

TEST(Checker, OneFunctionsFailureDoesNotStopTheOthers) {
  std::string text;
  for (const char *name : {"first", "crash", "hang", "fail", "invalid", "dangle", "wrong", "last"})
    text += function(name);
  EXPECT_THAT(check(text, {.pipeline = "misbehave"}),
              ElementsAre("first: unchanged", StartsWith("crash: misbehave.crash"),
                          StartsWith("hang: misbehave.hang"), StartsWith("fail: misbehave gave up"),
                          StartsWith("invalid: misbehave.invalid-"),
                          "dangle: misbehave.invalid-an-erased-value-is-still-used",
                          "wrong: misbehave.write-lost", "last: unchanged"));
}

TEST(Checker, BlamesTheOnePassAtFault) {
  EXPECT_THAT(check(function("wrong"), {.pipeline = "lower-affine,misbehave,cse"}),
              ElementsAre(StartsWith("wrong: misbehave.")));
}

TEST(Checker, ACallerChangesWithItsCallee) {
  std::string caller =
      "func.func @caller(%A: memref<4xi32>) {\ncall @wrong(%A) : (memref<4xi32>) -> ()\nreturn\n}";
  EXPECT_THAT(
      check(function("wrong") + caller, {.pipeline = "misbehave"}),
      ElementsAre("wrong: misbehave.write-lost", StartsWith("caller: misbehave.write-lost")));
}

TEST(Checker, APassMayFitAPrivateFunctionToItsCallers) {
  EXPECT_THAT(check(R"(
    func.func private @twice(%x: i32) -> i32 {
      %y = arith.addi %x, %x : i32
      return %y : i32
    }
    func.func @f() -> i32 {
      %x = arith.constant 4 : i32
      %y = call @twice(%x) : (i32) -> i32
      return %y : i32
    })",
                    {.pipeline = "sccp"}),
              ElementsAre("twice: proved", "f: proved"));
}

TEST(Checker, APrivateFunctionIsJudgedThroughItsCallersIfItHasAny) {
  auto program = [](const std::string &returned, const std::string &passed) {
    std::string callee = "func.func private @g(%x: i32) -> i32 {\n%five = arith.constant 5 : i32\n"
                         "return " +
                         returned + " : i32\n}\n";
    return passed.empty() ? callee
                          : callee +
                                "func.func @f(%y: i32) -> i32 {\n%five = arith.constant 5 : i32\n"
                                "%r = call @g(" +
                                passed + ") : (i32) -> i32\nreturn %r : i32\n}";
  };
  auto compare = [&](const std::string &passed) {
    return check(program("%x", passed), {.after = parseCase(program("%five", passed))});
  };
  EXPECT_THAT(compare("%five"), ElementsAre("g: proved", "f: proved"));
  EXPECT_THAT(compare("%y"), ElementsAre(StartsWith("g: "), StartsWith("f: pair.")));
  EXPECT_NE(compare("%y").front(), "g: proved");
  EXPECT_THAT(compare(""), ElementsAre(StartsWith("g: pair.")));
  EXPECT_THAT(check(program("%x", ""), {.after = parseCase("module {}")}),
              ElementsAre("g: proved"));
  EXPECT_THAT(check(function("f"), {.after = parseCase("module {}")}),
              ElementsAre(HasSubstr("no function of this name")));
}

TEST(Checker, APublicGlobalCountsEvenIfNoFunctionUsesIt) {
  auto program = [](const std::string &value) {
    return "memref.global @g : memref<i32> = dense<" + value + ">\n" + function("f");
  };
  EXPECT_THAT(check(program("1"), {.after = parseCase(program("1"))}), ElementsAre("f: unchanged"));
  EXPECT_THAT(check(program("1"), {.after = parseCase(program("2"))}),
              ElementsAre("f: unchanged", ": pair.initial-value-changed"));
}

TEST(Checker, ANewVariableOfTheResultIsNoFinding) {
  std::string global = "memref.global \"private\" @scratch : memref<i32> = dense<0>\n";
  std::string plain = "func.func @f(%x: i32) -> i32 { return %x : i32 }";
  CheckOptions spilt{.after = parseCase(global + R"(func.func @f(%x: i32) -> i32 {
    %g = memref.get_global @scratch : memref<i32>
    memref.store %x, %g[] : memref<i32>
    %y = memref.load %g[] : memref<i32>
    return %y : i32
  })")};
  EXPECT_THAT(check(plain, spilt), ElementsAre(HasSubstr("new global, @scratch")));
  EXPECT_THAT(check(global + plain, spilt), ElementsAre(StartsWith("f: pair.")));
}

TEST(Checker, ChecksEachSplitAndKeepsTheFilesLineNumbers) {
  EXPECT_THAT(check(function("f") + "// -----\nnonsense\n// -----\n" + function("f")),
              ElementsAre("f: unchanged", "f: unchanged", StartsWith("case.mlir:7:1: error: ")));
}

TEST(Checker, AFileThatIsValidOnlyAsAWholeIsNotSplit) {
  EXPECT_THAT(check("#map = affine_map<(d) -> (d)>\n// -----\n"
                    "func.func @f(%x: index) { %y = affine.apply #map(%x)\nreturn }"),
              ElementsAre("f: unchanged"));
}

TEST(Checker, ReadsFilesAsEditorsSaveThem) {
  std::string text = "\xEF\xBB\xBF";
  for (char character :
       "// pipeline: misbehave\n" + function("wrong") + "// -----\n" + function("wrong"))
    text += character == '\n' ? "\r\n" : std::string(1, character);
  EXPECT_THAT(check(text),
              ElementsAre("wrong: misbehave.write-lost", "wrong: misbehave.write-lost"));
  EXPECT_THAT(check(std::string("\xFF\xFE/\0/\0", 6)), ElementsAre(HasSubstr("UTF-16")));
}

TEST(Checker, NamesWhatIsWrongWithBadInput) {
  EXPECT_THAT(check(function("f"), {.pipeline = "no-such-pass"}),
              ElementsAre(HasSubstr("unknown pass 'no-such-pass'")));
  EXPECT_THAT(check(function("f"), {.pipeline = "cse{"}), ElementsAre(HasSubstr("unbalanced")));
  EXPECT_THAT(check(function("f"), {.pipeline = "builtin.module(misbehave)"}),
              ElementsAre(HasSubstr("cannot run")));
  EXPECT_THAT(check("func.func @f() -> i32 {\n  return\n}"),
              ElementsAre(AllOf(StartsWith("case.mlir:2:3: error: "), HasSubstr("  return"))));
  EXPECT_THAT(check(std::string(100'000, '{')), ElementsAre(HasSubstr("--max-nesting")));
  EXPECT_THAT(check(""), ElementsAre(": there is no function with a body"));
}

TEST(Checker, WhatCannotBeJudgedIsInconclusive) {
  auto forced = [](const std::string &body) {
    return check("func.func @f(%A: memref<4xi32>, %n: index) {\n" + body + "\nreturn\n}",
                 {.oracles = Oracles::Trace, .forceOracles = true});
  };
  EXPECT_THAT(forced("%t = gpu.thread_id x"), ElementsAre(HasSubstr("gpu.thread_id")));
  EXPECT_THAT(forced("%v = affine.load %A[4] : memref<4xi32>"),
              ElementsAre(HasSubstr("undefined on every input")));
  EXPECT_THAT(forced("affine.for %i = 0 to %n { affine.for %j = 0 to 10000000000 {} }"),
              ElementsAre(HasSubstr("--max-steps")));
}

TEST(Checker, TakesThePipelineFromTheFlagTheHeaderOrAReproducer) {
  Checker checker;
  std::string block =
      R"mlir({-# external_resources: { mlir_reproducer: { pipeline: "builtin.module(cse)" } } #-})mlir";
  auto selectPipeline = [](const Case &input, const CheckOptions &options) {
    return llvm::cantFail(selectRecipe(input, options)).text();
  };
  Case both = parseCase("// pipeline: canonicalize\n" + function("f") + block);
  EXPECT_EQ(
      selectPipeline(both, {.pipeline = "affine-loop-tile{tile-sizes=4,2},affine-loop-unroll,cse"}),
      "builtin.module(func.func(affine-loop-tile{tile-sizes=4,2}),func.func(affine-loop-unroll),"
      "cse)");
  EXPECT_EQ(selectPipeline(both, {}), "builtin.module(canonicalize)");
  EXPECT_EQ(selectPipeline(parseCase(function("f") + block), {}), "builtin.module(cse)");
  EXPECT_EQ(selectPipeline(parseCase(function("f")), {}),
            "builtin.module(func.func(affine-loop-invariant-code-motion))");
  EXPECT_THAT(check(function("f") + block), ElementsAre("f: unchanged"));
}

// The findings are MLIR's: unrolling runs its clean-up loop for a negative size, and tiling ignores
// a dependence of Floyd-Warshall.
TEST(Checker, JudgesFrontEndKernels) {
  auto findingsUnder = [](const char *pipeline) {
    CheckOptions options{.pipeline = pipeline, .oracles = Oracles::Trace, .forceOracles = true};
    options.inputs.definedRuns = 8;
    std::vector<std::string> findings;
    for (const char *file : {"linear_algebra", "stencils"}) {
      Case input = llvm::cantFail(readCase("corpus/kernels/c_" + std::string(file) + ".mlir"));
      CaseResult result = llvm::cantFail(Checker().check(input, options));
      for (const Verdict &verdict : result.verdicts) {
        EXPECT_NE(verdict.outcome, Outcome::Inconclusive)
            << verdict.function << ": " << verdict.reason;
        if (verdict.isFinding() && !llvm::StringRef(verdict.message).contains(" -1"))
          findings.push_back(verdict.function);
      }
    }
    return findings;
  };
  EXPECT_THAT(findingsUnder("affine-loop-tile{tile-size=4}"), ElementsAre("floyd_warshall"));
  EXPECT_THAT(findingsUnder("affine-loop-unroll{unroll-factor=3}"), ElementsAre());
  EXPECT_THAT(findingsUnder("affine-loop-fusion"), ElementsAre());
}

/// The trace oracle's signature for a pair of function bodies, or `tested`.
std::string judgePair(const std::string &before, const std::string &after) {
  auto wrap = [](const std::string &body) {
    return "func.func private @log(i32)\nfunc.func private @ask(i32) -> i32\n"
           "func.func @f(%A: memref<4xf32>, %x: i32, %y: i32) {\n" +
           body + "\nreturn\n}";
  };
  return llvm::join(
      check(wrap(before), {.after = parseCase(wrap(after)), .oracles = Oracles::Trace}), "\n");
}

TEST(Refinement, AnythingMayReplaceUninitialisedButNotTheReverse) {
  std::string fromFresh = R"(
    %B = memref.alloc() : memref<f32>
    %v = affine.load %B[] : memref<f32>
    affine.store %v, %A[0] : memref<4xf32>)";
  std::string log = "\nfunc.call @log(%x) : (i32) -> ()";
  EXPECT_EQ(judgePair(fromFresh + log, log), "f: tested");
  EXPECT_THAT(judgePair("", fromFresh), StartsWith("f: pair."));
}

TEST(Refinement, AFloatReductionMayBeReorderedButNotShortened) {
  auto sum = [](const std::string &end, const std::string &subscript) {
    return R"(
      %zero = arith.constant 0.0 : f32
      %sum = affine.for %i = 0 to )" +
           end + R"( iter_args(%s = %zero) -> f32 {
        %v = affine.load %A[)" +
           subscript + R"(] : memref<4xf32>
        %t = arith.addf %s, %v : f32
        affine.yield %t : f32
      }
      affine.store %sum, %A[0] : memref<4xf32>)";
  };
  EXPECT_EQ(judgePair(sum("4", "%i"), sum("4", "3 - %i")), "f: tested");
  EXPECT_THAT(judgePair(sum("4", "%i"), sum("3", "%i")), StartsWith("f: pair."));
}

TEST(Refinement, OpaqueEventsKeepTheirOrderAndNumber) {
  std::string logX = "call @log(%x) : (i32) -> ()\n", logY = "call @log(%y) : (i32) -> ()\n";
  EXPECT_EQ(judgePair(logX + logY, logY + logX), "f: pair.events-reordered");
  EXPECT_EQ(judgePair(logX, logX + logX), "f: pair.events-added");
}

TEST(Refinement, ParallelCallsGiveTheSameInAnySequence) {
  std::string ask = "func.call @ask(%x) : (i32) -> i32\n";
  auto between = [&](const std::string &loop) {
    return loop + " {\n" + ask + "}\n" + ask + "%z = " + ask + "func.call @log(%z) : (i32) -> ()";
  };
  std::string parallel = between("affine.parallel (%i) = (0) to (3)");
  EXPECT_EQ(judgePair(parallel, between("affine.for %i = 0 to 3")), "f: tested");
  EXPECT_THAT(judgePair(parallel, between("affine.for %i = 0 to 2")), StartsWith("f: pair."));

  // Most calls come thousands of places from where they were.
  std::string body = R"(
    %v = arith.index_cast %i : index to i32
    %r = func.call @ask(%v) : (i32) -> i32
    func.call @log(%r) : (i32) -> ())";
  EXPECT_EQ(judgePair("affine.parallel (%i, %j) = (0, 0) to (80, 80) {" + body + "}",
                      "affine.for %j = 0 to 80 { affine.for %i = 0 to 80 {" + body + "} }"),
            "f: tested");
}

TEST(CaseHeader, SurvivesRewritingAndKeepsOtherComments) {
  Case input = parseCase("// Why.\n//expect : race\n// args: 0, 41\n\nbody\n// args: 9\n");
  EXPECT_THAT(input.header.args, ElementsAre("0", "41"));
  input.header.subject = Subject::Dependence;
  EXPECT_EQ(
      replaceHeader(input.text, input.header),
      "// subject: dependence\n// args: 0 41\n// expect: race\n// Why.\n\nbody\n// args: 9\n");
}

} // namespace
} // namespace nestfuzz
