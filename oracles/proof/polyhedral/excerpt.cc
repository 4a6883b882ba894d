// Finds the iterations and the cells that a failure needs.
#include "oracles/proof/polyhedral/excerpt.h"

#include "oracles/kernel/typed.h"

namespace nestfuzz::polyhedral {
namespace {

constexpr size_t kMaxWindowCells = 1'000'000;

/// The values that one coordinate takes.
std::vector<int64_t> valuesOf(const Set &cells, unsigned dimension) {
  Set line = call(isl_set_project_out, cells, isl_dim_set, dimension + 1,
                  dimensionsOf(cells) - dimension - 1);
  std::vector<int64_t> values;
  for (const Set &piece :
       piecesOf(coalesced(call(isl_set_project_out, line, isl_dim_set, 0, dimension)))) {
    Span span = spanOf(piece, 0);
    if (static_cast<double>(span.last) - static_cast<double>(span.first) >= kMaxWindowCells)
      throw GiveUp{"the needed cells are too many"};
    for (int64_t value = span.first; value <= span.last; ++value)
      values.push_back(value);
  }
  llvm::sort(values);
  values.erase(llvm::unique(values), values.end());
  return values;
}

Window windowOn(const Set &cells, size_t rank) {
  Window window;
  size_t count = 1;
  for (unsigned dimension = 0; dimension < rank; ++dimension) {
    const std::vector<int64_t> &touched =
        window.touched.emplace_back(cells ? valuesOf(cells, dimension) : std::vector<int64_t>());
    auto keepsApart = [&](int64_t size) {
      std::vector<bool> isTaken(size);
      return llvm::all_of(touched, [&](int64_t value) {
        auto slot = isTaken[llvm::mod(value, size)];
        return !slot && (slot = true);
      });
    };
    int64_t size = std::max<int64_t>(std::ssize(touched), 1);
    while (count * size <= kMaxWindowCells && !keepsApart(size))
      size += size / 4 + 1;
    count *= size;
    if (count > kMaxWindowCells)
      throw GiveUp{"the needed cells are too many"};
    window.sizes.push_back(size);
  }
  return window;
}

/// Whether only plain loads and stores of scalars reach memory, all of them from one function.
bool isPlain(const kernel::Program &program) {
  bool isPlain = program.functions.size() == 1 && program.entry().body.blocks.size() == 1 &&
                 llvm::all_of(program.types, [](const auto &type) { return type.lanes == 1; });
  kernel::walk(program.entry().body, [&](const kernel::Instruction &instruction) {
    using enum kernel::Opcode;
    isPlain &= !(instruction.is(kernel::kAccess) || instruction.is(kernel::kEffect) ||
                 instruction.is(kernel::kView) || instruction.opcode == Promise) ||
               llvm::is_contained({Load, Store, Alloc, Free}, instruction.opcode);
  });
  return isPlain;
}

/// Asks again with the cell's subscripts as further parameters, so that a failure names the cell.
void findDifferingCell(Obligations &obligations, const Set &sizes, Excerpt &excerpt) {
  Context &isl = obligations.symbols.isl;
  for (BufferId buffer = 0; buffer < obligations.symbols.buffers.size(); ++buffer) {
    NodeId a = obligations.original.model.outputs[buffer];
    unsigned rank = obligations.original.model.depthOf(a);
    Set named = atSizes(isl.universe(rank), sizes);
    for (unsigned index = 0; index < rank; ++index)
      named = named & equal(isl.coordinate(rank, index),
                            lifted(isl.parameter("cell" + std::to_string(index)), rank));
    // Only a cell that one of them writes can differ.
    Set written = call(isl_set_empty, call(isl_set_get_space, named.get()));
    for (const Model *model : {&obligations.original.model, &obligations.result.model})
      for (AccessId store : model->buffers[buffer].stores)
        written = written | call(isl_map_range, model->accesses[store].cells);
    written = written & named;
    auto onFailure = [&](const Set &failing) {
      Set cells = atSizes(written, failing);
      auto first = firstOf(call(isl_set_project_out, cells, isl_dim_param, 0,
                                call(isl_set_dim, cells.get(), isl_dim_param)));
      if (first)
        excerpt.cell = std::move(*first);
      return !first;
    };
    Matching matching(obligations.original, obligations.result, onFailure);
    matching.exactClaims = 2;
    matching.claim(a, obligations.result.model.outputs[buffer], identityOn(written));
    if (!matching.close()) {
      excerpt.buffer = buffer;
      return;
    }
  }
}

/// A racing read shows only in what is made of it, so this also picks a cell that is stored with
/// it.
void needHazard(const Hazard &hazard, const Obligations &obligations, const Set &sizes,
                Needs &needs, Excerpt &excerpt) {
  const Model &model = obligations.result.model;
  Set first = call(isl_set_lexmin, atSizes(hazard.instances, sizes));
  needs.needPlace(hazard.place, first);
  if (hazard.rival == kNone)
    return;
  unsigned depth = dimensionsOf(model.places[hazard.place].domain);
  needs.needPlace(model.accesses[hazard.rival].place,
                  call(isl_set_project_out, first, isl_dim_set, 0, depth));
  Set reader = call(isl_set_project_out, first, isl_dim_set, depth, dimensionsOf(first) - depth);
  if (model.accesses[hazard.access].stored != kNone)
    return;
  for (const Access &store : llvm::drop_begin(model.accesses, hazard.access)) {
    if (store.stored != kNone && store.place == hazard.place &&
        store.buffer < obligations.symbols.buffers.size()) {
      excerpt.buffer = store.buffer;
      excerpt.cell = firstOf(call(isl_set_apply, reader, store.cells)).value();
      return;
    }
  }
}

Excerpt findOrGiveUp(Obligations &obligations, const Set &sizes) {
  Context &isl = obligations.symbols.isl;
  Excerpt excerpt{&obligations};
  std::array subjects = {&obligations.original, &obligations.result};
  std::array needs = {Needs(*subjects[0], isl, sizes), Needs(*subjects[1], isl, sizes)};
  // A fault that is sure at these sizes comes first, and one of two stores needs no value.
  const Hazard *hazard = nullptr;
  for (const Failure &failure : obligations.failures)
    if (failure.hazard && failure.hazard->isCertain && !isEmpty(failure.sizes & sizes) &&
        (!hazard || (hazard->rival != kNone &&
                     obligations.result.model.accesses[hazard->access].stored == kNone)))
      hazard = &*failure.hazard;
  if (hazard)
    needHazard(*hazard, obligations, sizes, needs[1], excerpt);
  else
    findDifferingCell(obligations, sizes, excerpt);
  if (!hazard && excerpt.buffer == kNone)
    throw GiveUp{"no cell differs"};

  std::vector<Set> outerCells(obligations.symbols.buffers.size());
  for (auto [subject, need, part] : llvm::zip(subjects, needs, excerpt.parts)) {
    const Model &model = subject->model;
    if (excerpt.buffer != kNone) {
      Set cell = atSizes(isl.universe(excerpt.cell.size()), sizes);
      for (auto [index, subscript] : llvm::enumerate(excerpt.cell))
        cell = call(isl_set_fix_val, cell, isl_dim_set, index, isl.integer(subscript));
      need.needValue(model.outputs[excerpt.buffer], cell);
      outerCells[excerpt.buffer] = either(outerCells[excerpt.buffer], cell);
    }
    need.close();
    part.spans = need.spans;
    std::vector<Set> cells(model.buffers.size());
    for (const Access &access : model.accesses)
      if (access.instruction && !model.buffers[access.buffer].isVariable)
        cells[access.buffer] = either(cells[access.buffer], need.cellsOf(access));
    for (auto [id, buffer, touched] : llvm::enumerate(model.buffers, cells)) {
      if (id < outerCells.size())
        outerCells[id] = either(outerCells[id], touched);
      else if (buffer.allocation)
        part.windows[buffer.allocation] =
            windowOn(touched, kernel::Alloc{*buffer.allocation}.sizes().size());
    }
  }
  for (auto [outer, touched] : llvm::zip(obligations.symbols.buffers, outerCells))
    excerpt.windows.push_back(windowOn(touched, outer.type->shape.size()));
  return excerpt;
}

} // namespace

std::optional<Excerpt> Excerpt::find(Obligations &obligations, const Point &point) {
  auto isComputed = [](const Symbol &symbol) { return symbol.kind == Symbol::Kind::Computed; };
  auto hasPlainCells = [](const OuterBuffer &buffer) {
    return buffer.type->strides.empty() && buffer.type->offset == 0 &&
           (!buffer.global || buffer.global->initialCells.empty());
  };
  auto isMadeUp = [](const Loop &loop) { return !loop.instruction; };
  if (llvm::any_of(obligations.original.model.loops, isMadeUp) ||
      llvm::any_of(obligations.result.model.loops, isMadeUp) || !isPlain(obligations.before) ||
      !isPlain(obligations.after) || llvm::any_of(obligations.symbols.all, isComputed) ||
      !llvm::all_of(obligations.symbols.buffers, hasPlainCells))
    return std::nullopt;
  try {
    Set sizes = setOf(obligations.symbols.isl, point);
    if (!obligations.hasDefinedRunAt(sizes))
      return std::nullopt;
    Excerpt excerpt = findOrGiveUp(obligations, sizes);
    obligations.symbols.isl.requireNoFailure();
    return excerpt;
  } catch (const GiveUp &) {
    return std::nullopt;
  } catch (const IslFailure &) {
    return std::nullopt;
  }
}

} // namespace nestfuzz::polyhedral
