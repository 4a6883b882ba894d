#include "harness/case/recipe.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"

namespace nestfuzz {
namespace {

using llvm::StringRef;

constexpr size_t kMaxDepth = 32;
constexpr int64_t kMaxFactor = 256;
constexpr StringRef kModule = "builtin.module";

/// The position of the first of `stops` outside braces and quotes.
size_t findUnnested(StringRef text, StringRef stops) {
  unsigned depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (depth == 0 && stops.contains(text[at]))
      return at;
    if (text[at] == '"' || text[at] == '\'')
      at = std::min(text.find(text[at], at + 1), text.size());
    else if (text[at] == '{')
      ++depth;
    else if (text[at] == '}' && depth > 0)
      --depth;
  }
  return StringRef::npos;
}

/// Takes a list from the front of `text`, up to a closing bracket or the end.
bool consumeList(StringRef &text, std::vector<std::string> &anchors, std::vector<Step> &steps) {
  while (!(text = text.ltrim()).empty() && !text.starts_with(")")) {
    StringRef name = text.take_front(text.find_first_of("(){}, "));
    text = text.drop_front(name.size()).ltrim();
    if (name.empty())
      return false;
    if (text.consume_front("(")) {
      anchors.push_back(name.str());
      if (anchors.size() > kMaxDepth || !consumeList(text, anchors, steps) ||
          !text.consume_front(")"))
        return false;
      anchors.pop_back();
    } else {
      steps.push_back({anchors, name.str()});
      if (text.consume_front("{")) {
        size_t end = findUnnested(text, "}");
        if (end == StringRef::npos)
          return false;
        steps.back().options = parsePassOptions(text.take_front(end));
        text = text.drop_front(end + 1);
      }
    }
    text = text.ltrim();
    text.consume_front(",");
  }
  return true;
}

/// A shell leaves the backslash of a continued line inside single quotes.
std::string onOneLine(StringRef text) {
  std::string line;
  for (StringRef part : llvm::split(text, '\n'))
    line += part.rtrim("\r").rtrim('\\').str() + " ";
  std::ranges::replace_if(line, llvm::isSpace, ' ');
  return StringRef(line).trim().str();
}

std::string textOf(const Step &step) {
  std::string text;
  for (const std::string &anchor : step.anchors)
    text += anchor + "(";
  text += step.pass;
  if (!step.options.empty())
    text += "{" + printPassOptions(step.options) + "}";
  return text.append(step.anchors.size(), ')');
}

bool isPipelineFlag(StringRef name) { return name == "p" || name == "pass-pipeline"; }

/// Whether a flag of `mlir-opt` says how to read, check or print, and so is no pass.
bool isDriverFlag(StringRef name) {
  static const llvm::Regex kNames(
      "^(mlir-.*|verify-(each|diagnostics|roundtrip)|split-input-file|output-split-marker|o|"
      "allow-unregistered-dialect|emit-bytecode(-version)?|elide-resource-data-from-bytecode|"
      "no-implicit-module|(log|profile)-(mlir-)?actions-.*|dump-pass-pipeline|irdl-file|"
      "load-(pass|dialect)-plugin|debug(-only)?|remarks?-.*|color|run-reproducer)$");
  return kNames.match(name);
}

llvm::Expected<Recipe> parseFlags(StringRef line,
                                  llvm::function_ref<std::string(StringRef)> anchorOf) {
  Recipe recipe;
  for (const std::string &word : splitCommand(line)) {
    auto [name, value] = StringRef(word).ltrim('-').split('=');
    if (!word.starts_with('-') || name.empty())
      return llvm::createStringError("'" + word + "' in '" + line + "' is not a flag; quote a " +
                                     "pass's options together, as in --pass='a=1 b=2'");
    if (isDriverFlag(name))
      continue;
    auto part = parseRecipe(isPipelineFlag(name) ? value.str() : (name + "{" + value + "}").str(),
                            anchorOf);
    if (!part)
      return part;
    llvm::append_range(recipe.steps, part->steps);
  }
  return recipe;
}

} // namespace

bool Step::seesModule() const {
  return anchors.empty() || anchors.back() == "any" ||
         StringRef(anchors.back()).ends_with("module");
}

bool Step::reaches(llvm::ArrayRef<std::string> path) const {
  return llvm::all_of(llvm::zip(anchors, path), [](auto pair) {
    return std::get<0>(pair) == "any" || std::get<0>(pair) == std::get<1>(pair);
  });
}

std::string Recipe::text() const {
  return kModule.str() + "(" + llvm::join(llvm::map_range(steps, textOf), ",") + ")";
}

StringRef Recipe::name() const {
  return steps.size() == 1 ? StringRef(steps.front().pass) : "pipeline";
}

int64_t Recipe::largestFactor() const {
  int64_t largest = 0;
  for (const Step &step : steps) {
    for (const PassOption &option : step.options) {
      for (StringRef digits : llvm::split(StringRef(option.value).trim("{}"), ','))
        if (int64_t number = 0; llvm::to_integer(digits, number, 10) && number <= kMaxFactor)
          largest = std::max(largest, number);
    }
  }
  return largest;
}

std::vector<std::string> splitCommand(StringRef text) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char *> tokens;
  llvm::cl::TokenizeGNUCommandLine(text, saver, tokens);
  std::vector<std::string> words;
  for (const char *token : tokens) {
    StringRef last = words.empty() ? "" : StringRef(words.back());
    if (last.starts_with("-") && (isPipelineFlag(last.ltrim('-')) || last.ltrim('-') == "o"))
      words.back().append("=").append(token);
    else
      words.emplace_back(token);
  }
  return words;
}

std::vector<PassOption> parsePassOptions(StringRef text) {
  std::vector<PassOption> options;
  while (!(text = text.ltrim()).empty()) {
    StringRef option = text.take_front(findUnnested(text, " "));
    auto [name, value] = option.split('=');
    options.push_back({name.str(), value.empty() && option.contains('=') ? "''" : value.str()});
    text = text.drop_front(option.size());
  }
  return options;
}

std::string printPassOptions(llvm::ArrayRef<PassOption> options) {
  return llvm::join(llvm::map_range(options, std::mem_fn(&PassOption::text)), " ");
}

llvm::Expected<Recipe> parseRecipe(StringRef text,
                                   llvm::function_ref<std::string(StringRef)> anchorOf) {
  std::string line = onOneLine(text);
  if (line.starts_with('-'))
    return parseFlags(line, anchorOf);
  StringRef rest = line;
  std::vector<std::string> anchors;
  Recipe recipe;
  if (!consumeList(rest, anchors, recipe.steps) || !rest.empty())
    return llvm::createStringError("the pipeline '" + line +
                                   "' has unbalanced brackets or a pass without a name");
  bool isFullForm = llvm::all_of(recipe.steps, [](const Step &step) {
    return !step.anchors.empty() && step.anchors.front() == kModule;
  });
  for (Step &step : recipe.steps) {
    if (isFullForm)
      step.anchors.erase(step.anchors.begin());
    else if (step.anchors.empty() && anchorOf)
      if (std::string anchor = anchorOf(step.pass); !anchor.empty())
        step.anchors = {anchor};
  }
  return recipe;
}

Recipe recipeOf(StringRef text) {
  return llvm::expectedToOptional(parseRecipe(text)).value_or(Recipe());
}

std::string findReproducerPipeline(StringRef text) {
  size_t block = text.find("{-#");
  llvm::SmallVector<StringRef> groups;
  if (block == StringRef::npos || !llvm::Regex(R"re(mlir_reproducer.*pipeline: *"([^"]*)")re")
                                       .match(text.substr(block), &groups))
    return "";
  return groups[1].str();
}

} // namespace nestfuzz
