#include "oracles/semantics/lower.h"

#include "mlir/IR/Location.h"

namespace nestfuzz::semantics {
namespace {

constexpr llvm::StringLiteral kStampFile = "nestfuzz-op";

} // namespace

mlir::Location stampLocation(mlir::MLIRContext *context, kernel::Stamp stamp) {
  return mlir::FileLineColLoc::get(context, kStampFile, stamp, 0);
}

kernel::Stamp stampOf(mlir::Location location) {
  auto place = mlir::dyn_cast<mlir::FileLineColLoc>(location);
  if (!place)
    place = location->findInstanceOf<mlir::FileLineColLoc>();
  return place && place.getFilename() == kStampFile ? place.getLine() : kernel::kNoStamp;
}

} // namespace nestfuzz::semantics
