#include "harness/case/unread.h"

#include "harness/case/functions.h"
#include "oracles/semantics/meanings.h"

#include "llvm/ADT/StringExtras.h"

namespace nestfuzz {
namespace {

using llvm::StringRef;
using semantics::kUnreadOp;

bool isInWord(char character) {
  return llvm::isAlnum(character) || StringRef("_.$!#@%^").contains(character);
}

/// Takes a word, a string or one other character. Comments count as space.
StringRef takeToken(StringRef &text) {
  while ((text = text.ltrim()).starts_with("//"))
    text = text.substr(text.find('\n'));
  size_t length = std::max<size_t>(1, text.take_while(isInWord).size());
  if (text.starts_with("\"")) {
    while (length < text.size() && text[length] != '"' && text[length] != '\n')
      length += text[length] == '\\' ? 2 : 1;
    ++length;
  }
  StringRef token = text.take_front(length);
  text = text.substr(length);
  return token;
}

/// Takes all up to the bracket that closes one just taken, and gives what stood between them.
StringRef takeBracketed(StringRef &text) {
  const char *start = text.data();
  for (unsigned depth = 1; !text.empty();) {
    StringRef token = takeToken(text);
    depth += token == "{" || token == "(";
    if ((token == "}" || token == ")") && --depth == 0)
      return {start, static_cast<size_t>(token.data() - start)};
  }
  return {};
}

/// What stands between the braces of each `func.func` in custom form.
std::vector<StringRef> findBodies(StringRef text) {
  std::vector<StringRef> bodies;
  bool isInHead = false;
  for (StringRef token, last; !text.empty(); last = token) {
    token = takeToken(text);
    if (token == "func.func") {
      isInHead = true;
    } else if (isInHead && (token == "(" || (token == "{" && last == "attributes"))) {
      takeBracketed(text);
    } else if (isInHead && token == "{") {
      bodies.push_back(takeBracketed(text));
      isInHead = false;
    } else if (token == "}" || token == "module") {
      isInHead = false;
    }
  }
  return bodies;
}

bool hasToken(StringRef text, StringRef wanted) {
  while (text.contains(wanted))
    if (takeToken(text) == wanted)
      return true;
  return false;
}

/// Keeps each line where it is. Nothing unless the failure is in a body.
std::optional<std::string> leaveOut(StringRef text, const ParseFailure &failure) {
  StringRef rest = text.substr(*failure.offset), culprit = takeToken(rest);
  auto holdsFailure = [&](StringRef body) {
    return body.begin() <= culprit.begin() && culprit.begin() < body.end();
  };
  std::vector<StringRef> bodies = findBodies(text);
  auto first = llvm::find_if(bodies, holdsFailure);
  if (first == bodies.end() || first->contains(kUnreadOp))
    return std::nullopt;
  std::string shorter;
  llvm::raw_string_ostream out(shorter);
  const char *done = text.begin();
  for (StringRef body : bodies) {
    // All with the same op at once, or the file would be parsed again for each.
    if (!holdsFailure(body) && !(isForeignSyntax(failure) && hasToken(body, culprit)))
      continue;
    out << StringRef(done, body.begin() - done) << '"' << kUnreadOp << R"("() {why = ")";
    llvm::printEscapedString(isForeignSyntax(failure)
                                 ? culprit.str() + " is in the syntax of a dialect that is not "
                                                   "linked (--opt, --load-dialect-plugin)"
                                 : failure.message,
                             out);
    out << R"("} : () -> ())" << std::string(body.count('\n'), '\n');
    done = body.end();
  }
  return shorter.append(done, text.end());
}

} // namespace

bool isForeignSyntax(const ParseFailure &failure) {
  return StringRef(failure.message).contains("not found for custom op");
}

llvm::Expected<ParsedChunk>
parseAroundFailures(mlir::MLIRContext &context, const Case &input, const Chunk &chunk,
                    unsigned maxNesting, llvm::function_ref<bool(const ParseFailure &)> mayLeave) {
  std::optional<std::string> shorter;
  for (Chunk left = chunk;; left.text = *shorter) {
    ParseFailure failure;
    llvm::Expected<ParsedChunk> parsed = parseChunk(context, input, left, maxNesting, &failure);
    if (parsed)
      parsed->hasUnread = shorter.has_value();
    if (parsed || !failure.offset || !mayLeave(failure))
      return parsed;
    shorter = leaveOut(left.text, failure);
    if (!shorter)
      return parsed;
    llvm::consumeError(parsed.takeError());
  }
}

std::optional<std::string> findUnread(mlir::Operation *function,
                                      mlir::SymbolTableCollection &symbols) {
  for (mlir::Operation *reached : findReached(function, symbols))
    for (mlir::Region &region : reached->getRegions())
      for (mlir::Operation &op : region.getOps())
        if (auto why = op.getAttrOfType<mlir::StringAttr>("why");
            why && op.getName().getStringRef() == kUnreadOp)
          return (reached == function ? "it does not parse: " : "a callee does not parse: ") +
                 why.str();
  return std::nullopt;
}

} // namespace nestfuzz
