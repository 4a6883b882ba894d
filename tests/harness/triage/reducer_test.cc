#include "harness/reduce/reducer.h"

#include "fuzzers/targets/targets.h"
#include "generators/grammar/generator.h"
#include "harness/check/isolated.h"
#include "harness/process/program.h"
#include "harness/reduce/edits.h"
#include "harness/report/folder/folder.h"
#include "tests/harness/triage/planted.h"
#include "tests/samples.h"

#include <gmock/gmock.h>

namespace nestfuzz::triage {
namespace {

using testing::HasSubstr;
using testing::Not;

/// planted-hoist moves the load of %A above the store to it. All else is clutter.
constexpr llvm::StringLiteral kCluttered = R"(
memref.global "private" constant @table : memref<2xi64> = dense<[1, 2]>
func.func private @log(i64)
func.func @twice(%x: i64) -> i64 {
  %y = arith.addi %x, %x overflow<nsw> : i64
  return %y : i64
}
func.func @f(%unused: f32, %A: memref<40x8xi64>, %B: memref<?x64xi64>, %k: i64, %n: index) -> i64 {
  %table = memref.get_global @table : memref<2xi64>
  %scratch = memref.alloc() : memref<40xi64, 3>
  %sum = affine.for %i = 3 to min affine_map<()[s0] -> (s0, 37)>()[%n] step 2 iter_args(%acc = %k) -> i64 {
    %t = affine.load %table[%i mod 2] : memref<2xi64>
    affine.store %t, %scratch[%i] : memref<40xi64, 3>
    affine.if affine_set<(d0) : (d0 - 1 >= 0, 50 - d0 >= 0)>(%i) {
      affine.for %j = 0 to 20 {
        %d = func.call @twice(%k) : (i64) -> i64
        affine.store %d, %A[%i floordiv 2 + 1, 5] : memref<40x8xi64>
        %v = affine.load %A[%i floordiv 2 + 1, 5] : memref<40x8xi64>
        %w = arith.muli %v, %t : i64
        affine.store %w, %B[%i, %j * 3 + 1] : memref<?x64xi64>
      }
    } else {
      func.call @log(%t) : (i64) -> ()
    }
    %next = arith.xori %acc, %t : i64
    affine.yield %next : i64
  }
  memref.dealloc %scratch : memref<40xi64, 3>
  return %sum : i64
}
)";

Case clutteredCase(const std::string &pipeline) {
  return parseCase("// pipeline: " + pipeline + "\n// args: 1.5 7 9\n" + kCluttered.str());
}

Verdict firstFindingOf(const Case &input, const CheckOptions &options) {
  CaseResult result = llvm::cantFail(checkIsolated(plantedChecker(), input, options));
  return result.firstFinding() ? *result.firstFinding() : Verdict{};
}

/// Also checks that the reduced text alone replays the finding of `input`.
Reduction reduceAndReplay(const Case &input, const CheckOptions &checkOptions = {},
                          const ReduceOptions &options = {}) {
  Reduction reduction = llvm::cantFail(reduce(plantedChecker(), input, checkOptions, options));
  Verdict original = firstFindingOf(input, checkOptions);
  Verdict replayed = firstFindingOf(parseCase(reduction.text), checkOptions);
  EXPECT_TRUE(replayed.isFinding()) << reduction.text;
  EXPECT_EQ(replayed.signature, original.signature) << reduction.text;
  EXPECT_EQ(replayed.kind, original.kind);
  EXPECT_EQ(replayed.place.line, reduction.verdict.place.line);
  return reduction;
}

TEST(Reducer, ShrinksOpsLoopsBoundsSubscriptsShapesArgumentsAndTypes) {
  Reduction reduction = reduceAndReplay(clutteredCase("planted-hoist"));
  EXPECT_TRUE(reduction.isComplete);
  EXPECT_EQ(reduction.opsBefore, 19U);
  EXPECT_EQ(reduction.opsAfter, 5U) << reduction.text;
  EXPECT_THAT(reduction.text, HasSubstr(" = 0 to 1 {"));
  EXPECT_THAT(reduction.text, HasSubstr("[0] : memref<1xi32>"));
  for (const char *clutter : {"f32", "i64", "index", "global", "@twice", "@log", "?"})
    EXPECT_THAT(reduction.text, Not(HasSubstr(clutter)));
  EXPECT_THAT(reduction.afterText, HasSubstr("affine.load"));
}

TEST(Reducer, TurnsAMiscompileIntoAPlainerOneOnlyIfAsked) {
  Case input = parseCase(R"(// pipeline: planted-hoist
    func.func @f(%A: memref<1xi32>, %B: memref<1xi32>, %x: i32) {
      %view = memref.cast %A : memref<1xi32> to memref<?xi32>
      affine.for %i = 0 to 2 {
        affine.store %x, %view[0] : memref<?xi32>
        %v = affine.load %A[0] : memref<1xi32>
        affine.store %v, %B[0] : memref<1xi32>
      }
      return
    })");
  Reduction strict = reduceAndReplay(input);
  EXPECT_EQ(strict.verdict.caveat, Caveat::Aliasing);
  Reduction loose = llvm::cantFail(reduce(plantedChecker(), input, {}, {.takesAnySymptom = true}));
  EXPECT_THAT(loose.verdict.signature, testing::StartsWith("planted-hoist."));
  EXPECT_NE(loose.verdict.signature, strict.verdict.signature);
  EXPECT_LT(loose.opsAfter, strict.opsAfter);
}

TEST(Reducer, GivesTheSameTextTwice) {
  Case input = clutteredCase("planted-hoist");
  EXPECT_EQ(reduceAndReplay(input).text, reduceAndReplay(input).text);
}

TEST(Reducer, KeepsOnlyThePassAtFaultWithTheProgramThatReachedIt) {
  // Only once the inner loop is gone is the load in a loop that it can leave.
  Reduction reduction = reduceAndReplay(parseCase(R"(
// pipeline: affine-loop-normalize{promote-single-iter=true},cse,planted-hoist,canonicalize
func.func @f(%A: memref<4xi32>, %B: memref<4xi32>, %k: i32) {
  affine.for %i = 0 to 4 {
    affine.store %k, %A[0] : memref<4xi32>
    affine.for %j = 0 to 1 {
      %v = affine.load %A[%j] : memref<4xi32>
      affine.store %v, %B[%i] : memref<4xi32>
    }
  }
  return
})"));
  EXPECT_EQ(reduction.pipeline, "builtin.module(func.func(planted-hoist))");
  EXPECT_EQ(reduction.opsAfter, 5U) << reduction.text;
}

TEST(Reducer, KeepsTransfersRealAndTagsApart) {
  Reduction reduction = reduceAndReplay(parseCase(kLoadAfterWait.str()));
  EXPECT_EQ(reduction.verdict.kind, FindingKind::Race);
  EXPECT_THAT(reduction.text, HasSubstr("arith.constant 1 : index"));
  EXPECT_THAT(reduction.text, HasSubstr("affine.dma_start %arg0[0], %arg1[0], %arg2[0]"));
}

TEST(Reducer, DoesNotSlideFromOneCrashToAnother) {
  Reduction reduction = reduceAndReplay(clutteredCase("planted-asserts"));
  EXPECT_EQ(reduction.verdict.kind, FindingKind::Crash);
  EXPECT_THAT(reduction.text, HasSubstr("arith.muli"));
  EXPECT_EQ(reduction.opsAfter, 3U) << reduction.text;
  // A loop that never runs would crash the pass too.
  EXPECT_THAT(reduction.text, HasSubstr(" = 0 to 1 {"));
}

TEST(Reducer, ShrinksNoStepToZero) {
  const std::string program = "affine.for %i = 5 to 9 step 2 {\n"
                              "affine.parallel (%j, %k) = (0, 0) to (4, 4) step (3, 3) {\n";
  Draft draft{.program = program};
  std::vector<std::string> shrunk;
  for (auto &edit : shrinkNumbers(draft)) {
    edit();
    shrunk.push_back(std::exchange(draft.program, program));
  }
  EXPECT_THAT(shrunk, testing::Contains(HasSubstr("= 0 to 9")));
  EXPECT_THAT(shrunk, testing::Contains(HasSubstr("step (3, 1)")));
  EXPECT_THAT(shrunk, testing::Each(Not(testing::ContainsRegex("step [(3, ]*0"))));
}

TEST(Reducer, ShrinksAHang) {
  Reduction reduction =
      reduceAndReplay(clutteredCase("planted-hang"), {.processLimits = {.seconds = 0.05}});
  EXPECT_EQ(reduction.verdict.kind, FindingKind::Hang);
  EXPECT_EQ(reduction.opsAfter, 2U) << reduction.text;
}

TEST(Reducer, PursuesADivergenceThatWasOnlyAlsoSeen) {
  Case input = parseCase(R"(// pipeline: planted-hoist
func.func @f(%A: memref<1xi32>, %B: memref<2xi32>, %C: memref<1xi32>, %k: i32) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 2 {
    affine.store %k, %A[0] : memref<1xi32>
    %a = affine.load %A[0] : memref<1xi32>
    affine.store %a, %B[0] : memref<2xi32>
    memref.store %k, %C[%c0] : memref<1xi32>
    %c = affine.load %C[0] : memref<1xi32>
    affine.store %c, %B[1] : memref<2xi32>
  }
  return
})");
  std::vector<std::string> others = firstFindingOf(input, {}).alsoSeen;
  ASSERT_EQ(others.size(), 1U);
  Reduction reduction = llvm::cantFail(reduce(plantedChecker(), input, {}, {others.front()}));
  EXPECT_EQ(reduction.verdict.signature, others.front());
  EXPECT_THAT(reduction.text, HasSubstr("memref.store"));
}

TEST(Reducer, FindsTheFindingAmongPartsBlocksAndWindowsLineEnds) {
  std::string text = R"(// pipeline: planted-asserts
func.func @harmless() { return }
// -----
func.func @f(%k: i32, %c: i1) {
  cf.cond_br %c, ^loop(%k : i32), ^exit
^loop(%x: i32):
  affine.for %i = 0 to 9 { %p = arith.muli %x, %x : i32 }
  cf.br ^exit
^exit:
  return
})";
  Reduction reduction =
      reduceAndReplay(parseCase("\xEF\xBB\xBF" + llvm::join(llvm::split(text, '\n'), "\r\n")));
  EXPECT_EQ(reduction.opsAfter, 3U) << reduction.text;
  EXPECT_THAT(reduction.text, Not(HasSubstr("harmless")));
}

TEST(Reducer, StopsAtItsBudgetWithACaseThatStillShowsTheFinding) {
  Reduction reduction = reduceAndReplay(clutteredCase("planted-hoist"), {}, {.maxChecks = 8});
  EXPECT_FALSE(reduction.isComplete);
  EXPECT_EQ(reduction.checks, 8U);
  EXPECT_LT(reduction.opsAfter, reduction.opsBefore);
}

TEST(Reducer, RefusesACaseWithoutTheFinding) {
  auto complaint = [](const Case &input, const ReduceOptions &options) {
    return llvm::toString(reduce(plantedChecker(), input, {}, options).takeError());
  };
  EXPECT_THAT(complaint(clutteredCase("cse"), {}), HasSubstr("there is no finding"));
  EXPECT_THAT(complaint(clutteredCase("planted-hoist"), {"other"}), HasSubstr("signature other"));
  EXPECT_THAT(complaint(parseCase("func.func @f("), {}), HasSubstr("<input>:1:"));
}

TEST(Reducer, WorksThroughAnExternalTool) {
  // MLIR 16 hoists a store out of a loop that never runs.
  Reduction reduction =
      reduceAndReplay(parseCase(R"(
func.func @f(%A: memref<2xi32>, %k: i32) {
  %unused = arith.addi %k, %k : i32
  affine.for %i = 0 to 0 { affine.store %k, %A[0] : memref<2xi32> }
  return
})"),
                      {.compiler = llvm::cantFail(openCompiler("mlir-opt-16", {}))});
  EXPECT_EQ(reduction.opsAfter, 3U) << reduction.text;
}

TEST(Reducer, TheCommandReplacesItsInputOnlyOnSuccess) {
  campaign::Folder folder(testing::TempDir());
  std::string path = folder.path("case.mlir");
  auto reduceInPlace = [&](const std::string &pipeline) {
    auto result = process::runProgram("./nestfuzz", {"reduce", path, "-o", path, "-p", pipeline},
                                      "", {.seconds = 60});
    return llvm::cantFail(std::move(result)).exitCode;
  };
  // Unroll-and-jam does not look at dependences, by design.
  constexpr llvm::StringLiteral kStencil = R"(func.func @f(%A: memref<9x9xi32>, %k: i32) {
  affine.for %i = 1 to 9 {
    affine.for %j = 0 to 8 {
      %v = affine.load %A[%i - 1, %j + 1] : memref<9x9xi32>
      %unused = arith.addi %v, %k : i32
      affine.store %v, %A[%i, %j] : memref<9x9xi32>
    }
  }
  return
})";
  llvm::cantFail(folder.write("case.mlir", kStencil));
  EXPECT_EQ(reduceInPlace("cse"), 2);
  EXPECT_EQ(llvm::cantFail(readCase(path, CheckOptions().maxFileBytes)).text, kStencil);
  EXPECT_EQ(reduceInPlace("affine-loop-unroll-jam"), 0);
  Case reduced = llvm::cantFail(readCase(path, CheckOptions().maxFileBytes));
  EXPECT_EQ(reduced.header.pipeline, "builtin.module(func.func(affine-loop-unroll-jam))");
  EXPECT_EQ(countOps(plantedChecker(), reduced.text), 5U);
}

TEST(Reducer, KeepsWhatEveryTargetFinds) {
  CheckOptions options{.oracles = Oracles::Trace, .processLimits = {.seconds = 1}};
  llvm::ArrayRef<targets::Target> all = targets::allTargets();
  std::set<std::string> signatures;
  for (uint64_t seed = 0; seed < samples(3 * all.size()); ++seed) {
    const targets::Target &target = all[seed % all.size()];
    generators::Rng rng(seed);
    auto module = generators::generate(plantedChecker().context(), target.policy, rng).module;
    Case input =
        parseCase(printHeader({target.subject, target.drawPipeline(rng)}) + printProgram(*module));
    auto result = llvm::expectedToOptional(checkIsolated(plantedChecker(), input, options));
    const Verdict *finding = result ? result->firstFinding() : nullptr;
    if (!finding || finding->kind >= FindingKind::Hang ||
        !signatures.insert(finding->signature).second)
      continue;
    Reduction reduction = reduceAndReplay(input, options);
    EXPECT_TRUE(reduction.isComplete) << input.text;
    EXPECT_LE(reduction.opsAfter, reduction.opsBefore) << input.text;
  }
  EXPECT_GE(signatures.size(), 3U);
}

} // namespace
} // namespace nestfuzz::triage
