#include "harness/case/recipe.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <optional>

namespace nestfuzz::subjects {
namespace {

using llvm::StringRef;

constexpr size_t kMaxDepth = 32;
constexpr int64_t kMaxFactor = 256;

/// Splits at the commas outside brackets; nothing if those do not balance.
std::optional<llvm::SmallVector<StringRef>> splitList(StringRef text) {
  llvm::SmallVector<StringRef> elements;
  std::string closers;
  size_t start = 0;
  for (auto [position, character] : llvm::enumerate(text)) {
    if (character == '(' || character == '{') {
      closers.push_back(character == '(' ? ')' : '}');
    } else if (character == ')' || character == '}') {
      if (!StringRef(closers).ends_with(StringRef(&character, 1)) || closers.size() > kMaxDepth)
        return std::nullopt;
      closers.pop_back();
    } else if (character == ',' && closers.empty()) {
      elements.push_back(text.slice(start, position).trim());
      start = position + 1;
    }
  }
  if (!closers.empty())
    return std::nullopt;
  if (StringRef last = text.substr(start).trim(); !last.empty())
    elements.push_back(last);
  return elements;
}

StringRef nameIn(StringRef element) {
  return element.substr(0, element.find_first_of("({")).trim();
}

bool isNested(StringRef element) {
  return element.ends_with(")") && element.find('(') < element.find('{');
}

bool collectSteps(StringRef list, const std::string &opening, std::vector<PipelineStep> &steps) {
  auto elements = splitList(list);
  if (!elements)
    return false;
  return llvm::all_of(*elements, [&](StringRef element) {
    StringRef name = nameIn(element);
    if (name.empty())
      return false;
    if (isNested(element))
      return collectSteps(element.split('(').second.drop_back(), opening + name.str() + "(", steps);
    std::string closing(llvm::count(opening, '('), ')');
    steps.push_back(
        {name.str(), opening + element.str() + closing, StringRef(opening).ends_with("module(")});
    return true;
  });
}

} // namespace

llvm::Expected<std::vector<PipelineStep>> splitPipeline(StringRef pipeline) {
  std::vector<PipelineStep> steps;
  if (!collectSteps(pipeline, "", steps))
    return llvm::createStringError("the pipeline '" + pipeline +
                                   "' has unbalanced brackets or a pass without a name");
  return steps;
}

std::string completePipeline(StringRef text, llvm::function_ref<std::string(StringRef)> anchorOf) {
  auto elements = splitList(text);
  if (!elements)
    return text.str();
  if (elements->size() == 1 && isNested(elements->front()) &&
      nameIn(elements->front()) == "builtin.module")
    return elements->front().str();
  std::vector<std::string> nested;
  for (StringRef element : *elements) {
    std::string anchor = isNested(element) ? "" : anchorOf(nameIn(element));
    nested.push_back(anchor.empty() ? element.str() : anchor + "(" + element.str() + ")");
  }
  return "builtin.module(" + llvm::join(nested, ",") + ")";
}

std::string findReproducerPipeline(StringRef text) {
  size_t block = text.rfind("{-#");
  llvm::SmallVector<StringRef> groups;
  if (block == StringRef::npos || !llvm::Regex(R"re(mlir_reproducer.*pipeline: *"([^"]*)")re")
                                       .match(text.substr(block), &groups))
    return "";
  return groups[1].str();
}

int64_t largestFactorIn(StringRef pipeline) {
  int64_t largest = 0;
  while (!(pipeline = pipeline.drop_until(llvm::isDigit)).empty()) {
    int64_t number = 0;
    StringRef digits = pipeline.take_while(llvm::isDigit);
    if (llvm::to_integer(digits, number, 10) && number <= kMaxFactor)
      largest = std::max(largest, number);
    pipeline = pipeline.drop_front(digits.size());
  }
  return largest;
}

} // namespace nestfuzz::subjects
