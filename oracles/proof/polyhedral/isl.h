// Owning handles for isl's C objects, whose own C++ header takes seconds to compile.
#pragma once

#include <isl/aff.h>
#include <isl/constraint.h>
#include <isl/map.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace nestfuzz::polyhedral {

/// Thrown where a program leaves what the prover models exactly.
struct GiveUp {
  std::string reason;
};

/// Thrown when a call into isl fails, which it does once its operations are used up.
struct IslFailure {};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define NESTFUZZ_ISL_TYPE(type)                                                                    \
  inline type *copyOf(type *raw) { return type##_copy(raw); }                                      \
  inline void release(type *raw) { type##_free(raw); }
// NOLINTEND(bugprone-macro-parentheses)
NESTFUZZ_ISL_TYPE(isl_aff)
NESTFUZZ_ISL_TYPE(isl_basic_set)
NESTFUZZ_ISL_TYPE(isl_basic_set_list)
NESTFUZZ_ISL_TYPE(isl_constraint)
NESTFUZZ_ISL_TYPE(isl_constraint_list)
NESTFUZZ_ISL_TYPE(isl_local_space)
NESTFUZZ_ISL_TYPE(isl_map)
NESTFUZZ_ISL_TYPE(isl_point)
NESTFUZZ_ISL_TYPE(isl_pw_aff)
NESTFUZZ_ISL_TYPE(isl_set)
NESTFUZZ_ISL_TYPE(isl_space)
NESTFUZZ_ISL_TYPE(isl_val)
#undef NESTFUZZ_ISL_TYPE

template <typename Raw>
class Object {
public:
  Object() = default;
  explicit Object(Raw *owned) : raw(owned) {
    if (!raw)
      throw IslFailure{};
  }
  Object(const Object &other) : raw(other.copy()) {}
  Object(Object &&other) noexcept : raw(std::exchange(other.raw, nullptr)) {}
  Object &operator=(Object other) noexcept {
    std::swap(raw, other.raw);
    return *this;
  }
  ~Object() { release(raw); }

  explicit operator bool() const { return raw != nullptr; }
  /// For a parameter that is `__isl_keep`.
  Raw *get() const { return raw; }
  Raw *copy() const { return copyOf(raw); }

private:
  Raw *raw = nullptr;
};

using Set = Object<isl_set>;
using Map = Object<isl_map>;
/// A piecewise quasi-affine function.
using Formula = Object<isl_pw_aff>;
using Integer = Object<isl_val>;

template <typename Raw>
Raw *handOver(const Object<Raw> &object) {
  return object.copy();
}
template <typename Plain>
Plain handOver(Plain plain) {
  return plain;
}

template <typename Raw>
Object<Raw> checked(Raw *raw) {
  return Object<Raw>(raw);
}
inline bool checked(isl_bool answer) {
  return answer == isl_bool_error ? throw IslFailure{} : answer == isl_bool_true;
}
inline unsigned checked(isl_size size) { return size < 0 ? throw IslFailure{} : size; }

/// Calls isl. It takes a copy of each handle, so give `get()` for what it only keeps.
template <typename Function, typename... Arguments>
auto call(Function function, const Arguments &...arguments) {
  return checked(function(handOver(arguments)...));
}

/// Owns isl's state, and must outlive every handle.
class Context {
public:
  Context();
  ~Context();
  Context(const Context &) = delete;
  Context &operator=(const Context &) = delete;

  /// Starts a stage that may take this many of isl's operations, which are pivots and allocations.
  void allow(uint64_t operations);
  /// Ends the stage, and gives the operations of all so far.
  uint64_t finish();
  /// Throws if any call of this stage has failed, even one whose failure isl swallowed.
  void requireNoFailure() const;
  /// Why the last call failed.
  std::string failure() const;

  Integer integer(int64_t value) const { return call(isl_val_int_from_si, raw, value); }
  Integer powerOfTwo(unsigned exponent) const { return call(isl_val_2exp, integer(exponent)); }
  Set universe(unsigned dimensions) const;
  /// A set of values of the parameters alone.
  Set noSizes() const;
  Formula constant(unsigned dimensions, const Integer &value) const;
  Formula constant(unsigned dimensions, int64_t value) const {
    return constant(dimensions, integer(value));
  }
  Formula coordinate(unsigned dimensions, unsigned position) const;
  Formula parameter(const std::string &name) const;

  /// Whether a stage that has ended used all its operations.
  bool hasRunOut = false;

private:
  isl_ctx *raw;
  uint64_t allowed = 0, spent = 0;
};

inline Set operator&(const Set &a, const Set &b) { return call(isl_set_intersect, a, b); }
inline Set operator|(const Set &a, const Set &b) { return call(isl_set_union, a, b); }
inline Set operator-(const Set &a, const Set &b) { return call(isl_set_subtract, a, b); }
inline Set outside(const Set &set) { return call(isl_set_complement, set); }
inline Map operator&(const Map &a, const Map &b) { return call(isl_map_intersect, a, b); }
inline Map operator|(const Map &a, const Map &b) { return call(isl_map_union, a, b); }
inline Formula operator+(const Formula &a, const Formula &b) { return call(isl_pw_aff_add, a, b); }
inline Formula operator-(const Formula &a, const Formula &b) { return call(isl_pw_aff_sub, a, b); }
inline Formula operator*(const Formula &a, const Integer &factor) {
  return call(isl_pw_aff_scale_val, a, factor);
}
inline Set operator<(const Formula &a, const Formula &b) { return call(isl_pw_aff_lt_set, a, b); }
inline Set operator<=(const Formula &a, const Formula &b) { return call(isl_pw_aff_le_set, a, b); }
inline Set equal(const Formula &a, const Formula &b) { return call(isl_pw_aff_eq_set, a, b); }

inline bool isEmpty(const Set &set) { return call(isl_set_is_empty, set.get()); }
inline bool isEmpty(const Map &map) { return call(isl_map_is_empty, map.get()); }
inline Set coalesced(const Set &set) { return call(isl_set_coalesce, set); }
inline unsigned dimensionsOf(const Set &set) { return call(isl_set_dim, set.get(), isl_dim_set); }

/// The values of the parameters for which there is a point.
inline Set sizesOf(const Set &set) { return call(isl_set_params, set); }
inline Set atSizes(const Set &set, const Set &sizes) {
  return call(isl_set_intersect_params, set, sizes);
}
inline Set flattened(const Map &map) { return call(isl_set_flatten, call(isl_map_wrap, map)); }
Map identityOn(const Set &set);

/// The same with further dimensions, on which it does not depend.
Set lifted(const Set &set, unsigned dimensions);
Formula lifted(const Formula &formula, unsigned dimensions);
/// Keeps the first dimensions of each side.
Map projected(const Map &map, unsigned in, unsigned out);

/// The union, where a null handle stands for the empty set.
Set either(const Set &a, const Set &b);
Formula choose(const Set &condition, const Formula &then, const Formula &otherwise);
Formula floorDivided(const Formula &formula, const Integer &divisor);
/// The value of a formula that has only one, or a null handle.
Integer constantOf(const Formula &formula);
/// Whether it has one piece and no division.
bool isLinear(const Formula &formula);
std::optional<int64_t> toInt64(const Integer &value);
std::vector<Set> piecesOf(const Set &set);

} // namespace nestfuzz::polyhedral
