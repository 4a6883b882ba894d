#include "generators/mutation/mutator.h"

#include "fuzzers/targets/targets.h"
#include "generators/core/range.h"
#include "harness/check/checker.h"
#include "oracles/refinement/inputs.h"
#include "oracles/semantics/lower.h"
#include "tests/generators/census.h"
#include "tests/samples.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"

#include "llvm/ADT/SetOperations.h"

#include <gtest/gtest.h>

namespace nestfuzz::generators {
namespace {

using Module = mlir::OwningOpRef<mlir::ModuleOp>;

constexpr const char *kPromisedForms = R"(
  affine.for/step affine.for/min affine.for/max affine.for/symbolic affine.for/triangular
  affine.for/empty affine.for/carries-scalar affine.for/carries-memref affine.for/sibling
  affine.for/far affine.for/skewed vector.transfer_read/tile vector.transfer_write/tile
  affine.for/imperfect affine.if/else affine.if/results affine.if/equality affine.if/conjunction
  affine.parallel affine.apply affine.min affine.max affine.store affine.prefetch
  affine.load/floordiv affine.load/ceildiv affine.load/mod affine.load/symbol affine.vector_load
  affine.vector_store affine.delinearize_index scf.if scf.for scf.while cf.cond_br func.call
  affine.dma_start/strided affine.dma_start/in affine.dma_start/out affine.dma_start/waited-at-once
  affine.dma_start/waited-later affine.dma_start/waited-next-iteration
  affine.dma_start/waited-in-another-loop
  memref.dma_start/strided memref.dma_start/in memref.dma_start/out memref.dma_start/waited-at-once
  memref.dma_start/waited-later memref.dma_start/waited-next-iteration
  memref.dma_start/waited-in-another-loop
  memref.alloc memref.alloca memref.dealloc memref.copy memref.load memref.store memref.dim
  memref.get_global gpu.alloc/async gpu.alloc/blocking gpu.memcpy/async gpu.memcpy/blocking
  gpu.memset gpu.dealloc gpu.wait/async gpu.wait/blocking gpu.wait/joins
  acc.wait/all acc.wait/i8 acc.wait/i16 acc.wait/i32 acc.wait/i64 acc.wait/index acc.wait/async
  acc.wait/async-value acc.wait/devnum acc.wait/if acc.update acc.update_device acc.update_host
  acc.enter_data acc.exit_data acc.copyin acc.copyout
  memref.subview/static-offset memref.subview/dynamic-offset memref.subview/static-stride
  memref.subview/dynamic-stride memref.reinterpret_cast/static-offset
  memref.reinterpret_cast/dynamic-offset memref.reinterpret_cast/static-stride
  memref.reinterpret_cast/dynamic-stride memref.cast memref.extract_strided_metadata
  memref.expand_shape memref.collapse_shape
  arith.addi arith.muli arith.divsi arith.divui arith.remsi arith.remui arith.index_cast arith.addf
  arith.mulf arith.divf arith.cmpi arith.select
  arith.addi/overflow arith.muli/overflow arith.addf/fastmath arith.addf/f16 arith.addf/bf16
  arith.maxnumf arith.minnumf arith.fptosi arith.uitofp arith.extf arith.truncf arith.mulsi_extended
  math.exp math.fma math.ctpop vector.reduction scf.parallel memref.alloca_scope
  memref.alloc/alignment memref.assume_alignment affine.load/space affine.load/permuted-argument
  memref.global/constant memref.global/sym_visibility func.call/fresh memref.dealloc/argument
  cf.assert vector.print vector.print/stringLiteral)";

bool hasDefinedRun(mlir::ModuleOp module) {
  auto functions = module.getOps<mlir::func::FuncOp>();
  auto entry = llvm::find_if(functions, [](mlir::func::FuncOp f) { return f.isPublic(); });
  std::optional<kernel::Program> program = llvm::expectedToOptional(semantics::lower(*entry));
  return program && findDefinedInput(interpreter::Interpreter(*program));
}

class Generator : public testing::Test {
protected:
  Module fresh(const Policy &policy) { return generate(checker.context(), policy, rng).module; }

  /// Checks that `count` of `total` is at least `percent`, and prints the share.
  static void expectShare(llvm::StringRef what, unsigned count, unsigned total, unsigned percent) {
    std::cout << what.str() << ": " << count << " of " << total << "\n";
    EXPECT_GT(count, 0U) << what.str();
    EXPECT_GE(100.0 * count, percent * total) << what.str();
  }

  Checker checker;
  Rng rng{1};
  const Policy &licm = targets::findTarget("licm")->policy;
};

TEST_F(Generator, MakesValidProgramsOfEveryPromisedForm) {
  unsigned total = samples(5000), defined = 0, moved = 0;
  std::set<std::string> forms;
  for (unsigned k = 0; k < total; ++k) {
    std::string text = printProgram(*fresh(licm));
    llvm::Expected<Module> parsed = checker.parse(text);
    ASSERT_TRUE(bool(parsed)) << llvm::toString(parsed.takeError()) << "\n" << text;
    mlir::ModuleOp module = parsed->get();
    ASSERT_TRUE(keepsLimits(module, licm)) << text;
    addForms(module, forms);
    defined += hasDefinedRun(module);
    moved += licmMovesMemoryOrRegionOp(module);
  }
  expectShare("have a defined run", defined, total, 95);
  expectShare("LICM moves a memory or region op", moved, total, 30);
  llvm::SmallVector<llvm::StringRef> promised;
  llvm::SplitString(kPromisedForms, promised);
  for (llvm::StringRef form : promised)
    EXPECT_TRUE(forms.contains(form.str())) << form.str();
}

TEST_F(Generator, FollowsItsSeedAlone) {
  auto print = [&](uint64_t seed) {
    rng = Rng(seed);
    Module module = fresh(licm);
    std::string text = printProgram(*module);
    return mutate(*module, licm, rng) ? text + printProgram(*module) : text;
  };
  std::vector<std::string> texts;
  texts.reserve(200);
  for (uint64_t seed = 0; seed < 200; ++seed)
    texts.push_back(print(seed));
  checker.recycleContext();
  for (uint64_t seed = texts.size(); seed-- > 0;)
    EXPECT_EQ(print(seed), texts[seed]);
  EXPECT_EQ(std::set(texts.begin(), texts.end()).size(), texts.size());
}

TEST_F(Generator, MakesPlainNestsWithEveryFeatureOff) {
  Policy plain;
  for (size_t k = 0; k < kNumFeatures; ++k)
    plain.setWeight(static_cast<Feature>(k), 0);
  std::set<std::string> forms;
  for (int k = 0; k < 300; ++k)
    addForms(*fresh(plain), forms);
  std::erase_if(forms, [](const std::string &form) {
    return form.starts_with("arith.") || form.ends_with("/argument");
  });
  EXPECT_EQ(forms,
            (std::set<std::string>{"affine.for", "affine.for/imperfect", "affine.for/sibling",
                                   "affine.load", "affine.store", "affine.yield", "builtin.module",
                                   "func.func", "func.return"}));
}

TEST_F(Generator, MutantsVerifyAndMostAreNewAndDefined) {
  struct Count {
    unsigned made = 0, changed = 0, defined = 0;
  };
  std::array<Count, kNumMutationKinds> counts;
  for (unsigned k = 0; k < samples(300); ++k) {
    Module parent = fresh(licm), donor = fresh(licm);
    // As in a corpus, only defined programs have offspring.
    for (int generation = 0; generation < 10 && hasDefinedRun(*parent); ++generation) {
      Module child = parent->clone();
      std::optional<Mutation> mutation =
          rng.chance(0.1) ? splice(*child, *donor, licm, rng) : mutate(*child, licm, rng);
      if (!mutation)
        continue;
      ASSERT_TRUE(mlir::succeeded(mlir::verify(*child)));
      ASSERT_TRUE(keepsLimits(*child, licm));
      Count &count = counts[static_cast<size_t>(mutation->kind)];
      ++count.made;
      count.changed += printProgram(*child) != printProgram(*parent);
      if (hasDefinedRun(*child)) {
        ++count.defined;
        parent = std::move(child);
      }
    }
  }
  for (auto [kind, count] : llvm::enumerate(counts)) {
    std::string name = nameOf(static_cast<MutationKind>(kind)).str();
    expectShare(name + " changes the program", count.changed, count.made, 90);
    expectShare(name + " leaves a defined run", count.defined, count.made, 80);
  }
}

TEST_F(Generator, MutatesProgramsThatItDidNotMake) {
  Module original = llvm::cantFail(checker.parse(R"(
    func.func private @scale(f64) -> f64
    func.func @kernel(%n: i32, %A: memref<?x1100xf64> {llvm.noalias}, %U: memref<*xf16>, %c: i1) {
      %size = arith.index_cast %n : i32 to index
      affine.for %i = 0 to %size {
        %x = affine.load %A[%i, symbol(%size) - 1] : memref<?x1100xf64>
        %y = func.call @scale(%x) : (f64) -> f64
        "other.op"(%U) ({ "other.end"(%y) : (f64) -> () }) : (memref<*xf16>) -> ()
        affine.store %y, %A[%i, 0] : memref<?x1100xf64>
      }
      cf.cond_br %c, ^again, ^done
    ^again:
      affine.prefetch %A[0, 0], read, locality<1>, data : memref<?x1100xf64>
      cf.br ^done
    ^done:
      return
    })"));
  unsigned total = samples(1000), made = 0;
  for (unsigned k = 0; k < total; ++k) {
    Module mutant = original->clone(), host = fresh(licm);
    made += mutate(*mutant, licm, rng) && mlir::succeeded(mlir::verify(*mutant));
    if (splice(*host, *original, licm, rng))
      ASSERT_TRUE(mlir::succeeded(mlir::verify(*host)));
  }
  expectShare("mutants of a foreign program", made, total, 90);
  EXPECT_FALSE(mutate(*llvm::cantFail(checker.parse("func.func private @g()")), licm, rng));
}

TEST_F(Generator, NoMutationErasesAValueThatIsInUse) {
  // Below the free, a copy of the loop may take the loop's own result for the view.
  Module original = llvm::cantFail(checker.parse(R"(
    func.func @f(%A: memref<2xf32>) {
      %B = memref.alloc() : memref<1xf32>
      %view = memref.cast %B : memref<1xf32> to memref<1xf32>
      affine.for %i = 0 to 4 iter_args(%to = %A) -> memref<2xf32> {
        %x = affine.load %view[0] : memref<1xf32>
        affine.store %x, %to[0] : memref<2xf32>
        affine.yield %to : memref<2xf32>
      }
      memref.dealloc %B : memref<1xf32>
      return
    })"));
  for (unsigned k = 0; k < samples(1000); ++k) {
    Module mutant = original->clone();
    mutate(*mutant, licm, rng);
    llvm::DenseSet<mlir::Value> alive, used;
    mutant->walk([&](mlir::Block *block) {
      alive.insert(block->args_begin(), block->args_end());
      for (mlir::Operation &op : *block) {
        alive.insert(op.result_begin(), op.result_end());
        used.insert(op.operand_begin(), op.operand_end());
      }
    });
    ASSERT_TRUE(llvm::set_is_subset(used, alive)) << k;
  }
}

TEST_F(Generator, RangesHoldEveryValueOfAnExpression) {
  using Kind = mlir::AffineExprKind;
  mlir::MLIRContext *context = &checker.context();
  auto number = [&](int64_t value) { return mlir::getAffineConstantExpr(value, context); };
  mlir::AffineExpr x = mlir::getAffineDimExpr(0, context),
                   s = mlir::getAffineSymbolExpr(0, context);
  for (int k = 0; k < 2000; ++k) {
    mlir::AffineExpr expr = x;
    for (int step = 0; step < 4; ++step)
      expr = mlir::getAffineBinaryOpExpr(
          rng.pick({Kind::Add, Kind::Mul, Kind::Mod, Kind::FloorDiv, Kind::CeilDiv}),
          expr * rng.pick({1, -1}) + rng.between(-3, 3), rng.pick({s, number(rng.between(1, 4))}));
    Range xs{rng.between(-5, 0), rng.between(0, 5)}, symbols{rng.between(1, 2), 3};
    Range range = rangeOf(expr, [&](mlir::AffineExpr leaf) { return leaf == x ? xs : symbols; });
    for (int64_t i = xs.low; i <= xs.high; ++i) {
      for (int64_t j = symbols.low; j <= symbols.high; ++j) {
        auto value =
            llvm::cast<mlir::AffineConstantExpr>(expr.replaceDimsAndSymbols(number(i), number(j)));
        ASSERT_TRUE(range.contains(Range::point(value.getValue())));
      }
    }
  }
}

} // namespace
} // namespace nestfuzz::generators
