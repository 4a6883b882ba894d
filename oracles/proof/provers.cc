#include "oracles/proof/provers.h"

#include "oracles/diagnosis/diagnosis.h"
#include "oracles/refinement/boundaries.h"

namespace nestfuzz {
namespace {

constexpr double kManySteps = 1'000'000, kManyCells = 100'000;
/// Up to here unrolling is likely to take less time than isl.
constexpr double kFewSteps = 20'000;
/// What isl gets before unrolling has its turn, and to say at which sizes a finding appears.
constexpr uint64_t kUnitsOfAGlance = 4'000'000;

bool isFinal(const Verdict &verdict) { return verdict.isFinding() || isProof(verdict); }

} // namespace

bool Provers::isLarge() const { return scale.steps > kManySteps || scale.cells > kManyCells; }

Verdict Provers::solve() {
  // Induction settles nearly all code motion at every size, and isl takes long over the rest.
  if (options.inputs.definedRuns < kThoroughRuns && !isLarge() &&
      diagnosis::isOnlyMotion(before, after))
    return firstFinal({&Provers::induct, &Provers::unroll});
  if (options.smtDump || (scale.isFixed && scale.steps <= kFewSteps && !isLarge()))
    return firstFinal({&Provers::induct, &Provers::unroll, &Provers::askIsl});
  if (isLarge())
    return firstFinal({&Provers::askIsl, &Provers::induct, &Provers::unroll});
  return firstFinal(
      {&Provers::induct, &Provers::glanceWithIsl, &Provers::unroll, &Provers::askIsl});
}

std::optional<Verdict> Provers::solveAlone() {
  Verdict verdict = firstFinal({&Provers::askIsl, &Provers::induct});
  bool stands = verdict.isFinding() || (isProof(verdict) && hasDefinedRun());
  return stands ? std::optional(std::move(verdict)) : std::nullopt;
}

void Provers::explain(Verdict &finding) {
  if (!byIsl && scale.hasSizes && options.inputs.definedRuns >= kThoroughRuns)
    glanceWithIsl();
  if (!byIsl || !byIsl->verdict.isFinding())
    return;
  if (!byIsl->condition.empty()) {
    finding.message += "; " + byIsl->condition;
    finding.witness["condition"] = byIsl->condition;
  }
  if (!byIsl->leastSizes.empty()) {
    finding.message += "; least sizes: " + byIsl->leastSizes;
    finding.witness["least_sizes"] = byIsl->leastSizes;
  }
}

Verdict Provers::firstFinal(std::initializer_list<Method> methods) {
  for (Method method : methods)
    if (Verdict verdict = (this->*method)(); isFinal(verdict))
      return verdict;
  // A difference that could not be replayed outweighs a bounded proof.
  Verdict best = byUnrolling.value_or(*byInduction);
  Verdict polyhedral = byIsl ? byIsl->verdict : Verdict();
  for (const Verdict *doubt : {&polyhedral, &*byInduction})
    if (doubt->outcome == Outcome::Inconclusive && best.outcome == Outcome::Ok)
      return *doubt;
  best.tried = joined(best.tried, polyhedral.tried);
  return best;
}

Verdict Provers::askZ3(std::optional<Verdict> &answer, LoopMethods methods) {
  if (!answer) {
    EquivalenceResult solved = checkEquivalence(
        solver, before, after, {remaining(), options.inputs.limits, options.smtDump, methods});
    spent += solved.solverUnits;
    answer = std::move(solved.verdict);
  }
  return *answer;
}

Verdict Provers::askIslFor(uint64_t units) {
  if (!byIsl || (byIsl->isCutShort && units > islUnits)) {
    byIsl = proveForAllSizes(before, after, {islUnits = units, options.inputs.limits});
    spent += byIsl->solverUnits;
  }
  return byIsl->verdict;
}

Verdict Provers::proveByIsl() {
  PolyhedralResult solved =
      proveForAllSizes(before, after, {.solverUnits = remaining(), .onlyProves = true});
  spent += solved.solverUnits;
  return std::move(solved.verdict);
}

Verdict Provers::glanceWithIsl() { return askIslFor(std::min(remaining(), kUnitsOfAGlance)); }

} // namespace nestfuzz
