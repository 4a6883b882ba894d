#include "oracles/kernel/affine.h"

namespace nestfuzz::kernel {

std::optional<int64_t> evaluate(const AffineExpr &expr,
                                llvm::function_ref<int64_t(ValueId)> valueOf) {
  llvm::SmallVector<int64_t, 8> stack;
  for (const AffineNode &node : expr.nodes) {
    if (node.kind == AffineKind::Constant) {
      stack.push_back(node.payload);
    } else if (node.kind == AffineKind::Value) {
      stack.push_back(valueOf(static_cast<ValueId>(node.payload)));
    } else {
      int64_t rhs = stack.pop_back_val();
      if (applyAffine(node.kind, stack.back(), rhs) != AffineFault::None)
        return std::nullopt;
    }
  }
  return stack.back();
}

} // namespace nestfuzz::kernel
