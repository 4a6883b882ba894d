// The commands `check` and `run`, as a user's script calls them.
#include "tests/cli/running.h"
#include "third_party/mlir_compat.h"

namespace nestfuzz {
namespace {

using testing::AllOf;
using testing::HasSubstr;

llvm::json::Object rowOf(const process::ProgramResult &result) {
  return *llvm::cantFail(llvm::json::parse(result.output)).getAsObject();
}

TEST(Check, ShowsAFindingInTheCompilersForm) {
  auto result = nestfuzz({"check", "-"});
  EXPECT_EQ(result.exitCode, 1);
  EXPECT_THAT(result.output,
              AllOf(HasSubstr("<stdin>:3:5: error: @f: wrong-result: %arg0[2] is "),
                    HasSubstr("\n    affine.store %v, %A[2]"), HasSubstr("was moved out of")));
}

TEST(Check, GivesTheDocumentedKeys) {
  llvm::json::Object row = rowOf(nestfuzz({"check", "--json", "-"}));
  EXPECT_EQ(row.getString("file"), "<stdin>");
  EXPECT_EQ(row.getString("function"), "f");
  EXPECT_EQ(row.getString("verdict"), "finding");
  EXPECT_EQ(row.getString("kind"), "wrong-result");
  EXPECT_EQ(row.getString("signature"), "affine-licm.store-from-empty-loop");
  EXPECT_EQ(row.getObject("witness")->getString("cell"), "%arg0[2]");
}

TEST(Check, ExitCodesTellTheOutcomesApart) {
  EXPECT_EQ(nestfuzz({"check", "-", "-p", "lower-affine"}).exitCode, 0);
  EXPECT_EQ(
      nestfuzz({"check", "-", "-p", "lower-affine", "--max-cells=1", "--oracle", "trace"}).exitCode,
      3);
  for (const std::vector<std::string> &bad :
       std::vector<std::vector<std::string>>{{"check", "missing.mlir"},
                                             {"check", "-", "--max-file-size=10"},
                                             {"check", "-", "--bogus"},
                                             {"check", "-", "-p", "cse{bogus=1}"},
                                             {"check", "-", "--opt", "missing-opt"},
                                             {"check"},
                                             {"bogus"}}) {
    auto result = nestfuzz(bad);
    EXPECT_EQ(result.exitCode, 2) << bad.back();
    EXPECT_THAT(result.errors, HasSubstr("error: ")) << bad.back();
  }
}

TEST(Check, ReadsGenericFormAndBytecode) {
  // Neither form is stable between versions.
  std::string tool = "mlir-opt-" + std::to_string(compat::kMlirMajorVersion);
  for (const char *form : {"--mlir-print-op-generic", "--emit-bytecode", "--mlir-print-debuginfo"})
    EXPECT_EQ(
        rowOf(nestfuzz({"check", "--json", "-"}, call(tool, {form}).output)).getString("signature"),
        "affine-licm.store-from-empty-loop")
        << form;
}

TEST(Check, TestsAnExternalTool) {
  EXPECT_EQ(
      rowOf(nestfuzz({"check", "--json", "--opt", "mlir-opt-16", "-"})).getString("signature"),
      "affine-licm.store-from-empty-loop");
}

TEST(Check, GoesOnAfterABadFileInAFolder) {
  std::string folder = testing::TempDir() + "cases";
  ASSERT_FALSE(llvm::sys::fs::create_directories(folder + "/inner"));
  std::ofstream(folder + "/bad.mlir") << "nonsense";
  std::ofstream(folder + "/inner/good.mlir") << kHoistedStore;
  auto result = nestfuzz({"check", folder});
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.errors, HasSubstr("bad.mlir:1:1: error: "));
  EXPECT_THAT(result.output, HasSubstr("good.mlir:3:5: error: "));
}

TEST(Run, ShowsTheTraceForTheGivenArguments) {
  auto result = nestfuzz({"run", "--args", "2", "-5", "--trace", "--json", "-"});
  EXPECT_EQ(result.exitCode, 0);
  llvm::json::Object row = rowOf(result);
  ASSERT_EQ(row.getArray("trace")->size(), 2U);
  const llvm::json::Object &write = *row.getArray("trace")->front().getAsObject();
  EXPECT_EQ(write.getString("cell"), "%arg0[2]");
  EXPECT_EQ(write.getString("value"), "-5");
  EXPECT_EQ(write.getInteger("line"), 3);
  EXPECT_THAT(nestfuzz({"run", "-", "--args=1,x"}).errors,
              HasSubstr("'x' is not a 32-bit integer"));
}

} // namespace
} // namespace nestfuzz
