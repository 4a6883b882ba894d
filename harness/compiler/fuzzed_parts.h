// The parts of MLIR that the fuzz targets need. A stand-alone target links only these.
#pragma once

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace nestfuzz {

void registerFuzzedPasses();
/// The interfaces and transform ops that those use, and the dialects that are loaded on demand.
void registerFuzzedModels(mlir::DialectRegistry &registry);

} // namespace nestfuzz
