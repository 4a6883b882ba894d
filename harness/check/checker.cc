#include "harness/check/checker.h"

#include "harness/case/diagnostics.h"
#include "harness/case/source.h"
#include "harness/check/module_check.h"
#include "harness/check/roundtrip.h"
#include "harness/compiler/external_tool.h"
#include "oracles/semantics/lower.h"

namespace nestfuzz {
namespace {

Subject subjectOf(const CaseHeader &header, const CheckOptions &options) {
  bool hasPipeline = !options.pipeline.empty() || options.after;
  return options.subject.value_or(hasPipeline ? Subject::Pipeline
                                              : header.subject.value_or(Subject::Pipeline));
}

std::string completePipeline(llvm::StringRef text) {
  return subjects::completePipeline(text.empty() ? subjects::kDefaultPipeline : text,
                                    subjects::anchorOfPass);
}

llvm::Expected<Pipeline> preparePipeline(ContextState &state, std::string text,
                                         const CheckOptions &options) {
  auto steps = subjects::splitPipeline(text);
  if (!steps)
    return steps.takeError();
  if (options.optTool.empty())
    for (const subjects::PipelineStep &step : *steps)
      if (llvm::Error error = state.passes.prepare(step))
        return error;
  return Pipeline{std::move(text), std::move(*steps)};
}

/// Fails if a subject that only the linked MLIR can be is asked of a tool.
llvm::Error checkSubject(ModuleCheck &check, Subject subject, const Pipeline &pipeline,
                         const CheckOptions &options) {
  if (subject == Subject::Pipeline)
    return check.checkPipeline(pipeline);
  if (!options.optTool.empty())
    return llvm::createStringError("the subject '" + nameOf(subject) +
                                   "' tests the linked MLIR, so --opt does not apply to it");
  if (subject == Subject::Roundtrip)
    check.checkRoundtrip();
  else
    check.checkAnalysis(subject);
  return llvm::Error::success();
}

/// Checks the chunks of one file.
class FileCheck {
public:
  FileCheck(Checker::State &state, const Case &input, const CheckOptions &options,
            CheckObserver *observer, CheckpointListener listener)
      : state(state), input(input), options(options), observer(observer), listener(listener),
        subject(subjectOf(input.header, options)) {}

  llvm::Expected<CaseResult> run(Checkpoint position) {
    chunks = position.isSplit ? splitAtMarkers(input.text)
                              : splitChunks(*state.mlir->context, input, options.maxNesting);
    position.isSplit |= chunks.size() > 1;
    reachParsing(position);
    if (llvm::Error error = prepare())
      return error;
    for (; position.chunk < chunks.size(); position = {position.isSplit, position.chunk + 1}) {
      reachParsing(position);
      if (options.keepAfterText && position.chunk > 0 && position.function == 0)
        result.afterText += "// -----\n";
      if (llvm::Error error = checkChunk(position))
        result.errors.push_back(llvm::toString(std::move(error)));
    }
    return std::move(result);
  }

private:
  void reachParsing(const Checkpoint &position) {
    if (listener)
      listener({.isSplit = position.isSplit,
                .chunk = position.chunk,
                .stage = Checkpoint::Stage::Parsing},
               result);
  }

  llvm::Error prepare() {
    if (options.after) {
      afterChunks = splitChunks(*state.mlir->context, *options.after, options.maxNesting);
      if (afterChunks.size() != chunks.size())
        return fileError(options.after->path,
                         "it has another number of '// -----' parts than " + input.path);
    } else if (subject == Subject::Pipeline) {
      if (llvm::Error error = preparePipeline(*state.mlir, selectPipeline(input, options), options)
                                  .moveInto(pipeline))
        return fileError(input.path, llvm::toString(std::move(error)));
    }
    return llvm::Error::success();
  }

  bool toolAccepts(const Chunk &chunk) const {
    if (options.optTool.empty())
      return false;
    auto outcomes = llvm::expectedToOptional(subjects::runExternalTool(
        options.optTool, "builtin.module()", chunk.text.str(), options.processLimits));
    return outcomes && outcomes->front().status == subjects::ToolOutcome::Status::Done;
  }

  llvm::Expected<ParsedChunk> parse(const Case &file, const Chunk &chunk) {
    auto parsed = parseChunk(*state.mlir->context, file, chunk, options.maxNesting);
    if (parsed && !parsed->complaint.empty() && !toolAccepts(chunk))
      return llvm::createStringError(parsed->complaint);
    return parsed;
  }

  llvm::Error checkChunk(const Checkpoint &position) {
    auto parsed = parse(input, chunks[position.chunk]);
    if (!parsed)
      return parsed.takeError();
    state.mlir->stamp(*parsed->module);
    ModuleCheck check(state, *parsed->module, parsed->places, input.header, options, observer,
                      result);
    check.resumeAt(position, listener);
    if (options.after) {
      auto after = parse(*options.after, afterChunks[position.chunk]);
      if (!after)
        return after.takeError();
      check.checkPair(*after->module);
    } else if (llvm::Error error = checkSubject(check, subject, pipeline, options)) {
      return fileError(input.path, llvm::toString(std::move(error)));
    }
    return llvm::Error::success();
  }

  Checker::State &state;
  const Case &input;
  const CheckOptions &options;
  CheckObserver *observer;
  CheckpointListener listener;
  Subject subject;
  Pipeline pipeline;
  std::vector<Chunk> chunks, afterChunks;
  CaseResult result;
};

std::string print(mlir::ModuleOp module, const mlir::OpPrintingFlags &flags) {
  std::string text;
  llvm::raw_string_ostream out(text);
  if (!module->getAttrs().empty() || module.getName() || hasStrayOps(module)) {
    module->print(out, flags);
    return llvm::StringRef(text).rtrim().str() + "\n";
  }
  // Each op in its own scope, which spells out maps that would be aliases.
  for (mlir::Operation &op : module.getOps()) {
    op.print(out, mlir::OpPrintingFlags(flags).useLocalScope());
    out << "\n";
  }
  return text;
}

} // namespace

void ContextState::stamp(mlir::ModuleOp module) {
  kernel::Stamp next = 0;
  module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
    if (stamps.size() == next)
      stamps.push_back(semantics::stampLocation(context.get(), next));
    op->setLoc(stamps[next++]);
  });
}

const Verdict *CaseResult::firstFinding() const {
  auto found = llvm::find_if(verdicts, [](const Verdict &verdict) { return verdict.isFinding(); });
  return found == verdicts.end() ? nullptr : &*found;
}

Checker::Checker() : state(std::make_unique<State>()) {}
Checker::~Checker() = default;

mlir::MLIRContext &Checker::context() { return *state->mlir->context; }

void Checker::recycleContext() {
  state->mlir.reset();
  state->mlir = std::make_unique<ContextState>();
}

llvm::Expected<CaseResult> Checker::check(const Case &input, const CheckOptions &options,
                                          CheckObserver *observer) {
  return concludeCase(FileCheck(*state, input, options, observer, nullptr).run({}), input, options);
}

llvm::Expected<CaseResult> Checker::checkFrom(const Checkpoint &start, const Case &input,
                                              const CheckOptions &options,
                                              CheckpointListener listener) {
  return FileCheck(*state, input, options, nullptr, listener).run(start);
}

llvm::Expected<CaseResult> Checker::checkModule(mlir::ModuleOp module, const CaseHeader &header,
                                                const CheckOptions &options,
                                                CheckObserver *observer) {
  Subject subject = subjectOf(header, options);
  Pipeline pipeline;
  if (subject == Subject::Pipeline) {
    std::string text =
        completePipeline(options.pipeline.empty() ? header.pipeline : options.pipeline);
    if (llvm::Error error =
            preparePipeline(*state->mlir, std::move(text), options).moveInto(pipeline))
      return error;
  }
  state->mlir->stamp(module);
  CaseResult result;
  ModuleCheck check(*state, module, {}, header, options, observer, result);
  if (llvm::Error error = checkSubject(check, subject, pipeline, options))
    return error;
  return result;
}

llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>> Checker::parse(llvm::StringRef text,
                                                                 llvm::StringRef path) {
  Case input = parseCase(text.str(), path.str());
  auto parsed = parseChunk(context(), input, {input.text}, CheckOptions().maxNesting);
  if (!parsed)
    return parsed.takeError();
  if (!parsed->complaint.empty())
    return llvm::createStringError(parsed->complaint);
  return std::move(parsed->module);
}

std::string Checker::toolInput(mlir::ModuleOp module) {
  state->mlir->stamp(module);
  return subjects::printWithLocations(module, subjects::Form::Custom);
}

llvm::Expected<CaseResult> concludeCase(llvm::Expected<CaseResult> result, const Case &input,
                                        const CheckOptions &options) {
  if (!result || !result->verdicts.empty())
    return result;
  if (!result->errors.empty())
    return llvm::createStringError(result->errors.front());
  if (!options.function.empty())
    return fileError(input.path, "there is no function '" + options.function + "' with a body");
  result->verdicts.push_back(Verdict::inconclusive("there is no function with a body"));
  return result;
}

std::string selectPipeline(const Case &input, const CheckOptions &options) {
  if (!options.pipeline.empty())
    return completePipeline(options.pipeline);
  if (!input.header.pipeline.empty())
    return completePipeline(input.header.pipeline);
  return completePipeline(subjects::findReproducerPipeline(input.text));
}

std::string printProgram(mlir::ModuleOp module) {
  return print(module, mlir::OpPrintingFlags().assumeVerified());
}

std::string printInvalidProgram(mlir::ModuleOp module) {
  return print(module, mlir::OpPrintingFlags().printGenericOpForm());
}

} // namespace nestfuzz
