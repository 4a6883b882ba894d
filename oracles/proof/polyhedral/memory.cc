// Buffers and their lifetimes, for a model by cell.
#include "oracles/proof/polyhedral/extractor.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace nestfuzz::polyhedral {
namespace {

using Kind = Node::Kind;
using kernel::kDynamic;
using kernel::Opcode;

/// Whether different subscripts are different cells. That dynamic strides keep them apart is
/// assumed of every argument, and is possible only outside the static ones.
bool keepsElementsApart(const kernel::Type &type) {
  auto order = llvm::to_vector(llvm::reverse(llvm::seq(type.strides.size())));
  if (!llvm::is_contained(type.strides, kDynamic))
    llvm::stable_sort(order, [&](size_t a, size_t b) { return type.strides[a] < type.strides[b]; });
  std::optional<int64_t> extent = 1;
  for (size_t dimension : order) {
    int64_t size = type.shape[dimension], stride = type.strides[dimension];
    if (size == 0 || size == 1)
      continue;
    if (stride != kDynamic && (!extent || stride < *extent))
      return false;
    extent = stride == kDynamic || size == kDynamic
                 ? std::nullopt
                 : llvm::checkedMulAdd(size - 1, stride, *extent);
  }
  return type.offset >= 0 || type.offset == kDynamic;
}

} // namespace

BufferId Extractor::addBuffer(NodeId initial, Storage storage) {
  if (memory == Memory::ByCell && storage.type &&
      (storage.sizes.size() >= kMaxRank || !keepsElementsApart(*storage.type)))
    throw GiveUp{"the elements of a buffer may overlap"};
  storage.place = here;
  model.buffers.push_back(
      {.initial = initial, .isVariable = !storage.type, .outerCoordinates = depth()});
  storages.push_back(std::move(storage));
  return model.buffers.size() - 1;
}

BufferId Extractor::addVariable(NodeId initial) { return addBuffer(initial, {}); }

Extractor::View Extractor::wholeView(BufferId buffer) {
  const kernel::Type &type = *storages[buffer].type;
  View view{buffer, storages[buffer].sizes};
  if (memory == Memory::InOrder)
    return view;
  auto known = [&](int64_t field) { return field == kDynamic ? kNone : index(field); };
  view.offset = known(type.offset);
  view.strides.resize(view.sizes.size());
  NodeId dense = index(1);
  for (size_t dimension = view.sizes.size(); dimension-- > 0;) {
    view.strides[dimension] = type.strides.empty() ? dense : known(type.strides[dimension]);
    dense = product(dense, view.sizes[dimension]);
  }
  for (uint32_t dimension = 0; dimension < view.sizes.size(); ++dimension)
    view.axes.push_back({index(0), index(1), dimension});
  return view;
}

void Extractor::addOuterBuffers() {
  for (auto [id, outer] : llvm::enumerate(symbols.buffers)) {
    Storage storage{.type = outer.type, .isConstant = outer.global && outer.global->isConstant};
    for (auto [dimension, size] : llvm::enumerate(outer.type->shape))
      storage.sizes.push_back(
          size != kDynamic ? index(size)
                           : addPure({.kind = Kind::Size,
                                      .type = kIndex,
                                      .label = {outer.position, static_cast<int64_t>(dimension)},
                                      .magnitude = INT32_MAX}));
    model.places.push_back({isl.universe(storage.sizes.size() + (outer.type->lanes > 1 ? 1 : 0))});
    NodeId input = add({Kind::Input, outer.type->scalar, kTop, {static_cast<int64_t>(id)}});
    model.nodes[input].place = model.places.size() - 1;
    addBuffer(input, std::move(storage));
  }
}

void Extractor::runAlloc(const Instruction &instruction) {
  const kernel::Type &type = typeOf(instruction.results[0]);
  Storage storage{.type = &type,
                  .sizes = expressions(kernel::Alloc{instruction}.sizes()),
                  .isHeap = !instruction.has(kernel::kStack)};
  for (NodeId size : storage.sizes)
    undefinedIf(decide(size, "a size").value < isl.constant(depth(), 0));
  BufferId buffer = addBuffer(addPure({Kind::Uninitialised, type.scalar}), std::move(storage));
  model.buffers[buffer].allocation = &instruction;
  if (instruction.has(kernel::kStack))
    stack.push_back(buffer);
  frame[instruction.results[0]] = {.view = wholeView(buffer)};
}

void Extractor::runFree(const Instruction &instruction) {
  const View &view = viewOf(instruction.operands[0]);
  Storage &storage = storages[view.buffer];
  if (!storage.isHeap || storage.isDead || storage.place != here || !view.isWhole ||
      view.isValid != kNone)
    refuse(instruction);
  storage.isDead = true;
}

void Extractor::runByCell(const Instruction &instruction, const Instruction *next) {
  if (instruction.has(kernel::kAsync))
    refuse(instruction);
  kernel::Access access{instruction};
  auto giveView = [&](View view) { frame[instruction.results[0]] = {.view = std::move(view)}; };
  switch (instruction.opcode) {
  case Opcode::Load:
    frame[access.value()] = {load(viewOf(access.memref()), expressions(access.subscripts()))};
    return;
  case Opcode::Store:
    return store(viewOf(access.memref()), expressions(access.subscripts()),
                 frame[access.value()].lanes);
  case Opcode::VectorLoad:
  case Opcode::VectorStore:
    return runVectorAccess(instruction);
  case Opcode::Alloc:
    return instruction.operands.empty() ? runAlloc(instruction) : refuse(instruction);
  case Opcode::Free:
    return instruction.operands.size() == 1 ? runFree(instruction) : refuse(instruction);
  case Opcode::Global:
    return giveView(
        wholeView(symbols.bufferOf(program.globals[kernel::Reference{instruction}.index()])));
  case Opcode::Subview:
    return giveView(subview(instruction));
  case Opcode::Reinterpret:
    return giveView(reinterpreted(instruction));
  case Opcode::Cast:
    return giveView(cast(instruction));
  case Opcode::Promise: {
    View view = viewOf(instruction.operands[0]);
    view.isValid = both(view.isValid, only(instruction.operands[1]));
    return giveView(std::move(view));
  }
  case Opcode::Describe:
    if (std::optional<NodeId> field = describe(instruction))
      return bind(instruction.results, {{{*field}}});
    break;
  case Opcode::Assume:
    return undefinedUnless(only(instruction.operands[0]), "a precondition");
  case Opcode::Copy:
    return instruction.operands.size() == 2 ? runCopy(instruction) : refuse(instruction);
  case Opcode::DmaStart:
    return runDma(instruction, next);
  case Opcode::DmaWait:
    return std::exchange(awaited, nullptr) == &instruction ? void() : refuse(instruction);
  case Opcode::Opaque:
    return runEvent(instruction);
  case Opcode::Abort:
    // Outside all loops, what follows in the text is what follows in time.
    if (depth() > 0 || place().guard != kNone)
      break;
    model.aborts = either(model.aborts, sizesOf(place().domain));
    return runEffect(instruction);
  default:
    break;
  }
  refuse(instruction);
}

} // namespace nestfuzz::polyhedral
