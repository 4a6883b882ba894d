// Passes that are right raise no alarm on ordinary programs.
#include "oracles/proof/decision.h"
#include "tests/oracles/smt/fixture.h"
#include "third_party/mlir_compat.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "llvm/Support/Program.h"

namespace nestfuzz {
namespace {

constexpr const char *kPrograms = "tests/oracles/semantics/ordinary.mlir";

class RightPasses : public OracleTest, public testing::WithParamInterface<const char *> {
protected:
  Module parseFile(const std::string &path) {
    return parse(orExit(llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(path)))->getBuffer());
  }
};

TEST_P(RightPasses, RaiseNoAlarm) {
  if (compat::kMlirMajorVersion < 22)
    GTEST_SKIP() << "the programs use ops of MLIR 22";
  checker.context().loadDialect<mlir::bufferization::BufferizationDialect>();
  std::string tool = orExit(llvm::errorOrToExpected(llvm::sys::findProgramByName("mlir-opt-22")));
  std::string output = testing::TempDir() + "/after.mlir";
  std::string pipeline = llvm::formatv("--pass-pipeline=builtin.module({0})", GetParam());
  ASSERT_EQ(llvm::sys::ExecuteAndWait(tool, {tool, kPrograms, pipeline, "-o", output}), 0);
  Module before = parseFile(kPrograms), after = parseFile(output);
  ASSERT_NE(printProgram(*before), printProgram(*after));
  smt::Solver solver;
  for (auto function : before->getOps<mlir::func::FuncOp>()) {
    if (function.isPrivate())
      continue;
    Verdict verdict = decide(solver, orExit(semantics::lower(function)),
                             orExit(semantics::lower(after->lookupSymbol(function.getName()))),
                             {Oracles::All, {}, 400'000})
                          .verdict;
    EXPECT_EQ(nameOf(verdict.outcome).str(), "ok")
        << function.getName().str() << ": " << verdict.message << verdict.reason;
  }
}

INSTANTIATE_TEST_SUITE_P(
    Mlir, RightPasses,
    testing::Values(
        "normalize-memrefs", "sccp", "canonicalize,cse", "inline", "lower-affine,convert-scf-to-cf",
        "arith-expand{include-bf16=true}", "buffer-deallocation-pipeline",
        "loop-invariant-code-motion", "func.func(affine-loop-invariant-code-motion)",
        "func.func(promote-buffers-to-stack),mem2reg",
        "func.func(affine-super-vectorize{virtual-vector-size=4 vectorize-reductions=true})"));

} // namespace
} // namespace nestfuzz
