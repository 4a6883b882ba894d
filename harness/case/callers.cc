#include "harness/case/callers.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SetVector.h"

namespace nestfuzz {

using mlir::Operation;
using mlir::SymbolTable;

CallGraph::CallGraph(mlir::ModuleOp module) : functions(listFunctions(module)) {
  for (const FunctionEntry &function : functions)
    users.try_emplace(function.op);
  mlir::SymbolTableCollection symbols;
  module.getBody()->walk([&](Operation *op) {
    hasUnknownScope |= !op->getDialect() && op->getNumRegions() == 1;
    op->getAttrDictionary().walk<mlir::WalkOrder::PreOrder>([&](mlir::SymbolRefAttr name) {
      auto callee = users.find(symbols.lookupNearestSymbolFrom(op, name));
      if (callee != users.end())
        callee->second.push_back(op->getParentOfType<mlir::FunctionOpInterface>());
      return mlir::WalkResult::skip();
    });
  });
  measureDepths();
}

void CallGraph::measureDepths() {
  llvm::DenseMap<Operation *, unsigned> callsLeft;
  for (const auto &[callee, callers] : users)
    for (Operation *caller : callers)
      ++callsLeft[caller];
  std::vector<Operation *> ready;
  for (const FunctionEntry &function : functions)
    if (!callsLeft.contains(function.op))
      ready.push_back(function.op);
  while (!ready.empty()) {
    Operation *callee = ready.back();
    ready.pop_back();
    for (Operation *caller : users.lookup(callee)) {
      unsigned depth = std::max(depthBelow(caller), depthBelow(callee) + 1);
      depths[caller] = depth;
      if (--callsLeft[caller] == 0 && caller)
        ready.push_back(caller);
    }
  }
}

std::optional<std::vector<FunctionEntry>>
CallGraph::findOutermostCallers(Operation *function) const {
  auto isPublic = [](Operation *op) {
    return SymbolTable::getSymbolVisibility(op) == SymbolTable::Visibility::Public;
  };
  if (isPublic(function) || hasUnknownScope)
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
    bool isCalled = false;
    for (Operation *caller : users.lookup(callee)) {
      if (!caller)
        return std::nullopt;
      isCalled |= caller != callee;
      reaching.insert(caller);
    }
    if (!isCalled && callee != function)
      outermost.insert(callee);
  }
  std::vector<FunctionEntry> callers;
  llvm::copy_if(functions, std::back_inserter(callers),
                [&](const FunctionEntry &each) { return outermost.contains(each.op); });
  return callers;
}

} // namespace nestfuzz
