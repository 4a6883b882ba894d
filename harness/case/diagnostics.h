// Verdicts and errors in the compiler's form, `file:line:col: error: …`, with the source line.
#pragma once

#include "harness/case/case.h"
#include "harness/case/regression.h"

#include "llvm/Support/SourceMgr.h"

namespace nestfuzz {

/// Prints messages about one case, which must outlive it.
class DiagnosticPrinter {
public:
  explicit DiagnosticPrinter(const Case &input);

  void print(llvm::raw_ostream &out, const Place &place, llvm::SourceMgr::DiagKind kind,
             const llvm::Twine &message);
  void print(llvm::raw_ostream &out, const Verdict &verdict);
  std::string format(const Place &place, llvm::SourceMgr::DiagKind kind,
                     const llvm::Twine &message);

private:
  std::string path;
  llvm::SourceMgr source;
};

/// An error whose message is `path: error: message`.
llvm::Error fileError(llvm::StringRef path, const llvm::Twine &message);

} // namespace nestfuzz
