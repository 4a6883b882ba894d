#include "oracles/semantics/meanings.h"

#include "oracles/semantics/builder.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/xxhash.h"

namespace nestfuzz::semantics {
namespace {

using llvm::StringRef;
using mlir::func::FuncOp;

constexpr llvm::StringLiteral kPure = "nestfuzz.pure";

/// What follows a `#` only keeps the symbols of one op's several types apart.
StringRef opNameOf(FuncOp meaning) { return meaning.getSymName().split('#').first; }

/// Has no ops. As a dialect, the meanings live and die with their context.
class Meanings : public mlir::Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Meanings)
  static constexpr llvm::StringLiteral getDialectNamespace() { return "nestfuzz_meanings"; }

  Meanings(mlir::MLIRContext *context, std::string text)
      : Dialect(getDialectNamespace(), context, mlir::TypeID::get<Meanings>()),
        text(std::move(text)) {}

  static llvm::ArrayRef<FuncOp> of(mlir::Operation *op) {
    auto *meanings =
        static_cast<Meanings *>(op->getContext()->getOrLoadDialect(getDialectNamespace()));
    return meanings ? meanings->find(op->getName().getStringRef()) : llvm::ArrayRef<FuncOp>();
  }

private:
  llvm::ArrayRef<FuncOp> find(StringRef name) {
    if (!module) {
      module = mlir::parseSourceString<mlir::ModuleOp>(text, getContext());
      for (FuncOp meaning : module->getOps<FuncOp>())
        if (!meaning.isExternal() || meaning->hasAttr(kPure))
          byOp[opNameOf(meaning)].push_back(meaning);
    }
    auto found = byOp.find(name);
    return found == byOp.end() ? llvm::ArrayRef<FuncOp>() : llvm::ArrayRef(found->second);
  }

  std::string text;
  mlir::OwningOpRef<mlir::ModuleOp> module;
  llvm::StringMap<std::vector<FuncOp>> byOp;
};

/// A memref of a meaning may leave open what the op's type fixes.
bool takes(mlir::Type formal, mlir::Type actual) {
  auto general = mlir::dyn_cast<mlir::MemRefType>(formal);
  auto special = mlir::dyn_cast<mlir::MemRefType>(actual);
  if (formal == actual || !general || !special)
    return formal == actual;
  return general.getElementType() == special.getElementType() &&
         (!general.getLayout().isIdentity() || special.getLayout().isIdentity()) &&
         llvm::all_of_zip(general.getShape(), special.getShape(), [](int64_t open, int64_t size) {
           return open == size || open == kernel::kDynamic;
         });
}

bool fits(FuncOp meaning, mlir::Operation *op) {
  return llvm::all_of_zip(meaning.getArgumentTypes(), op->getOperandTypes(), takes) &&
         llvm::equal(meaning.getResultTypes(), op->getResultTypes());
}

/// A body knows nothing of attributes, so it can stand for only one set of them.
void emitCall(Builder &builder, mlir::Operation *op, FuncOp meaning) {
  std::string name = describeWithAttributes(op);
  if (!builder.declareOnce(("the meaning " + meaning.getSymName()).str(), name))
    return builder.unsupported("one meaning for ops with different attributes");
  ValueIds operands;
  for (auto [operand, type] : llvm::zip(op->getOperands(), meaning.getArgumentTypes())) {
    operands.push_back(builder.value(operand));
    if (type != operand.getType())
      builder.emit(Opcode::Cast, builder.value(operand), operands.back() = builder.temporary(type));
  }
  builder.emit(Opcode::Call, operands, builder.values(op->getResults())).ints = {
      builder.functionIndex(meaning)};
}

/// Folds the op's name, its types and each lane of each operand into one word, and draws each lane
/// of each result from that.
void emitUnknownFunction(Builder &builder, mlir::Operation *op) {
  mlir::Type word = mlir::IntegerType::get(builder.context, 64);
  auto type = mlir::FunctionType::get(builder.context, op->getOperandTypes(), op->getResultTypes());
  auto identity =
      llvm::xxh3_64bits(llvm::formatv("{0} {1}", describeWithAttributes(op), type).str());
  ValueId digest = builder.emitConstant(word, static_cast<int64_t>(identity));
  for (mlir::Value operand : op->getOperands()) {
    kernel::Type lanes = builder.typeOf(operand.getType());
    mlir::Type bits = mlir::IntegerType::get(builder.context, lanes.scalar.width);
    for (int64_t index = 0; index < lanes.lanes; ++index) {
      ValueId lane = builder.temporary(mlir::getElementTypeOrSelf(operand));
      builder.emit(Opcode::Shuffle, builder.value(operand), lane).ints = {index};
      lane =
          builder.compute(ScalarOp::ResizeU, builder.compute(ScalarOp::Bitcast, lane, bits), word);
      digest = builder.compute(ScalarOp::Unknown, {digest, lane}, word);
    }
  }
  int64_t drawn = 0;
  for (mlir::Value result : op->getResults()) {
    ValueIds lanes(builder.typeOf(result.getType()).lanes);
    for (ValueId &lane : lanes)
      lane = builder.compute(ScalarOp::Unknown, {digest, builder.emitConstant(word, drawn++)},
                             mlir::getElementTypeOrSelf(result));
    llvm::append_range(builder.emit(Opcode::Shuffle, lanes, builder.value(result)).ints,
                       llvm::seq<int64_t>(0, lanes.size()));
  }
}

/// Empty if there is none.
std::string findFlaw(FuncOp meaning) {
  if (allRules().byName.contains(opNameOf(meaning)))
    return "the op already has a meaning";
  if (!meaning->hasAttr(kPure))
    return "";
  if (!meaning.isExternal())
    return (kPure + " is for a function without a body").str();
  bool hasMemory =
      llvm::any_of(meaning.getArgumentTypes(),
                   llvm::IsaPred<mlir::BaseMemRefType, mlir::TensorType>) ||
      llvm::any_of(meaning.getResultTypes(), llvm::IsaPred<mlir::BaseMemRefType, mlir::TensorType>);
  return hasMemory ? "a pure function takes and gives no memref or tensor" : "";
}

llvm::Error validate(const mlir::DialectRegistry &registry, StringRef text, StringRef path) {
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  context.printOpOnDiagnostic(false);
  llvm::SourceMgr source;
  source.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(text, path), {});
  std::string complaints;
  llvm::raw_string_ostream out(complaints);
  mlir::SourceMgrDiagnosticHandler handler(source, &context, out);
  auto module = mlir::parseSourceFile<mlir::ModuleOp>(source, &context);
  if (!module)
    return llvm::createStringError(StringRef(complaints).rtrim());
  for (FuncOp meaning : module->getOps<FuncOp>())
    if (std::string flaw = findFlaw(meaning); !flaw.empty())
      meaning.emitError() << "@" << meaning.getSymName() << ": " << flaw;
  if (llvm::none_of(module->getOps<FuncOp>(),
                    [](FuncOp each) { return each.getSymName().contains('.'); }))
    out << path << R"(: error: no function is named after an op, as @"my.gelu" is)";
  return complaints.empty() ? llvm::Error::success()
                            : llvm::createStringError(StringRef(complaints).rtrim());
}

} // namespace

llvm::Error registerMeanings(mlir::DialectRegistry &registry, StringRef text, StringRef path) {
  if (llvm::Error error = validate(registry, text, path))
    return error;
  auto typeId = mlir::TypeID::get<Meanings>();
  registry.insert(typeId, Meanings::getDialectNamespace(),
                  [typeId, text = text.str()](mlir::MLIRContext *context) {
                    return context->getOrLoadDialect(Meanings::getDialectNamespace(), typeId, [&] {
                      return std::make_unique<Meanings>(context, text);
                    });
                  });
  return llvm::Error::success();
}

bool isOpaque(mlir::Operation *op) {
  return !op->isRegistered() && Meanings::of(op).empty() &&
         !allRules().byName.contains(op->getName().getStringRef());
}

bool lowerByMeaning(Builder &builder, mlir::Operation *op) {
  llvm::ArrayRef<FuncOp> meanings = Meanings::of(op);
  if (meanings.empty())
    return false;
  const FuncOp *meaning = llvm::find_if(meanings, [&](FuncOp each) { return fits(each, op); });
  if (meaning == meanings.end())
    builder.unsupported("types that no meaning in --ops has");
  else if (FuncOp(*meaning).isExternal())
    emitUnknownFunction(builder, op);
  else
    emitCall(builder, op, *meaning);
  return true;
}

} // namespace nestfuzz::semantics
