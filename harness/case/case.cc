#include "harness/case/case.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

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

/// Why a comment is not the header line that it resembles; empty if it resembles none.
std::string findMistake(StringRef comment, bool isInHeader) {
  constexpr std::array<StringRef, 9> kKeys = {"subject", "pipeline",  "args",
                                              "expect",  "signature", "trigger",
                                              "caveat",  "affects",   "upstream"};
  StringRef content = comment.ltrim("/ \t"), word = content.take_while(llvm::isAlpha);
  StringRef rest = content.drop_front(word.size()).ltrim();
  CaseHeader ignored;
  if (rest.starts_with(":") && readHeaderLine(comment, ignored))
    return isInHeader
               ? ""
               : llvm::formatv("'{0}:' counts only among the comments that start the file", word)
                     .str();
  if (!isInHeader)
    return "";
  if (word == "subject" && rest.starts_with(":"))
    return "the subject must be one of " + llvm::join(kSubjects, ", ");
  bool lacksColon = rest.starts_with("=") || rest.starts_with("builtin.") || rest.starts_with("-");
  for (StringRef key : kKeys)
    if ((rest.starts_with(":") || lacksColon) &&
        word.edit_distance_insensitive(key) <= (key.size() > 6 ? 2 : 1))
      return llvm::formatv("this line is ignored: did you mean '// {0}:'?", key);
  return "";
}

/// Stops soon after `maxBytes`, since a stream may never end.
llvm::Expected<std::string> readUpTo(llvm::sys::fs::file_t file, uint64_t maxBytes) {
  std::string text;
  std::array<char, 1 << 16> block;
  for (size_t count = 1; count > 0 && text.size() <= maxBytes; text.append(block.data(), count))
    if (llvm::Error error = llvm::sys::fs::readNativeFile(file, block).moveInto(count))
      return error;
  return text;
}

llvm::Expected<std::string> readUpTo(StringRef path, uint64_t maxBytes) {
  if (path == "-")
    return readUpTo(llvm::sys::fs::getStdinHandle(), maxBytes);
  auto file = llvm::sys::fs::openNativeFileForRead(path);
  if (!file)
    return file.takeError();
  auto text = readUpTo(*file, maxBytes);
  std::ignore = llvm::sys::fs::closeFile(*file);
  return text;
}

} // namespace

std::vector<HeaderMistake> findHeaderMistakes(StringRef text) {
  std::vector<HeaderMistake> mistakes;
  bool isInHeader = true;
  unsigned number = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    line = line.trim();
    if (!line.starts_with("//"))
      isInHeader &= line.empty();
    else if (std::string mistake = findMistake(line, isInHeader); !mistake.empty())
      mistakes.push_back({number, std::move(mistake)});
  }
  return mistakes;
}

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
  auto text = readUpTo(path, maxBytes);
  if (!text)
    return llvm::createStringError("cannot read '" + path +
                                   "': " + llvm::toString(text.takeError()));
  if (text->size() > maxBytes)
    return llvm::createStringError("'" + path + "' is larger than " + llvm::Twine(maxBytes) +
                                   " bytes (--max-file-size)");
  return parseCase(std::move(*text), path == "-" ? "<stdin>" : path.str());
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
