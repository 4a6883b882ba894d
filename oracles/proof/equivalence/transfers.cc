#include "oracles/proof/equivalence/encoder.h"

namespace nestfuzz::equivalence {

void Encoder::moveElements(const View &from, const View &to, llvm::ArrayRef<Move> moves) {
  if (from.buffer == to.buffer) {
    Footprint sources;
    for (const Move &move : moves)
      sources.add(terms, move.from, move.when);
    for (const Move &move : moves)
      fail(terms.both(move.when, sources.meets(problem, move.to, [](Time) { return Term::True; })));
  }
  std::vector<Lanes> values(moves.size());
  for (auto [move, value] : llvm::zip(moves, values))
    under(move.when, [&] { value = read(from, move.from); });
  for (auto [move, value] : llvm::zip(moves, values))
    under(move.when, [&] { write(to, move.to, value); });
}

void Encoder::await(const Transfers &transfers) {
  problem.spend(transfers.size());
  for (auto [transfer, isMember] : transfers) {
    if (ordering.isPending(transfer) == Term::False)
      continue;
    if (!ordering.isInThisIteration(transfer))
      fail(terms.both(isMember, ordering.isPending(transfer)), Fault::Unsupported);
    ordering.complete(transfer, terms.both(guard, isMember));
  }
}

void Encoder::perform(const Instruction &instruction, Transfers &predecessors, Work work) {
  bool isAsync = instruction.has(kernel::kAsync) || instruction.opcode == Opcode::DmaStart;
  if (!isAsync)
    await(predecessors);
  problem.spend(predecessors.size());
  std::erase_if(predecessors,
                [&](auto entry) { return ordering.isPending(entry.first) == Term::False; });
  if (!work)
    return;
  if (isAsync)
    predecessors.emplace(ordering.beginIssue(guard, predecessors), Term::True);
  work();
  ordering.endIssue();
}

void Encoder::performAfterTokens(const Instruction &instruction, size_t firstToken, Work work) {
  Transfers transfers;
  for (ValueId token : llvm::drop_begin(instruction.operands, firstToken))
    join(terms, transfers, frame[token].transfers);
  perform(instruction, transfers, work);
  if (instruction.has(kernel::kAsync))
    frame[instruction.results.back()].transfers = std::move(transfers);
}

void Encoder::copyView(const View &from, const View &to) {
  TermList sizes;
  for (auto [source, destination] : llvm::zip(from.layout.sizes, to.layout.sizes)) {
    fail(!terms.equal(source, destination));
    bool isTighter = terms.rangeOf(destination).high < terms.rangeOf(source).high;
    sizes.push_back(isTighter ? destination : source);
  }
  std::vector<Move> moves;
  Term isOntoItself = from.buffer == to.buffer ? Term::True : Term::False;
  for (const auto &[when, subscripts] : elementsOf(sizes)) {
    Move move{when, from.layout.addressOf(terms, subscripts),
              to.layout.addressOf(terms, subscripts)};
    if (isOntoItself != Term::False)
      isOntoItself = terms.both(isOntoItself, terms.either(!when, terms.equal(move.from, move.to)));
    moves.push_back(move);
  }
  under(!isOntoItself, [&] { moveElements(from, to, moves); });
}

void Encoder::runCopy(const Instruction &instruction) {
  performAfterTokens(instruction, 2, [&] {
    forEachView(frame[instruction.operands[0]], [&](const View &from) {
      forEachView(frame[instruction.operands[1]], [&](const View &to) { copyView(from, to); });
    });
  });
}

void Encoder::runFill(const Instruction &instruction) {
  performAfterTokens(instruction, 2, [&] {
    forEachView(frame[instruction.operands[0]], [&](const View &view) {
      for (const auto &[when, subscripts] : elementsOf(view.layout.sizes))
        under(when, [&] {
          write(view, view.layout.addressOf(terms, subscripts), lanes(instruction.operands[1]));
        });
    });
  });
}

} // namespace nestfuzz::equivalence
