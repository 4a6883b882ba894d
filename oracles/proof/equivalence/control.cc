#include "oracles/proof/equivalence/encoder.h"

#include "llvm/Support/SaveAndRestore.h"

namespace nestfuzz::equivalence {
namespace {

constexpr unsigned kMaxDepth = 48;

unsigned deeper(unsigned depth) {
  if (depth == kMaxDepth)
    throw GiveUp{"recursion, or a loop made of branches, goes too deep"};
  return depth + 1;
}

} // namespace

Values Encoder::valuesOf(llvm::ArrayRef<ValueId> ids) const {
  Values values;
  for (ValueId id : ids)
    values.push_back(frame[id]);
  return values;
}

void Encoder::bind(llvm::ArrayRef<ValueId> ids, Yielded values) {
  if (!values) {
    guard = Term::False;
    return;
  }
  for (auto [id, value] : llvm::zip(ids, *values))
    frame[id] = std::move(value);
}

void Encoder::dispatch(const Instruction &instruction) {
  switch (instruction.opcode) {
  case Opcode::Constant:
  case Opcode::Undefined:
    return runConstant(instruction);
  case Opcode::Scalar:
    return runScalar(instruction);
  case Opcode::Select:
    return runSelect(instruction);
  case Opcode::Shuffle:
    return runShuffle(instruction);
  case Opcode::Reduce:
    return runReduce(instruction);
  case Opcode::AffineMin:
  case Opcode::AffineMax:
  case Opcode::AffineTest:
    return runAffine(instruction);
  case Opcode::Assume:
    return fail(!decideTruth(instruction.operands[0]));
  case Opcode::Promise:
    return runPromise(instruction);
  case Opcode::For:
    return runFor(instruction);
  case Opcode::Parallel:
    return runParallel(instruction);
  case Opcode::If:
    return runIf(instruction);
  case Opcode::Scope:
    return bind(instruction.results, instruction.has(kernel::kStack)
                                         ? runScope(instruction.regions[0])
                                         : runRegion(instruction.regions[0]));
  case Opcode::While:
    return runWhile(instruction);
  case Opcode::Yield:
  case Opcode::Branch:
  case Opcode::CondBranch:
    return;
  case Opcode::Call:
    return runCall(instruction);
  case Opcode::Opaque:
    return runOpaque(instruction);
  case Opcode::Abort:
    behaviour.isAlive = terms.both(behaviour.isAlive, !std::exchange(guard, Term::False));
    return;
  case Opcode::Alloc:
    return runAlloc(instruction);
  case Opcode::Free:
    return runFree(instruction);
  case Opcode::Global:
    frame[instruction.results[0]].views = {globalViews[kernel::Reference{instruction}.index()]};
    return;
  case Opcode::Load:
  case Opcode::Store:
    return runAccess(instruction);
  case Opcode::VectorLoad:
  case Opcode::VectorStore:
    return runVectorAccess(instruction);
  case Opcode::Subview:
  case Opcode::Reinterpret:
  case Opcode::Cast:
  case Opcode::Regroup:
    return runView(instruction);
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
  case Opcode::Spawn:
  case Opcode::Await:
  case Opcode::Group:
  case Opcode::Enlist:
  case Opcode::Barrier:
    throw GiveUp{"Z3 has no model of tasks, barriers and launches with tokens"};
  }
}

Encoder::Yielded Encoder::runRegion(const kernel::Region &region, size_t block) {
  if (region.blocks.empty())
    return Values();
  while (true) {
    for (const Instruction &instruction : region.blocks[block].instructions) {
      problem.spend(1);
      current = &instruction;
      dispatch(instruction);
      if (guard == Term::False)
        return std::nullopt;
    }
    const Instruction &last = region.blocks[block].instructions.back();
    if (last.opcode == Opcode::Yield)
      return valuesOf(last.operands);
    kernel::Jump jump{last};
    auto enter = [&](bool isFirst) {
      size_t next = jump.target(isFirst);
      bind(region.blocks[next].arguments, valuesOf(jump.arguments(isFirst)));
      return next;
    };
    Term condition = jump.isConditional() ? decideTruth(jump.condition()) : Term::True;
    if (condition == Term::True || condition == Term::False) {
      block = enter(condition == Term::True);
      continue;
    }
    // Each side runs on to the end of the region, and may redefine values on its way.
    llvm::SaveAndRestore nesting(depth, deeper(depth));
    problem.spend(frame.size());
    return fork(condition, [&, start = frame](bool isFirst) {
      frame = start;
      return runRegion(region, enter(isFirst));
    });
  }
}

Encoder::Yielded Encoder::fork(Term condition, llvm::function_ref<Yielded(bool)> side) {
  Yielded first, second;
  under(condition, [&] { first = side(true); });
  under(!condition, [&] { second = side(false); });
  if (first && second)
    return choose(terms, condition, *first, *second);
  if (!first && !second)
    guard = Term::False;
  return first ? first : second;
}

void Encoder::runIf(const Instruction &instruction) {
  bind(instruction.results, fork(decideTruth(instruction.operands[0]), [&](bool holds) {
         return runRegion(instruction.regions[holds ? 0 : 1]);
       }));
}

Encoder::Yielded Encoder::runScope(const kernel::Region &region) {
  size_t outer = stack.size();
  Yielded values = runRegion(region);
  freeStack(outer);
  return values;
}

void Encoder::freeStack(size_t keep) {
  for (; stack.size() > keep; stack.pop_back())
    under(stack.back().second, [&] { release(stack.back().first); });
}

void Encoder::runCall(const Instruction &call) {
  const kernel::Function &callee = program.functions[kernel::Reference{call}.index()];
  problem.spend(callee.valueTypes.size() / 4);
  Yielded values = valuesOf(call.operands);

  std::vector<Value> callerFrame =
      std::exchange(frame, std::vector<Value>(callee.valueTypes.size()));
  {
    llvm::SaveAndRestore nesting(depth, deeper(depth));
    llvm::SaveAndRestore inCallee(function, &callee);
    bind(callee.arguments(), values);
    values = runScope(callee.body);
  }
  frame = std::move(callerFrame);
  bind(call.results, values);
}

} // namespace nestfuzz::equivalence
