// Chooses how to treat loops, from the cheapest way to the most thorough.
#include "oracles/proof/equivalence/equivalence.h"

#include "oracles/proof/equivalence/attempt.h"
#include "oracles/refinement/assumptions.h"
#include "oracles/refinement/trace_oracle.h"
#include "oracles/refinement/variations.h"

namespace nestfuzz {
namespace {

using equivalence::Attempt;
using equivalence::LoopPlan;

/// Loops known to have at most this many trips are unrolled whole.
constexpr unsigned kFewTrips = 32;
/// Each is tried if the one before it was too large.
constexpr std::array<LoopPlan, 3> kUnrollings = {{{kFewTrips, 4}, {4, 4}, {2, 2}}};
constexpr unsigned kLongestUnrolling = 129;
/// The parts of the budget that an attempt may take for its encoding, and for each query.
constexpr uint64_t kInductionShare = 200;
constexpr uint64_t kUnrollingShare = 20;

/// The flags that leave a value free. The encoding takes one value for all of them.
kernel::Flags freedomsOf(const kernel::Program &program) {
  kernel::Flags flags = 0;
  for (const kernel::Function &function : program.functions)
    kernel::walk(function.body, [&](const kernel::Instruction &instruction) {
      flags |= instruction.opcode == kernel::Opcode::Describe ? 0 : instruction.flags;
      for (kernel::Reduction reduction : instruction.reductions)
        flags |= reduction.flags;
    });
  return flags & (kernel::kFastMath | kernel::kApproximate | kernel::kNoSignedZeros);
}

/// A loop over a dimension is undefined one trip past its size, which may make a proof complete.
unsigned tripsPastAnyDimension(const kernel::Program &program) {
  int64_t longest = 0;
  for (const kernel::Type &type : program.types)
    for (int64_t size : type.shape)
      if (size < kLongestUnrolling)
        longest = std::max(longest, size);
  return longest + 1;
}

bool isWeakerThanProof(const Verdict &verdict) {
  return verdict.outcome == Outcome::Ok && verdict.strength != Strength::Proved;
}

Verdict induct(equivalence::Session &session) {
  Verdict verdict;
  for (unsigned trips : {1U, kFewTrips}) {
    LoopPlan plan{kFewTrips, kUnrollings.front().bound, trips};
    verdict = Attempt(session, plan, session.budget.limit / kInductionShare).run();
    if (!isWeakerThanProof(verdict))
      break;
  }
  return verdict;
}

Verdict unroll(equivalence::Session &session) {
  uint64_t share = session.budget.limit / kUnrollingShare;
  Verdict verdict;
  for (const LoopPlan &plan : kUnrollings) {
    Attempt attempt(session, plan, share);
    verdict = attempt.run();
    if (!attempt.wasTooLarge())
      break;
  }
  unsigned longer = tripsPastAnyDimension(session.before);
  if (!isWeakerThanProof(verdict) || verdict.bound < kUnrollings.front().bound ||
      longer <= verdict.bound)
    return verdict;
  Verdict deeper = Attempt(session, {kFewTrips, longer}, share).run();
  return isWeakerThanProof(deeper) && deeper.strength == Strength::Tested ? verdict : deeper;
}

} // namespace

EquivalenceResult checkEquivalence(smt::Solver &solver, const kernel::Program &before,
                                   const kernel::Program &after,
                                   const EquivalenceOptions &options) {
  if (!haveSameInterface(before, after) || changesInitialValues(before, after))
    return {equivalence::noProof("the arguments, results or globals changed")};
  if (freedomsOf(after) & ~freedomsOf(before))
    return {equivalence::noProof("the result has fast-math flags that the original lacks")};
  equivalence::Session session{solver, before, after, options, {options.solverUnits}};
  Verdict verdict = options.methods == LoopMethods::Unrolling ? unroll(session) : induct(session);
  if (options.methods == LoopMethods::Both && isWeakerThanProof(verdict))
    verdict = unroll(session);
  if (verdict.outcome == Outcome::Ok)
    verdict.assumes = findAssumptions(before, after);
  return {std::move(verdict), session.budget.spent};
}

} // namespace nestfuzz
