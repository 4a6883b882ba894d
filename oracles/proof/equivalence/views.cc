#include "oracles/proof/equivalence/encoder.h"

#include "llvm/Support/SaveAndRestore.h"

namespace nestfuzz::equivalence {

/// Views are pure, so a pass may make a bad one early as long as nothing goes through it.
void Encoder::deriveView(const Instruction &instruction, llvm::ArrayRef<Term> values, View &view) {
  if (instruction.opcode == Opcode::Subview) {
    Term isOutside = terms.both(!view.isPoison, !view.layout.holdsSlice(terms, values));
    if (isOriginal())
      fail(isOutside);
    // Where the original has the same slice, both then have the same terms.
    else if (!behaviour.excluded.contains(terms.both(guard, isOutside)))
      view.isPoison = terms.either(view.isPoison, isOutside);
    view.layout = view.layout.slice(terms, values, kernel::Derivation{instruction}.kept());
    return;
  }
  if (instruction.opcode == Opcode::Regroup) {
    if (view.isInside != Term::True)
      throw GiveUp{"a reinterpreted memref is cast to other elements"};
    view.layout = staticLayoutOf(typeOf(instruction.results[0]));
    view.regroupedLanes = typeOf(instruction.results[0]).lanes;
    return;
  }
  if (instruction.opcode == Opcode::Reinterpret) {
    view.layout = smt::Layout::reinterpreted(values);
    view.isInside = Term::False;
    view.isPoison = terms.either(view.isPoison, !view.layout.hasValidSizes(terms));
  }
  const kernel::Type &type = typeOf(instruction.results[0]);
  Term isFalse = !view.layout.fits(terms, type);
  if (isOriginal())
    behaviour.falseClaims.insert(isFalse);
  else if (isFalse == Term::True || !original->falseClaims.contains(isFalse))
    isFalse = !view.layout.fits(terms, type, /*freesUnitStrides=*/true);
  view.isPoison = terms.either(view.isPoison, isFalse);
}

void Encoder::runView(const Instruction &instruction) {
  kernel::Derivation derivation{instruction};
  TermList values;
  Term isPoison = Term::False;
  for (const kernel::AffineExpr &field : derivation.fields()) {
    Lane lane = evaluate(field);
    fail(terms.both(lane.isUninitialised, !lane.isPoison));
    isPoison = terms.either(isPoison, lane.isPoison);
    values.push_back(lane.value);
  }
  llvm::SmallVector<View, 0> derived;
  for (View view : frame[derivation.source()].views) {
    view.isPoison = terms.either(view.isPoison, isPoison);
    under(view.when, [&] { deriveView(instruction, values, derived.emplace_back(view)); });
  }
  frame[instruction.results[0]].views = std::move(derived);
}

Term Encoder::addressOf(const View &view, bool mayBeCompared) {
  constexpr smt::Range kMultiples = {0, 1 << 24};
  const Buffer &buffer = bufferOf(view);
  Term address =
      terms.scale(problem.variable(buffer.name + ".address", kMultiples), buffer.alignment);
  if (!mayBeCompared || !addresses.emplace(view.buffer, address).second)
    return address;
  // No run has two live buffers at one address.
  llvm::SaveAndRestore everywhere(guard, Term::True);
  for (auto [other, taken] : addresses)
    if (other != view.buffer)
      fail(terms.both(terms.equal(address, taken),
                      terms.both(!buffer.isFreed, !behaviour.buffers[other].isFreed)),
           Fault::Overflow);
  return address;
}

void Encoder::runDescribe(const Instruction &instruction) {
  kernel::Describe describe{instruction};
  Term dimension = indices(describe.dimension()).front();
  std::optional<Lane> result;
  for (const View &view : frame[describe.memref()].views) {
    under(view.when, [&] {
      auto [value, exists] =
          describe.field() == kernel::Field::Address
              ? std::pair(addressOf(view, instruction.has(kernel::kApproximate)), Term::True)
          : describe.field() == kernel::Field::Identity
              ? std::pair(terms.constant(view.buffer), Term::True)
              : view.layout.field(terms, describe.field(), dimension);
      fail(!exists);
      Lane lane{terms.wrap(value, typeOf(instruction.results[0]).scalar.width), Term::False,
                view.isPoison};
      result = result ? choose(terms, view.when, lane, *result) : lane;
    });
  }
  lanes(instruction.results[0]) = {result.value_or(Lane{terms.zero})};
}

} // namespace nestfuzz::equivalence
