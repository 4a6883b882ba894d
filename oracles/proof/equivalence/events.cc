// Opaque events, and the observation of values.
#include "oracles/proof/equivalence/encoder.h"

#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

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

Term Encoder::identityOf(const Value &memref) {
  auto identity = [&](const View &view) {
    const Buffer &buffer = bufferOf(view);
    Integer hash = llvm::xxh3_64bits(buffer.name) >> 2;
    return Lanes{{terms.constant(buffer.isObservable ? -1 - hash : Integer{view.buffer})}};
  };
  return gather(memref, 1, identity).front().value;
}

void Encoder::addEvent(Event event) {
  event.when = terms.both(guard, behaviour.isAlive);
  event.inParallel = ordering.isInParallel();
  eventCount = terms.add(eventCount, terms.ifThenElse(event.when, terms.one, terms.zero));
  behaviour.events.push_back(std::move(event));
}

Lanes Encoder::invent(const kernel::Type &type, Term digest, Term position) {
  smt::Symbol invented = problem.function(
      "invent." + llvm::Twine(static_cast<unsigned>(type.scalar.kind)), type.scalar.width);
  Lanes value(type.lanes, {terms.zero});
  for (auto [index, lane] : llvm::enumerate(value))
    lane.value = terms.apply(invented, digest, terms.add(terms.scale(position, type.lanes), index));
  return value;
}

void Encoder::scribble(const View &view, const kernel::Type &type, Term digest) {
  for (const auto &[when, subscripts] : elementsOf(view.layout.sizes))
    under(when, [&] {
      write(view, view.layout.addressOf(terms, subscripts),
            invent(type, digest, view.layout.positionOf(terms, subscripts)));
    });
}

void Encoder::runOpaque(const Instruction &instruction) {
  // Events are compared in order, so that those with the same place act alike.
  std::string scope = openSummaries.empty() ? "" : std::to_string(openSummaries.back().index);
  Term digest = terms.apply(problem.function("event." + scope, 64), eventCount, terms.zero);
  auto mix = [&](size_t salt) {
    return terms.apply(problem.function("mix", 64), digest, terms.constant(salt));
  };
  {
    llvm::SaveAndRestore inEvent(ordering.isInEvent, true);
    Event event{program.eventNames[kernel::Reference{instruction}.index()]};
    for (ValueId operand : instruction.operands)
      event.operands.push_back(observe(frame[operand], typeOf(operand)));
    addEvent(std::move(event));
    for (auto [position, operand] : llvm::enumerate(instruction.operands))
      forEachView(frame[operand], [&](const View &view) {
        if (!bufferOf(view).isConstant)
          under(problem.eventsWrite, [&] { scribble(view, typeOf(operand), mix(position + 2)); });
      });
  }
  for (ValueId result : instruction.results) {
    digest = mix(1);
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
