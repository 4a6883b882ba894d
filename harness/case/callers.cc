#include "harness/case/callers.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SetVector.h"

namespace nestfuzz {

using mlir::Operation;
using mlir::SymbolTable;

std::optional<std::vector<FunctionEntry>> findOutermostCallers(mlir::ModuleOp module,
                                                               Operation *function) {
  auto isPublic = [](Operation *op) {
    return SymbolTable::getSymbolVisibility(op) == SymbolTable::Visibility::Public;
  };
  if (isPublic(function))
    return std::nullopt;
  llvm::SmallSetVector<Operation *, 8> reaching;
  llvm::SmallPtrSet<Operation *, 8> outermost;
  reaching.insert(function);
  for (size_t next = 0; next < reaching.size(); ++next) {
    Operation *callee = reaching[next];
    if (isPublic(callee)) {
      outermost.insert(callee);
      continue;
    }
    std::optional<SymbolTable::UseRange> uses =
        SymbolTable::getSymbolUses(callee, &module.getBodyRegion());
    if (!uses)
      return std::nullopt;
    bool isCalled = false;
    for (const SymbolTable::SymbolUse &use : *uses) {
      auto caller = use.getUser()->getParentOfType<mlir::FunctionOpInterface>();
      if (!caller)
        return std::nullopt;
      isCalled |= caller != callee;
      reaching.insert(caller);
    }
    if (!isCalled && callee != function)
      outermost.insert(callee);
  }
  std::vector<FunctionEntry> callers = listFunctions(module);
  std::erase_if(callers, [&](const FunctionEntry &each) { return !outermost.contains(each.op); });
  return callers;
}

} // namespace nestfuzz
