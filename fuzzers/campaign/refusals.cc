#include "fuzzers/campaign/refusals.h"

#include "generators/grammar/generator.h"

#include "llvm/ADT/StringExtras.h"

namespace nestfuzz::campaign {
namespace {

using generators::Feature;
using generators::kNumFeatures;

constexpr size_t kProgramsPerFeature = 12;
/// Makes its statements frequent.
constexpr double kSoleWeight = 4;
/// Never absent, since a tool may refuse only some forms of a feature.
constexpr double kShareKept = 0.05;
/// A tool that takes longer is for the campaign to complain of.
constexpr int kMostMilliseconds = 20'000;

/// Notes the features of which a program is refused. One past the last stands for no feature.
struct Refusals : BatchListener {
  void onResult(size_t item, llvm::Expected<CaseResult> result) override {
    if (llvm::errorToBool(result.takeError()))
      features.set(item / kProgramsPerFeature);
  }
  std::bitset<kNumFeatures + 1> features;
};

/// Each program has one feature alone, so that no other takes the blame.
void printRefused(Checker &checker, const CheckOptions &options, llvm::raw_ostream &out) {
  generators::Rng rng(1);
  CaseHeader header{.pipeline = Recipe().text()};
  std::vector<mlir::OwningOpRef<mlir::ModuleOp>> modules;
  std::vector<BatchItem> items;
  for (size_t sole = 0; sole <= kNumFeatures; ++sole) {
    generators::Policy policy;
    for (size_t feature = 0; feature < kNumFeatures; ++feature)
      policy.setWeight(static_cast<Feature>(feature), feature == sole ? kSoleWeight : 0);
    for (size_t count = 0; count < kProgramsPerFeature; ++count) {
      modules.push_back(generators::generate(checker.context(), policy, rng).module);
      items.push_back({*modules.back(), &header});
    }
  }
  Refusals refusals;
  llvm::consumeError(checker.checkBatch(items, options, refusals));
  for (size_t feature = 0; feature < kNumFeatures; ++feature)
    if (refusals.features[feature] && !refusals.features[kNumFeatures])
      out << feature << " ";
}

generators::FeatureSet findRefused(Checker &checker, const CheckOptions &options) {
  process::Child child(options.processLimits,
                       [&](llvm::raw_ostream &out) { printRefused(checker, options, out); });
  process::Child::waitForAny(&child, kMostMilliseconds);
  child.kill();
  generators::FeatureSet refused;
  for (const std::string &word : splitWords(child.finish().output))
    if (size_t feature = 0; llvm::to_integer(word, feature))
      refused.set(feature);
  return refused;
}

} // namespace

void avoidRefusedFeatures(Options &options, Checker &checker) {
  for (const CompilerRef &compiler : {options.check.compiler, options.check.baseline}) {
    if (!compiler || compiler->tool().empty())
      continue;
    generators::FeatureSet refused = findRefused(
        checker, engine::optionsForFuzzing(
                     {.compiler = compiler, .processLimits = options.check.processLimits}));
    for (size_t index = 0; index < kNumFeatures; ++index) {
      if (!refused[index])
        continue;
      auto feature = static_cast<Feature>(index);
      llvm::errs() << "note: " << compiler->name() << " refuses forms of the feature "
                   << nameOf(feature) << ", which is made rare\n";
      for (targets::Target &target : options.targets)
        if (!target.policy.required[index])
          target.policy.setWeight(feature,
                                  kShareKept * std::min(target.policy.weight(feature), 1.0));
    }
  }
}

} // namespace nestfuzz::campaign
