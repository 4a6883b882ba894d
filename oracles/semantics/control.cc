// Control flow: scf, cf and func.
#include "oracles/semantics/shaped.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::semantics {
namespace {

namespace cf = mlir::cf;
namespace scf = mlir::scf;

template <Opcode opcode, kernel::Flags flags = 0>
void lowerWithRegions(Builder &builder, mlir::Operation *op) {
  Instruction &instruction = builder.emitLike(opcode, op);
  instruction.flags = flags;
  for (mlir::Region &region : op->getRegions())
    builder.addRegion(instruction, region);
}

/// With the sign bit flipped, unsigned numbers are in the order of signed ones.
void lowerUnsignedFor(Builder &builder, scf::ForOp op) {
  mlir::Type type = op.getStep().getType();
  ValueId sign =
      builder.emitConstant(type, static_cast<int64_t>(builder.typeOf(type).scalar.mask() / 2 + 1));
  ValueId lower = builder.temporary(type), upper = builder.temporary(type);
  builder.emitScalar(ScalarOp::Xor, {builder.value(op.getLowerBound()), sign}, lower);
  builder.emitScalar(ScalarOp::Xor, {builder.value(op.getUpperBound()), sign}, upper);
  ValueIds inits = builder.values(op.getInitArgs());
  Instruction &loop = builder.emit(Opcode::For, inits, builder.values(op.getResults()));
  loop.ints = {1, 1};
  loop.exprs = {AffineExpr::value(lower), AffineExpr::value(upper), builder.expr(op.getStep())};
  builder.addRegion(loop, op.getRegion());
  kernel::Block &body = loop.regions[0].blocks[0];
  ValueId induction = std::exchange(body.arguments[0], builder.temporary(type));
  body.instructions.insert(body.instructions.begin(), {.opcode = Opcode::Scalar,
                                                       .scalarOp = ScalarOp::Xor,
                                                       .op = loop.op,
                                                       .operands = {body.arguments[0], sign},
                                                       .results = {induction}});
}

void lowerFor(Builder &builder, scf::ForOp op) {
  if (op->getAttr("unsignedCmp"))
    return lowerUnsignedFor(builder, op);
  emitCarryingLoop(builder, op, op.getInitsMutable(), [&](Instruction &loop) {
    loop.ints = {1, 1};
    builder.addExprs(loop, mlir::ValueRange{op.getLowerBound(), op.getUpperBound(), op.getStep()});
  });
}

void emitCases(Builder &builder, scf::IndexSwitchOp op, size_t first, const ValueIds &results) {
  if (first == op.getCases().size())
    return builder.addRegion(builder.emit(Opcode::Scope, {}, results), op.getDefaultRegion());
  mlir::Type index = op.getArg().getType();
  ValueId label =
      builder.emitConstant(index, op.getCases()[first] & builder.typeOf(index).scalar.mask());
  ValueId isTaken = builder.temporary(mlir::IntegerType::get(builder.context, 1));
  builder.emitScalar(ScalarOp::Eq, {builder.value(op.getArg()), label}, isTaken);
  Instruction &branch = builder.emit(Opcode::If, isTaken, results);
  builder.addRegion(branch, op.getCaseRegions()[first]);
  builder.addRegion(branch, [&] {
    ValueIds others;
    for (mlir::Type type : op.getResultTypes())
      others.push_back(builder.temporary(type));
    emitCases(builder, op, first + 1, others);
    builder.emit(Opcode::Yield, others);
  });
}

void lowerSwitch(Builder &builder, scf::IndexSwitchOp op) {
  constexpr size_t kMaxCases = 256;
  if (op.getCases().size() > kMaxCases)
    return builder.unsupported("more than " + llvm::Twine(kMaxCases) + " cases");
  emitCases(builder, op, 0, builder.values(op.getResults()));
}

int64_t indexOf(mlir::Block *block) {
  return std::distance(block->getParent()->begin(), block->getIterator());
}

void lowerBranch(Builder &builder, cf::BranchOp op) {
  builder.emitLike(Opcode::Branch, op).ints = {indexOf(op.getDest())};
}

void lowerCondBranch(Builder &builder, cf::CondBranchOp op) {
  builder.emitLike(Opcode::CondBranch, op).ints = {
      indexOf(op.getTrueDest()), indexOf(op.getFalseDest()), op.getNumTrueOperands()};
}

void lowerCall(Builder &builder, mlir::func::CallOp op) {
  auto callee = mlir::dyn_cast_or_null<mlir::func::FuncOp>(builder.lookUp(op, op.getCalleeAttr()));
  if (!callee)
    return builder.unsupported("a callee that is not a func.func");
  declareSignature(builder, callee, op.getCallee());
  declareSignature(builder, op, op.getCallee());
  if (callee.isExternal())
    return emitOpaqueCall(builder, op, ("@" + op.getCallee()).str(),
                          builder.values(op.getResults()));
  builder.emitLike(Opcode::Call, op).ints = {builder.functionIndex(callee)};
}

void lowerAssert(Builder &builder, cf::AssertOp op) {
  Instruction &branch = builder.emit(Opcode::If, builder.value(op.getArg()));
  builder.addRegion(branch, [&] { builder.emit(Opcode::Yield); });
  builder.addRegion(branch, [&] {
    builder.emitEvent(llvm::formatv("cf.assert {0}", op.getMsgAttr()).str());
    builder.emit(Opcode::Abort);
    builder.emit(Opcode::Yield);
  });
}

void lowerUnreachable(Builder &builder, mlir::Operation *op) {
  builder.emit(Opcode::Assume,
               builder.emitConstant(mlir::IntegerType::get(builder.context, 1), int64_t{0}));
  builder.emit(Opcode::Branch).ints = {indexOf(op->getBlock())};
}

} // namespace

void declareSignature(Builder &builder, mlir::Operation *op, llvm::StringRef symbol) {
  std::string text;
  for (const char *name : {"arg_attrs", "res_attrs"})
    if (auto lists = op->getAttrOfType<mlir::ArrayAttr>(name))
      for (auto [position, list] : llvm::enumerate(lists.getAsRange<mlir::DictionaryAttr>()))
        for (mlir::NamedAttribute each : list)
          // These only guide bufferization, which drops them.
          if (!each.getName().getValue().starts_with("bufferiz"))
            text += llvm::formatv("{0} {1} {2} {3} {4};", op->getName(), name, position,
                                  each.getName(), each.getValue());
  builder.declare(("@" + symbol).str(), text);
}

void addControlRules(Rules &rules) {
  rules.add(lowerFor);

  rules.add(lowerBranch);
  rules.add(lowerCondBranch);
  rules.add(lowerCall);
  rules.byName["scf.if"] = lowerWithRegions<Opcode::If>;
  rules.byName["scf.while"] = lowerWithRegions<Opcode::While>;
  rules.byName["scf.execute_region"] = lowerWithRegions<Opcode::Scope>;
  rules.byName["memref.alloca_scope"] = lowerWithRegions<Opcode::Scope, kernel::kStack>;
  rules.byName["ub.unreachable"] = lowerUnreachable;
  rules.add(lowerAssert);
  rules.add(lowerSwitch);
  for (const char *name :
       {"scf.yield", "scf.condition", "func.return", "memref.alloca_scope.return"})
    rules.byName[name] = lowerYield;
}

} // namespace nestfuzz::semantics
