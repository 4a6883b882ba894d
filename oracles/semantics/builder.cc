#include "oracles/semantics/builder.h"

#include "oracles/semantics/meanings.h"

#include "oracles/semantics/attributes.h"
#include "oracles/semantics/shaped.h"
#include "oracles/semantics/types.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

namespace nestfuzz::semantics {
namespace {

void appendNodes(Builder &builder, mlir::AffineExpr expr, unsigned dimensions,
                 mlir::ValueRange operands, AffineExpr &out) {
  if (auto binary = mlir::dyn_cast<mlir::AffineBinaryOpExpr>(expr)) {
    appendNodes(builder, binary.getLHS(), dimensions, operands, out);
    appendNodes(builder, binary.getRHS(), dimensions, operands, out);
    out.nodes.push_back({convertKind(expr.getKind())});
  } else if (auto constant = mlir::dyn_cast<mlir::AffineConstantExpr>(expr)) {
    out.nodes.push_back({AffineKind::Constant, constant.getValue()});
  } else {
    auto dimension = mlir::dyn_cast<mlir::AffineDimExpr>(expr);
    unsigned position = dimension
                            ? dimension.getPosition()
                            : dimensions + mlir::cast<mlir::AffineSymbolExpr>(expr).getPosition();
    if (position < operands.size())
      out.nodes.push_back({AffineKind::Value, builder.value(operands[position])});
    else
      builder.unsupported("a map with too few operands");
  }
}

/// Whether the op does the same to a value whatever its type, and whatever its size in bytes.
bool passesValuesOn(llvm::StringRef op) {
  constexpr std::array kOps = {"affine.for",   "affine.if",    "affine.yield",  "affine.load",
                               "affine.store", "arith.select", "ub.poison",     "memref.load",
                               "memref.store", "memref.alloc", "memref.alloca", "memref.dealloc",
                               "memref.copy",  "memref.dim",   "memref.cast",   "memref.subview"};
  return llvm::is_contained(kOps, op) ||
         llvm::is_contained({"scf", "cf", "func"}, op.split('.').first);
}

/// A select on one condition only chooses between its tensors.
bool isElementwiseOnTensors(mlir::Operation *op) {
  return op->getNumResults() > 0 && op->getNumOperands() > 0 &&
         mlir::isa<mlir::TensorType>(op->getOperand(0).getType()) &&
         llvm::is_contained({"arith", "math"}, op->getName().getDialectNamespace());
}

template <typename Range, typename Item>
int64_t indexAppending(Range &range, const Item &item) {
  auto found = llvm::find(range, item);
  if (found != range.end())
    return found - range.begin();
  range.emplace_back(item);
  return range.size() - 1;
}

} // namespace

Builder::Builder(mlir::SymbolTableCollection &symbols, std::vector<mlir::Operation *> *sourceOps,
                 ValueIdMap *sourceValues)
    : symbols(symbols), sourceOps(sourceOps), sourceValues(sourceValues) {}

llvm::Expected<kernel::Program> Builder::build(mlir::Operation *function,
                                               mlir::Operation *original) {
  context = function->getContext();
  isResult = original != nullptr;
  if (std::optional<uint8_t> width = findIndexWidth(function))
    indexWidth = *width;
  else
    unsupported("a data layout whose index has neither 32 nor 64 bits");
  program.types.reserve(16);
  program.ops.reserve(64);
  if (original && isConverted(function, original))
    lowerAdapter(function, original);
  else
    functionIndex(function);
  auto entry = mlir::cast<mlir::FunctionOpInterface>(function);
  for (mlir::Type type :
       llvm::concat<const mlir::Type>(entry.getArgumentTypes(), entry.getResultTypes()))
    if (isOfTasks(type) || typeOf(type).holdsViews)
      unsupported(llvm::formatv("a signature with {0}", type));
  // Lowering a call appends its callee.
  for (size_t next = program.functions.size(); next < functions.size() && failure.empty(); ++next)
    lowerFunction(functions[next]);
  if (!failure.empty())
    return llvm::createStringError(failure);
  return std::move(program);
}

void Builder::unsupported(const llvm::Twine &what) {
  if (!failure.empty())
    return;
  failure = ("unsupported: " + what).str();
  if (currentOp != kernel::kNoOp && !llvm::StringRef(failure).contains(program.ops[currentOp].name))
    failure += (" in " + program.ops[currentOp].name).str();
}

void Builder::checkAttributes(mlir::Operation *op) {
  for (mlir::StringAttr name : op->getName().getAttributeNames()) {
    Treatment treatment = treatmentOf(op->getName().getStringRef(), name);
    if ((treatment == Treatment::Unlisted || treatment == Treatment::Refused) && op->getAttr(name))
      unsupported("the attribute " + name.getValue());
  }
}

void Builder::declare(const std::string &subject, llvm::StringRef text) {
  std::string &said = program.declarations[subject];
  if (!llvm::StringRef(said).contains(text))
    said += text;
}

uint32_t Builder::typeIndex(mlir::Type type) {
  auto [entry, isNew] = typeIds.try_emplace(type, program.types.size());
  if (isNew) {
    std::optional<kernel::Type> converted = convertType(type, indexWidth);
    if (!converted)
      unsupported(llvm::formatv("type {0}", type));
    hasOpaqueType |= hasOpaqueLanes(type);
    program.types.push_back(std::move(converted).value_or(kernel::Type{}));
  }
  return entry->second;
}

ValueId Builder::temporary(mlir::Type type) {
  std::vector<uint32_t> &valueTypes = program.functions.back().valueTypes;
  valueTypes.push_back(typeIndex(type));
  return valueTypes.size() - 1;
}

ValueId Builder::value(mlir::Value value) {
  auto [entry, isNew] = valueIds.try_emplace(value, 0);
  if (isNew)
    entry->second = temporary(value.getType());
  if (sourceValues)
    sourceValues->try_emplace(value.getAsOpaquePointer(), entry->second);
  return entry->second;
}

void Builder::bind(mlir::Value source, ValueId id) {
  // A later block may come first in the text.
  if (!valueIds.try_emplace(source, id).second)
    emit(Opcode::Select, {emitConstant(mlir::IntegerType::get(context, 1), 1), id, id},
         value(source));
}

bool Builder::acceptsTypesOf(mlir::Operation *op) {
  for (mlir::TypeRange types :
       {mlir::TypeRange(op->getOperands()), mlir::TypeRange(op->getResults())})
    for (mlir::Type type : types)
      typeIndex(type);
  return !hasFailed();
}

ValueIds Builder::values(mlir::ValueRange range) {
  ValueIds ids;
  for (mlir::Value item : range)
    ids.push_back(value(item));
  return ids;
}

AffineExpr Builder::expr(mlir::OpFoldResult operand) {
  if (auto item = mlir::dyn_cast<mlir::Value>(operand))
    return AffineExpr::value(value(item));
  return AffineExpr::constant(
      mlir::cast<mlir::IntegerAttr>(mlir::cast<mlir::Attribute>(operand)).getInt());
}

AffineExpr Builder::expr(mlir::AffineExpr expr, unsigned dimensions, mlir::ValueRange operands) {
  AffineExpr out;
  appendNodes(*this, expr, dimensions, operands, out);
  return out;
}

void Builder::addExprs(Instruction &instruction, mlir::ValueRange range) {
  for (mlir::Value item : range)
    instruction.exprs.push_back(expr(item));
}

void Builder::addExprs(Instruction &instruction, llvm::ArrayRef<mlir::OpFoldResult> operands) {
  for (mlir::OpFoldResult operand : operands)
    instruction.exprs.push_back(expr(operand));
}

void Builder::addExprs(Instruction &instruction, mlir::AffineMap map, mlir::ValueRange operands) {
  instruction.exprs.reserve(instruction.exprs.size() + map.getNumResults());
  for (mlir::AffineExpr result : map.getResults())
    appendNodes(*this, result, map.getNumDims(), operands, instruction.exprs.emplace_back());
}

Instruction &Builder::emit(Opcode opcode, llvm::ArrayRef<ValueId> operands,
                           llvm::ArrayRef<ValueId> results) {
  Instruction &instruction = block->instructions.emplace_back();
  instruction.opcode = opcode;
  instruction.op = currentOp;
  instruction.operands.assign(operands.begin(), operands.end());
  instruction.results.assign(results.begin(), results.end());
  return instruction;
}

Instruction &Builder::emitLike(Opcode opcode, mlir::Operation *op) {
  ValueIds operands = values(op->getOperands());
  return emit(opcode, operands, values(op->getResults()));
}

void Builder::addRegion(Instruction &instruction, llvm::function_ref<void()> body) {
  llvm::SaveAndRestore inside(block, &instruction.regions.emplace_back().blocks.emplace_back());
  body();
}

void Builder::addRegion(Instruction &instruction, mlir::Region &region) {
  lowerRegion(region, instruction.regions.emplace_back());
}

mlir::Operation *Builder::lookUp(mlir::Operation *from, mlir::SymbolRefAttr name) {
  return symbols.lookupNearestSymbolFrom(from, name);
}

int64_t Builder::functionIndex(mlir::Operation *function) {
  auto [entry, isNew] = functionIds.try_emplace(function, functions.size());
  if (isNew)
    functions.push_back(function);
  return entry->second;
}

int64_t Builder::globalIndex(const void *global, llvm::function_ref<kernel::Global()> describe) {
  int64_t index = indexAppending(globals, global);
  if (program.globals.size() < globals.size())
    program.globals.push_back(describe());
  return index;
}

void Builder::emitEvent(llvm::StringRef name, llvm::ArrayRef<ValueId> operands,
                        llvm::ArrayRef<ValueId> results) {
  Instruction &event = emit(Opcode::Opaque, operands, results);
  event.ints.push_back(indexAppending(program.eventNames, name));
  for (ValueId id : llvm::concat<ValueId>(event.operands, event.results))
    if (const kernel::Type &type = program.typeOf(program.functions.back(), id);
        type.kind == kernel::TypeKind::Token || type.holdsViews)
      unsupported("a token or a memref of memrefs that crosses an opaque op");
}

void Builder::lowerFunction(mlir::Operation *function) {
  auto interface = mlir::cast<mlir::FunctionOpInterface>(function);
  kernel::Function &lowered = program.functions.emplace_back();
  lowered.name = interface.getName();
  checkAttributes(function);
  declareSignature(*this, function, lowered.name);
  lowered.valueTypes.reserve(64);
  for (mlir::Type type : interface.getResultTypes())
    lowered.resultTypes.push_back(typeIndex(type));
  valueIds.clear();
  lowerRegion(interface.getFunctionBody(), lowered.body);
}

void Builder::lowerAdapter(mlir::Operation *function, mlir::Operation *original) {
  auto signature = mlir::cast<mlir::FunctionOpInterface>(original);
  functions.push_back(nullptr);
  kernel::Function &adapter = program.functions.emplace_back();
  adapter.name = signature.getName();
  for (mlir::Type type : signature.getResultTypes())
    adapter.resultTypes.push_back(typeIndex(type));
  llvm::SaveAndRestore outer(block, &adapter.body.blocks.emplace_back());
  for (mlir::Type type : signature.getArgumentTypes())
    block->arguments.push_back(temporary(type));
  program.ops.push_back({.name = "func.call", .stamp = stampOf(function->getLoc())});
  if (sourceOps)
    sourceOps->push_back(function);
  llvm::SaveAndRestore inside(currentOp, kernel::OpId{0});
  emit(Opcode::Yield, emitConvertedCall(*this, function, original, block->arguments));
}

ValueIds Builder::emitInline(mlir::Block &source, llvm::ArrayRef<ValueId> arguments) {
  for (auto [argument, id] : llvm::zip(source.getArguments(), arguments))
    bind(argument, id);
  for (mlir::Operation &op : source.without_terminator())
    if (failure.empty())
      lowerOp(&op);
  return values(source.getTerminator()->getOperands());
}

ValueIds Builder::emitOnElements(mlir::Operation *op, llvm::ArrayRef<ValueId> elements) {
  mlir::Block &holder = *scratch.emplace_back(std::make_unique<mlir::Block>());
  mlir::Operation *copy = op->clone();
  holder.push_back(copy);
  for (auto [operand, id] : llvm::zip(copy->getOpOperands(), elements)) {
    operand.set(holder.addArgument(elementTypeOf(operand.get()), op->getLoc()));
    bind(operand.get(), id);
  }
  for (mlir::Value result : copy->getResults())
    result.setType(elementTypeOf(result));
  allRules().byName.at(op->getName().getStringRef())(*this, copy);
  return values(copy->getResults());
}

void Builder::lowerRegion(mlir::Region &source, kernel::Region &region) {
  llvm::SaveAndRestore outer(block);
  for (mlir::Block &sourceBlock : source) {
    block = &region.blocks.emplace_back();
    block->arguments = values(sourceBlock.getArguments());
    block->instructions.reserve(sourceBlock.getOperations().size() + 1);
    for (mlir::Operation &op : sourceBlock)
      if (failure.empty())
        lowerOp(&op);
  }
}

void Builder::lowerOp(mlir::Operation *op) {
  llvm::StringRef name = op->getName().getStringRef();
  program.ops.push_back({.name = name, .stamp = stampOf(op->getLoc()), .parent = currentOp});
  if (sourceOps)
    sourceOps->push_back(op);
  llvm::SaveAndRestore inside(currentOp, static_cast<kernel::OpId>(program.ops.size() - 1));

  const llvm::StringMap<Rules::Rule> &rules = allRules().byName;
  if (auto rule = rules.find(name); rule != rules.end()) {
    checkAttributes(op);
    if (isElementwiseOnTensors(op))
      lowerElementwise(*this, op);
    else
      rule->second(*this, op);
    if (hasOpaqueType)
      checkOpaqueTypes(op);
    program.ops[currentOp].isLoop = op->getNumRegions() > 0 && !block->instructions.empty() &&
                                    (block->instructions.back().is(kernel::kLoop) ||
                                     block->instructions.back().opcode == Opcode::Launch);
  } else if (lowerStructured(*this, op)) {
    program.ops[currentOp].isLoop =
        !block->instructions.empty() && block->instructions.back().is(kernel::kLoop);
    checkOpaqueTypes(op);
  } else if (op->getNumRegions() > 0 || name == kUnreadOp) {
    unsupported("op " + name);
  } else if (!op->getNextNode() || !lowerByMeaning(*this, op)) {
    if (op->isRegistered())
      return unsupported("op " + name);
    lowerUnregistered(*this, op);
  }
}

void Builder::checkOpaqueTypes(mlir::Operation *op) {
  if (passesValuesOn(op->getName().getStringRef()))
    return;
  for (mlir::TypeRange types :
       {mlir::TypeRange(op->getOperands()), mlir::TypeRange(op->getResults())})
    for (mlir::Type type : types)
      if (hasOpaqueLanes(type))
        unsupported(llvm::formatv("type {0}", type));
}

llvm::Expected<kernel::Program> lower(mlir::Operation *function,
                                      mlir::SymbolTableCollection *symbols,
                                      std::vector<mlir::Operation *> *sourceOps,
                                      ValueIdMap *sourceValues) {
  mlir::SymbolTableCollection ownSymbols;
  return Builder(symbols ? *symbols : ownSymbols, sourceOps, sourceValues).build(function);
}

llvm::Expected<kernel::Program> lowerResult(mlir::Operation *function, mlir::Operation *original,
                                            mlir::SymbolTableCollection *symbols,
                                            std::vector<mlir::Operation *> *sourceOps) {
  mlir::SymbolTableCollection ownSymbols;
  return Builder(symbols ? *symbols : ownSymbols, sourceOps, nullptr).build(function, original);
}

} // namespace nestfuzz::semantics
