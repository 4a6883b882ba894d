#include "harness/case/case.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <array>

namespace nestfuzz {
namespace {

using llvm::StringRef;

constexpr std::array<StringRef, 4> kSubjects = {"pipeline", "dependence", "effects", "roundtrip"};
constexpr StringRef kByteOrderMark = "\xEF\xBB\xBF";

/// Returns whether `comment` is a header line.
bool readHeaderLine(StringRef comment, CaseHeader &header) {
  auto [key, rest] = comment.drop_front(2).split(':');
  key = key.trim();
  StringRef value = rest.trim();
  const auto *subject = llvm::find(kSubjects, value);
  if (key == "subject" && subject != kSubjects.end())
    header.subject = static_cast<Subject>(subject - kSubjects.begin());
  else if (key == "pipeline")
    header.pipeline = value;
  else if (key == "args")
    header.args = splitWords(value);
  else if (key == "expect")
    header.expect = value;
  else if (key == "signature")
    header.signature = value;
  else if (key == "trigger")
    header.triggers.push_back(value.str());
  else if (key == "caveat")
    header.caveat = value;
  else if (key == "affects")
    header.affects = splitWords(value);
  else if (key == "upstream")
    header.upstream = value;
  else
    return false;
  return true;
}

/// Moves the header lines of `text` into `header` and the other leading lines to `others`.
/// Returns what follows the leading comments.
StringRef readHeader(StringRef text, CaseHeader &header, std::string &others) {
  while (!text.empty()) {
    StringRef line = text.substr(0, text.find_first_of("\r\n"));
    StringRef rest = text.drop_front(line.size());
    rest.consume_front("\r");
    rest.consume_front("\n");
    StringRef content = line.trim();
    if (!content.empty() && !content.starts_with("//"))
      break;
    if (content.empty() || !readHeaderLine(content, header))
      others += (line + "\n").str();
    text = rest;
  }
  return text;
}

} // namespace

std::vector<std::string> splitWords(StringRef text) {
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(text, words, " \t,");
  return {words.begin(), words.end()};
}

StringRef nameOf(Subject subject) { return kSubjects[static_cast<size_t>(subject)]; }

Case parseCase(std::string text, std::string path) {
  if (StringRef(text).starts_with(kByteOrderMark))
    text.erase(0, kByteOrderMark.size());
  Case parsed{.path = std::move(path), .text = std::move(text)};
  std::string otherComments;
  readHeader(parsed.text, parsed.header, otherComments);
  return parsed;
}

llvm::Expected<Case> readCase(StringRef path, uint64_t maxBytes) {
  auto buffer =
      llvm::MemoryBuffer::getFileOrSTDIN(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!buffer)
    return llvm::createStringError(buffer.getError(),
                                   "cannot read '" + path + "': " + buffer.getError().message());
  if ((*buffer)->getBufferSize() > maxBytes)
    return llvm::createStringError("'" + path + "' is larger than " + llvm::Twine(maxBytes) +
                                   " bytes (--max-file-size)");
  return parseCase((*buffer)->getBuffer().str(), path == "-" ? "<stdin>" : path.str());
}

std::string printHeader(const CaseHeader &header) {
  std::string text;
  auto print = [&](StringRef key, StringRef value) {
    if (!value.empty())
      text += ("// " + key + ": " + value + "\n").str();
  };
  print("subject",
        header.subject && header.subject != Subject::Pipeline ? nameOf(*header.subject) : "");
  print("pipeline", header.pipeline);
  print("args", llvm::join(header.args, " "));
  print("expect", header.expect);
  print("signature", header.signature);
  for (const std::string &trigger : header.triggers)
    print("trigger", trigger);
  print("caveat", header.caveat);
  print("affects", llvm::join(header.affects, " "));
  print("upstream", header.upstream);
  return text;
}

std::string replaceHeader(StringRef text, const CaseHeader &header) {
  std::string replaced = printHeader(header);
  CaseHeader old;
  StringRef program = readHeader(text, old, replaced);
  return replaced + program.str();
}

} // namespace nestfuzz
