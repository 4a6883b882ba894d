// Facts, triggers, and how a finding is held against them.
#include "harness/cause/facts/facts.h"
#include "harness/cause/recognizer.h"
#include "harness/check/isolated.h"
#include "harness/reduce/reducer.h"

#include "mlir/IR/BuiltinOps.h"

#include <gmock/gmock.h>

namespace nestfuzz::cause {
namespace {

using llvm::StringRef;
using testing::HasSubstr;

Checker &checker() {
  static Checker shared;
  return shared;
}

std::string programOf(StringRef body) {
  return ("func.func @f(%A: memref<8xi32>, %B: memref<8xi32>, %n: index, %v: i32) {\n" + body +
          "\nreturn\n}")
      .str();
}

bool holds(StringRef facts, StringRef body) {
  auto module = llvm::cantFail(checker().parse(programOf(body)));
  Survey survey(*module);
  Step step{.pass = "p", .options = {{"size", "4"}, {"off", "false"}}};
  return llvm::cantFail(Trigger::parse(("pass=p crash " + facts).str())).holds({survey, step});
}

std::string loop(StringRef bounds, StringRef body = "", StringRef variable = "%i") {
  return ("affine.for " + variable + " = " + bounds + " {\n" + body + "\n}\n").str();
}

std::string store(StringRef cell) {
  return ("affine.store %v, " + cell + " : memref<8xi32>\n").str();
}
std::string load(StringRef cell) { return ("affine.load " + cell + " : memref<8xi32>\n").str(); }

TEST(Facts, HoldOfOneProgramAndNotOfItsTwin) {
  const std::string view = "%W = memref.cast %A : memref<8xi32> to memref<8xi32>\n";
  const std::string fill = loop("0 to 4", store("%A[%i]"));
  const std::string triangle = "affine_map<(d0) -> (d0)>(%i) to 4";
  auto guarded = [](const std::string &constraint) {
    return "%c = arith.constant 2 : index\naffine.if affine_set<()[s0] : (" + constraint +
           ")>()[%c] {\n" + load("%A[0]") + "}";
  };
  auto productPlus = [](int addend) {
    return "%c = arith.constant " + std::to_string(addend) +
           " : i32\n%p = arith.muli %v, %v : i32\n%s = arith.addi %p, %c : i32\n"
           "arith.subi %s, %v : i32";
  };
  const std::string filled =
      "%e = tensor.empty() : tensor<2xi32>\n"
      "%t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>\n";
  auto inserting = [&](const std::string &source) {
    return filled + "scf.forall (%i) in (1) shared_outs(%o = %e) -> tensor<2xi32> {\n" +
           "scf.forall.in_parallel { tensor.parallel_insert_slice " + source +
           " into %o[0] [2] [1] : tensor<2xi32> into tensor<2xi32> } }";
  };
  auto readingLater = [&](const std::string &tensor) {
    return filled + "cf.br ^a(%t : tensor<2xi32>)\n^a(%x: tensor<2xi32>):\n" +
           "%s = tensor.cast %x : tensor<2xi32> to tensor<2xi32>\ncf.br ^b\n^b:\n" +
           "tensor.extract " + tensor + "[%n] : tensor<2xi32>";
  };
  auto reducing = [&](const std::string &term) {
    return filled + "%r = tensor.empty() : tensor<i32>\n" +
           "linalg.reduce ins(%t : tensor<2xi32>) outs(%r : tensor<i32>) dimensions = [0]\n" +
           "(%x: i32, %sum: i32) { %y = " + term + " %x, %v : i32\n" +
           "%s = arith.addi %sum, %y : i32\nlinalg.yield %s : i32 }";
  };
  auto storingWith = [](const std::string &strides) {
    std::string type = "memref<2x2xi32, strided<" + strides + ">>";
    return "%M = memref.alloc() : " + type + "\naffine.store %v, %M[0, 0] : " + type;
  };
  const std::array<std::string, 3> rows[] = {
      {"zeros-alter-reduction", reducing("arith.addi"), reducing("arith.muli")},
      {"shallow-root=3", loop("0 to 2", loop("0 to 2", "", "%j")),
       loop("0 to 2", loop("0 to 2", loop("0 to 2", "", "%k"), "%j"))},
      {"variable-index=memref.dim", "memref.dim %A, %n : memref<8xi32>",
       "%c = arith.constant 0 : index\nmemref.dim %A, %c : memref<8xi32>"},
      {"huge-step", "scf.for %i = %v to %v step %v : i32 {}",
       "%c = arith.constant 9 : i32\nscf.for %i = %v to %v step %c : i32 {}"},
      {"overlapping-view", storingWith("[1, 1]"), storingWith("[1, 2]")},
      {"may-not-run", loop("0 to %n"), loop("0 to 1")},
      {"may-not-run", loop("0 to 5", loop(triangle, "", "%j")),
       loop("0 to 4", loop(triangle, "", "%j"))},
      {"bounds-may-cross", loop("0 to 6", loop(triangle, "", "%j")),
       loop("0 to 5", loop(triangle, "", "%j"))},
      {"ragged-trips=size", loop("0 to 6"), loop("1 to 16 step 2")},
      {"may-not-run+invariant-access", loop("0 to %n", store("%A[0]")),
       loop("0 to %n") + loop("0 to 2", store("%A[0]"))},
      {"aliased-write", view + store("%A[0]") + load("%W[0]"),
       view + store("%B[0]") + load("%W[0]")},
      {"together+other-user=memref.cast", store("%A[0]") + view, view + store("%A[0]")},
      {"may-leave-buffer", loop("0 to 4", load("%A[%i * 3]")), loop("0 to 4", load("%A[%i * 2]"))},
      {"sparse-output", loop("0 to 4 step 2", store("%A[%i]")), fill},
      {"sparse-output", loop("0 to 4", store("%A[%i * 2]")),
       loop("0 to 4", store("%A[%i * 2]") + load("%A[0]"))},
      {"sparse-accesses", loop("0 to 4", store("%A[%i]") + load("%A[7]")),
       loop("0 to 4", store("%A[%i]") + load("%A[%i]") + load("%B[7]"))},
      {"in-loop+may-not-run", loop("0 to 4", loop("0 to %n", "", "%j")),
       loop("0 to %n", loop("0 to 4", "", "%j"))},
      {"holds-two-loops", loop("0 to 4", loop("0 to 2", "", "%j") + loop("0 to 2", "", "%j")),
       fill + loop("0 to 4", loop("0 to 2", loop("0 to 2", "", "%k"), "%j"))},
      {"loop-feeds-loop", fill + loop("0 to 4", load("%A[%i]")), fill + fill},
      {"crowded-block=3", fill + load("%A[0]") + load("%B[0]"),
       loop("0 to 4", load("%A[0]") + load("%A[1]")) + load("%B[0]")},
      {"bad-divisor", load("%A[1 floordiv symbol(%n)]"), load("%A[symbol(%n) floordiv 2]")},
      {"fixed-span", loop("%n to affine_map<()[s0] -> (s0 + 2)>()[%n]"), loop("0 to %n")},
      {"bounds-take-other-operands", loop("%n to 4"), loop("0 to %n")},
      {"huge-index", "arith.constant 0x4000000000000000 : index", "arith.constant -1 : index"},
      {"unread-write=linalg.fill", filled + "tensor.dim %t, %n : tensor<2xi32>",
       filled + "tensor.extract %t[%n] : tensor<2xi32>"},
      {"no-wrap=arith.addi", "arith.addi %v, %v overflow<nuw> : i32", "arith.addi %v, %v : i32"},
      {"inserts-shared-output", inserting("%o"), inserting("%t")},
      {"tensor-leaves-block", readingLater("%s"), readingLater("%t")},
      {"may-feed=arith.muli>arith.subi", productPlus(0), productPlus(5)},
      {"reaches=arith.muli>arith.subi", productPlus(5), "arith.muli %v, %v : i32"},
      {"carried-dependence", loop("0 to 4", store("%A[%i + 1]") + load("%A[%i]")),
       loop("0 to 4", store("%A[%i]") + load("%A[%i]"))},
      {"nests-cover-differently", fill + loop("0 to 3", load("%A[%i]")),
       fill + loop("1 to 5", load("%A[%i - 1]"))},
      {"remainder-wraps", loop("1 to 3", load("%A[%i mod 2]")),
       loop("0 to 3", load("%A[%i mod 2]"))},
      {"remainder-wraps", loop("1 to 3", load("%A[(%i floordiv 2) * -2 + %i]")),
       loop("1 to 3", load("%A[(%i floordiv 2) * -3 + %i]"))},
      {"never-runs", loop("2 to affine_map<()[s0] -> ((s0 * 2) floordiv s0)>()[%n]"),
       loop("2 to affine_map<()[s0] -> ((s0 * 2 + 1) floordiv s0)>()[%n]")},
      {"symbolic-bound", loop("0 to affine_map<(d0, d1) -> (d0 - d1 + 3)>(%n, %n)"),
       "%c = arith.constant 2 : index\n" + loop("0 to affine_map<(d0) -> (d0 + 1)>(%c)")},
      {"knots=2", loop("0 to 4", load("%A[(%i floordiv 3) mod 2]")),
       loop("0 to 4", load("%A[%i floordiv 3]") + load("%A[%i mod 2]"))},
      {"knots=1", loop("0 to 4", loop("0 to 2", load("%A[%i + %j + symbol(%n)]"), "%j")),
       loop("0 to 4", loop("0 to 2", load("%A[%i + %j]"), "%j"))},
      {"knots=1", guarded("s0 mod 2 == 0"), guarded("s0 - 2 == 0")},
      {"option=size:4 op=affine.store|has-step", fill, loop("0 to 4")}};
  for (const auto &[facts, with, without] : rows) {
    EXPECT_TRUE(holds(facts, with)) << facts << "\n" << with;
    EXPECT_FALSE(holds(facts, without)) << facts << "\n" << without;
  }
  EXPECT_FALSE(holds("option=off|option=size:3|option=other", ""));
}

TEST(Facts, AreAllInTheManual) {
  std::string manual = llvm::cantFail(readCase("docs/known.md")).text;
  for (const Fact &fact : allFacts())
    EXPECT_THAT(manual, HasSubstr(("`" + fact.name + (fact.takesArgument ? "=" : "`")).str()));
}

TEST(Trigger, SaysWhatIsWrongWithALine) {
  for (auto [line, complaint] :
       {std::pair("crash has-step", "pass=NAME"), std::pair("pass=p has-step", "wrong-code"),
        std::pair("pass=p crash has-stpe", "no fact 'has-stpe'"),
        std::pair("pass=p crash op", "takes an argument"),
        std::pair("pass=p crash has-step=2", "takes no argument"),
        std::pair("pass=p crash new-buffer", "no output")})
    EXPECT_THAT(llvm::toString(Trigger::parse(line).takeError()), HasSubstr(complaint));
}

class Recognising : public testing::Test {
protected:
  static KnownFindings knowing(StringRef header) {
    KnownFindings known;
    llvm::cantFail(known.addRecorded(parseCase(header.str(), "bug.mlir"), "22.1.8"));
    return known;
  }

  static Case caseOf(StringRef pipeline, StringRef body) {
    return parseCase(("// pipeline: builtin.module(func.func(" + pipeline + "))\n").str() +
                     programOf(body));
  }

  static bool isKnown(StringRef header, const Case &input) {
    CaseResult result = llvm::cantFail(checkIsolated(checker(), input, {}));
    EXPECT_TRUE(result.firstFinding()) << input.text;
    return result.firstFinding() && !Recognizer{knowing(header), checker(), {}}
                                         .recognize(input, *result.firstFinding())
                                         .bugs.empty();
  }

  const std::string licm = "affine-loop-invariant-code-motion";
  const std::string trigger = "// trigger: pass=" + licm + " wrong-code ";
  const std::string emptyLoop = loop("0 to %n", store("%A[0]"));
};

TEST_F(Recognising, NeedsThePassTheClassTheFactsAndTheVersion) {
  Case input = caseOf(licm, emptyLoop);
  EXPECT_TRUE(isKnown(trigger + "may-not-run ran-empty-loop", input));
  EXPECT_FALSE(isKnown(trigger + "may-not-run ran-backward-dependence", input));
  EXPECT_FALSE(isKnown(trigger + "new-buffer", input));
  EXPECT_FALSE(isKnown("// trigger: pass=" + licm + " crash may-not-run", input));
  EXPECT_FALSE(isKnown("// trigger: pass=cse wrong-code may-not-run", input));
  EXPECT_FALSE(isKnown(trigger + "may-not-run\n// affects: 16", input));
}

TEST(RecordedCases, AreLeftOutOnlyForAVersionOnWhichTheirSubjectWasTried) {
  auto isKept = [](const std::string &header, StringRef version) {
    KnownFindings known;
    llvm::cantFail(known.addRecorded(
        parseCase(header + "\n// signature: s\n// affects: 22", "bug.mlir"), version));
    return !known.empty();
  };
  const std::string pass = "// pipeline: builtin.module(cse)", analysis = "// subject: dependence";
  EXPECT_FALSE(isKept(pass, "21.1.8"));
  EXPECT_TRUE(isKept(pass, "99.0.0"));
  EXPECT_FALSE(isKept(analysis, "19.1.7"));
  EXPECT_TRUE(isKept(analysis, "21.1.8"));
}

TEST_F(Recognising, LooksAtWhatReachesThePass) {
  Case input = caseOf("affine-loop-normalize," + licm, loop("0 to %n step 2", store("%A[0]")));
  EXPECT_TRUE(isKnown(trigger + "may-not-run", input));
  EXPECT_FALSE(isKnown(trigger + "has-step", input));
}

TEST_F(Recognising, LooksBetweenTheRewritesOfAPass) {
  const std::string roundTrip = " wrong-code feeds=arith.index_cast>arith.index_cast";
  const std::string body = R"(
    %narrow = arith.index_cast %n : index to i32
    %mixed = arith.xori %narrow, %v : i32
    %same = arith.xori %mixed, %v : i32
    %back = arith.index_cast %same : i32 to index
    vector.print %back : index)";
  auto folding = [&](StringRef pass) {
    return parseCase(("// pipeline: builtin.module(" + pass + ")\n// args: 4294967297 1\n").str() +
                     programOf(body));
  };
  EXPECT_TRUE(isKnown("// trigger: pass=canonicalize" + roundTrip, folding("canonicalize")));
  EXPECT_TRUE(isKnown("// trigger: pass=canonicalize" + roundTrip, folding("inline")));
  EXPECT_FALSE(isKnown("// trigger: pass=inline" + roundTrip, folding("inline")));
  EXPECT_FALSE(isKnown("// trigger: pass=canonicalize wrong-code feeds=arith.xori>vector.print",
                       folding("canonicalize")));
}

TEST_F(Recognising, TakesASignatureOnlyFromACaseWithoutATrigger) {
  const std::string signature = "// signature: affine-licm.store-from-empty-loop\n";
  EXPECT_TRUE(isKnown(signature, caseOf(licm, emptyLoop)));
  EXPECT_FALSE(isKnown(signature + trigger + "has-step", caseOf(licm, emptyLoop)));
}

TEST_F(Recognising, TakesASuffixOfTheFirstReleaseForAFact) {
  Case input =
      caseOf("affine-scalrep", "%w = arith.constant dense<1> : vector<2xi32>\n"
                               "affine.vector_store %w, %A[0] : memref<8xi32>, vector<2xi32>\n" +
                                   store("%A[0]"));
  EXPECT_TRUE(isKnown("// signature: affine-scalrep.write-lost-of-vector", input));
  EXPECT_FALSE(isKnown("// signature: affine-scalrep.write-lost-through-alias", input));
}

TEST_F(Recognising, TheReducerShedsTriggersAndGainsNone) {
  auto reduce = [&](const std::string &facts, StringRef body) {
    KnownFindings known = knowing(trigger + facts);
    return llvm::cantFail(triage::reduce(checker(), caseOf(licm, body), {.oracles = Oracles::Trace},
                                         {.known = &known, .shedsTriggers = true}));
  };
  std::string body = loop("0 to %n step 2", store("%A[0]"));
  EXPECT_THAT(reduce("has-step", body).text, testing::Not(HasSubstr("step")));
  // Only the copy keeps this trigger from holding.
  EXPECT_THAT(reduce("may-not-run+plain-loop",
                     loop("0 to %n",
                          store("%A[0]") + "memref.copy %B, %B : memref<8xi32> to memref<8xi32>"))
                  .text,
              HasSubstr("memref.copy"));
}

} // namespace
} // namespace nestfuzz::cause
