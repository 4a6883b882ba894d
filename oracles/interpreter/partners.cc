#include "oracles/interpreter/partners.h"

#include "oracles/interpreter/lane.h"

namespace nestfuzz::interpreter {
namespace {

/// How many of the original's events are searched for one that is not identical.
constexpr size_t kSearchedEvents = 4096;

} // namespace

const Event *Partners::take(const Event &event, size_t position) {
  std::optional<size_t> index;
  if (position < olds.size() && !isTaken[position] && matches(olds[position], event)) {
    index = position;
    // An event with an undefined operand matches many, so an identical parallel one goes first.
    if (olds[position].inParallel && olds[position].identity != event.identity)
      if (std::optional<size_t> identical = findIdentical(event);
          identical && olds[*identical].inParallel)
        index = identical;
  }
  if (!index)
    index = findIdentical(event);
  if (!index)
    index = findMatching(event);
  if (!index)
    return nullptr;
  isTaken[*index] = true;
  return &olds[*index];
}

std::optional<size_t> Partners::findIdentical(const Event &event) {
  if (byIdentity.empty())
    for (size_t index = olds.size(); index-- > 0;)
      byIdentity[olds[index].identity].push_back(index);
  std::vector<size_t> &indices = byIdentity[event.identity];
  while (!indices.empty() && isTaken[indices.back()])
    indices.pop_back();
  return indices.empty() ? std::nullopt : std::optional(indices.back());
}

std::optional<size_t> Partners::findMatching(const Event &event) {
  while (firstFree < olds.size() && (isTaken[firstFree] || olds[firstFree].digest == 0))
    ++firstFree;
  for (size_t index = firstFree; index < std::min(olds.size(), firstFree + kSearchedEvents);
       ++index)
    if (!isTaken[index] && matches(olds[index], event))
      return index;
  return std::nullopt;
}

} // namespace nestfuzz::interpreter
