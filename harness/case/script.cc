#include "harness/case/script.h"

#include "harness/case/first_error.h"

#include "mlir/Parser/Parser.h"

#include "llvm/ADT/StringExtras.h"

namespace nestfuzz {
namespace {

using mlir::Operation;

bool onlyFindsOps(Operation &op) {
  llvm::StringRef name = op.getName().getStringRef();
  return llvm::any_of(
             std::array{"match", ".get_", ".cast", "_handle", ".param", ".print", ".debug"},
             [&](const char *word) { return name.contains(word); }) &&
         !name.ends_with("foreach_match");
}

std::string nameOf(Operation *transform) {
  bool holdsOneSet = transform->getName().getStringRef() == "transform.apply_patterns" &&
                     llvm::hasSingleElement(transform->getRegion(0).getOps());
  return (holdsOneSet ? &*transform->getRegion(0).op_begin() : transform)
      ->getName()
      .getStringRef()
      .str();
}

} // namespace

bool isScript(Operation &op) {
  auto nested = mlir::dyn_cast<mlir::ModuleOp>(op);
  return nested ? !nested.getBody()->empty() && llvm::all_of(nested.getOps(), isScript)
                : op.getName().getDialectNamespace() == "transform";
}

llvm::SmallVector<Operation *> listTransforms(mlir::ModuleOp module) {
  llvm::SmallVector<Operation *> transforms;
  for (Operation &op : llvm::make_filter_range(module.getOps(), isScript)) {
    if (auto nested = mlir::dyn_cast<mlir::ModuleOp>(op))
      transforms.append(listTransforms(nested));
    else if (auto name = op.getAttrOfType<mlir::StringAttr>("sym_name");
             name && name == "__transform_main")
      for (Operation &inner : op.getRegion(0).getOps())
        if (inner.getNextNode() && !onlyFindsOps(inner))
          transforms.push_back(&inner);
  }
  return transforms;
}

mlir::OwningOpRef<mlir::ModuleOp> withTransforms(mlir::ModuleOp module, size_t count) {
  mlir::OwningOpRef<mlir::ModuleOp> copy = module.clone();
  Operation *last = listTransforms(*copy)[count - 1];
  for (Operation *end = &last->getBlock()->back();
       end->getPrevNode() != last && end->getPrevNode()->use_empty();)
    end->getPrevNode()->erase();
  return copy;
}

std::string culpritOf(llvm::StringRef pass, const Recipe &recipe, mlir::ModuleOp module) {
  if (pass != kInterpreterPass)
    return pass.str();
  if (auto transforms = listTransforms(module); !transforms.empty())
    return nameOf(transforms.back());
  FirstError ignored(module.getContext());
  for (const Step &step : recipe.steps)
    for (const PassOption &option : step.options)
      if (step.pass == kPreloadPass)
        for (llvm::StringRef path : llvm::split(option.value, ','))
          if (auto library = mlir::parseSourceFile<mlir::ModuleOp>(path, module.getContext()))
            if (auto transforms = listTransforms(*library); !transforms.empty())
              return nameOf(transforms.back());
  return pass.str();
}

} // namespace nestfuzz
