// nestfuzz reduce: shrinks a case and keeps its finding.
#include "cli/check_flags.h"
#include "cli/files.h"
#include "harness/cause/recognizer.h"
#include "harness/process/terminal.h"
#include "harness/reduce/reducer.h"

#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::cli {

llvm::Expected<ExitCode> runReduce(Command &command) {
  namespace cl = llvm::cl;
  cl::opt<std::string> path(cl::Positional, cl::Required, cl::sub(command.options),
                            cl::desc("FILE"));
  CheckFlags flags(command);
  cl::opt<std::string> output("o", cl::sub(command.options), cl::value_desc("FILE"), cl::init("-"),
                              cl::desc("Write the reduced case here, not to standard output"));
  cl::opt<std::string> signature("signature", cl::sub(command.options), cl::value_desc("NAME"),
                                 cl::desc("The finding to keep (default: the first)"));
  cl::opt<unsigned> maxChecks("max-checks", cl::sub(command.options), cl::value_desc("N"),
                              cl::init(triage::ReduceOptions().maxChecks),
                              cl::desc("Stop after this many candidates (default 20000)"));
  cl::opt<bool> anySymptom("any-symptom", cl::sub(command.options),
                           cl::desc("Let a miscompile turn into any other of the same pass"));
  if (llvm::Error error = command.parse())
    return error;
  auto options = flags.toOptions();
  if (!options)
    return options.takeError();
  auto input = readUsersCase(path, options->maxFileBytes);
  if (!input)
    return input.takeError();

  Checker checker;
  KnownFindings known;
  if (!options->baseline)
    llvm::cantFail(known.addRecorded(builtInKnownCases(), options->compiler->version()));
  auto reduction = triage::reduce(checker, *input, *options,
                                  {.signature = signature,
                                   .maxChecks = maxChecks,
                                   .takesAnySymptom = anySymptom,
                                   .known = anySymptom ? nullptr : &known});
  if (!reduction)
    return reduction.takeError();
  Case reduced = parseCase(reduction->text);
  Recognition found = Recognizer{known, checker, *options}.recognize(reduced, reduction->verdict);
  reduced.header.triggers = {found.triggerForCase()};
  if (llvm::Error error = writeFile(output, replaceHeader(reduced.text, reduced.header)))
    return error;
  llvm::outs().flush();
  terminal::errs() << llvm::formatv("{0}: {1} ops reduced to {2} in {3} checks{4}\n",
                                    reduction->verdict.signature, reduction->opsBefore,
                                    reduction->opsAfter, reduction->checks,
                                    reduction->isComplete ? "" : "; stopped early (--max-checks)");
  if (!found.best.empty())
    terminal::errs() << "It holds the trigger of the known bug " << known[found.best.front()].name
                     << ".\n";
  return kSuccess;
}

} // namespace nestfuzz::cli
