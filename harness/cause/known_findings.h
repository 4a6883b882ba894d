// The bugs that need no new report, each known by its triggers.
#pragma once

#include "harness/case/case.h"
#include "harness/cause/trigger.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace nestfuzz {

struct Step;

struct KnownBug {
  /// That of its file, or of its folder under findings/.
  std::string name;
  CaseHeader header;
  std::vector<cause::Trigger> triggers;
  /// Its symptoms. They identify it only if it has no trigger.
  std::vector<std::string> signatures;
};

/// Indices into `KnownFindings`, in order.
using BugSet = std::vector<unsigned>;

struct Match {
  /// All whose trigger holds.
  BugSet bugs;
  /// Those of them that no `!fact` speaks against, or else all. The first is the one to name.
  BugSet best;
  /// The line that made the first of `best` hold; empty if it has only a signature.
  std::string trigger;
};

/// What a program and its recipe say before any pass has run.
struct Outlook {
  bool holdsTrigger = false;
  /// A bug that may kill the pass.
  std::optional<unsigned> fatalBug;
};

/// Whether a case's `affects` line, if it has one, records the major number of `mlirVersion`.
bool affects(const CaseHeader &header, llvm::StringRef mlirVersion);

/// Those of corpus/known.
std::vector<Case> builtInKnownCases();
/// The `.mlir` files in `directory`, and the cases of a campaign's findings/. Fails on a bad
/// trigger.
llvm::Expected<std::vector<Case>> readKnownCases(llvm::StringRef directory);

/// Its signatures are those of its `signature` line.
llvm::Expected<KnownBug> parseKnownBug(const Case &known);

/// The passes that `header` names, or one step for its analysis.
std::vector<Step> stepsOf(const CaseHeader &header);

class KnownFindings {
public:
  void add(KnownBug bug) { bugs.push_back(std::move(bug)); }
  /// For those who cannot replay the cases: adds the ones recorded for `mlirVersion`, such as
  /// `22.1.8`. Each must state a trigger or a signature.
  llvm::Error addRecorded(llvm::ArrayRef<Case> cases, llvm::StringRef mlirVersion);

  bool empty() const { return bugs.empty(); }
  bool contains(llvm::StringRef name) const {
    return llvm::any_of(bugs, [&](const KnownBug &bug) { return bug.name == name; });
  }
  const KnownBug &operator[](unsigned index) const { return bugs[index]; }

  /// Whether a bug of a fold or a pattern makes `pass` fail in that way.
  bool hasBugOfRewrite(llvm::StringRef pass, cause::FailureClass failure) const;
  /// `scene` has a finding.
  Match match(const cause::Scene &scene) const;
  /// Takes every step to get `program` as it is.
  Outlook foresee(mlir::Operation *program, llvm::ArrayRef<Step> steps) const;
  /// The names of the bugs with the finding's signature, or else with its pass and kind.
  std::vector<std::string> findResembling(const Verdict &finding) const;

private:
  std::vector<KnownBug> bugs;
};

} // namespace nestfuzz
