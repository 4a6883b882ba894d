#include "harness/cause/trigger.h"

#include "harness/cause/facts/facts.h"
#include "harness/cause/rewriting.h"
#include "harness/check/signatures.h"
#include "harness/compiler/compiled.h"

#include "llvm/ADT/StringExtras.h"

namespace nestfuzz::cause {
namespace {

using llvm::StringRef;

constexpr std::array<StringRef, 5> kClassNames = {"wrong-code", "wrong-answer", "invalid-ir",
                                                  "crash", "blow-up"};

/// The passes that fold every op, and so share the bugs of MLIR's folders.
constexpr StringRef kFolders =
    "canonicalize,affine-simplify-structures,affine-simplify-min-max,fold-memref-alias-ops,"
    "affine-fold-memref-alias-ops,expand-strided-metadata,affine-expand-index-ops,"
    "affine-expand-index-ops-as-affine,"
    "buffer-deallocation-simplification,flatten-memref,"
    "scf-for-loop-peeling,scf-for-loop-canonicalization,convert-vector-to-scf,lower-vector-mask,"
    "lower-vector-multi-reduction,async-parallel-for,gpu-eliminate-barriers,"
    "int-range-optimizations,arith-int-range-narrowing,fold-tensor-subset-ops,"
    "linalg-fuse-elementwise-ops,linalg-fold-unit-extent-dims,linalg-generalize-named-ops,"
    "linalg-specialize-generic-ops,convert-linalg-to-loops,convert-linalg-to-affine-loops,"
    "convert-linalg-to-parallel-loops,convert-elementwise-to-linalg,scf-for-to-while,sccp,"
    "bufferization-lower-deallocations,convert-parallel-loops-to-gpu";

std::optional<llvm::SmallVector<FailureClass, 2>> parseClasses(StringRef word) {
  llvm::SmallVector<FailureClass, 2> classes;
  for (StringRef name : llvm::split(word, '|')) {
    const auto *known = llvm::find(kClassNames, name);
    if (known == kClassNames.end())
      return std::nullopt;
    classes.push_back(static_cast<FailureClass>(known - kClassNames.begin()));
  }
  return classes;
}

} // namespace

FailureClass classOf(FindingKind kind) {
  if (kind <= FindingKind::Undefined)
    return FailureClass::WrongCode;
  if (kind < FindingKind::InvalidIr)
    return FailureClass::WrongAnswer;
  if (kind == FindingKind::InvalidIr)
    return FailureClass::InvalidIr;
  return kind == FindingKind::Crash ? FailureClass::Crash : FailureClass::BlowUp;
}

StringRef nameOf(FailureClass failure) { return kClassNames[static_cast<size_t>(failure)]; }

bool mayUseErasedValue(const Verdict &finding) {
  return (finding.kind == FindingKind::Crash && finding.isUnsteady) ||
         StringRef(finding.signature).ends_with(signatureWords(kErasedValueUsed));
}

llvm::Expected<Trigger::Condition> Trigger::parseCondition(StringRef word) {
  Condition condition{.isNegated = word.consume_front("!")};
  for (StringRef part : llvm::split(word, '+')) {
    condition.parts.emplace_back();
    for (StringRef mention : llvm::split(part, '|')) {
      auto [name, argument] = mention.split('=');
      const Fact *fact = findFact(name);
      if (!fact)
        return llvm::createStringError("there is no fact '" + name + "'");
      if (fact->takesArgument == argument.empty())
        return llvm::createStringError("the fact '" + name + "' takes " +
                                       (argument.empty() ? "an" : "no") + " argument");
      condition.parts.back().push_back({fact, argument.str()});
      condition.cost = std::max(condition.cost, static_cast<unsigned>(fact->source));
    }
  }
  return condition;
}

llvm::Expected<Trigger> Trigger::parse(StringRef line) {
  Trigger trigger;
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(line, words);
  for (StringRef word : words) {
    if (word.consume_front("pass=")) {
      for (StringRef name : llvm::split(word, ','))
        for (StringRef pass : llvm::split(name == "folders" ? kFolders : name, ','))
          trigger.passes.push_back(pass.str());
    } else if (auto classes = parseClasses(word)) {
      trigger.classes.append(*classes);
    } else if (llvm::Error error =
                   parseCondition(word).moveInto(trigger.conditions.emplace_back())) {
      return error;
    }
  }
  if (trigger.passes.empty() || trigger.classes.empty())
    return llvm::createStringError("a trigger needs 'pass=NAME' and one of " +
                                   llvm::join(kClassNames, ", "));
  if (trigger.isOfRewrite())
    trigger.passes.insert(trigger.passes.end(), std::begin(kCanonicalisers),
                          std::end(kCanonicalisers));
  llvm::stable_sort(trigger.conditions,
                    [](const auto &one, const auto &other) { return one.cost < other.cost; });
  if (trigger.isFatal() && !trigger.conditions.empty() &&
      trigger.conditions.back().cost > static_cast<unsigned>(Source::Program))
    return llvm::createStringError("a crash or a blow-up has no output and no witness");
  return trigger;
}

std::optional<bool> Trigger::isMet(const Condition &condition, const Scene &scene) {
  auto source = static_cast<Source>(condition.cost);
  if ((source == Source::Program && scene.survey.ops.size() > kMostOps) ||
      (source == Source::Witness && !scene.finding) || (source == Source::Output && !scene.output))
    return std::nullopt;
  Sites common = condition.parts.size() > 1 ? ~kProgram : kProgram;
  for (const std::vector<Mention> &part : condition.parts) {
    Sites sites = 0;
    for (const Mention &mention : part)
      sites |= mention.fact->find(scene, mention.argument);
    common &= sites;
    if (!common)
      return false;
  }
  return true;
}

bool Trigger::holds(const Scene &scene) const {
  if (scene.isRewritten && !isOfRewrite())
    return false;
  return llvm::all_of(conditions, [&](const Condition &condition) {
    return condition.isNegated || isMet(condition, scene).value_or(true);
  });
}

bool Trigger::isSpokenAgainst(const Scene &scene) const {
  return llvm::any_of(conditions, [&](const Condition &condition) {
    return condition.isNegated && isMet(condition, scene).value_or(false);
  });
}

} // namespace nestfuzz::cause
