// Facts about two `affine.for` nests of one block. They hold at both nests.
#include "harness/cause/facts/facts.h"

namespace nestfuzz::cause {
namespace {

using llvm::StringRef;

/// An affine access of the earlier nest and one of the later, to the same memref.
struct Contact {
  const Access &earlier, &later;
  /// All but what is around both nests.
  Sites within;

  bool feeds() const { return earlier.writes && later.reads; }
};

Sites contactsWhere(const Scene &scene, llvm::function_ref<bool(const Contact &)> holds) {
  const Survey &survey = scene.survey;
  Sites sites = 0;
  for (auto [index, first] : llvm::enumerate(survey.loops))
    for (const Loop &second : llvm::drop_begin(survey.loops, index + 1)) {
      if (!first.isAffineFor || !second.isAffineFor ||
          first.op->getBlock() != second.op->getBlock())
        continue;
      for (const Access &earlier : survey.accesses) {
        if (!earlier.isAffine || !(earlier.around & first.site))
          continue;
        for (const Access &later : survey.accesses)
          if (later.isAffine && (later.around & second.site) && earlier.memref == later.memref &&
              holds({earlier, later, ~first.around}))
            sites |= first.here() | second.here();
      }
    }
  return sites;
}

Sites siblingNests(const Scene &scene, StringRef) {
  return loopsWhere(scene, [&](const Loop &loop) {
    return loop.isAffineFor && llvm::any_of(scene.survey.loops, [&](const Loop &other) {
             return other.isAffineFor && other.op != loop.op &&
                    other.op->getBlock() == loop.op->getBlock();
           });
  });
}

Sites nestsShareBuffer(const Scene &scene, StringRef) {
  return contactsWhere(scene, [](const Contact &contact) { return contact.later.reads; });
}

Sites nestFeedsNest(const Scene &scene, StringRef) {
  return contactsWhere(scene, std::mem_fn(&Contact::feeds));
}

Sites nestsBothRead(const Scene &scene, StringRef) {
  return contactsWhere(
      scene, [](const Contact &contact) { return contact.earlier.reads && contact.later.reads; });
}

Sites nestOverwritesInput(const Scene &scene, StringRef) {
  return contactsWhere(
      scene, [](const Contact &contact) { return contact.earlier.reads && contact.later.writes; });
}

Sites nestOverwritesOutput(const Scene &scene, StringRef) {
  return contactsWhere(
      scene, [](const Contact &contact) { return contact.earlier.writes && contact.later.writes; });
}

/// Whether each iteration of the loops of `within` around `access` touches a cell of its own.
bool visitsOnce(const Survey &survey, const Access &access, Sites within) {
  Sites ignored = access.around & within & survey.loopSites;
  for (const Sum &subscript : access.subscripts)
    ignored &= ~survey.sums.variationOf(subscript);
  for (const Loop &loop : survey.loops)
    if (loop.span.most <= 1)
      ignored &= ~loop.site;
  return !ignored;
}

Sites nestsCoverDifferently(const Scene &scene, StringRef) {
  return contactsWhere(scene, [&](const Contact &contact) {
    if (!contact.later.reads)
      return false;
    std::optional<Box> box = scene.survey.boxOf(contact.earlier, contact.within);
    return !box || box != scene.survey.boxOf(contact.later, contact.within);
  });
}

Sites nestRevisitsCell(const Scene &scene, StringRef) {
  return contactsWhere(scene, [&](const Contact &contact) {
    return contact.later.reads && !(visitsOnce(scene.survey, contact.earlier, contact.within) &&
                                    visitsOnce(scene.survey, contact.later, contact.within));
  });
}

} // namespace

llvm::ArrayRef<Fact> nestFacts() {
  static const Fact facts[] = {
      {"sibling-nests", siblingNests},
      {"nests-share-buffer", nestsShareBuffer},
      {"nest-feeds-nest", nestFeedsNest},
      {"nests-both-read", nestsBothRead},
      {"nest-overwrites-input", nestOverwritesInput},
      {"nest-overwrites-output", nestOverwritesOutput},
      {"nests-cover-differently", nestsCoverDifferently},
      {"nest-revisits-cell", nestRevisitsCell},
  };
  return facts;
}

} // namespace nestfuzz::cause
