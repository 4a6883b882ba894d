#include "harness/cause/known_findings.h"

#include "harness/cause/built_in.h"
#include "harness/report/folder/folder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace nestfuzz {

bool affects(const CaseHeader &header, llvm::StringRef mlirVersion) {
  return header.affects.empty() || llvm::is_contained(header.affects, mlirVersion.split('.').first);
}

std::vector<std::string> signaturesOf(const CaseHeader &header) {
  llvm::SmallVector<llvm::StringRef> names;
  llvm::SplitString(header.signature, names, " \t,");
  return {names.begin(), names.end()};
}

void KnownFindings::add(const Case &known, llvm::ArrayRef<std::string> signatures) {
  for (const std::string &signature : signatures)
    bySignature.try_emplace(signature, KnownFinding{known.path, known.header.upstream});
}

std::vector<Case> builtInKnownCases() {
  std::vector<Case> cases;
  for (const BuiltInFile &file : builtInKnownFindings())
    cases.push_back(parseCase(file.text, file.path));
  return cases;
}

llvm::Expected<std::vector<Case>> readKnownCases(llvm::StringRef directory) {
  if (!llvm::sys::fs::is_directory(directory))
    return llvm::createStringError("no folder of known findings at '" + directory + "'");
  auto files = campaign::readCasesIn(directory);
  if (!files)
    return files.takeError();
  std::vector<Case> cases;
  for (campaign::NamedText &file : *files)
    if (llvm::StringRef(file.name).ends_with(".mlir"))
      cases.push_back(parseCase(std::move(file.text), file.name));
  return cases;
}

llvm::Error KnownFindings::addRecorded(llvm::ArrayRef<Case> cases, llvm::StringRef mlirVersion) {
  for (const Case &known : cases) {
    if (!affects(known.header, mlirVersion))
      continue;
    if (known.header.signature.empty())
      return llvm::createStringError("'" + known.path + "' has no '// signature:' line");
    add(known, signaturesOf(known.header));
  }
  return llvm::Error::success();
}

const KnownFinding *KnownFindings::find(llvm::StringRef signature) const {
  auto entry = bySignature.find(signature);
  return entry == bySignature.end() ? nullptr : &entry->second;
}

bool KnownFindings::covers(const Verdict &finding) const {
  return find(finding.signature) &&
         llvm::all_of(finding.alsoSeen, [&](llvm::StringRef other) { return find(other); });
}

} // namespace nestfuzz
