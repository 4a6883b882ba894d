// Shows that a loop never ends, by meeting one state twice. Checkpoints come at doubling intervals,
// so that hashing all of memory takes a small share of the run.
#include "oracles/interpreter/machine.h"

namespace nestfuzz::interpreter {
namespace {

constexpr unsigned kComparisonsPerCheckpoint = 8;

uint64_t hashLanes(uint64_t hash, llvm::ArrayRef<Lane> lanes) {
  for (const Lane &lane : lanes)
    hash = kernel::mix(hash, lane.bits);
  return hash;
}

} // namespace

uint64_t Machine::hashState() const {
  uint64_t hash = kernel::mix(run.events.size(), run.allocations.size());
  hash = hashLanes(hash, {frame, layout.frames[function - program.functions.data()].size});
  for (const Allocation &allocation : run.allocations)
    hash = hashLanes(hash, allocation.cells);
  return hash;
}

bool Machine::checkProgress(Checkpoint &last, const kernel::Block &entered) {
  bool isDue = run.steps >= last.nextAt;
  if (!isDue && (last.block != &entered || last.comparisonsLeft == 0))
    return true;
  uint64_t arguments = 0;
  for (ValueId argument : entered.arguments)
    arguments = hashLanes(arguments, {lanes(argument), slots[argument].size});
  if (isDue) {
    last = {2 * run.steps + liveCells, &entered, arguments, hashState(), kComparisonsPerCheckpoint};
    return true;
  }
  if (arguments != last.arguments)
    return true;
  --last.comparisonsLeft;
  return hashState() != last.state || fail(FaultKind::Endless, "it repeats a state for ever");
}

} // namespace nestfuzz::interpreter
