// An example dialect plugin: one op with a syntax of its own, its lowering, and a pass with a bug.
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"

#include "llvm/Config/llvm-config.h"

namespace {

using namespace mlir;

/// `%y = tiny.abs %x`, on an i32.
struct AbsOp : Op<AbsOp, OpTrait::OneOperand, OpTrait::OneResult, MemoryEffectOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AbsOp)
  using Op::Op;

  static StringRef getOperationName() { return "tiny.abs"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &) {}

  static ParseResult parse(OpAsmParser &parser, OperationState &state) {
    OpAsmParser::UnresolvedOperand operand;
    Type type = parser.getBuilder().getI32Type();
    state.addTypes(type);
    return failure(parser.parseOperand(operand) ||
                   parser.resolveOperand(operand, type, state.operands));
  }
  void print(OpAsmPrinter &printer) { printer << " " << getOperand(); }
};

struct TinyDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TinyDialect)
  static constexpr StringLiteral getDialectNamespace() { return "tiny"; }

  explicit TinyDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<TinyDialect>()) {
    addOperations<AbsOp>();
  }
};

struct Lower : PassWrapper<Lower, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Lower)

  StringRef getArgument() const override { return "tiny-lower"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect>();
  }

  void runOnOperation() override {
    getOperation()->walk([](AbsOp op) {
      OpBuilder builder(op);
      Value zero = builder.create<arith::ConstantOp>(op.getLoc(), builder.getI32IntegerAttr(0));
      Value negated = builder.create<arith::SubIOp>(op.getLoc(), zero, op.getOperand());
      op->replaceAllUsesWith(builder.create<arith::MaxSIOp>(op.getLoc(), op.getOperand(), negated));
      op->erase();
    });
  }
};

/// Drops the absolute value of a product, which is right only for a square that does not overflow.
struct Fold : PassWrapper<Fold, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Fold)

  StringRef getArgument() const override { return "tiny-fold"; }

  void runOnOperation() override {
    getOperation()->walk([](AbsOp op) {
      if (auto product = op.getOperand().getDefiningOp<arith::MulIOp>()) {
        op->replaceAllUsesWith(product);
        op->erase();
      }
    });
  }
};

void registerPasses() {
  PassRegistration<Lower>();
  PassRegistration<Fold>();
}

} // namespace

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Tiny", LLVM_VERSION_STRING, [](DialectRegistry *registry) {
            registry->insert<TinyDialect>();
            registerPasses();
          }};
}
