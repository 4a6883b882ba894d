#include "harness/compiler/external_tool.h"

#include <gmock/gmock.h>

namespace nestfuzz::subjects {
namespace {

using Status = ToolOutcome::Status;
using testing::HasSubstr;

constexpr const char *kTool = "mlir-opt-22";
constexpr const char *kValid = R"(func.func @valid() { return loc("stamp":7:0) })";
constexpr const char *kMalformed = "func.func @malformed() { return %x : i32 }";

std::vector<ToolOutcome> run(llvm::StringRef pipeline, llvm::ArrayRef<std::string> programs) {
  return llvm::cantFail(runExternalTool(kTool, pipeline, programs, {}));
}

TEST(ExternalTool, KeepsLocationsAndTellsEachProgramOfABatchApart) {
  auto outcomes = run("builtin.module(cse)", {kMalformed, kValid, "bad", "// -----\n", kValid});
  ASSERT_EQ(outcomes.size(), 5U);
  EXPECT_EQ(outcomes[0].status, Status::Rejected);
  EXPECT_EQ(outcomes[0].text, "use of undeclared SSA value name");
  EXPECT_EQ(outcomes[1].status, Status::Done);
  EXPECT_THAT(outcomes[1].text, HasSubstr(R"(loc("stamp":7:0))"));
  EXPECT_EQ(outcomes[2].status, Status::Rejected);
  EXPECT_THAT(outcomes[2].text, HasSubstr("'bad'"));
  EXPECT_EQ(outcomes[3].status, Status::Done);
  EXPECT_THAT(outcomes[4].text, HasSubstr("@valid"));
}

TEST(ExternalTool, RejectsAnUnknownPass) {
  for (const ToolOutcome &outcome : run("builtin.module(no-such-pass)", {kValid, kValid})) {
    EXPECT_EQ(outcome.status, Status::Rejected);
    EXPECT_THAT(outcome.text, HasSubstr("no-such-pass"));
  }
}

TEST(ExternalTool, TellsAFailedPassFromInvalidOutput) {
  auto failed = run("builtin.module(func.func(test-pass-failure))", {kValid, kValid});
  EXPECT_EQ(failed[0].status, Status::PassFailed);
  EXPECT_EQ(failed[0].text, "failed without a message");
  auto invalid = run("builtin.module(func.func(test-pass-create-invalid-ir))", {kValid});
  EXPECT_EQ(invalid[0].status, Status::InvalidOutput);
}

TEST(ExternalTool, LosesNothingElseToACrash) {
  auto outcomes = run("builtin.module(func.func(test-pass-crash))",
                      {"module {}", kValid, "module @second {}", kMalformed});
  EXPECT_EQ(outcomes[0].status, Status::Done);
  EXPECT_EQ(outcomes[1].status, Status::Died);
  EXPECT_EQ(outcomes[1].death.subject, "test-pass-crash");
  EXPECT_THAT(outcomes[1].death.frames, testing::Contains("mlir::PassManager::run"));
  EXPECT_THAT(outcomes[2].text, HasSubstr("@second"));
  EXPECT_EQ(outcomes[3].status, Status::Rejected);
}

TEST(ExternalTool, ReportsItsVersionOrWhyItCannotRun) {
  EXPECT_THAT(llvm::cantFail(externalToolVersion(kTool)), testing::StartsWith("22."));
  EXPECT_THAT(llvm::toString(runExternalTool("no-such-opt", "", {kValid}, {}).takeError()),
              HasSubstr("cannot run 'no-such-opt'"));
}

} // namespace
} // namespace nestfuzz::subjects
