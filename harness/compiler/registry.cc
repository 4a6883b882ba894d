#include "harness/compiler/registry.h"

#include "harness/compiler/fuzzed_parts.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/OpenACC/OpenACC.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace nestfuzz {
namespace {

template <typename... Listed>
struct DialectList {
  static void insert(mlir::DialectRegistry &registry) { registry.insert<Listed...>(); }
  static void load(mlir::MLIRContext &context) { context.loadDialect<Listed...>(); }
};

using FuzzedDialects =
    DialectList<mlir::acc::OpenACCDialect, mlir::affine::AffineDialect, mlir::arith::ArithDialect,
                mlir::cf::ControlFlowDialect, mlir::func::FuncDialect, mlir::gpu::GPUDialect,
                mlir::math::MathDialect, mlir::memref::MemRefDialect, mlir::scf::SCFDialect,
                mlir::ub::UBDialect, mlir::vector::VectorDialect>;

mlir::DialectRegistry registerFuzzedParts() {
  registerFuzzedPasses();

  mlir::DialectRegistry registry;
  FuzzedDialects::insert(registry);
  registerFuzzedModels(registry);
  return registry;
}

} // namespace

mlir::DialectRegistry &dialectRegistry() {
  // Never destroyed: a plugin's entries would call into a library that is gone by then.
  static auto *registry = new mlir::DialectRegistry(registerFuzzedParts());
  return *registry;
}

std::unique_ptr<mlir::MLIRContext> createContext(Dialects dialects) {
  auto context = std::make_unique<mlir::MLIRContext>(dialectRegistry(),
                                                     mlir::MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  context->printOpOnDiagnostic(false);
  if (dialects == Dialects::Preloaded)
    FuzzedDialects::load(*context);
  return context;
}

} // namespace nestfuzz
