// One folder under a campaign's findings/.
#pragma once

#include "oracles/refinement/verdict.h"

namespace nestfuzz::campaign {

struct Finding {
  /// For `caseText`, with its lines. Its keys stand at the top of finding.json.
  Verdict verdict;
  /// The folder is named by the signature, followed from the second on by this number.
  uint64_t ordinal = 1;
  /// The fuzz target that found it; empty for a user's file.
  std::string target;
  /// Of `caseText`; empty if the subject is not a pipeline.
  std::string pipeline;
  /// The external tool; empty for the linked MLIR.
  std::string tool;
  /// The plugins and other arguments that it was given.
  std::vector<std::string> toolFlags;
  /// The second is empty if it is not known.
  std::string mlirVersion, mlirRevision;
  /// As `--baseline` named it.
  std::string baselineTool;
  /// Whether it is a known bug, or under a baseline no regression.
  bool known = false;
  /// The name of that bug, and from its case any upstream report and caveat.
  std::string knownAs, upstream, knownCaveat;
  /// Its trigger was matched before the reducer had finished.
  bool provisional = false;
  /// For a new one, the known bugs with the same symptom.
  std::vector<std::string> resembles;
  /// False if the campaign ended before the reducer did.
  bool reduced = false;
  /// The signature of a still smaller case that the pass gets wrong in another way, if there is
  /// one. The two probably share their cause.
  std::string reducesTo;
  /// When the campaign first saw it.
  double seconds = 0;
  uint64_t executions = 0;

  /// case.mlir, original.mlir, after.mlir and baseline.mlir. The first two carry their headers; the
  /// others are empty, and their files absent, if there was no output.
  std::string caseText, originalText, afterText, baselineText;

  /// Of its folder.
  std::string name() const {
    return ordinal > 1 ? verdict.signature + "-" + std::to_string(ordinal) : verdict.signature;
  }
};

/// finding.json, which leaves out the texts.
llvm::json::Value toJSON(const Finding &finding);
bool fromJSON(const llvm::json::Value &value, Finding &finding, llvm::json::Path path);

} // namespace nestfuzz::campaign
