#include "oracles/proof/equivalence/encoder.h"

namespace nestfuzz::equivalence {

Term Encoder::useTag(const View &view, llvm::ArrayRef<Term> subscripts) {
  Term tag = reach(view, locate(view, subscripts));
  if (guard == Term::False)
    return tag;
  noteForSummaries(view.buffer, tag, /*isWrite=*/true);
  // A tag's contents are opaque, so nothing may be held against them. The result writes it too,
  // unchanged, so that both have the same list of writes.
  Contents &contents = bufferOf(view).contents;
  Lane lane = contents.read(problem, tag);
  if (isOriginal())
    lane.isUninitialised = terms.either(lane.isUninitialised, guard);
  contents.write(problem, Term::True, tag, lane);
  fail(ordering.useTag(guard, view.buffer, tag), Fault::Unsupported);
  std::erase_if(dmas,
                [&](const Dma &dma) { return ordering.isPending(dma.transfer) == Term::False; });
  problem.spend(dmas.size());
  return tag;
}

Term Encoder::isOnTag(const Dma &dma, const View &view, Term tag) {
  return dma.tagBuffer == view.buffer ? terms.both(dma.when, terms.equal(dma.tag, tag))
                                      : Term::False;
}

Term Encoder::dmaElement(const View &view, llvm::ArrayRef<Term> first, Term distance) {
  Term element = terms.add(locate(view, first), distance);
  Term position = terms.add(view.layout.positionOf(terms, first), distance);
  fail(!terms.indexes(position, view.layout.elementCount(terms)));
  if (!view.layout.isDense(terms))
    fail(!terms.equal(element, view.layout.addressAt(terms, position)), Fault::Unsupported);
  return element;
}

void Encoder::runDmaStart(const Instruction &instruction) {
  const kernel::Type &from = typeOf(instruction.operands[0]);
  const kernel::Type &to = typeOf(instruction.operands[1]);
  kernel::Dma start{instruction};
  TermList sourceFirst = indices(start.subscripts(0));
  TermList destinationFirst = indices(start.subscripts(1));
  TermList tagSubscripts = indices(start.subscripts(2));
  TermList numbers = indices(start.amounts());
  Term count = numbers[0];
  bool isStrided = numbers.size() > 1;
  bool gathers = isStrided && from.memorySpace < to.memorySpace;
  bool scatters = isStrided && from.memorySpace > to.memorySpace;
  if (from.scalar != to.scalar || from.lanes != to.lanes ||
      (isStrided &&
       (gathers == scatters || std::min(from.memorySpace, to.memorySpace) == kernel::kDynamic)))
    return fail(Term::True, Fault::Unsupported);
  fail(terms.less(count, terms.zero));
  if (isStrided) {
    fail(terms.less(numbers[2], terms.one));
    fail(!terms.equal(terms.mod(count, numbers[2]), terms.zero));
  }
  if (scatters) {
    Term gap = terms.max(numbers[1], terms.scale(numbers[1], -1));
    fail(terms.both(terms.less(numbers[2], count), terms.less(gap, numbers[2])));
  }
  auto distanceOf = [&](Term moved, bool strides) {
    return strides ? terms.add(terms.multiply(terms.floorDiv(moved, numbers[2]), numbers[1]),
                               terms.mod(moved, numbers[2]))
                   : moved;
  };

  std::vector<Dma> started;
  forEachView(frame[instruction.operands[2]], [&](const View &view) {
    Term tag = useTag(view, tagSubscripts);
    for (const Dma &dma : dmas)
      fail(terms.both(terms.both(guard, ordering.isPending(dma.transfer)), isOnTag(dma, view, tag)),
           Fault::Unsupported);
    started.push_back({0, view.when, view.buffer, tag, count});
  });
  Transfers transfer;
  perform(instruction, transfer, [&] {
    forEachView(frame[instruction.operands[0]], [&](const View &source) {
      forEachView(frame[instruction.operands[1]], [&](const View &destination) {
        std::vector<Move> moves;
        unroll(tripsOf(terms.zero, {count}, terms.one), [&](Term moved, Term exists) {
          moves.push_back({exists, dmaElement(source, sourceFirst, distanceOf(moved, gathers)),
                           dmaElement(destination, destinationFirst, distanceOf(moved, scatters))});
        });
        moveElements(source, destination, moves);
      });
    });
  });
  for (Dma &dma : started) {
    dma.transfer = transfer.begin()->first;
    dmas.push_back(dma);
  }
}

void Encoder::runDmaWait(const Instruction &instruction) {
  TermList subscripts = indices(kernel::Dma{instruction}.subscripts(0));
  Term count = indices(kernel::Dma{instruction}.amounts()).front();
  forEachView(frame[instruction.operands[0]], [&](const View &view) {
    Term tag = useTag(view, subscripts);
    Term isAwaited = Term::False;
    Transfers awaited;
    for (const Dma &dma : dmas) {
      Term isOn = isOnTag(dma, view, tag);
      Term matches = terms.both(ordering.isPending(dma.transfer), isOn);
      fail(terms.both(matches, !terms.equal(dma.count, count)));
      isAwaited = terms.either(isAwaited, matches);
      join(terms, awaited, {{dma.transfer, isOn}});
    }
    fail(!isAwaited);
    await(awaited);
  });
}

} // namespace nestfuzz::equivalence
