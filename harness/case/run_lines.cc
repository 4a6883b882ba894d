#include "harness/case/run_lines.h"

#include "harness/case/recipe.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace nestfuzz {
namespace {

using llvm::StringRef;
using Words = llvm::ArrayRef<std::string>;

/// Definitions that use each other can double at each step.
constexpr size_t kLongestCommand = 1 << 16;

/// A `RUN:`, `DEFINE:` or `REDEFINE:` line, with its continuations.
struct Directive {
  unsigned line;
  bool isRun;
  std::string text;
};

std::vector<Directive> findDirectives(StringRef text) {
  static const llvm::Regex kDirective("^[[:space:]]*//+[[:space:]]*(RUN|DEFINE|REDEFINE):(.*)$");
  std::vector<Directive> directives;
  unsigned number = 0;
  bool continues = false;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    llvm::SmallVector<StringRef> groups;
    if ((!line.contains("RUN:") && !line.contains("DEFINE:")) || !kDirective.match(line, &groups))
      continue;
    if (!continues)
      directives.push_back({number, groups[1] == "RUN"});
    StringRef content = groups[2].trim();
    continues = content.consume_back("\\");
    directives.back().text += content.str() + " ";
  }
  return directives;
}

std::string replaceAll(StringRef text, StringRef from, StringRef to) {
  return llvm::join(llvm::split(text, from), to);
}

bool isOpt(StringRef program) {
  StringRef name = llvm::sys::path::filename(program);
  return name.ends_with("opt") || name.contains("-opt-");
}

std::string quote(StringRef word) {
  std::string quoted;
  for (char character : word)
    quoted += (StringRef(" \t\"'\\").contains(character) ? "\\" : "") + std::string(1, character);
  return quoted;
}

/// Takes the words before the first of `separators`, and drops that.
Words takeUntil(Words &words, std::initializer_list<StringRef> separators) {
  Words taken = words.take_until([&](StringRef word) { return is_contained(separators, word); });
  words = words.drop_front(std::min(words.size(), taken.size() + 1));
  return taken;
}

/// The flags of the tools that `%s` goes through, up to the first other program.
std::optional<RunLine> readPipe(Words words, StringRef path) {
  StringRef folder = llvm::sys::path::parent_path(path);
  std::optional<RunLine> run;
  bool hasInput = false;
  while (!words.empty()) {
    Words stage = takeUntil(words, {"|"});
    bool mustFail = !stage.empty() && stage.front() == "not";
    stage = stage.drop_while([](StringRef word) {
      return word == "not" || word == "env" || word == "--crash" || word.contains('=');
    });
    hasInput |= llvm::is_contained(stage, "%s");
    if (!hasInput || stage.empty() || (!isOpt(stage.front()) && stage.front() != "cat"))
      break;
    if (stage.front() == "cat")
      continue;
    if (!run)
      run.emplace();
    run->mustFail |= mustFail;
    for (std::string flag : stage.drop_front()) {
      if (!flag.starts_with('-') || flag == "-")
        continue;
      flag = replaceAll(replaceAll(flag, "%p", "%S"), "%S", folder.empty() ? "." : folder);
      run->pipeline += quote(replaceAll(flag, "%s", path)) + " ";
    }
  }
  return run;
}

} // namespace

std::vector<RunLine> findRunLines(const Case &input) {
  std::vector<RunLine> runs;
  // lit applies the latest definition first, so that it may use earlier ones.
  std::vector<std::pair<std::string, std::string>> definitions;
  for (Directive &directive : findDirectives(input.text)) {
    if (!directive.isRun) {
      auto [name, value] = StringRef(directive.text).split('=');
      auto known = std::ranges::find(definitions, name.trim(),
                                     [](auto &each) -> StringRef { return each.first; });
      if (known != definitions.end())
        known->second = value.trim();
      else if (!name.trim().empty())
        definitions.emplace(definitions.begin(), name.trim(), value.trim());
      continue;
    }
    for (const auto &[name, value] : definitions)
      if (directive.text.size() < kLongestCommand)
        directive.text = replaceAll(directive.text, name, value);
    std::vector<std::string> words = splitCommand(directive.text);
    for (Words rest = words; !rest.empty();) {
      std::optional<RunLine> run = readPipe(takeUntil(rest, {"&&", "||", ";"}), input.path);
      if (!run)
        continue;
      run->line = directive.line;
      if (run->pipeline.empty())
        run->pipeline = Recipe().text();
      runs.push_back(std::move(*run));
    }
  }
  return runs;
}

} // namespace nestfuzz
