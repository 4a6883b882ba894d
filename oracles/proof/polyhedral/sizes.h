// Sets of sizes as users see them: in words, and by their least member.
#pragma once

#include "oracles/proof/polyhedral/obligations.h"

namespace nestfuzz::polyhedral {

/// The value of each parameter, by name.
using Point = std::map<std::string, int64_t>;

/// The member with the least sum of absolute values; nothing if there is none.
std::optional<Point> leastOf(Context &isl, const Set &sizes);
Set setOf(Context &isl, const Point &point);
/// The coordinates of the lexicographically first point, if there is one.
std::optional<std::vector<int64_t>> firstOf(const Set &set);

/// Whether a bound or a condition depends on it.
bool shapesControl(const Obligations &obligations, const Symbol &symbol);

/// A condition that every failure meets, such as "only when %arg0 < 0"; empty if there is none.
std::string describeSizes(const Obligations &obligations);

} // namespace nestfuzz::polyhedral
