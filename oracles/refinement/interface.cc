// Whether two programs meet their callers and callees in the same way.
#include "oracles/kernel/typed.h"
#include "oracles/refinement/trace_oracle.h"

#include "llvm/ADT/StringMap.h"

namespace nestfuzz {
namespace {

/// The types of the operands and the results of each function without a body that is called.
llvm::StringMap<llvm::SmallVector<kernel::Type>> findExternalTypes(const kernel::Program &program) {
  llvm::StringMap<llvm::SmallVector<kernel::Type>> types;
  for (const kernel::Function &function : program.functions) {
    kernel::walk(function.body, [&](const kernel::Instruction &call) {
      if (call.opcode != kernel::Opcode::Opaque || program.ops[call.op].name != "func.call")
        return;
      auto [entry, isNew] = types.try_emplace(program.eventNames[kernel::Reference{call}.index()]);
      if (isNew)
        for (kernel::ValueId value :
             llvm::concat<const kernel::ValueId>(call.operands, call.results))
          entry->second.push_back(program.typeOf(function, value));
    });
  }
  return types;
}

bool callSameExternals(const kernel::Program &before, const kernel::Program &after) {
  if (before.eventNames.empty())
    return true;
  auto old = findExternalTypes(before);
  return llvm::all_of(findExternalTypes(after), [&](const auto &now) {
    auto found = old.find(now.first());
    return found == old.end() || found->second == now.second;
  });
}

} // namespace

bool haveSameInterface(const kernel::Program &before, const kernel::Program &after) {
  const kernel::Function &old = before.entry();
  const kernel::Function &now = after.entry();
  auto isKept = [&](const kernel::Global &global) {
    return llvm::all_of(after.globals, [&](const kernel::Global &other) {
      return other.name != global.name || other.type == global.type;
    });
  };
  auto isSaidAlike = [&](const auto &declaration) {
    auto other = after.declarations.find(declaration.first);
    return other == after.declarations.end() || other->second == declaration.second;
  };
  return llvm::all_of_zip(
             old.arguments(), now.arguments(),
             [&](auto a, auto b) { return before.typeOf(old, a) == after.typeOf(now, b); }) &&
         llvm::all_of_zip(old.resultTypes, now.resultTypes,
                          [&](auto a, auto b) { return before.types[a] == after.types[b]; }) &&
         llvm::all_of(before.globals, isKept) && llvm::all_of(before.declarations, isSaidAlike) &&
         callSameExternals(before, after);
}

} // namespace nestfuzz
