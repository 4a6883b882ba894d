#include "oracles/diagnosis/origins.h"

namespace nestfuzz::diagnosis {
namespace {

using kernel::Opcode;

llvm::SmallVector<Stamp, 4> loopsAround(const kernel::Program &program, kernel::OpId op) {
  llvm::SmallVector<Stamp, 4> loops;
  while ((op = program.ops[op].parent) != kernel::kNoOp)
    if (program.ops[op].isLoop)
      loops.push_back(program.ops[op].stamp);
  return loops;
}

} // namespace

llvm::StringRef roleOf(const Instruction &instruction) {
  switch (instruction.opcode) {
  case Opcode::Load:
  case Opcode::VectorLoad:
    return "load";
  case Opcode::Store:
  case Opcode::VectorStore:
    return "store";
  case Opcode::Alloc:
    return "alloc";
  case Opcode::Free:
    return "free";
  case Opcode::Copy:
  case Opcode::Fill:
  case Opcode::DeviceData:
    return "copy";
  case Opcode::DmaStart:
    return "dma";
  case Opcode::DmaWait:
  case Opcode::WaitTokens:
  case Opcode::WaitQueues:
  case Opcode::Await:
  case Opcode::Barrier:
    return "wait";
  case Opcode::Call:
  case Opcode::Opaque:
  case Opcode::Abort:
  case Opcode::Launch:
  case Opcode::Spawn:
    return "call";
  case Opcode::Subview:
  case Opcode::Reinterpret:
  case Opcode::Cast:
  case Opcode::Regroup:
  case Opcode::Describe:
  case Opcode::Global:
    return "view";
  case Opcode::AffineMin:
  case Opcode::AffineMax:
  case Opcode::AffineTest:
  case Opcode::Assume:
  case Opcode::Promise:
    return "affine-expression";
  case Opcode::For:
  case Opcode::Parallel:
  case Opcode::While:
    return "loop";
  case Opcode::If:
  case Opcode::CondBranch:
    return "branch";
  case Opcode::Yield:
    return "return";
  default:
    return instruction.opcode == Opcode::Scalar && kernel::isDivision(instruction.scalarOp)
               ? "division"
               : "arithmetic";
  }
}

const interpreter::Access *Side::lastWrite(interpreter::AllocationId allocation,
                                           int64_t cell) const {
  for (const interpreter::Access &access : llvm::reverse(run.trace.accesses))
    if (access.kind == interpreter::AccessKind::Write && access.allocation == allocation &&
        access.cell == cell)
      return &access;
  return nullptr;
}

StepId Side::lastStepOf(kernel::OpId op, interpreter::AllocationId allocation, int64_t cell) const {
  for (const interpreter::Access &access : llvm::reverse(run.trace.accesses))
    if (access.allocation == allocation && access.cell == cell && instruction(access.step).op == op)
      return access.step;
  for (StepId id = run.trace.steps.size(); id-- > 0;)
    if (instruction(id).op == op)
      return id;
  return kNoStep;
}

Origins::Origins(const kernel::Program &before, const kernel::Program &after)
    : before(before), onlyMotion(before.ops.size() == after.ops.size()) {
  for (auto [id, op] : llvm::enumerate(before.ops))
    if (op.stamp != kernel::kNoStamp)
      originals.try_emplace(op.stamp, Original{static_cast<kernel::OpId>(id)});
  for (const kernel::Function &function : before.functions) {
    kernel::walk(function.body, [&](const Instruction &instruction) {
      auto found = originals.find(before.ops[instruction.op].stamp);
      if (found == originals.end() ||
          !(instruction.is(kernel::kAccess) || instruction.is(kernel::kEffect)))
        return;
      found->second.function = &function;
      found->second.access = &instruction;
    });
  }
  for (auto [id, op] : llvm::enumerate(after.ops)) {
    // Custom form leaves these out, so they come back from a tool without their stamps.
    if (op.name.ends_with(".yield"))
      continue;
    if (!isInherited(op) || originals[op.stamp].isKept) {
      onlyMotion = false;
      continue;
    }
    Original &original = originals[op.stamp];
    original.isKept = true;
    llvm::SmallVector<Stamp, 4> kept = loopsAround(after, id);
    llvm::SmallVector<Stamp, 4> former = loopsAround(before, original.op);
    for (Stamp loop : former)
      if (!llvm::is_contained(kept, loop))
        original.loopsLeft.push_back(loop);
    onlyMotion &= former.size() == kept.size() + original.loopsLeft.size();
  }
}

const Origins::Original *Origins::find(Stamp stamp) const {
  auto found = originals.find(stamp);
  return found == originals.end() ? nullptr : &found->second;
}

llvm::ArrayRef<Stamp> Origins::loopsLeft(Stamp stamp) const {
  const Original *original = find(stamp);
  return original ? llvm::ArrayRef(original->loopsLeft) : llvm::ArrayRef<Stamp>();
}

bool Origins::hasLostBranch(Stamp stamp) const {
  const Original *original = find(stamp);
  kernel::OpId parent = original ? before.ops[original->op].parent : kernel::kNoOp;
  const Original *branch = parent == kernel::kNoOp ? nullptr : find(before.ops[parent].stamp);
  return branch && !branch->isKept && before.ops[parent].name.ends_with(".if");
}

bool Origins::isInherited(const kernel::SourceOp &op) const {
  const Original *original = find(op.stamp);
  return original && before.ops[original->op].name == op.name;
}

llvm::SmallVector<kernel::ValueId> Origins::memrefsOf(const Original &original) const {
  return llvm::to_vector(llvm::make_filter_range(original.access->operands, [&](auto operand) {
    return before.typeOf(*original.function, operand).kind == kernel::TypeKind::MemRef;
  }));
}

uint64_t Origins::globalsOf(const Original &original) const {
  uint64_t globals = 0;
  kernel::walk(original.function->body, [&](const Instruction &instruction) {
    if (instruction.opcode == Opcode::Global &&
        llvm::is_contained(original.access->operands, instruction.results[0]))
      globals |= uint64_t{1} << kernel::Reference{instruction}.index() % 64;
  });
  return globals;
}

Origins::Relation Origins::relate(Stamp first, Stamp second) const {
  Relation relation;
  llvm::SmallVector<const Original *, 2> pair;
  for (Stamp stamp : {first, second}) {
    const Original *original = find(stamp);
    if (!original || !original->access)
      continue;
    pair.push_back(original);
    const Instruction &access = *original->access;
    // The names of unregistered ops are the user's, and all mean the same to a pass.
    llvm::StringRef name = before.ops[original->op].name;
    if (!access.has(kernel::kAffine))
      relation.otherOp = access.opcode == Opcode::Opaque ? "func.call" : name;
  }
  if (pair.size() < 2)
    return relation;
  if (pair[0]->function != pair[1]->function) {
    relation.otherOp = "func.call";
    return relation;
  }
  llvm::SmallVector<kernel::ValueId> others = memrefsOf(*pair[1]);
  relation.isAlias = llvm::none_of(memrefsOf(*pair[0]),
                                   [&](auto memref) { return llvm::is_contained(others, memref); });
  // An opaque call reaches a global through no value at all.
  for (auto [call, other] : {std::pair(pair[0], pair[1]), std::pair(pair[1], pair[0])})
    if (call->access->opcode == Opcode::Opaque && (globalsOf(*call) & globalsOf(*other)) != 0)
      relation.isAlias = false;
  return relation;
}

bool isNewBuffer(const Side &after, const Origins &origins, interpreter::AllocationId id) {
  const interpreter::Allocation &allocation = after.run.allocations[id];
  return allocation.origin > interpreter::Allocation::Origin::Global &&
         !origins.isInherited(after.program.ops[allocation.source]);
}

Explanation Origins::describeConflict(llvm::StringRef name, Stamp first, Stamp second,
                                      llvm::StringRef text) const {
  Relation relation = relate(first, second);
  Explanation explanation{.signature = name.str(),
                          .caveat = relation.isAlias ? Caveat::Aliasing : Caveat::None,
                          .notes = {{{first}, text.str()}},
                          // A wrong bound loses a write too.
                          .isIllegal =
                              name != "write-lost" || !find(first) || !find(first)->isKept};
  if (second != kernel::kNoStamp && second != first)
    explanation.notes.push_back({{second}, "this touches the same cell"});
  return explanation;
}

} // namespace nestfuzz::diagnosis
