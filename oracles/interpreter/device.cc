// OpenACC's device copies and queues.
#include "oracles/interpreter/machine.h"

namespace nestfuzz::interpreter {

using kernel::DeviceAction;

bool Machine::queueOf(kernel::Exprs exprs, Queue &queue) {
  if (ordering.isInParallel())
    return fail(FaultKind::Unsupported, "an acc directive runs in a parallel loop");
  return exprs.empty() || index(exprs.front(), queue.emplace());
}

bool Machine::act(DeviceAction action, ValueId host) {
  Cells cells;
  if (!cellsOf(view(host), cells))
    return false;
  if (cells.empty())
    return true;
  auto mapping = llvm::find_if(mappings, [&](const Mapping &mapped) {
    return mapped.host.front().allocation == cells.front().allocation;
  });
  bool isMapped = mapping != mappings.end();
  if (isMapped && mapping->host != cells)
    return fail(FaultKind::Unsupported, "acc directives name different views of one buffer");

  if (action <= DeviceAction::CreateZero) {
    if (isMapped)
      return ++mapping->holders;
    std::array<Lane, 4> fields;
    View copy{fields.data(), 1};
    kernel::Type type{.scalar = slots[host].scalar};
    if (!allocate(Allocation::Origin::Device, current->op, type, static_cast<int64_t>(cells.size()),
                  copy))
      return false;
    if (action != DeviceAction::CreateZero)
      leaveUninitialised();
    record(AccessKind::Allocate, {copy.allocation(), -1});
    Mapping &added = mappings.emplace_back(Mapping{cells, {}, copy.allocation(), 1});
    return cellsOf(copy, added.device) &&
           (action != DeviceAction::CopyIn || copyCells(added.host, added.device));
  }
  if (action == DeviceAction::UpdateDevice || action == DeviceAction::UpdateHost) {
    if (!isMapped)
      return fail(FaultKind::Undefined, "it updates a buffer that is not on the device");
    return action == DeviceAction::UpdateDevice ? copyCells(mapping->host, mapping->device)
                                                : copyCells(mapping->device, mapping->host);
  }
  if (!isMapped || --mapping->holders > 0)
    return true;
  Mapping last = std::move(*mapping);
  mappings.erase(mapping);
  return (action == DeviceAction::Delete || copyCells(last.device, last.host)) &&
         release(last.copy);
}

bool Machine::runDeviceData(const Instruction &instruction) {
  kernel::Directive directive{instruction};
  Queue queue;
  if (!queueOf(directive.queue(), queue))
    return false;
  Transfers none;
  Transfers &earlier = instruction.has(kernel::kAsync) ? queues[queue] : none;
  ordering.join(earlier, {});
  return perform(instruction, earlier, [&] {
    for (auto [position, host] : llvm::enumerate(instruction.operands))
      if (!act(directive.action(position), host))
        return false;
    return true;
  });
}

bool Machine::runWaitQueues(const Instruction &instruction) {
  kernel::Directive directive{instruction};
  Queue queue;
  Indices awaited;
  if (!queueOf(directive.queue(), queue) || !indices(directive.awaited(), awaited))
    return false;
  Transfers transfers;
  for (const auto &[name, work] : queues)
    if (awaited.empty() || (name && llvm::is_contained(awaited, *name)))
      ordering.join(transfers, work);
  if (!instruction.has(kernel::kAsync))
    return await(transfers);
  ordering.join(queues[queue], transfers);
  return true;
}

} // namespace nestfuzz::interpreter
