#include "harness/check/checker.h"

#include "harness/case/diagnostics.h"
#include "harness/case/source.h"
#include "harness/check/module_check.h"

namespace nestfuzz {
namespace {

Subject subjectOf(const CaseHeader &header, const CheckOptions &options) {
  bool hasPipeline = !options.pipeline.empty() || options.after;
  return options.subject.value_or(hasPipeline ? Subject::Pipeline
                                              : header.subject.value_or(Subject::Pipeline));
}

llvm::Error checkSubject(ModuleCheck &check, Subject subject, const Recipe &recipe,
                         const CheckOptions &options) {
  if (subject == Subject::Pipeline)
    return check.checkPipeline(recipe);
  if (!options.compiler->tool().empty() || options.baseline)
    return llvm::createStringError(
        "the subject '" + nameOf(subject) + "' tests the linked MLIR, so " +
        (options.baseline ? "--baseline" : "--opt") + " does not apply to it");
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
                              : splitChunks(*state.workspace->context, input, options.maxNesting);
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
      afterChunks = splitChunks(*state.workspace->context, *options.after, options.maxNesting);
      if (afterChunks.size() != chunks.size())
        return fileError(options.after->path,
                         "it has another number of '// -----' parts than " + input.path);
    } else if (subject == Subject::Pipeline) {
      if (llvm::Error error = selectRecipe(input, options).moveInto(recipe))
        return fileError(input.path, llvm::toString(std::move(error)));
    }
    return llvm::Error::success();
  }

  llvm::Expected<ParsedChunk> parse(const Case &file, const Chunk &chunk) {
    auto parsed = parseChunk(*state.workspace->context, file, chunk, options.maxNesting);
    if (!parsed || parsed->complaint.empty())
      return parsed;
    // Verifiers differ between versions, and only the tested one's counts.
    if (!options.compiler->tool().empty()) {
      auto output = llvm::expectedToOptional(
          Compilation::ofTested(*state.workspace, {}, options).runOne(*parsed->module));
      if (output && output->module)
        return parsed;
    }
    return llvm::createStringError(parsed->complaint);
  }

  llvm::Error checkChunk(const Checkpoint &position) {
    auto parsed = parse(input, chunks[position.chunk]);
    if (!parsed)
      return parsed.takeError();
    state.workspace->stamp(*parsed->module);
    ModuleCheck check(state, *parsed->module, parsed->places, input.header, options, observer,
                      result);
    check.resumeAt(position, listener);
    if (options.after) {
      auto after = parse(*options.after, afterChunks[position.chunk]);
      if (!after)
        return after.takeError();
      check.checkPair(std::move(after->module));
    } else if (llvm::Error error = checkSubject(check, subject, recipe, options)) {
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
  Recipe recipe;
  std::vector<Chunk> chunks, afterChunks;
  CaseResult result;
};

} // namespace

const Verdict *CaseResult::firstFinding() const {
  auto found = llvm::find_if(verdicts, [](const Verdict &verdict) { return verdict.isFinding(); });
  return found == verdicts.end() ? nullptr : &*found;
}

Checker::Checker() : state(std::make_unique<State>()) {}
Checker::~Checker() = default;

mlir::MLIRContext &Checker::context() { return *state->workspace->context; }
Workspace &Checker::workspace() { return *state->workspace; }

void Checker::recycleContext() {
  state->workspace.reset();
  state->workspace = std::make_unique<Workspace>();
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
  Recipe recipe;
  if (subject == Subject::Pipeline)
    if (llvm::Error error = selectRecipe({.header = header}, options).moveInto(recipe))
      return error;
  state->workspace->stamp(module);
  CaseResult result;
  ModuleCheck check(*state, module, {}, header, options, observer, result);
  if (llvm::Error error = checkSubject(check, subject, recipe, options))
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

llvm::Expected<Recipe> selectRecipe(const Case &input, const CheckOptions &options) {
  std::string text = options.pipeline.empty() ? input.header.pipeline : options.pipeline;
  if (text.empty())
    text = findReproducerPipeline(input.text);
  auto recipe = parseRecipe(text.empty() ? kDefaultPipeline : text, anchorOfPass);
  if (!recipe)
    return recipe;
  return options.compiler->respell(std::move(*recipe));
}

} // namespace nestfuzz
