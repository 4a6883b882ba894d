// nestfuzz run: interprets a program.
#include "cli/check_flags.h"
#include "cli/files.h"
#include "cli/run_output.h"
#include "harness/case/diagnostics.h"
#include "harness/case/functions.h"
#include "harness/case/unread.h"
#include "harness/check/reading.h"
#include "harness/compiler/workspace.h"
#include "harness/process/terminal.h"
#include "oracles/semantics/lower.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::cli {
namespace {

namespace json = llvm::json;

/// A trace is kept in memory, at about a hundred bytes a step.
constexpr uint64_t kMaxTracedSteps = 2'000'000;

/// Makes `--args 3 -1` one word, since the option parser would take `-1` for a flag.
llvm::SmallVector<std::string> joinArguments(llvm::ArrayRef<const char *> words) {
  llvm::SmallVector<std::string> joined;
  for (llvm::StringRef word : words) {
    double number = 0;
    bool isValue = word == "true" || word == "false" || llvm::to_float(word, number);
    if (isValue && llvm::StringRef(joined.back()).starts_with("--args"))
      joined.back() += (joined.back() == "--args" ? "=" : ",") + word.str();
    else
      joined.push_back(word.str());
  }
  return joined;
}

using Taker = llvm::function_ref<void(json::Object)>;
using Trace = llvm::function_ref<void(Taker)>;

void printJson(const json::Object &run, Trace trace) {
  json::OStream out(llvm::outs());
  out.object([&] {
    for (const auto *entry : json::sortedElements(run))
      out.attribute(entry->first, entry->second);
    if (trace)
      out.attributeArray(
          "trace", [&] { trace([&](json::Object access) { out.value(std::move(access)); }); });
  });
  llvm::outs() << "\n";
}

struct Runner {
  const Case &input;
  InputOptions inputs;
  bool isTraced, isJson;
  ExitCode code = kSuccess;

  /// With arguments given, their run; otherwise the first defined one, if there is one.
  std::pair<kernel::Input, interpreter::Run> execute(const kernel::Program &program) const {
    interpreter::Interpreter interpreter(program);
    std::optional<std::pair<kernel::Input, interpreter::Run>> chosen;
    searchInputs(interpreter, inputs, [&](const kernel::Input &tried, const interpreter::Run &run) {
      if (!chosen || !run.fault)
        chosen = {tried, run};
      return run.fault && inputs.firstArguments.empty();
    });
    if (isTraced)
      chosen->second = interpreter.run(
          chosen->first,
          {.limits = {std::min(inputs.limits.steps, kMaxTracedSteps), inputs.limits.cells},
           .trace = true});
    return std::move(*chosen);
  }

  llvm::Error runFunction(const FunctionEntry &function, llvm::ArrayRef<Place> places) {
    Place place = places[semantics::stampOf(function.op->getLoc())];
    mlir::SymbolTableCollection symbols;
    if (std::optional<std::string> why = findUnread(function.op, symbols)) {
      report(function.name, json::Object{{"reason", *why}}, place);
      return llvm::Error::success();
    }
    auto program = semantics::lower(function.op);
    if (!program) {
      report(function.name, json::Object{{"reason", llvm::toString(program.takeError())}}, place);
      return llvm::Error::success();
    }
    if (auto values = parseArguments(*program, inputs.firstArguments); !values)
      return fileError(input.path, llvm::toString(values.takeError()));
    auto [given, run] = execute(*program);
    json::Object described = describeRun({*program, run});
    described["input"] = describeInput(*program, given);
    if (run.fault) {
      described["reason"] =
          (run.fault->isUndefinedBehaviour() ? "undefined: " : "") + run.fault->message;
      if (run.fault->op != kernel::kNoOp && program->ops[run.fault->op].stamp < places.size())
        place = places[program->ops[run.fault->op].stamp];
    }
    auto trace = [&](Taker take) { describeTrace({*program, run}, places, take); };
    report(function.name, std::move(described), place, isTraced ? Trace(trace) : nullptr);
    return llvm::Error::success();
  }

  void report(const std::string &function, json::Object run, const Place &place,
              Trace trace = nullptr) {
    std::string reason = run.getString("reason").value_or("").str();
    if (!reason.empty())
      code = kInconclusive;
    if (isJson) {
      run["file"] = input.path;
      run["function"] = function;
      run["verdict"] = nameOf(reason.empty() ? Outcome::Ok : Outcome::Inconclusive);
      return printJson(run, trace);
    }
    if (const json::Value *given = run.get("input")) {
      terminal::outs() << "@" << terminal::escapeLine(function) << " on " << *given << "\n";
      if (trace)
        trace([](const json::Object &access) { printAccess(terminal::outs(), access); });
      printRun(terminal::outs(), run);
    }
    if (!reason.empty())
      DiagnosticPrinter(input).print(terminal::outs(), place, llvm::SourceMgr::DK_Warning,
                                     "@" + function + ": " + reason);
  }
};

/// The function of this name; without a name, those that are public, or else all.
std::vector<FunctionEntry> selectFunctions(mlir::ModuleOp module, llvm::StringRef name) {
  std::vector<FunctionEntry> all = listFunctions(module), selected;
  llvm::copy_if(all, std::back_inserter(selected), [&](const FunctionEntry &function) {
    return name.empty() ? mlir::SymbolTable::getSymbolVisibility(function.op) ==
                              mlir::SymbolTable::Visibility::Public
                        : function.name == name;
  });
  return selected.empty() && name.empty() ? all : selected;
}

} // namespace

llvm::Expected<ExitCode> runRun(Command &command) {
  namespace cl = llvm::cl;
  cl::opt<std::string> path(cl::Positional, cl::Required, cl::sub(command.options),
                            cl::desc("<file or ->"));
  cl::opt<std::string> arguments("args", cl::sub(command.options), cl::value_desc("VALUE..."),
                                 cl::desc("The scalar arguments, in order"));
  cl::opt<std::string> name("function", cl::sub(command.options), cl::value_desc("NAME"),
                            cl::desc("Run this function (default: each public one)"));
  cl::opt<bool> isTraced("trace", cl::sub(command.options), cl::desc("Show every memory access"));
  cl::opt<bool> isJson("json", cl::sub(command.options),
                       cl::desc("Print one JSON object for each function"));
  LimitFlags limits(command);
  DialectFlags dialects(command);
  llvm::SmallVector<std::string> words = joinArguments(command.arguments);
  auto pointers = llvm::map_to_vector(words, [](const std::string &word) { return word.c_str(); });
  command.arguments = pointers;
  if (llvm::Error error = command.parse())
    return error;
  if (llvm::Error error = dialects.load())
    return error;
  auto options = limits.toOptions();
  if (!options)
    return options.takeError();
  auto input = readUsersCase(path, options->maxFileBytes);
  if (!input)
    return input.takeError();

  Runner runner{*input, options->inputs, isTraced, isJson};
  runner.inputs.firstArguments = arguments.empty() ? input->header.args : splitWords(arguments);
  Workspace state;
  bool hasRun = false;
  for (const Chunk &chunk : splitChunks(*state.context, *input, options->maxNesting)) {
    auto parsed = readChunk(state, *input, chunk, *options);
    if (!parsed)
      return parsed.takeError();
    state.stamp(*parsed->module);
    for (const FunctionEntry &function : selectFunctions(*parsed->module, name)) {
      hasRun = true;
      if (llvm::Error error = runner.runFunction(function, parsed->places))
        return error;
    }
  }
  if (!hasRun)
    return fileError(input->path, "there is no function" + (name.empty() ? "" : " '" + name + "'") +
                                      " with a body");
  return runner.code;
}

} // namespace nestfuzz::cli
