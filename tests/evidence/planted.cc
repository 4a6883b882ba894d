#include "tests/evidence/planted.h"

#include "fuzzers/targets/targets.h"
#include "generators/grammar/generator.h"
#include "harness/check/analyses.h"
#include "oracles/analyses/dependence/oracle.h"
#include "oracles/semantics/lower.h"
#include "tests/evidence/rewrites.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Pass/Pass.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace nestfuzz::evidence {
namespace {

using dependence::Answer;
using dependence::Claim;
using generators::Feature;

std::string passName(StringRef bug, Version version) {
  return ((version == Version::Planted ? "planted-" : "twin-") + bug).str();
}

class RewritePass : public PassWrapper<RewritePass, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RewritePass)

  RewritePass(const Rewrite &rewrite, Version version)
      : rewrite(rewrite), version(version), argument(passName(rewrite.name, version)) {}

  StringRef getArgument() const override { return argument; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<affine::AffineDialect, arith::ArithDialect, memref::MemRefDialect,
                    scf::SCFDialect>();
  }

  void runOnOperation() override {
    std::vector<Operation *> ops;
    getOperation()->walk([&](Operation *op) { ops.push_back(op); });
    for (Operation *op : ArrayRef(ops).drop_back())
      rewrite.apply(op, version == Version::Planted);
  }

private:
  const Rewrite &rewrite;
  Version version;
  std::string argument;
};

/// MLIR's answer to one question, about to be spoilt or made vaguer.
struct Reply {
  Operation *source, *destination;
  unsigned depth;
  Claim claim;

  /// The wrong version claims independence where its twin declines to answer.
  void giveUpIf(bool condition, bool isWrong) {
    if (condition)
      claim = {isWrong ? Answer::Independent : Answer::Unknown};
  }
};

void ignoreAntiDependences(Reply &reply, bool isWrong) {
  reply.giveUpIf(isa<affine::AffineLoadOp>(reply.source), isWrong);
}

void ignoreSameIteration(Reply &reply, bool isWrong) {
  reply.giveUpIf(reply.depth > 1 && reply.depth > reply.claim.distances.size(), isWrong);
}

void ignoreUnlikeSubscripts(Reply &reply, bool isWrong) {
  reply.giveUpIf(reply.source->getAttr("map") != reply.destination->getAttr("map"), isWrong);
}

void moveGreatestDistance(Reply &reply, bool isWrong) {
  for (dependence::DistanceRange &range : reply.claim.distances)
    if (range.greatest && range.greatest != range.least)
      *range.greatest += isWrong ? -1 : 1;
}

/// Counts iterations of the innermost loop, where distances are in induction values.
void divideDistanceByStep(Reply &reply, bool isWrong) {
  auto loop = dyn_cast<affine::AffineForOp>(reply.source->getParentOp());
  if (!loop || !loop->isAncestor(reply.destination) || reply.claim.distances.empty())
    return;
  dependence::DistanceRange &range = reply.claim.distances.back();
  for (std::optional<int64_t> *end : {&range.least, &range.greatest})
    *end = *end && isWrong ? std::optional(**end / loop.getStepAsInt()) : std::nullopt;
}

struct WrongAnswer {
  const char *name;
  void (*spoil)(Reply &, bool isWrong);
};

constexpr WrongAnswer kWrongAnswers[] = {
    {"anti-dependence-missed", ignoreAntiDependences},
    {"same-iteration-missed", ignoreSameIteration},
    {"unlike-subscripts-independent", ignoreUnlikeSubscripts},
    {"distance-off-by-one", moveGreatestDistance},
    {"distance-ignores-step", divideDistanceByStep},
};

Verdict judgeAnswers(ModuleOp module, const PlantedBug &bug, Version version, smt::Solver &solver) {
  const WrongAnswer *wrong =
      llvm::find_if(kWrongAnswers, [&](const WrongAnswer &row) { return row.name == bug.name; });
  std::vector<Operation *> ops;
  kernel::Program program =
      llvm::cantFail(semantics::lower(module.lookupSymbol("f"), nullptr, &ops));
  dependence::Analysis analysis = mlirDependenceAnalysis(ops);
  analysis.dependence = [&, ask = analysis.dependence](const dependence::Question &question) {
    Reply reply{ops[question.source], ops[question.destination], question.depth, ask(question)};
    wrong->spoil(reply, version == Version::Planted);
    return reply.claim;
  };
  return dependence::judge(solver, program, analysis).verdict;
}

generators::Policy policyFor(const PlantedBug &bug) {
  generators::Policy policy = targets::findTarget(bug.target)->policy;
  if (bug.subject == Subject::Pipeline)
    return policy;
  // The answers start from MLIR's, so leave out what MLIR itself gets wrong or dies of.
  policy.maxDivisions = 2;
  for (Feature feature :
       {Feature::Views, Feature::Reshapes, Feature::MemrefIterArgs, Feature::Globals,
        Feature::Vectors, Feature::AffineIf, Feature::SemiAffine, Feature::SkewedBounds})
    policy.setWeight(feature, 0);
  return policy;
}

std::vector<PlantedBug> registerBugs() {
  std::vector<PlantedBug> bugs;
  for (ArrayRef<Rewrite> rewrites :
       {loopRewrites(), memoryRewrites(), taskRewrites(), transferRewrites()}) {
    for (const Rewrite &rewrite : rewrites) {
      bugs.push_back({rewrite.name, Subject::Pipeline, rewrite.target});
      for (Version version : {Version::Planted, Version::Twin})
        registerPass(
            [&rewrite, version] { return std::make_unique<RewritePass>(rewrite, version); });
    }
  }
  for (const WrongAnswer &answer : kWrongAnswers)
    bugs.push_back({answer.name, Subject::Dependence, "dependence"});
  return bugs;
}

} // namespace

ArrayRef<PlantedBug> plantedBugs() {
  static const std::vector<PlantedBug> bugs = registerBugs();
  return bugs;
}

Hunt hunt(const PlantedBug &bug, Version version, uint64_t seed, unsigned maxRuns,
          unsigned leastPassed) {
  Checker checker;
  smt::Solver solver;
  CheckOptions options{
      .pipeline = llvm::formatv("builtin.module(func.func({0}))", passName(bug.name, version)),
      .oracles = Oracles::Trace};
  generators::Policy policy = policyFor(bug);
  generators::Rng rng(seed);
  Hunt result;
  while (result.runs < maxRuns + (result.passed < leastPassed ? kExtraRuns : 0) &&
         !result.finding) {
    // Some twins apply only to forms that are rare.
    if (result.runs++ == maxRuns)
      for (Feature feature : {Feature::Copies, Feature::Views})
        policy.setWeight(feature, 0.7);
    OwningOpRef<ModuleOp> module = generators::generate(checker.context(), policy, rng).module;
    std::vector<Verdict> verdicts =
        bug.subject == Subject::Pipeline
            ? llvm::cantFail(checker.checkModule(*module, {}, options)).verdicts
            : std::vector{judgeAnswers(*module, bug, version, solver)};
    if (auto found = llvm::find_if(verdicts, std::mem_fn(&Verdict::isFinding));
        found != verdicts.end()) {
      result.finding = *found;
      result.program = printProgram(*module);
    }
    std::erase_if(verdicts, [](const Verdict &verdict) {
      return verdict.outcome == Outcome::Ok && verdict.strength == Strength::Unchanged;
    });
    result.changed += !verdicts.empty();
    result.passed += !verdicts.empty() && llvm::all_of(verdicts, [](const Verdict &verdict) {
      return verdict.outcome == Outcome::Ok;
    });
  }
  return result;
}

} // namespace nestfuzz::evidence
