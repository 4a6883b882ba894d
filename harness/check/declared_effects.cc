#include "harness/check/declared_effects.h"

#include "harness/process/child.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace nestfuzz::subjects {
namespace {

namespace memory = mlir::MemoryEffects;
using effects::Action;

Action actionOf(const memory::Effect *effect) {
  if (mlir::isa<memory::Read>(effect))
    return Action::Read;
  if (mlir::isa<memory::Write>(effect))
    return Action::Write;
  return mlir::isa<memory::Allocate>(effect) ? Action::Allocate : Action::Free;
}

} // namespace

effects::Declaration askEffects(mlir::Operation *op, semantics::ValueIdMap &values) {
  process::SubjectScope scope("effects");
  auto interface = mlir::dyn_cast<mlir::MemoryEffectOpInterface>(op);
  bool isRecursive = op->hasTrait<mlir::OpTrait::HasRecursiveMemoryEffects>();
  effects::Declaration declaration{interface || isRecursive, isRecursive, mlir::isSpeculatable(op)};
  llvm::SmallVector<memory::EffectInstance, 4> instances;
  if (interface)
    interface.getEffects(instances);
  // Alias analysis takes an effect without a value to be on any memory, whatever its resource.
  for (const memory::EffectInstance &instance : instances) {
    effects::Effect effect{actionOf(instance.getEffect())};
    if (mlir::Value value = instance.getValue())
      effect.target = values.try_emplace(value.getAsOpaquePointer(), ~values.size()).first->second;
    if (!llvm::is_contained(declaration.effects, effect))
      declaration.effects.push_back(effect);
  }
  return declaration;
}

} // namespace nestfuzz::subjects
