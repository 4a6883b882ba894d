// The world outside the function: globals, and the ops whose work we cannot see.
#include "oracles/semantics/shaped.h"
#include "oracles/semantics/types.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::semantics {
namespace {

namespace memref = mlir::memref;

/// These do nothing to a memref that is their first operand but read it.
constexpr llvm::StringRef kReaders[] = {
    "affine.load", "affine.vector_load", "affine.prefetch",     "memref.load",
    "memref.copy", "memref.dim",         "memref.rank",         "memref.prefetch",
    "vector.load", "vector.maskedload",  "vector.transfer_read"};
constexpr llvm::StringRef kViews[] = {
    "memref.subview",      "memref.cast",           "memref.reinterpret_cast", "memref.transpose",
    "memref.expand_shape", "memref.collapse_shape", "memref.assume_alignment"};

/// Whether code in another module may write it.
bool isShared(memref::GlobalOp global) {
  return !global.getConstant() && (!global.isPrivate() || global.isExternal());
}

/// Follows each use in the module through views and calls. Any other use may write.
bool isOnlyRead(Builder &builder, memref::GlobalOp global) {
  std::optional<mlir::SymbolTable::UseRange> uses =
      mlir::SymbolTable::getSymbolUses(global, global->getParentOp());
  if (!uses)
    return false;
  llvm::SmallSetVector<mlir::Value, 8> views;
  for (const mlir::SymbolTable::SymbolUse &use : *uses) {
    if (!mlir::isa<memref::GetGlobalOp>(use.getUser()))
      return false;
    views.insert(use.getUser()->getResult(0));
  }
  for (size_t next = 0; next < views.size(); ++next) {
    for (mlir::OpOperand &use : mlir::Value(views[next]).getUses()) {
      mlir::Operation *user = use.getOwner();
      llvm::StringRef name = user->getName().getStringRef();
      auto call = mlir::dyn_cast<mlir::func::CallOp>(user);
      auto callee = mlir::dyn_cast_or_null<mlir::func::FuncOp>(
          call ? builder.lookUp(call, call.getCalleeAttr()) : nullptr);
      if (callee && !callee.isExternal())
        views.insert(callee.getArgument(use.getOperandNumber()));
      else if (llvm::is_contained(kViews, name))
        views.insert(user->result_begin(), user->result_end());
      else if (use.getOperandNumber() != 0 || !llvm::is_contained(kReaders, name))
        return false;
    }
  }
  return true;
}

kernel::Global describe(Builder &builder, memref::GlobalOp global) {
  builder.checkAttributes(global);
  kernel::Global described{.name = global.getSymName().str(),
                           .type = builder.typeOf(global.getType()),
                           .isConstant = global.getConstant(),
                           .alignment = global.getAlignment().value_or(0)};
  if (described.type.holdsViews)
    builder.unsupported("a global of memrefs");
  std::string symbol = "@" + described.name;
  builder.declare(symbol, isShared(global) ? "shared" : "");
  mlir::Attribute initial = global.getInitialValueAttr();
  auto cells = lanesOf(initial, /*keepSplat=*/true);
  if (cells && global.getType().getLayout().isIdentity()) {
    described.initialCells = std::move(*cells);
    described.keepsInitialValue =
        described.isConstant || (global.isPrivate() && isOnlyRead(builder, global));
  } else if (!global.isExternal() && !global.isUninitialized()) {
    if (described.isConstant)
      builder.unsupported("a constant global without plain contents");
    builder.declare(symbol, llvm::formatv("{0}", initial).str());
  }
  return described;
}

void emitGlobal(Builder &builder, memref::GlobalOp global, ValueId result) {
  int64_t index = builder.globalIndex(global, [&] { return describe(builder, global); });
  builder.emit(Opcode::Global, {}, result).ints = {index};
}

void lowerGetGlobal(Builder &builder, memref::GetGlobalOp op) {
  emitGlobal(builder, mlir::cast<memref::GlobalOp>(builder.lookUp(op, op.getNameAttr())),
             builder.value(op.getResult()));
}

/// The event's name holds all that is printed but the lanes.
void lowerPrint(Builder &builder, mlir::vector::PrintOp op) {
  using mlir::vector::PrintPunctuation;
  std::string name = "vector.print";
  if (mlir::Attribute text = op.getStringLiteralAttr())
    name += llvm::formatv(" str {0}", text);
  if (op.getPunctuation() != PrintPunctuation::NewLine)
    name += " " + mlir::vector::stringifyPrintPunctuation(op.getPunctuation()).str();
  if (mlir::Value source = op.getSource()) {
    auto vector = mlir::dyn_cast<mlir::VectorType>(source.getType());
    if ((vector ? vector.getElementType() : source.getType()).isUnsignedInteger() ||
        (vector && (vector.getRank() != 1 || vector.getNumElements() == 1)))
      name += llvm::formatv(" {0}", source.getType());
  }
  // A vector that is printed lane by lane, between brackets, gives the same text in other events.
  builder.declare("vector.print", op.getPunctuation() == PrintPunctuation::Open ? "by lanes" : "");
  builder.emitEvent(name, builder.values(op->getOperands()));
}

} // namespace

void emitOpaqueCall(Builder &builder, mlir::Operation *op, llvm::StringRef name,
                    llvm::ArrayRef<ValueId> results) {
  llvm::SmallVector<memref::GlobalOp> shared;
  for (auto global :
       mlir::SymbolTable::getNearestSymbolTable(op)->getRegion(0).getOps<memref::GlobalOp>())
    if (isShared(global) && convertType(global.getType(), builder.indexWidth))
      shared.push_back(global);
  llvm::sort(shared, [](auto a, auto b) { return a.getSymName() < b.getSymName(); });
  ValueIds operands = takeAll(builder, op->getOpOperands());
  std::string names;
  for (memref::GlobalOp global : shared) {
    emitGlobal(builder, global, operands.emplace_back(builder.temporary(global.getType())));
    names += ("@" + global.getSymName()).str();
  }
  builder.declare("the public globals", names);
  builder.emitEvent(name, operands, results);
}

std::string describeWithAttributes(mlir::Operation *op) {
  std::string name = op->getName().getStringRef().str();
  if (mlir::Attribute properties = op->getPropertiesAsAttribute())
    name += llvm::formatv(" <{0}>", properties);
  if (mlir::DictionaryAttr attributes = op->getDiscardableAttrDictionary(); !attributes.empty())
    name += llvm::formatv(" {0}", attributes);
  return name;
}

void lowerUnregistered(Builder &builder, mlir::Operation *op) {
  if (op->getNextNode())
    return emitOpaqueCall(builder, op, describeWithAttributes(op),
                          builder.values(op->getResults()));
  // Without a successor, all that a function's terminator can do is to return something.
  auto function = mlir::dyn_cast<mlir::func::FuncOp>(op->getParentOp());
  if (!function || op->getNumSuccessors() > 0)
    return builder.unsupported("an unknown terminator");
  ValueIds results;
  for (mlir::Type type : function.getResultTypes())
    results.push_back(builder.temporary(type));
  emitOpaqueCall(builder, op, describeWithAttributes(op), results);
  builder.emit(Opcode::Yield, results);
}

void addOutsideRules(Rules &rules) {
  rules.add(lowerGetGlobal);
  rules.add(lowerPrint);
}

} // namespace nestfuzz::semantics
