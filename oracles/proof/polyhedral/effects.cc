// What is not interpreted. Each effect gives a new world from the old one, so two programs that end
// in the same world did the same effects, on the same operands and in the same order.
#include "oracles/proof/polyhedral/extractor.h"

#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::polyhedral {
namespace {

using kernel::Opcode;
using kernel::TypeKind;

std::string describeType(const kernel::Type &type) {
  // A new field of Type must be weighed here.
  const auto &[kind, scalar, lanes, shape, strides, offset, memorySpace, otherParameters, isTensor,
               holdsViews] = type;
  return llvm::formatv("<{0} {1} {2} {3} [{4}] [{5}] {6} {7} {8} {9} {10}>", static_cast<int>(kind),
                       static_cast<int>(scalar.kind), int{scalar.width}, lanes,
                       llvm::iterator_range(shape), llvm::iterator_range(strides), offset,
                       memorySpace, otherParameters, isTensor, holdsViews);
}

} // namespace

NodeId Extractor::uninterpreted(llvm::StringRef name, kernel::ScalarType type,
                                llvm::ArrayRef<NodeId> operands) {
  Node node{Node::Kind::Uninterpreted, type, kTop, {symbols.intern(name)}};
  node.operands.assign(operands.begin(), operands.end());
  return addPure(std::move(node));
}

NodeId Extractor::affectWorld(llvm::StringRef name, llvm::ArrayRef<NodeId> operands) {
  Nodes all = {newWorld != kNone ? newWorld : loadAt(world, cellsAt(world, {})), guard()};
  llvm::append_range(all, operands);
  return newWorld = uninterpreted(name, kHandle, all);
}

void Extractor::mark(llvm::StringRef name) {
  if (memory == Memory::InOrder)
    affectWorld(name);
}

void Extractor::trap(NodeId node) {
  if (memory == Memory::InOrder)
    affectWorld("trap", node);
  else
    model.traps.push_back(node);
}

bool Extractor::isInParallel() const {
  return llvm::any_of(place().loops, [&](LoopId loop) { return model.loops[loop].isParallel; });
}

std::string Extractor::describeEffect(const Instruction &instruction) const {
  // A new field of Instruction must be weighed here.
  const auto &[opcode, scalarOp, flags, op, operands, results, exprs, ints, reductions, regions] =
      instruction;
  std::string text =
      llvm::formatv("{0} {1} {2} {3} {4} ", static_cast<int>(opcode), flags & ~kernel::kAffine,
                    operands.size(), exprs.size(), isInParallel());
  for (kernel::ValueId value : llvm::concat<const kernel::ValueId>(operands, results))
    text += describeType(typeOf(value));
  if (opcode == Opcode::Opaque)
    return text + program.eventNames[kernel::Reference{instruction}.index()];
  return text + llvm::formatv("{0}", llvm::iterator_range(ints)).str();
}

void Extractor::runEffect(const Instruction &instruction) {
  Nodes operands = expressions(instruction.exprs);
  for (kernel::ValueId operand : instruction.operands)
    operands.append(frame[operand].lanes);
  NodeId effect = affectWorld(describeEffect(instruction), operands);
  unsigned part = 0;
  for (kernel::ValueId result : instruction.results) {
    const kernel::Type &type = typeOf(result);
    bool isLanes = type.kind == TypeKind::Lanes;
    frame[result] = {};
    for (uint32_t lane = 0; lane < (isLanes ? type.lanes : 1); ++lane)
      frame[result].lanes.push_back(uninterpreted("result " + std::to_string(part++),
                                                  isLanes ? type.scalar : kHandle, effect));
  }
  if (instruction.opcode == Opcode::Alloc)
    frame[instruction.results[0]].view =
        View{.sizes = Nodes(llvm::ArrayRef(operands).take_front(instruction.exprs.size()))};
}

/// Among cells, only an event that can reach none of them.
void Extractor::runEvent(const Instruction &instruction) {
  for (kernel::ValueId value :
       llvm::concat<const kernel::ValueId>(instruction.operands, instruction.results))
    if (typeOf(value).kind != TypeKind::Lanes)
      refuse(instruction);
  runEffect(instruction);
}

void Extractor::runInOrder(const Instruction &instruction) {
  switch (instruction.opcode) {
  case Opcode::Global: {
    const kernel::Global &global = program.globals[kernel::Reference{instruction}.index()];
    frame[instruction.results[0]] = {{uninterpreted("global " + global.name, kHandle, {})},
                                     wholeView(symbols.bufferOf(global))};
    return;
  }
  case Opcode::Describe:
    if (std::optional<NodeId> field = describe(instruction))
      return bind(instruction.results, {{{*field}}});
    return runEffect(instruction);
  case Opcode::Alloc:
    // It dies with its iteration, which is no effect.
    if (instruction.has(kernel::kStack) && depth() > 0)
      refuse(instruction);
    return runEffect(instruction);
  case Opcode::Abort:
    mayAbort = true;
    return runEffect(instruction);
    // clang-format off
  case Opcode::Select: case Opcode::Promise: case Opcode::Assume: case Opcode::Opaque:
  case Opcode::Free: case Opcode::Load: case Opcode::Store: case Opcode::VectorLoad:
  case Opcode::VectorStore: case Opcode::Subview: case Opcode::Reinterpret: case Opcode::Cast:
  case Opcode::Copy: case Opcode::Fill: case Opcode::DmaStart: case Opcode::DmaWait:
  case Opcode::WaitTokens: case Opcode::DeviceData: case Opcode::WaitQueues:
    // clang-format on
    return runEffect(instruction);
  default:
    refuse(instruction);
  }
}

} // namespace nestfuzz::polyhedral
