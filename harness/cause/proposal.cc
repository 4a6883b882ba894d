#include "harness/cause/proposal.h"

#include "harness/cause/facts/facts.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace nestfuzz::cause {
namespace {

using llvm::StringRef;

/// What a reduced case is built of, whatever its bug.
constexpr StringRef kScaffolding =
    "func.func,func.return,arith.constant,arith.index_cast,"
    "affine.load,affine.store,affine.yield,scf.yield,scf.reduce,linalg.yield,"
    "builtin.module,transform.named_sequence,transform.yield,transform.cast,transform.structured."
    "match";
constexpr StringRef kLoop = "op=affine.for";

/// Reduction works against these. Others, such as `runs-once`, it brings about.
constexpr StringRef kTellingFacts[] = {"at=affine.for+op=affine.for",
                                       "may-not-run",
                                       "has-step",
                                       "symbolic-bound",
                                       "inner-bound-varies",
                                       "carries-value",
                                       "access-in-else",
                                       "scaled-subscript",
                                       "coupled-subscript",
                                       "dynamic-rows",
                                       "laid-out-buffer",
                                       "aliased-write",
                                       "nests-share-buffer",
                                       "division",
                                       "division-by-symbol",
                                       "min-or-max",
                                       "strided-slice",
                                       "feeds=memref.subview>memref.subview",
                                       "integer-variable",
                                       "compound-map",
                                       "nonlinear-map",
                                       "dynamic-shape=linalg.*,tensor.*"};

/// Whether a trigger can spell `text` as the argument of a fact.
bool isPlain(StringRef text) { return text.find_first_of(" \t\r\n+|") == StringRef::npos; }

std::string wordFor(const PassOption &option) {
  // The reducer shrinks a number as far as it may, so a small one stands for any.
  bool standsForAny = llvm::all_of(llvm::split(option.value, ','), [](StringRef part) {
    return llvm::is_contained({"", "true", "1", "2"}, part);
  });
  return "option=" + option.name + (standsForAny ? "" : ":" + option.value);
}

} // namespace

std::string proposeTrigger(const Scene &scene) {
  const Verdict &finding = *scene.finding;
  FailureClass failure = classOf(finding.kind);
  std::string head = "pass=" + scene.step.pass + " " +
                     (mayUseErasedValue(finding) ? "crash|invalid-ir" : nameOf(failure).str());
  if (failure == FailureClass::WrongAnswer)
    return head + " witness=" + StringRef(finding.signature).split('.').second.str();

  std::vector<std::string> words{head};
  for (const PassOption &option : scene.step.options)
    if (isPlain(option.text()))
      words.push_back(wordFor(option));
  std::set<std::string> ops;
  for (const Placed &each : scene.survey.ops)
    if (StringRef name = each.op->getName().getStringRef();
        !isNamed(each.op, kScaffolding) && isPlain(name))
      ops.insert("op=" + name.str());
  llvm::append_range(words, ops);
  for (StringRef fact : kTellingFacts)
    if (scene.survey.ops.size() <= kMostOps &&
        llvm::cantFail(Trigger::parse(("pass=* crash " + fact).str())).holds(scene))
      words.push_back(fact.str());
  return llvm::join(words, " ");
}

std::optional<std::string> uniteProposals(StringRef one, StringRef other) {
  llvm::SmallVector<StringRef> first, second;
  llvm::SplitString(one, first);
  llvm::SplitString(other, second);
  if (first.size() < 2 || second.size() < 2 || first[0] != second[0])
    return std::nullopt;
  std::vector<StringRef> common{
      first[0], std::max(first[1], second[1], [](auto a, auto b) { return a.size() < b.size(); })};
  for (StringRef word : llvm::drop_begin(first, 2)) {
    StringRef withoutValue = word.split(':').first;
    if (llvm::is_contained(second, word))
      common.push_back(word);
    else if (llvm::any_of(second,
                          [&](StringRef each) { return each.split(':').first == withoutValue; }))
      common.push_back(withoutValue);
  }
  auto isParticular = [](llvm::ArrayRef<StringRef> words) {
    return llvm::any_of(words.drop_front(2), [](StringRef word) { return word != kLoop; });
  };
  if (isParticular(first) && isParticular(second) && !isParticular(common))
    return std::nullopt;
  return llvm::join(common, " ");
}

} // namespace nestfuzz::cause
