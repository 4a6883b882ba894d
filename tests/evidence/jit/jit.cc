#include "tests/evidence/jit/jit.h"

#include "harness/compiler/registry.h"
#include "harness/process/child.h"
#include "tests/evidence/jit/closing.h"
#include "tests/evidence/jit/lowering.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/TargetSelect.h"

#include <deque>

using namespace mlir;

namespace nestfuzz::evidence {
namespace {

size_t bytesOf(const Cells &cells) { return llvm::PowerOf2Ceil((cells.width + 7) / 8); }

void write(const Cells &cells, char *data) {
  size_t bytes = bytesOf(cells);
  for (auto [position, bits] : llvm::enumerate(cells.bits))
    std::memcpy(data + position * bytes, &bits, bytes);
}

void read(Cells &cells, const char *data) {
  size_t bytes = bytesOf(cells);
  for (auto [position, bits] : llvm::enumerate(cells.bits)) {
    std::memcpy(&bits, data + position * bytes, bytes);
    bits &= llvm::maskTrailingOnes<uint64_t>(cells.width);
  }
}

std::string nameIn(size_t version, StringRef name) {
  return name.starts_with(kWorldPrefix) ? name.str() : (name + "#" + Twine(version)).str();
}

bool isLowered(Operation *function) {
  return !function
              ->walk([](Operation *op) {
                return op->getName().getDialectNamespace() == "llvm" ? WalkResult::advance()
                                                                     : WalkResult::interrupt();
              })
              .wasInterrupted();
}

/// Takes the fields of memref descriptors from where they were put in, since LLVM's fast
/// instruction selector gives up on any block that builds a struct.
llvm::Error forwardFields(llvm::Module *module) {
  for (llvm::Function &function : *module) {
    std::vector<llvm::Instruction *> parts;
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
      if (auto *field = dyn_cast<llvm::ExtractValueInst>(&instruction))
        if (llvm::Value *value =
                llvm::FindInsertedValue(field->getAggregateOperand(), field->getIndices()))
          field->replaceAllUsesWith(value);
      if (isa<llvm::ExtractValueInst, llvm::InsertValueInst>(instruction))
        parts.push_back(&instruction);
    }
    for (llvm::Instruction *part : llvm::reverse(parts))
      if (part->use_empty())
        part->eraseFromParent();
  }
  return llvm::Error::success();
}

/// MLIR promises that these round once, and emits an intrinsic that LLVM may split.
void fuseMultiplyAdds(llvm::Module &module) {
  for (llvm::Function &function : llvm::make_early_inc_range(module))
    if (function.getIntrinsicID() == llvm::Intrinsic::fmuladd)
      function.replaceAllUsesWith(
          module
              .getOrInsertFunction(
                  llvm::Intrinsic::getName(llvm::Intrinsic::fma, function.getReturnType(), &module),
                  function.getFunctionType())
              .getCallee());
}

int stayQuiet(const char *) { return 0; }

} // namespace

Cells initialCellsOf(Operation *op) {
  auto global = cast<memref::GlobalOp>(op);
  Type element = global.getType().getElementType();
  Cells cells{element.isIndex() ? 64 : element.getIntOrFloatBitWidth()};
  auto dense = dyn_cast_if_present<DenseElementsAttr>(global.getInitialValueAttr());
  if (!dense)
    cells.bits.resize(global.getType().getNumElements());
  else if (isa<FloatType>(element))
    for (const APFloat &value : dense.getValues<APFloat>())
      cells.bits.push_back(value.bitcastToAPInt().getZExtValue());
  else
    for (const APInt &value : dense.getValues<APInt>())
      cells.bits.push_back(value.getZExtValue());
  return cells;
}

Jit::Jit(std::vector<OwningOpRef<ModuleOp>> programs) {
  process::SubjectScope scope("lowering");
  ScopedDiagnosticHandler quiet(programs.front()->getContext(), [](Diagnostic &) {});
  OwningOpRef<ModuleOp> all = ModuleOp::create(programs.front()->getLoc());
  for (OwningOpRef<ModuleOp> &program : programs)
    adopt(*program, *all);
  if (succeeded(lowerToLlvm(*all)))
    compile(*all);
}

Jit::~Jit() = default;

void Jit::adopt(ModuleOp program, ModuleOp all) {
  size_t number = versions.size();
  Version &version = versions.emplace_back();
  for (auto function : llvm::make_early_inc_range(program.getOps<func::FuncOp>())) {
    function.setName(nameIn(number, function.getName()));
    if (function.getName().starts_with(kWorldPrefix) && all.lookupSymbol(function.getName()))
      function.erase();
  }
  program.walk([&](func::CallOp call) { call.setCallee(nameIn(number, call.getCallee())); });
  prepareForLowering(program);
  for (auto global : llvm::make_early_inc_range(program.getOps<memref::GlobalOp>())) {
    Cells initial = initialCellsOf(global);
    std::string name = global.getSymName().str();
    if (auto known = globals.find(name); known != globals.end()) {
      if (known->second.initial.bits != initial.bits)
        version.ownGlobals[name] = initial;
      global.erase();
      continue;
    }
    globals[name] = {sandbox.allocate(initial.bits.size() * bytesOf(initial)), initial};
    global.setPublic();
    global.removeInitialValueAttr();
    global.setConstant(false);
  }
  all.getBody()->getOperations().splice(all.end(), program.getBody()->getOperations());
}

void Jit::compile(ModuleOp all) {
  llvm::StringSet<> failed;
  auto versionOf = [](Operation &op) {
    return SymbolTable::getSymbolName(&op).strref().rsplit('#').second;
  };
  for (Operation &op : all)
    if (!isLowered(&op))
      failed.insert(versionOf(op));
  // What belongs to no version belongs to all.
  if (failed.contains(""))
    return;
  for (Operation &op : llvm::make_early_inc_range(all))
    if (failed.contains(versionOf(op)))
      op.erase();

  ExecutionEngineOptions options;
  auto prepare = [](llvm::Module *module) {
    fuseMultiplyAdds(*module);
    return forwardFields(module);
  };
  options.transformer = prepare;
  options.enableGDBNotificationListener = options.enablePerfNotificationListener = false;
  auto host = llvm::cantFail(llvm::orc::JITTargetMachineBuilder::detectHost());
  // These processors' conversion to bf16 flushes subnormals to zero.
  host.addFeatures({"-avx512bf16", "-avxneconvert"});
  // The engine ignores the level of optimisation in its own options.
  auto machine =
      llvm::cantFail(host.setCodeGenOptLevel(llvm::CodeGenOptLevel::None).createTargetMachine());
  if (llvm::errorToBool(ExecutionEngine::create(all, options, std::move(machine)).moveInto(engine)))
    return;
  engine->registerSymbols([&](llvm::orc::MangleAndInterner intern) {
    llvm::orc::SymbolMap symbols;
    auto define = [&](StringRef name, auto *address) {
      symbols[intern(name)] = {llvm::orc::ExecutorAddr::fromPtr(address),
                               llvm::JITSymbolFlags::Exported};
    };
    define("malloc", Sandbox::malloc);
    define("free", Sandbox::free);
    define("abort", Sandbox::abort);
    define("puts", stayQuiet);
    for (auto &[name, global] : globals)
      define(name, global.data);
    return symbols;
  });
  for (auto [number, version] : llvm::enumerate(versions))
    version.entry =
        llvm::expectedToOptional(engine->lookupPacked(nameIn(number, kEntry))).value_or(nullptr);
}

State Jit::run(size_t version, const State &start) {
  State state = start;
  sandbox.rewind(globals.size());
  const std::map<std::string, Cells> &own = versions[version].ownGlobals;
  for (auto &[name, global] : globals) {
    const Cells &initial = own.contains(name) ? own.at(name) : global.initial;
    write(state.globals.try_emplace(name, initial).first->second, global.data);
  }
  // The words of the call, in MLIR's convention for LLVM functions.
  std::deque<uint64_t> words;
  std::vector<char *> buffers(state.arguments.size());
  for (auto [argument, data] : llvm::zip(state.arguments, buffers)) {
    if (argument.layout.empty()) {
      words.push_back(argument.cells.bits[0]);
      continue;
    }
    data = sandbox.allocate(argument.cells.bits.size() * bytesOf(argument.cells));
    write(argument.cells, data);
    words.insert(words.end(), 2, reinterpret_cast<uint64_t>(data));
    llvm::append_range(words, argument.layout);
  }
  auto pointers = llvm::map_to_vector(words, [](uint64_t &word) -> void * { return &word; });

  state.end = sandbox.run([&] { versions[version].entry(pointers.data()); });

  for (auto [argument, data] : llvm::zip(state.arguments, buffers))
    if (data)
      read(argument.cells, data);
  for (auto &[name, global] : globals)
    read(state.globals[name], global.data);
  return state;
}

void registerAllOfMlir() {
  [[maybe_unused]] static bool once = (registerAllPasses(), true);
  DialectRegistry &registry = dialectRegistry();
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
}

} // namespace nestfuzz::evidence
