#include "oracles/proof/polyhedral/isl.h"

#include <isl/id.h>
#include <isl/options.h>

#include <algorithm>

namespace nestfuzz::polyhedral {

Context::Context() : raw(isl_ctx_alloc()) { isl_options_set_on_error(raw, ISL_ON_ERROR_CONTINUE); }

Context::~Context() { isl_ctx_free(raw); }

void Context::allow(uint64_t operations) {
  finish();
  // To isl, 0 is no limit.
  allowed = std::max<uint64_t>(operations, 1);
  isl_ctx_reset_error(raw);
  isl_ctx_reset_operations(raw);
  isl_ctx_set_max_operations(raw, allowed);
}

uint64_t Context::finish() {
  // isl does not tell its count, but refuses to allocate under any limit that the count has
  // reached.
  uint64_t low = 0, high = allowed;
  while (low < high) {
    uint64_t middle = high - (high - low) / 2;
    isl_ctx_set_max_operations(raw, middle);
    isl_val *probe = isl_val_zero(raw);
    if (probe)
      high = middle - 1;
    else
      low = middle;
    isl_val_free(probe);
  }
  hasRunOut |= low > 0 && low == allowed;
  allowed = 0;
  return spent += low;
}

void Context::requireNoFailure() const {
  if (isl_ctx_last_error(raw) != isl_error_none)
    throw IslFailure{};
}

std::string Context::failure() const {
  std::string message = isl_ctx_last_error_msg(raw) ? isl_ctx_last_error_msg(raw) : "";
  isl_val *probe = isl_val_zero(raw);
  bool isExhausted = probe == nullptr;
  isl_val_free(probe);
  return isExhausted ? "isl gave up (--solver-units)" : "isl failed: " + message;
}

Set Context::universe(unsigned dimensions) const {
  return call(isl_set_universe, call(isl_space_set_alloc, raw, 0, dimensions));
}

Set Context::noSizes() const { return call(isl_set_empty, call(isl_space_params_alloc, raw, 0)); }

Formula Context::constant(unsigned dimensions, const Integer &value) const {
  return call(isl_pw_aff_val_on_domain, universe(dimensions), value);
}

Formula Context::coordinate(unsigned dimensions, unsigned position) const {
  auto space = call(isl_local_space_from_space, call(isl_space_set_alloc, raw, 0, dimensions));
  return call(isl_pw_aff_var_on_domain, space, isl_dim_set, position);
}

Formula Context::parameter(const std::string &name) const {
  Set domain = universe(0);
  return call(isl_pw_aff_param_on_domain_id, domain, isl_id_alloc(raw, name.c_str(), nullptr));
}

Map identityOn(const Set &set) { return call(isl_set_identity, set); }

Set lifted(const Set &set, unsigned dimensions) {
  if (!set || dimensionsOf(set) == dimensions)
    return set;
  return call(isl_set_add_dims, set, isl_dim_set, dimensions - dimensionsOf(set));
}

Formula lifted(const Formula &formula, unsigned dimensions) {
  if (!formula)
    return formula;
  unsigned missing = dimensions - call(isl_pw_aff_dim, formula.get(), isl_dim_in);
  return missing == 0 ? formula : call(isl_pw_aff_add_dims, formula, isl_dim_in, missing);
}

Map projected(const Map &map, unsigned in, unsigned out) {
  Map result = map;
  for (auto [side, kept] : {std::pair(isl_dim_in, in), std::pair(isl_dim_out, out)})
    if (unsigned dropped = call(isl_map_dim, result.get(), side) - kept)
      result = call(isl_map_project_out, result, side, kept, dropped);
  return result;
}

Set either(const Set &a, const Set &b) { return a && b ? a | b : a ? a : b; }

Formula choose(const Set &condition, const Formula &then, const Formula &otherwise) {
  return call(isl_pw_aff_union_add, call(isl_pw_aff_intersect_domain, then, condition),
              call(isl_pw_aff_subtract_domain, otherwise, condition));
}

Formula floorDivided(const Formula &formula, const Integer &divisor) {
  return call(isl_pw_aff_floor, call(isl_pw_aff_scale_down_val, formula, divisor));
}

namespace {

/// The expression of a formula with one piece, or a null handle.
Object<isl_aff> onlyPieceOf(const Formula &formula) {
  if (call(isl_pw_aff_n_piece, formula.get()) != 1)
    return {};
  isl_aff *found = nullptr;
  auto keep = [](isl_set *domain, isl_aff *piece, void *into) {
    isl_set_free(domain);
    *static_cast<isl_aff **>(into) = piece;
    return isl_stat_ok;
  };
  isl_pw_aff_foreach_piece(formula.get(), keep, static_cast<void *>(&found));
  return checked(found);
}

} // namespace

Integer constantOf(const Formula &formula) {
  Object<isl_aff> piece = onlyPieceOf(formula);
  if (!piece || !call(isl_aff_is_cst, piece.get()))
    return {};
  return call(isl_aff_get_constant_val, piece.get());
}

bool isLinear(const Formula &formula) {
  Object<isl_aff> piece = onlyPieceOf(formula);
  return piece && call(isl_aff_dim, piece.get(), isl_dim_div) == 0;
}

std::optional<int64_t> toInt64(const Integer &value) {
  if (!value || !call(isl_val_is_int, value.get()) || isl_val_cmp_si(value.get(), INT64_MIN) < 0 ||
      isl_val_cmp_si(value.get(), INT64_MAX) > 0)
    return std::nullopt;
  return isl_val_get_num_si(value.get());
}

std::vector<Set> piecesOf(const Set &set) {
  auto list = call(isl_set_get_basic_set_list, set.get());
  std::vector<Set> pieces(call(isl_basic_set_list_size, list.get()));
  for (size_t index = 0; index < pieces.size(); ++index)
    pieces[index] =
        call(isl_set_from_basic_set, call(isl_basic_set_list_get_at, list.get(), index));
  return pieces;
}

} // namespace nestfuzz::polyhedral
