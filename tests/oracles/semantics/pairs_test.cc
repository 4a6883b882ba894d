// Runs the tables in pairs/. An entry is
//
//   === Name: what the right result gets / what its twin gets
//   a module, in which <<a|b|c>> reads as a in the original, b in the right result and c in the
//   twin
//
// `<<a|b>>` is short for `<<a|a|b>>`. A verdict is a kind of finding, `proved`, `ok` for any
// strength, or `inconclusive` and then some words of the reason. The tables are written for
// MLIR 22.
#include "oracles/proof/decision.h"
#include "oracles/proof/equivalence/equivalence.h"
#include "oracles/refinement/assumptions.h"
#include "tests/oracles/smt/fixture.h"
#include "third_party/mlir_compat.h"

#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"

#include <filesystem>
#include <gmock/gmock.h>

namespace nestfuzz {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Entry {
  std::string name, ofRight, ofTwin, text;

  std::string version(size_t which) const {
    std::string program;
    for (llvm::StringRef rest = text; !rest.empty();) {
      auto [shared, tail] = rest.split("<<");
      // A choice may end in a type, whose `>` comes first.
      size_t end = tail.find_first_not_of('>', tail.find(">>"));
      llvm::SmallVector<llvm::StringRef, 3> choices;
      tail.take_front(end - 2).split(choices, '|');
      while (choices.size() < 3)
        choices.insert(choices.begin(), llvm::StringRef(choices.front()));
      program += (shared + choices[which]).str();
      rest = tail.substr(end);
    }
    return program;
  }
};

std::ostream &operator<<(std::ostream &out, const Entry &entry) { return out << entry.name; }

std::vector<Entry> readEntries() {
  std::vector<Entry> entries;
  for (const auto &file : std::filesystem::directory_iterator("tests/oracles/semantics/pairs")) {
    auto buffer = llvm::MemoryBuffer::getFile(file.path().string());
    for (llvm::StringRef entry : llvm::drop_begin(llvm::split((*buffer)->getBuffer(), "=== "))) {
      auto [header, text] = entry.split('\n');
      auto [name, verdicts] = header.split(": ");
      auto [ofRight, ofTwin] = verdicts.split(" / ");
      entries.push_back({name.str(), ofRight.str(), ofTwin.str(), text.str()});
    }
  }
  return entries;
}

class Pairs : public OracleTest, public testing::WithParamInterface<Entry> {
protected:
  Pairs() { checker.context().loadDialect<mlir::DLTIDialect, mlir::index::IndexDialect>(); }

  void expect(mlir::ModuleOp original, const std::string &text, llvm::StringRef expected) {
    kernel::Program before = lower(original);
    SCOPED_TRACE(text);
    Module module = parse(text);
    auto after = semantics::lowerResult(module->lookupSymbol("f"), original.lookupSymbol("f"));
    Verdict verdict = after
                          ? decide(solver, before, *after, {Oracles::All, {}, kSolverUnits}).verdict
                          : Verdict::inconclusive(llvm::toString(after.takeError()));
    SCOPED_TRACE(verdict.message + verdict.reason + "; " + verdict.tried);
    auto [word, reason] = expected.split(' ');
    EXPECT_EQ((verdict.isFinding()                                  ? nameOf(verdict.kind)
               : verdict.outcome == Outcome::Ok && word == "proved" ? nameOf(verdict.strength)
                                                                    : nameOf(verdict.outcome))
                  .str(),
              word.str());
    EXPECT_THAT(verdict.reason, HasSubstr(reason.str()));
    // The tests come first, and would hide a false proof.
    if (verdict.isFinding())
      EXPECT_NE(checkEquivalence(solver, before, *after, {kSolverUnits}).verdict.strength,
                Strength::Proved);
  }

  static constexpr uint64_t kSolverUnits = 2'000'000;
  static inline smt::Solver solver;
};

TEST_P(Pairs, GetTheirVerdicts) {
  if (compat::kMlirMajorVersion < 22)
    GTEST_SKIP() << "the tables use syntax of MLIR 22";
  Module original = parse(GetParam().version(0));
  expect(*original, GetParam().version(1), GetParam().ofRight);
  expect(*original, GetParam().version(2), GetParam().ofTwin);
}

INSTANTIATE_TEST_SUITE_P(Tables, Pairs, testing::ValuesIn(readEntries()),
                         testing::PrintToStringParamName());

class Assumptions : public OracleTest {
protected:
  std::vector<std::string> of(llvm::StringRef text) {
    kernel::Program program = lower(*parse(text));
    Verdict verdict = checkTraces(program, program, {});
    EXPECT_EQ(verdict.assumes, findAssumptions(program, program));
    return verdict.assumes;
  }
};

TEST_F(Assumptions, AreThoseThatApply) {
  EXPECT_THAT(of("func.func @f(%x: index) -> index { return %x : index }"), ElementsAre());
  EXPECT_THAT(of("func.func @f(%A: memref<i32>, %B: memref<i32>) { return }"), ElementsAre());
  EXPECT_THAT(of(R"(func.func @f(%A: memref<i32>, %B: memref<i32>) {
    memref.copy %A, %B : memref<i32> to memref<i32>
    return })"),
              ElementsAre(HasSubstr("do not overlap")));
  EXPECT_THAT(of(R"(func.func @f(%A: memref<?xi32, strided<[?]>>, %i: index) -> i32 {
    %v = affine.load %A[%i + 1] : memref<?xi32, strided<[?]>>
    return %v : i32 })"),
              ElementsAre(HasSubstr("strides are at least 1"), HasSubstr("sizes are below 2^31"),
                          HasSubstr("a subscript are in"), HasSubstr("does not overflow")));
}

} // namespace
} // namespace nestfuzz
