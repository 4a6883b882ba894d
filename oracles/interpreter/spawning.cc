// Tasks, their tokens and groups.
#include "oracles/interpreter/machine.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

namespace nestfuzz::interpreter {

bool Machine::awaitTask(ValueId awaitable) {
  const Awaitable &awaited = awaitables[lanes(awaitable)->bits];
  if (!ordering.isInThisIteration(awaited.made))
    return fail(FaultKind::Unsupported, "a parallel iteration awaits a task that it did not start");
  if (awaited.members < awaited.size && ordering.tasks.start != 0)
    return fail(FaultKind::Unsupported, "a task awaits a group that is not yet full");
  if (awaited.members != awaited.size)
    return fail(FaultKind::Undefined,
                llvm::formatv("it awaits a group of size {0} with {1} members", awaited.size,
                              awaited.members));
  ordering.tasks.clock.join(awaited.clock);
  return spend(awaited.clock.size());
}

bool Machine::runSpawn(const Instruction &instruction) {
  Time begin = run.steps + 1;
  Clock parent = ordering.tasks.clock.suspended(begin);
  llvm::SaveAndRestore inTask(ordering.tasks.start, begin);
  size_t outerStack = stack.size();
  if (!llvm::all_of(instruction.operands, [&](ValueId token) { return awaitTask(token); }))
    return false;
  const Instruction *yield = runRegion(instruction.regions[0]);
  if (!yield || !leaveScope(outerStack))
    return false;
  move(yield->operands, llvm::ArrayRef(instruction.results).drop_back());
  *lanes(instruction.results.back()) = {awaitables.size()};
  awaitables.push_back({ordering.tasks.clock.suspended(run.steps + 1), begin});
  ordering.tasks.clock = parent.resumed(run.steps + 1);
  return spend(parent.size());
}

bool Machine::runGroup(const Instruction &instruction) {
  int64_t size = 0;
  if (!index(instruction.exprs[0], size))
    return false;
  *lanes(instruction.results[0]) = {awaitables.size()};
  awaitables.push_back({Clock().suspended(0), now, size});
  return true;
}

bool Machine::runEnlist(const Instruction &instruction) {
  Awaitable &group = awaitables[lanes(instruction.operands[1])->bits];
  group.clock.join(awaitables[lanes(instruction.operands[0])->bits].clock);
  group.clock.join(ordering.tasks.clock.suspended(now));
  *lanes(instruction.results[0]) = {static_cast<uint64_t>(group.members++)};
  return spend(group.clock.size());
}

} // namespace nestfuzz::interpreter
