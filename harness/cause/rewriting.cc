#include "harness/cause/rewriting.h"

#include "harness/case/first_error.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "mlir/Transforms/FoldUtils.h"

namespace nestfuzz::cause {
namespace {

/// Far more than a reduced case needs. Some patterns undo each other for ever.
constexpr unsigned kMostRewrites = 64;

mlir::RewritePatternSet patternsOf(llvm::StringRef pass, mlir::ModuleOp program) {
  mlir::MLIRContext *context = program.getContext();
  mlir::RewritePatternSet patterns(context);
  if (!llvm::is_contained(kCanonicalisers, pass))
    return patterns;
  for (mlir::Dialect *dialect : context->getLoadedDialects())
    dialect->getCanonicalizationPatterns(patterns);
  for (mlir::RegisteredOperationName name : context->getRegisteredOperations())
    name.getCanonicalizationPatterns(patterns, context);
  return patterns;
}

/// MLIR's greedy driver tells nobody when it is between two folds.
bool rewriteFirstOp(mlir::ModuleOp program, mlir::PatternApplicator &patterns) {
  mlir::OperationFolder folder(program.getContext());
  mlir::PatternRewriter rewriter(program.getContext());
  auto rewrite = [&](mlir::Operation *op) {
    if (op == program || op->hasTrait<mlir::OpTrait::ConstantLike>())
      return false;
    if (mlir::isOpTriviallyDead(op)) {
      op->erase();
      return true;
    }
    // The folder would go on after a fold in place.
    llvm::SmallVector<mlir::OpFoldResult> results;
    return (mlir::succeeded(op->fold(results)) && results.empty()) ||
           mlir::succeeded(folder.tryToFold(op)) ||
           mlir::succeeded(patterns.matchAndRewrite(op, rewriter));
  };
  return program
      .walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
        return rewrite(op) ? mlir::WalkResult::interrupt() : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

} // namespace

void followRewrites(mlir::ModuleOp program, llvm::StringRef pass,
                    llvm::function_ref<bool(mlir::ModuleOp)> visit) {
  FirstError silence(program.getContext());
  mlir::FrozenRewritePatternSet patterns(patternsOf(pass, program));
  mlir::PatternApplicator applicator(patterns);
  applicator.applyDefaultCostModel();
  mlir::OwningOpRef<mlir::ModuleOp> form = program.clone();
  for (unsigned count = 0; count < kMostRewrites; ++count)
    if (!rewriteFirstOp(*form, applicator) || mlir::failed(mlir::verify(*form)) || visit(*form))
      return;
}

} // namespace nestfuzz::cause
