#include "harness/check/isolated.h"

#include "harness/case/diagnostics.h"
#include "harness/case/run_lines.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace nestfuzz {
namespace {

namespace json = llvm::json;
using Stage = Checkpoint::Stage;

/// A child sends one line at each checkpoint, with the results since the last, and one at its end.
void send(llvm::raw_ostream &out, json::Object message, CaseResult &result) {
  message["verdicts"] = result.verdicts;
  message["errors"] = result.errors;
  message["warnings"] = result.warnings;
  message["passed"] = result.passedOver;
  message["changed"] = result.changed;
  message["after"] = result.afterText;
  message["baseline"] = result.baselineText;
  message["units"] = result.solverUnits;
  message["tables"] = std::move(result.tables);
  out << json::Value(std::move(message)) << "\n";
  out.flush();
  result = {};
}

json::Object describe(const Checkpoint &checkpoint) {
  return json::Object{{"stage", static_cast<int>(checkpoint.stage)},
                      {"split", checkpoint.isSplit},
                      {"chunk", checkpoint.chunk},
                      {"function", checkpoint.function},
                      {"count", checkpoint.functionCount},
                      {"alone", checkpoint.isAlone},
                      {"pipeline", checkpoint.pipeline},
                      {"name", checkpoint.name},
                      {"line", checkpoint.place.line},
                      {"column", checkpoint.place.column}};
}

void work(Checker &checker, const Checkpoint &start, const Case &input, CheckOptions options,
          llvm::raw_ostream &out) {
  // Only the parent writes the user's file, so that it learns of a failure.
  std::string queries;
  llvm::raw_string_ostream dump(queries);
  if (options.smtDump)
    options.smtDump = &dump;
  auto sendWithQueries = [&](json::Object message, CaseResult &result) {
    message["queries"] = std::exchange(queries, "");
    send(out, std::move(message), result);
  };
  auto listener = [&](const Checkpoint &at, CaseResult &soFar) {
    sendWithQueries(describe(at), soFar);
  };
  CaseResult rest;
  json::Object end;
  if (llvm::Error error = checker.checkFrom(start, input, options, listener).moveInto(rest))
    end["refusal"] = llvm::toString(std::move(error));
  sendWithQueries(std::move(end), rest);
}

/// What the children have sent so far.
struct Received {
  llvm::raw_ostream *smtDump;
  CaseResult result;
  Checkpoint last;
  std::string refusal;

  void add(llvm::StringRef line) {
    // A child that is killed may leave half a line.
    std::optional<json::Value> value = llvm::expectedToOptional(json::parse(line));
    json::Object *message = value ? value->getAsObject() : nullptr;
    if (!message)
      return;
    auto number = [&](llvm::StringRef key) {
      return static_cast<size_t>(message->getInteger(key).value_or(0));
    };
    auto text = [&](llvm::StringRef key) { return message->getString(key).value_or("").str(); };
    CaseResult more{.passedOver = number("passed"),
                    .changed = message->getBoolean("changed") == true,
                    .afterText = text("after"),
                    .baselineText = text("baseline"),
                    .solverUnits = number("units"),
                    .tables = std::move(*message->getArray("tables"))};
    json::Path::Root root;
    fromJSON(*message->get("verdicts"), more.verdicts, root);
    fromJSON(*message->get("errors"), more.errors, root);
    fromJSON(*message->get("warnings"), more.warnings, root);
    result.append(std::move(more));
    if (smtDump)
      *smtDump << text("queries");
    refusal = text("refusal");
    last = {.isSplit = message->getBoolean("split") == true,
            .chunk = number("chunk"),
            .function = number("function"),
            .isAlone = message->getBoolean("alone") == true,
            .stage = static_cast<Stage>(number("stage")),
            .functionCount = number("count"),
            .pipeline = text("pipeline"),
            .name = text("name"),
            .place = {.line = static_cast<unsigned>(number("line")),
                      .column = static_cast<unsigned>(number("column"))}};
  }
};

/// Records a death at `at`, and gives the checkpoint to go on from.
Checkpoint survive(const process::Death &death, const Checkpoint &at, const Case &input,
                   CaseResult &result) {
  // The part that killed the parser will do so again, alone.
  if (at.stage == Stage::Splitting && !at.isSplit)
    return {.isSplit = true, .chunk = at.chunk};
  Verdict verdict = verdictForDeath(death);
  bool isCrash = death.cause == process::Death::Cause::Crash;
  if (at.stage == Stage::Module && at.functionCount > 1)
    // Limits are for one function, so only a crash is held against the module as a whole.
    return {.isSplit = at.isSplit,
            .chunk = at.chunk,
            .isAlone = true,
            .moduleFailure = isCrash ? std::optional(verdict) : std::nullopt};
  verdict.function = at.name;
  verdict.pipeline = at.pipeline;
  verdict.place = at.place;
  if (at.stage == Stage::Parsing && !isCrash)
    result.errors.push_back(llvm::toString(fileError(
        input.path, "parsing reached a limit (--timeout, --memory-limit): " + death.detail)));
  else
    result.verdicts.push_back(std::move(verdict));
  if (at.stage == Stage::Function && at.function + 1 < at.functionCount)
    return {.isSplit = at.isSplit,
            .chunk = at.chunk,
            .function = at.function + 1,
            .isAlone = at.isAlone};
  return {.isSplit = at.isSplit, .chunk = at.chunk + 1};
}

llvm::Expected<CaseResult> checkInChildren(Checker &checker, const Case &input,
                                           const CheckOptions &options) {
  Received received{options.smtDump};
  size_t chunks = llvm::StringRef(input.text).count("// -----") + 1;
  for (Checkpoint next; next.chunk < chunks;) {
    process::ChildResult child =
        process::runInChild(options.processLimits, [&](llvm::raw_ostream &out) {
          work(checker, next, input, options, out);
        });
    received.last = {.isSplit = next.isSplit, .chunk = next.chunk};
    for (llvm::StringRef line : llvm::split(child.output, '\n'))
      received.add(line);
    if (!received.refusal.empty())
      return llvm::createStringError(received.refusal);
    if (!child.death)
      break;
    next = survive(*child.death, received.last, input, received.result);
    if (options.wantsTable && received.result.tables.size() < received.result.verdicts.size())
      received.result.tables.push_back(json::Array());
  }
  return std::move(received.result);
}

llvm::Expected<CaseResult> checkRunLines(Checker &checker, const Case &input, CheckOptions options,
                                         llvm::ArrayRef<RunLine> runs) {
  CaseResult all;
  // Each command passes over the same parts.
  size_t passedOver = llvm::all_of(runs, std::mem_fn(&RunLine::mustFail));
  llvm::StringSet<> done;
  for (const RunLine &run : runs) {
    if (run.mustFail || !done.insert(recipeOf(run.pipeline).text()).second)
      continue;
    options.pipeline = run.pipeline;
    options.runLine = run.line;
    auto result = checkInChildren(checker, input, options);
    if (!result) {
      all.errors.push_back(llvm::toString(result.takeError()));
      continue;
    }
    passedOver = std::max(passedOver, result->passedOver);
    all.append(std::move(*result));
  }
  all.passedOver = passedOver;
  return all;
}

} // namespace

llvm::Expected<CaseResult> checkIsolated(Checker &checker, const Case &input,
                                         CheckOptions options) {
  if (!options.processLimits.staysInProcess)
    options.fidelity = Fidelity::Exact;
  std::vector<RunLine> runs;
  if (!options.after && subjectOf(input.header, options) == Subject::Pipeline &&
      findGivenPipeline(input, options).empty())
    runs = findRunLines(input);
  return concludeCase(runs.empty() ? checkInChildren(checker, input, options)
                                   : checkRunLines(checker, input, options, runs),
                      input, options);
}

} // namespace nestfuzz
