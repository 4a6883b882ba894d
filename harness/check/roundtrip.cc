#include "harness/check/roundtrip.h"

#include "harness/case/first_error.h"
#include "harness/process/child.h"
#include "oracles/semantics/lower.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"

namespace nestfuzz::subjects {
namespace {

using mlir::Operation;

constexpr llvm::StringLiteral kSubject = "roundtrip";
constexpr llvm::StringLiteral kSegments = "operandSegmentSizes";
/// The groups of operands of acc.wait.
enum WaitSegment : uint8_t { kQueues, kAsyncQueue, kDeviceNumber };

llvm::ArrayRef<int32_t> segmentsOf(Operation *op) {
  return op->getAttrOfType<mlir::DenseI32ArrayAttr>(kSegments).asArrayRef();
}

bool addBareAsync(Operation *wait) {
  wait->setAttr("async", mlir::UnitAttr::get(wait->getContext()));
  return segmentsOf(wait)[kAsyncQueue] > 0;
}

bool dropQueues(Operation *wait) {
  llvm::SmallVector<int32_t> segments(segmentsOf(wait));
  wait->eraseOperands(0, std::exchange(segments[kQueues], 0));
  wait->setAttr(kSegments, mlir::DenseI32ArrayAttr::get(wait->getContext(), segments));
  return segments[kDeviceNumber] > 0;
}

bool dropLastOperand(Operation *op) {
  op->eraseOperand(op->getNumOperands() - 1);
  return true;
}

bool dropLastSubscript(Operation *access) {
  return access->getOperands().back().getType().isIndex() && dropLastOperand(access);
}

struct Damage {
  llvm::StringLiteral op, flaw;
  /// Returns whether the op is now ill-formed.
  bool (*apply)(Operation *);
};

constexpr std::array<Damage, 9> kDamages = {{
    {"acc.wait", "both kinds of async", addBareAsync},
    {"acc.wait", "wait_devnum and no queue", dropQueues},
    {"affine.load", "a subscript operand missing", dropLastSubscript},
    {"affine.store", "a subscript operand missing", dropLastSubscript},
    {"memref.load", "a subscript missing", dropLastSubscript},
    {"memref.store", "a subscript missing", dropLastSubscript},
    {"memref.dma_start", "its last operand missing", dropLastOperand},
    {"affine.dma_start", "its last operand missing", dropLastOperand},
    {"memref.copy", "no target", dropLastOperand},
}};

bool acceptsDamaged(Operation *op, const Damage &damage) {
  FirstError silence(op->getContext());
  mlir::OwningOpRef<Operation *> copy = mlir::OpBuilder(op).clone(*op);
  return damage.apply(*copy) && mlir::succeeded(mlir::verify(*copy));
}

} // namespace

llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>> roundTrip(mlir::ModuleOp module, Form form) {
  process::SubjectScope scope(kSubject);
  FirstError error(module.getContext());
  auto parsed = mlir::parseSourceString<mlir::ModuleOp>(printWithLocations(module, form),
                                                        module.getContext());
  if (!parsed)
    return llvm::createStringError(error.message);
  return parsed;
}

std::optional<AcceptedFlaw> findAcceptedFlaw(Operation *root) {
  process::SubjectScope scope(kSubject);
  std::optional<AcceptedFlaw> found;
  root->walk([&](Operation *op) {
    for (const Damage &damage : kDamages)
      if (!found && op->getName().getStringRef() == damage.op && acceptsDamaged(op, damage))
        found = {(damage.op + " with " + damage.flaw).str(), semantics::stampOf(op->getLoc())};
  });
  return found;
}

} // namespace nestfuzz::subjects
