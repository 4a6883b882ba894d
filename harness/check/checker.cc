#include "harness/check/checker.h"

#include "harness/case/diagnostics.h"
#include "harness/case/source.h"
#include "harness/check/module_check.h"
#include "harness/check/reading.h"
#include "oracles/semantics/lower.h"

#include "llvm/ADT/StringSet.h"

namespace nestfuzz {
namespace {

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

/// The default pass, wherever the module has a `func.func`.
Recipe defaultRecipeFor(mlir::ModuleOp module) {
  Recipe recipe;
  for (const FunctionEntry &function : listFunctions(module))
    if (std::vector<std::string> path = function.path();
        path.back() == "func.func" &&
        llvm::none_of(recipe.steps, [&](const Step &step) { return step.anchors == path; }))
      recipe.steps.push_back({std::move(path), kDefaultPass.str()});
  return recipe;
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
    if (options.runLine && recipe.text().find('%') != std::string::npos)
      return CaseResult{{refusalOfRunLine("it needs a substitution that only lit can make")}};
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
                .stage = Checkpoint::Stage::Parsing,
                .pipeline = pipeline},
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
      pipeline = recipe.text();
      isDefault = findGivenPipeline(input, options).empty();
    }
    return llvm::Error::success();
  }

  Verdict refusalOfRunLine(const std::string &why) const {
    Verdict verdict = Verdict::inconclusive("this command cannot be checked: " + why);
    verdict.pipeline = pipeline;
    verdict.place = {.line = options.runLine, .column = 1};
    return verdict;
  }

  void warnOfUnreached(const ParsedChunk &parsed) {
    for (const FunctionEntry &function : listFunctions(*parsed.module)) {
      std::vector<std::string> path = function.path();
      if (llvm::any_of(recipe.steps, [&](const Step &step) { return step.reaches(path); }))
        continue;
      result.warnings.push_back(DiagnosticPrinter(input).format(
          parsed.places[semantics::stampOf(function.op->getLoc())], llvm::SourceMgr::DK_Warning,
          "the pipeline never reaches @" + function.name + ", which needs " +
              Recipe{{{path, "..."}}}.text()));
      return;
    }
  }

  llvm::Error passOver() {
    ++result.passedOver;
    return llvm::Error::success();
  }

  llvm::Error checkChunk(Checkpoint position) {
    const Chunk &chunk = chunks[position.chunk];
    // Under its own command, the error may be a pass's.
    if (chunk.expectsError() && options.runLine)
      return passOver();
    auto parsed = readChunk(*state.workspace, input, chunk, options);
    if (!parsed && chunk.expectsError()) {
      llvm::consumeError(parsed.takeError());
      return passOver();
    }
    if (!parsed)
      return parsed.takeError();
    state.workspace->stamp(*parsed->module);
    if (isDefault)
      if (Recipe fitted = defaultRecipeFor(*parsed->module); !fitted.steps.empty())
        recipe = std::move(fitted);
    position.pipeline = pipeline.empty() ? "" : recipe.text();
    if (!recipe.steps.empty() && position.function == 0 && !position.isAlone)
      warnOfUnreached(*parsed);
    ModuleCheck check(state, *parsed->module, parsed->places, input.header, options, observer,
                      result);
    check.resumeAt(position, listener);
    check.hasUnread = parsed->hasUnread;
    if (options.after) {
      auto after =
          readChunk(*state.workspace, *options.after, afterChunks[position.chunk], options);
      if (!after)
        return after.takeError();
      check.checkPair(std::move(after->module));
    } else if (llvm::Error error = checkSubject(check, subject, recipe, options)) {
      std::string why = llvm::toString(std::move(error));
      if (!options.runLine)
        return fileError(input.path, why);
      if (refusals.insert(why).second)
        result.verdicts.push_back(refusalOfRunLine(why));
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
  /// Empty unless passes are run.
  std::string pipeline;
  bool isDefault = false;
  llvm::StringSet<> refusals;
  std::vector<Chunk> chunks, afterChunks;
  CaseResult result;
};

} // namespace

const Verdict *CaseResult::firstFinding() const {
  auto found = llvm::find_if(verdicts, [](const Verdict &verdict) { return verdict.isFinding(); });
  return found == verdicts.end() ? nullptr : &*found;
}

void CaseResult::append(CaseResult other) {
  llvm::move(other.verdicts, std::back_inserter(verdicts));
  llvm::move(other.tables, std::back_inserter(tables));
  // A file's parts are read again for each of its pipelines.
  for (auto member : {&CaseResult::errors, &CaseResult::warnings})
    for (std::string &message : other.*member)
      if (!llvm::is_contained(this->*member, message))
        (this->*member).push_back(std::move(message));
  passedOver += other.passedOver;
  changed |= other.changed;
  afterText += other.afterText;
  baselineText += other.baselineText;
  solverUnits += other.solverUnits;
}

Checker::Checker() : state(std::make_unique<State>()) {}
Checker::~Checker() = default;

mlir::MLIRContext &Checker::context() { return *state->workspace->context; }
Workspace &Checker::workspace() { return *state->workspace; }

void Checker::prepareSolver() { state->solver.prepare(); }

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
  if (result->passedOver > 0 && options.function.empty())
    return result;
  if (!options.function.empty())
    return fileError(input.path, "there is no function '" + options.function + "' with a body");
  result->verdicts.push_back(Verdict::inconclusive("there is no function with a body"));
  return result;
}

Subject subjectOf(const CaseHeader &header, const CheckOptions &options) {
  bool hasPipeline = !options.pipeline.empty() || options.after;
  return options.subject.value_or(hasPipeline ? Subject::Pipeline
                                              : header.subject.value_or(Subject::Pipeline));
}

std::string findGivenPipeline(const Case &input, const CheckOptions &options) {
  std::string text = options.pipeline.empty() ? input.header.pipeline : options.pipeline;
  return text.empty() ? findReproducerPipeline(input.text) : text;
}

llvm::Expected<Recipe> selectRecipe(const Case &input, const CheckOptions &options) {
  std::string text = findGivenPipeline(input, options);
  if (text.empty())
    return Recipe{{{{"func.func"}, kDefaultPass.str()}}};
  auto recipe =
      parseRecipe(text, [&](llvm::StringRef pass) { return options.compiler->anchorOf(pass); });
  if (!recipe)
    return recipe;
  return options.compiler->respell(std::move(*recipe));
}

} // namespace nestfuzz
