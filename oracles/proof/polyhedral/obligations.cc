#include "oracles/proof/polyhedral/obligations.h"

#include "oracles/proof/polyhedral/extractor.h"

#include <isl/ilp.h>

namespace nestfuzz::polyhedral {
namespace {

/// No input up to this excuses an overflow.
constexpr int64_t kModest = 4096;

} // namespace

Obligations::Obligations(Context &isl, const kernel::Program &before, const kernel::Program &after,
                         Memory memory)
    : before(before), after(after), memory(memory), symbols(isl, before, after),
      original(Side::Original, symbols), result(Side::Result, symbols) {
  Extractor(before, memory, original.model, original.forms, symbols).run();
  Extractor(after, memory, result.model, result.forms, symbols).run();
  if (!llvm::all_of_zip(original.model.outputs, result.model.outputs, [&](NodeId a, NodeId b) {
        return original.model.depthOf(a) == result.model.depthOf(b);
      }))
    throw GiveUp{"other memory is returned"};
  for (size_t index = 0; index < symbols.all.size(); ++index)
    for (auto [subject, node] : llvm::zip(std::array{&original, &result}, symbols.all[index].nodes))
      if (node != kNone && subject->dataflow.mayBeUndefined(node))
        throw GiveUp{"a size or a subscript may be poison or uninitialised"};
}

const std::vector<Hazard> &Obligations::racesOfOriginal() {
  if (!races)
    races = findRaces(original.model);
  return *races;
}

/// The usual case, which needs no projection of the result's many loops.
bool Obligations::isExcusedByTheSameBound(const Hazard &hazard) {
  if (hazard.bound == kNone || !original.model.unmodelled.empty())
    return false;
  Set &within = withinBound[hazard.bound];
  if (!within) {
    Set beyond = symbols.isl.noSizes();
    for (const Hazard &other : original.model.hazards)
      if (other.bound == hazard.bound && other.isCertain)
        beyond = beyond | sizesOf(other.instances);
    within = outside(coalesced(beyond));
  }
  return isEmpty(atSizes(hazard.instances, within));
}

bool Obligations::fail(const Set &sizes, std::optional<Hazard> hazard) {
  Set possible = sizes & symbols.ranges;
  if (isEmpty(possible))
    return true;
  if (!undefined) {
    Set all = symbols.isl.noSizes();
    for (const Hazard &other :
         llvm::concat<const Hazard>(original.model.hazards, racesOfOriginal()))
      if (other.isCertain)
        all = all | sizesOf(other.instances);
    for (const Set &unknown : original.model.unmodelled)
      all = all - unknown;
    undefined = coalesced(original.model.aborts ? all - original.model.aborts : all);
  }
  Set unexcused = possible - undefined;
  if (isEmpty(unexcused))
    return true;
  // What led here may have been a call that failed without saying so.
  symbols.isl.requireNoFailure();
  failures.push_back({possible, unexcused, std::move(hazard)});
  return failures.size() < failureLimit &&
         !call(isl_set_is_subset, symbols.ranges.get(), possible.get());
}

double Obligations::boundAt(NodeId id, const Set &sizes) {
  const Node &node = result.model.nodes[id];
  if (node.cannotWrap() && node.magnitude <= kModest)
    return node.magnitude;
  if (node.kind == Node::Kind::Affine) {
    double left = boundAt(node.operands[0], sizes), right = boundAt(node.operands[1], sizes);
    return node.affineKind() == kernel::AffineKind::Add   ? left + right
           : node.affineKind() == kernel::AffineKind::Mul ? left * right
                                                          : std::max(left, right);
  }
  // An expression on data counts only where it matches one of the original, which overflows alike.
  std::optional<Form> form = result.forms.signedAt(id, node.place);
  if (!form)
    return kModest;
  Set values = call(isl_set_apply, atSizes(result.model.domainOf(id), sizes),
                    call(isl_map_from_pw_aff, form->value));
  if (isEmpty(values))
    return 0;
  return std::max(std::abs(isl_val_get_d(call(isl_set_dim_min_val, values, 0).get())),
                  std::abs(isl_val_get_d(call(isl_set_dim_max_val, values, 0).get())));
}

/// Runs that overflow are left out, but not if only the result does and no input is large.
bool Obligations::checkOverflows() {
  if (result.model.largeExpressions.empty())
    return true;
  Set modest = symbols.ranges;
  for (const Symbol &symbol : symbols.all) {
    if (symbol.kind == Symbol::Kind::Computed)
      continue;
    Formula value = symbols.isl.parameter(symbol.name);
    modest = modest & sizesOf((symbols.isl.constant(0, -kModest) <= value) &
                              (value <= symbols.isl.constant(0, kModest)));
  }
  return llvm::all_of(result.model.largeExpressions,
                      [&](NodeId id) { return boundAt(id, modest & symbols.ranges) < 0x1p63; }) ||
         fail(symbols.ranges);
}

bool Obligations::checkValues() {
  auto onFailure = [&](const Set &sizes) { return fail(sizes); };
  Matching matching(original, result, onFailure);
  for (auto [a, b] : llvm::zip_equal(original.model.outputs, result.model.outputs))
    matching.claim(a, b, identityOn(symbols.isl.universe(original.model.depthOf(a))));
  // The claims declare further symbols, but no computed ones.
  for (const Symbol &symbol : std::vector(symbols.all))
    if (!llvm::is_contained(symbol.nodes, kNone))
      matching.claimByDefinition(symbol.nodes[0], symbol.nodes[1]);
  bool isClosed = matching.close();
  growths = std::move(matching.growths);
  if (!isClosed)
    return false;
  return llvm::all_of(result.model.traps, [&](NodeId trap) {
    const Node &node = result.model.nodes[trap];
    if (node.kind == Node::Kind::Branch && !result.dataflow.mayBeUndefined(node.operands[0]))
      return true;
    Set repeated = matching.repeatedInstancesOf(trap);
    const Set &all = result.model.domainOf(trap);
    return fail(sizesOf(repeated ? all - repeated : all));
  });
}

bool Obligations::check(size_t mostFailures) {
  failureLimit = mostFailures;
  std::vector<Hazard> racesOfResult = findRaces(result.model);
  for (const Hazard &hazard : llvm::concat<const Hazard>(result.model.hazards, racesOfResult))
    if (!isExcusedByTheSameBound(hazard) && !fail(sizesOf(hazard.instances), hazard))
      return false;
  for (const Set &sizes :
       llvm::concat<const Set>(original.model.unmodelled, result.model.unmodelled))
    if (!fail(sizes))
      return false;
  return checkValues() && checkOverflows();
}

bool Obligations::hasDefinedRunAt(const Set &sizes) {
  const Model &model = original.model;
  auto isComputed = [](const Symbol &symbol) { return symbol.nodes[0] != kNone; };
  auto mayTrap = [&](NodeId trap) {
    return model.nodes[trap].kind != Node::Kind::Branch || original.dataflow.mayBeUndefined(trap);
  };
  if (memory != Memory::ByCell || model.mayOverflow || llvm::any_of(symbols.all, isComputed) ||
      llvm::any_of(model.traps, mayTrap))
    return false;
  Set left = model.aborts ? (sizes & symbols.ranges) - model.aborts : sizes & symbols.ranges;
  for (const Hazard &hazard : llvm::concat<const Hazard>(model.hazards, racesOfOriginal()))
    left = left - sizesOf(atSizes(hazard.instances, left));
  for (const Set &unknown : model.unmodelled)
    left = left - unknown;
  return !isEmpty(left);
}

bool Obligations::hasDefinedRun() {
  // A run that yields nothing but undefined values would not count.
  for (NodeId output : original.model.outputs) {
    const Node &node = original.model.nodes[output];
    auto isDefined = [&](const Source &source) {
      return !original.dataflow.mayReadUndefined(source.node);
    };
    if (node.kind == Node::Kind::Load
            ? llvm::none_of(original.dataflow.sourcesOf(output), isDefined)
            : original.dataflow.mayReadUndefined(output))
      return false;
  }
  Set zeros = symbols.ranges;
  for (unsigned index = call(isl_set_dim, zeros.get(), isl_dim_param); index-- > 0;)
    zeros = call(isl_set_fix_si, zeros, isl_dim_param, index, 0);
  return hasDefinedRunAt(zeros) || hasDefinedRunAt(symbols.ranges);
}

} // namespace nestfuzz::polyhedral
