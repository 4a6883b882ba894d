// The commands `deps` and `effects`, as a user's script calls them.
#include "harness/process/program.h"

#include "llvm/Support/JSON.h"

#include <gmock/gmock.h>

namespace nestfuzz {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

constexpr const char *kRecurrence = R"(func.func @f(%A: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %v = affine.load %A[%i] : memref<?xi32>
    affine.store %v, %A[%i + 2] : memref<?xi32>
  }
  return
})";

process::ProgramResult tabulate(const std::vector<std::string> &arguments,
                                llvm::StringRef input = kRecurrence) {
  return llvm::cantFail(process::runProgram("./nestfuzz", arguments, input, {.seconds = 120}));
}

llvm::json::Value rowOf(const char *command, const char *key, size_t index) {
  llvm::json::Value line =
      llvm::cantFail(llvm::json::parse(tabulate({command, "--json", "-"}).output));
  return (*line.getAsObject()->getArray(key))[index];
}

TEST(Deps, ShowsTheAnswerBesideTheTruth) {
  auto result = tabulate({"deps", "-"});
  EXPECT_EQ(result.exitCode, 0);
  EXPECT_THAT(result.output,
              ContainsRegex("4:5 affine.store +3:10 affine.load +1 +dependent \\[2, 2\\] "
                            "+dependent \\[2, 2\\] +right"));
}

TEST(Deps, GivesTheDocumentedKeys) {
  llvm::json::Object row = *rowOf("deps", "dependences", 2).getAsObject();
  EXPECT_EQ(row.getObject("source")->getInteger("number"), 1);
  EXPECT_EQ(row.getInteger("depth"), 1);
  EXPECT_EQ(row.getObject("mlir")->getString("answer"), "dependent");
  EXPECT_EQ(row["mlir"], row["truth"]);
  EXPECT_EQ(row.getString("assessment"), "right");
  EXPECT_EQ(row.getObject("witness")->getString("checked_by"), "interpreter");
}

TEST(Deps, RefusesAFunctionWithTooManyAccesses) {
  std::string text = "func.func @f(%A: memref<i32>, %x: i32) {\n";
  for (int store = 0; store < 5000; ++store)
    text += "affine.store %x, %A[] : memref<i32>\n";
  auto result = tabulate({"deps", "-"}, text + "return }");
  EXPECT_EQ(result.exitCode, 3);
  EXPECT_THAT(result.output, HasSubstr("memory accesses"));
}

TEST(Effects, GivesTheDocumentedKeys) {
  EXPECT_EQ(rowOf("effects", "effects", 2), llvm::cantFail(llvm::json::parse(R"({
    "op": "affine.store", "line": 4, "column": 5, "recursive": false, "speculatable": false,
    "declared": [{"effect": "write", "operand": 1}],
    "observed": [{"effect": "write", "operand": 1, "missed": false},
                 {"effect": "trap", "missed": false}], "assessment": "right"})")));
}

TEST(Effects, WatchesEveryTransferOp) {
  std::string table = tabulate({"effects", "tests/cli/transfer_ops.mlir"}).output;
  for (const char *row :
       {"affine.dma_start .* read operand 0, write operand 1 +right",
        "memref.dma_start .* read operand 0, write operand 2", "memref.dma_wait .* synchronise",
        "gpu.dealloc .* free operand 1 +right", "acc.wait .* synchronise"})
    EXPECT_THAT(table, ContainsRegex(row));
}

} // namespace
} // namespace nestfuzz
