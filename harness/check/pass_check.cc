#include "harness/check/pass_check.h"

#include "harness/case/script.h"
#include "harness/check/claims.h"
#include "harness/check/own_ops.h"
#include "harness/check/pass_by_pass.h"
#include "harness/check/signatures.h"
#include "oracles/interpreter/call_depth.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace nestfuzz {
namespace {

using Status = Compiled::Status;

std::optional<Verdict> failureOf(const Compiled &output) {
  Verdict verdict;
  switch (output.status) {
  case Status::Done:
    return std::nullopt;
  case Status::Died:
    return verdictForDeath(output.death);
  case Status::Invalid:
    verdict = verdictForInvalidIr(output.pass, output.message);
    break;
  case Status::GaveUp:
    verdict = Verdict::inconclusive(output.pass + " gave up: " + output.message);
    break;
  case Status::Unreadable:
    return Verdict::inconclusive("the linked MLIR cannot parse the tool's output: " +
                                 output.message);
  case Status::RefusedProgram:
  case Status::RefusedRecipe:
    return Verdict::inconclusive(output.message);
  }
  verdict.place.stamp = output.stamp;
  return verdict;
}

/// Whether all that is left of `function` is what stands in for dead code.
bool isDropped(mlir::Operation *function) {
  return !function || llvm::all_of(function->getRegion(0).getOps(), [](mlir::Operation &op) {
    return op.getName().getDialectNamespace() == "ub" || op.hasTrait<mlir::OpTrait::ReturnLike>();
  });
}

/// Any pass that is not named here may allocate without freeing.
LeakRule leakRuleOf(const Recipe &recipe) {
  constexpr llvm::StringRef kFreeEverything[] = {"ownership-based-buffer-deallocation",
                                                 "buffer-deallocation-pipeline"};
  constexpr llvm::StringRef kMoveFrees[] = {"buffer-deallocation-simplification",
                                            "bufferization-lower-deallocations",
                                            "optimize-allocation-liveness"};
  LeakRule rule = LeakRule::Allowed;
  for (const Step &step : llvm::reverse(recipe.steps)) {
    if (llvm::is_contained(kFreeEverything, step.pass))
      return LeakRule::None;
    if (llvm::is_contained(kMoveFrees, step.pass))
      rule = LeakRule::NoneNew;
    else if (step.pass != "canonicalize" && step.pass != "cse")
      return LeakRule::Allowed;
  }
  return rule;
}

/// A global that no function reaches is still there for other modules to read.
std::optional<Verdict> compareUnusedGlobals(mlir::ModuleOp before, mlir::ModuleOp after,
                                            mlir::SymbolTableCollection &symbols) {
  for (auto global : before.getOps<mlir::memref::GlobalOp>()) {
    mlir::Operation *other = symbols.lookupSymbolIn(after, global.getNameAttr());
    if (!global.isPublic() || (other && isSameCode(global, other, Constants::MustStay)))
      continue;
    auto kept = mlir::dyn_cast_or_null<mlir::memref::GlobalOp>(other);
    std::string name = "the public global @" + global.getName().str();
    if (!kept || kept.getType() != global.getType())
      return Verdict::inconclusive(name + " is gone, or has another type");
    if (!global.isExternal() && !global.isUninitialized() &&
        kept.getInitialValueAttr() != global.getInitialValueAttr())
      return Verdict::finding(FindingKind::WrongResult, "initial-value-changed",
                              name + " starts with another value");
  }
  return std::nullopt;
}

} // namespace

PassCheck::PassCheck(FunctionCheck &oracles, mlir::ModuleOp module, Compiled compiled,
                     const Compilation *compilation)
    : failure(failureOf(compiled)), oracles(oracles), module(module), output(std::move(compiled)),
      compilation(compilation), functionCount(listFunctions(module).size()) {
  if (output.module && !(output.isIdentical && !oracles.options.forceOracles))
    for (const FunctionEntry &function : listFunctions(*output.module))
      counterparts[function.name] = function.op;
  if (oracles.options.keepAfterText && (output.module || functionCount <= 1))
    text = output.module ? printProgram(*output.module) : output.invalidText;
  oracles.result.changed |= failure && failure->isFinding();
}

llvm::Error PassCheck::refusal() const {
  if (output.status != Status::RefusedProgram && output.status != Status::RefusedRecipe)
    return llvm::Error::success();
  llvm::StringRef tool = llvm::sys::path::filename(compilation->compiler.tool());
  if (tool.empty())
    return llvm::createStringError(output.message);
  return llvm::createStringError(tool + " rejects the " +
                                 (output.status == Status::RefusedRecipe ? "pipeline" : "program") +
                                 ": " + output.message);
}

std::string PassCheck::takeText() { return std::exchange(text, ""); }

const CallGraph &PassCheck::calls() { return callGraph ? *callGraph : callGraph.emplace(module); }

Verdict PassCheck::check(const FunctionEntry &function, const kernel::Input *witness) {
  if (functionCount > interpreter::kMaxCallDepth && !output.isIdentical &&
      calls().depthBelow(function.op) > interpreter::kMaxCallDepth)
    return Verdict::inconclusive("calls nest deeper than the limit of " +
                                 std::to_string(interpreter::kMaxCallDepth));
  oracles.isResultUnknown = false;
  Verdict verdict = checkWhole(function, witness);
  if (verdict.outcome == Outcome::Inconclusive && oracles.isResultUnknown)
    return checkPrefix(function, witness).value_or(verdict);
  return verdict;
}

std::optional<Verdict> PassCheck::checkPrefix(const FunctionEntry &function,
                                              const kernel::Input *witness) {
  if (!compilation || compilation->recipe.steps.size() < 2)
    return std::nullopt;
  if (!prefixCompilation) {
    prefixCompilation.emplace(*compilation).recipe.steps.pop_back();
    // A pass may lean on a dialect that a later one loads.
    prefixCompilation->options.fidelity = Fidelity::Loose;
    if (auto shorter = llvm::expectedToOptional(prefixCompilation->runOne(module)))
      prefix =
          std::make_unique<PassCheck>(oracles, module, std::move(*shorter), &*prefixCompilation);
  }
  if (!prefix)
    return std::nullopt;
  Verdict verdict = prefix->check(function, witness);
  // Neither says anything of the passes.
  if (verdict.isFinding()
          ? verdict.kind >= FindingKind::InvalidIr
          : verdict.outcome != Outcome::Ok || verdict.strength == Strength::Unchanged)
    return std::nullopt;
  if (verdict.judgedPrefix.empty())
    verdict.judgedPrefix = prefixCompilation->recipe.text();
  return verdict;
}

Verdict PassCheck::checkWhole(const FunctionEntry &function, const kernel::Input *witness) {
  if (failure && functionCount <= 1) {
    oracles.isResultUnknown = output.status == Status::Unreadable;
    isFailureUnexplained = false;
    return *failure;
  }
  if (failure)
    return checkAlone(function, witness);
  Verdict direct = compare(function, witness);
  // A pass that runs on one function at a time knows nothing of its callers.
  if (direct.outcome == Outcome::Ok ||
      (compilation && llvm::none_of(compilation->recipe.steps, std::mem_fn(&Step::seesModule))))
    return direct;
  return checkThroughCallers(function, std::move(direct));
}

Verdict PassCheck::compare(const FunctionEntry &function, const kernel::Input *witness) {
  if (output.isIdentical && !oracles.options.forceOracles)
    return oracles.passUnchanged({function.op, symbols});
  mlir::Operation *counterpart = counterparts.lookup(function.name);
  if (!counterpart) {
    oracles.isResultUnknown = true;
    return Verdict::inconclusive("the result has no function of this name");
  }
  if (!oracles.options.lowering.empty())
    return compareLowered(oracles, {module, function},
                          {*output.module, {counterpart, function.name}});
  oracles.inputs.leaks = compilation ? leakRuleOf(compilation->recipe) : LeakRule::Allowed;
  std::optional<Verdict> witnessed =
      witness ? compareOn(function.op, counterpart, *witness, oracles.inputs.limits) : std::nullopt;
  Verdict verdict = witnessed
                        ? std::move(*witnessed)
                        : oracles.compare({function.op, symbols}, {counterpart, outputSymbols});
  const Compiler &compiler = compilation ? compilation->compiler : *oracles.options.compiler;
  excuseForOwnOps(compiler, {function.op, symbols}, verdict);
  excuseForOwnOps(compiler, {counterpart, outputSymbols}, verdict);
  if (verdict.input && breaksClaim(function.op, &*verdict.input))
    return Verdict::inconclusive("the original writes a buffer that it has cloned or made a tensor "
                                 "of, or has a dependence that the tag of its loop denies");
  if (compilation)
    provePassByPass(*compilation, module, function, oracles, verdict);
  return verdict;
}

Verdict PassCheck::checkAlone(const FunctionEntry &function, const kernel::Input *witness) {
  Extract alone(module, function, symbols);
  auto compiled = compilation->runOne(*alone.module);
  if (!compiled)
    return Verdict::inconclusive(llvm::toString(compiled.takeError()));
  PassCheck part(oracles, *alone.module, std::move(*compiled), compilation);
  if (failure && oracles.options.keepAfterText)
    text += part.output.module ? part.takeText() : part.output.invalidText;
  if (!part.failure)
    return part.compare(alone.function, witness);
  if (failure && (part.failure->isFinding() || !failure->isFinding()))
    isFailureUnexplained = false;
  oracles.isResultUnknown = part.output.status == Status::Unreadable;
  return *part.failure;
}

Verdict PassCheck::checkThroughCallers(const FunctionEntry &function, Verdict direct) {
  std::optional<std::vector<FunctionEntry>> callers = calls().findOutermostCallers(function.op);
  if (!callers)
    return direct;
  Verdict weakest = Verdict::ok(Strength::Proved);
  if (callers->empty()) {
    // As a public function, which no pass may drop.
    if (compilation)
      return checkAlone(function, nullptr);
    weakest.tried = "nothing calls it, and the result drops it as dead";
    return isDropped(counterparts.lookup(function.name)) ? weakest : direct;
  }
  std::vector<std::string> names;
  for (const FunctionEntry &caller : *callers) {
    if (!callerVerdicts.contains(caller.op)) {
      Verdict checked = check(caller);
      callerVerdicts[caller.op] = std::move(checked);
    }
    const Verdict &verdict = callerVerdicts[caller.op];
    if (verdict.isFinding() && verdict.signature == direct.signature)
      return direct;
    if (verdict.outcome != Outcome::Ok)
      return Verdict::inconclusive(
          "it is private, and so is judged through @" + caller.name +
          (verdict.isFinding() ? ", which has a finding" : ", which is inconclusive"));
    if (!verdict.judgedPrefix.empty())
      return direct;
    if (verdict.strength != Strength::Unchanged &&
        std::pair(verdict.strength, verdict.bound) <= std::pair(weakest.strength, weakest.bound))
      weakest = verdict;
    names.push_back("@" + caller.name);
  }
  weakest.tried = "through its callers: " + llvm::join(names, ", ");
  return weakest;
}

std::optional<Verdict> PassCheck::checkTheRest() {
  if (failure)
    return isFailureUnexplained ? failure : std::nullopt;
  if (output.isIdentical)
    return std::nullopt;
  if (hasStrayOps(module) && !isSameCode(module, *output.module, Constants::MayMove))
    return Verdict::inconclusive("unsupported: ops outside a function");
  return compareUnusedGlobals(module, *output.module, outputSymbols);
}

llvm::Error askBaseline(PassCheck &baseline, const FunctionEntry *function, Verdict &finding) {
  if (baseline.refusesRecipe())
    return llvm::createStringError("the baseline cannot run these passes: " +
                                   llvm::toString(baseline.refusal()));
  std::optional<Verdict> answer =
      function           ? baseline.check(*function, finding.input ? &*finding.input : nullptr)
      : baseline.failure ? baseline.failure
                         : baseline.checkTheRest();
  bool isRight = !answer || answer->outcome == Outcome::Ok;
  finding.baseline = isRight ? BaselineAnswer::Ok : BaselineAnswer::Fails;
  if (answer && answer->outcome == Outcome::Inconclusive)
    finding.notes.push_back({{}, "under the baseline it is inconclusive: " + answer->reason});
  return llvm::Error::success();
}

} // namespace nestfuzz
