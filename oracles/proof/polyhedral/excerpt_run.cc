// Cuts both programs down to an excerpt, and runs them.
#include "oracles/kernel/typed.h"
#include "oracles/proof/polyhedral/excerpt.h"
#include "oracles/refinement/trace_oracle.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

namespace nestfuzz::polyhedral {
namespace {

using kernel::AffineExpr;
using kernel::AffineKind;
using kernel::Instruction;
using kernel::Opcode;
using kernel::ValueId;

/// The same sizes on a single cell. It still answers for sizes and bounds.
void hollowOut(kernel::Type &type) {
  type.strides.assign(type.shape.size(), 0);
  type.offset = 0;
}

/// The window of each argument and global is a further argument.
class Cutter {
public:
  Cutter(const kernel::Program &whole, const Excerpt &excerpt, const Excerpt::Part &part)
      : program(whole), whole(whole), excerpt(excerpt), part(part), function(program.functions[0]) {
    const std::vector<OuterBuffer> &buffers = excerpt.obligations->symbols.buffers;
    for (auto [buffer, window] : llvm::zip(buffers, excerpt.windows)) {
      outer.push_back({addWindow(*buffer.type, window), &window});
      function.body.blocks[0].arguments.push_back(outer.back().value);
      if (!buffer.global)
        standIn(function.arguments()[buffer.position], outer.back());
    }
    for (kernel::Global &global : program.globals)
      hollowOut(global.type);
    cut(whole.entry().body, function.body);
    finish(function.body.blocks[0].instructions);
  }

  kernel::Program program;

private:
  struct Substitute {
    ValueId value;
    const Window *window;
  };

  ValueId addValue(kernel::Type type) {
    function.valueTypes.push_back(program.types.size());
    program.types.push_back(std::move(type));
    return function.valueTypes.size() - 1;
  }

  ValueId addWindow(const kernel::Type &type, const Window &window) {
    return addValue({.kind = kernel::TypeKind::MemRef,
                     .scalar = type.scalar,
                     .shape = {window.sizes.begin(), window.sizes.end()}});
  }

  ValueId addScalarFor(ValueId memref) {
    return addValue({.scalar = program.typeOf(function, memref).scalar});
  }

  void standIn(ValueId memref, Substitute substitute) {
    substitutes[memref] = substitute;
    kernel::Type type = program.typeOf(function, memref);
    hollowOut(type);
    function.valueTypes[memref] = program.types.size();
    program.types.push_back(std::move(type));
  }

  static void redirect(Instruction &access, Substitute substitute) {
    access.operands[0] = substitute.value;
    for (auto [subscript, size] : llvm::zip(access.exprs, substitute.window->sizes))
      subscript = AffineExpr::binary(AffineKind::Mod, subscript, AffineExpr::constant(size));
  }

  void clamp(const Instruction &original, Instruction &loop) const {
    loop.exprs.clear();
    loop.ints.clear();
    for (unsigned dimension = 0; dimension < kernel::Loop{original}.dimensions(); ++dimension) {
      kernel::LoopBounds bounds = kernel::Loop{original}.bounds(dimension);
      auto found = part.spans.find({&original, dimension});
      bool runs = found != part.spans.end(),
           startsLater = runs && canStartLater(original, dimension);
      llvm::append_range(loop.exprs, bounds.lower);
      if (startsLater) {
        // The least value in the span that is whole steps from the start.
        AffineExpr first = AffineExpr::constant(found->second.first);
        auto minus = [](const AffineExpr &a, const AffineExpr &b) {
          return AffineExpr::binary(
              AffineKind::Add, a, AffineExpr::binary(AffineKind::Mul, b, AffineExpr::constant(-1)));
        };
        loop.exprs.push_back(AffineExpr::binary(
            AffineKind::Add, first,
            AffineExpr::binary(AffineKind::Mod, minus(bounds.lower[0], first), bounds.step)));
      }
      llvm::append_range(loop.exprs, bounds.upper);
      loop.exprs.push_back(AffineExpr::constant(runs ? found->second.last + 1 : INT64_MIN));
      loop.exprs.push_back(bounds.step);
      loop.ints.push_back(std::ssize(bounds.lower) + (startsLater ? 1 : 0));
      loop.ints.push_back(std::ssize(bounds.upper) + 1);
    }
  }

  void cut(const Instruction &original, Instruction copy, std::vector<Instruction> &into) {
    if (copy.is(kernel::kLoop)) {
      clamp(original, copy);
    } else if (copy.opcode == Opcode::Global) {
      const kernel::Global &global = whole.globals[kernel::Reference{copy}.index()];
      standIn(copy.results[0], outer[excerpt.obligations->symbols.bufferOf(global)]);
    } else if (copy.opcode == Opcode::Alloc && part.windows.contains(&original)) {
      const Window &window = part.windows.at(&original);
      Instruction &small = into.emplace_back(copy);
      small.results = {addWindow(whole.typeOf(whole.entry(), copy.results[0]), window)};
      for (auto [expr, size] : llvm::zip(small.exprs, window.sizes))
        expr = AffineExpr::constant(size);
      standIn(copy.results[0], {small.results[0], &window});
    } else if (copy.is(kernel::kAccess) && substitutes.contains(copy.operands[0])) {
      into.push_back({.opcode = Opcode::Load,
                      .op = copy.op,
                      .operands = {copy.operands[0]},
                      .results = {addScalarFor(copy.operands[0])},
                      .exprs = copy.exprs});
      redirect(copy, substitutes[copy.operands[0]]);
    }
    for (auto [from, to] : llvm::zip(original.regions, copy.regions))
      cut(from, to);
    into.push_back(std::move(copy));
  }

  void cut(const kernel::Region &original, kernel::Region &region) {
    for (auto [from, block] : llvm::zip(original.blocks, region.blocks))
      for (auto [instruction, copy] :
           llvm::zip(from.instructions, std::exchange(block.instructions, {})))
        cut(instruction, std::move(copy), block.instructions);
  }

  /// Only the chosen cell has had all its iterations, so all else is wiped.
  void finish(std::vector<Instruction> &body) {
    Instruction end = std::move(body.back());
    body.pop_back();
    end.operands.clear();
    function.resultTypes.clear();
    Instruction load{.opcode = Opcode::Load, .op = end.op, .operands = {0}};
    if (excerpt.buffer != kNone) {
      for (int64_t subscript : excerpt.cell)
        load.exprs.push_back(AffineExpr::constant(subscript));
      load.results = {addScalarFor(outer[excerpt.buffer].value)};
      redirect(load, outer[excerpt.buffer]);
      body.push_back(load);
    }
    for (const Substitute &window : outer) {
      ValueId zero = addScalarFor(window.value);
      body.push_back({.opcode = Opcode::Constant, .op = end.op, .results = {zero}, .ints = {0}});
      body.push_back({.opcode = Opcode::Fill, .op = end.op, .operands = {window.value, zero}});
    }
    if (excerpt.buffer != kNone)
      body.push_back({.opcode = Opcode::Store,
                      .op = end.op,
                      .operands = {load.operands[0], load.results[0]},
                      .exprs = load.exprs});
    body.push_back(std::move(end));
  }

  const kernel::Program &whole;
  const Excerpt &excerpt;
  const Excerpt::Part &part;
  kernel::Function &function;
  std::vector<Substitute> outer;
  llvm::DenseMap<ValueId, Substitute> substitutes;
};

/// Visits each touched cell, with its positions in the window and in the buffer.
void forEachCell(const Window &window, llvm::ArrayRef<int64_t> shape, size_t dimension,
                 int64_t inWindow, uint64_t inBuffer,
                 llvm::function_ref<void(int64_t, uint64_t)> visit) {
  if (dimension == shape.size())
    return visit(inWindow, inBuffer);
  for (int64_t subscript : window.touched[dimension])
    forEachCell(window, shape, dimension + 1,
                inWindow * window.sizes[dimension] + llvm::mod(subscript, window.sizes[dimension]),
                inBuffer * shape[dimension] + subscript, visit);
}

std::string nameOf(const OuterBuffer &buffer) {
  return buffer.global ? "@" + buffer.global->name : "%arg" + std::to_string(buffer.position);
}

/// The whole run's name for a cell of a window, such as `%arg5[0, 1]`.
std::string renamed(const Excerpt &excerpt, llvm::StringRef cell) {
  size_t position = 0, arguments = excerpt.obligations->before.entry().arguments().size();
  llvm::StringRef rest = cell;
  if (!rest.consume_front("%arg") || rest.consumeInteger(10, position) || position < arguments)
    return cell.take_until([](char letter) { return letter == '['; }).str();
  const Window &window = excerpt.windows[position - arguments];
  std::vector<int64_t> subscripts;
  for (auto [size, touched] : llvm::zip(window.sizes, window.touched)) {
    int64_t slot = 0;
    (rest = rest.ltrim("[, ")).consumeInteger(10, slot);
    for (int64_t subscript : touched)
      if (llvm::mod(subscript, size) == slot)
        subscripts.push_back(subscript);
  }
  return llvm::formatv("{0}[{1}]",
                       nameOf(excerpt.obligations->symbols.buffers[position - arguments]),
                       llvm::iterator_range(subscripts));
}

} // namespace

std::optional<Verdict> Excerpt::judge(const kernel::Input &input,
                                      const interpreter::Limits &limits) const {
  kernel::Input cutInput = input;
  for (auto [outer, window] : llvm::zip(obligations->symbols.buffers, windows)) {
    kernel::ArgumentInput &argument = cutInput.arguments.emplace_back();
    argument.sizes = window.sizes;
    uint64_t seed = kernel::mix(input.seed, outer.global ? llvm::xxh3_64bits(outer.global->name)
                                                         : outer.position);
    llvm::ArrayRef<int64_t> shape = outer.type->shape;
    if (!outer.global)
      shape = input.arguments[outer.position].sizes;
    forEachCell(window, shape, 0, 0, 0, [&](int64_t inWindow, uint64_t inBuffer) {
      argument.cells[inWindow] =
          kernel::fillLane(input.fill, outer.type->scalar, kernel::mix(seed, inBuffer));
    });
  }
  Verdict verdict =
      checkTracesOn(Cutter(obligations->before, *this, parts[0]).program,
                    Cutter(obligations->after, *this, parts[1]).program, cutInput, limits);
  // Iterations that nothing needs work on wrong data, which may steer a branch or a division.
  bool isSure = verdict.kind == FindingKind::WrongResult || obligations->result.model.traps.empty();
  if (!verdict.isFinding() || !isSure)
    return std::nullopt;
  if (std::optional<llvm::StringRef> named = verdict.witness.getString("cell")) {
    std::string name = renamed(*this, *named);
    if (size_t start = verdict.message.find(*named); start != std::string::npos)
      verdict.message.replace(start, named->size(), name);
    verdict.witness["cell"] = name;
  }
  for (auto &[key, value] : describeInput(obligations->before, input))
    verdict.witness[key] = std::move(value);
  verdict.witness.erase("cells");
  verdict.input = input;
  // They name the cells of windows.
  verdict.notes.clear();
  verdict.tried = " on the iterations and cells that it needs";
  return verdict;
}

} // namespace nestfuzz::polyhedral
