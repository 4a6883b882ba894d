#include "harness/check/signatures.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <array>

namespace nestfuzz {
namespace {

using llvm::StringRef;
using process::Death;

constexpr size_t kMaxWords = 8;
constexpr size_t kMaxLength = 80;
constexpr size_t kNotedFrames = 8;

/// What every pass is built on. A fault that shows here lies with the caller.
constexpr StringRef kFoundations[] = {
    "detail::",   "Operation", "Op::",      "OpBuilder",  "OpState",     "OpOperand",
    "OpResult",   "OpTrait",   "Value",     "Block",      "Region",      "Type",
    "Attribute",  "Builder",   "AffineMap", "AffineExpr", "Storage",     "PassManager",
    "presburger", "IRMapping", "Rewriter",  "ShapedType", "MlirOptMain", "splitAndProcessBuffer"};

/// The part of MLIR, or of a user's pass, that `frame` is, without its namespaces.
std::optional<StringRef> culpritIn(StringRef frame) {
  if (frame.starts_with("llvm::") || frame.starts_with("std::") ||
      frame.starts_with("nestfuzz::") || !frame.contains("::"))
    return std::nullopt;
  frame.consume_front("mlir::");
  if (llvm::any_of(kFoundations, [&](StringRef name) { return frame.starts_with(name); }))
    return std::nullopt;
  while (llvm::isLower(frame.front()) && frame.contains("::"))
    frame = frame.split("::").second;
  return frame;
}

/// A crash is named by its assertion or its innermost function. Where a hang is stopped is chance,
/// so that is named by the outermost.
std::string placeOf(const Death &death) {
  StringRef detail = death.detail;
  if (size_t assertion = detail.find("Assertion"); assertion != StringRef::npos)
    return "-on-" + signatureWords(detail.substr(assertion).split(' ').second);
  std::vector<StringRef> culprits;
  for (StringRef frame : death.frames)
    if (std::optional<StringRef> culprit = culpritIn(frame))
      culprits.push_back(*culprit);
  if (culprits.empty())
    return "";
  return "-in-" +
         signatureWords(death.cause == Death::Cause::Crash ? culprits.front() : culprits.back());
}

std::string prefixOf(StringRef pass) {
  std::string prefix = pass.lower();
  std::ranges::replace_if(prefix, [](char c) { return !llvm::isAlnum(c); }, '-');
  constexpr StringRef kLicm = "loop-invariant-code-motion";
  if (size_t at = prefix.find(kLicm); at != std::string::npos)
    prefix.replace(at, kLicm.size(), "licm");
  return prefix + ".";
}

} // namespace

std::string signatureWords(StringRef text) {
  std::string kept;
  // A verifier quotes the op and its types, and one fault shows in many ops.
  bool isQuoted = false;
  for (char character : text.split('\n').first) {
    isQuoted ^= character == '\'' && (isQuoted || kept.empty() || kept.back() == ' ');
    bool isKept = llvm::isAlpha(character) || character == '_' || character == '.';
    kept += !isQuoted && isKept ? llvm::toLower(character) : ' ';
  }
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(kept, words);
  llvm::erase_if(words, [](StringRef word) { return word.size() < 2 || word == "op"; });
  std::string joined = llvm::join(llvm::ArrayRef(words).take_front(kMaxWords), "-");
  return StringRef(joined).take_front(kMaxLength).rtrim(".-").str();
}

void attributeToPass(StringRef pass, Verdict &finding) {
  // Unroll-and-jam leaves dependences to its caller, so it does not matter what kind they are.
  if (pass == "affine-loop-unroll-jam" && StringRef(finding.signature).starts_with("reordered")) {
    finding.signature = "reordered";
    finding.caveat = Caveat::UncheckedByDesign;
  }
  finding.blame.culprit = pass;
  std::string prefix = prefixOf(pass);
  finding.signature.insert(0, prefix);
  for (std::string &other : finding.alsoSeen)
    other.insert(0, prefix);
}

Verdict verdictForInvalidIr(StringRef pass, StringRef complaint) {
  Verdict verdict = Verdict::finding(FindingKind::InvalidIr, "invalid-" + signatureWords(complaint),
                                     ("the output of " + pass + " is invalid: " + complaint).str());
  attributeToPass(pass, verdict);
  return verdict;
}

Verdict verdictForDeath(const Death &death) {
  if (death.isFromOutside)
    return Verdict::inconclusive("the check was killed from outside: " + death.detail);
  if (death.subject.empty())
    return Verdict::inconclusive((death.cause == Death::Cause::Crash
                                      ? "a fault in nestfuzz itself, not in MLIR: "
                                      : "nestfuzz itself reached a limit: ") +
                                 death.detail);
  constexpr std::array kKinds = {FindingKind::Crash, FindingKind::Hang, FindingKind::OutOfMemory};
  constexpr std::array kVerbs = {"crashed", "hung", "ran out of memory"};
  auto cause = static_cast<size_t>(death.cause);
  Verdict verdict =
      Verdict::finding(kKinds[cause], nameOf(kKinds[cause]).str() + placeOf(death),
                       llvm::formatv("{0} {1}: {2}", death.subject, kVerbs[cause], death.detail));
  for (const std::string &frame : llvm::ArrayRef(death.frames).take_front(kNotedFrames))
    verdict.notes.push_back({{}, "in " + frame});
  attributeToPass(death.subject, verdict);
  return verdict;
}

} // namespace nestfuzz
