#include "oracles/semantics/attributes.h"
#include "oracles/semantics/builder.h"

namespace nestfuzz::semantics {

void Rules::add(llvm::StringRef name, Opcode opcode, kernel::Flags flags) {
  byName[name] = [=](Builder &builder, mlir::Operation *op) {
    builder.emitLike(opcode, op).flags = flags;
  };
}

void Rules::ignore(llvm::StringRef name) {
  byName[name] = [](Builder &, mlir::Operation *) {};
}

const Rules &allRules() {
  static const Rules rules = [] {
    Rules all;
    for (auto *add : {addAccRules, addAffineRules, addArithRules, addControlRules, addGpuRules,
                      addLinearizationRules, addMathRules, addMemRefRules, addOutsideRules,
                      addParallelRules, addShuffleRules, addVectorRules, addViewRules})
      add(all);
    return all;
  }();
  return rules;
}

std::vector<llvm::StringRef> listModelledOps() {
  std::vector<llvm::StringRef> names = {"func.func", "memref.global"};
  llvm::append_range(names, allRules().byName.keys());
  return names;
}

} // namespace nestfuzz::semantics
