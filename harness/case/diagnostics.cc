#include "harness/case/diagnostics.h"

#include "harness/process/terminal.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

namespace nestfuzz {
namespace {

using llvm::SourceMgr;

/// A longer line, such as a large constant, is not worth quoting.
constexpr size_t kMaxQuotedLine = 400;

std::string describeStrength(const Verdict &verdict) {
  std::string text = nameOf(verdict.strength).str();
  if (verdict.strength == Strength::Bounded)
    text += llvm::formatv(" up to {0} iterations of each loop", verdict.bound);
  if (!verdict.tried.empty())
    text += " (" + verdict.tried + ")";
  return verdict.assumes.empty() ? text : text + "; assumes " + llvm::join(verdict.assumes, ", ");
}

/// What else the verdict rests on than the pipeline.
std::string describeScope(const Verdict &verdict) {
  return (verdict.judgedPrefix.empty() ? "" : "; judged only as far as " + verdict.judgedPrefix) +
         (verdict.lowering.empty() ? "" : "; trusts the lowering " + verdict.lowering);
}

} // namespace

DiagnosticPrinter::DiagnosticPrinter(const Case &input) : path(terminal::escapeLine(input.path)) {
  source.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(input.text, path), {});
}

std::string DiagnosticPrinter::format(const Place &place, SourceMgr::DiagKind kind,
                                      const llvm::Twine &message) {
  std::string text;
  llvm::raw_string_ostream out(text);
  print(out, place, kind, message);
  return llvm::StringRef(text).rtrim().str();
}

void DiagnosticPrinter::print(llvm::raw_ostream &out, const Place &place, SourceMgr::DiagKind kind,
                              const llvm::Twine &message) {
  llvm::SMLoc location;
  if (place.line != 0)
    location = source.FindLocForLineAndColumn(source.getMainFileID(), place.line, place.column);
  if (!location.isValid())
    return llvm::SMDiagnostic(path, kind, message.str()).print(nullptr, out);
  llvm::SMDiagnostic quoted = source.GetMessage(location, kind, message);
  if (quoted.getLineContents().size() <= kMaxQuotedLine)
    return quoted.print(nullptr, out);
  llvm::SMDiagnostic(llvm::formatv("{0}:{1}:{2}", path, place.line, place.column).str(), kind,
                     message.str())
      .print(nullptr, out);
}

void DiagnosticPrinter::print(llvm::raw_ostream &out, const Verdict &verdict) {
  std::string function =
      verdict.function.empty() ? "" : "@" + terminal::escapeLine(verdict.function) + ": ";
  if (verdict.outcome == Outcome::Ok) {
    out << path << ": " << function << "ok: " << describeStrength(verdict) << describeScope(verdict)
        << "\n";
    return;
  }
  if (verdict.isFinding())
    print(out, verdict.place,
          isExcusedByBaseline(verdict) ? SourceMgr::DK_Warning : SourceMgr::DK_Error,
          llvm::formatv("{0}{1}: {2} [{3}]", function, nameOf(verdict.kind), verdict.message,
                        verdict.signature));
  else
    print(out, verdict.place, SourceMgr::DK_Warning, function + "inconclusive: " + verdict.reason);
  if (std::string scope = describeScope(verdict); !scope.empty())
    print(out, {}, SourceMgr::DK_Note, scope.substr(2));
  for (const Note &note : verdict.notes)
    print(out, note.place, SourceMgr::DK_Note, note.text);
  if (!verdict.witness.empty())
    print(out, {}, SourceMgr::DK_Note,
          llvm::formatv("witness: {0}", llvm::json::Value(llvm::json::Object(verdict.witness))));
  if (verdict.caveat != Caveat::None)
    print(out, {}, SourceMgr::DK_Note,
          "maintainers may dispute this (caveat: " + nameOf(verdict.caveat) + ")");
  if (verdict.isUnsteady)
    print(out, {}, SourceMgr::DK_Note,
          "this is unsteady: on other runs it fails in another way or not at all, as a use of "
          "freed memory does");
  if (verdict.baseline == BaselineAnswer::Fails)
    print(out, {}, SourceMgr::DK_Note, "no regression: the baseline does not get it right either");
  else if (verdict.baseline == BaselineAnswer::Ok)
    print(out, {}, SourceMgr::DK_Note,
          verdict.isUnsteady ? "the baseline gets it right, but that may be chance"
                             : "a regression: the baseline gets it right");
  if (!verdict.isFinding() && !verdict.tried.empty())
    print(out, {}, SourceMgr::DK_Note, "tried: " + verdict.tried);
}

llvm::Error fileError(llvm::StringRef path, const llvm::Twine &message) {
  return llvm::createStringError(path + ": error: " + message);
}

} // namespace nestfuzz
