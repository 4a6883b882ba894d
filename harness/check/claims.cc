#include "harness/check/claims.h"

#include "oracles/refinement/inputs.h"
#include "oracles/semantics/lower.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

#include "llvm/ADT/SetVector.h"

namespace nestfuzz {
namespace {

using interpreter::kNoStep;
using interpreter::StepId;

enum class Claim : uint8_t { None, Parallel, Streams, Apart };

Claim claimOf(mlir::Operation *op) {
  return op->hasAttr("nestfuzz.parallel")  ? Claim::Parallel
         : op->hasAttr("nestfuzz.streams") ? Claim::Streams
         : op->hasAttr("nestfuzz.apart")   ? Claim::Apart
                                           : Claim::None;
}

/// Within one `scope`, a cell that is written may be touched by one `party` only.
struct Standing {
  StepId scope, party;
};

std::optional<Standing> standingOf(const interpreter::Trace &trace, llvm::ArrayRef<Claim> claims,
                                   StepId step) {
  for (StepId inner = step, outer = trace.steps[step].parent; outer != kNoStep;
       inner = std::exchange(outer, trace.steps[outer].parent)) {
    const interpreter::Step &loop = trace.steps[outer];
    Claim claim = loop.isIteration ? Claim::None : claims[loop.instruction->op];
    if (claim != Claim::None)
      return claim == Claim::Apart ? Standing{loop.parent, outer}
                                   : Standing{outer, claim == Claim::Parallel ? inner : step};
  }
  return std::nullopt;
}

bool isClone(mlir::Operation *op) { return op->getName().getStringRef() == "bufferization.clone"; }

bool writesClone(const interpreter::Trace &trace, llvm::ArrayRef<mlir::Operation *> ops) {
  llvm::SmallDenseSet<interpreter::AllocationId> frozen;
  for (const interpreter::Access &access : trace.accesses) {
    if (isClone(ops[trace.steps[access.step].instruction->op]))
      frozen.insert(access.allocation);
    else if (access.kind == interpreter::AccessKind::Write && frozen.contains(access.allocation))
      return true;
  }
  return false;
}

bool mayWrite(mlir::OpOperand &use) {
  if (auto structured = llvm::dyn_cast<mlir::DestinationStyleOpInterface>(use.getOwner()))
    return structured.isDpsInit(&use);
  llvm::StringRef name = use.getOwner()->getName().getStringRef();
  return name.ends_with("store") || name.ends_with("atomic_rmw") || name == "func.call" ||
         (name == "memref.copy" && use.getOperandNumber() == 1);
}

/// The uses of `value`, and of the values of type `Kind` that are made from it.
template <typename Kind>
llvm::SmallVector<mlir::OpOperand *> usesThrough(mlir::Value value) {
  llvm::SetVector<mlir::Value> values;
  values.insert(value);
  llvm::SmallVector<mlir::OpOperand *> uses;
  for (size_t index = 0; index < values.size(); ++index)
    for (mlir::OpOperand &use : values[index].getUses()) {
      uses.push_back(&use);
      mlir::Operation *user = use.getOwner();
      mlir::Operation *maker =
          user->hasTrait<mlir::OpTrait::IsTerminator>() ? user->getParentOp() : user;
      for (mlir::Value result : maker->getResults())
        if (llvm::isa<Kind>(result.getType()))
          values.insert(result);
    }
  return uses;
}

bool follows(mlir::OpOperand *use, mlir::Operation *op) {
  mlir::Operation *user = op->getBlock()->findAncestorOpInBlock(*use->getOwner());
  return user && op->isBeforeInBlock(user);
}

/// Whether `op` makes a tensor of a memref that a later op may write.
bool viewsChangingBuffer(mlir::Operation *op) {
  if (op->getName().getStringRef() != "bufferization.to_tensor")
    return false;
  auto tensorUses = usesThrough<mlir::TensorType>(op->getResult(0));
  return llvm::any_of(usesThrough<mlir::MemRefType>(op->getOperand(0)), [&](mlir::OpOperand *use) {
    if (!mayWrite(*use) || !follows(use, op))
      return false;
    // Storing the last result where its input came from is the usual end of such a function.
    mlir::Operation *writer = op->getBlock()->findAncestorOpInBlock(*use->getOwner());
    return writer->getName().getStringRef() != "bufferization.materialize_in_destination" ||
           llvm::any_of(tensorUses, [&](mlir::OpOperand *each) { return follows(each, writer); });
  });
}

/// Whether `function`, or one that it calls, has such an op.
bool holds(mlir::Operation *function, llvm::function_ref<bool(mlir::Operation *)> isSought) {
  llvm::SetVector<mlir::Operation *> functions;
  functions.insert(function);
  auto visit = [&](mlir::Operation *op) {
    if (auto call = llvm::dyn_cast<mlir::CallOpInterface>(op))
      if (mlir::Operation *callee = call.resolveCallable())
        functions.insert(callee);
    return mlir::WalkResult(mlir::failure(isSought(op)));
  };
  for (size_t index = 0; index < functions.size(); ++index)
    if (functions[index]->walk(visit).wasInterrupted())
      return true;
  return false;
}

} // namespace

bool breaksClaim(mlir::Operation *function, const kernel::Input *input) {
  if (holds(function, viewsChangingBuffer))
    return true;
  if (!holds(function,
             [](mlir::Operation *op) { return claimOf(op) != Claim::None || isClone(op); }))
    return false;
  std::vector<mlir::Operation *> ops;
  auto program = llvm::expectedToOptional(semantics::lower(function, nullptr, &ops));
  if (!program)
    return true;
  interpreter::Interpreter engine(*program);
  interpreter::Limits limits{.steps = 1'000'000};
  std::optional<kernel::Input> chosen =
      input ? *input : findDefinedInput(engine, {.attempts = 8, .limits = limits});
  if (!chosen)
    return true;
  interpreter::Run run = engine.run(*chosen, {.limits = limits, .trace = true});
  if (writesClone(run.trace, ops))
    return true;
  auto claims = llvm::map_to_vector(ops, claimOf);
  struct Use {
    StepId party;
    bool isShared = false, isWritten = false;
  };
  std::map<std::tuple<StepId, interpreter::AllocationId, int64_t>, Use> uses;
  for (const interpreter::Access &access : run.trace.accesses) {
    std::optional<Standing> standing = standingOf(run.trace, claims, access.step);
    if (!standing)
      continue;
    if (access.kind == interpreter::AccessKind::Free &&
        std::any_of(uses.lower_bound({standing->scope, access.allocation, 0}),
                    uses.upper_bound({standing->scope, access.allocation, INT64_MAX}),
                    [&](const auto &cell) {
                      return cell.second.isShared || cell.second.party != standing->party;
                    }))
      return true;
    Use &use =
        uses.try_emplace({standing->scope, access.allocation, access.cell}, Use{standing->party})
            .first->second;
    use.isShared |= use.party != standing->party;
    use.isWritten |= access.kind == interpreter::AccessKind::Write;
    if ((use.isShared && use.isWritten) || access.isAsync ||
        access.kind == interpreter::AccessKind::Complete)
      return true;
  }
  return llvm::any_of(run.events, [&](const auto &event) {
    return standingOf(run.trace, claims, event.step).has_value();
  });
}

} // namespace nestfuzz
