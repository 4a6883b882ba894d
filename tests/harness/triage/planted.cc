#include "tests/harness/triage/planted.h"

#include "harness/check/isolated.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"

#undef NDEBUG
#include <cassert>

namespace nestfuzz::triage {
namespace {

using mlir::affine::AffineForOp;
using mlir::func::FuncOp;

void hoistLoads(FuncOp function) {
  function.walk([](mlir::affine::AffineLoadOp load) {
    auto loop = mlir::dyn_cast<AffineForOp>(load->getParentOp());
    if (loop && llvm::all_of(load->getOperands(), [&](mlir::Value operand) {
          return loop.isDefinedOutsideOfLoop(operand);
        }))
      load->moveBefore(loop);
  });
}

void failAssertions(FuncOp function) {
  function.walk(
      [](AffineForOp loop) { assert(loop.getBody()->getOperations().size() > 1 && "empty loop"); });
  function.walk(
      [](mlir::arith::MulIOp product) { assert(!product->getParentOfType<AffineForOp>()); });
}

void hang(FuncOp function) {
  function.walk([](mlir::arith::XOrIOp) {
    for (volatile bool spins = true; spins;) {
    }
  });
}

struct PlantedPass : mlir::PassWrapper<PlantedPass, mlir::OperationPass<FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PlantedPass)
  PlantedPass(llvm::StringRef argument, void (*run)(FuncOp)) : argument(argument), run(run) {}
  llvm::StringRef getArgument() const override { return argument; }
  void runOnOperation() override { run(getOperation()); }

  llvm::StringRef argument;
  void (*run)(FuncOp);
};

} // namespace

Checker &plantedChecker() {
  static Checker checker = [] {
    for (auto [name, run] : {std::pair("planted-hoist", &hoistLoads),
                             {"planted-asserts", &failAssertions},
                             {"planted-hang", &hang}})
      mlir::registerPass([=] { return std::make_unique<PlantedPass>(name, run); });
    return Checker();
  }();
  return checker;
}

campaign::Finding findingOf(llvm::StringRef text) {
  Case input = parseCase(text.str());
  CaseResult result =
      llvm::cantFail(checkIsolated(plantedChecker(), input, {.keepAfterText = true}));
  const Verdict *finding = result.firstFinding();
  return {.verdict = finding ? *finding : Verdict{},
          .target = "planted",
          .pipeline = llvm::cantFail(selectRecipe(input, {})).text(),
          .mlirVersion = "1.2.3",
          .reduced = true,
          .caseText = input.text,
          .afterText = result.afterText};
}

} // namespace nestfuzz::triage
