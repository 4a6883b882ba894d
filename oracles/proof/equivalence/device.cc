// OpenACC's device copies and queues.
#include "oracles/proof/equivalence/encoder.h"

namespace nestfuzz::equivalence {
namespace {

using kernel::DeviceAction;

constexpr Term kDefaultQueue = Term::False;

/// Counts in unary, so that a mapping made and dropped under one guard plainly ends.
void count(smt::Terms &terms, Term guard, TermList &holders, bool isUp) {
  TermList old = holders;
  old.insert(old.begin(), Term::True);
  old.append(2, Term::False);
  holders.push_back(Term::False);
  for (auto [position, holder] : llvm::enumerate(holders))
    holder = terms.ifThenElse(guard, old[isUp ? position : position + 2], holder);
  while (!holders.empty() && holders.back() == Term::False)
    holders.pop_back();
}

} // namespace

Term Encoder::queueOf(kernel::Exprs exprs) {
  if (ordering.isInParallel())
    fail(Term::True, Fault::Unsupported);
  return exprs.empty() ? kDefaultQueue : indices(exprs).front();
}

Transfers Encoder::workOn(Term queue) {
  Transfers transfers;
  for (auto &[name, work] : queues) {
    std::erase_if(work, [&](auto entry) { return ordering.isPending(entry.first) == Term::False; });
    problem.spend(1 + work.size());
    if (name == queue)
      join(terms, transfers, work);
    else if (name != kDefaultQueue && queue != kDefaultQueue)
      join(terms, transfers, work, terms.equal(name, queue));
  }
  return transfers;
}

void Encoder::actOnMapped(DeviceAction action, Mapping &mapping) {
  if (action == DeviceAction::UpdateDevice)
    return copyView(mapping.host, mapping.device);
  if (action == DeviceAction::UpdateHost)
    return copyView(mapping.device, mapping.host);
  bool isUp = action <= DeviceAction::CreateZero;
  Term isLast = mapping.holders.size() > 1 ? !mapping.holders[1] : Term::True;
  count(terms, guard, mapping.holders, isUp);
  under(isUp ? Term::False : isLast, [&] {
    if (action == DeviceAction::CopyOut)
      copyView(mapping.device, mapping.host);
    release(mapping.device.buffer);
  });
}

void Encoder::act(DeviceAction action, const View &host) {
  Term isMapped = Term::False;
  problem.spend(mappings.size());
  for (Mapping &mapping : mappings) {
    if (mapping.host.buffer != host.buffer)
      continue;
    isMapped = terms.either(isMapped, mapping.isHeld());
    under(mapping.isHeld(), [&] {
      if (mapping.host.layout != host.layout)
        fail(Term::True, Fault::Unsupported);
      actOnMapped(action, mapping);
    });
  }
  if (action == DeviceAction::UpdateDevice || action == DeviceAction::UpdateHost)
    fail(!isMapped);
  if (action > DeviceAction::CreateZero)
    return;
  under(!isMapped, [&] {
    kernel::Type type{.scalar = bufferOf(host).scalar, .lanes = bufferOf(host).lanesPerElement};
    View device =
        allocate(nextName("fresh"), type, smt::Layout::fresh(terms, type, host.layout.sizes));
    bufferOf(device).contents = action == DeviceAction::CreateZero
                                    ? Contents([zero = terms.zero](Term) { return Lane{zero}; })
                                    : uninitialised(bufferOf(device).name, type.scalar);
    mappings.push_back({host, device, {guard}});
    if (action == DeviceAction::CopyIn)
      copyView(host, device);
  });
}

void Encoder::runDeviceData(const Instruction &instruction) {
  kernel::Directive directive{instruction};
  Term queue = queueOf(directive.queue());
  bool isAsync = instruction.has(kernel::kAsync);
  Transfers transfers = isAsync ? workOn(queue) : Transfers();
  perform(instruction, transfers, [&] {
    for (auto [position, memref] : llvm::enumerate(instruction.operands))
      forEachView(frame[memref], [&](const View &host) {
        under(!host.layout.isEmpty(terms), [&] { act(directive.action(position), host); });
      });
  });
  // The transfer is pending only under the guard, so it may be in the queue without one.
  if (isAsync)
    queues[queue].insert(*transfers.rbegin());
}

void Encoder::runWaitQueues(const Instruction &instruction) {
  kernel::Directive directive{instruction};
  Term queue = queueOf(directive.queue());
  TermList awaited = indices(directive.awaited());
  if (awaited.empty())
    llvm::append_range(awaited, llvm::make_first_range(queues));
  Transfers transfers;
  for (Term name : awaited)
    join(terms, transfers, workOn(name));
  if (instruction.has(kernel::kAsync))
    join(terms, queues[queue], transfers, guard);
  else
    await(transfers);
}

} // namespace nestfuzz::equivalence
