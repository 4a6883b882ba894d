#include "oracles/proof/equivalence/equivalence.h"
#include "oracles/refinement/trace_oracle.h"
#include "tests/oracles/smt/fixture.h"

#include <gmock/gmock.h>
#include <z3++.h>

namespace nestfuzz {
namespace {

using testing::HasSubstr;

class Equivalence : public OracleTest {
protected:
  /// `text` is both programs: `<<a|b>>` reads as a in the original and as b in the result.
  Verdict check(llvm::StringRef text, const EquivalenceOptions &options = {}) {
    std::string before, after;
    while (!text.empty()) {
      auto [shared, rest] = text.split("<<");
      auto [old, now] = rest.split(">>").first.split('|');
      before += (shared + old).str();
      after += (shared + now).str();
      text = rest.split(">>").second;
    }
    return checkEquivalence(solver, lower(*parse(before)), lower(*parse(after)), options).verdict;
  }

  /// The strength, or the kind of the finding.
  std::string judge(llvm::StringRef text) {
    Verdict verdict = check(text);
    if (verdict.outcome == Outcome::Inconclusive)
      return verdict.reason;
    return (verdict.isFinding() ? nameOf(verdict.kind) : nameOf(verdict.strength)).str();
  }

  /// The same, with `$` replaced.
  std::string judge(llvm::StringRef text, llvm::StringRef filling) {
    llvm::SmallVector<llvm::StringRef> parts;
    text.split(parts, '$');
    return judge(llvm::join(parts, filling));
  }

  smt::Solver solver;
};

TEST_F(Equivalence, FindsTheOneValueThatDiffers) {
  Verdict verdict = check(R"(func.func @f(%x: i32) -> i32 {
    %k = arith.constant 1103515245 : i32
    %t = arith.constant 305419897 : i32
    %m = arith.muli %x, %k : i32
    %hit = arith.cmpi eq, %m, %t : i32
    %y = arith.select %hit, %k, %x : i32
    return <<%x|%y>> : i32 })");
  ASSERT_TRUE(verdict.isFinding());
  EXPECT_EQ(static_cast<uint32_t>(verdict.input->arguments[0].lanes[0] * 1103515245), 305419897U);
}

TEST_F(Equivalence, ALoopMayBeReversedUnlessItCarriesADependence) {
  const char *text = R"(func.func @f(%A: memref<9xi32>, %B: memref<9xi32>) {
    affine.for %i = 0 to 8 {
      %a = affine.load %A[<<%i|7 - %i>>] : memref<9xi32>
      affine.store %a, $[<<%i + 1|8 - %i>>] : memref<9xi32>
    }
    return })";
  EXPECT_EQ(judge(text, "%B"), "proved");
  EXPECT_EQ(judge(text, "%A"), "wrong-result");
}

TEST_F(Equivalence, ProvesHoistsOutOfLoopsOfAnyLength) {
  const char *text =
      R"(func.func @f(%A: memref<?xi32>, %B: memref<4xi32>, %C: memref<4xi32>, %n: index) {
    <<|%b = affine.load %B[1] : memref<4xi32> >>
    affine.for %i = 0 to %n {
      <<%b = affine.load %B[1] : memref<4xi32>|>>
      %a = affine.load %A[%i] : memref<?xi32>
      %s = arith.addi %a, %b : i32
      affine.store %s, $[%i mod 4] : memref<4xi32>
    }
    return })";
  EXPECT_EQ(judge(text, "%C"), "proved");
  EXPECT_EQ(judge(text, "%B"), "wrong-result");
}

TEST_F(Equivalence, AHoistMayNotTrapWhenTheLoopIsEmpty) {
  const char *text = R"(func.func @f(%A: memref<1xi32>, %n: index, %x: i32, %y: i32) {
    <<|%q = arith.$ %x, %y : i32>>
    affine.for %i = 0 to %n {
      <<%q = arith.$ %x, %y : i32|>>
      affine.store %q, %A[0] : memref<1xi32>
    }
    return })";
  EXPECT_EQ(judge(text, "muli"), "proved");
  EXPECT_EQ(judge(text, "divui"), "undefined");
}

TEST_F(Equivalence, InductionSeesADifferenceInALateIteration) {
  EXPECT_EQ(judge(R"(func.func @f(%A: memref<?xindex>, %n: index) {
    affine.for %i = 0 to %n {
      %v = affine.apply affine_map<(i) -> (<<i|i mod 1000>>)>(%i)
      affine.store %v, %A[0] : memref<?xindex>
    }
    return })"),
            "bounded");
}

TEST_F(Equivalence, InductionKeepsADifferenceFromBeforeASkippedLoop) {
  EXPECT_EQ(judge(R"(func.func @f(%A: memref<1xi32>, %c: i1, %x: i32, %y: i32, %n: index) {
    %v = arith.select %c, %x, <<%x|%y>> : i32
    affine.store %v, %A[0] : memref<1xi32>
    scf.if %c { affine.for %i = 0 to %n { affine.store %x, %A[0] : memref<1xi32> } }
    return })"),
            "wrong-result");
}

TEST_F(Equivalence, ABuffersSizeBoundsTheLoopsOverIt) {
  const char *text = R"(func.func @f(%A: memref<$xi32>, %n: index, %x: i32) {
    affine.for %i = <<0 to %n|1 to affine_map<()[n] -> (n + 1)>()[%n] >> {
      affine.store %x, %A[<<%i|%i - 1>>] : memref<$xi32>
    }
    return })";
  EXPECT_EQ(judge(text, "40"), "proved");
  EXPECT_EQ(judge(text, "?"), "bounded");
}

TEST_F(Equivalence, ParallelIterationsMayNotRace) {
  const char *text = R"(func.func @f(%A: memref<9xi32>, %x: i32) {
    <<affine.for %i = 0 to 8|affine.parallel (%i) = (0) to (8)>> {
      affine.store %x, %A[%i floordiv $] : memref<9xi32>
    }
    return })";
  EXPECT_EQ(judge(text, "1"), "proved");
  EXPECT_EQ(judge(text, "2"), "race");
}

TEST_F(Equivalence, ANewReadInAParallelLoopMayRace) {
  EXPECT_EQ(judge(R"(func.func @f(%A: memref<9xi32>, %x: i32) {
    affine.parallel (%i) = (0) to (8) {
      <<|%old = affine.load %A[0] : memref<9xi32>
      %zero = arith.subi %old, %old : i32
      %y = arith.addi %x, %zero : i32>>
      affine.store <<%x|%y>>, %A[%i] : memref<9xi32>
    }
    return })"),
            "race");
}

TEST_F(Equivalence, ALoadMayPassAWaitOnlyOutsideTheTransfer) {
  const char *text = R"(func.func @f(%A: memref<8xi32>, %B: memref<8xi32, 1>) -> i32 {
    %n = arith.constant 4 : index
    %T = memref.alloca() : memref<1xi32>
    affine.dma_start %A[0], %B[2], %T[0], %n : memref<8xi32>, memref<8xi32, 1>, memref<1xi32>
    <<|%v = affine.load %B[$] : memref<8xi32, 1> >>
    affine.dma_wait %T[0], %n : memref<1xi32>
    <<%v = affine.load %B[$] : memref<8xi32, 1>|>>
    return %v : i32 })";
  EXPECT_EQ(judge(text, "6"), "proved");
  EXPECT_EQ(judge(text, "5"), "race");
}

TEST_F(Equivalence, AStridedDmaIsItsLoads) {
  const char *text = R"(func.func @f(%A: memref<4x4xi32>) -> i32 {
    <<%v = affine.load %A[2, $] : memref<4x4xi32>|
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %B = memref.alloca() : memref<4xi32, 1>
    %T = memref.alloca() : memref<1xi32>
    affine.dma_start %A[1, 1], %B[0], %T[0], %c4, %c4, %c2 : memref<4x4xi32>, memref<4xi32, 1>, memref<1xi32>
    affine.dma_wait %T[0], %c4 : memref<1xi32>
    %v = affine.load %B[3] : memref<4xi32, 1> >>
    return %v : i32 })";
  EXPECT_EQ(judge(text, "2"), "proved");
  EXPECT_EQ(judge(text, "1"), "wrong-result");
}

TEST_F(Equivalence, OnlyTokensOrderGpuCopies) {
  const char *text = R"(func.func @f(%A: memref<2xi32>, %B: memref<2xi32>, %C: memref<2xi32>) {
    %first = gpu.memcpy async %B, %A : memref<2xi32>, memref<2xi32>
    %second = gpu.memcpy async <<[%first]|>> %C, $ : memref<2xi32>, memref<2xi32>
    gpu.wait [%first, %second]
    return })";
  EXPECT_EQ(judge(text, "%A"), "proved");
  EXPECT_EQ(judge(text, "%B"), "race");
}

TEST_F(Equivalence, AQueueIsNamedByItsValue) {
  const char *text = R"(func.func @f(%A: memref<2xi32>, %q: i32) {
    %mask = arith.constant $ : i32
    %r = arith.andi %q, %mask : i32
    %d = acc.copyin varPtr(%A : memref<2xi32>) -> memref<2xi32>
    acc.enter_data async(%q : i32) dataOperands(%d : memref<2xi32>)
    acc.wait(<<%q|%r>> : i32)
    return })";
  EXPECT_EQ(judge(text, "-1"), "proved");
  EXPECT_EQ(judge(text, "0x7fffffff"), "undefined");
}

TEST_F(Equivalence, AFreeMayNotComeBeforeAUse) {
  const char *text = R"(func.func @f(%x: i32) -> i32 {
    %A = memref.alloc() : memref<i32>
    %B = memref.alloc() : memref<i32>
    affine.store %x, %A[] : memref<i32>
    <<|memref.dealloc $ : memref<i32> >>
    %v = affine.load %A[] : memref<i32>
    return %v : i32 })";
  EXPECT_EQ(judge(text, "%B"), "proved");
  EXPECT_EQ(judge(text, "%A"), "lifetime");
}

TEST_F(Equivalence, AnythingRefinesFreshMemoryButNotTheReverse) {
  const char *text = R"(func.func @f(%x: i32) -> i32 {
    %A = memref.alloca() : memref<i32>
    %v = affine.load %A[] : memref<i32>
    return $ : i32 })";
  EXPECT_EQ(judge(text, "<<%v|%x>>"), "proved");
  EXPECT_EQ(judge(text, "<<%x|%v>>"), "wrong-result");
}

TEST_F(Equivalence, ViewsAlias) {
  const char *text = R"(func.func @f(%A: memref<8xi32>, %o: index, %x: i32) {
    %V = memref.subview %A[%o] [2] [2] : memref<8xi32> to memref<2xi32, strided<[2], offset: ?> >
    <<affine.store %x, %V[1] : memref<2xi32, strided<[2], offset: ?> >|
    affine.store %x, %A[symbol(%o) + $] : memref<8xi32> >>
    return })";
  EXPECT_EQ(judge(text, "2"), "proved");
  EXPECT_EQ(judge(text, "1"), "wrong-result");
}

TEST_F(Equivalence, ADynamicStrideIsNotTakenToBeOne) {
  EXPECT_EQ(judge(R"(func.func @f(%A: memref<4xi32, strided<[?]> >) -> index {
    %one = arith.constant 1 : index
    %base, %offset, %size, %stride = memref.extract_strided_metadata %A
        : memref<4xi32, strided<[?]> > -> memref<i32>, index, index, index
    return <<%stride|%one>> : index })"),
            "wrong-result");
}

TEST_F(Equivalence, EventsKeepTheirOrder) {
  const char *text = R"(func.func private @g(i32)
  func.func @f(%x: i32, %y: i32) {
    call @g(<<%x|$>>) : (i32) -> ()
    call @g(<<$|%x>>) : (i32) -> ()
    return })";
  EXPECT_EQ(judge(text, "%x"), "proved");
  EXPECT_EQ(judge(text, "%y"), "wrong-result");
}

TEST_F(Equivalence, FollowsBranchesAndWhileLoops) {
  const char *branches = R"(func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
    <<cf.cond_br %c, ^end(%x : i32), ^end(%y : i32)
    ^end(%v: i32):|%v = arith.select %c, $ : i32>>
    return %v : i32 })";
  EXPECT_EQ(judge(branches, "%x, %y"), "proved");
  EXPECT_EQ(judge(branches, "%y, %x"), "wrong-result");
  const char *loop = R"(func.func @f(%n: i32) -> i32 {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %count = scf.while (%i = %zero) : (i32) -> i32 {
      %more = arith.cmpi slt, %i, %n : i32
      scf.condition(%more) %i : i32
    } do { ^body(%i: i32):
      %next = arith.addi %i, %one : i32
      scf.yield %next : i32
    }
    %closed = arith.maxsi %n, $ : i32
    return <<%count|%closed>> : i32 })";
  EXPECT_EQ(judge(loop, "%zero"), "bounded");
  EXPECT_EQ(judge(loop, "%one"), "wrong-result");
}

TEST_F(Equivalence, FloatProductsCommuteHoweverTheirOperandsAreComputed) {
  EXPECT_EQ(judge(R"(func.func @f(%x: i32, %y: f32, %z: i32) -> f32 {
    %twice = arith.xori %x, %z : i32
    %same = arith.xori %twice, %z : i32
    %real = arith.bitcast <<%x|%same>> : i32 to f32
    %product = arith.mulf %real, %y : f32
    return %product : f32 })"),
            "proved");
}

TEST_F(Equivalence, AModelOfUnknownFloatsIsNoFinding) {
  EXPECT_EQ(judge(R"(func.func @f(%x: f32) -> f32 {
    %one = arith.constant 1.0 : f32
    %y = arith.mulf %x, %one : f32
    return <<%y|%x>> : f32 })"),
            "tested");
}

TEST_F(Equivalence, GivesUpEarlyOnWhatIsTooLarge) {
  Verdict verdict = check(R"(func.func @f(%A: memref<4000000xi32>, %x: i32) {
    affine.for %i = 0 to 4000000 { affine.store %x, %A[<<%i|3999999 - %i>>] : memref<4000000xi32> }
    return })");
  EXPECT_EQ(verdict.outcome, Outcome::Ok);
  EXPECT_EQ(verdict.strength, Strength::Tested);
  EXPECT_THAT(verdict.tried, HasSubstr("too large"));
}

TEST_F(Equivalence, DumpsAScriptThatZ3Runs) {
  std::string script;
  llvm::raw_string_ostream out(script);
  Verdict verdict = check(R"(func.func @f(%x: i8, %y: i8) -> i8 {
    %or = arith.ori %x, %y : i8
    %and = arith.andi %x, %y : i8
    %sum = arith.addi <<%x, %y|%or, %and>> : i8
    return %sum : i8 })",
                          {.dump = &out});
  EXPECT_EQ(verdict.strength, Strength::Proved);
  EXPECT_THAT(script, HasSubstr("bvor"));
  z3::context context;
  EXPECT_STREQ(Z3_eval_smtlib2_string(context, script.c_str()), "unsat\n");
}

// A mutant mostly differs from its parent, and then in one small way.
TEST_F(Equivalence, NeverProvesWhatARunRefutes) {
  unsigned count = samples(100), proved = 0, refuted = 0;
  for (uint64_t seed = 0; seed < count; ++seed) {
    generators::Rng rng(seed);
    const generators::Policy &policy = policyFor(seed % 2 ? 0 : seed / 2);
    Module parent = generators::generate(checker.context(), policy, rng).module;
    Module child = mutant(*parent, policy, rng);
    kernel::Program before = lower(*parent), after = lower(*child);
    Verdict solved = checkEquivalence(solver, before, after, {.solverUnits = 2'000'000}).verdict;
    bool isProved = solved.outcome == Outcome::Ok && solved.strength == Strength::Proved;
    proved += isProved;
    refuted += solved.isFinding();
    EXPECT_THAT(solved.reason, testing::Not(HasSubstr("a fault in nestfuzz")));
    if (isProved)
      EXPECT_EQ(checkTraces(before, after, {}).message, "");
    ASSERT_FALSE(HasFailure()) << "seed " << seed << "\n"
                               << printProgram(*parent) << printProgram(*child);
  }
  std::cout << "of " << count << " mutants, " << proved << " proved and " << refuted
            << " refuted\n";
  EXPECT_GT(proved, count / 10);
  EXPECT_GT(refuted, count / 10);
}

} // namespace
} // namespace nestfuzz
