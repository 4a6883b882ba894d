#include "tests/evidence/damage/pairs.h"

#include "tests/evidence/damage/damage.h"
#include "tests/evidence/jit/closing.h"
#include "tests/evidence/jit/trials.h"

#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringSet.h"

namespace nestfuzz::evidence {
namespace {

using Module = mlir::OwningOpRef<mlir::ModuleOp>;

constexpr unsigned kTrials = 32;
constexpr unsigned kAttemptsPerPair = 4;
/// Of the pairs that the JIT does not tell apart, this share goes to the interpreter.
constexpr double kConverseShare = 0.1;

struct Damaged {
  std::string how, text;
};

std::string answerOf(const Verdict &verdict) {
  return (verdict.outcome == Outcome::Ok ? nameOf(verdict.strength) : nameOf(verdict.outcome))
      .str();
}

class Pairs {
public:
  Pairs(const Original &original, const SurveyOptions &options, Checker &checker,
        generators::Rng &rng, llvm::raw_ostream &report)
      : original(original), options(options), checker(checker), rng(rng), report(report),
        before(parseCase(printProgram(original.module))) {}

  void run() {
    std::vector<Module> closed;
    if (closed.emplace_back(closeProgram(original.module, original.function)))
      reference = Reference::of(*closed[0]);
    if (!reference)
      return count("programs: with an op or type beyond the oracles or this test");
    trials = reference->drawTrials(kTrials, rng);
    if (trials.empty())
      return count("programs: no defined input");
    std::vector<Damaged> versions = drawDamage(closed);
    jit.emplace(std::move(closed));
    if (!jit->has(0))
      return count("programs: not lowered");
    runOriginal();
    count("programs");
    for (size_t version = 1; version <= versions.size() && !trials.empty(); ++version) {
      if (jit->has(version))
        judge(version, versions[version - 1]);
      else
        count("not pairs: damaged program not lowered");
    }
  }

private:
  void count(const llvm::Twine &what) { report << kCountMark << what << "\n"; }

  std::vector<Damaged> drawDamage(std::vector<Module> &closed) {
    process::SubjectScope scope("verifier");
    mlir::ScopedDiagnosticHandler quiet(&checker.context(), [](mlir::Diagnostic &) {});
    llvm::StringSet<> seen = {before.text};
    std::vector<Damaged> versions;
    for (unsigned k = 0; k < kAttemptsPerPair * options.pairsPerProgram &&
                         versions.size() < options.pairsPerProgram;
         ++k) {
      Module copy = mlir::ModuleOp(original.module).clone();
      Damaged damaged{damage(*copy, rng)};
      if (damaged.how.empty() || mlir::failed(mlir::verify(*copy)))
        continue;
      damaged.text = printProgram(*copy);
      if (!seen.insert(damaged.text).second)
        continue;
      // The JIT gets what the oracles get, even if printing loses something.
      std::optional<Module> parsed = llvm::expectedToOptional(checker.parse(damaged.text));
      if (Module version = parsed ? closeProgram(**parsed, original.function) : nullptr) {
        closed.push_back(std::move(version));
        versions.push_back(std::move(damaged));
      }
    }
    return versions;
  }

  /// Keeps only the trials on which the interpreter is right about the original.
  void runOriginal() {
    bool hasDisagreed = false;
    llvm::erase_if(trials, [&](const Trial &trial) {
      std::string difference =
          reference->compareEngines(trial, jit->run(0, trial.start)).difference;
      if (!difference.empty() && !std::exchange(hasDisagreed, true)) {
        count(kDisagreements);
        report << original.label << ": interpreted and compiled, " << difference << "\n";
        save("engines-" + original.label + ".mlir", describe(trial.start) + before.text);
      }
      return !difference.empty();
    });
    for (const Trial &trial : trials)
      expected.push_back(jit->run(0, trial.start));
  }

  Verdict ask(const Damaged &damaged, Oracles oracles) {
    llvm::Expected<CaseResult> result = checker.check(
        before,
        {.after = parseCase(damaged.text), .oracles = oracles, .function = original.function});
    return result ? std::move(result->verdicts.front())
                  : Verdict::inconclusive(llvm::toString(result.takeError()));
  }

  void judge(size_t version, const Damaged &damaged) {
    count(kPairs);
    bool isExcused = false;
    unsigned exhausted = 0;
    for (size_t k = 0; k < trials.size() && exhausted < 2; ++k) {
      State actual = jit->run(version, trials[k].start);
      if (actual.end == End::Exhausted) {
        ++exhausted;
        continue;
      }
      Reference::Comparison comparison = reference->compareVersions(trials[k], expected[k], actual);
      if (!comparison.difference.empty())
        return judgeToldApart(version, damaged, trials[k], comparison.difference);
      isExcused |= comparison.isExcused;
    }
    count(exhausted > 0 ? "not told apart: out of time or memory"
          : isExcused   ? "not told apart: differs only in poison, uninitialised or free values"
                        : "not told apart: alike");
    if (exhausted == 0 && rng.chance(kConverseShare)) {
      Verdict verdict = ask(damaged, Oracles::Trace);
      count("sample of those not told apart: " + answerOf(verdict));
      replay(version, damaged, verdict);
    }
  }

  void judgeToldApart(size_t version, const Damaged &damaged, const Trial &trial,
                      llvm::StringRef difference) {
    Verdict verdict = ask(damaged, Oracles::All);
    count(kToldApart);
    count(kToldApart + (": " + answerOf(verdict)));
    count("told apart, by damage: " + llvm::StringRef(damaged.how).split(' ').first);
    if (verdict.isFinding())
      return replay(version, damaged, verdict);
    std::string summary = damaged.how + "; " + difference.str() + "; " + answerOf(verdict) + ": " +
                          verdict.reason + "; " + verdict.tried;
    report << savePair(answerOf(verdict), version, damaged,
                       "// " + summary + "\n" + describe(trial.start))
           << ": " << summary << "\n";
  }

  /// The converse: whether the JIT sees a finding on its witness. It cannot see races, poison and
  /// most undefined behaviour, and the witness has another world than the closed program.
  void replay(size_t version, const Damaged &damaged, const Verdict &verdict) {
    if (!verdict.isFinding())
      return;
    std::optional<Trial> trial = verdict.input ? reference->replay(*verdict.input) : std::nullopt;
    if (!trial)
      return count("witnesses: not replayed");
    State own = jit->run(0, trial->start);
    if (!reference->compareVersions(*trial, own, jit->run(version, trial->start))
             .difference.empty())
      return count("witnesses: the JIT differs too");
    std::string kind = nameOf(verdict.kind).str();
    llvm::StringRef after = verdict.witness.getString("after").value_or("");
    if (after == "poison" || after == "uninitialised")
      kind = after;
    count("witnesses: the JIT sees nothing of " + kind);
    if (kind == nameOf(FindingKind::WrongResult))
      savePair("unseen", version, damaged, "// " + damaged.how + "; " + verdict.message + "\n");
  }

  std::string savePair(llvm::StringRef stem, size_t version, const Damaged &damaged,
                       const std::string &comments) {
    std::string name = (stem + "-" + original.label + "-" + llvm::Twine(version)).str();
    save(name + ".mlir", before.text + comments);
    save(name + ".after.mlir", damaged.text);
    return name;
  }

  void save(const std::string &name, const std::string &text) {
    if (options.folder.empty())
      return;
    if (llvm::Error error = llvm::writeToOutput(options.folder + "/" + name, [&](auto &out) {
          out << text;
          return llvm::Error::success();
        }))
      report << llvm::toString(std::move(error)) << "\n";
  }

  const Original &original;
  const SurveyOptions &options;
  Checker &checker;
  generators::Rng &rng;
  llvm::raw_ostream &report;
  Case before;
  std::unique_ptr<Reference> reference;
  std::optional<Jit> jit;
  std::vector<Trial> trials;
  /// What the compiled original leaves on each trial.
  std::vector<State> expected;
};

} // namespace

void surveyPairs(const Original &original, const SurveyOptions &options, Checker &checker,
                 generators::Rng &rng, llvm::raw_ostream &report) {
  Pairs(original, options, checker, rng, report).run();
}

} // namespace nestfuzz::evidence
