// What the models of both programs share: the parameters of their sets, and their outer buffers.
#pragma once

#include "oracles/proof/polyhedral/model.h"

#include "llvm/ADT/StringMap.h"

namespace nestfuzz::polyhedral {

/// An integer that is fixed throughout a run. The sets call a choice of them all *sizes*.
struct Symbol {
  enum class Kind : uint8_t {
    Argument,
    /// A dynamic size of a memref argument.
    Size,
    /// A value from outside all loops that no input names: a product, a load, an address.
    Computed,
  };
  Kind kind;
  std::string name;
  unsigned position = 0, dimension = 0;
  /// For `Computed`: its node in each program that has it. That they agree is a guess, to be
  /// proved.
  std::array<NodeId, 2> nodes = {kNone, kNone};
};

/// A memref argument or a global.
struct OuterBuffer {
  const kernel::Type *type;
  /// The argument's position, or else the global.
  unsigned position = kNone;
  const kernel::Global *global = nullptr;
};

class Symbols {
public:
  Symbols(Context &isl, const kernel::Program &original, const kernel::Program &result);

  Formula argument(unsigned position, kernel::ScalarType type);
  Formula size(unsigned position, unsigned dimension);
  Formula address(BufferId buffer);
  /// Nodes of the two programs with the same `shape` share a symbol, in the order of the calls.
  Formula computed(const std::string &shape, Side side, NodeId node, kernel::ScalarType type);
  /// The same number for the same text.
  int64_t intern(llvm::StringRef text);

  /// `set` without negative sizes of memrefs. The full ranges would only slow isl down.
  Set withoutNegativeSizes(Set set) const;
  BufferId bufferOf(const kernel::Global &global) const;

  Context &isl;
  /// For each argument, whether it comes from [-2^31, 2^31).
  const std::vector<bool> isSize;
  std::vector<OuterBuffer> buffers;
  std::vector<Symbol> all;
  /// The values that they may have.
  Set ranges;

private:
  Formula declare(Symbol symbol, int64_t least, int64_t greatest);

  llvm::StringMap<size_t> byName;
  llvm::StringMap<int64_t> texts;
};

} // namespace nestfuzz::polyhedral
