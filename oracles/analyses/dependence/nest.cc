#include "oracles/analyses/dependence/nest.h"

#include "llvm/ADT/SetVector.h"

namespace nestfuzz::dependence {

using kernel::Instruction;
using kernel::Opcode;
using kernel::ValueId;

Nest::Nest(const kernel::Program &program)
    : program(program), scopes(1), definitions(program.entry().valueTypes.size()),
      roots(definitions.size()) {
  visit(program.entry().body, 0);
}

ScopeId Nest::addScope(Scope scope) {
  scope.loops = scopes[scope.parent].loops;
  if (scope.kind == Scope::Kind::Loop || scope.kind == Scope::Kind::Irregular)
    scope.loops.push_back(scopes.size());
  scopes.push_back(std::move(scope));
  return scopes.size() - 1;
}

void Nest::visit(const kernel::Region &region, ScopeId scope) {
  for (auto [index, block] : llvm::enumerate(region.blocks)) {
    // The later blocks share a scope, since each may use what another defines.
    if (index == 1)
      scope = addScope({Scope::Kind::Irregular, scope});
    for (auto [position, argument] : llvm::enumerate(block.arguments))
      definitions[argument] = {nullptr, static_cast<unsigned>(position), scope};
    for (const Instruction &instruction : block.instructions)
      visit(instruction, scope);
  }
}

void Nest::visit(const Instruction &instruction, ScopeId scope) {
  for (auto [position, result] : llvm::enumerate(instruction.results))
    definitions[result] = {&instruction, static_cast<unsigned>(position), scope};
  addSites(instruction, scope);
  if (instruction.opcode == Opcode::Parallel) {
    llvm::ArrayRef<ValueId> inductions = instruction.regions[0].blocks[0].arguments;
    for (unsigned dimension = 0; dimension < inductions.size(); ++dimension) {
      scope = addScope({Scope::Kind::Loop, scope, &instruction, dimension});
      definitions[inductions[dimension]] = {nullptr, dimension, scope};
    }
    for (const Instruction &inner : instruction.regions[0].blocks[0].instructions)
      visit(inner, scope);
    return;
  }
  Scope::Kind kind = instruction.opcode == Opcode::For     ? Scope::Kind::Loop
                     : instruction.opcode == Opcode::If    ? Scope::Kind::Branch
                     : instruction.opcode == Opcode::While ? Scope::Kind::Irregular
                                                           : Scope::Kind::Plain;
  for (auto [position, region] : llvm::enumerate(instruction.regions))
    visit(region, addScope({kind, scope, &instruction, static_cast<unsigned>(position)}));
}

void Nest::addSites(const Instruction &instruction, ScopeId scope) {
  switch (instruction.opcode) {
  case Opcode::Load:
  case Opcode::VectorLoad:
    return sites.push_back({&instruction, scope, 0, /*isWrite=*/false});
  case Opcode::Store:
  case Opcode::VectorStore:
  case Opcode::Fill:
    return sites.push_back({&instruction, scope, 0, /*isWrite=*/true});
  case Opcode::Copy:
  case Opcode::DmaStart:
    sites.push_back({&instruction, scope, 0, /*isWrite=*/false});
    return sites.push_back({&instruction, scope, 1, /*isWrite=*/true});
  default:
    return;
  }
}

std::optional<ScopeId> Nest::carrierOf(ValueId value) const {
  const Definition &definition = definitions[value];
  if (definition.instruction) {
    if (definition.instruction->opcode != Opcode::For)
      return std::nullopt;
    return definitions[definition.instruction->regions[0].blocks[0].arguments[0]].scope;
  }
  const Scope &scope = scopes[definition.scope];
  if (scope.kind == Scope::Kind::Loop && scope.owner->opcode == Opcode::For &&
      definition.position > 0)
    return definition.scope;
  return std::nullopt;
}

std::optional<llvm::SmallVector<ValueId, 2>> Nest::sourcesOf(ValueId memref) const {
  auto [instruction, position, scope] = definitions[memref];
  if (auto body = carrierOf(memref)) {
    const Instruction &loop = *scopes[*body].owner;
    position -= instruction ? 0 : 1;
    return {{loop.operands[position], yieldedBy(loop.regions[0])[position]}};
  }
  switch (instruction ? instruction->opcode : Opcode::Branch) {
  case Opcode::Subview:
  case Opcode::Reinterpret:
  case Opcode::Cast:
  case Opcode::Promise:
    return {{instruction->operands[0]}};
  case Opcode::Select:
    return {{instruction->operands[1], instruction->operands[2]}};
  case Opcode::If:
    return {{yieldedBy(instruction->regions[0])[position],
             yieldedBy(instruction->regions[1])[position]}};
  default:
    return std::nullopt;
  }
}

llvm::ArrayRef<Root> Nest::rootsOf(ValueId memref) const {
  llvm::SmallVector<Root, 2> &found = roots[memref];
  if (!found.empty())
    return found;
  llvm::SmallSetVector<ValueId, 8> values;
  values.insert(memref);
  for (size_t next = 0; next < values.size(); ++next) {
    ValueId value = values[next];
    const Instruction *instruction = definitions[value].instruction;
    auto isMadeBy = [&](Opcode opcode) { return instruction && instruction->opcode == opcode; };
    if (isArgument(value) || isMadeBy(Opcode::Alloc) || isMadeBy(Opcode::Opaque))
      found.push_back(value);
    else if (isMadeBy(Opcode::Global))
      found.push_back(rootOfGlobal(kernel::Reference{*instruction}.index()));
    else if (auto sources = sourcesOf(value))
      values.insert(sources->begin(), sources->end());
    else
      found.push_back(kAnyRoot);
  }
  return found;
}

bool Nest::mayShareBuffer(const Site &a, const Site &b) const {
  if (typeOf(a.memref()).scalar != typeOf(b.memref()).scalar)
    return false;
  for (Root first : rootsOf(a.memref()))
    for (Root second : rootsOf(b.memref()))
      if (first == second || first == kAnyRoot || second == kAnyRoot)
        return true;
  return false;
}

unsigned Nest::maxDepth(const Site &a, const Site &b) const {
  return pair(a, b, ~0U).commonLoops.size() + 1;
}

Pair Nest::pair(const Site &source, const Site &destination, unsigned depth) const {
  Pair pair{source, destination, depth, {}, 0};
  for (auto [first, second] :
       llvm::zip(scopes[source.scope].loops, scopes[destination.scope].loops)) {
    if (first != second)
      break;
    if (scopes[first].isAffineLoop())
      pair.commonLoops.push_back(first);
    if (pair.commonLoops.size() < depth)
      ++pair.sharedLoops;
  }
  return pair;
}

} // namespace nestfuzz::dependence
