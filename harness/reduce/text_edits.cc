// Edits of the printed program and pipeline.
#include "harness/reduce/edits.h"

#include "harness/case/recipe.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <set>

namespace nestfuzz::triage {
namespace {

using llvm::StringRef;

struct Number {
  size_t position, length;
  uint64_t value;
};

/// Whether a number may start at `position`, rather than the tail of a name or of a float.
bool mayStartNumber(StringRef text, size_t position) {
  StringRef before = text.take_front(position);
  bool isInShape = before.consume_back("x");
  char last = before.empty() ? ' ' : before.back();
  if (isInShape)
    return llvm::isDigit(last) || last == '?';
  return !llvm::isAlnum(last) && !StringRef("_%#^@$.:").contains(last);
}

/// The positive integers in `text`; a minus sign counts as an operator.
std::vector<Number> findNumbers(StringRef text) {
  std::vector<Number> numbers;
  for (size_t position = 0; position < text.size(); ++position) {
    if (!llvm::isDigit(text[position]) || !mayStartNumber(text, position))
      continue;
    StringRef digits = text.drop_front(position).take_while(llvm::isDigit);
    uint64_t value = 0;
    if (!digits.getAsInteger(10, value) && value > 0 &&
        !text.drop_front(position + digits.size()).starts_with("."))
      numbers.push_back({position, digits.size(), value});
  }
  return numbers;
}

/// In rising order, and close enough together to reach any threshold in a few rounds.
std::set<uint64_t> smallerThan(uint64_t value) {
  std::set<uint64_t> smaller{0, 1, 2, value / 2, value - value / 4, value - value / 16, value - 1};
  smaller.erase(smaller.lower_bound(value), smaller.end());
  return smaller;
}

void replaceNumber(std::string &text, const Number &number, uint64_t value) {
  text.replace(number.position, number.length, std::to_string(value));
}

std::string withNumber(StringRef text, const Number &number, uint64_t value) {
  std::string changed = text.str();
  replaceNumber(changed, number, value);
  return changed;
}

void replaceEveryNumber(std::string &text, uint64_t from, uint64_t to) {
  std::vector<Number> numbers = findNumbers(text);
  for (const Number &number : llvm::reverse(numbers))
    if (number.value == from)
      replaceNumber(text, number, to);
}

void replaceAll(std::string &text, StringRef from, StringRef to) {
  text = llvm::join(llvm::split(text, from), to);
}

/// The parts of `text` that match the last group of `pattern`, or all of it if it has none.
std::vector<StringRef> findAll(StringRef text, StringRef pattern) {
  llvm::Regex regex(pattern);
  std::vector<StringRef> found;
  for (llvm::SmallVector<StringRef> groups; regex.match(text, &groups);) {
    found.push_back(groups.back());
    text = text.drop_front(groups.back().end() - text.begin());
  }
  return found;
}

/// From the start of each memref or vector type to the end of its element type.
std::vector<StringRef> findShapes(StringRef program) {
  std::vector<StringRef> shapes;
  for (StringRef keyword : {"memref<", "vector<"})
    for (size_t at = program.find(keyword); at != StringRef::npos;
         at = program.find(keyword, at + 1))
      shapes.push_back(program.slice(at, program.find_first_of(",>", at)));
  return shapes;
}

} // namespace

Edits shrinkNumbersEverywhere(Draft &draft) {
  std::set<uint64_t, std::greater<>> values;
  for (const Number &number : findNumbers(draft.program))
    values.insert(number.value);
  Edits edits;
  for (uint64_t from : values)
    for (uint64_t to : smallerThan(from))
      if (to > 0)
        edits.emplace_back([=, &draft] { replaceEveryNumber(draft.program, from, to); });
  return edits;
}

Edits shrinkNumbers(Draft &draft) {
  Edits edits;
  for (const Number &number : findNumbers(draft.header.pipeline))
    for (uint64_t to : smallerThan(number.value))
      if (to > 0)
        edits.emplace_back([=, &draft] { replaceNumber(draft.header.pipeline, number, to); });
  for (const Number &number : findNumbers(draft.program)) {
    bool isInShape = draft.program[number.position + number.length] == 'x';
    StringRef before = StringRef(draft.program).take_front(number.position);
    bool isDivisor = before.ends_with("mod ") || before.ends_with("div ");
    // MLIR's verifier lets a step of 0 through, which would crash most passes.
    bool isStep = before.substr(before.rfind('\n') + 1).contains(" step ");
    for (uint64_t to : smallerThan(number.value))
      if (!isInShape && (to > 0 || !(isDivisor || isStep)))
        edits.emplace_back([=, &draft] { replaceNumber(draft.program, number, to); });
  }
  return edits;
}

Edits simplifyRepeatedText(Draft &draft) {
  Edits edits;
  auto add = [&](const std::string &from, const std::string &to) {
    if (StringRef(draft.program).contains(from))
      edits.emplace_back([=, &draft] { replaceAll(draft.program, from, to); });
  };
  std::vector<StringRef> shapes = findShapes(draft.program);
  for (StringRef shape : std::set(shapes.begin(), shapes.end())) {
    for (const Number &number : findNumbers(shape))
      for (uint64_t to : smallerThan(number.value))
        if (to > 0)
          add(shape.str(), withNumber(shape, number, to));
  }
  for (StringRef subscripts : findAll(draft.program, R"(\[[^]]*\])"))
    for (const Number &number : findNumbers(subscripts))
      add(subscripts.str(), withNumber(subscripts, number, number.value - 1));
  for (const char *type : {"bf16", "f16", "f64"})
    add(type, "f32");
  for (const char *type : {"f32", "i8", "i16", "i64"})
    add(type, "i32");
  for (
      StringRef clause : findAll(
          draft.program,
          R"re( fastmath<[^>]*>| overflow<[^>]*>| async\([^)]*\)| if\([^)]*\)| wait_devnum\([^)]*\))re"))
    add(clause.str(), "");
  return edits;
}

Edits dropPasses(Draft &draft) {
  Edits edits;
  Recipe recipe = recipeOf(draft.header.pipeline);
  for (size_t step = 0; step < recipe.steps.size() && recipe.steps.size() > 1; ++step)
    edits.emplace_back([=, &draft]() mutable {
      recipe.steps.erase(recipe.steps.begin() + step);
      draft.header.pipeline = recipe.text();
    });
  return edits;
}

Edits dropPassOptions(Draft &draft) {
  Edits edits;
  Recipe recipe = recipeOf(draft.header.pipeline);
  for (size_t step = 0; step < recipe.steps.size(); ++step)
    for (size_t option = 0; option < recipe.steps[step].options.size(); ++option)
      edits.emplace_back([=, &draft]() mutable {
        std::vector<PassOption> &options = recipe.steps[step].options;
        options.erase(options.begin() + option);
        draft.header.pipeline = recipe.text();
      });
  return edits;
}

} // namespace nestfuzz::triage
