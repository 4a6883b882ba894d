// What a refutation says, and the verdicts of `check` on whole kernels.
#include "oracles/proof/chain.h"
#include "oracles/refinement/trace_oracle.h"
#include "tests/oracles/polyhedral/fixture.h"

namespace nestfuzz {
namespace {

using testing::HasSubstr;

TEST_F(Polyhedral, FindsTheLeastSizesOfAFarDependence) {
  PolyhedralResult result = prove(R"(func.func @f(%A: memref<?x?xi32>, %m: index, %n: index) {
    affine.for <<%i = 1 to %m|%j = 0 to %n >> { affine.for <<%j = 0 to %n|%i = 1 to %m >> {
      %a = affine.load %A[%i - 1, %j + 900] : memref<?x?xi32>
      %b = arith.muli %a, %a : i32
      affine.store %b, %A[%i, %j] : memref<?x?xi32>
    } }
    return })");
  ASSERT_TRUE(result.verdict.isFinding());
  EXPECT_EQ(result.condition, "only when %arg2 ≥ 901 and %arg1 ≥ 3");
  EXPECT_EQ(result.verdict.input->arguments[0].sizes, (std::vector<int64_t>{3, 1801}));
  EXPECT_EQ(result.leastSizes, "%arg1 = 3, %arg2 = 901");
}

TEST_F(Polyhedral, NamesNegativeSizes) {
  PolyhedralResult result = prove(R"(func.func @f(%A: memref<1xi32>, %v: i32, %n: index) {
    affine.for %i = 0 to %n { affine.store %v, %A[0] : memref<1xi32> }
    <<|affine.for %i = %n to 0 { affine.store %v, %A[0] : memref<1xi32> } >>
    return })");
  EXPECT_EQ(result.condition, "only when %arg2 < 0");
  EXPECT_EQ(result.leastSizes, "%arg2 = -1");
}

/// A product whose last tile is lost, in one row only. `$` is the size.
constexpr const char *kLostTile = R"(!type = memref<$x$xi32>
func.func @f(%A: !type, %B: !type, %C: !type) {
  affine.for %i = 0 to $ { affine.for %j = 0 to $ step 1 {
    <<affine.for %k = 0 to $ {|affine.for %t = 0 to affine_map<(d0) -> ($ - (d0 + 1) floordiv $ * 16)>(%i) step 16 {
    affine.for %k = affine_map<(d0) -> (d0)>(%t) to affine_map<(d0) -> (d0 + 16)>(%t) { >>
      %a = affine.load %A[%i, %k] : !type
      %b = affine.load %B[%k, %j] : !type
      %c = affine.load %C[%i, %j] : !type
      %p = arith.muli %a, %b : i32
      %s = arith.addi %c, %p : i32
      affine.store %s, %C[%i, %j] : !type
  <<|} >> } } }
  return })";

TEST_F(Polyhedral, ReplaysOnlyWhatACellNeeds) {
  Verdict verdict = prove(kLostTile, "8192").verdict;
  ASSERT_TRUE(verdict.isFinding()) << verdict.reason << verdict.tried;
  EXPECT_EQ(verdict.witness.getString("cell"), "%arg2[8191, 0]");
}

TEST_F(Polyhedral, AnExcerptGivesTheValuesOfTheWholeRun) {
  load(kLostTile, "48");
  Verdict cut = proveForAllSizes(before, after, {.limits = {.steps = 5000}}).verdict;
  ASSERT_THAT(cut.tried, HasSubstr("that it needs"));
  Verdict whole = checkTracesOn(before, after, *cut.input);
  EXPECT_EQ(cut.message, whole.message);
  EXPECT_EQ(cut.witness, whole.witness);
}

TEST_F(Polyhedral, ReplaysFaultsInBuffersTooLargeToHold) {
  const char *text = R"(!type = memref<?x1000000000xi32>
  func.func @f(%A: !type, %n: index) {
    <<affine.for %i = 0 to %n|affine.parallel (%i) = (0) to (symbol(%n)) >> {
      %a = affine.load %A[$] : !type
      %b = arith.muli %a, %a : i32
      affine.store %b, %A[%i, 5] : !type
    }
    return })";
  EXPECT_EQ(judge(text, "%i, %i <<| + %i floordiv 999999999 >>"), "out-of-bounds");
  EXPECT_EQ(judge(text, "%i + 700, 5"), "race");
}

TEST_F(Polyhedral, CheckSettlesLargeKernelsWithoutRunningThem) {
  class RunCounter : public CheckObserver {
  public:
    void onRun(const kernel::Program &, const interpreter::Run &) override { ++runs; }
    unsigned runs = 0;
  } counter;
  for (auto [kernel, pipeline] : {
           std::pair{"matmul", "affine-loop-tile{tile-sizes=64,48,16},affine-loop-unroll"},
           {"matmul", "affine-loop-unroll-jam{unroll-jam-factor=3},affine-scalrep"},
           {"matmul", "affine-loop-coalescing"},
           {"syrk", "affine-loop-tile{tile-size=32},affine-loop-normalize,lower-affine"},
           {"blur", "affine-loop-fusion{maximal=true}"},
           {"softmax", "affine-parallelize"},
           {"jacobi_1d", "affine-data-copy-generate{generate-dma=false}"},
       }) {
    Case input = orExit(readCase("corpus/kernels/" + std::string(kernel) + ".mlir"));
    CheckOptions options{.pipeline = pipeline, .function = kernel + std::string("_static")};
    Verdict verdict = orExit(checker.check(input, options, &counter)).verdicts.front();
    EXPECT_EQ(verdict.outcome, Outcome::Ok) << pipeline << verdict.reason << verdict.message;
    EXPECT_EQ(verdict.strength, Strength::Proved) << pipeline;
  }
  EXPECT_EQ(counter.runs, 0U);
}

TEST_F(Polyhedral, APipelineIsProvedPassByPass) {
  // isl follows the tiling but not the folding, and Z3 the folding but not the tiling.
  Case input = parseCase(R"(func.func @f(%A: memref<8192x8192xi32>) {
    %zero = arith.constant 0 : i32
    affine.for %i = 0 to 8192 { affine.for %j = 0 to 8192 {
      %a = affine.load %A[%i, %j] : memref<8192x8192xi32>
      %b = arith.addi %a, %zero : i32
      %c = arith.muli %b, %b : i32
      affine.store %c, %A[%i, %j] : memref<8192x8192xi32>
    } }
    return })");
  Verdict verdict =
      orExit(checker.check(input, {.pipeline = "affine-loop-tile{tile-size=32},canonicalize"}))
          .verdicts.front();
  EXPECT_EQ(verdict.strength, Strength::Proved) << verdict.reason;
  EXPECT_EQ(verdict.tried, "pass by pass");
}

TEST_F(Polyhedral, AChainDoesNotPassThroughAStageThatIsUndefinedAsAnOriginal) {
  const char *text = R"(func.func @f(%A: memref<4xi32>, %x: i32, %y: i32) -> i32 {
    %c9 = arith.constant 9 : index
    <<|%V = memref.subview %A[%c9] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>> >>
    return $ : i32 })";
  load(text, "%y");
  kernel::Program wrong = before;
  load(text, "%x");
  smt::Solver solver;
  InputOptions inputs;
  auto strengthOf = [&](llvm::ArrayRef<const kernel::Program *> stages) {
    return proveChain(solver, stages, {Oracles::All, inputs, 1'000'000}).verdict.strength;
  };
  EXPECT_EQ(strengthOf({&before, &after}), Strength::Proved);
  EXPECT_EQ(strengthOf({&after, &wrong}), Strength::Proved);
  EXPECT_NE(strengthOf({&before, &after, &wrong}), Strength::Proved);
}

} // namespace
} // namespace nestfuzz
