// Odd files, failing writes, hostile names and large inputs.
#include "tests/cli/running.h"

#include "llvm/Support/FormatVariadic.h"

#include <sys/stat.h>

namespace nestfuzz {
namespace {

namespace fs = llvm::sys::fs;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

process::ProgramResult shell(const std::string &script, Arguments arguments = {}) {
  arguments.insert(arguments.begin(), {"-c", script, "sh"});
  return call("sh", arguments);
}

TEST(Output, KeepsALinkAndAMode) {
  std::string file = save("real.mlir", "old"), link = scratchPath("link.mlir");
  ASSERT_FALSE(fs::setPermissions(file, fs::owner_read | fs::owner_write | fs::group_read));
  ASSERT_FALSE(fs::create_link(file, link));
  EXPECT_EQ(nestfuzz({"reduce", "-", "-o", link}).exitCode, 0);
  EXPECT_TRUE(fs::is_symlink_file(link));
  EXPECT_THAT(textOf(file), HasSubstr("affine.store"));
  EXPECT_EQ(*fs::getPermissions(file), fs::owner_read | fs::owner_write | fs::group_read);
}

TEST(Output, GoesIntoAFifo) {
  std::string fifo = scratchPath("fifo");
  ASSERT_EQ(mkfifo(fifo.c_str(), 0600), 0);
  EXPECT_THAT(shell(R"(cat "$1" & ./nestfuzz reduce - -o "$1"; wait)", {fifo}).output,
              HasSubstr("affine.store"));
  EXPECT_EQ(fs::get_file_type(fifo), fs::file_type::fifo_file);
}

TEST(Output, AFailedWriteExitsWith2AndLosesNothing) {
  std::string file = save("out", "old");
  for (const char *command :
       {R"(reduce - -o "$1")", R"(check - --oracle z3 --dump-smt "$1.smt")",
        R"(check - > "$1.text")", R"(gen > "$1.text")", R"(check --help > "$1.text")"}) {
    auto result = shell("ulimit -f 0; ./nestfuzz " + std::string(command), {file});
    EXPECT_EQ(result.exitCode, 2) << command;
    EXPECT_THAT(result.errors, HasSubstr("cannot write")) << command;
  }
  EXPECT_EQ(textOf(file), "old");
}

TEST(Input, AnEndlessStreamIsRefusedAtTheLimit) {
  auto result = shell("yes | ./nestfuzz check - --max-file-size 100000");
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.errors, HasSubstr("--max-file-size"));
}

TEST(Input, ControlCharactersDoNotReachTheTerminal) {
  std::string text = "// upstream: @all [x](y)\n" + std::string(kHoistedStore);
  text.replace(text.find("@f"), 2, R"(@"a\1B[31m\0Ab\C2\9B")");
  text.replace(text.find("i32>\n  }"), 4, "i32> // \x1B[2J");
  for (const char *command : {"check", "run", "effects", "report"})
    EXPECT_THAT(nestfuzz({command, "-"}, text).output,
                AllOf(HasSubstr(R"(a\1B[31m\0Ab\C2\9B)"), Not(HasSubstr("\x1B"))))
        << command;
  EXPECT_THAT(nestfuzz({"report", "-"}, text).output, HasSubstr("`@all [x](y)`"));
}

TEST(Limits, ALoopThatWaitsInVainIsInconclusive) {
  auto result = nestfuzz({"check", "-", "-p=canonicalize"}, R"(func.func @f(%ready: i32) {
    %unused = arith.constant 1 : i32
    %dead = arith.addi %ready, %unused : i32
    scf.while : () -> () {
      %state = "port.read"() : () -> i32
      %goes = arith.cmpi ne, %state, %ready : i32
      scf.condition(%goes)
    } do {
      scf.yield
    }
    return
  })");
  EXPECT_EQ(result.exitCode, 3);
  EXPECT_THAT(result.output, HasSubstr("do not end"));
}

TEST(Limits, DeepNestsAndLongChainsOfCallsAreRefused) {
  std::string nest = "%a = affine.load %A[%i0] : memref<2xi32>\n", chain;
  for (int depth = 0; depth < 100; ++depth)
    nest = llvm::formatv("affine.for %i{0} = 0 to 2 {{ {1} }", depth, nest);
  EXPECT_THAT(
      nestfuzz({"deps", "-"}, "func.func @f(%A: memref<2xi32>) {" + nest + " return }").output,
      HasSubstr("limit of 32 loops"));
  for (int number = 0; number < 210; ++number)
    chain += llvm::formatv("func.func @f{0}(%v: i32) {{ call @f{1}(%v) : (i32) -> () return }\n",
                           number, number + 1);
  chain += "func.func @f210(%v: i32) { %dead = arith.addi %v, %v : i32 return }";
  EXPECT_THAT(nestfuzz({"check", "-", "-p=cse"}, chain).output,
              HasSubstr("201 ok, 0 with a finding, 10 inconclusive"));
}

TEST(Limits, ALongChainOfValuesIsReducedInFewChecks) {
  std::string text = kHoistedStore, chain = "%v0 = arith.addi %v, %v : i32\n";
  for (int number = 0; number < 1500; ++number)
    chain += llvm::formatv("%v{0} = arith.muli %v{1}, %v : i32\n", number + 1, number);
  text.insert(text.find("  return"), chain + "affine.store %v1500, %A[0] : memref<4xi32>\n");
  text.insert(text.find("  affine.for"), "%w = arith.addi %v, %v : i32\n");
  EXPECT_THAT(nestfuzz({"reduce", "-", "--max-checks=150"}, text).errors,
              AllOf(HasSubstr("reduced to 3 "), Not(HasSubstr("stopped early"))));
}

TEST(Report, OfAFileIsReadyToSend) {
  std::string text = "// args: 0 1\n// A remark.\nfunc.func @other() { return }\n";
  text += kHoistedStore;
  text.replace(text.find("i32>\n  }"), 4, R"(i32> loc("/home/me/secret.c":1:1))");
  std::string out = scratchPath("out");
  ASSERT_EQ(nestfuzz({"report", save("crash-1", text), "--out", out}).exitCode, 0);
  EXPECT_THAT(textOf(out + "/report.md"),
              AllOf(HasSubstr("found by a fuzzer"), HasSubstr("llvmorg-"),
                    HasSubstr("case.mlir:3:5: error"), Not(HasSubstr("secret")),
                    Not(HasSubstr("// ")), Not(HasSubstr("@other")), Not(HasSubstr("crash-1"))));
  EXPECT_EQ(nestfuzz({"check", out + "/case.mlir"}).exitCode, 1);
  EXPECT_EQ(nestfuzz({"report", "-", "-p=cse"}).exitCode, 2);
}

TEST(Report, OfAnIllegalRewriteChecksThatNothingChanges) {
  std::string out = scratchPath("out");
  nestfuzz({"report", "-", "-p=affine-loop-unroll-jam{unroll-jam-factor=2}", "--out", out},
           R"(func.func @f(%A: memref<6x6xi32>) {
    affine.for %i = 0 to 4 { affine.for %j = 1 to 5 {
      %a = affine.load %A[%i, %j] : memref<6x6xi32>
      affine.store %a, %A[%i + 1, %j - 1] : memref<6x6xi32>
    } }
    return
  })");
  EXPECT_THAT(textOf(out + "/test.mlir"), HasSubstr("// RUN: diff %t.before %t.after"));
}

} // namespace
} // namespace nestfuzz
