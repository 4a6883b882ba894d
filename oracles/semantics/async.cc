// async.execute, with its tokens, values and groups. An `!async.value` is a token, beside which the
// builder keeps what it will hold.
#include "oracles/semantics/builder.h"

namespace nestfuzz::semantics {
namespace {

using mlir::Operation;

void unwrap(Builder &builder, mlir::Value wrapped, mlir::Value contents) {
  auto payload = builder.payloads.find(wrapped);
  if (payload == builder.payloads.end())
    return builder.unsupported("an !async.value that does not come straight from async.execute");
  builder.bind(contents, payload->second);
}

void lowerExecute(Builder &builder, Operation *op) {
  mlir::Block &body = op->getRegion(0).front();
  for (auto [wrapped, contents] : llvm::zip(segmentOf(op, 1), body.getArguments()))
    unwrap(builder, wrapped, contents);
  ValueIds results;
  for (auto [wrapped, type] :
       llvm::zip(op->getResults().drop_front(), body.getTerminator()->getOperandTypes()))
    results.push_back(builder.payloads[wrapped] = builder.temporary(type));
  results.push_back(builder.value(op->getResult(0)));
  Instruction &task = builder.emit(Opcode::Spawn, builder.values(op->getOperands()), results);
  builder.addRegion(task, [&] { builder.emit(Opcode::Yield, builder.emitInline(body)); });
  for (mlir::Value wrapped : op->getResults().drop_front())
    builder.bind(wrapped, results.back());
}

void lowerAwait(Builder &builder, Operation *op) {
  builder.emit(Opcode::Await, builder.value(op->getOperand(0)));
  if (op->getNumResults() > 0)
    unwrap(builder, op->getOperand(0), op->getResult(0));
}

void lowerGroup(Builder &builder, Operation *op) {
  builder.addExprs(builder.emit(Opcode::Group, {}, builder.value(op->getResult(0))),
                   op->getOperands());
}

} // namespace

void addAsyncRules(Rules &rules) {
  rules.byName["async.execute"] = lowerExecute;
  rules.byName["async.await"] = rules.byName["async.await_all"] = lowerAwait;
  rules.byName["async.create_group"] = lowerGroup;
  rules.add("async.add_to_group", Opcode::Enlist);
}

} // namespace nestfuzz::semantics
