// Structural mutations.
#include "generators/mutation/mutator.h"
#include "generators/grammar/grammar.h"
#include "generators/mutation/edit.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

// A mutation returns false if it finds nothing to change; the function is then as it was, but for
// additions that are unused.

bool isDmaWait(Operation *op) { return isa<affine::AffineDmaWaitOp, memref::DmaWaitOp>(op); }

/// Whether `op` must run exactly as often as some other op, or is a wait that others rely on.
bool isPaired(Operation *op) {
  StringRef dialect = op->getName().getDialectNamespace();
  return isDmaWait(op) || dialect == "gpu" || dialect == "acc" || dialect == "async" ||
         dialect == "bufferization" ||
         isa<affine::AffineDmaStartOp, memref::DmaStartOp, memref::DeallocOp>(op);
}

/// Disturbing one half of a pair mostly leaves a program undefined, so it is seldom tried.
double statementWeight(Operation *op) { return !isStatement(op) ? 0 : isPaired(op) ? 0.1 : 1; }

/// Any place, but rather between statements than inside the computation of one.
double placeWeight(Operation *op) {
  Operation *previous = op->getPrevNode();
  return !previous || previous->getNumResults() == 0 ? 1 : 0.25;
}

unsigned loopsIn(Operation *op) {
  unsigned deepest = 0;
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      deepest = std::max(deepest, loopsIn(&nested));
  return deepest + isa<LoopLikeOpInterface>(op);
}

unsigned loopsAround(Operation *op) {
  Operation *loop = op->getParentOfType<LoopLikeOpInterface>();
  return loop ? 1 + loopsAround(loop) : 0;
}

Operation *pickPlaceFor(Edit &edit, Operation *statement) {
  unsigned height = loopsIn(statement);
  return edit.pick([&](Operation *op) {
    bool fits = !statement->isAncestor(op) && op != statement->getNextNode() &&
                (height == 0 || loopsAround(op) + height <= edit.policy.maxDepth);
    return fits * placeWeight(op) * (op->getParentOfType<affine::AffineParallelOp>() ? 0.1 : 1);
  });
}

/// Draws a tensor operand anew, which may take the old one as an operand in turn.
bool regrow(Edit &edit) {
  auto isTensor = [](Value value) {
    return isa<RankedTensorType>(value.getType()) && isElementType(getElementTypeOrSelf(value));
  };
  Operation *op =
      edit.pick([&](Operation *op) { return llvm::any_of(op->getOperands(), isTensor); });
  if (!op)
    return false;
  MutableArrayRef<OpOperand> operands = op->getOpOperands();
  OpOperand *operand =
      pickWeighted(edit.rng, operands, [&](OpOperand &each) { return isTensor(each.get()); });
  Site &site = edit.siteBefore(op);
  site.element = getElementTypeOrSelf(operand->get());
  operand->set(drawTensor(site, cast<RankedTensorType>(operand->get().getType()),
                          edit.rng.pick({0, 1, 1, 2})));
  return true;
}

bool insert(Edit &edit) {
  if (edit.features[static_cast<size_t>(Feature::Tensors)] && regrow(edit))
    return true;
  Site &site = edit.siteBefore(edit.pick(placeWeight));
  writeStatement(site);
  finishBlock(site);
  return true;
}

bool erase(Edit &edit) {
  Operation *op = edit.pick([](Operation *op) { return isDmaWait(op) ? 1 : statementWeight(op); });
  if (!op)
    return false;
  SetVector<Operation *> doomed;
  doomed.insert(op);
  if (isDmaWait(op))
    for (Operation *user : op->getOperand(0).getUsers())
      if (isPaired(user) && user->use_empty())
        doomed.insert(user);
  for (Operation *victim : doomed)
    victim->erase();
  return true;
}

bool copyInto(Edit &edit, Operation *statement) {
  Operation *place = statement ? pickPlaceFor(edit, statement) : nullptr;
  if (!place)
    return false;
  Site &site = edit.siteBefore(place);
  Scope origin(site.extent());
  origin.advanceTo(statement);
  return transplant(site, statement, origin);
}

bool move(Edit &edit) {
  Operation *statement = edit.pick(statementWeight);
  if (!copyInto(edit, statement))
    return false;
  // The copy may use a result of the statement in place of a value that is out of reach.
  if (edit.rng.chance(0.75) && statement->use_empty())
    statement->erase();
  return true;
}

bool wrap(Edit &edit) {
  Operation *last = edit.pick(statementWeight);
  if (!last)
    return false;
  // Take along the ops before it that nothing else uses, but no index: it may have to be a symbol.
  Operation *first = last;
  for (Operation *op = last->getPrevNode(); op && !isa<arith::ConstantOp>(op);
       op = op->getPrevNode()) {
    auto isInside = [&](Operation *user) {
      Operation *sibling = last->getBlock()->findAncestorOpInBlock(*user);
      return sibling && !last->isBeforeInBlock(sibling);
    };
    if (isPaired(op) || op->getNumRegions() || !llvm::all_of(op->getUsers(), isInside) ||
        llvm::any_of(op->getResultTypes(), llvm::IsaPred<IndexType>) ||
        (op->use_empty() && edit.rng.chance(0.5)))
      break;
    first = op;
  }
  Site &site = edit.siteBefore(first);
  bool loops = site.depth() + loopsIn(last) < edit.policy.maxDepth && edit.rng.chance(0.6);
  Block *body = nullptr;
  if (loops)
    body =
        site.tries(Feature::ScfFor, 0.5) ? openPlainLoop(site) : openLoop(site, drawBounds(site));
  else if (site.has(Feature::ScfIf))
    body = openPlainIf(site);
  else if (site.has(Feature::AffineIf))
    body = openAffineIf(site, drawCondition(site));
  else
    return false;
  body->getOperations().splice(body->begin(), last->getBlock()->getOperations(),
                               first->getIterator(), std::next(last->getIterator()));
  return true;
}

/// Replaces a loop by its first iteration, or a branch by its first arm.
bool unwrap(Edit &edit) {
  Operation *op = edit.pick(llvm::IsaPred<affine::AffineForOp, affine::AffineIfOp, scf::IfOp>);
  if (!op)
    return false;
  Block &body = op->getRegion(0).front();
  if (auto loop = dyn_cast<affine::AffineForOp>(op)) {
    Site &site = edit.siteBefore(op);
    Value variable = loop.getInductionVar();
    site.scope.enter(&body);
    variable.replaceAllUsesWith(site.index(site.scope.rangeOf(variable).low));
    for (auto [carried, initial] : llvm::zip(loop.getRegionIterArgs(), loop.getInits()))
      carried.replaceAllUsesWith(initial);
  }
  op->replaceAllUsesWith(body.back().getOperands());
  op->getBlock()->getOperations().splice(op->getIterator(), body.getOperations(), body.begin(),
                                         std::prev(body.end()));
  op->erase();
  return true;
}

/// New bounds within the old range, so that the accesses in the loop still fit; or a new condition.
bool rebound(Edit &edit) {
  Operation *op = edit.pick(llvm::IsaPred<affine::AffineForOp, affine::AffineIfOp>);
  if (!op)
    return false;
  Site &site = edit.siteBefore(op);
  auto loop = dyn_cast<affine::AffineForOp>(op);
  if (!loop) {
    setCondition(site, op, drawCondition(site));
    return true;
  }
  Bounds old{site.scope.formulasOf(loop.getLowerBoundMap(), loop.getLowerBoundOperands()),
             site.scope.formulasOf(loop.getUpperBoundMap(), loop.getUpperBoundOperands()),
             loop.getStepAsInt()};
  Range range = site.scope.rangeOfLoop(old.lower, old.upper, old.step);
  for (int attempt = 0; attempt < 6; ++attempt) {
    Bounds bounds = drawBounds(site);
    if (range.contains(site.scope.rangeOfLoop(bounds.lower, bounds.upper, bounds.step)) &&
        std::tie(bounds.lower, bounds.upper, bounds.step) !=
            std::tie(old.lower, old.upper, old.step)) {
      setBounds(site, op, bounds);
      return true;
    }
  }
  return false;
}

Type accessedType(Operation *op) {
  return (op->getNumResults() ? op->getResult(0) : op->getOperand(0)).getType();
}

void redirect(Site &site, Operation *op, const Access &access) {
  BoundMap bound = site.bind(access.subscripts);
  unsigned position = AffineAccess::of(op)->memref->getOperandNumber();
  bound.operands.insert(bound.operands.begin(), access.buffer.value);
  op->setOperands(position, op->getNumOperands() - position, bound.operands);
  op->setAttr("map", AffineMapAttr::get(bound.map));
}

double isAccess(Operation *op) { return AffineAccess::of(op).has_value(); }

bool resubscript(Edit &edit) {
  Operation *op = edit.pick(isAccess);
  if (!op)
    return false;
  Site &site = edit.siteBefore(op);
  AffineAccess old = *AffineAccess::of(op);
  const Buffer *known = site.scope.findBuffer(old.memref->get());
  if (!known || !canHold(site, *known, accessedType(op)))
    return false;
  Access access{*known};
  access.subscripts = drawSubscriptsIn(site, access.buffer, accessedType(op));
  if (access.subscripts == site.scope.formulasOf(old.map, old.operands))
    return false;
  redirect(site, op, access);
  return true;
}

bool retarget(Edit &edit) {
  Operation *op = edit.pick(isAccess);
  if (!op || !isElementType(getElementTypeOrSelf(accessedType(op))))
    return false;
  Site &site = edit.siteBefore(op);
  AffineAccess old = *AffineAccess::of(op);
  std::optional<Access> access =
      drawAccess(site, old.writes ? Use::Write : Use::Read, accessedType(op));
  if (!access || access->buffer.value == old.memref->get())
    return false;
  redirect(site, op, *access);
  return true;
}

/// Gives an op another operand: a new value, another buffer of the same type, or another token.
bool rewire(Edit &edit) {
  Operation *op = edit.pick([](Operation *op) { return op->getNumOperands() && !isDmaWait(op); });
  if (!op)
    return false;
  OpOperand &operand = op->getOpOperand(edit.rng.below(op->getNumOperands()));
  Value old = operand.get();
  Site &site = edit.siteBefore(op);
  Value other;
  if (isElementType(old.getType()) && site.has(Feature::Tensors)) {
    site.element = old.getType();
    other = drawScalar(site);
  } else if (isElementType(old.getType()) && op->getName().getDialectNamespace() != "acc") {
    other = drawValue(site, old.getType());
  } else if (old.getType().isSignlessInteger(1)) {
    other = drawPredicate(site);
  } else if (site.scope.findBuffer(old) && !isa<memref::DeallocOp>(op)) {
    std::optional<Buffer> buffer = pickBuffer(site, [&](const Buffer &candidate) {
      return candidate.type() == old.getType() && site.scope.allows(candidate, Use::Write) &&
             !llvm::is_contained(op->getOperands(), candidate.value);
    });
    other = buffer ? Value(buffer->value) : Value();
  } else if (const Value *value = pickWeighted(edit.rng, site.scope.values, [&](Value candidate) {
               return candidate.getType() == old.getType();
             })) {
    other = *value;
  }
  if (!other || other == old)
    return false;
  operand.set(other);
  return true;
}

struct Mutator {
  MutationKind kind;
  const char *name;
  double weight;
  bool (*apply)(Edit &);
};

constexpr Mutator kMutators[kNumMutationKinds] = {
    {MutationKind::Insert, "insert", 4, insert},
    {MutationKind::Delete, "delete", 2, erase},
    {MutationKind::Move, "move", 2, move},
    {MutationKind::Wrap, "wrap", 1.5, wrap},
    {MutationKind::Unwrap, "unwrap", 0.7, unwrap},
    {MutationKind::Rebound, "rebound", 2.5, rebound},
    {MutationKind::Resubscript, "resubscript", 3, resubscript},
    {MutationKind::Retarget, "retarget", 2.5, retarget},
    {MutationKind::Rewire, "rewire", 2, rewire},
    {MutationKind::Splice, "splice", 0, nullptr},
};

std::optional<Mutation> conclude(ModuleOp module, Edit &edit, MutationKind kind) {
  edit.finish();
  ScopedDiagnosticHandler quiet(module.getContext(), [](Diagnostic &) { return success(); });
  if ((!edit.policy.script.empty() && !drawScript(module, edit.policy.script, edit.rng)) ||
      !keepsLimits(module, edit.policy) || failed(verify(module)))
    return std::nullopt;
  return Mutation{kind, edit.features};
}

} // namespace

StringRef nameOf(MutationKind kind) { return kMutators[static_cast<size_t>(kind)].name; }

std::optional<Mutation> mutate(ModuleOp module, const Policy &policy, Rng &rng) {
  Operation *function = pickFunction(module, rng);
  if (!function)
    return std::nullopt;
  // Past twice the size of a fresh program, mutants shrink more often than they grow.
  Policy usual = policy;
  usual.maxOps = 2 * policy.freshOps;
  bool isLarge = !keepsLimits(module, usual);
  for (int attempt = 0; attempt < 8; ++attempt) {
    const Mutator *rule = pickWeighted(rng, kMutators, [&](const Mutator &candidate) {
      return candidate.weight * (isLarge && candidate.kind == MutationKind::Delete ? 8 : 1);
    });
    Edit edit(function, policy, rng);
    if (rule->apply(edit))
      return conclude(module, edit, rule->kind);
  }
  return std::nullopt;
}

std::optional<Mutation> splice(ModuleOp module, ModuleOp donor, const Policy &policy, Rng &rng) {
  Operation *function = pickFunction(module, rng), *source = pickFunction(donor, rng);
  if (!function || !source)
    return std::nullopt;
  Operation *statement = Edit(source, policy, rng).pick([](Operation *op) {
    return !isStatement(op) || isPaired(op) ? 0 : op->getNumRegions() ? 3 : 1;
  });
  Edit edit(function, policy, rng);
  if (!copyInto(edit, statement))
    return std::nullopt;
  return conclude(module, edit, MutationKind::Splice);
}

} // namespace nestfuzz::generators
