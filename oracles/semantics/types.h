// MLIR types to kernel types.
#pragma once

#include "oracles/kernel/affine.h"
#include "oracles/kernel/types.h"

#include "mlir/IR/BuiltinTypes.h"

#include <optional>

namespace nestfuzz::semantics {

/// Nothing if the type has no meaning here. A memref with a layout that is not strided, such as a
/// tiled one, is taken as row-major, which only views, DMAs and callers could tell apart.
std::optional<kernel::Type> convertType(mlir::Type type, uint8_t indexWidth);

/// Whether `type`, or its element type, is one of which we know nothing, such as another dialect's.
/// Its values are held as 64 bits that only tell them apart.
bool hasOpaqueLanes(mlir::Type type);

/// A token, a value or a group of the async dialect.
bool isOfTasks(mlir::Type type);

/// The width of `index` by the data layouts around `op`; nothing unless it is 32 or 64.
std::optional<uint8_t> findIndexWidth(mlir::Operation *op);

/// For the binary kinds.
kernel::AffineKind convertKind(mlir::AffineExprKind kind);

/// Whether offset and strides describe the layout, as views and DMAs need.
bool isStrided(mlir::Type memref);

} // namespace nestfuzz::semantics
