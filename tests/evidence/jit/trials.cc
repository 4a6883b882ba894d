#include "tests/evidence/jit/trials.h"

#include "oracles/semantics/lower.h"
#include "tests/evidence/jit/closing.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace nestfuzz::evidence {
namespace {

using generators::Feature;
using generators::Rng;
using interpreter::Allocation;
using interpreter::Lane;
using kernel::ScalarType;
using Origin = Allocation::Origin;

constexpr interpreter::Limits kLimits{.steps = 300'000, .cells = 100'000};
constexpr unsigned kAttemptsPerTrial = 4;

/// Draws the values of one input, mostly in one style.
class Values {
public:
  Values(Rng &rng, llvm::ArrayRef<int64_t> constants)
      : rng(rng), constants(constants), style(rng.below(6)),
        wildness(rng.pick({0.0, 0.0, 0.03, 0.3})) {}

  int64_t size() {
    if (rng.chance(0.15))
      return rng.pick(constants) % 200 + rng.between(-1, 1);
    return rng.chance(0.15) ? rng.between(-4, 40) : rng.between(style % 2, 3 + 2 * style);
  }

  uint64_t lane(ScalarType type) {
    if (type.isFloat())
      return kernel::fromDouble(type, real());
    return (type.kind == kernel::ScalarKind::Index ? size() : integer(type)) & type.mask();
  }

private:
  int64_t integer(ScalarType type) {
    if (rng.chance(wildness))
      return rng.pick<uint64_t>(
                 {0, type.mask() / 2 + 1, static_cast<uint64_t>(rng.pick(constants))}) +
             rng.between(-1, 1);
    int64_t limit = std::array<int64_t, 6>{3, 4, 10, 200, 100'000, INT64_MAX / 2}[style];
    return rng.between(style % 2 ? -limit : 0, limit);
  }

  double real() {
    if (rng.chance(wildness))
      return rng.pick<double>({0.0, -0.0, INFINITY, -INFINITY, NAN, 1e-40, 3e38, -1e10, 0.5,
                               static_cast<double>(rng.pick(constants))});
    if (style < 2)
      return rng.between(style % 2 ? -4 : 0, 6);
    return (rng.fraction() - (style % 2 ? 0.5 : 0)) * (style < 4 ? 2 : 300);
  }

  Rng &rng;
  llvm::ArrayRef<int64_t> constants;
  int64_t style;
  double wildness;
};

kernel::Program withoutBody(kernel::Program program) {
  program.functions[0].body.blocks[0].instructions = {{.opcode = kernel::Opcode::Yield, .op = 0}};
  return program;
}

Cells cellsOf(const Allocation &allocation) {
  Cells cells{allocation.scalar.width};
  for (const Lane &lane : allocation.cells)
    cells.bits.push_back(lane.bits);
  return cells;
}

std::map<int64_t, uint64_t> byPosition(size_t count, llvm::function_ref<uint64_t(size_t)> at) {
  std::map<int64_t, uint64_t> cells;
  for (size_t position = 0; position < count; ++position)
    cells.emplace_hint(cells.end(), position, at(position));
  return cells;
}

bool isSame(ScalarType type, uint64_t a, uint64_t b) {
  return a == b || (type.isFloat() && std::isnan(kernel::toDouble(type, a)) &&
                    std::isnan(kernel::toDouble(type, b)));
}

/// Whether two values of a lane that passes may round differently are too far apart for that.
bool areFarApart(ScalarType type, uint64_t a, uint64_t b) {
  if (!type.isFloat())
    return false;
  double x = kernel::toDouble(type, a), y = kernel::toDouble(type, b);
  return std::abs(x - y) >
         (type.width > 16 ? 0.001 : 0.1) * std::max({std::abs(x), std::abs(y), 1.0});
}

bool isDefined(const interpreter::Run &run) {
  return !run.fault || run.fault->kind == interpreter::FaultKind::Abort;
}

void raiseWeights(generators::Policy &policy, Feature first, Feature last, double least) {
  for (Feature feature :
       llvm::enum_seq_inclusive(first, last, llvm::force_iteration_on_noniterable_enum))
    policy.setWeight(feature, std::max(policy.weight(feature), least));
}

/// An offset, and strides that leave gaps.
std::vector<int64_t> drawLayout(llvm::ArrayRef<int64_t> sizes, Rng &rng) {
  std::vector<int64_t> layout(1 + sizes.size(), rng.between(0, 3));
  int64_t stride = rng.between(1, 2);
  for (size_t k = sizes.size(); k > 0; --k) {
    layout[k] = stride;
    stride *= std::max<int64_t>(1, sizes[k - 1] + rng.between(0, 1));
  }
  return layout;
}

} // namespace

std::unique_ptr<Reference> Reference::of(mlir::ModuleOp closed) {
  auto program = llvm::expectedToOptional(semantics::lower(closed.lookupSymbol(kEntry)));
  return std::unique_ptr<Reference>(program ? new Reference(std::move(*program), closed) : nullptr);
}

Reference::Reference(kernel::Program lowered, mlir::ModuleOp closed)
    : program(std::move(lowered)), emptied(withoutBody(program)), interpreter(program),
      emptyInterpreter(emptied), constants{0} {
  for (auto global : closed.getOps<mlir::memref::GlobalOp>())
    globals[global.getSymName().str()] = {initialCellsOf(global),
                                          !global.isExternal() && !global.isUninitialized(),
                                          global.isPublic(), global.getConstant()};
  closed.lookupSymbol(kEntry)->walk([&](mlir::Operation *op) {
    op->getAttrDictionary().walk([&](mlir::IntegerAttr number) {
      constants.push_back(number.getValue().trySExtValue().value_or(0));
    });
  });
}

std::vector<Allocation> Reference::buffersOf(const kernel::Input &input) const {
  interpreter::Run run = emptyInterpreter.run(input, {.limits = kLimits});
  return run.fault ? std::vector<Allocation>() : std::move(run.allocations);
}

/// In a first call each global holds its initial value; in a later one, only the private ones.
Trial Reference::attempt(kernel::Input input, bool isFirstCall) const {
  auto isInitial = [&](const Global &global) {
    return global.hasInitialValue && (isFirstCall || global.isConstant || !global.isPublic);
  };
  for (const auto &[name, global] : globals)
    if (isInitial(global))
      input.globalCells[name] =
          byPosition(global.initial.bits.size(), [&](size_t k) { return global.initial.bits[k]; });
  Trial trial{.run = interpreter.run(input, {.limits = kLimits})};
  if (!isDefined(trial.run))
    return trial;
  for (const kernel::ArgumentInput &given : input.arguments)
    trial.start.arguments.push_back({{.bits = given.lanes}});
  for (const Allocation &buffer : buffersOf(input)) {
    if (buffer.origin == Origin::Argument) {
      Argument &argument = trial.start.arguments[buffer.source];
      argument = {cellsOf(buffer), {buffer.offset}};
      llvm::append_range(argument.layout, buffer.sizes);
      llvm::append_range(argument.layout, buffer.strides);
    } else if (const std::string &name = program.globals[buffer.source].name;
               globals.contains(name) && !isInitial(globals.at(name))) {
      trial.start.globals[name] = cellsOf(buffer);
    }
  }
  return trial;
}

std::optional<Trial> Reference::replay(const kernel::Input &input) const {
  Trial trial = attempt(input, /*isFirstCall=*/false);
  return isDefined(trial.run) ? std::optional(std::move(trial)) : std::nullopt;
}

std::vector<Trial> Reference::drawTrials(unsigned count, Rng &rng) const {
  std::vector<bool> isSize = kernel::findSizeArguments(program);
  std::vector<Trial> trials;
  unsigned limited = 0;
  for (unsigned k = 0; k < kAttemptsPerTrial * count && trials.size() < count && limited < 6; ++k) {
    Values values(rng, constants);
    kernel::Input input{.seed = rng.next()};
    // Sizes that differ are mostly out of bounds of each other.
    int64_t common = rng.between(1, rng.pick({4, 12, 12, 40}));
    double sharing = rng.pick({0.0, 0.7, 1.0});
    auto drawSize = [&] { return rng.chance(sharing) ? common : values.size(); };
    for (auto [position, value] : llvm::enumerate(program.entry().arguments())) {
      const kernel::Type &type = program.typeOf(program.entry(), value);
      kernel::ArgumentInput &argument = input.arguments.emplace_back();
      if (type.isScalar())
        argument.lanes = {isSize[position] && type.scalar.width > 1
                              ? drawSize() & type.scalar.mask()
                              : values.lane(type.scalar)};
      for (int64_t size : type.shape)
        argument.sizes.push_back(size != kernel::kDynamic
                                     ? size
                                     : std::max<int64_t>(0, drawSize() + rng.pick({0, 0, 1, 8})));
      if (type.offset == kernel::kDynamic &&
          llvm::count(type.strides, kernel::kDynamic) == std::ssize(type.shape))
        argument.layout = drawLayout(argument.sizes, rng);
    }
    for (const Allocation &buffer : buffersOf(input))
      if (buffer.origin == Origin::Argument ||
          globals.contains(program.globals[buffer.source].name))
        (buffer.origin == Origin::Argument
             ? input.arguments[buffer.source].cells
             : input.globalCells[program.globals[buffer.source].name]) =
            byPosition(buffer.cells.size(), [&](size_t) { return values.lane(buffer.scalar); });
    Trial trial = attempt(std::move(input), /*isFirstCall=*/rng.chance(0.3));
    if (isDefined(trial.run))
      trials.push_back(std::move(trial));
    else
      limited += trial.run.fault->kind == interpreter::FaultKind::Limit;
  }
  return trials;
}

Reference::Comparison Reference::compareEngines(const Trial &trial, const State &compiled) const {
  State interpreted = trial.start;
  interpreted.end = trial.run.fault ? End::Aborted : End::Returned;
  for (const Allocation &buffer : trial.run.allocations) {
    if (buffer.origin == Origin::Argument)
      interpreted.arguments[buffer.source].cells = cellsOf(buffer);
    else if (buffer.origin == Origin::Global)
      interpreted.globals[program.globals[buffer.source].name] = cellsOf(buffer);
  }
  return compare(trial, interpreted, compiled, /*withPrivate=*/true);
}

Reference::Comparison Reference::compareVersions(const Trial &trial, const State &own,
                                                 const State &other) const {
  return compare(trial, own, other, /*withPrivate=*/false);
}

Reference::Comparison Reference::compare(const Trial &trial, const State &own, const State &other,
                                         bool withPrivate) const {
  constexpr std::array kEnds = {"returns", "aborts", "crashes", "runs out of time or memory"};
  if (own.end != other.end)
    return {llvm::formatv("one {0} and the other {1}", kEnds[static_cast<size_t>(own.end)],
                          kEnds[static_cast<size_t>(other.end)])};
  Comparison result;
  for (const Allocation &buffer : trial.run.allocations) {
    bool isGlobal = buffer.origin == Origin::Global;
    if (!isGlobal && buffer.origin != Origin::Argument)
      continue;
    std::string name =
        isGlobal ? program.globals[buffer.source].name : "arg" + std::to_string(buffer.source);
    // A constant tensor is no global of the module. After a failed assertion only the events before
    // it count.
    if ((isGlobal && (!globals.contains(name) || (!withPrivate && !globals.at(name).isPublic))) ||
        (own.end == End::Aborted && !llvm::StringRef(name).starts_with(kWorldPrefix)))
      continue;
    auto bitsIn = [&](const State &state) -> const std::vector<uint64_t> & {
      return (isGlobal ? state.globals.at(name) : state.arguments[buffer.source].cells).bits;
    };
    for (auto [lane, a, b] : llvm::zip(buffer.cells, bitsIn(own), bitsIn(other))) {
      result.compared += lane.isDefined();
      if (isSame(buffer.scalar, a, b))
        continue;
      if (lane.isDefined() &&
          (!(lane.taint & Lane::kReorderable) || areFarApart(buffer.scalar, a, b)))
        return {llvm::formatv("{0}[{1}] is {2} and {3}", name, &lane - buffer.cells.data(),
                              kernel::formatLane(buffer.scalar, a),
                              kernel::formatLane(buffer.scalar, b))};
      result.isExcused = true;
    }
  }
  return result;
}

std::string describe(const State &start) {
  std::string text;
  llvm::raw_string_ostream out(text);
  auto list = [&](const llvm::Twine &name, const Cells &cells) {
    out << "// " << name << ":";
    for (uint64_t bits : cells.bits)
      out << " " << llvm::formatv("{0:x-}", bits);
    out << "\n";
  };
  for (auto [position, argument] : llvm::enumerate(start.arguments))
    list(llvm::formatv("arg{0} {1:$[ ]}", position, llvm::iterator_range(argument.layout)),
         argument.cells);
  for (const auto &[name, cells] : start.globals)
    if (!llvm::StringRef(name).starts_with(kWorldPrefix) || cells.bits.size() == 1)
      list(name, cells);
  return text;
}

generators::Policy broadPolicy() {
  generators::Policy policy;
  raiseWeights(policy, Feature::Steps, Feature::Staging, 0.15);
  // It takes the place of all the others.
  policy.setWeight(generators::Feature::LargeNests, 0.02);
  return policy;
}

generators::Policy loopStackPolicy() {
  generators::Policy policy;
  raiseWeights(policy, Feature::PlainNests, Feature::VectorSums, 0.3);
  // They come first, and leave little room for the rest.
  policy.setWeight(Feature::IndependentNests, 0.05);
  policy.setWeight(Feature::Streams, 0.05);
  return policy;
}

generators::Policy tensorPolicy() {
  generators::Policy policy;
  raiseWeights(policy, Feature::GenericOps, Feature::UnitDimensions, 0.3);
  policy.setWeight(Feature::Tensors, 1);
  return policy;
}

} // namespace nestfuzz::evidence
