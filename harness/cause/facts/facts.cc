// The table of all facts, and those that only ask for a name.
#include "harness/cause/facts/facts.h"

namespace nestfuzz::cause {
namespace {

using llvm::StringRef;

Sites everywhereIf(bool holds) { return holds ? ~Sites{0} : 0; }

Sites option(const Scene &scene, StringRef argument) {
  auto [name, wanted] = argument.split(':');
  std::optional<StringRef> value = optionOf(scene.step, name);
  return everywhereIf(value && (wanted.empty() ? *value != "false" : *value == wanted));
}

Sites optionList(const Scene &scene, StringRef name) {
  return everywhereIf(optionOf(scene.step, name).value_or("").contains(','));
}

Sites op(const Scene &scene, StringRef names) {
  return aroundEach(scene.survey.ops, [&](const Placed &each) { return isNamed(each.op, names); });
}

Sites lacks(const Scene &scene, StringRef names) { return everywhereIf(!op(scene, names)); }

Sites at(const Scene &scene, StringRef names) {
  Sites sites = 0;
  for (const Placed &each : scene.survey.ops)
    if (isNamed(each.op, names))
      sites |= each.site | kProgram;
  return sites;
}

Sites together(const Scene &, StringRef) { return everywhereIf(true); }

Sites varying(const Scene &scene, StringRef names) {
  return aroundEach(scene.survey.ops, [&](const Placed &each) {
    return isNamed(each.op, names) && scene.survey.variationOf(each.op->getOperands());
  });
}

Sites laterResultUsed(const Scene &scene, StringRef) {
  return aroundEach(scene.survey.ops, [](const Placed &each) {
    return each.op->getNumResults() > 1 && !each.op->getResults().drop_front().use_empty();
  });
}

} // namespace

std::optional<StringRef> optionOf(const Step &step, StringRef name) {
  for (const auto &[key, value] : llvm::reverse(step.options))
    if (key == name)
      return value.empty() ? "true" : StringRef(value);
  return std::nullopt;
}

Sites opsWhere(const Scene &scene, StringRef names,
               llvm::function_ref<bool(mlir::Operation *)> holds) {
  Sites sites = 0;
  for (const Placed &each : scene.survey.ops)
    if (isNamed(each.op, names) && holds(each.op))
      sites |= each.around | each.site;
  return sites;
}

llvm::ArrayRef<Fact> plainFacts() {
  static const Fact facts[] = {
      {"option", option, Source::Recipe, true},
      {"option-list", optionList, Source::Recipe, true},
      {"op", op, Source::Program, true},
      {"lacks", lacks, Source::Program, true},
      {"at", at, Source::Program, true},
      {"together", together},
      {"varying", varying, Source::Program, true},
      {"later-result-used", laterResultUsed},
  };
  return facts;
}

llvm::ArrayRef<Fact> allFacts() {
  static const std::vector<Fact> all = [] {
    std::vector<Fact> facts;
    for (auto table : {plainFacts, loopFacts, accessFacts, nestFacts, formulaFacts, transferFacts,
                       operandFacts, flowFacts, livenessFacts, runFacts})
      llvm::append_range(facts, table());
    return facts;
  }();
  return all;
}

const Fact *findFact(StringRef name) {
  const Fact *fact = llvm::find_if(allFacts(), [&](const Fact &each) { return each.name == name; });
  return fact == allFacts().end() ? nullptr : fact;
}

} // namespace nestfuzz::cause
