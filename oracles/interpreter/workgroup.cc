// The threads of a workgroup, in lock step. Each has a frame and a clock of its own, and runs alone
// from one instruction that holds a barrier to the next.
#include "oracles/interpreter/machine.h"

#include "llvm/Support/SaveAndRestore.h"

namespace nestfuzz::interpreter {
namespace {

constexpr uint64_t kMaxThreads = 1024;

bool holdsBarrier(const Instruction &instruction) {
  bool holds = instruction.opcode == Opcode::Barrier;
  for (const kernel::Region &region : instruction.regions)
    kernel::walk(region,
                 [&](const Instruction &inner) { holds |= inner.opcode == Opcode::Barrier; });
  return holds;
}

bool needsLockStep(const Instruction &instruction) {
  return llvm::is_contained({Opcode::Barrier, Opcode::For, Opcode::If, Opcode::Scope},
                            instruction.opcode) &&
         llvm::all_of(instruction.regions,
                      [](auto &region) { return region.blocks.size() <= 1; }) &&
         holdsBarrier(instruction);
}

} // namespace

class Machine::Workgroup {
public:
  Workgroup(Machine &machine, uint64_t count, size_t frameSize)
      : machine(machine), tasks(machine.ordering.tasks) {
    size_t values = machine.options.trace ? machine.function->valueTypes.size() : 0;
    threads.assign(count, {{machine.frame, machine.frame + frameSize},
                           {machine.makers, machine.makers + values},
                           tasks.clock.suspended(machine.run.steps + 1)});
  }

  bool run(const Instruction &loop, llvm::ArrayRef<Range> ranges) {
    Threads all = llvm::to_vector(llvm::make_pointer_range(threads));
    const kernel::Block &body = kernel::Loop{loop}.body();
    bool isDone = forEach(all, [&](Thread &thread) {
      auto rest = static_cast<uint64_t>(&thread - threads.data());
      for (auto [range, variable] : llvm::zip(ranges, body.arguments)) {
        *machine.lanes(variable) = {static_cast<uint64_t>(range.at(rest % range.trips()))};
        rest /= range.trips();
      }
      ++machine.run.trips[loop.op];
      return true;
    });
    if (!isDone || !runBlock(body, all))
      return false;
    tasks.clock = meet().resumed(machine.run.steps + 1);
    return true;
  }

private:
  struct Thread {
    std::vector<Lane> frame;
    std::vector<StepId> makers;
    Clock clock;
  };
  using Threads = llvm::SmallVector<Thread *>;

  bool forEach(const Threads &active, llvm::function_ref<bool(Thread &)> work) {
    return llvm::all_of(active, [&](Thread *thread) {
      llvm::SaveAndRestore inFrame(machine.frame, thread->frame.data());
      llvm::SaveAndRestore inMakers(machine.makers, thread->makers.data());
      tasks.clock = thread->clock.resumed(machine.run.steps + 1);
      bool isDone = machine.spend(tasks.clock.size()) && work(*thread);
      thread->clock = tasks.clock.suspended(machine.run.steps + 1);
      return isDone;
    });
  }

  Clock meet() const {
    Clock common = threads.front().clock;
    for (const Thread &thread : threads)
      common.join(thread.clock);
    return common;
  }

  bool runBlock(const kernel::Block &block, const Threads &active) {
    for (llvm::ArrayRef<Instruction> rest = block.instructions; !active.empty();) {
      llvm::ArrayRef<Instruction> alone = rest.take_until(needsLockStep);
      if (!forEach(active, [&](Thread &) {
            return llvm::all_of(alone, [&](auto &each) { return machine.runInstruction(each); });
          }))
        return false;
      if (alone.size() == rest.size())
        break;
      if (!runTogether(rest[alone.size()], active))
        return false;
      rest = rest.drop_front(alone.size() + 1);
    }
    return true;
  }

  bool runTogether(const Instruction &instruction, const Threads &active) {
    machine.current = &instruction;
    machine.run.executions[instruction.op] += active.size();
    if (instruction.opcode == Opcode::For)
      return runFor(instruction, active);
    if (instruction.opcode == Opcode::If)
      return runIf(instruction, active);
    if (instruction.opcode == Opcode::Scope)
      return runRegion(instruction.regions[0], instruction.results, active);
    if (active.size() < threads.size())
      return machine.fail(FaultKind::Undefined, "only some threads of the workgroup reach it");
    Clock common = meet();
    for (Thread &thread : threads)
      thread.clock = common;
    return true;
  }

  bool runRegion(const kernel::Region &region, kernel::ValueIds results, const Threads &active) {
    return region.blocks.empty() ||
           (runBlock(region.blocks[0], active) && forEach(active, [&](Thread &) {
              machine.move(region.blocks[0].instructions.back().operands, results);
              return true;
            }));
  }

  bool runIf(const Instruction &branch, const Threads &active) {
    std::array<Threads, 2> sides;
    return forEach(active,
                   [&](Thread &thread) {
                     const Lane &condition = *machine.lanes(branch.operands[0]);
                     sides[condition.bits ? 0 : 1].push_back(&thread);
                     return machine.decide(condition);
                   }) &&
           runRegion(branch.regions[0], branch.results, sides[0]) &&
           runRegion(branch.regions[1], branch.results, sides[1]);
  }

  bool runFor(const Instruction &instruction, const Threads &active) {
    kernel::Loop loop{instruction};
    llvm::SmallDenseMap<Thread *, Range> ranges;
    if (!forEach(active, [&](Thread &thread) {
          machine.move(instruction.operands, loop.carried());
          return machine.range(loop, 0, ranges[&thread]);
        }))
      return false;
    Threads going = active;
    for (uint64_t trip = 0; !going.empty(); ++trip) {
      llvm::erase_if(going, [&](Thread *thread) { return trip >= ranges[thread].trips(); });
      auto begin = [&](Thread &thread) {
        machine.markReorderable(loop.carried());
        llvm::SaveAndRestore outer(machine.parentStep);
        return machine.beginIteration(instruction, machine.parentStep, loop.induction(),
                                      ranges[&thread].at(trip));
      };
      if (!forEach(going, begin) || !runRegion(instruction.regions[0], loop.carried(), going))
        return false;
    }
    return forEach(active, [&](Thread &) {
      machine.move(loop.carried(), instruction.results);
      return true;
    });
  }

  Machine &machine;
  Tasks &tasks;
  std::vector<Thread> threads;
};

bool Machine::runWorkgroup(const Instruction &loop) {
  llvm::SmallVector<Range, 3> ranges(kernel::Loop{loop}.dimensions());
  uint64_t count = 1;
  for (auto [dimension, bounds] : llvm::enumerate(ranges)) {
    if (!range(kernel::Loop{loop}, dimension, bounds))
      return false;
    count = llvm::SaturatingMultiply(count, bounds.trips());
  }
  if (count == 0)
    return true;
  if (count > kMaxThreads)
    return fail(FaultKind::Limit,
                "a workgroup exceeds the limit of " + llvm::Twine(kMaxThreads) + " threads");
  size_t frameSize = layout.frames[function - program.functions.data()].size;
  size_t outerStack = stack.size();
  {
    llvm::SaveAndRestore inThreads(ordering.tasks.start, run.steps + 1);
    if (!spend(count * frameSize / 8) || !Workgroup(*this, count, frameSize).run(loop, ranges))
      return false;
  }
  return leaveScope(outerStack);
}

} // namespace nestfuzz::interpreter
