// Inputs on which a closed program is defined, and the comparison of what runs leave on them.
#pragma once

#include "generators/core/policy.h"
#include "oracles/interpreter/run.h"
#include "tests/evidence/jit/jit.h"

namespace nestfuzz::evidence {

struct Trial {
  State start;
  /// The interpreter's run, which returned or failed an assertion. It tells which cells are poison,
  /// uninitialised, freed or left free.
  interpreter::Run run;
};

/// A closed program as the interpreter has it.
class Reference {
public:
  /// Null if the program has no meaning to the oracles.
  static std::unique_ptr<Reference> of(mlir::ModuleOp closed);

  /// Up to `count` trials. They are drawn in a way of their own, and not by the oracles' search.
  std::vector<Trial> drawTrials(unsigned count, generators::Rng &rng) const;
  /// The trial on an oracle's input, if the closed program is defined on it too.
  std::optional<Trial> replay(const kernel::Input &input) const;

  struct Comparison {
    /// The first, in words; empty if there is none.
    std::string difference;
    uint64_t compared = 0;
    /// Whether they differ in a cell that is poison, uninitialised or left free.
    bool isExcused = false;
  };
  /// The interpreter against machine code, in the arguments and all globals.
  Comparison compareEngines(const Trial &trial, const State &compiled) const;
  /// The program against another version, in the arguments and the public globals.
  Comparison compareVersions(const Trial &trial, const State &own, const State &other) const;

private:
  struct Global {
    Cells initial;
    bool hasInitialValue, isPublic, isConstant;
  };

  Reference(kernel::Program program, mlir::ModuleOp closed);
  /// The buffers that `input` stands for.
  std::vector<interpreter::Allocation> buffersOf(const kernel::Input &input) const;
  Trial attempt(kernel::Input input, bool isFirstCall) const;
  Comparison compare(const Trial &trial, const State &own, const State &other,
                     bool withPrivate) const;

  kernel::Program program, emptied;
  interpreter::Interpreter interpreter, emptyInterpreter;
  std::map<std::string, Global> globals;
  /// The constants in the program's text.
  std::vector<int64_t> constants;
};

/// As comments: the layout and the bits of each argument and global, in hexadecimal.
std::string describe(const State &start);

/// The default policy, with the rare features made more common.
generators::Policy broadPolicy();
/// With the scf, buffer and vector ops that it lacks. Tasks and launches need a runtime.
generators::Policy loopStackPolicy();
generators::Policy tensorPolicy();

} // namespace nestfuzz::evidence
