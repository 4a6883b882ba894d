// A campaign's folder. Every write is atomic: after `kill -9` or on a full disk, a file or a
// finding's folder is either whole or absent.
#pragma once

#include "harness/report/folder/finding.h"
#include "harness/report/folder/stats.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace nestfuzz::campaign {

struct NamedText {
  std::string name;
  std::string text;
};

/// The visible files in `directory`, named by their paths and in order. A missing one has none.
llvm::Expected<std::vector<NamedText>> readCasesIn(const llvm::Twine &directory);

/// Those of the folders in `directory` that hold a finding.json, in order of name.
llvm::Expected<std::vector<Finding>> readFindingsIn(const llvm::Twine &directory);

/// All that a finding's folder holds.
std::vector<NamedText> filesOf(const Finding &finding, llvm::ArrayRef<NamedText> reports);

class Folder {
public:
  explicit Folder(std::string root) : root(std::move(root)) {}

  /// Makes the folder, clears away half-written files and keeps other campaigns out until this
  /// process ends.
  llvm::Error claim() const;

  /// `relative` may be empty.
  std::string path(const llvm::Twine &relative) const;
  std::string findingPath(llvm::StringRef name) const;

  /// Makes any missing directories.
  llvm::Error write(const llvm::Twine &relative, llvm::StringRef text) const;

  bool hasStats() const;
  /// Like `readFindings`, refuses a format newer than ours.
  llvm::Expected<Stats> readStats() const;
  llvm::Error writeStats(const Stats &stats) const;

  /// In order of name.
  llvm::Expected<std::vector<Finding>> readFindings() const;
  /// Writes the finding's files and `reports`, in place of any folder of that name.
  llvm::Error writeFinding(const Finding &finding, llvm::ArrayRef<NamedText> reports = {}) const;
  llvm::Error removeFinding(llvm::StringRef name) const;

private:
  std::string root;
};

} // namespace nestfuzz::campaign
