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

/// Whether a case's `affects` line, if it has one, lists the major number of `mlirVersion`.
bool affects(const CaseHeader &header, llvm::StringRef mlirVersion);

/// The names on a `signature` line. One bug may show under several.
std::vector<std::string> signaturesOf(const CaseHeader &header);

class KnownFindings {
public:
  /// Gives the signatures of a case that has no `signature` line, by checking it.
  using Resolver = llvm::function_ref<llvm::Expected<std::vector<std::string>>(const Case &)>;

  /// Cases that do not affect `mlirVersion`, such as `22.1.8`, will be left out.
  explicit KnownFindings(std::string mlirVersion = "") : mlirVersion(std::move(mlirVersion)) {}

  /// Adds corpus/known.
  void addBuiltIn();
  /// Adds the `.mlir` files in `directory`. Without `resolve`, each must state its signature.
  llvm::Error addDirectory(llvm::StringRef directory, Resolver resolve = nullptr);

  const KnownFinding *find(llvm::StringRef signature) const;
  /// Whether every divergence in `finding` is known. A shallow bug must not hide a new one.
  bool covers(const Verdict &finding) const;

private:
  void add(const Case &known, llvm::ArrayRef<std::string> signatures);

  std::string mlirVersion;
  llvm::StringMap<KnownFinding> bySignature;
};

} // namespace nestfuzz
