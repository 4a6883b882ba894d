#include "harness/reduce/candidates.h"

#include "harness/case/script.h"
#include "harness/reduce/reducer.h"
#include "oracles/semantics/lower.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

#include <variant>

namespace nestfuzz::triage {
namespace {

using ModuleEditor = Edits (*)(mlir::ModuleOp);
using TextEditor = Edits (*)(Draft &);

/// Printing alone drops comments and locations, and gives the text that the other edits expect.
Edits reprint(mlir::ModuleOp) {
  return {[] {}};
}

/// Those that remove the most come first, which makes the rest cheap.
constexpr std::variant<ModuleEditor, TextEditor> kEditors[] = {reprint,
                                                               eraseRunsOfOps,
                                                               eraseOps,
                                                               eraseUsersOfValues,
                                                               dropArgumentsAndResults,
                                                               dropRegionResults,
                                                               unwrapRegions,
                                                               straightenBranches,
                                                               bypassOps,
                                                               absorbMapOperands,
                                                               erasePairsOfOps,
                                                               dropPasses,
                                                               dropPassOptions,
                                                               simplifyExpressions,
                                                               rewireOperands,
                                                               dropOperandsAndAttributes,
                                                               shrinkNumbersEverywhere,
                                                               shrinkNumbers,
                                                               simplifyBuffers,
                                                               simplifyRepeatedText};

mlir::OwningOpRef<mlir::ModuleOp> parse(Checker &checker, llvm::StringRef program) {
  auto module = llvm::expectedToOptional(checker.parse(program));
  return module ? std::move(*module) : nullptr;
}

llvm::SmallVector<mlir::BlockArgument> scalarArguments(mlir::ModuleOp module,
                                                       llvm::StringRef name) {
  llvm::SmallVector<mlir::BlockArgument> scalars;
  if (auto function = module.lookupSymbol<mlir::FunctionOpInterface>(name))
    llvm::copy_if(function.getArguments(), std::back_inserter(scalars),
                  [](mlir::Value argument) { return argument.getType().isIntOrIndexOrFloat(); });
  return scalars;
}

/// The header's values ride through an edit as the locations of their arguments.
void attachValues(llvm::ArrayRef<mlir::BlockArgument> scalars, llvm::ArrayRef<std::string> values) {
  for (auto [scalar, value] : llvm::zip(scalars, values))
    mlir::BlockArgument(scalar).setLoc(
        mlir::NameLoc::get(mlir::StringAttr::get(scalar.getContext(), value)));
}

std::vector<std::string> attachedValues(llvm::ArrayRef<mlir::BlockArgument> scalars) {
  std::vector<std::string> values;
  for (mlir::BlockArgument scalar : scalars)
    if (auto location = mlir::dyn_cast<mlir::NameLoc>(scalar.getLoc()))
      values.push_back(location.getName().str());
  return values;
}

std::string printGeneric(mlir::ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream out(text);
  module.print(out, mlir::OpPrintingFlags().printGenericOpForm());
  return text;
}

bool movesNothing(mlir::Operation *op) {
  llvm::StringRef name = op->getName().getStringRef();
  if (name == "memref.copy" || name == "gpu.memcpy")
    return llvm::all_equal(op->getOperands().take_back(2));
  return name.ends_with(".dma_wait") &&
         mlir::matchPattern(op->getOperands().back(), mlir::m_Zero());
}

bool dividesByZero(mlir::Operation *op) {
  bool divides = false;
  if (auto map = op->getAttrOfType<mlir::AffineMapAttr>("map"))
    map.getValue().walkExprs([&](mlir::AffineExpr expr) {
      auto binary = mlir::dyn_cast<mlir::AffineBinaryOpExpr>(expr);
      divides |= binary && binary.getRHS() == 0;
    });
  return divides;
}

/// What would make a reader doubt the case: a literal division by 0, a view with a stride of 0, or
/// an acc.getdeviceptr without the op that names the host's side.
bool isDubious(mlir::Operation *op) {
  if (dividesByZero(op))
    return true;
  for (mlir::Type type : op->getOperandTypes())
    if (auto memref = mlir::dyn_cast<mlir::MemRefType>(type))
      if (auto layout = mlir::dyn_cast<mlir::StridedLayoutAttr>(memref.getLayout());
          layout && llvm::is_contained(layout.getStrides(), 0))
        return true;
  if (auto view = mlir::dyn_cast<mlir::OffsetSizeAndStrideOpInterface>(op))
    return llvm::any_of(view.getMixedStrides(), [](mlir::OpFoldResult stride) {
      return mlir::isConstantIntValue(stride, 0);
    });
  return op->getName().getStringRef() == "acc.getdeviceptr" && op->hasOneUse();
}

std::optional<unsigned> countIdleOpsIn(mlir::Operation *function, const InputOptions &options,
                                       unsigned enough) {
  std::vector<mlir::Operation *> ops;
  auto program = llvm::expectedToOptional(semantics::lower(function, nullptr, &ops));
  if (!program)
    return std::nullopt;
  // Some ops only describe others, and have no instruction that could run.
  llvm::BitVector isIdle(ops.size());
  for (const kernel::Function &each : program->functions)
    kernel::walk(each.body,
                 [&](const kernel::Instruction &instruction) { isIdle.set(instruction.op); });
  std::optional<unsigned> count;
  searchInputs(
      interpreter::Interpreter(*program), options, [&](const auto &, const interpreter::Run &run) {
        if (run.fault)
          return true;
        for (auto [id, op] : llvm::enumerate(ops))
          if ((program->ops[id].isLoop ? run.trips : run.executions)[id] > 0 && !movesNothing(op))
            isIdle.reset(id);
        count = isIdle.count();
        function->walk([&](mlir::Operation *op) { *count += isDubious(op); });
        return *count > enough;
      });
  return count;
}

/// Other parameters may ask of a transform what it leaves to its caller, so a script only loses
/// steps.
bool keepsTransforms(mlir::ModuleOp original, mlir::ModuleOp edited) {
  return llvm::all_of(listTransforms(edited),
                      [old = listTransforms(original)](mlir::Operation *op) {
                        return llvm::any_of(old, [&](mlir::Operation *other) {
                          return op->getName() == other->getName() &&
                                 op->getAttrDictionary() == other->getAttrDictionary();
                        });
                      });
}

bool applyEdit(const Edits &edits, size_t index) {
  if (index < edits.size())
    edits[index]();
  return index < edits.size();
}

} // namespace

unsigned CandidateMaker::kindsOfEdit() { return std::size(kEditors); }

mlir::ModuleOp CandidateMaker::moduleOf(const Draft &draft) {
  if (lastProgram != draft.program) {
    lastModule = parse(checker, draft.program);
    lastProgram = draft.program;
  }
  return lastModule.get();
}

Candidate CandidateMaker::make(const Draft &draft, Cursor cursor) {
  using Status = Candidate::Status;
  mlir::ScopedDiagnosticHandler silence(&checker.context(), [](mlir::Diagnostic &) {});
  Draft edited = draft;
  const auto *textEditor = std::get_if<TextEditor>(&kEditors[cursor.kind]);
  if (textEditor && !applyEdit((*textEditor)(edited), cursor.index))
    return {Status::NoSuchEdit};
  mlir::ModuleOp original = moduleOf(draft);
  if (!original && !textEditor)
    return {Status::NoSuchEdit};
  mlir::OwningOpRef<mlir::ModuleOp> module =
      textEditor ? parse(checker, edited.program) : mlir::OwningOpRef(original.clone());
  if (!module)
    return {Status::Invalid};
  if (!textEditor) {
    attachValues(scalarArguments(*module, function), draft.header.args);
    if (!applyEdit(std::get<ModuleEditor>(kEditors[cursor.kind])(*module), cursor.index))
      return {Status::NoSuchEdit};
    if (mlir::failed(mlir::verify(*module)))
      return {Status::Invalid};
    if (!draft.header.args.empty())
      edited.header.args = attachedValues(scalarArguments(*module, function));
  }
  if (original && !keepsTransforms(original, *module))
    return {Status::Invalid};
  // Where the printer is under test, its custom form may be what is wrong.
  edited.program =
      draft.header.subject == Subject::Roundtrip ? printGeneric(*module) : printProgram(*module);
  return {Status::Made, std::move(edited), std::move(module)};
}

std::optional<unsigned> CandidateMaker::countIdleOps(const Draft &draft, unsigned enough) {
  mlir::ModuleOp module = moduleOf(draft);
  return module ? countIdleOps(module, draft.header, enough) : std::nullopt;
}

std::optional<unsigned> CandidateMaker::countIdleOps(const Candidate &made, unsigned enough) const {
  return countIdleOps(*made.module, made.draft.header, enough);
}

std::optional<unsigned> CandidateMaker::countIdleOps(mlir::ModuleOp module,
                                                     const CaseHeader &header,
                                                     unsigned enough) const {
  InputOptions options = inputs;
  options.firstArguments = header.args;
  unsigned total = 0;
  for (auto each : module.getOps<mlir::FunctionOpInterface>()) {
    std::optional<unsigned> idle =
        each.isExternal() || isScript(*each)
            ? 0
            : countIdleOpsIn(each, options, enough - std::min(enough, total));
    if (!idle)
      return std::nullopt;
    total += *idle;
  }
  return total;
}

unsigned countOps(Checker &checker, llvm::StringRef program) {
  unsigned count = 0;
  if (mlir::OwningOpRef<mlir::ModuleOp> module = parse(checker, program))
    module->walk([&](mlir::Operation *op) {
      bool isImplicit = op->hasTrait<mlir::OpTrait::IsTerminator>() && op->getNumOperands() == 0 &&
                        !mlir::isa<mlir::FunctionOpInterface>(op->getParentOp());
      if (op->getParentOfType<mlir::FunctionOpInterface>() && !isImplicit && !isImplied(op) &&
          !isScript(*op))
        ++count;
    });
  return count;
}

} // namespace nestfuzz::triage
