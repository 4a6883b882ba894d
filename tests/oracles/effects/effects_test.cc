#include "harness/check/declared_effects.h"
#include "oracles/analyses/effects/oracle.h"
#include "tests/oracles/smt/fixture.h"

#include <gmock/gmock.h>

namespace nestfuzz::effects {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Signatures = std::vector<std::string>;

constexpr const char *kProgram = R"(func.func @f(%A: memref<2xi32>, %x: i32, %y: i32) {
  %B = memref.alloc() : memref<2xi32>
  %q = arith.divui %x, %y : i32
  affine.for %i = 0 to 2 { affine.store %q, %A[%i] : memref<2xi32> }
  memref.copy %A, %B : memref<2xi32> to memref<2xi32>
  %t = gpu.memcpy async %A, %B : memref<2xi32>, memref<2xi32>
  gpu.wait [%t]
  memref.dealloc %B : memref<2xi32>
  return })";

class Effects : public OracleTest {
protected:
  /// What is found when `spoil` has changed MLIR's declaration of each op called `name`.
  Signatures find(mlir::ModuleOp module, llvm::StringRef name = "",
                  llvm::function_ref<void(Declaration &)> spoil = nullptr) {
    semantics::ValueIdMap values;
    sourceOps.clear();
    kernel::Program program =
        orExit(semantics::lower(module.lookupSymbol("f"), nullptr, &sourceOps, &values));
    std::vector<Declaration> declarations;
    for (mlir::Operation *op : sourceOps) {
      declarations.push_back(subjects::askEffects(op, values));
      if (op->getName().getStringRef() == name)
        spoil(declarations.back());
    }
    Verdict verdict = judge(program, declarations, {}).verdict;
    if (verdict.isFinding())
      verdict.alsoSeen.push_back(verdict.signature);
    return verdict.alsoSeen;
  }

  Module module = parse(kProgram);
};

TEST_F(Effects, RightDeclarationsRaiseNothing) { EXPECT_THAT(find(*module), IsEmpty()); }

TEST_F(Effects, EachUndeclaredEffectIsFound) {
  auto declareNone = [](Declaration &declaration) { declaration = {.hasEffects = true}; };
  EXPECT_THAT(find(*module, "memref.alloc", declareNone), ElementsAre("memref.alloc.allocate"));
  EXPECT_THAT(find(*module, "memref.dealloc", declareNone), ElementsAre("memref.dealloc.free"));
  EXPECT_THAT(find(*module, "affine.store", declareNone), ElementsAre("affine.store.write"));
  EXPECT_THAT(find(*module, "affine.for", declareNone), ElementsAre("affine.for.write"));
  EXPECT_THAT(find(*module, "gpu.wait", declareNone), ElementsAre("gpu.wait.synchronise"));
  EXPECT_THAT(find(*module, "arith.divui",
                   [](Declaration &declaration) { declaration.isSpeculatable = true; }),
              ElementsAre("arith.divui.trap"));
}

TEST_F(Effects, OpsThatBlockOnTokensShareOneSignature) {
  Module blocking = parse(R"(func.func @f(%A: memref<2xi32>, %x: i32) {
    %first = gpu.memset async %A, %x : memref<2xi32>, i32
    gpu.memset [%first] %A, %x : memref<2xi32>, i32
    %second = gpu.memset async %A, %x : memref<2xi32>, i32
    %B = gpu.alloc [%second] () : memref<2xi32>
    return })");
  auto keepTargeted = [](Declaration &declaration) {
    llvm::erase_if(declaration.effects, [](Effect effect) { return !effect.target; });
  };
  EXPECT_THAT(find(*blocking, "gpu.memset", keepTargeted),
              ElementsAre("gpu.blocking-op.synchronise"));
}

TEST_F(Effects, AnEffectMustBeOnTheRightOperand) {
  auto swapTargets = [](Declaration &declaration) {
    std::swap(declaration.effects[0].target, declaration.effects[1].target);
  };
  EXPECT_THAT(find(*module, "memref.copy", swapTargets),
              testing::UnorderedElementsAre("memref.copy.read", "memref.copy.write"));
}

TEST_F(Effects, DeclaringNothingOrAllMemoryIsConservative) {
  EXPECT_THAT(find(*module, "memref.copy", [](Declaration &declaration) { declaration = {}; }),
              IsEmpty());
  auto declareAll = [](Declaration &declaration) {
    declaration = {.hasEffects = true, .effects = {{Action::Read}, {Action::Write}}};
  };
  EXPECT_THAT(find(*module, "memref.copy", declareAll), IsEmpty());
  EXPECT_THAT(find(*module, "gpu.wait", declareAll), IsEmpty());
}

// MLIR has the accesses of every op right, so a finding about one would be our own fault.
TEST_F(Effects, GeneratedProgramsMissNoAccess) {
  for (uint64_t seed = 0; seed < samples(300); ++seed) {
    generators::Rng rng(seed);
    const generators::Policy &policy =
        seed % 2 ? targets::findTarget("effects")->policy : policyFor(seed / 2);
    if (policy.weight(generators::Feature::Tensors) > 0)
      continue;
    Module generated = generators::generate(checker.context(), policy, rng).module;
    ASSERT_THAT(find(*generated), testing::Each(testing::AnyOf(testing::EndsWith(".synchronise"),
                                                               testing::EndsWith(".trap"))))
        << printProgram(*generated);
  }
}

} // namespace
} // namespace nestfuzz::effects
