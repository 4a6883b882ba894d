// The bugs that need no new report, by signature.
#pragma once

#include "harness/case/case.h"
#include "oracles/refinement/verdict.h"

#include "llvm/ADT/StringMap.h"

namespace nestfuzz {

struct KnownFinding {
  std::string path;
  std::string upstream;
};

/// Whether a case's `affects` line, if it has one, records the major number of `mlirVersion`.
bool affects(const CaseHeader &header, llvm::StringRef mlirVersion);

/// Those of corpus/known.
std::vector<Case> builtInKnownCases();
/// The `.mlir` files in `directory`.
llvm::Expected<std::vector<Case>> readKnownCases(llvm::StringRef directory);

/// The names on a `signature` line. One bug may show under several.
std::vector<std::string> signaturesOf(const CaseHeader &header);

class KnownFindings {
public:
  void add(const Case &known, llvm::ArrayRef<std::string> signatures);
  /// For those who cannot replay the cases: adds the ones recorded for `mlirVersion`, such as
  /// `22.1.8`. Each must state its signature.
  llvm::Error addRecorded(llvm::ArrayRef<Case> cases, llvm::StringRef mlirVersion);

  const KnownFinding *find(llvm::StringRef signature) const;
  /// Whether every divergence in `finding` is known. A shallow bug must not hide a new one.
  bool covers(const Verdict &finding) const;

private:
  llvm::StringMap<KnownFinding> bySignature;
};

} // namespace nestfuzz
