#include "oracles/proof/equivalence/encoder.h"

namespace nestfuzz::equivalence {

View Encoder::allocate(std::string name, const kernel::Type &type, smt::Layout layout) {
  auto isNegative = [](int64_t claim) { return claim < 0 && claim != kernel::kDynamic; };
  if (isNegative(type.offset) || llvm::any_of(type.strides, isNegative))
    throw GiveUp{"a buffer has a negative stride or offset"};
  problem.spend(4);
  behaviour.buffers.push_back({std::move(name), type.scalar, type.lanes, layout.extent(terms)});
  behaviour.buffers.back().start = layout.offset;
  behaviour.buffers.back().alignment = type.elementBytes();
  return {.buffer = static_cast<BufferId>(behaviour.buffers.size() - 1),
          .layout = std::move(layout)};
}

smt::Layout Encoder::staticLayoutOf(const kernel::Type &type) {
  TermList sizes;
  for (int64_t size : type.shape)
    sizes.push_back(terms.constant(size));
  return smt::Layout::fresh(terms, type, sizes);
}

void Encoder::forEachView(const Value &memref, llvm::function_ref<void(const View &)> visit) {
  for (const View &view : memref.views)
    under(view.when, [&] {
      fail(view.isPoison);
      visit(view);
    });
}

Lanes Encoder::gather(const Value &memref, size_t count,
                      llvm::function_ref<Lanes(const View &)> visit) {
  std::optional<Lanes> gathered;
  forEachView(memref, [&](const View &view) {
    gathered = gathered ? choose(terms, view.when, visit(view), *gathered) : visit(view);
  });
  return gathered ? std::move(*gathered) : Lanes(count, {terms.zero});
}

Term Encoder::locate(const View &view, llvm::ArrayRef<Term> subscripts) {
  for (auto [subscript, size] : llvm::zip(subscripts, view.layout.sizes))
    fail(!terms.indexes(subscript, size));
  return view.layout.addressOf(terms, subscripts);
}

uint32_t Encoder::lanesPerElementOf(const View &view) {
  return view.regroupedLanes != 0 ? view.regroupedLanes : bufferOf(view).lanesPerElement;
}

Term Encoder::reach(const View &view, Term element) {
  const Buffer &buffer = bufferOf(view);
  problem.spend(buffer.lanesPerElement);
  fail(buffer.isFreed);
  if (view.isInside != Term::True)
    fail(terms.both(!view.isInside, !terms.indexes(element, buffer.extent)));
  return terms.scale(element, lanesPerElementOf(view));
}

Lanes Encoder::read(const View &view, Term element) {
  Term first = reach(view, element);
  Lanes value(lanesPerElementOf(view), {terms.zero});
  for (auto [position, lane] : llvm::enumerate(value)) {
    if (guard == Term::False)
      break;
    Term address = terms.add(first, position);
    noteForSummaries(view.buffer, address, /*isWrite=*/false);
    lane = bufferOf(view).contents.read(problem, address);
    Term races = ordering.access(guard, view.buffer, address, /*isWrite=*/false);
    if (isOriginal())
      fail(races);
    else if (Term happens = terms.both(guard, races);
             !behaviour.excluded.contains(happens) && !behaviour.excluded.contains(races))
      lane.isPoison = terms.either(lane.isPoison, happens);
  }
  return value;
}

/// In the result, a write that races with an earlier read only poisons that read. Taking it as a
/// fault can lose a proof, but cannot make a false one.
void Encoder::checkWrite(BufferId buffer, Term address) {
  size_t faults = behaviour.undefinedIf.size();
  fail(ordering.access(guard, buffer, address, /*isWrite=*/true));
  behaviour.isPessimistic |= !isOriginal() && behaviour.undefinedIf.size() > faults;
}

void Encoder::write(const View &view, Term element, const Lanes &value) {
  Term first = reach(view, element);
  if (bufferOf(view).isConstant)
    fail(Term::True);
  for (auto [position, lane] : llvm::enumerate(value)) {
    if (guard == Term::False)
      break;
    Term address = terms.add(first, position);
    noteForSummaries(view.buffer, address, /*isWrite=*/true);
    bufferOf(view).contents.write(problem, guard, address, lane);
    checkWrite(view.buffer, address);
  }
}

void Encoder::release(BufferId buffer) {
  if (!openSummaries.empty() && buffer < openSummaries.back().firstLocal)
    throw GiveUp{"a loop frees a buffer from outside it"};
  checkWrite(buffer, kEveryCell);
  behaviour.buffers[buffer].isFreed = terms.either(behaviour.buffers[buffer].isFreed, guard);
}

void Encoder::runAlloc(const Instruction &instruction) {
  const kernel::Type &type = typeOf(instruction.results[0]);
  View view =
      allocate(nextName("fresh"), type,
               smt::Layout::fresh(terms, type, indices(kernel::Alloc{instruction}.sizes())));
  fail(!view.layout.hasValidSizes(terms));
  Buffer &buffer = bufferOf(view);
  buffer.contents = uninitialised(buffer.name, type.scalar);
  buffer.alignment = std::max(buffer.alignment, kernel::Alloc{instruction}.alignment());
  buffer.canBeFreed = !instruction.has(kernel::kStack);
  if (!buffer.canBeFreed)
    stack.emplace_back(view.buffer, guard);
  frame[instruction.results[0]].views = {view};
  performAfterTokens(instruction, 0, [&] {
    if (instruction.has(kernel::kAsync))
      under(!view.layout.isEmpty(terms), [&] { checkWrite(view.buffer, kEveryCell); });
  });
}

void Encoder::runFree(const Instruction &instruction) {
  const Value &memref = frame[instruction.operands[0]];
  forEachView(memref, [&](const View &view) {
    fail(bufferOf(view).canBeFreed ? bufferOf(view).isFreed : Term::True);
    fail(terms.both(!terms.equal(view.layout.offset, terms.zero),
                    !terms.equal(view.layout.offset, bufferOf(view).start)));
  });
  performAfterTokens(instruction, 1,
                     [&] { forEachView(memref, [&](const View &view) { release(view.buffer); }); });
}

/// A cell holds a memref as its position in `storedViews`.
void Encoder::runViewAccess(const Instruction &instruction, llvm::ArrayRef<Term> subscripts) {
  if (plan.summariseAbove)
    throw GiveUp{"a memref is kept in memory"};
  kernel::Access access{instruction};
  const Value &table = frame[access.memref()];
  if (access.isStore()) {
    Lane position{terms.zero};
    for (const View &view : frame[access.value()].views) {
      position.value =
          terms.ifThenElse(view.when, terms.constant(storedViews.size()), position.value);
      storedViews.emplace_back(view, &typeOf(access.value()));
    }
    return forEachView(
        table, [&](const View &view) { write(view, locate(view, subscripts), {position}); });
  }
  Lane position = gather(table, 1, [&](const View &view) {
                    return Lanes{read(view, locate(view, subscripts)).front()};
                  }).front();
  Value loaded;
  Term isStored = Term::False;
  for (auto [index, stored] : llvm::enumerate(storedViews)) {
    Term isThis = terms.equal(position.value, terms.constant(index));
    if (isThis == Term::False || stored.second != &typeOf(access.value()))
      continue;
    loaded.views.emplace_back(stored.first).when = isThis;
    isStored = terms.either(isStored, isThis);
  }
  fail(terms.either(!isStored, terms.either(position.isUninitialised, position.isPoison)),
       Fault::Unsupported);
  frame[access.value()] = std::move(loaded);
}

void Encoder::runAccess(const Instruction &instruction) {
  kernel::Access access{instruction};
  const Value &memref = frame[access.memref()];
  TermList subscripts = indices(access.subscripts());
  if (instruction.has(kernel::kAtomic) && ordering.isInParallel())
    throw GiveUp{"an atomic op is in a parallel loop"};
  if (typeOf(access.memref()).holdsViews)
    return runViewAccess(instruction, subscripts);
  if (access.isStore())
    return forEachView(memref, [&](const View &view) {
      write(view, locate(view, subscripts), lanes(access.value()));
    });
  ValueId result = instruction.results[0];
  lanes(result) = gather(memref, typeOf(result).lanes,
                         [&](const View &view) { return read(view, locate(view, subscripts)); });
}

void Encoder::runVectorAccess(const Instruction &instruction) {
  kernel::Access access{instruction};
  bool isLoad = !access.isStore();
  const kernel::Type &type = typeOf(access.value());
  const Lanes &operand = lanes(isLoad ? access.padding() : access.value());
  TermList first = indices(access.subscripts());
  Lanes loaded = gather(frame[instruction.operands[0]], type.lanes, [&](const View &view) {
    Lanes value(type.lanes, operand.front());
    for (uint32_t lane = 0; lane < type.lanes; ++lane) {
      Term isActive = Term::True;
      if (access.mask())
        isActive = smt::truthOfLane(terms, decide(lanes(*access.mask())[lane]));
      TermList at = first;
      int64_t rest = lane;
      for (size_t axis = type.shape.size(); axis-- > 0; rest /= type.shape[axis]) {
        int64_t dimension = access.dimensionOf(axis);
        if (dimension < 0)
          continue;
        at[dimension] = terms.add(at[dimension], rest % type.shape[axis]);
        if (access.pads(axis, rest % type.shape[axis]))
          isActive = terms.both(isActive, terms.less(at[dimension], view.layout.sizes[dimension]));
      }
      under(isActive, [&] {
        if (isLoad)
          value[lane] = choose(terms, isActive, read(view, locate(view, at)).front(), value[lane]);
        else
          write(view, locate(view, at), {operand[lane]});
      });
    }
    return value;
  });
  if (isLoad)
    lanes(instruction.results[0]) = std::move(loaded);
}

} // namespace nestfuzz::equivalence
