#include "oracles/proof/equivalence/encoder.h"

namespace nestfuzz::equivalence {

void Encoder::deriveView(const Instruction &instruction, llvm::ArrayRef<Term> values, View &view) {
  // Views are pure, so a pass may make a bad one early as long as nothing goes through it.
  if (instruction.opcode == Opcode::Subview) {
    Term isInside = view.layout.holdsSlice(terms, values);
    if (isOriginal())
      fail(!isInside);
    // Where the original has the same slice, both then have the same terms.
    if (!behaviour.excluded.contains(terms.both(guard, !isInside)))
      view.isInside = terms.both(view.isInside, isInside);
    view.layout = view.layout.slice(terms, values, kernel::Derivation{instruction}.kept());
    return;
  }
  if (instruction.opcode == Opcode::Reinterpret) {
    view.layout = smt::Layout::reinterpreted(values);
    view.isInside = Term::False;
    if (isOriginal())
      fail(!view.layout.hasValidSizes(terms));
  }
  const kernel::Type &type = typeOf(instruction.results[0]);
  Term isFalse = !view.layout.fits(terms, type);
  if (!isOriginal() && !behaviour.excluded.contains(terms.both(guard, isFalse)))
    isFalse = !view.layout.fits(terms, type, /*freesUnitStrides=*/true);
  fail(isFalse);
}

void Encoder::runView(const Instruction &instruction) {
  TermList values = indices(kernel::Derivation{instruction}.fields());
  llvm::SmallVector<View, 0> derived;
  forEachView(frame[instruction.operands[0]], [&](const View &view) {
    deriveView(instruction, values, derived.emplace_back(view));
  });
  frame[instruction.results[0]].views = std::move(derived);
}

void Encoder::runDescribe(const Instruction &instruction) {
  kernel::Describe describe{instruction};
  kernel::Field field = describe.field();
  Term dimension =
      field == kernel::Field::Offset ? terms.zero : indices(describe.dimension()).front();
  lanes(instruction.results[0]) = gather(frame[instruction.operands[0]], 1, [&](const View &view) {
    auto [value, exists] = view.layout.field(terms, field, dimension);
    fail(!exists);
    return Lanes{{terms.wrap(value, 64)}};
  });
}

} // namespace nestfuzz::equivalence
