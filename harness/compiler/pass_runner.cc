#include "harness/compiler/pass_runner.h"

#include "harness/case/first_error.h"
#include "harness/case/functions.h"
#include "harness/case/printing.h"
#include "harness/case/script.h"
#include "harness/compiler/registry.h"
#include "harness/process/child.h"
#include "oracles/semantics/lower.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

namespace nestfuzz {
namespace {

/// The time limit is for one function, so that a large file is not a hang.
struct ClockPerFunction : mlir::PassInstrumentation {
  void runBeforePass(mlir::Pass *pass, mlir::Operation *) override {
    process::SubjectScope restart(pass->getArgument());
  }
};

Compiled describe(Compiled::Status status, const FirstError &error) {
  return {.status = status,
          .message = error.message,
          .stamp = error.location ? semantics::stampOf(*error.location) : kernel::kNoStamp};
}

/// The verifier would read freed memory. Such an operand is on the use list of no live value.
/// On its way it lists the `leaves`: the ops with one result and no operand.
mlir::Operation *findUserOfErasedValue(mlir::ModuleOp module,
                                       llvm::SmallVectorImpl<mlir::Operation *> &leaves) {
  llvm::SmallVector<mlir::OpOperand *, 128> operands, uses;
  auto addUses = [&](mlir::ValueRange values) {
    for (mlir::Value value : values)
      for (mlir::OpOperand &use : value.getUses())
        uses.push_back(&use);
  };
  module->walk([&](mlir::Operation *op) {
    llvm::append_range(operands, llvm::make_pointer_range(op->getOpOperands()));
    addUses(op->getResults());
    if (op->getNumOperands() == 0 && op->getNumResults() == 1)
      leaves.push_back(op);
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

/// The verifier accepts a constant of dynamic shape, and the parser, whose words these are, does
/// not.
mlir::LogicalResult verifyShape(mlir::Operation *leaf) {
  auto type = llvm::dyn_cast<mlir::TensorType>(leaf->getResult(0).getType());
  if (type && !type.hasStaticShape() && leaf->hasAttrOfType<mlir::DenseElementsAttr>("value"))
    return mlir::emitError(leaf->getLoc(), "elements literal type must have static shape");
  return mlir::success();
}

/// Nor does it count the operands of an `affine.for`, which then prints as text that does not
/// parse.
mlir::WalkResult verifyBounds(mlir::affine::AffineForOp loop) {
  if (loop->getNumOperands() < loop.getLowerBoundMap().getNumInputs() +
                                   loop.getUpperBoundMap().getNumInputs() + loop->getNumResults())
    return mlir::emitError(loop.getLoc(), "a bound has fewer operands than its map takes");
  return mlir::WalkResult::advance();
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

/// Keeps `module` in reach for ever, so that a leak checker does not report it.
void abandon(mlir::ModuleOp module) {
  static auto *abandoned = new std::vector<mlir::ModuleOp>;
  abandoned->push_back(module);
}

std::optional<Compiled> findFlaw(mlir::OwningOpRef<mlir::ModuleOp> &module, bool keepsText) {
  llvm::SmallVector<mlir::Operation *, 32> leaves;
  if (mlir::Operation *user = findUserOfErasedValue(*module, leaves)) {
    // Printing or destroying it would corrupt the heap.
    abandon(module.release());
    return Compiled{.status = Compiled::Status::Invalid,
                    .message = kErasedValueUsed.str(),
                    .stamp = semantics::stampOf(user->getLoc())};
  }
  FirstError error(module->getContext());
  if (mlir::succeeded(mlir::verify(*module)) && !module->walk(verifyBounds).wasInterrupted() &&
      llvm::all_of(leaves, [](mlir::Operation *op) { return mlir::succeeded(verifyShape(op)); }))
    return std::nullopt;
  Compiled invalid = describe(Compiled::Status::Invalid, error);
  if (keepsText)
    invalid.invalidText = printInvalidProgram(*module);
  return invalid;
}

} // namespace

struct PassRunner::Prepared {
  explicit Prepared(mlir::MLIRContext &context)
      : manager(&context, mlir::ModuleOp::getOperationName()) {}

  mlir::PassManager manager;
  mlir::DialectRegistry dependents;
};

PassRunner::PassRunner(mlir::MLIRContext &context) : context(context) {}
PassRunner::~PassRunner() = default;

llvm::Expected<PassRunner::Prepared &> PassRunner::prepare(const Step &step) {
  std::string pipeline = Recipe{{step}}.text();
  if (auto found = prepared.find(pipeline); found != prepared.end())
    return *found->second;
  if (!mlir::PassInfo::lookup(step.pass) && !mlir::PassPipelineInfo::lookup(step.pass))
    return llvm::createStringError(
        "unknown pass '" + step.pass + "'" +
        (step.pass.starts_with("test-")
             ? "; the linked MLIR has no test passes, so name an mlir-opt that has with --opt"
             : ""));
  process::SubjectScope scope(step.pass);
  std::string complaint;
  llvm::raw_string_ostream complaints(complaint);
  auto pass = std::make_unique<Prepared>(context);
  pass->manager.enableVerifier(false);
  llvm::StringRef nested = llvm::StringRef(pipeline).split('(').second.drop_back();
  if (mlir::failed(mlir::parsePassPipeline(nested, pass->manager, complaints)) ||
      (step.pass != kPreloadPass && !canSchedule(pass->manager, complaint)))
    return llvm::createStringError("cannot run '" + pipeline +
                                   "': " + llvm::StringRef(complaint).trim().split('\n').first);
  pass->manager.addInstrumentation(std::make_unique<ClockPerFunction>());
  pass->manager.getDependentDialects(pass->dependents);
  return *(prepared[pipeline] = std::move(pass));
}

Compiled PassRunner::run(mlir::ModuleOp module, const Recipe &recipe, bool keepsInvalidText) {
  // All at first, since mlir-opt loads the dialects of every pass before it runs any.
  llvm::SmallVector<mlir::PassManager *> managers;
  for (const Step &step : recipe.steps) {
    llvm::Expected<Prepared &> pass = prepare(step);
    if (!pass)
      return {Compiled::Status::RefusedRecipe, llvm::toString(pass.takeError())};
    managers.push_back(&pass->manager);
  }
  Compiled result{.module = module.clone(), .isIdentical = true};
  for (auto [step, manager] : llvm::zip(recipe.steps, managers)) {
    // What the pass left may be broken enough to crash whatever reads or destroys it.
    std::string culprit = culpritOf(step.pass, recipe, *result.module);
    process::SubjectScope scope(culprit);
    FirstError error(&context);
    std::optional<Compiled> failure;
    if (mlir::failed(manager->run(*result.module))) {
      failure = describe(Compiled::Status::GaveUp, error);
    } else if (!result.isIdentical || !isSameCode(module, *result.module, Constants::MustStay)) {
      result.isIdentical = false;
      failure = findFlaw(result.module, keepsInvalidText);
    }
    if (failure) {
      result.module = nullptr;
      failure->pass = culprit;
      return std::move(*failure);
    }
  }
  return result;
}

bool PassRunner::asksFor(const Recipe &recipe, llvm::StringRef dialect) {
  return llvm::any_of(recipe.steps, [&](const Step &step) {
    return llvm::is_contained(llvm::cantFail(prepare(step)).dependents.getDialectNames(), dialect);
  });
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

} // namespace nestfuzz
