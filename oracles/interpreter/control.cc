#include "oracles/interpreter/call_depth.h"
#include "oracles/interpreter/machine.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace nestfuzz::interpreter {

inline bool Machine::dispatch(const Instruction &instruction) {
  switch (instruction.opcode) {
  case Opcode::Constant:
  case Opcode::Undefined:
    runConstant(instruction);
    return true;
  case Opcode::Scalar:
    return runScalar(instruction);
  case Opcode::Select:
    return runSelect(instruction);
  case Opcode::Shuffle:
    runShuffle(instruction);
    return true;
  case Opcode::Reduce:
    return runReduce(instruction);
  case Opcode::AffineMin:
  case Opcode::AffineMax:
  case Opcode::AffineTest:
    return runAffine(instruction);
  case Opcode::Assume: {

    const Lane &holds = *lanes(instruction.operands[0]);
    return decide(holds) && (holds.bits || failMisfit("its precondition is false", lastMisfit));
  }
  case Opcode::Promise:
    return runPromise(instruction);
  case Opcode::For:
    return runFor(instruction);
  case Opcode::Parallel:
    return instruction.has(kernel::kWorkgroup) ? runWorkgroup(instruction)
                                               : runParallel(instruction);
  case Opcode::If: {
    const Lane &condition = *lanes(instruction.operands[0]);
    return decide(condition) && runOnce(instruction, instruction.regions[condition.bits ? 0 : 1]);
  }
  case Opcode::Scope: {
    size_t outer = stack.size();
    return runOnce(instruction, instruction.regions[0]) &&
           (!instruction.has(kernel::kStack) || leaveScope(outer));
  }
  case Opcode::While:
    return runWhile(instruction);
  case Opcode::Yield:
  case Opcode::Branch:
  case Opcode::CondBranch:
    return true;
  case Opcode::Call:
    return runCall(instruction);
  case Opcode::Opaque:
    return runOpaque(instruction);
  case Opcode::Abort:
    return fail(FaultKind::Abort, "an assertion fails");
  case Opcode::Alloc:
    return runAlloc(instruction);
  case Opcode::Free:
    return runFree(instruction);
  case Opcode::Global:
    llvm::copy(globalViews[kernel::Reference{instruction}.index()], lanes(instruction.results[0]));
    return true;
  case Opcode::Load:
  case Opcode::Store:
    return runAccess(instruction);
  case Opcode::VectorLoad:
  case Opcode::VectorStore:
    return runVectorAccess(instruction);
  case Opcode::Subview:
    return runSubview(instruction);
  case Opcode::Reinterpret:
    return runReinterpret(instruction);
  case Opcode::Cast:
    runCast(instruction);
    return true;
  case Opcode::Regroup:
    runRegroup(instruction);
    return true;
  case Opcode::Describe:
    return runDescribe(instruction);
  case Opcode::Copy:
    return runCopy(instruction);
  case Opcode::Fill:
    return runFill(instruction);
  case Opcode::DmaStart:
    return runDmaStart(instruction);
  case Opcode::DmaWait:
    return runDmaWait(instruction);
  case Opcode::WaitTokens:
    return performAfterTokens(instruction, 0, nullptr);
  case Opcode::DeviceData:
    return runDeviceData(instruction);
  case Opcode::WaitQueues:
    return runWaitQueues(instruction);
  case Opcode::Launch:
    return performAfterTokens(instruction, 0,
                              [&] { return runRegion(instruction.regions[0]) != nullptr; });
  case Opcode::Spawn:
    return runSpawn(instruction);
  case Opcode::Await:
    return awaitTask(instruction.operands[0]);
  case Opcode::Group:
    return runGroup(instruction);
  case Opcode::Enlist:
    return runEnlist(instruction);
  case Opcode::Barrier:
    return fail(FaultKind::Unsupported,
                "a barrier is outside a launch, or in a call, a while loop or a graph of blocks");
  }
  llvm_unreachable("unknown opcode");
}

bool Machine::dispatchTraced(const Instruction &instruction) {
  StepId id = currentStep = run.trace.steps.size();
  Step &step = run.trace.steps.emplace_back(Step{&instruction, parentStep});
  step.firstAccess = run.trace.accesses.size();
  for (ValueId operand : instruction.operands)
    step.inputs.push_back(makers[operand]);
  kernel::forEachAffineValue(instruction,
                             [&](ValueId value) { step.inputs.push_back(makers[value]); });
  // Values that a region or a callee hands back keep their own makers.
  for (ValueId result : instruction.results)
    makers[result] = id;
  llvm::SaveAndRestore inside(parentStep, id);
  if (!dispatch(instruction))
    return false;
  if (!instruction.results.empty())
    run.trace.steps[id].value = *lanes(instruction.results[0]);
  return true;
}

bool Machine::runInstruction(const Instruction &instruction) {
  current = &instruction;
  now = run.steps + 1;
  ++run.executions[instruction.op];
  return spend(1) && (options.trace ? dispatchTraced(instruction) : dispatch(instruction));
}

const Instruction *Machine::runBlock(const kernel::Block &block) {
  for (const Instruction &instruction : block.instructions) {
    if (!runInstruction(instruction))
      return nullptr;
    if (instruction.is(kernel::kTerminator))
      return &instruction;
  }
  fail(FaultKind::Unsupported, "a block has no terminator");
  return nullptr;
}

const Instruction *Machine::runRegion(const kernel::Region &region) {
  const Instruction *terminator = runBlock(region.blocks.front());
  Checkpoint checkpoint = firstCheckpoint();
  while (terminator && terminator->opcode != Opcode::Yield) {
    kernel::Jump jump{*terminator};
    if (jump.isConditional() && !decide(*lanes(jump.condition())))
      return nullptr;
    bool isFirst = !jump.isConditional() || lanes(jump.condition())->bits;
    const kernel::Block &next = region.blocks[jump.target(isFirst)];
    move(jump.arguments(isFirst), next.arguments);
    terminator = checkProgress(checkpoint, next) ? runBlock(next) : nullptr;
  }
  return terminator;
}

void Machine::move(llvm::ArrayRef<ValueId> from, llvm::ArrayRef<ValueId> to) {
  if (from.empty())
    return;
  // A loop may yield its own arguments in another order.
  llvm::SmallVector<Lane, 16> moving;
  for (ValueId value : from)
    moving.append(lanes(value), lanes(value) + slots[value].size);
  const Lane *next = moving.data();
  for (ValueId value : to) {
    std::copy_n(next, slots[value].size, lanes(value));
    next += slots[value].size;
  }
  if (!options.trace)
    return;
  auto movingMakers = llvm::map_to_vector(from, [&](ValueId value) { return makers[value]; });
  for (auto [value, maker] : llvm::zip(to, movingMakers))
    makers[value] = maker;
}

bool Machine::runOnce(const Instruction &instruction, const kernel::Region &region) {
  if (region.blocks.empty())
    return true;
  const Instruction *yield = runRegion(region);
  if (yield)
    move(yield->operands, instruction.results);
  return yield != nullptr;
}

bool Machine::runWhile(const Instruction &loop) {
  Checkpoint checkpoint = firstCheckpoint();
  for (const Instruction *source = &loop; source; source = runRegion(loop.regions[1])) {
    move(source->operands, loop.regions[0].blocks[0].arguments);
    current = &loop;
    if (!checkProgress(checkpoint, loop.regions[0].blocks[0]))
      return false;
    const Instruction *test = runRegion(loop.regions[0]);
    if (!test || !decide(*lanes(test->operands[0])))
      return false;
    llvm::ArrayRef<ValueId> values = llvm::ArrayRef(test->operands).drop_front();
    if (!lanes(test->operands[0])->bits) {
      move(values, loop.results);
      return true;
    }
    ++run.trips[loop.op];
    move(values, loop.regions[1].blocks[0].arguments);
  }
  return false;
}

void Machine::freeStack(size_t keep) {
  while (stack.size() > keep)
    retire(stack.pop_back_val());
}

bool Machine::releaseStack(size_t keep) {
  for (size_t next = keep; next < stack.size(); ++next)
    if (!touchAll(stack[next], AccessKind::Free))
      return false;
  freeStack(keep);
  return true;
}

bool Machine::runCall(const Instruction &call) {
  if (callDepth == kMaxCallDepth)
    return fail(FaultKind::Limit, "calls nest deeper than the limit of " + llvm::Twine(callDepth));
  const kernel::Function &callee = program.functions[kernel::Reference{call}.index()];
  const Layout::Frame &calleeLayout = layout.frames[kernel::Reference{call}.index()];
  if (!spend(calleeLayout.size / 16))
    return false;
  llvm::SmallVector<Lane, 32> calleeFrame(calleeLayout.size);
  std::vector<StepId> calleeMakers(options.trace ? callee.valueTypes.size() : 0, kNoStep);
  for (auto [operand, argument] : llvm::zip(call.operands, callee.arguments())) {
    std::copy_n(lanes(operand), slots[operand].size,
                &calleeFrame[calleeLayout.slots[argument].offset]);
    if (options.trace)
      calleeMakers[argument] = makers[operand];
  }
  const Instruction *yield = nullptr;
  size_t callerStack = stack.size();
  {
    llvm::SaveAndRestore depth(callDepth, callDepth + 1);
    llvm::SaveAndRestore inFunction(function, &callee);
    llvm::SaveAndRestore inSlots(slots, calleeLayout.slots.data());
    llvm::SaveAndRestore inFrame(frame, calleeFrame.data());
    llvm::SaveAndRestore inMakers(makers, calleeMakers.data());
    yield = runRegion(callee.body);
  }
  if (!yield)
    return false;
  for (auto [returned, result] : llvm::zip(yield->operands, call.results)) {
    std::copy_n(&calleeFrame[calleeLayout.slots[returned].offset], slots[result].size,
                lanes(result));
    if (options.trace)
      makers[result] = calleeMakers[returned];
  }
  return leaveScope(callerStack);
}

} // namespace nestfuzz::interpreter
