// Opaque events, and the observation of values.
#include "oracles/proof/equivalence/encoder.h"

namespace nestfuzz::equivalence {

Observed Encoder::observe(const Value &value, const kernel::Type &type) {
  Observed observed{type.scalar};
  if (type.kind != kernel::TypeKind::MemRef) {
    observed.elements.emplace_back();
    observed.lanes.push_back(value.lanes);
    return observed;
  }
  for (size_t dimension = 0; dimension < type.shape.size(); ++dimension) {
    auto sizeOf = [&](const View &view) { return Lanes{{view.layout.sizes[dimension]}}; };
    observed.sizes.push_back(gather(value, 1, sizeOf).front().value);
  }
  observed.elements = elementsOf(observed.sizes);
  for (const auto &[when, subscripts] : observed.elements) {
    Lanes &cells = observed.lanes.emplace_back(type.lanes, Lane{terms.zero});
    under(when, [&] {
      cells = gather(value, type.lanes, [&](const View &view) {
        return read(view, view.layout.addressOf(terms, subscripts));
      });
    });
  }
  return observed;
}

/// An unknown function of many arguments, as a chain of functions of two.
Lane Encoder::digestOf(const Event &event) {
  Lane digest{problem.variable("event." + event.name, smt::Range::ofWidth(64))};
  smt::Symbol mixSize = problem.function("mix.64", 64);
  for (const Observed &operand : event.operands) {
    smt::Symbol mix = problem.function("mix." + llvm::Twine(unsigned{operand.scalar.width}), 64);
    for (Term size : operand.sizes)
      digest.value = terms.apply(mixSize, digest.value, size);
    for (auto [element, cells] : llvm::zip(operand.elements, operand.lanes)) {
      Lane next = digest;
      for (const Lane &cell : cells) {
        next.value = terms.apply(mix, next.value, cell.value);
        spreadTaint(terms, next, cell);
      }
      digest = choose(terms, element.when, next, digest);
    }
  }
  return digest;
}

Lanes Encoder::invent(const kernel::Type &type, const Lane &digest, Term position) {
  smt::Symbol invented = problem.function(
      "invent." + llvm::Twine(static_cast<unsigned>(type.scalar.kind)), type.scalar.width);
  Lanes value(type.lanes, digest);
  for (auto [index, lane] : llvm::enumerate(value))
    lane.value =
        terms.apply(invented, digest.value, terms.add(terms.scale(position, type.lanes), index));
  return value;
}

void Encoder::scribble(const View &view, const kernel::Type &type, const Lane &digest) {
  for (const auto &[when, subscripts] : elementsOf(view.layout.sizes))
    under(when, [&] {
      write(view, view.layout.addressOf(terms, subscripts),
            invent(type, digest, view.layout.positionOf(terms, subscripts)));
    });
}

void Encoder::runOpaque(const Instruction &instruction) {
  Event event{program.eventNames[kernel::Reference{instruction}.index()], guard};
  for (ValueId operand : instruction.operands)
    event.operands.push_back(observe(frame[operand], typeOf(operand)));
  Lane digest = digestOf(event);
  behaviour.events.push_back(std::move(event));
  for (ValueId operand : instruction.operands)
    forEachView(frame[operand], [&](const View &view) {
      if (!bufferOf(view).isConstant)
        under(problem.eventsWrite, [&] { scribble(view, typeOf(operand), digest); });
    });
  for (ValueId result : instruction.results) {
    digest.value = terms.apply(problem.function("mix.64", 64), digest.value, terms.one);
    const kernel::Type &type = typeOf(result);
    if (type.kind == kernel::TypeKind::Lanes) {
      lanes(result) = invent(type, digest, terms.zero);
      continue;
    }
    if (type.kind == kernel::TypeKind::Token || llvm::is_contained(type.shape, kernel::kDynamic) ||
        llvm::is_contained(type.strides, kernel::kDynamic) || type.offset == kernel::kDynamic)
      throw GiveUp{"an opaque op gives a token or a memref of unknown shape"};
    View view = allocate(nextName("fresh"), type, staticLayoutOf(type));
    bufferOf(view).contents = Contents([&terms = terms](Term) { return Lane{terms.zero}; });
    bufferOf(view).canBeFreed = true;
    scribble(view, type, digest);
    frame[result].views = {view};
  }
}

} // namespace nestfuzz::equivalence
