// OpenACC data directives and the queues that order them.
#include "generators/grammar/grammar.h"
#include "third_party/mlir_compat.h"

#include "mlir/Dialect/OpenACC/OpenACC.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

/// Nothing: the op blocks. A null value: the default queue.
using Async = std::optional<Value>;

Value queueNumbered(Site &site, int64_t number) {
  unsigned width = site.rng.pick({32, 32, 32, 64, 0, 8, 16});
  return width ? site.constant(site.builder.getIntegerType(width), number) : site.index(number);
}

Value drawQueue(Site &site) {
  if (site.depth() > 0 && site.rng.chance(0.1))
    if (Value variable = site.scope.loops.back().variable; site.scope.rangeOf(variable).low >= 0)
      return variable;
  return queueNumbered(site, site.rng.between(1, 3));
}

Async drawAsync(Site &site) {
  if (site.rng.chance(0.15))
    return std::nullopt;
  return site.rng.chance(0.2) ? Value() : drawQueue(site);
}

/// `queue`, perhaps as a constant of another type.
Value respell(Site &site, Value queue) {
  for (int64_t number = 1; number <= 3 && site.rng.chance(0.6); ++number)
    if (APInt value; matchPattern(queue, m_ConstantInt(&value)) && value == number)
      return queueNumbered(site, number);
  return queue;
}

void makeWait(Site &site, ArrayRef<Value> queues, Async async, Value condition = nullptr) {
  Value device = !queues.empty() && site.rng.chance(0.2)
                     ? site.constant(site.builder.getI32Type(), 0)
                     : nullptr;
  site.make<acc::WaitOp>(queues, async.value_or(nullptr), device, async && !*async, condition);
}

/// A wait that surely covers `queue`. The default queue has no name, so that takes a wait for all.
void waitForQueue(Site &site, Value queue, Async async) {
  SmallVector<Value, 2> queues;
  if (queue && site.rng.chance(0.8))
    queues.push_back(respell(site, queue));
  if (!queues.empty() && site.rng.chance(0.2))
    queues.insert(queues.begin() + site.rng.below(2), drawQueue(site));
  Value always = site.rng.chance(0.1) ? site.constant(site.builder.getI1Type(), 1) : nullptr;
  makeWait(site, queues, async, always);
}

/// Orders work on `async` after all other queues that touch `buffer` or its device copy.
void follow(Site &site, const Buffer &buffer, Async async) {
  for (const Transfer &transfer : SmallVector<Transfer, 4>(site.scope.pending.transfers))
    if (transfer.engine == Engine::Acc && transfer.conflictsWith(0, buffer.roots) &&
        !(async && isSameQueue(*async, transfer.handle)))
      waitForQueue(site, transfer.handle, async);
}

ArrayAttr anyDevice(Site &site, bool present) {
  if (!present)
    return nullptr;
  return site.builder.getArrayAttr(
      acc::DeviceTypeAttr::get(site.builder.getContext(), acc::DeviceType::None));
}

/// An op that describes a data clause. Those that end a clause take the `device` pointer and give
/// nothing. They are built by name because their builders differ between versions of MLIR.
Value describe(Site &site, StringRef name, acc::DataClause clause, const Buffer &host, Async async,
               Value device = nullptr) {
  OpBuilder &builder = site.builder;
  OperationState state(site.location, name);
  Value queue = async.value_or(nullptr);
  bool namesHost = name != "acc.delete";
  for (Value operand : {device, namesHost ? Value(host.value) : Value(), queue})
    if (operand)
      state.addOperands(operand);
  SmallVector<int32_t, 4> segments = {1, bool(device), 0, bool(queue)};
  if (!namesHost)
    segments.erase(segments.begin() + 1);
  if (!device)
    state.addTypes(host.type());
  state.addAttribute("operandSegmentSizes", builder.getDenseI32ArrayAttr(segments));
  state.addAttribute("dataClause", acc::DataClauseAttr::get(builder.getContext(), clause));
  state.addAttribute("structured", builder.getBoolAttr(false));
  if (namesHost && compat::kMlirMajorVersion >= 20)
    state.addAttribute("varType", TypeAttr::get(host.element()));
  if (async)
    state.addAttribute(queue ? "asyncOperandsDeviceType" : "asyncOnly", anyDevice(site, true));
  Operation *op = site.make(state);
  return device ? Value() : op->getResult(0);
}

void enterData(Site &site, const Buffer &buffer) {
  Async async = site.rng.chance(0.25) ? drawAsync(site) : std::nullopt;
  follow(site, buffer, async);
  Value device = site.tries(Feature::Uninitialised, 0.4)
                     ? describe(site, "acc.create", acc::DataClause::acc_create, buffer, async)
                     : describe(site, "acc.copyin", acc::DataClause::acc_copyin, buffer, async);
  site.make<acc::EnterDataOp>(Value(), async.value_or(nullptr), async && !*async, Value(),
                              ValueRange(), false, device);
  site.mapped.emplace_back(buffer.value, site.block());
}

void update(Site &site, const Buffer &buffer, bool toHost, Async async) {
  Value condition = site.rng.chance(0.2) ? drawPredicate(site) : nullptr;
  follow(site, buffer, async);
  auto clause = toHost ? acc::DataClause::acc_update_host : acc::DataClause::acc_update_device;
  Value device =
      describe(site, toHost ? "acc.getdeviceptr" : "acc.update_device", clause, buffer, async);
  SmallVector<Value, 1> queue(async && *async, async.value_or(nullptr));
  site.make<acc::UpdateOp>(condition, queue, anyDevice(site, !queue.empty()),
                           anyDevice(site, async && !*async), ValueRange(), DenseI32ArrayAttr(),
                           ArrayAttr(), ArrayAttr(), ArrayAttr(), device, false);
  if (toHost)
    describe(site, "acc.update_host", clause, buffer, async, device);
}

bool isMapped(Site &site, const Buffer &buffer) {
  return llvm::is_contained(llvm::make_first_range(site.mapped), buffer.value);
}

/// An argument or an allocation: two mappings must be of one view or apart.
bool isMappable(Site &site, const Buffer &buffer) {
  Operation *op = buffer.value.getDefiningOp();
  bool isRoot = op ? llvm::is_contained(site.owned, buffer.value)
                   : Value(buffer.value).getParentBlock()->getParentOp() == site.function;
  return isRoot && buffer.isDense() && site.scope.allows(buffer, Use::Read, Engine::Acc);
}

Starter planAcc(Site &site) {
  std::optional<Buffer> buffer =
      pickWhole(site, Use::Write, [&](const Buffer &b) { return isMapped(site, b); }, Engine::Acc);
  if (!buffer || site.rng.chance(0.15))
    buffer = pickWhole(
        site, Use::Write, [&](const Buffer &b) { return isMappable(site, b); }, Engine::Acc);
  if (!buffer)
    buffer = addBuffer(site, memrefType(site.extent(), site.element));
  if (!isMapped(site, *buffer)) {
    enterData(site, *buffer);
    // Unless the two copies differ, no update can be told from its absence.
    if (site.scope.allows(*buffer, Use::Write) && site.rng.chance(0.8)) {
      Value value = drawValue(site, buffer->element(), 0);
      store(site, {*buffer, drawSubscriptsIn(site, *buffer, buffer->element())}, value);
    }
  }
  bool toHost = site.rng.chance(0.65);
  return [=, &site, async = drawAsync(site)] { update(site, *buffer, toHost, async); };
}

bool writeAcc(Site &site) {
  return writeTransfer(site, [&] { return planAcc(site); });
}

bool writeAccWait(Site &site) {
  if (site.scope.parallelDepth > 0)
    return false;
  SmallVector<Value, 2> queues(site.rng.pick({0, 1, 1, 2}));
  for (Value &queue : queues)
    queue = drawQueue(site);
  Async async = site.rng.chance(0.5) ? drawAsync(site) : std::nullopt;
  makeWait(site, queues, async, site.rng.chance(0.35) ? drawPredicate(site) : nullptr);
  return true;
}

bool writeAccExit(Site &site) {
  auto isMappedHere = [&](const Buffer &buffer) {
    return llvm::is_contained(site.mapped, std::pair<Value, Block *>(buffer.value, site.block()));
  };
  std::optional<Buffer> buffer = pickWhole(site, Use::Write, isMappedHere, Engine::Acc);
  if (!buffer)
    return false;
  Async async = site.rng.chance(0.4) ? drawAsync(site) : std::nullopt;
  follow(site, *buffer, async);
  bool copies = site.rng.chance(0.75);
  auto clause = copies ? acc::DataClause::acc_copyout : acc::DataClause::acc_delete;
  Value device = describe(site, "acc.getdeviceptr", clause, *buffer, async);
  site.make<acc::ExitDataOp>(Value(), async.value_or(nullptr), async && !*async, Value(),
                             ValueRange(), false, device, false);
  describe(site, copies ? "acc.copyout" : "acc.delete", clause, *buffer, async, device);
  llvm::erase_if(site.mapped, [&](const auto &mapping) { return mapping.first == buffer->value; });
  return true;
}

} // namespace

void waitForAcc(Site &site, const Transfer &transfer) {
  waitForQueue(site, transfer.handle, std::nullopt);
}

const Rules kAccRules = {
    {writeAcc, Feature::Acc, 3, 1.2, 6},
    {writeAccWait, Feature::Acc, 0.4, 0.7},
    {writeAccExit, Feature::Acc, 1, 0.6},
};

} // namespace nestfuzz::generators
