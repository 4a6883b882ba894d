#include "fuzzers/campaign/yield.h"

#include <cmath>
#include <numeric>

namespace nestfuzz::campaign {
namespace {

/// Of all the work. A new bug may be in a pass that has had none.
constexpr double kEvenPart = 0.2;
/// A cause that was seen n times counts n to this power.
constexpr double kFading = -0.3;
/// What each target is granted before it has found anything.
constexpr double kPromise = 0.02;

} // namespace

std::vector<double> Yield::sharesOf(size_t targets) const {
  std::vector<double> shares(targets, kPromise);
  for (const auto &cause : hits) {
    double total = 0;
    for (auto [target, times] : cause.second)
      total += times;
    for (auto [target, times] : cause.second)
      shares[target] += times / total * std::pow(total, kFading);
  }
  double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double &share : shares)
    share = kEvenPart / targets + (1 - kEvenPart) * share / sum;
  return shares;
}

} // namespace nestfuzz::campaign
