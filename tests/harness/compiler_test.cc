// The linked MLIR and external tools, as compilers.
#include "harness/case/printing.h"
#include "harness/compiler/tool_help.h"
#include "harness/compiler/tool_run.h"
#include "harness/compiler/workspace.h"

#include "mlir/Parser/Parser.h"

#include <gmock/gmock.h>

namespace nestfuzz {
namespace {

using Status = Compiled::Status;
using testing::HasSubstr;

constexpr const char *kTool = "mlir-opt-22";
constexpr const char *kEmpty = "func.func @empty() { return }";

/// Calls a function, reads a global, and holds a value that `cse` drops.
std::string programNumber(int number) {
  return "memref.global @g : memref<i32> = dense<" + std::to_string(number) + R"(>
    func.func private @log(i32)
    func.func @f() {
      %g = memref.get_global @g : memref<i32>
      %v = memref.load %g[] : memref<i32>
      %dead = arith.addi %v, %v : i32
      call @log(%v) : (i32) -> ()
      return
    })";
}

class Compilers : public testing::Test {
protected:
  static CompilerRef open(llvm::StringRef tool) { return llvm::cantFail(openCompiler(tool, {})); }

  std::vector<Compiled> run(const CompilerRef &compiler, llvm::StringRef pipeline,
                            llvm::ArrayRef<std::string> programs,
                            Fidelity fidelity = Fidelity::Quick) {
    std::vector<mlir::OwningOpRef<mlir::ModuleOp>> owned;
    std::vector<mlir::ModuleOp> modules;
    for (const std::string &program : programs) {
      modules.push_back(*owned.emplace_back(readCompiled(program, *workspace.context).module));
      workspace.stamp(modules.back());
    }
    return llvm::cantFail(
        compiler->run(workspace, modules, recipeOf(pipeline), {.fidelity = fidelity}));
  }

  Workspace workspace;
};

TEST_F(Compilers, AllMakeTheSameOfALargeBatch) {
  std::vector<std::string> programs;
  programs.reserve(50);
  for (int number = 0; number < 50; ++number)
    programs.push_back(programNumber(number));
  std::vector<Compiled> expected = run(linkedCompiler(), "cse", programs);
  for (const char *tool : {"linked", kTool}) {
    for (auto [own, other] : llvm::zip_equal(expected, run(open(tool), "cse", programs))) {
      ASSERT_TRUE(other.module) << other.message;
      EXPECT_FALSE(other.isIdentical);
      EXPECT_EQ(printProgram(*other.module), printProgram(*own.module));
    }
  }
}

TEST_F(Compilers, OneBadProgramCostsNoOtherItsResult) {
  std::vector<std::string> programs(40, programNumber(1));
  programs[17] = R"("func.func"() <{sym_name = "f", function_type = () -> i32}> ({
    "func.return"() : () -> () }) : () -> ())";
  for (auto [index, output] : llvm::enumerate(run(open(kTool), "cse", programs)))
    EXPECT_EQ(output.status, index == 17 ? Status::RefusedProgram : Status::Done) << index;
}

TEST_F(Compilers, AToolsFailuresAreToldApartAndBlamedOnTheirPass) {
  const std::pair<std::string, Status> passes[] = {{"test-pass-failure", Status::GaveUp},
                                                   {"test-pass-create-invalid-ir", Status::Invalid},
                                                   {"test-pass-crash", Status::Died},
                                                   {"no-such-pass", Status::RefusedRecipe}};
  for (const auto &[pass, status] : passes) {
    std::vector<Compiled> outputs =
        run(open(kTool), "cse,func.func(" + pass + "),cse", {kEmpty, kEmpty});
    for (const Compiled &output : outputs) {
      EXPECT_EQ(output.status, status) << pass;
      EXPECT_EQ(output.pass, pass);
    }
  }
}

// The pass makes a memref.alloc without asking for that dialect.
TEST_F(Compilers, ADialectThatAPassForgotToLoadIsACrashAsInMlirOpt) {
  std::string program = R"(
    func.func @f(%A: memref<1xi32>, %B: memref<1xi32, 1>, %T: memref<1xi32>, %n: index) {
      affine.for %i = 0 to 1 {
        affine.dma_start %A[0], %B[0], %T[0], %n : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
        affine.dma_wait %T[0], %n : memref<1xi32>
      }
      return
    })";
  constexpr const char *kPipeline = "func.func(affine-pipeline-data-transfer)";
  std::vector<std::string> batch(40, programNumber(1));
  batch[5] = program;
  for (const char *tool : {"linked", kTool}) {
    EXPECT_EQ(run(open(tool), kPipeline, program, Fidelity::Exact)[0].status, Status::Died) << tool;
    EXPECT_EQ(run(open(tool), kPipeline, batch)[5].status, Status::Died) << tool;
  }
  EXPECT_EQ(run(open("linked"), kPipeline, program, Fidelity::Loose)[0].status, Status::Done);
}

TEST_F(Compilers, EachSpellsRenamedOptionsItsOwnWay) {
  constexpr const char *kNewer =
      "builtin.module(affine-loop-fusion{maximal=true},affine-loop-unroll{unroll-factor=-1})";
  constexpr const char *kOlder = "builtin.module(affine-loop-fusion{fusion-maximal=true},affine-"
                                 "loop-unroll{unroll-full=true})";
  EXPECT_EQ(open("mlir-opt-19")->respell(recipeOf(kNewer)).text(), kOlder);
  EXPECT_EQ(open(kTool)->respell(recipeOf(kOlder)).text(), kNewer);
  EXPECT_EQ(open(kTool)->respell(recipeOf(kNewer)).text(), kNewer);
}

TEST_F(Compilers, KnowTheirVersionsPassesAndOptions) {
  CompilerRef old = open("mlir-opt-16"), recent = open(kTool);
  EXPECT_THAT(recent->version(), testing::StartsWith("22."));
  EXPECT_TRUE(recent->offers("affine-simplify-min-max"));
  EXPECT_FALSE(old->offers("affine-simplify-min-max"));
  EXPECT_TRUE(recent->offers("canonicalize", {{"region-simplify", "aggressive"}}));
  EXPECT_FALSE(old->offers("canonicalize", {{"region-simplify", "aggressive"}}));
  for (const CompilerRef &compiler : {linkedCompiler(), recent}) {
    EXPECT_TRUE(compiler->offers("affine-loop-tile", {{"tile-sizes", "2,3"}, {"separate"}}));
    EXPECT_FALSE(compiler->offers("affine-loop-tile", {{"tile-colour", "3"}}));
    EXPECT_FALSE(compiler->offers("no-such-pass"));
  }
  EXPECT_TRUE(ToolHelp("usage: opt FILE").offers("anything", {}));
  EXPECT_THAT(llvm::toString(openCompiler("no-such-opt", {}).takeError()),
              HasSubstr("cannot run 'no-such-opt'"));
}

TEST(AskTool, TellsEachProgramOfABatchApartAndLosesNoneToACrash) {
  using Answer = ToolAnswer::Status;
  auto answers = llvm::cantFail(
      askTool({kTool}, {"--pass-pipeline=builtin.module(func.func(test-pass-crash))"},
              {"module {}", kEmpty, "module @third {}", "bad", "// -----\n"}, {}));
  EXPECT_EQ(answers[0].status, Answer::Printed);
  EXPECT_EQ(answers[1].status, Answer::Died);
  EXPECT_THAT(answers[1].death.frames, testing::Contains("mlir::PassManager::run"));
  EXPECT_THAT(answers[2].text, HasSubstr("@third"));
  EXPECT_EQ(answers[3].status, Answer::Failed);
  EXPECT_THAT(answers[3].text, HasSubstr("'bad'"));
  EXPECT_EQ(answers[4].status, Answer::Printed);
}

TEST(Recipes, ReadEveryWayOfWritingAPipeline) {
  constexpr const char *kFull =
      "builtin.module(func.func(tile{sizes=4,2 separate}),func.func(a),b)";
  for (const char *text :
       {"builtin.module(func.func(tile{sizes=4,2 separate},a),b)",
        "func.func(tile{sizes=4,2 separate}, a), b,",
        "builtin.module(\r\n  func.func(\n tile {\tsizes=4,2\n separate\n},\n a\n),"
        " \\\n b\n)\n",
        kFull})
    EXPECT_EQ(llvm::cantFail(parseRecipe(text)).text(), kFull) << text;
  EXPECT_EQ(recipeOf(kFull).largestFactor(), 4);
  EXPECT_THAT(recipeOf("inline{p={a{x=1 y=2},b} s='} ,'}").steps.at(0).options,
              testing::ElementsAre(PassOption{"p", "{a{x=1 y=2},b}"}, PassOption{"s", "'} ,'"}));
  for (const char *bad : {"a{", "a)", "a(b", "a,,b", "{x=1}"})
    EXPECT_THAT(llvm::toString(parseRecipe(bad).takeError()), HasSubstr("unbalanced")) << bad;
}

} // namespace
} // namespace nestfuzz
