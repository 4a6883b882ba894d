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

void KnownFindings::addBuiltIn() {
  for (const BuiltInFile &file : builtInKnownFindings())
    if (Case known = parseCase(file.text, file.path); affects(known.header, mlirVersion))
      add(known, signaturesOf(known.header));
}

llvm::Error KnownFindings::addDirectory(llvm::StringRef directory, Resolver resolve) {
  if (!llvm::sys::fs::is_directory(directory))
    return llvm::createStringError("no folder of known findings at '" + directory + "'");
  auto files = campaign::readCasesIn(directory);
  if (!files)
    return files.takeError();
  for (campaign::NamedText &file : *files) {
    Case known = parseCase(std::move(file.text), file.name);
    if (!llvm::StringRef(file.name).ends_with(".mlir") || !affects(known.header, mlirVersion))
      continue;
    std::vector<std::string> signatures = signaturesOf(known.header);
    if (signatures.empty() && !resolve)
      return llvm::createStringError("'" + file.name + "' has no '// signature:' line");
    if (signatures.empty())
      if (llvm::Error error = resolve(known).moveInto(signatures))
        return error;
    add(known, signatures);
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
