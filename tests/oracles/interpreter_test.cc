#include "fuzzers/targets/targets.h"
#include "generators/grammar/generator.h"
#include "harness/case/functions.h"
#include "harness/check/checker.h"
#include "oracles/refinement/comparison.h"
#include "oracles/semantics/lower.h"
#include "tests/samples.h"

#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>

namespace nestfuzz {
namespace {

using testing::HasSubstr;

/// Runs `body` as a function that returns `types`, and gives its results or its fault in words.
std::string run(const std::string &types, const std::string &body,
                interpreter::Limits limits = {}) {
  static Checker checker;
  auto module = checker.parse("func.func @f() -> (" + types + R"() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %zero = arith.constant 0 : i32
    %seven = arith.constant 7 : i32
    %A = memref.alloc() : memref<8xi32>
    %F = memref.alloc() : memref<8xi32, 1>
    %tag = memref.alloc() : memref<1xi32>
    affine.for %i = 0 to 8 {
      %v = arith.index_cast %i : index to i32
      affine.store %v, %A[%i] : memref<8xi32>
    }
  )" + body + "\n}");
  if (!module)
    return llvm::toString(module.takeError());
  auto program = semantics::lower(listFunctions(**module).front().op);
  if (!program)
    return llvm::toString(program.takeError());
  interpreter::Run run = interpreter::Interpreter(*program).run({}, {.limits = limits});
  if (run.fault)
    return run.fault->message;
  std::vector<std::string> lanes;
  for (const interpreter::Observed &result : run.results)
    for (const interpreter::Lane &lane : result.lanes)
      lanes.push_back(describeLane(result.scalar, lane));
  return llvm::join(lanes, " ");
}

TEST(Interpreter, RoundsAffineDivisionsAsDocumented) {
  EXPECT_EQ(run("index, index, index", R"(
    %m = affine.apply affine_map<(d) -> ((d - 8) mod 3)>(%c1)
    %f = affine.apply affine_map<(d) -> ((d - 8) floordiv 3)>(%c1)
    %c = affine.apply affine_map<(d) -> ((d - 8) ceildiv 3)>(%c1)
    return %m, %f, %c : index, index, index)"),
            "2 -3 -2");
}

TEST(Interpreter, DivisionByZeroIsUndefinedEvenIfUnused) {
  EXPECT_EQ(run("", "%q = arith.remsi %seven, %zero : i32\nreturn"), "it divides by zero");
}

TEST(Interpreter, OnlyTheQuotientOfTheLeastIntegerByMinusOneOverflows) {
  auto byMinusOne = [](const std::string &op) {
    return run("i32", R"(
      %least = arith.constant -2147483648 : i32
      %minusOne = arith.constant -1 : i32
      %r = )" + op + R"( %least, %minusOne : i32
      return %r : i32)");
  };
  EXPECT_EQ(byMinusOne("arith.remsi"), "0");
  EXPECT_EQ(byMinusOne("arith.divsi"), "its quotient overflows");
}

TEST(Interpreter, UninitialisedSpreadsButIsSomeValue) {
  EXPECT_EQ(run("i32, i32, i32", R"(
    %u = affine.load %F[0] : memref<8xi32, 1>
    %sum = arith.addi %u, %seven : i32
    %masked = arith.andi %u, %zero : i32
    %true = arith.constant true
    %chosen = arith.select %true, %seven, %u : i32
    return %sum, %masked, %chosen : i32, i32, i32)"),
            "uninitialised 0 7");
}

TEST(Interpreter, UninitialisedMayNotChooseAnAddress) {
  EXPECT_THAT(run("", R"(
    %u = affine.load %F[0] : memref<8xi32, 1>
    %i = arith.index_cast %u : i32 to index
    %v = memref.load %A[%i] : memref<8xi32>
    return)"),
              HasSubstr("uninitialised value decides"));
}

TEST(Interpreter, ChecksBoundsAndLifetimes) {
  EXPECT_EQ(run("", "affine.for %i = 0 to 9 { %v = affine.load %A[%i] : memref<8xi32> }\nreturn"),
            "index 8 is outside dimension 0 of size 8");
  EXPECT_EQ(
      run("", "memref.dealloc %A : memref<8xi32>\n%v = affine.load %A[0] : memref<8xi32>\nreturn"),
      "it uses memory that was freed");
  EXPECT_EQ(run("", "memref.dealloc %A : memref<8xi32>\nmemref.dealloc %A : memref<8xi32>\nreturn"),
            "it frees memory that was freed");
}

TEST(Interpreter, ATransferPadsPastTheEndOnly) {
  auto readingAt = [](const std::string &start) {
    return run("vector<2xi32>", "%i = arith.constant " + start + R"( : index
      %v = vector.transfer_read %A[%i], %zero : memref<8xi32>, vector<2xi32>
      return %v : vector<2xi32>)");
  };
  EXPECT_EQ(readingAt("7"), "7 0");
  EXPECT_EQ(readingAt("-1"), "index -1 is outside dimension 0 of size 8");
}

TEST(Interpreter, ASubviewDropsUnitDimensionsWhateverTheirStrides) {
  EXPECT_EQ(run("i32", R"(
    %cube = memref.expand_shape %A [[0, 1, 2]] output_shape [2, 2, 2]
        : memref<8xi32> into memref<2x2x2xi32>
    %row = memref.subview %cube[1, 0, 0][1, 1, 2][1, 3, 1]
        : memref<2x2x2xi32> to memref<1x2xi32, strided<[6, 1], offset: 4>>
    %v = affine.load %row[0, 1] : memref<1x2xi32, strided<[6, 1], offset: 4>>
    return %v : i32)"),
            "5");
}

TEST(Interpreter, StridedDmaGathersFromTheLowerMemorySpace) {
  EXPECT_EQ(run("memref<8xi32, 1>", R"(
    affine.dma_start %A[1], %F[0], %tag[0], %c4, %c4, %c2 : memref<8xi32>, memref<8xi32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %c4 : memref<1xi32>
    return %F : memref<8xi32, 1>)"),
            "1 2 5 6 uninitialised uninitialised uninitialised uninitialised");
}

TEST(Interpreter, ADmaOwnsItsFootprintUntilTheWait) {
  auto between = [](const std::string &access) {
    return run("", R"(
      memref.dma_start %A[%c0], %F[%c0], %c4, %tag[%c0] : memref<8xi32>, memref<8xi32, 1>, memref<1xi32>
      )" + access + R"(
      memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
      return)");
  };
  EXPECT_EQ(between("%v = affine.load %A[0] : memref<8xi32>"), "");
  EXPECT_EQ(between("affine.store %seven, %A[4] : memref<8xi32>"), "");
  EXPECT_THAT(between("affine.store %seven, %A[3] : memref<8xi32>"), HasSubstr("concurrently"));
  EXPECT_THAT(between("%v = affine.load %F[3] : memref<8xi32, 1>"), HasSubstr("concurrently"));
}

TEST(Interpreter, AGpuTokenStandsForItsPredecessors) {
  auto afterWaitingOn = [](const std::string &dependency) {
    return run("i32", R"(
      %start = gpu.wait async
      %copied = gpu.memcpy async [%start] %F, %A : memref<8xi32, 1>, memref<8xi32>
      %joined = gpu.wait async [)" +
                          dependency + R"(]
      gpu.wait [%joined]
      %v = affine.load %F[5] : memref<8xi32, 1>
      gpu.wait [%copied]
      return %v : i32)");
  };
  EXPECT_EQ(afterWaitingOn("%copied"), "5");
  EXPECT_THAT(afterWaitingOn("%start"), HasSubstr("concurrently"));
}

TEST(Interpreter, AccQueuesGoByValueWhateverTheType) {
  auto afterWaitingOn = [](const std::string &queue) {
    return run("", R"(
      %in = acc.copyin varPtr(%A : memref<8xi32>) -> memref<8xi32>
      acc.enter_data async(%seven : i32) dataOperands(%in : memref<8xi32>)
      %queue = arith.constant )" +
                       queue + R"( : i64
      acc.wait(%queue : i64)
      affine.store %seven, %A[0] : memref<8xi32>
      acc.wait
      return)");
  };
  EXPECT_EQ(afterWaitingOn("7"), "");
  EXPECT_THAT(afterWaitingOn("6"), HasSubstr("concurrently"));
}

TEST(Interpreter, ParallelIterationsThatConflictRace) {
  auto storingAt = [](const std::string &subscript) {
    return run("", "affine.parallel (%i) = (0) to (8) { affine.store %seven, %A[" + subscript +
                       "] : memref<8xi32> }\nreturn");
  };
  EXPECT_EQ(storingAt("7 - %i"), "");
  EXPECT_THAT(storingAt("%i floordiv 2"), HasSubstr("concurrently"));
}

TEST(Interpreter, ReinterpretCastCountsFromTheAllocation) {
  EXPECT_EQ(run("i32, i32", R"(
    %view = memref.subview %A[3][2][2] : memref<8xi32> to memref<2xi32, strided<[2], offset: 3>>
    %again = memref.reinterpret_cast %view to offset: [1], sizes: [2], strides: [1]
        : memref<2xi32, strided<[2], offset: 3>> to memref<2xi32, strided<[1], offset: 1>>
    %a = affine.load %view[1] : memref<2xi32, strided<[2], offset: 3>>
    %b = affine.load %again[1] : memref<2xi32, strided<[1], offset: 1>>
    return %a, %b : i32, i32)"),
            "5 2");
}

TEST(Interpreter, NamesTheLimitOrTheOpThatStopsIt) {
  EXPECT_THAT(run("", "affine.for %i = 0 to 1000000 { affine.for %j = 0 to 1000000 {} }\nreturn",
                  {.steps = 100'000'000'000}),
              HasSubstr("--max-steps"));
  EXPECT_THAT(run("", "%B = memref.alloc() : memref<1000000x1000000xi8>\nreturn"),
              HasSubstr("--max-cells"));
  EXPECT_THAT(run("", "%t = gpu.thread_id x\nreturn"), HasSubstr("gpu.thread_id"));
}

std::string summarise(const interpreter::Run &run) {
  std::string text;
  llvm::raw_string_ostream out(text);
  auto print = [&](llvm::ArrayRef<interpreter::Lane> lanes) {
    for (const interpreter::Lane &lane : lanes)
      out << lane.bits << "/" << lane.taint << " ";
  };
  for (const interpreter::Observed &result : run.results)
    print(result.lanes);
  for (const interpreter::Allocation &allocation : run.allocations)
    print(allocation.cells);
  llvm::interleaveComma(run.executions, out);
  out << " " << run.steps << (run.fault ? run.fault->message : "");
  return text;
}

// A traced run takes no shortcut.
TEST(Interpreter, ShortcutsChangeNothing) {
  Checker checker;
  size_t compared = 0;
  for (uint64_t seed = 0; seed < samples(600); ++seed) {
    generators::Rng rng(seed);
    const targets::Target &target = targets::allTargets()[seed % targets::allTargets().size()];
    auto module = generators::generate(checker.context(), target.policy, rng).module;
    kernel::Program program = llvm::cantFail(semantics::lower(module->lookupSymbol("f")));
    interpreter::Interpreter interpreter(program);
    searchInputs(interpreter, {.definedRuns = 6},
                 [&](const kernel::Input &input, const interpreter::Run &run) {
                   if (run.fault && !run.fault->isUndefinedBehaviour())
                     return true;
                   ++compared;
                   EXPECT_EQ(summarise(run), summarise(interpreter.run(input, {.trace = true})))
                       << printProgram(*module);
                   return !HasFailure();
                 });
  }
  EXPECT_GT(compared, samples(600));
}

} // namespace
} // namespace nestfuzz
