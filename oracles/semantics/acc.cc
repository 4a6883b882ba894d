#include "oracles/semantics/builder.h"

#include "mlir/Dialect/OpenACC/OpenACC.h"
#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::semantics {
namespace {

namespace acc = mlir::acc;
using kernel::DeviceAction;

/// The `if`, `async` and `wait` clauses of a directive.
struct Clauses {
  mlir::Value condition;
  mlir::Value queue;
  bool usesDefaultQueue;
  mlir::ValueRange awaited;
  bool awaitsAll;

  void setQueue(Builder &builder, Instruction &instruction) const {
    instruction.flags = queue || usesDefaultQueue ? kernel::kAsync : 0;
    if (queue)
      instruction.exprs.push_back(builder.expr(queue));
  }

  void emitWait(Builder &builder) const {
    if (awaited.empty() && !awaitsAll)
      return;
    Instruction &wait = builder.emit(Opcode::WaitQueues);
    wait.ints = {static_cast<int64_t>(awaited.size())};
    builder.addExprs(wait, awaited);
    setQueue(builder, wait);
  }
};

/// The modifiers of a clause op, less `readonly`, which only advises. MLIR 19 has none.
std::string modifiersOf(mlir::Operation *clause) {
  mlir::Attribute modifiers = clause->getInherentAttr("modifiers").value_or(nullptr);
  std::string text = modifiers ? llvm::formatv("{0}", modifiers).str() : "";
  llvm::StringRef names = llvm::StringRef(text).split(' ').second.rtrim('>');
  return names == "none" || names == "readonly" ? "" : names.str();
}

std::optional<DeviceAction> actionOf(mlir::Operation *directive, mlir::Operation *clause) {
  if (mlir::isa<acc::EnterDataOp>(directive) && mlir::isa<acc::CopyinOp>(clause))
    return DeviceAction::CopyIn;
  if (mlir::isa<acc::UpdateOp>(directive) && mlir::isa<acc::UpdateDeviceOp>(clause))
    return DeviceAction::UpdateDevice;
  std::optional<acc::DataClause> kind = acc::getDataClause(clause);
  if (mlir::isa<acc::EnterDataOp>(directive) && mlir::isa<acc::CreateOp>(clause))
    return kind == acc::DataClause::acc_create_zero || modifiersOf(clause) == "zero"
               ? DeviceAction::CreateZero
               : DeviceAction::Create;
  if (!mlir::isa<acc::GetDevicePtrOp>(clause))
    return std::nullopt;
  if (mlir::isa<acc::UpdateOp>(directive) &&
      (kind == acc::DataClause::acc_update_host || kind == acc::DataClause::acc_update_self))
    return DeviceAction::UpdateHost;
  if (mlir::isa<acc::ExitDataOp>(directive) && kind == acc::DataClause::acc_copyout)
    return DeviceAction::CopyOut;
  if (mlir::isa<acc::ExitDataOp>(directive) && kind == acc::DataClause::acc_delete)
    return DeviceAction::Delete;
  return std::nullopt;
}

void emitDirective(Builder &builder, mlir::Operation *op, const Clauses &clauses,
                   mlir::ValueRange data) {
  builder.emitIf(clauses.condition, [&] {
    clauses.emitWait(builder);
    Instruction &directive = builder.emit(Opcode::DeviceData);
    clauses.setQueue(builder, directive);
    for (mlir::Value operand : data) {
      mlir::Operation *clause = operand.getDefiningOp();
      std::optional<DeviceAction> action = clause ? actionOf(op, clause) : std::nullopt;
      if (!action || !acc::getBounds(clause).empty() ||
          !mlir::isa<mlir::MemRefType>(clause->getOperand(0).getType()))
        return builder.unsupported("this data clause");
      directive.operands.push_back(builder.value(clause->getOperand(0)));
      directive.ints.push_back(static_cast<int64_t>(*action));
    }
  });
}

template <typename Op>
void lowerEnterOrExit(Builder &builder, Op op) {
  emitDirective(
      builder, op,
      {op.getIfCond(), op.getAsyncOperand(), op.getAsync(), op.getWaitOperands(), op.getWait()},
      op.getDataClauseOperands());
}

/// Whether some clause, even one without operands, is for one type of device only.
bool hasOtherDevices(acc::UpdateOp op) {
  bool found = false;
  op->getAttrDictionary().walk(
      [&](acc::DeviceTypeAttr device) { found |= device.getValue() != acc::DeviceType::None; });
  return found;
}

void lowerUpdate(Builder &builder, acc::UpdateOp op) {
  size_t waits = op.getWaitValues().size() + (op.getWaitDevnum() ? 1 : 0);
  if (op.getAsyncOperands().size() != (op.getAsyncValue() ? 1U : 0U) ||
      op.getWaitOperands().size() != waits || hasOtherDevices(op))
    return builder.unsupported("device_type");
  emitDirective(
      builder, op,
      {op.getIfCond(), op.getAsyncValue(), op.hasAsyncOnly(), op.getWaitValues(), op.hasWaitOnly()},
      op.getDataClauseOperands());
}

void lowerWait(Builder &builder, acc::WaitOp op) {
  Clauses clauses{op.getIfCond(), op.getAsyncOperand(), op.getAsync(), op.getWaitOperands(), true};
  builder.emitIf(clauses.condition, [&] { clauses.emitWait(builder); });
}

/// A clause op only describes a transfer, which its directive makes.
void lowerClause(Builder &builder, mlir::Operation *op) {
  for (mlir::Operation *user : op->getUsers())
    if (user->getDialect() != op->getDialect())
      builder.unsupported("a use of the device copy");
  if (op->getNumResults() == 1 && op->getOperand(0).getDefiningOp() &&
      op->getOperand(0).getDefiningOp()->getDialect() == op->getDialect())
    builder.unsupported("a clause on the device copy");
  std::string modifiers = modifiersOf(op);
  if (!modifiers.empty() && !(modifiers == "zero" && mlir::isa<acc::CreateOp>(op)))
    builder.unsupported("the modifier " + modifiers);
  if (!acc::getBounds(op).empty() || acc::getVarPtrPtr(op))
    builder.unsupported("a clause on a part of a buffer");
  if (mlir::isa<acc::CopyoutOp, acc::UpdateHostOp>(op)) {
    mlir::Operation *entry = op->getOperand(0).getDefiningOp();
    if (!entry || entry->getNumOperands() == 0 || entry->getOperand(0) != op->getOperand(1))
      builder.unsupported("a copy back into another buffer");
  }
  // The ops after a directive repeat what it does, and MLIR does not say which of the two counts.
  if (mlir::isa<acc::GetDevicePtrOp>(op)) {
    bool copiesBack =
        llvm::any_of(op->getUsers(), llvm::IsaPred<acc::CopyoutOp, acc::UpdateHostOp>);
    bool deletes = acc::getDataClause(op) == acc::DataClause::acc_delete;
    builder.declare("acc.getdeviceptr",
                    copiesBack == deletes && !op->use_empty() ? "at odds with its exit op" : "");
  }
}

} // namespace

void addAccRules(Rules &rules) {
  rules.add(lowerEnterOrExit<acc::EnterDataOp>);
  rules.add(lowerEnterOrExit<acc::ExitDataOp>);
  rules.add(lowerUpdate);
  rules.add(lowerWait);
  for (const char *name : {"acc.copyin", "acc.create", "acc.update_device", "acc.getdeviceptr",
                           "acc.update_host", "acc.copyout", "acc.delete"})
    rules.byName[name] = lowerClause;
}

} // namespace nestfuzz::semantics
