// nestfuzz bisect: under which of several compilers does a case fail?
#include "cli/check_flags.h"
#include "cli/files.h"
#include "harness/check/steadiness.h"
#include "harness/process/terminal.h"

#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::cli {
namespace {

enum class Mark : uint8_t { Good, Bad, CannotTell };

struct Answer {
  std::string tool;
  std::string version;
  Mark mark = Mark::CannotTell;
  /// The first finding, else the first inconclusive verdict, else the first.
  Verdict verdict;
};

llvm::Expected<Verdict> checkUnder(Checker &checker, const Case &input, CheckOptions options,
                                   Answer &answer) {
  if (llvm::Error error = openCompiler(answer.tool, options.processLimits, options.toolFlags)
                              .moveInto(options.compiler))
    return error;
  answer.version = options.compiler->version();
  auto result = checkSteadily(checker, input, options);
  if (!result)
    return result.takeError();
  if (const Verdict *finding = result->firstFinding())
    return *finding;
  if (!result->errors.empty())
    return llvm::createStringError(result->errors.front());
  if (result->verdicts.empty())
    return Verdict::inconclusive("the case is meant to fail");
  auto open = llvm::find_if(result->verdicts,
                            [](const Verdict &each) { return each.outcome != Outcome::Ok; });
  return open != result->verdicts.end() ? *open : result->verdicts.front();
}

bool isFailure(FindingKind kind) { return kind >= FindingKind::InvalidIr; }

Mark markOf(const Verdict &verdict, const CaseHeader &header) {
  if (!verdict.isFinding())
    return verdict.outcome == Outcome::Ok ? Mark::Good : Mark::CannotTell;
  // A build that dies on a case of wrong code has another bug, which hides this one.
  for (auto kind = FindingKind::WrongResult; !isFailure(kind);
       kind = static_cast<FindingKind>(static_cast<int>(kind) + 1))
    if (header.expect == nameOf(kind) && isFailure(verdict.kind))
      return Mark::CannotTell;
  return Mark::Bad;
}

void print(const Answer &answer, bool isJson) {
  constexpr std::array kMarks = {"good", "bad", "cannot tell"};
  const char *mark = kMarks[static_cast<size_t>(answer.mark)];
  const Verdict &verdict = answer.verdict;
  if (isJson) {
    llvm::json::Value row = toJSON(verdict);
    row.getAsObject()->insert({"tool", answer.tool});
    row.getAsObject()->insert({"mlir_version", answer.version});
    row.getAsObject()->insert({"bisect", mark});
    llvm::outs() << row << "\n";
    return;
  }
  std::string detail = "ok: " + nameOf(verdict.strength).str();
  if (verdict.isFinding())
    detail = llvm::formatv("{0} [{1}]{2}", nameOf(verdict.kind), verdict.signature,
                           verdict.isUnsteady ? ", unsteady" : "");
  else if (verdict.outcome == Outcome::Inconclusive)
    detail = llvm::StringRef(verdict.reason).split('\n').first;
  terminal::outs() << llvm::formatv("{0}{1}: {2}: {3}\n", answer.tool,
                                    answer.version.empty() ? "" : " (" + answer.version + ")", mark,
                                    detail);
  llvm::outs().flush();
}

void printChanges(llvm::ArrayRef<Answer> answers) {
  const Answer *last = nullptr;
  unsigned told = 0, changes = 0;
  for (const Answer &answer : answers) {
    if (answer.mark == Mark::CannotTell)
      continue;
    ++told;
    if (last && last->mark != answer.mark) {
      ++changes;
      terminal::outs() << llvm::formatv("It {0} between {1} and {2}.\n",
                                        answer.mark == Mark::Bad ? "broke" : "was fixed",
                                        last->tool, answer.tool);
    }
    last = &answer;
  }
  if (told > 1 && changes == 0)
    llvm::outs() << "It is " << (last->mark == Mark::Bad ? "bad" : "good")
                 << " under all that can tell.\n";
}

} // namespace

llvm::Expected<ExitCode> runBisect(Command &command) {
  namespace cl = llvm::cl;
  cl::opt<std::string> path(cl::Positional, cl::Required, cl::sub(command.options),
                            cl::desc("CASE"));
  cl::list<std::string> tools(cl::Positional, cl::OneOrMore, cl::sub(command.options),
                              cl::desc("TOOL..."));
  cl::opt<std::string> pipeline("p", cl::sub(command.options), cl::value_desc("PIPELINE"),
                                cl::desc("The passes, instead of the case's"));
  cl::opt<bool> isJson("json", cl::sub(command.options),
                       cl::desc("Print one JSON object for each tool"));
  cl::list<std::string> arguments("opt-arg", cl::sub(command.options), cl::value_desc("ARG"),
                                  cl::desc("Pass this on to each tool"));
  LimitFlags limits(command);
  if (llvm::Error error = command.parse())
    return error;
  auto options = limits.toOptions();
  if (!options)
    return options.takeError();
  options->pipeline = pipeline;
  llvm::append_range(options->toolFlags, arguments);
  auto input = readUsersCase(path, options->maxFileBytes);
  if (!input)
    return input.takeError();

  Checker checker;
  std::vector<Answer> answers;
  for (const std::string &tool : tools) {
    Answer &answer = answers.emplace_back(Answer{tool});
    if (llvm::Error error = checkUnder(checker, *input, *options, answer).moveInto(answer.verdict))
      answer.verdict = Verdict::inconclusive(llvm::toString(std::move(error)));
    answer.mark = markOf(answer.verdict, input->header);
    print(answer, isJson);
  }
  if (!isJson)
    printChanges(answers);
  constexpr std::array kCodes = {kSuccess, kFinding, kCannotTell};
  return kCodes[static_cast<size_t>(answers.back().mark)];
}

} // namespace nestfuzz::cli
