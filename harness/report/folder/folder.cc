#include "harness/report/folder/folder.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <unistd.h>

namespace nestfuzz::campaign {
namespace {

namespace fs = llvm::sys::fs;
namespace json = llvm::json;

/// Files are made here and then renamed.
constexpr llvm::StringLiteral kStaging = ".staging";

llvm::Error cannot(llvm::StringRef action, const llvm::Twine &path, std::error_code code) {
  if (!code)
    return llvm::Error::success();
  return llvm::createStringError(code, "cannot " + action + " '" + path + "': " + code.message());
}

llvm::Expected<std::string> readText(const llvm::Twine &path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer)
    return cannot("read", path, buffer.getError());
  return (*buffer)->getBuffer().str();
}

std::error_code writeText(const std::string &path, llvm::StringRef text) {
  std::error_code code = fs::create_directories(llvm::sys::path::parent_path(path));
  if (code)
    return code;
  llvm::raw_fd_ostream out(path, code);
  if (code)
    return code;
  out << text;
  out.close();
  code = out.error();
  out.clear_error();
  return code;
}

std::string pretty(const json::Value &value) { return llvm::formatv("{0:2}\n", value); }

template <typename Record>
llvm::Expected<Record> readRecord(const std::string &path) {
  auto text = readText(path);
  if (!text)
    return text.takeError();
  auto value = json::parse(*text);
  if (!value)
    return llvm::createFileError(path, value.takeError());
  const json::Object *object = value->getAsObject();
  if (object && object->getInteger("format").value_or(0) > kFormatVersion)
    return llvm::createStringError("'" + path + "' was written by a newer nestfuzz");
  Record record;
  json::Path::Root root;
  if (!fromJSON(*value, record, root))
    return llvm::createFileError(path, root.getError());
  return record;
}

/// In order of name.
llvm::Expected<std::vector<std::string>> listDirectory(const llvm::Twine &directory) {
  std::vector<std::string> paths;
  std::error_code code;
  for (fs::directory_iterator at(directory, code), end; at != end && !code; at.increment(code))
    paths.push_back(at->path());
  if (code && code != std::errc::no_such_file_or_directory)
    return cannot("read", directory, code);
  llvm::sort(paths);
  return paths;
}

constexpr std::pair<const char *, std::string Finding::*> kFindingTexts[] = {
    {"case.mlir", &Finding::caseText},
    {"original.mlir", &Finding::originalText},
    {"after.mlir", &Finding::afterText},
    {"baseline.mlir", &Finding::baselineText}};

} // namespace

llvm::Expected<std::vector<NamedText>> readCasesIn(const llvm::Twine &directory) {
  auto paths = listDirectory(directory);
  if (!paths)
    return paths.takeError();
  std::vector<NamedText> cases;
  for (const std::string &path : *paths) {
    if (fs::is_directory(path) || llvm::sys::path::filename(path).starts_with("."))
      continue;
    cases.push_back({.name = path});
    if (llvm::Error error = readText(path).moveInto(cases.back().text))
      return error;
  }
  return cases;
}

llvm::Expected<std::vector<Finding>> readFindingsIn(const llvm::Twine &parent) {
  auto directories = listDirectory(parent);
  if (!directories)
    return directories.takeError();
  std::vector<Finding> findings;
  for (const std::string &directory : *directories) {
    if (!fs::exists(directory + "/finding.json"))
      continue;
    Finding &finding = findings.emplace_back();
    if (llvm::Error error = readRecord<Finding>(directory + "/finding.json").moveInto(finding))
      return error;
    for (auto [name, member] : kFindingTexts)
      if (fs::exists(directory + "/" + name))
        if (llvm::Error error = readText(directory + "/" + name).moveInto(finding.*member))
          return error;
  }
  return findings;
}

std::string Folder::path(const llvm::Twine &relative) const {
  llvm::SmallString<128> joined(root);
  llvm::sys::path::append(joined, relative);
  return std::string(joined);
}

std::string Folder::findingPath(llvm::StringRef name) const { return path("findings/" + name); }

llvm::Error Folder::claim() const {
  if (std::error_code code = fs::create_directories(root))
    return cannot("write to", root, code);
  // Never closed. Workers do not inherit a POSIX lock, and it goes when this process does.
  int lock = -1;
  if (std::error_code code = fs::openFileForWrite(path(".lock"), lock))
    return cannot("write to", root, code);
  if (fs::tryLockFile(lock, std::chrono::seconds(1)))
    return llvm::createStringError("another campaign is using '" + root + "'");
  return cannot("clean", root, fs::remove_directories(path(kStaging)));
}

llvm::Error Folder::write(const llvm::Twine &relative, llvm::StringRef text) const {
  std::string staged = path(kStaging + "/" + llvm::Twine(getpid())), target = path(relative);
  std::error_code code = writeText(staged, text);
  if (!code)
    code = fs::create_directories(llvm::sys::path::parent_path(target));
  if (!code)
    code = fs::rename(staged, target);
  return cannot("write", target, code);
}

bool Folder::hasStats() const { return fs::exists(path("stats.json")); }

llvm::Expected<Stats> Folder::readStats() const { return readRecord<Stats>(path("stats.json")); }

llvm::Error Folder::writeStats(const Stats &stats) const {
  return write("stats.json", pretty(toJSON(stats)));
}

llvm::Expected<std::vector<Finding>> Folder::readFindings() const {
  return readFindingsIn(path("findings"));
}

std::vector<NamedText> filesOf(const Finding &finding, llvm::ArrayRef<NamedText> reports) {
  std::vector<NamedText> files = reports;
  for (auto [name, member] : kFindingTexts)
    if (!(finding.*member).empty())
      files.push_back({name, finding.*member});
  // Last, so that it never calls a case reduced before that case is in place.
  files.push_back({"finding.json", pretty(toJSON(finding))});
  return files;
}

llvm::Error Folder::writeFinding(const Finding &finding, llvm::ArrayRef<NamedText> reports) const {
  std::vector<NamedText> files = filesOf(finding, reports);
  std::string target = findingPath(finding.name());
  if (fs::exists(target)) {
    // A folder cannot be replaced in one step, but each of its files can.
    for (const NamedText &file : files)
      if (llvm::Error error = write("findings/" + finding.name() + "/" + file.name, file.text))
        return error;
    return llvm::Error::success();
  }
  std::string staged = path(kStaging + "/" + finding.name());
  std::error_code code = fs::create_directories(path("findings"));
  for (const NamedText &file : files)
    if (!code)
      code = writeText(staged + "/" + file.name, file.text);
  return cannot("write", target, code ? code : fs::rename(staged, target));
}

llvm::Error Folder::removeFinding(llvm::StringRef name) const {
  std::string target = findingPath(name), staged = path(kStaging + "/" + name);
  std::error_code code = fs::rename(target, staged);
  return cannot("remove", target, code ? code : fs::remove_directories(staged));
}

} // namespace nestfuzz::campaign
