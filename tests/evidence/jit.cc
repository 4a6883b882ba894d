#include "tests/evidence/jit.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "llvm/Support/TargetSelect.h"

#include <deque>

using namespace mlir;

namespace nestfuzz::evidence {
namespace {

// Not arith-expand, which makes the maximum of +0.0 and -0.0 negative.
constexpr const char *kLowering =
    "func.func(lower-affine,affine-expand-index-ops,convert-vector-to-scf,expand-strided-metadata,"
    "lower-affine,convert-scf-to-cf),convert-vector-to-llvm,finalize-memref-to-llvm,"
    "convert-arith-to-llvm,convert-to-llvm,reconcile-unrealized-casts";

/// Makes `function` store each result in a further argument, which is easier to read than a struct.
void returnThroughMemory(func::FuncOp function) {
  Operation *exit = function.back().getTerminator();
  for (Value result : exit->getOperands()) {
    Value cell =
        function.front().addArgument(MemRefType::get({}, result.getType()), exit->getLoc());
    OpBuilder(exit).create<memref::StoreOp>(exit->getLoc(), result, cell);
  }
  exit->setOperands({});
  function.setType(FunctionType::get(exit->getContext(), function.front().getArgumentTypes(), {}));
}

/// MLIR defines the remainder of the least integer by -1, and folds it to 0, but its lowering
/// traps. A divisor of 1 gives the same remainders.
void guardRemainders(ModuleOp module) {
  module.walk([](arith::RemSIOp remainder) {
    OpBuilder builder(remainder);
    Location location = remainder.getLoc();
    Value one =
        builder.create<arith::ConstantOp>(location, builder.getOneAttr(remainder.getType()));
    Value successor = builder.create<arith::AddIOp>(location, remainder.getRhs(), one);
    Value isMinusOne =
        builder.create<arith::CmpIOp>(location, arith::CmpIPredicate::ult, successor, one);
    remainder.getRhsMutable().assign(
        builder.create<arith::SelectOp>(location, isMinusOne, one, remainder.getRhs()));
  });
}

/// Their lowering cannot cope with the blocks that loops and branches become.
void inlineAllocaScopes(ModuleOp module) {
  module.walk([](memref::AllocaScopeOp scope) {
    Block &body = scope.getBodyRegion().front();
    scope->replaceAllUsesWith(body.back().getOperands());
    scope->getBlock()->getOperations().splice(scope->getIterator(), body.getOperations(),
                                              body.begin(), std::prev(body.end()));
    scope.erase();
  });
}

size_t bytesOf(kernel::ScalarType scalar) { return (scalar.width + 7) / 8; }

void writeCells(char *data, kernel::ScalarType scalar, const std::map<int64_t, uint64_t> &cells) {
  for (auto [position, bits] : cells)
    std::memcpy(data + position * bytesOf(scalar), &bits, bytesOf(scalar));
}

Lanes readCells(const char *data, kernel::ScalarType scalar, size_t count) {
  Lanes lanes(count);
  for (auto [position, lane] : llvm::enumerate(lanes)) {
    std::memcpy(&lane, data + position * bytesOf(scalar), bytesOf(scalar));
    lane &= scalar.mask();
  }
  return lanes;
}

/// The words of a call, in MLIR's convention for LLVM functions.
class Call {
public:
  void addScalar(uint64_t bits) { pointers.push_back(&words.emplace_back(bits)); }

  char *addDenseMemref(size_t cells, ArrayRef<int64_t> sizes) {
    auto *data = reinterpret_cast<char *>(buffers.emplace_back(cells).data());
    for (char *pointer : {data, data})
      addScalar(reinterpret_cast<uint64_t>(pointer));
    addScalar(0);
    for (int64_t size : sizes)
      addScalar(size);
    for (size_t k = 0; k < sizes.size(); ++k)
      addScalar(ShapedType::getNumElements(sizes.drop_front(k + 1)));
    return data;
  }

  std::vector<void *> pointers;

private:
  std::deque<uint64_t> words;
  std::deque<Lanes> buffers;
};

} // namespace

llvm::Expected<CompiledProgram> CompiledProgram::compile(ModuleOp module,
                                                         const kernel::Program &program) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  registerBuiltinDialectTranslation(*module.getContext());
  registerLLVMDialectTranslation(*module.getContext());

  lowerTransfersToCopies(module);
  inlineAllocaScopes(module);
  guardRemainders(module);
  returnThroughMemory(module.lookupSymbol<func::FuncOp>("f"));
  auto passes = PassManager::on<ModuleOp>(module.getContext());
  if (failed(parsePassPipeline(kLowering, passes)) || failed(passes.run(module)))
    return llvm::createStringError("MLIR cannot lower the program");
  ExecutionEngineOptions options;
  options.jitCodeGenOptLevel = llvm::CodeGenOptLevel::None;
  options.enableGDBNotificationListener = options.enablePerfNotificationListener = false;
  auto engine = ExecutionEngine::create(module, options);
  if (!engine)
    return engine.takeError();
  return CompiledProgram{program, std::move(*engine)};
}

Outputs CompiledProgram::run(const kernel::Input &input) const {
  const kernel::Function &entry = program.entry();
  Call call;
  std::vector<char *> arguments, results, globals;
  for (auto [value, given] : llvm::zip(entry.arguments(), input.arguments)) {
    const kernel::Type &type = program.typeOf(entry, value);
    arguments.push_back(type.isScalar() ? nullptr
                                        : call.addDenseMemref(given.cells.size(), given.sizes));
    if (type.isScalar())
      call.addScalar(given.lanes[0]);
    writeCells(arguments.back(), type.scalar, given.cells);
  }
  for (size_t k = 0; k < entry.resultTypes.size(); ++k)
    results.push_back(call.addDenseMemref(1, {}));
  for (const kernel::Global &global : program.globals) {
    globals.push_back(static_cast<char *>(llvm::cantFail(engine->lookup(global.name))));
    writeCells(globals.back(), global.type.scalar, input.globalCells.at(global.name));
  }

  llvm::cantFail(engine->invokePacked("f", call.pointers));

  Outputs outputs;
  for (auto [data, type] : llvm::zip(results, entry.resultTypes))
    outputs.results.push_back(readCells(data, program.types[type].scalar, 1)[0]);
  for (auto [data, value, given] : llvm::zip(arguments, entry.arguments(), input.arguments))
    outputs.arguments.push_back(
        readCells(data, program.typeOf(entry, value).scalar, given.cells.size()));
  for (auto [data, global] : llvm::zip(globals, program.globals))
    outputs.globals.push_back(
        readCells(data, global.type.scalar, input.globalCells.at(global.name).size()));
  return outputs;
}

} // namespace nestfuzz::evidence
