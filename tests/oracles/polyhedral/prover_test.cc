// Each proof has a twin that must fail.
#include "tests/oracles/polyhedral/fixture.h"

namespace nestfuzz {
namespace {

TEST_F(Polyhedral, ASkewAllowsAnInterchange) {
  const char *text = R"(func.func @f(%A: memref<?x?xf32>, %n: index) {
    <<affine.for %i = 1 to %n { affine.for %j = 0 to %n {|
    affine.for %w = 0 to affine_map<()[s0] -> (s0 * 4)>()[%n] { affine.for %i = 1 to %n {
      %j = affine.apply affine_map<(d0, d1) -> (d0 - d1 * $)>(%w, %i)
      affine.if affine_set<(d0)[s0] : (d0 >= 0, s0 - d0 - 1 >= 0)>(%j)[%n] { >>
      %a = affine.load %A[%i - 1, %j + 2] : memref<?x?xf32>
      %b = arith.mulf %a, %a : f32
      affine.store %b, %A[%i, %j] : memref<?x?xf32>
    <<|} >> } }
    return })";
  EXPECT_EQ(judge(text, "2"), "proved");
  EXPECT_EQ(judge(text, "1"), "wrong-result");
}

TEST_F(Polyhedral, APrivateBufferMustHoldAllThatIsRead) {
  const char *text = R"(func.func @f(%A: memref<?xf32>, %B: memref<?xf32>, %n: index) {
    <<%T = memref.alloc(%n) : memref<?xf32>
    affine.for %i = 0 to %n {
      %a = affine.load %A[%i] : memref<?xf32>
      %e = math.exp %a : f32
      affine.store %e, %T[%i] : memref<?xf32>
    }|%T = memref.alloca() : memref<2xf32> >>
    affine.for %i = 1 to %n {
      <<|affine.for %k = $ to 2 {
        %a = affine.load %A[%i + %k - 1] : memref<?xf32>
        %e = math.exp %a : f32
        affine.store %e, %T[%k] : memref<2xf32>
      } >>
      %x = affine.load <<%T[%i - 1] : memref<?xf32>|%T[0] : memref<2xf32> >>
      %y = affine.load <<%T[%i] : memref<?xf32>|%T[1] : memref<2xf32> >>
      %d = arith.subf %x, %y : f32
      affine.store %d, %B[%i] : memref<?xf32>
    }
    return })";
  EXPECT_EQ(judge(text, "0"), "proved");
  EXPECT_EQ(judge(text, "1"), "wrong-result");
}

TEST_F(Polyhedral, ACellMayBecomeACarriedValue) {
  const char *text = R"(func.func @f(%A: memref<?xi32>, %S: memref<2xi32>, %n: index) {
    <<|%first = affine.load %S[$] : memref<2xi32>
    %last = >> affine.for %i = 0 to %n <<|iter_args(%s = %first) -> i32 >> {
      <<%s = affine.load %S[0] : memref<2xi32>| >>
      %a = affine.load %A[%i] : memref<?xi32>
      %t = arith.subi %a, %s : i32
      <<affine.store %t, %S[0] : memref<2xi32>|affine.yield %t : i32 >>
    }
    <<|affine.store %last, %S[0] : memref<2xi32> >>
    return })";
  EXPECT_EQ(judge(text, "0"), "proved");
  EXPECT_EQ(judge(text, "1"), "wrong-result");
}

TEST_F(Polyhedral, AFloatSumKeepsItsOrder) {
  const char *text = R"(func.func @f(%A: memref<?x?xf32>, %S: memref<?xf32>, %n: index) {
    affine.for <<%i|%j >> = 0 to %n { affine.for <<%j|%i >> = 0 to %n {
      %s = affine.load %S[$] : memref<?xf32>
      %a = affine.load %A[%i, %j] : memref<?x?xf32>
      %t = arith.addf %s, %a : f32
      affine.store %t, %S[$] : memref<?xf32>
    } }
    return })";
  EXPECT_EQ(judge(text, "%j"), "proved");
  EXPECT_NE(judge(text, "0"), "proved");
}

TEST_F(Polyhedral, ParallelIterationsMustNotConflict) {
  const char *text = R"(func.func @f(%A: memref<?xi32>, %n: index) {
    <<affine.for %i = 0 to %n|affine.parallel (%i) = (0) to (symbol(%n)) >> {
      %a = affine.load %A[$] : memref<?xi32>
      %b = arith.muli %a, %a : i32
      affine.store %b, %A[%i] : memref<?xi32>
    }
    return })";
  EXPECT_EQ(judge(text, "%i"), "proved");
  EXPECT_EQ(judge(text, "%i + symbol(%n)"), "proved");
  EXPECT_EQ(judge(text, "%i + 5000"), "race");
}

TEST_F(Polyhedral, AnUnusedLoadMustStayInBounds) {
  const char *text = R"(func.func @f(%A: memref<?xi32>, %v: i32, %n: index) {
    affine.for %i = 0 to %n {
      <<|%unused = affine.load %A[$] : memref<?xi32> >>
      affine.store %v, %A[%i] : memref<?xi32>
    }
    return })";
  EXPECT_EQ(judge(text, "%i floordiv 2"), "proved");
  EXPECT_EQ(judge(text, "%i + %i floordiv 900"), "out-of-bounds");
}

TEST_F(Polyhedral, NarrowArithmeticWrapsAround) {
  const char *text = R"(func.func @f(%A: memref<?xi32>, %v: i32) {
    %one = arith.constant 1 : i8
    affine.for %i = 0 to $ {
      %small = arith.index_cast %i : index to i8
      %next = arith.addi %small, %one : i8
      %j = arith.index_castui %next : i8 to index
      <<affine.store %v, %A[%i + 1]|memref.store %v, %A[%j] >> : memref<?xi32>
    }
    return })";
  EXPECT_EQ(judge(text, "255"), "proved");
  EXPECT_EQ(judge(text, "256"), "wrong-result");
}

TEST_F(Polyhedral, ABoundInI32WrapsAtItsEnd) {
  const char *text = R"(func.func @f(%A: memref<1xi32>, %v: i32, %n: i32) {
    %one = arith.constant 1 : i32
    %more = arith.addi %n, %one $ : i32
    %end = arith.index_cast <<%more|%n >> : i32 to index
    affine.for %i = <<0|-1 >> to %end { affine.store %v, %A[0] : memref<1xi32> }
    return })";
  EXPECT_EQ(judge(text, "overflow<nsw>"), "proved");
  EXPECT_EQ(judge(text, ""), "wrong-result");
}

TEST_F(Polyhedral, TheResultMayNotOverflowOnSmallInputs) {
  const char *text = R"(func.func @f(%A: memref<?xindex>, %n: index) {
    affine.for %i = 0 to %n {
      <<|%unused = affine.apply affine_map<(d0) -> (d0 * $)>(%i) >>
      affine.store %i, %A[%i] : memref<?xindex>
    }
    return })";
  EXPECT_EQ(judge(text, "1000000000000"), "proved");
  EXPECT_NE(judge(text, "1000000000000000000"), "proved");
}

TEST_F(Polyhedral, TheResultMayNotAddPoison) {
  const char *text = R"(func.func @f(%A: memref<?xi32>, %n: index) {
    affine.for %i = 0 to %n {
      %a = affine.load %A[%i] : memref<?xi32>
      %b = arith.muli %a, %a $ : i32
      affine.store %b, %A[%i] : memref<?xi32>
    }
    return })";
  EXPECT_EQ(judge(text, "<<overflow<nsw>| >>"), "proved");
  EXPECT_NE(judge(text, "<<|overflow<nsw> >>"), "proved");
}

TEST_F(Polyhedral, ADivisionMayNotRunMoreOften) {
  const char *text = R"(func.func @f(%A: memref<?xi32>, %x: i32, %y: i32, %n: index) {
    <<|%q = arith.divui %x, %d : i32 >>
    affine.for %i = 0 to $ {
      <<%q = arith.divui %x, %d : i32| >>
      affine.store %q, %A[%i] : memref<?xi32>
    }
    return })";
  std::string loaded = text;
  loaded.insert(loaded.find('\n'), "%d = affine.load %A[0] : memref<?xi32>");
  EXPECT_EQ(judge(loaded, "9000"), "proved");
  EXPECT_NE(judge(loaded, "%n"), "proved");
}

TEST_F(Polyhedral, AStoreUnderABranchOnDataKeepsItsCondition) {
  const char *text = R"(func.func @f(%A: memref<?x?xi32>, %v: i32, %n: index) {
    affine.for <<%i|%j >> = 0 to %n { affine.for <<%j|%i >> = 0 to %n {
      %a = affine.load %A[%i, %j] : memref<?x?xi32>
      %c = arith.cmpi <<slt|$ >>, %a, %v : i32
      scf.if %c { affine.store %v, %A[%i, %j] : memref<?x?xi32> }
    } }
    return })";
  EXPECT_EQ(judge(text, "slt"), "proved");
  EXPECT_EQ(judge(text, "sgt"), "wrong-result");
}

TEST_F(Polyhedral, AnAccessThatDataMayPreventExcusesNothing) {
  const char *text = R"(func.func @f(%A: memref<4xi32>, %B: memref<1xi1>, %v: i32, %n: index) {
    %c = affine.load %B[0] : memref<1xi1>
    %true = arith.constant true
    <<scf.if $ { %a = memref.load %A[%n] : memref<4xi32> }|
    %a = memref.load %A[%n] : memref<4xi32> >>
    return })";
  EXPECT_EQ(judge(text, "%true"), "proved");
  EXPECT_NE(judge(text, "%c"), "proved");
}

TEST_F(Polyhedral, ViewsReachTheSameCells) {
  const char *text = R"(!view = memref<4000xi32, strided<[1], offset: $>>
  func.func @f(%A: memref<9000xi32>) {
    %V = memref.subview %A[$] [4000] [1] : memref<9000xi32> to !view
    affine.for %i = 0 to 4000 {
      %a = affine.load %A[<<%i|3999 - %i >>] : memref<9000xi32>
      %b = arith.muli %a, %a : i32
      affine.store %b, %V[<<%i|3999 - %i >>] : !view
    }
    return })";
  EXPECT_EQ(judge(text, "4000"), "proved");
  EXPECT_EQ(judge(text, "3999"), "wrong-result");
}

TEST_F(Polyhedral, ALayoutMayMakeSubscriptsCollide) {
  const char *text = R"(!type = memref<40x40xindex, strided<[$, 1]>>
  func.func @f(%A: !type) {
    affine.for <<%i|%j >> = 0 to 40 { affine.for <<%j|%i >> = 0 to 40 {
      affine.store %i, %A[%i, %j] : !type
    } }
    return })";
  EXPECT_EQ(judge(text, "40"), "proved");
  EXPECT_NE(judge(text, "39"), "proved");
}

TEST_F(Polyhedral, WhatIsNotAffineMayStayInOrder) {
  const char *text = R"(func.func private @log(memref<?xi32>)
  func.func @f(%A: memref<?xi32>, %I: memref<?xindex>, %v: i32, %n: index) {
    affine.for %i = <<0 to %n|3 to affine_map<()[s0] -> (s0 + 3)>()[%n] >> {
      %j = affine.load %I[<<%i|$ >>] : memref<?xindex>
      memref.store %v, %A[%j] : memref<?xi32>
      func.call @log(%A) : (memref<?xi32>) -> ()
    }
    return })";
  EXPECT_EQ(judge(text, "%i - 3"), "proved");
  EXPECT_NE(judge(text, "symbol(%n) + 2 - %i"), "proved");
}

TEST_F(Polyhedral, ABoundFromMemoryMustBeTheSameValue) {
  const char *text = R"(func.func @f(%A: memref<?x?xi32>, %N: memref<2xindex>, %v: i32) {
    %n = affine.load %N[<<0|$ >>] : memref<2xindex>
    affine.for <<%i|%j >> = 0 to %n { affine.for <<%j|%i >> = 0 to %n {
      affine.store %v, %A[%i, %j] : memref<?x?xi32>
    } }
    return })";
  EXPECT_EQ(judge(text, "0"), "proved");
  EXPECT_NE(judge(text, "1"), "proved");
}

TEST_F(Polyhedral, CopiesMayGoRoundInCircles) {
  const char *text = R"(func.func @f(%x: f32, %y: f32, %n: index) -> f32 {
    %even = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%n]
    %r:2 = affine.for %i = <<0 to %even|$ to %even >> iter_args(%a = %x, %b = %y) -> (f32, f32) {
      affine.yield %b, %a : f32, f32
    }
    return %r#0 : f32 })";
  EXPECT_EQ(judge(text, "0"), "proved");
  EXPECT_EQ(judge(text, "1"), "wrong-result");
}

TEST_F(Polyhedral, FreedMemoryIsGone) {
  const char *text = R"(func.func @f(%v: i32) -> i32 {
    %T = memref.alloc() : memref<i32>
    affine.store %v, %T[] : memref<i32>
    <<|$ >>
    %a = affine.load %T[] : memref<i32>
    return %a : i32 })";
  EXPECT_EQ(judge(text, ""), "proved");
  EXPECT_NE(judge(text, "memref.dealloc %T : memref<i32>"), "proved");
}

TEST_F(Polyhedral, AnAssertionGuardsOnlyWhatFollowsIt) {
  const char *text = R"(func.func @f(%A: memref<8xi32>, %v: i32, %n: index) {
    %c8 = arith.constant 8 : index
    %fits = arith.cmpi ult, %n, %c8 : index
    <<|$ >>
    cf.assert %fits, "too large"
    memref.store %v, %A[%n] : memref<8xi32>
    return })";
  EXPECT_EQ(judge(text, ""), "proved");
  EXPECT_EQ(judge(text, "%early = memref.load %A[%n] : memref<8xi32>"), "out-of-bounds");
}

TEST_F(Polyhedral, ACoalescedLoopRunsWhenTwoSizesAreNegative) {
  const char *text = R"(func.func @f(%A: memref<?x?xindex>, %x: index, %y: index) {
    %m = affine.max affine_map<()[s0] -> (s0, $)>()[%x]
    %n = affine.max affine_map<()[s0] -> (s0, $)>()[%y]
    <<affine.for %i = 0 to %m { affine.for %j = 0 to %n {|
    affine.for %k = 0 to affine_map<()[s0, s1] -> (s0 * s1)>()[%m, %n] {
      %i = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%k)[%n]
      %j = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%k)[%n] >>
      memref.store %i, %A[%i, %j] : memref<?x?xindex>
    } <<}| >>
    return })";
  EXPECT_EQ(judge(text, "0"), "proved");
  EXPECT_EQ(judge(text, "-1"), "undefined");
}

TEST_F(Polyhedral, ShowsADefinedRunOnlyIfThereIsOne) {
  const char *text = R"(func.func @f(%A: memref<4096x4096xi32>, %v: i32) {
    affine.for %i = 0 to 4096 { affine.for %j = 0 to 4096 {
      affine.store %v, %A[%i, $] : memref<4096x4096xi32>
    } }
    return })";
  EXPECT_TRUE(prove(text, "%j").hasDefinedRun);
  EXPECT_FALSE(prove(text, "%j + %i floordiv 4095").hasDefinedRun);
}

TEST_F(Polyhedral, GivesUpWithinItsBudget) {
  load(R"(func.func @f(%A: memref<?xi32>, %n: index) {
    affine.for %i = 1 to %n {
      %a = affine.load %A[%i - 1] : memref<?xi32>
      %b = arith.muli %a, %a : i32
      affine.store %b, %A[%i] : memref<?xi32>
    }
    return })");
  PolyhedralResult full = proveForAllSizes(before, after);
  ASSERT_EQ(full.verdict.strength, Strength::Proved);
  EXPECT_EQ(proveForAllSizes(before, after).solverUnits, full.solverUnits);
  PolyhedralResult cut = proveForAllSizes(before, after, {full.solverUnits / 2});
  EXPECT_THAT(cut.verdict.tried, testing::HasSubstr("isl gave up"));
  EXPECT_LE(cut.solverUnits, full.solverUnits / 2);
}

} // namespace
} // namespace nestfuzz
