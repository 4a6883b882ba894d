#include "harness/case/functions.h"

#include "harness/case/script.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SetVector.h"

namespace nestfuzz {
namespace {

using mlir::Operation;

bool isScope(Operation &op) {
  return op.hasTrait<mlir::OpTrait::SymbolTable>() && op.getNumRegions() == 1;
}

void collectFunctions(Operation *scope, const std::string &prefix,
                      std::vector<FunctionEntry> &functions) {
  unsigned unnamed = 0;
  for (Operation &op : scope->getRegion(0).getOps()) {
    if (auto function = mlir::dyn_cast<mlir::FunctionOpInterface>(op)) {
      // A transform script is run by the compiler.
      if (!function.isExternal() && op.getName().getDialectNamespace() != "transform")
        functions.push_back({&op, prefix + function.getName().str()});
    } else if (isScope(op)) {
      auto name = op.getAttrOfType<mlir::StringAttr>(mlir::SymbolTable::getSymbolAttrName());
      collectFunctions(&op,
                       prefix + (name ? name.str() : std::to_string(unnamed++)) + "::", functions);
    }
  }
}

/// MLIR's own comparison trusts what ops declare, such as being commutative.
class Comparison {
public:
  explicit Comparison(Constants constants) : constants(constants) {}

  bool run(Operation *lhs, Operation *rhs) {
    return compareOps(*lhs, *rhs) &&
           llvm::all_of(uses, [&](auto use) { return isSameValue(use); }) &&
           llvm::all_of(jumps, [&](auto jump) { return blocks.lookup(jump.first) == jump.second; });
  }

private:
  bool isFreeToMove(Operation *op) const {
    return constants == Constants::MayMove && op &&
           op->getName().getStringRef() == "arith.constant";
  }

  static bool haveSameHead(Operation &lhs, Operation &rhs) {
    return lhs.getName() == rhs.getName() &&
           lhs.getRawDictionaryAttrs() == rhs.getRawDictionaryAttrs() &&
           llvm::equal(lhs.getResultTypes(), rhs.getResultTypes()) &&
           lhs.getName().compareOpProperties(lhs.getPropertiesStorage(),
                                             rhs.getPropertiesStorage());
  }

  bool isSameValue(std::pair<mlir::Value, mlir::Value> use) const {
    if (mlir::Value counterpart = values.lookup(use.first))
      return counterpart == use.second;
    Operation *lhs = use.first.getDefiningOp();
    Operation *rhs = use.second.getDefiningOp();
    return isFreeToMove(lhs) && isFreeToMove(rhs) && haveSameHead(*lhs, *rhs);
  }

  bool compareOps(Operation &lhs, Operation &rhs) {
    if (!haveSameHead(lhs, rhs) || lhs.getNumOperands() != rhs.getNumOperands() ||
        lhs.getNumSuccessors() != rhs.getNumSuccessors())
      return false;
    for (auto [left, right] : llvm::zip(lhs.getResults(), rhs.getResults()))
      values[left] = right;
    for (auto [left, right] : llvm::zip(lhs.getOperands(), rhs.getOperands()))
      uses.emplace_back(left, right);
    for (auto [left, right] : llvm::zip(lhs.getSuccessors(), rhs.getSuccessors()))
      jumps.emplace_back(left, right);
    return llvm::all_of_zip(lhs.getRegions(), rhs.getRegions(), [&](auto &left, auto &right) {
      return llvm::all_of_zip(left, right, [&](auto &a, auto &b) { return compareBlocks(a, b); });
    });
  }

  bool compareBlocks(mlir::Block &lhs, mlir::Block &rhs) {
    if (!llvm::equal(lhs.getArgumentTypes(), rhs.getArgumentTypes()))
      return false;
    blocks[&lhs] = &rhs;
    for (auto [left, right] : llvm::zip(lhs.getArguments(), rhs.getArguments()))
      values[left] = right;
    auto stays = [&](Operation &op) { return !isFreeToMove(&op); };
    return llvm::all_of_zip(llvm::make_filter_range(lhs, stays),
                            llvm::make_filter_range(rhs, stays),
                            [&](auto &left, auto &right) { return compareOps(left, right); });
  }

  Constants constants;
  llvm::SmallDenseMap<mlir::Value, mlir::Value, 128> values;
  llvm::SmallDenseMap<mlir::Block *, mlir::Block *, 16> blocks;
  /// Compared last, since a use may come before its definition.
  llvm::SmallVector<std::pair<mlir::Value, mlir::Value>, 128> uses;
  llvm::SmallVector<std::pair<mlir::Block *, mlir::Block *>> jumps;
};

} // namespace

std::vector<std::string> FunctionEntry::path() const {
  std::vector<std::string> names;
  for (Operation *each = op; each->getParentOp(); each = each->getParentOp())
    names.insert(names.begin(), each->getName().getStringRef().str());
  return names;
}

std::vector<FunctionEntry> listFunctions(mlir::ModuleOp module) {
  std::vector<FunctionEntry> functions;
  collectFunctions(module, "", functions);
  return functions;
}

llvm::SmallVector<Operation *> findReached(Operation *function,
                                           mlir::SymbolTableCollection &symbols) {
  llvm::SmallSetVector<Operation *, 4> reached;
  reached.insert(function);
  if (!function->getPrevNode() && !function->getNextNode())
    return {function};
  for (size_t next = 0; next < reached.size(); ++next) {
    reached[next]->walk([&](mlir::SymbolUserOpInterface user) {
      user->getAttrDictionary().walk([&](mlir::SymbolRefAttr name) {
        if (Operation *symbol = symbols.lookupNearestSymbolFrom(user, name))
          reached.insert(symbol);
      });
    });
  }
  return {reached.begin(), reached.end()};
}

Extract::Extract(mlir::ModuleOp source, const FunctionEntry &original,
                 mlir::SymbolTableCollection &symbols)
    : module(mlir::ModuleOp::create(source.getLoc())) {
  llvm::SmallVector<Operation *> kept;
  for (Operation *symbol : findReached(original.op, symbols))
    kept.push_back(source.getBody()->findAncestorOpInBlock(*symbol));
  for (Operation &script : llvm::make_filter_range(source.getOps(), isScript))
    kept.push_back(&script);
  llvm::sort(
      kept, [](Operation *lhs, Operation *rhs) { return lhs != rhs && lhs->isBeforeInBlock(rhs); });
  kept.erase(llvm::unique(kept), kept.end());

  module.get()->setAttrs(source->getAttrDictionary());
  mlir::IRMapping copies;
  for (Operation *op : kept)
    module->push_back(op->clone(copies));
  function = *llvm::find_if(listFunctions(*module), [&](const FunctionEntry &copy) {
    return copy.op == copies.lookup(original.op);
  });
  mlir::SymbolTable::setSymbolVisibility(function.op, mlir::SymbolTable::Visibility::Public);
}

bool isSameCode(Operation *lhs, Operation *rhs, Constants constants) {
  return Comparison(constants).run(lhs, rhs);
}

bool haveSameDataLayout(Operation *lhs, Operation *rhs) {
  auto layoutsAround = [](Operation *op) {
    llvm::SmallVector<mlir::Attribute> layouts;
    for (; op; op = op->getParentOp())
      for (mlir::NamedAttribute attribute : op->getDiscardableAttrs())
        if (mlir::isa<mlir::DataLayoutSpecInterface>(attribute.getValue()))
          layouts.push_back(attribute.getValue());
    return layouts;
  };
  return layoutsAround(lhs) == layoutsAround(rhs);
}

bool hasStrayOps(mlir::ModuleOp module) {
  return llvm::any_of(module.getOps(), [](Operation &op) {
    return !mlir::isa<mlir::SymbolOpInterface>(op) && !isScope(op) && !isScript(op);
  });
}

} // namespace nestfuzz
