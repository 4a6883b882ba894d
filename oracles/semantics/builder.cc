#include "oracles/semantics/builder.h"

#include "oracles/semantics/meanings.h"

#include "oracles/semantics/attributes.h"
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

llvm::Expected<kernel::Program> Builder::build(mlir::Operation *function) {
  context = function->getContext();
  if (std::optional<uint8_t> width = findIndexWidth(function))
    indexWidth = *width;
  else
    unsupported("a data layout whose index has neither 32 nor 64 bits");
  program.types.reserve(16);
  program.ops.reserve(64);
  functionIndex(function);
  // Lowering a call appends its callee.
  for (size_t next = 0; next < functions.size() && failure.empty(); ++next)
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

void Builder::emitScalar(ScalarOp op, llvm::ArrayRef<ValueId> operands, ValueId result,
                         kernel::Flags flags) {
  Instruction &instruction = emit(Opcode::Scalar, operands, result);
  instruction.scalarOp = op;
  instruction.flags = flags;
}

void Builder::emitAffine(AffineExpr expr, ValueId result) {
  emit(Opcode::AffineMin, {}, result).exprs.push_back(std::move(expr));
}

ValueId Builder::emitConstant(mlir::Type type, llvm::ArrayRef<int64_t> lanes) {
  ValueId result = temporary(type);
  emit(Opcode::Constant, {}, result).ints.assign(lanes.begin(), lanes.end());
  return result;
}

ValueId Builder::emitTest(const Constraints &constraints) {
  ValueId holds = temporary(mlir::IntegerType::get(context, 1));
  Instruction &test = emit(Opcode::AffineTest, {}, holds);
  for (const auto &[expr, isEquality] : constraints.all) {
    test.exprs.push_back(expr);
    test.ints.push_back(isEquality ? 1 : 0);
  }
  return holds;
}

void Builder::emitAssumption(const Constraints &constraints) {
  if (!constraints.all.empty())
    emit(Opcode::Assume, emitTest(constraints));
}

void Builder::emitPromised(const Constraints &promise, mlir::Value result,
                           llvm::function_ref<void(ValueId)> compute) {
  if (promise.all.empty())
    return compute(value(result));
  ValueId raw = temporary(result.getType());
  compute(raw);
  ValueId holds = emitTest(promise);
  emit(Opcode::Promise, {raw, holds}, value(result));
}

void Builder::emitIf(mlir::Value condition, llvm::function_ref<void()> body) {
  if (!condition)
    return body();
  Instruction &branch = emit(Opcode::If, value(condition));
  addRegion(branch, [&] {
    body();
    emit(Opcode::Yield);
  });
  branch.regions.emplace_back();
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

int64_t Builder::globalIndex(mlir::Operation *global,
                             llvm::function_ref<kernel::Global()> describe) {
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
    if (program.typeOf(program.functions.back(), id).kind == kernel::TypeKind::Token)
      unsupported("a token that crosses an opaque op");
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
    rule->second(*this, op);
    if (hasOpaqueType)
      checkOpaqueTypes(op);
    program.ops[currentOp].isLoop = op->getNumRegions() > 0 && !block->instructions.empty() &&
                                    block->instructions.back().is(kernel::kLoop);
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

} // namespace nestfuzz::semantics
