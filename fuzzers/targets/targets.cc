#include "fuzzers/targets/targets.h"

#include "third_party/mlir_compat.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/StringSaver.h"

namespace nestfuzz::targets {
namespace {

using generators::Feature;
using llvm::StringRef;

/// A row of targets.bzl.
struct Row {
  Target target;
  std::vector<std::pair<Feature, double>> bias;
  std::vector<Feature> fatalFeatures;
  std::vector<StringRef> fatalOptions;
  std::vector<StringRef> fatalPasses;
};

constexpr unsigned kStandAloneDivisions = 2;

void leaveOutFatalShapes(const Row &row, Target &target) {
  for (Feature feature : row.fatalFeatures)
    target.policy.setWeight(feature, 0);
  // These crash MLIR's simplifier and its subviews, which most passes use.
  for (Feature feature : {Feature::SemiAffine, Feature::DroppedDimensions})
    target.policy.setWeight(feature, 0);
  // These are meant to strain the dependence checker, whose blow-ups are fatal too.
  target.policy.setWeight(Feature::SkewedBounds, 0);
  target.policy.maxDivisions = kStandAloneDivisions;
  llvm::erase_if(target.passes,
                 [&](const Pass &pass) { return llvm::is_contained(row.fatalPasses, pass.name); });
  for (Pass &pass : target.passes)
    for (std::vector<StringRef> &choices : pass.options)
      llvm::erase_if(choices, [&](StringRef choice) {
        return llvm::any_of(row.fatalOptions, [&](StringRef o) { return choice.contains(o); });
      });
}

StringRef spellFor19(StringRef pass, StringRef choice) {
  static llvm::BumpPtrAllocator texts;
  std::string text = choice.str();
  for (const compat::OptionSpelling &spelling : compat::kOptionSpellings)
    if (size_t at = text.find(spelling.in22); pass == spelling.pass && at != std::string::npos)
      text.replace(at, spelling.in22.size(), spelling.in19);
  return llvm::StringSaver(texts).save(text);
}

void fitTo19(Target &target) {
  llvm::erase_if(target.passes, [](const Pass &pass) {
    return llvm::is_contained(compat::kPassesNotIn19, pass.name);
  });
  for (Pass &pass : target.passes)
    for (std::vector<StringRef> &choices : pass.options)
      for (StringRef &choice : choices)
        choice = spellFor19(pass.name, choice);
}

std::string drawPass(const Pass &pass, generators::Rng &rng) {
  llvm::SmallVector<StringRef> options;
  for (const std::vector<StringRef> &choices : pass.options)
    if (StringRef choice = rng.pick(choices); !choice.empty())
      options.push_back(choice);
  return pass.name.str() + (options.empty() ? "" : "{" + llvm::join(options, " ") + "}");
}

/// Whether `text` is one choice from each of `options`, in order.
bool matchesOptions(StringRef text, llvm::ArrayRef<std::vector<StringRef>> options) {
  if (options.empty())
    return text.empty();
  return llvm::any_of(options.front(), [&](StringRef choice) {
    StringRef rest = text;
    return rest.consume_front(choice) && (choice.empty() || rest.empty() || rest[0] == ' ') &&
           matchesOptions(rest.ltrim(), options.drop_front());
  });
}

/// Takes one of `passes` with its options from the front of `text`.
bool consumePass(StringRef &text, llvm::ArrayRef<Pass> passes, bool inFunction) {
  StringRef name = text.take_until([](char c) { return StringRef("{,)").contains(c); });
  text = text.drop_front(name.size());
  StringRef options;
  if (text.consume_front("{")) {
    if (!text.contains('}'))
      return false;
    std::tie(options, text) = text.split('}');
  }
  return llvm::any_of(passes, [&](const Pass &pass) {
    return pass.name == name && !(pass.onModule && inFunction) &&
           matchesOptions(options, pass.options);
  });
}

} // namespace

std::string Target::drawPipeline(generators::Rng &rng) const {
  if (passes.empty())
    return "";
  llvm::SmallVector<std::string> steps;
  for (int64_t left = rng.between(std::min(2U, maxPasses), maxPasses); left > 0; --left) {
    const Pass &pass = passes[rng.below(passes.size())];
    std::string text = drawPass(pass, rng);
    steps.push_back(pass.onModule ? text : "func.func(" + text + ")");
  }
  return "builtin.module(" + llvm::join(steps, ",") + ")";
}

bool Target::ownsPipeline(StringRef pipeline) const {
  StringRef text = pipeline.trim();
  if (text.consume_front("builtin.module(") && !text.consume_back(")"))
    return false;
  bool inFunction = false;
  unsigned count = 0;
  do {
    inFunction = inFunction || text.consume_front("func.func(");
    if (++count > maxPasses || !consumePass(text, passes, inFunction))
      return false;
    inFunction = inFunction && !text.consume_front(")");
  } while (text.consume_front(","));
  return text.empty() && !inFunction;
}

std::vector<Target> targetsFor(unsigned mlirMajorVersion, Host host) {
  const Row rows[] = {
#include "fuzzers/targets/rows.inc"
  };
  std::vector<Target> targets;
  for (const Row &row : rows) {
    Target target = row.target;
    for (auto [feature, weight] : row.bias)
      target.policy.setWeight(feature, weight);
    if (host == Host::StandAlone)
      leaveOutFatalShapes(row, target);
    if (mlirMajorVersion <= 19)
      fitTo19(target);
    if (target.subject != Subject::Pipeline || !target.passes.empty())
      targets.push_back(std::move(target));
  }
  return targets;
}

llvm::ArrayRef<Target> allTargets(Host host) {
  static const auto campaign = targetsFor(compat::kMlirMajorVersion, Host::Campaign);
  static const auto standAlone = targetsFor(compat::kMlirMajorVersion, Host::StandAlone);
  return host == Host::Campaign ? campaign : standAlone;
}

const Target *findTarget(StringRef name, Host host) {
  for (const Target &target : allTargets(host))
    if (target.name == name)
      return &target;
  return nullptr;
}

} // namespace nestfuzz::targets
