#include "oracles/proof/equivalence/problem.h"

#include "oracles/proof/smt/operations.h"

namespace nestfuzz::equivalence {
namespace {

using kernel::kDynamic;
using kernel::Opcode;

constexpr smt::Range kPlainSize = {-64, 64};

/// Other programs reach elements by their subscripts alone, and so act alike on every layout.
bool seesLayouts(const kernel::Program &program) {
  bool sees = false;
  for (const kernel::Function &function : program.functions) {
    kernel::walk(function.body, [&](const kernel::Instruction &instruction) {
      Opcode opcode = instruction.opcode;
      sees |= opcode == Opcode::Reinterpret || opcode == Opcode::Cast ||
              opcode == Opcode::DmaStart ||
              (opcode == Opcode::Describe &&
               kernel::Describe{instruction}.field() != kernel::Field::Size);
    });
  }
  return sees;
}

} // namespace

Problem::Problem(const kernel::Program &original, const kernel::Program &result, uint64_t workLimit)
    : eventsWrite(terms.truthVariable("events-write")), isPlain(!eventsWrite), original(original),
      workLimit(workLimit) {
  std::vector<bool> isSize = kernel::findSizeArguments(original);
  bool layoutsMatter = seesLayouts(original) || seesLayouts(result);
  for (auto [position, value] : llvm::enumerate(original.entry().arguments())) {
    const kernel::Type &type = original.typeOf(original.entry(), value);
    Argument &argument = arguments.emplace_back();
    std::string name = nameOfArgument(position);
    if (type.kind == kernel::TypeKind::MemRef)
      argument.layout = layoutOf(name, type, layoutsMatter);
    for (uint32_t lane = 0; type.kind == kernel::TypeKind::Lanes && lane < type.lanes; ++lane)
      argument.lanes.push_back(
          terms.variable(name, smt::rangeOfArgument(type.scalar, isSize[position])));
    if (isSize[position])
      isPlain = terms.both(isPlain, terms.within(argument.lanes.front(), kPlainSize));
  }
  inputTerms = terms.nodeCount();
}

smt::Layout Problem::layoutOf(const std::string &name, const kernel::Type &type, bool canMatter) {
  TermList sizes;
  for (int64_t size : type.shape) {
    sizes.push_back(size == kDynamic ? terms.variable(name + ".size", smt::kSizeRange)
                                     : terms.constant(size));
    if (size == kDynamic)
      isPlain = terms.both(isPlain, terms.within(sizes.back(), kPlainSize));
  }
  smt::Layout layout = smt::Layout::fresh(terms, type, sizes);
  auto loosen = [&](Term &field, const char *suffix) {
    Term dense = std::exchange(field, terms.variable(name + suffix, smt::kSizeRange));
    hasDenseLayouts = terms.both(hasDenseLayouts, terms.equal(field, dense));
  };
  if (canMatter && type.offset == kDynamic)
    loosen(layout.offset, ".offset");
  for (auto [stride, claim] : llvm::zip(layout.strides, type.strides))
    if (canMatter && claim == kDynamic)
      loosen(stride, ".stride");
  if (!canMatter || (type.offset != kDynamic && !llvm::is_contained(type.strides, kDynamic)))
    return layout;
  auto require = [&](Term field, Term least) {
    hasOrderedLayouts = terms.both(
        hasOrderedLayouts, terms.both(terms.atMost(least, field),
                                      terms.atMost(field, terms.add(least, kPlainSize.high))));
  };
  require(layout.offset, type.offset == kDynamic ? terms.zero : layout.offset);
  Term dense = terms.one;
  for (size_t dimension = sizes.size(); dimension-- > 0;) {
    require(layout.strides[dimension], dense);
    dense = terms.multiply(layout.strides[dimension], sizes[dimension]);
  }
  return layout;
}

bool Problem::startsInitialised(const kernel::Global &global) const {
  auto same =
      llvm::find_if(original.globals, [&](const auto &old) { return old.name == global.name; });
  return (same == original.globals.end() ? global : *same).keepsInitialValue;
}

Term Problem::variable(const llvm::Twine &name, smt::Range range) {
  auto [entry, isNew] = variables.try_emplace(name.str());
  if (isNew)
    entry->second = terms.variable(name, range);
  return entry->second;
}

smt::Symbol Problem::function(const llvm::Twine &name, unsigned width) {
  auto [entry, isNew] = functions.try_emplace((name + ":" + llvm::Twine(width)).str());
  if (isNew)
    entry->second = terms.function(name, width);
  return entry->second;
}

smt::Symbol Problem::cellsOf(const std::string &buffer, unsigned width) {
  return inputBuffers.try_emplace(function(buffer, width), buffer).first->first;
}

kernel::Input Problem::inputOf(const smt::Model &model, Term formula) const {
  auto valueOf = [&](Term term) { return static_cast<int64_t>(smt::valueIn(model, terms, term)); };
  kernel::Input input;
  input.arguments.resize(arguments.size());
  for (const kernel::Global &global : original.globals)
    input.startsInitialised[global.name] = global.keepsInitialValue;
  smt::Valuation values(terms, {formula, eventsWrite, hasDenseLayouts}, model);
  llvm::StringMap<std::map<int64_t, uint64_t> *> cells;
  for (auto [position, value, argument, given] :
       llvm::enumerate(original.entry().arguments(), arguments, input.arguments)) {
    for (Term lane : argument.lanes)
      given.lanes.push_back(valueOf(lane) & original.typeOf(original.entry(), value).scalar.mask());
    for (Term size : argument.layout.sizes)
      given.sizes.push_back(valueOf(size));
    if (!values.holds(hasDenseLayouts) &&
        !original.typeOf(original.entry(), value).strides.empty()) {
      given.layout = {valueOf(argument.layout.offset)};
      for (Term stride : argument.layout.strides)
        given.layout.push_back(valueOf(stride));
    }
    cells[nameOfArgument(position)] = &given.cells;
  }

  input.eventsWrite = values.holds(eventsWrite);
  for (Term term : terms.reachableFrom(formula)) {
    const smt::Node &node = terms[term];
    auto buffer = inputBuffers.find(static_cast<smt::Symbol>(node.tag));
    if (node.kind != smt::Kind::Apply || buffer == inputBuffers.end() ||
        values[node.operands[0]] < 0)
      continue;
    auto *given = cells.lookup(buffer->second);
    (given ? *given : input.globalCells[buffer->second.substr(1)])
        .try_emplace(static_cast<int64_t>(values[node.operands[0]]),
                     valueOf(term) & static_cast<uint64_t>(2 * node.range.high + 1));
  }
  return input;
}

bool Problem::restsOnInputAlone(Term formula) const {
  return llvm::all_of(terms.reachableFrom(formula), [&](Term term) {
    const smt::Node &node = terms[term];
    if (node.kind == smt::Kind::Lane)
      return smt::LaneFunction::fromTag(node.tag).isKnownToZ3();
    if (node.kind == smt::Kind::Apply)
      return inputBuffers.contains(static_cast<smt::Symbol>(node.tag));
    return node.kind != smt::Kind::Variable || indexOf(term) < inputTerms;
  });
}

} // namespace nestfuzz::equivalence
