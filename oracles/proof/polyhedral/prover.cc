#include "oracles/proof/polyhedral/prover.h"

#include "oracles/proof/polyhedral/replay.h"
#include "oracles/proof/polyhedral/sizes.h"
#include "oracles/refinement/assumptions.h"
#include "oracles/refinement/trace_oracle.h"

namespace nestfuzz {
namespace polyhedral {
namespace {

/// More would only make the condition longer.
constexpr size_t kMaxFailures = 256;
/// One of isl's operations takes about as long as this many of Z3's resource units.
constexpr uint64_t kUnitsPerOperation = 2;
/// The parts of the budget for each kind of proof, and for each of the three steps after one.
constexpr uint64_t kByCellShare = 2, kInOrderShare = 8, kWitnessShare = 16;

Verdict noProof(const std::string &reason) {
  Verdict verdict = Verdict::ok(Strength::Tested);
  verdict.tried = "no proof for all sizes: " + reason;
  return verdict;
}

/// Runs one stage of work within `units`, and gives the reason if it could not finish.
std::optional<std::string> tryStage(Context &isl, uint64_t units, llvm::function_ref<void()> work) {
  isl.allow(units / kUnitsPerOperation);
  try {
    work();
    isl.requireNoFailure();
    return std::nullopt;
  } catch (const GiveUp &giveUp) {
    return giveUp.reason;
  } catch (const IslFailure &) {
    return isl.failure();
  }
}

PolyhedralResult attempt(Context &isl, const kernel::Program &before, const kernel::Program &after,
                         Memory memory, const PolyhedralOptions &options) {
  std::optional<Obligations> obligations;
  bool isComplete = false;
  uint64_t units = options.solverUnits / (memory == Memory::ByCell ? kByCellShare : kInOrderShare);
  std::optional<std::string> reason = tryStage(isl, units, [&] {
    isComplete = obligations.emplace(isl, before, after, memory)
                     .check(options.onlyProves ? 1 : kMaxFailures);
  });
  isComplete &= !reason;
  if (!obligations)
    return {noProof(*reason)};

  PolyhedralResult result{noProof(reason.value_or(""))};
  uint64_t share = options.solverUnits / kWitnessShare;
  if (!options.onlyProves &&
      tryStage(isl, share, [&] { result.hasDefinedRun = obligations->hasDefinedRun(); }))
    result.hasDefinedRun = false;
  if (obligations->failures.empty()) {
    if (isComplete) {
      result.verdict = Verdict::ok(Strength::Proved);
      result.verdict.tried = "isl, for all sizes";
    }
    return result;
  }
  if (options.onlyProves)
    return {noProof("the programs compute differently")};
  if (isComplete &&
      tryStage(isl, share, [&] { result.condition = describeSizes(*obligations); }).has_value())
    result.condition.clear();
  Replay replay(*obligations, options.limits);
  tryStage(isl, share, [&] { replay.run(); });
  result.verdict = replay.verdict
                       ? std::move(*replay.verdict)
                       : noProof("the programs compute differently, but no run shows it");
  if (isComplete)
    result.leastSizes = replay.foundAt;
  return result;
}

} // namespace
} // namespace polyhedral

PolyhedralResult proveForAllSizes(const kernel::Program &before, const kernel::Program &after,
                                  const PolyhedralOptions &options) {
  using namespace polyhedral;
  if (!haveSameInterface(before, after))
    return {noProof("the arguments, results or globals changed")};
  Context isl;
  PolyhedralResult result = attempt(isl, before, after, Memory::ByCell, options);
  if (!result.verdict.isFinding() && result.verdict.strength != Strength::Proved) {
    PolyhedralResult inOrder = attempt(isl, before, after, Memory::InOrder, options);
    inOrder.hasDefinedRun = result.hasDefinedRun;
    if (inOrder.verdict.isFinding() || inOrder.verdict.strength == Strength::Proved)
      result = std::move(inOrder);
  }
  if (result.verdict.outcome == Outcome::Ok)
    result.verdict.assumes = findAssumptions(before, after);
  result.solverUnits = isl.finish() * kUnitsPerOperation;
  result.isCutShort = isl.hasRunOut;
  return result;
}

} // namespace nestfuzz
