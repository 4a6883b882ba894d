// The compiler under test: the linked MLIR or some other mlir-opt.
#pragma once

#include "harness/case/recipe.h"
#include "harness/process/child.h"

#include <memory>

namespace mlir {
class ModuleOp;
} // namespace mlir

namespace nestfuzz {

struct Compiled;
class Workspace;

/// How closely a run follows what `mlir-opt FILE` would do. That loads only the dialects that the
/// file holds or a pass asks for, and a pass that uses another crashes.
enum class Fidelity : uint8_t {
  /// Whichever dialects are loaded will do.
  Loose,
  /// As `Exact` for a program to which a pass added a dialect.
  Quick,
  Exact,
};

struct RunOptions {
  /// For one program, unless the compiler runs in this process.
  process::Limits limits;
  Fidelity fidelity = Fidelity::Quick;
  /// Fill `Compiled::invalidText`.
  bool keepsInvalidText = false;
};

class Compiler {
public:
  virtual ~Compiler() = default;

  /// The command that runs it; empty for the linked MLIR.
  virtual llvm::StringRef tool() const = 0;
  /// Such as `22.1.8`.
  virtual std::string version() const = 0;
  /// The commit that it was built from; empty if it does not say.
  virtual std::string revision() const = 0;
  /// Whether its crash is the caller's.
  virtual bool isInProcess() const { return false; }
  /// Whether it has the pass, and takes each of the options.
  virtual bool offers(llvm::StringRef pass, llvm::ArrayRef<PassOption> options = {}) const = 0;
  /// The op that the pass must be nested under; "" for the module.
  virtual std::string anchorOf(llvm::StringRef pass) const = 0;
  /// Whether it has a definition of an op that nestfuzz lacks.
  virtual bool definesOp(llvm::StringRef name) const { return false; }
  /// `text`, which the linked MLIR cannot parse, in generic form and with its places as locations.
  virtual std::optional<std::string> translate(llvm::StringRef text,
                                               const process::Limits &limits) const {
    return std::nullopt;
  }

  /// What `recipe` makes of each of `modules`, which are stamped, live in `workspace` and stay as
  /// they are. Fails only if the compiler cannot be run at all.
  virtual llvm::Expected<std::vector<Compiled>> run(Workspace &workspace,
                                                    llvm::ArrayRef<mlir::ModuleOp> modules,
                                                    const Recipe &recipe,
                                                    const RunOptions &options) const = 0;

  /// For messages.
  std::string name() const { return tool().empty() ? "the linked MLIR" : tool().str(); }

  /// Gives options that releases have renamed the names that this one knows.
  std::vector<PassOption> respell(llvm::StringRef pass, std::vector<PassOption> options) const;
  Recipe respell(Recipe recipe) const;
};

using CompilerRef = std::shared_ptr<const Compiler>;

/// The linked MLIR, in this process.
CompilerRef linkedCompiler();
/// The same in child processes.
CompilerRef forkedCompiler();
/// An `mlir-opt`, by its path or its name on `PATH`, or `linked`. Fails unless it gives back a
/// trivial program. Each call of it starts with `arguments`.
llvm::Expected<CompilerRef> openCompiler(llvm::StringRef tool, const process::Limits &limits,
                                         std::vector<std::string> arguments = {});

} // namespace nestfuzz
