#include "harness/compiler/pass_runner.h"

#include "harness/case/first_error.h"
#include "harness/compiler/registry.h"
#include "harness/process/child.h"
#include "oracles/semantics/lower.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

namespace nestfuzz::subjects {
namespace {

/// The time limit is for one function, so that a large file is not a hang.
struct ClockPerFunction : mlir::PassInstrumentation {
  void runBeforePass(mlir::Pass *pass, mlir::Operation *) override {
    process::SubjectScope restart(pass->getArgument());
  }
};

PassFailure describe(const FirstError &error, bool isInvalidIr) {
  return {isInvalidIr, error.message,
          error.location ? semantics::stampOf(*error.location) : kernel::kNoStamp};
}

/// MLIR without assertions erases an op that still has uses, and its verifier then reads freed
/// memory. Such an operand is on the use list of no live value.
mlir::Operation *findUserOfErasedValue(mlir::ModuleOp module) {
  llvm::SmallVector<mlir::OpOperand *, 128> operands, uses;
  auto addUses = [&](mlir::ValueRange values) {
    for (mlir::Value value : values)
      for (mlir::OpOperand &use : value.getUses())
        uses.push_back(&use);
  };
  module->walk([&](mlir::Operation *op) {
    llvm::append_range(operands, llvm::make_pointer_range(op->getOpOperands()));
    addUses(op->getResults());
    for (mlir::Region &region : op->getRegions())
      for (mlir::Block &block : region)
        addUses(block.getArguments());
  });
  if (uses.size() >= operands.size())
    return nullptr;
  llvm::sort(uses);
  return (*llvm::find_if(operands,
                         [&](auto *operand) { return !llvm::binary_search(uses, operand); }))
      ->getOwner();
}

/// Only running a pass manager tells whether its passes can be scheduled.
bool canSchedule(mlir::PassManager &manager, std::string &complaint) {
  FirstError error(manager.getContext());
  mlir::OwningOpRef<mlir::ModuleOp> empty =
      mlir::ModuleOp::create(mlir::UnknownLoc::get(manager.getContext()));
  if (mlir::succeeded(manager.run(*empty)))
    return true;
  complaint = error.message;
  return !llvm::StringRef(complaint).contains("to schedule");
}

} // namespace

PassRunner::PassRunner(mlir::MLIRContext &context) : context(context) {}
PassRunner::~PassRunner() = default;

llvm::Error PassRunner::prepare(const PipelineStep &step) {
  if (managers.contains(step.pipeline))
    return llvm::Error::success();
  if (!mlir::PassInfo::lookup(step.pass) && !mlir::PassPipelineInfo::lookup(step.pass))
    return llvm::createStringError("unknown pass '" + step.pass + "'");
  process::SubjectScope scope(step.pass);
  std::string complaint;
  llvm::raw_string_ostream complaints(complaint);
  auto manager = std::make_unique<mlir::PassManager>(&context, mlir::ModuleOp::getOperationName());
  manager->enableVerifier(false);
  llvm::StringRef passes = llvm::StringRef(step.pipeline).split('(').second.drop_back();
  if (mlir::failed(mlir::parsePassPipeline(passes, *manager, complaints)) ||
      !canSchedule(*manager, complaint))
    return llvm::createStringError("cannot run '" + step.pipeline +
                                   "': " + llvm::StringRef(complaint).trim().split('\n').first);
  manager->addInstrumentation(std::make_unique<ClockPerFunction>());
  managers[step.pipeline] = std::move(manager);
  return llvm::Error::success();
}

std::optional<PassFailure> PassRunner::run(const PipelineStep &step, mlir::ModuleOp module) {
  process::SubjectScope scope(step.pass);
  FirstError error(&context);
  if (mlir::failed(managers.at(step.pipeline)->run(module)))
    return describe(error, /*isInvalidIr=*/false);
  return std::nullopt;
}

std::optional<PassFailure> verifyResult(const PipelineStep &step, mlir::ModuleOp module) {
  process::SubjectScope scope(step.pass);
  if (mlir::Operation *user = findUserOfErasedValue(module))
    return PassFailure{/*isInvalidIr=*/true, "an erased value is still used",
                       semantics::stampOf(user->getLoc()), /*dangles=*/true};
  FirstError error(module.getContext());
  if (mlir::failed(mlir::verify(module)))
    return describe(error, /*isInvalidIr=*/true);
  return std::nullopt;
}

std::string anchorOfPass(llvm::StringRef name) {
  mlir::MLIRContext context(dialectRegistry(), mlir::MLIRContext::Threading::DISABLED);
  mlir::PassManager manager(&context);
  if (!mlir::PassInfo::lookup(name) ||
      mlir::failed(mlir::parsePassPipeline(name, manager, llvm::nulls())))
    return "";
  if (std::optional<llvm::StringRef> op = manager.begin()->getOpName())
    return *op == mlir::ModuleOp::getOperationName() ? "" : op->str();
  // A pass that asks for an interface names no op.
  std::string complaint;
  return canSchedule(manager, complaint) ? "" : "func.func";
}

} // namespace nestfuzz::subjects
