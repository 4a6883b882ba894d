// MLIR types to kernel types.
#pragma once

#include "oracles/kernel/affine.h"
#include "oracles/kernel/types.h"

#include "mlir/IR/BuiltinTypes.h"

#include <optional>

namespace nestfuzz::semantics {

/// Nothing if the type has no meaning here. A memref with a layout that is not strided, such as a
/// tiled one, is taken as row-major, which only views and DMAs could tell apart.
std::optional<kernel::Type> convertType(mlir::Type type);

/// For the binary kinds.
kernel::AffineKind convertKind(mlir::AffineExprKind kind);

/// Whether offset and strides describe the layout, as views and DMAs need.
bool isStrided(mlir::Type memref);

} // namespace nestfuzz::semantics
