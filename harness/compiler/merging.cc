#include "harness/compiler/merging.h"

#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/StringExtras.h"

namespace nestfuzz {
namespace {

using llvm::StringRef;
using mlir::SymbolTable;

/// Stands between a symbol's name and the number of its module.
constexpr llvm::StringLiteral kJoint = "_of_program";

bool isPlainSymbol(mlir::Operation &op) {
  return mlir::isa<mlir::SymbolOpInterface>(op) && !op.hasTrait<mlir::OpTrait::SymbolTable>();
}

/// Renames `symbol`, and the symbols that it uses.
void rename(mlir::Operation &symbol, llvm::function_ref<std::string(StringRef)> newName) {
  SymbolTable::setSymbolName(&symbol, newName(SymbolTable::getSymbolName(&symbol)));
  symbol.walk([&](mlir::SymbolUserOpInterface user) {
    for (mlir::NamedAttribute attribute : user->getAttrDictionary())
      if (auto used = mlir::dyn_cast<mlir::FlatSymbolRefAttr>(attribute.getValue()))
        user->setAttr(attribute.getName(),
                      mlir::FlatSymbolRefAttr::get(symbol.getContext(), newName(used.getValue())));
  });
}

} // namespace

bool canMerge(mlir::ModuleOp module) {
  return module->getAttrs().empty() && !module.getName() &&
         llvm::all_of(module.getOps(), isPlainSymbol);
}

mlir::OwningOpRef<mlir::ModuleOp> merge(llvm::ArrayRef<mlir::ModuleOp> modules) {
  mlir::OwningOpRef<mlir::ModuleOp> merged = mlir::ModuleOp::create(modules.front()->getLoc());
  for (auto [number, module] : llvm::enumerate(modules)) {
    for (mlir::Operation &symbol : module->getRegion(0).getOps()) {
      mlir::Operation *copy = symbol.clone();
      merged->push_back(copy);
      rename(*copy, [&](StringRef name) { return (name + kJoint + llvm::Twine(number)).str(); });
    }
  }
  return merged;
}

std::vector<mlir::OwningOpRef<mlir::ModuleOp>> unmerge(mlir::ModuleOp merged, size_t count) {
  if (!canMerge(merged))
    return {};
  std::vector<mlir::OwningOpRef<mlir::ModuleOp>> modules(count);
  for (auto &module : modules)
    module = mlir::ModuleOp::create(merged.getLoc());
  for (mlir::Operation &symbol : llvm::make_early_inc_range(merged.getOps())) {
    StringRef digits = SymbolTable::getSymbolName(&symbol).getValue().rsplit(kJoint).second;
    size_t number = 0;
    if (!llvm::to_integer(digits, number, 10) || number >= count)
      return {};
    rename(symbol, [](StringRef name) { return name.rsplit(kJoint).first.str(); });
    symbol.remove();
    modules[number]->push_back(&symbol);
  }
  return modules;
}

} // namespace nestfuzz
