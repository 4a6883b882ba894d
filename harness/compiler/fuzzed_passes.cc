#include "harness/compiler/fuzzed_parts.h"
#include "third_party/mlir_compat.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/SCFToGPU/SCFToGPUPass.h"
#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Async/Passes.h"
#include "mlir/Dialect/Bufferization/Pipelines/Passes.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/SCF/Transforms/Passes.h"
#include "mlir/Dialect/Tensor/Transforms/Passes.h"
#include "mlir/Dialect/Transform/Transforms/Passes.h"
#include "mlir/Dialect/Vector/Transforms/Passes.h"
#include "mlir/Transforms/Passes.h"

#include NESTFUZZ_AFFINE_PASSES_H

namespace nestfuzz {

void registerFuzzedPasses() {
  using namespace mlir;
  affine::registerAffinePasses();
  arith::registerArithPasses();
  registerAsyncPasses();
  bufferization::registerBufferizationPasses();
  // With assertions, MLIR refuses a pipeline that it has already.
  if (!PassPipelineInfo::lookup("buffer-deallocation-pipeline"))
    bufferization::registerBufferizationPipelines();
  registerLinalgPasses();
  memref::registerMemRefPasses();
  registerSCFPasses();
  tensor::registerTensorPasses();
  transform::registerTransformPasses();
  registerTransformsPasses();
  vector::registerVectorPasses();
  // One by one, since their neighbours would link LLVM's back ends.
  registerPass([] { return createLowerAffinePass(); });
  registerPass([] { return createConvertVectorToSCFPass(); });
  registerPass([] { return createGpuAsyncRegionPass(); });
  registerPass([] { return createGpuEliminateBarriers(); });
  registerPass([] { return createGpuMapParallelLoopsPass(); });
#if LLVM_VERSION_MAJOR >= 21
  registerPass([] { return createConvertAffineForToGPUPass(); });
  registerPass([] { return createConvertParallelLoopToGpuPass(); });
#else
  registerPass([] { return createAffineForToGPUPass(); });
  registerPass([] { return createParallelLoopToGpuPass(); });
#endif
}

} // namespace nestfuzz
