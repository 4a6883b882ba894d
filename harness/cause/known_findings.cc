#include "harness/cause/known_findings.h"

#include "harness/case/script.h"
#include "harness/cause/built_in.h"
#include "harness/cause/facts/facts.h"
#include "harness/report/folder/folder.h"

#include "llvm/ADT/SmallSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace nestfuzz {
namespace {

namespace path = llvm::sys::path;
using llvm::StringRef;

constexpr StringRef kFindingsCase = "case.mlir";

/// The first release put these at the end of a signature. Each said that a fact held.
constexpr std::pair<StringRef, StringRef> kSuffixes[] = {
    {"-through-alias", "aliased-write"},
    {"-with-non-affine-op", "other-effect"},
    {"-of-vector", "op=affine.vector_*,vector.*"}};

bool names(StringRef stored, const cause::Scene &scene) {
  StringRef signature = scene.finding->signature;
  // The first release named a script's findings after the pass.
  if (scene.step.pass == kInterpreterPass && stored.consume_front(kInterpreterPass))
    signature = signature.drop_until([](char each) { return each == '.'; });
  if (!stored.consume_front(signature))
    return false;
  return stored.empty() || llvm::any_of(kSuffixes, [&](const auto &suffix) {
           return stored == suffix.first &&
                  llvm::cantFail(
                      cause::Trigger::parse(("pass=* wrong-code " + suffix.second).str()))
                      .holds(scene);
         });
}

/// A provisional finding is a known bug already, and its case has no trigger of its own.
llvm::Error readFindingsIn(StringRef directory, std::vector<Case> &cases) {
  auto findings = campaign::readFindingsIn(directory);
  if (!findings)
    return findings.takeError();
  for (campaign::Finding &finding : *findings)
    if (finding.reduced || !finding.provisional)
      cases.push_back(
          parseCase(std::move(finding.caseText),
                    (directory.rtrim('/') + "/" + finding.name() + "/" + kFindingsCase).str()));
  return llvm::Error::success();
}

} // namespace

bool affects(const CaseHeader &header, StringRef mlirVersion) {
  return header.affects.empty() || llvm::is_contained(header.affects, mlirVersion.split('.').first);
}

std::vector<Case> builtInKnownCases() {
  std::vector<Case> cases;
  for (const BuiltInFile &file : builtInKnownFindings())
    cases.push_back(parseCase(file.text, file.path));
  return cases;
}

llvm::Expected<std::vector<Case>> readKnownCases(StringRef directory) {
  if (!llvm::sys::fs::is_directory(directory))
    return llvm::createStringError("no folder of known findings at '" + directory + "'");
  if (campaign::Folder folder(directory.str()); folder.hasStats())
    return llvm::createStringError("'" + directory + "' is a whole campaign; name its folder '" +
                                   folder.path("findings") + "'");
  auto files = campaign::readCasesIn(directory);
  if (!files)
    return files.takeError();
  // One finding's own folder also holds its original, its output and its tests.
  bool isOneFinding = llvm::sys::fs::exists(directory + "/finding.json");
  std::vector<Case> cases;
  for (campaign::NamedText &file : *files)
    if (isOneFinding ? path::filename(file.name) == kFindingsCase
                     : StringRef(file.name).ends_with(".mlir"))
      cases.push_back(parseCase(std::move(file.text), file.name));
  if (llvm::Error error = readFindingsIn(directory, cases))
    return error;
  for (const Case &known : cases)
    if (llvm::Error error = parseKnownBug(known).takeError())
      return error;
  return cases;
}

llvm::Expected<KnownBug> parseKnownBug(const Case &known) {
  bool isInFolder = path::filename(known.path) == kFindingsCase;
  KnownBug bug{
      .name = (isInFolder ? path::filename(path::parent_path(known.path)) : path::stem(known.path))
                  .str(),
      .header = known.header,
      .signatures = splitWords(known.header.signature)};
  for (const std::string &line : known.header.triggers)
    if (llvm::Error error = cause::Trigger::parse(line).moveInto(bug.triggers.emplace_back()))
      return llvm::createStringError("'" + known.path +
                                     "' has a bad trigger: " + llvm::toString(std::move(error)));
  return bug;
}

std::vector<Step> stepsOf(const CaseHeader &header) {
  if (header.subject.value_or(Subject::Pipeline) != Subject::Pipeline)
    return {{.pass = nameOf(*header.subject).str()}};
  return recipeOf(header.pipeline).steps;
}

llvm::Error KnownFindings::addRecorded(llvm::ArrayRef<Case> cases, StringRef mlirVersion) {
  // Of a version that nobody has tried, no record can say what it lacks. Passes are tried through
  // any `mlir-opt`, but an analysis only in a build that links it.
  llvm::SmallSet<Subject, 4> tried;
  for (const Case &each : builtInKnownCases())
    if (!each.header.affects.empty() && affects(each.header, mlirVersion))
      tried.insert(each.header.subject.value_or(Subject::Pipeline));
  for (const Case &known : cases) {
    if (tried.contains(known.header.subject.value_or(Subject::Pipeline)) &&
        !affects(known.header, mlirVersion))
      continue;
    if (known.header.signature.empty() && known.header.triggers.empty())
      return llvm::createStringError("'" + known.path +
                                     "' has no '// trigger:' and no '// signature:' line");
    auto bug = parseKnownBug(known);
    if (!bug)
      return bug.takeError();
    add(std::move(*bug));
  }
  return llvm::Error::success();
}

bool KnownFindings::hasBugOfRewrite(StringRef pass, cause::FailureClass failure) const {
  return llvm::any_of(bugs, [&](const KnownBug &bug) {
    return llvm::any_of(bug.triggers, [&](const cause::Trigger &trigger) {
      return trigger.isOfRewrite() && trigger.concerns(pass) && trigger.explains(failure);
    });
  });
}

Match KnownFindings::match(const cause::Scene &scene) const {
  Match match;
  std::string firstTrigger;
  for (auto [index, bug] : llvm::enumerate(bugs)) {
    bool fits = bug.triggers.empty() && llvm::any_of(bug.signatures, [&](StringRef stored) {
                  return names(stored, scene);
                });
    bool holds = fits;
    StringRef line;
    for (auto [trigger, text] : llvm::zip(bug.triggers, bug.header.triggers)) {
      if (fits || !trigger.concerns(scene.step.pass) ||
          !trigger.explains(cause::classOf(scene.finding->kind)) || !trigger.holds(scene))
        continue;
      holds = true;
      fits = !trigger.isSpokenAgainst(scene);
      line = text;
    }
    if (holds && match.bugs.empty())
      firstTrigger = line;
    if (fits && match.best.empty())
      match.trigger = line;
    if (holds)
      match.bugs.push_back(index);
    if (fits)
      match.best.push_back(index);
  }
  return match.best.empty() ? Match{match.bugs, match.bugs, firstTrigger} : match;
}

Outlook KnownFindings::foresee(mlir::Operation *program, llvm::ArrayRef<Step> steps) const {
  Outlook outlook;
  if (bugs.empty())
    return outlook;
  cause::Survey survey(program);
  for (const Step &step : steps)
    for (auto [index, bug] : llvm::enumerate(bugs))
      for (const cause::Trigger &trigger : bug.triggers) {
        if ((outlook.holdsTrigger && !trigger.isFatal()) || !trigger.concerns(step.pass) ||
            !trigger.holds({survey, step}))
          continue;
        if (trigger.isFatal())
          return {true, index};
        outlook.holdsTrigger = true;
      }
  return outlook;
}

std::vector<std::string> KnownFindings::findResembling(const Verdict &finding) const {
  std::vector<std::string> sameName, sameKind;
  for (const KnownBug &bug : bugs) {
    if (llvm::is_contained(bug.signatures, finding.signature))
      sameName.push_back(bug.name);
    if (bug.header.expect == nameOf(finding.kind) &&
        llvm::any_of(bug.triggers, [&](auto &each) { return each.names(finding.blame.culprit); }))
      sameKind.push_back(bug.name);
  }
  return sameName.empty() ? sameKind : sameName;
}

} // namespace nestfuzz
