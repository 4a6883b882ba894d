#include "oracles/proof/polyhedral/sizes.h"

#include "llvm/Support/Regex.h"

#include <isl/ast.h>
#include <isl/ast_build.h>
#include <isl/point.h>

#include <memory>
#include <numeric>

namespace nestfuzz::polyhedral {
namespace {

constexpr size_t kLongestCondition = 120;

std::string inWords(const Set &sizes) {
  std::unique_ptr<isl_ast_build, decltype(&isl_ast_build_free)> build(
      isl_ast_build_from_context(isl_set_universe(isl_set_get_space(sizes.get()))),
      isl_ast_build_free);
  std::unique_ptr<isl_ast_expr, decltype(&isl_ast_expr_free)> expr(
      isl_ast_build_expr_from_set(build.get(), sizes.copy()), isl_ast_expr_free);
  std::unique_ptr<char, decltype(&std::free)> code(isl_ast_expr_to_C_str(expr.get()), std::free);
  if (!code)
    throw IslFailure{};
  std::string text = code.get();
  for (auto [pattern, words] : {std::pair{" <= -1($|[ )])", " < 0\\1"},
                                {" >= ", " ≥ "},
                                {" <= ", " ≤ "},
                                {" == ", " = "},
                                {" % ", " mod "},
                                {"floord\\(", "floordiv("},
                                {" && ", " and "},
                                {" \\|\\| ", " or "}})
    for (llvm::Regex regex(pattern); regex.match(text);)
      text = regex.sub(words, text);
  return text;
}

std::vector<Set> constraintsOf(const Set &piece) {
  auto pieces = call(isl_set_get_basic_set_list, piece.get());
  auto list = call(isl_basic_set_get_constraint_list,
                   call(isl_basic_set_list_get_at, pieces.get(), 0).get());
  std::vector<Set> constraints(call(isl_constraint_list_size, list.get()));
  for (auto [index, constraint] : llvm::enumerate(constraints))
    constraint =
        call(isl_set_from_basic_set, call(isl_basic_set_from_constraint,
                                          call(isl_constraint_list_get_at, list.get(), index)));
  return constraints;
}

int positionOf(const Set &set, const Symbol &symbol) {
  return isl_set_find_dim_by_name(set.get(), isl_dim_param, symbol.name.c_str());
}

Set without(const Set &sizes, const Symbol &symbol) {
  int position = positionOf(sizes, symbol);
  return position < 0 ? sizes
                      : coalesced(call(isl_set_eliminate, sizes, isl_dim_param, position, 1));
}

/// Drops each constraint that adds nothing within `context`.
Set simplified(const Set &sizes, const Set &context) {
  Set all = call(isl_set_empty, call(isl_set_get_space, sizes.get()));
  for (const Set &piece : piecesOf(sizes)) {
    std::vector<Set> constraints = constraintsOf(piece);
    auto meetingAll = [&] {
      return std::accumulate(constraints.begin(), constraints.end(),
                             call(isl_set_universe, call(isl_set_get_space, sizes.get())),
                             [](const Set &a, const Set &b) { return a & b; });
    };
    for (size_t index = constraints.size(); index-- > 0;) {
      Set dropped = constraints[index];
      constraints.erase(constraints.begin() + index);
      if (!call(isl_set_is_subset, (meetingAll() & context).get(), sizes.get()))
        constraints.push_back(dropped);
    }
    all = all | meetingAll();
  }
  return coalesced(all);
}

} // namespace

std::optional<std::vector<int64_t>> firstOf(const Set &set) {
  auto point = call(isl_set_sample_point, call(isl_set_lexmin, set));
  if (call(isl_point_is_void, point.get()))
    return std::nullopt;
  std::vector<int64_t> coordinates;
  for (unsigned index = 0; index < dimensionsOf(set); ++index) {
    std::optional<int64_t> value =
        toInt64(call(isl_point_get_coordinate_val, point.get(), isl_dim_set, index));
    if (!value)
      return std::nullopt;
    coordinates.push_back(*value);
  }
  return coordinates;
}

std::optional<Point> leastOf(Context &isl, const Set &sizes) {
  // The coordinates are the sum, the values, and their absolute values.
  unsigned count = call(isl_set_dim, sizes.get(), isl_dim_param), all = 2 * count + 1;
  Set ranked = lifted(call(isl_set_move_dims, lifted(call(isl_set_from_params, sizes), 1),
                           isl_dim_set, 1, isl_dim_param, 0, count),
                      all);
  Formula sum = isl.constant(all, 0);
  for (unsigned index = 1; index <= count; ++index) {
    Formula value = isl.coordinate(all, index), absolute = isl.coordinate(all, count + index);
    ranked = ranked & (value <= absolute) & (call(isl_pw_aff_neg, value) <= absolute);
    sum = sum + absolute;
  }
  std::optional<std::vector<int64_t>> first = firstOf(ranked & equal(isl.coordinate(all, 0), sum));
  if (!first)
    return std::nullopt;
  Point point;
  for (unsigned index = 0; index < count; ++index)
    point[isl_set_get_dim_name(sizes.get(), isl_dim_param, index)] = (*first)[index + 1];
  return point;
}

Set setOf(Context &isl, const Point &point) {
  Set set = isl.universe(0);
  for (const auto &[name, value] : point)
    set = set & equal(isl.parameter(name), isl.constant(0, value));
  return sizesOf(set);
}

bool shapesControl(const Obligations &obligations, const Symbol &symbol) {
  auto involves = [&](const Place &place) {
    int position = positionOf(place.domain, symbol);
    return position >= 0 &&
           call(isl_set_involves_dims, place.domain.get(), isl_dim_param, position, 1);
  };
  return llvm::any_of(obligations.original.model.places, involves) ||
         llvm::any_of(obligations.result.model.places, involves);
}

std::string describeSizes(const Obligations &obligations) {
  const Symbols &symbols = obligations.symbols;
  Set failing = symbols.isl.noSizes();
  for (const Failure &failure : obligations.failures)
    failing = failing | failure.unexcused;
  // That the buffers hold the accesses goes without saying, unless there is nothing else to say.
  for (bool namesAll : {false, true}) {
    Set sizes = failing, defined = obligations.definedSizes();
    for (const Symbol &symbol : symbols.all) {
      if (symbol.kind == Symbol::Kind::Computed ||
          (symbol.kind == Symbol::Kind::Size && !namesAll && !shapesControl(obligations, symbol))) {
        sizes = without(sizes, symbol);
        defined = without(defined, symbol);
      }
    }
    // Each is simpler than the one before, and holds more.
    Set exact = coalesced(call(isl_set_compute_divs, coalesced(sizes)));
    Set linear = coalesced(call(isl_set_remove_divs, exact));
    for (const Set &wider :
         {exact, linear, call(isl_set_from_basic_set, call(isl_set_simple_hull, linear))}) {
      if (call(isl_set_is_subset, defined.get(), wider.get()))
        break;
      std::string words = inWords(simplified(wider, defined));
      if (words.size() <= kLongestCondition)
        return "only when " + words;
    }
  }
  return "";
}

} // namespace nestfuzz::polyhedral
