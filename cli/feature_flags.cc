#include "cli/feature_flags.h"

#include "generators/grammar/generator.h"
#include "harness/compiler/registry.h"

namespace nestfuzz::cli {

namespace cl = llvm::cl;

FeatureFlags::FeatureFlags(Command &command)
    : with("with", cl::sub(command.options), cl::value_desc("FEATURE"), cl::CommaSeparated,
           cl::desc("Use this feature in every program; see 'gen --list-features'")),
      without("without", cl::sub(command.options), cl::value_desc("FEATURE"), cl::CommaSeparated,
              cl::desc("Use it in none")) {}

llvm::Error FeatureFlags::applyTo(generators::Policy &policy) const {
  if (empty())
    return llvm::Error::success();
  for (const cl::list<std::string> *names : {std::addressof(with), std::addressof(without)}) {
    for (const std::string &name : *names) {
      std::optional<generators::Feature> feature = generators::findFeature(name);
      if (!feature)
        return llvm::createStringError("there is no feature '" + name +
                                       "'; see 'nestfuzz gen --list-features'");
      if (names == std::addressof(with))
        policy.require(*feature);
      else
        policy.forbid(*feature);
    }
  }
  for (size_t index = 0; index < generators::kNumFeatures; ++index)
    if (policy.required[index] && policy.forbidden[index])
      return llvm::createStringError("--with needs the feature '" +
                                     nameOf(static_cast<generators::Feature>(index)) +
                                     "', which --without rules out");
  // Each required feature takes room.
  constexpr unsigned kOpsPerFeature = 6;
  policy.freshOps +=
      kOpsPerFeature * std::max<size_t>(policy.required.count(), 2) - 2 * kOpsPerFeature;
  policy.maxOps = std::max(policy.maxOps, 2 * policy.freshOps);
  auto context = createContext();
  generators::Rng rng(1);
  if (!generators::generate(*context, policy, rng).isObedient)
    return llvm::createStringError("the generator finds no program that meets all of --with and "
                                   "--without; ask for fewer");
  return llvm::Error::success();
}

} // namespace nestfuzz::cli
