#include "tests/evidence/jit/closing.h"

#include "generators/core/snippet.h"
#include "tests/evidence/jit/lowering.h"
#include "third_party/mlir_compat.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace nestfuzz::evidence {
namespace {

/// A log keeps this many of its latest entries.
constexpr int64_t kLogSize = 256;

bool isScalar(Type type) { return type.isSignlessIntOrIndexOrFloat(); }

bool isScalarOrBuffer(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  return isScalar(memref ? memref.getElementType() : type);
}

bool canLog(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.getRank() == 1 && !vector.isScalable() && isScalar(vector.getElementType())
                : isScalarOrBuffer(type);
}

bool canPass(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  return isScalarOrBuffer(type) && (!memref || memref.getLayout().isIdentity() ||
                                    isa<StridedLayoutAttr>(memref.getLayout()) ||
                                    memref.getLayout().getAffineMap().isPermutation());
}

enum class Reach : uint8_t { Reads, WritesOperands, WritesGlobalsToo };

class World {
public:
  explicit World(ModuleOp module) : module(module), b(module.getLoc(), module.getContext()) {
    for (auto global : module.getOps<memref::GlobalOp>())
      if (global.isPublic() && !global.getConstant())
        variables.push_back(global);
  }

  /// Calls a stand-in just before `op`, with its operands and for its results.
  bool standIn(Operation *op, StringRef event, Reach reach) {
    if (!llvm::all_of(op->getOperandTypes(), canLog) ||
        !llvm::all_of(op->getResultTypes(), isScalar))
      return false;
    FunctionType type = b.getFunctionType(op->getOperandTypes(), op->getResultTypes());
    uint64_t hash = llvm::xxh3_64bits(llvm::formatv("{0}{1}", event, Type(type)).str());
    std::string name = (kWorldPrefix + Twine(hash)).str();
    if (!module.lookupSymbol(name))
      define(name, type, static_cast<int32_t>(hash), reach);
    b.setInsertionPoint(op);
    op->replaceAllUsesWith(b.create<func::CallOp>(name, op->getResultTypes(), op->getOperands()));
    return true;
  }

private:
  Value index(int64_t value) { return b.create<arith::ConstantIndexOp>(value); }

  Value variable(const Twine &suffix, MemRefType type) {
    std::string name = (kWorldPrefix + suffix).str();
    if (!module.lookupSymbol(name))
      OpBuilder::atBlockBegin(module.getBody())
          .create<memref::GlobalOp>(b.getLoc(), name, StringAttr(), type, Attribute(), false,
                                    IntegerAttr());
    return b.create<memref::GetGlobalOp>(type, name);
  }

  /// Advances the clock, and gives what it showed.
  Value tick() {
    Value clock = variable("clock", MemRefType::get({}, b.getIndexType()));
    Value now = b.create<memref::LoadOp>(clock);
    b.create<memref::StoreOp>(b.create<arith::AddIOp>(now, index(1)), clock);
    return now;
  }

  void logScalar(Value value) {
    Value log = variable(llvm::formatv("log.{0}", value.getType()).str(),
                         MemRefType::get(kLogSize, value.getType()));
    Value position = b.create<arith::AndIOp>(tick(), index(kLogSize - 1));
    b.create<memref::StoreOp>(value, log, position);
  }

  /// From 0 to 7.
  Value invent(Type type) {
    Value mixed = b.create<arith::MulIOp>(tick(), index(0x5851f42d4c957f2d));
    Value small = b.create<arith::ShRUIOp>(mixed, index(61));
    if (type.isIndex())
      return small;
    if (!isa<FloatType>(type))
      return b.create<arith::IndexCastOp>(type, small);
    return b.create<arith::SIToFPOp>(type, b.create<arith::IndexCastOp>(b.getI32Type(), small));
  }

  void forEachCell(Value buffer, function_ref<void(ValueRange)> visit) {
    OpBuilder::InsertionGuard guard(b);
    SmallVector<Value> subscripts;
    for (int64_t k = 0; k < cast<MemRefType>(buffer.getType()).getRank(); ++k) {
      Value size = b.create<memref::DimOp>(buffer, k);
      auto loop = b.create<scf::ForOp>(index(0), size, index(1));
      b.setInsertionPointToStart(loop.getBody());
      subscripts.push_back(loop.getInductionVar());
    }
    visit(subscripts);
  }

  void log(Value value) {
    if (auto vector = dyn_cast<VectorType>(value.getType()))
      for (int64_t lane = 0; lane < vector.getNumElements(); ++lane)
        logScalar(b.create<vector::ExtractOp>(value, lane));
    else if (isa<MemRefType>(value.getType()))
      forEachCell(value, [&](ValueRange at) { logScalar(b.create<memref::LoadOp>(value, at)); });
    else
      logScalar(value);
  }

  void define(StringRef name, FunctionType type, int32_t hash, Reach reach) {
    b.setInsertionPointToEnd(module.getBody());
    auto function = b.create<func::FuncOp>(name, type);
    function.setPrivate();
    b.setInsertionPointToStart(function.addEntryBlock());
    SmallVector<Value> given(function.getArguments());
    if (reach == Reach::WritesGlobalsToo)
      for (memref::GlobalOp global : variables)
        given.push_back(b.create<memref::GetGlobalOp>(global.getType(), global.getSymName()));
    logScalar(b.create<arith::ConstantOp>(b.getI32IntegerAttr(hash)));
    for (Value value : given)
      log(value);
    for (Value value : given)
      if (auto buffer = dyn_cast<MemRefType>(value.getType()); buffer && reach != Reach::Reads)
        forEachCell(value, [&](ValueRange at) {
          b.create<memref::StoreOp>(invent(buffer.getElementType()), value, at);
        });
    b.create<func::ReturnOp>(
        llvm::map_to_vector(type.getResults(), [&](Type result) { return invent(result); }));
  }

  ModuleOp module;
  ImplicitLocOpBuilder b;
  SmallVector<memref::GlobalOp> variables;
};

MemRefType bufferFor(Type tensor) {
  return MemRefType::get(cast<TensorType>(tensor).getShape(),
                         cast<TensorType>(tensor).getElementType());
}

/// Its tensors come in and go out as memrefs.
void passTensorsAsBuffers(func::FuncOp entry) {
  entry.getContext()->getOrLoadDialect("bufferization");
  auto builder = OpBuilder::atBlockBegin(&entry.front());
  for (BlockArgument argument : entry.getArguments()) {
    Type tensor = argument.getType();
    if (!isa<RankedTensorType>(tensor))
      continue;
    argument.setType(bufferFor(tensor));
    Operation *view = generators::insertSnippet(
        builder,
        compat::kMlirMajorVersion < 20 ? "bufferization.to_tensor $0 restrict : #0"
                                       : "bufferization.to_tensor $0 restrict : #0 to $1",
        {argument, tensor});
    argument.replaceAllUsesExcept(view->getResult(0), view);
  }
  entry.walk([&](func::ReturnOp exit) {
    builder.setInsertionPoint(exit);
    for (OpOperand &result : exit->getOpOperands()) {
      if (!isa<RankedTensorType>(result.get().getType()))
        continue;
      OperationState state(exit.getLoc(),
                           compat::kMlirMajorVersion < 21 ? "bufferization.to_memref"
                                                          : "bufferization.to_buffer",
                           result.get(), bufferFor(result.get().getType()));
      result.set(builder.create(state)->getResult(0));
    }
  });
  entry.setType(builder.getFunctionType(entry.front().getArgumentTypes(), entry.getResultTypes()));
}

std::optional<Reach> reachOf(Operation *op, ModuleOp module) {
  if (auto call = dyn_cast<func::CallOp>(op))
    if (module.lookupSymbol<func::FuncOp>(call.getCallee()).isExternal())
      return Reach::WritesGlobalsToo;
  if (!op->isRegistered() && op->getNumRegions() == 0 && op->getNextNode())
    return Reach::WritesOperands;
  return isa<vector::PrintOp>(op) ? std::optional(Reach::Reads) : std::nullopt;
}

} // namespace

OwningOpRef<ModuleOp> closeProgram(ModuleOp module, StringRef function) {
  OwningOpRef<ModuleOp> closed = module.clone();
  auto entry = closed->lookupSymbol<func::FuncOp>(function);
  if (entry)
    passTensorsAsBuffers(entry);
  if (!entry || isLoweredWrongly(module) ||
      DataLayout(module).getTypeSizeInBits(IndexType::get(module.getContext())) != 64 ||
      !llvm::all_of(entry.getArgumentTypes(), canPass) ||
      !llvm::all_of(closed->getOps<memref::GlobalOp>(),
                    [](memref::GlobalOp global) { return canPass(global.getType()); }))
    return nullptr;
  if (!SymbolTable::symbolKnownUseEmpty(entry, *closed))
    closed->push_back(entry.clone());
  entry.setName(kEntry);

  World world(*closed);
  std::vector<Operation *> ops;
  closed->walk([&](Operation *op) { ops.push_back(op); });
  for (Operation *op : ops) {
    if (isa<func::ReturnOp>(op) && op->getParentOp() == entry && op->getNumOperands() > 0) {
      if (!world.standIn(op, "return", Reach::Reads))
        return nullptr;
      op->setOperands({});
    } else if (std::optional<Reach> reach = reachOf(op, *closed)) {
      Attribute what = isa<func::CallOp>(op) ? op->getAttr("callee") : op->getAttrDictionary();
      std::string event = llvm::formatv("{0}{1}", op->getName(), what);
      if (!world.standIn(op, event, *reach))
        return nullptr;
      op->erase();
    }
  }
  entry.setType(FunctionType::get(module.getContext(), entry.getArgumentTypes(), {}));
  entry.removeResAttrsAttr();
  for (func::FuncOp declared : llvm::make_early_inc_range(closed->getOps<func::FuncOp>()))
    if (declared.isExternal())
      declared.erase();
  return closed;
}

} // namespace nestfuzz::evidence
