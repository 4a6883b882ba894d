#include "oracles/refinement/trace_oracle.h"
#include "tests/oracles/smt/fixture.h"

namespace nestfuzz {
namespace {

class LongRuns : public OracleTest {
protected:
  /// The name of the finding when a tiled loop of `trips` trips loses a store.
  std::string nameFor(int64_t trips) {
    constexpr const char *kText = R"(func.func @f(%A: memref<8xi32>, %B: memref<i32>, %x: i32) {{
      affine.for %t = 0 to {0} step {1} {{
        affine.for %i = affine_map<(t) -> (t)>(%t) to min affine_map<(t) -> (t + {1}, {0})>(%t) {{
          %a = affine.load %A[%i mod 8] : memref<8xi32>
          %s = arith.addi %a, %x : i32
          affine.store %s, %A[%i mod 8] : memref<8xi32>
        }
      }
      {2}
      return })";
    return checkTraces(
               lower(*parse(
                   llvm::formatv(kText, trips, 1, "affine.store %x, %B[] : memref<i32>").str())),
               lower(*parse(llvm::formatv(kText, trips, 7, "").str())), {})
        .signature;
  }
};

TEST_F(LongRuns, GetTheNameOfShortOnes) {
  EXPECT_NE(nameFor(10), nameOf(FindingKind::WrongResult));
  EXPECT_EQ(nameFor(1'000'003), nameFor(10));
}

} // namespace
} // namespace nestfuzz
