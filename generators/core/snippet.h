// Ops from their text, which reads as the program will and is alike in MLIR's releases.
#pragma once

#include "mlir/IR/Builders.h"

#include "llvm/ADT/StringExtras.h"

namespace nestfuzz::generators {

/// What a placeholder stands for: text, or a list of values and numbers.
struct Piece {
  template <typename Given>
  Piece(const Given &given) {
    if constexpr (std::is_convertible_v<Given, mlir::Value>) {
      items.push_back(mlir::Value(given));
    } else if constexpr (requires {
                           { *given.begin() } -> std::convertible_to<mlir::Value>;
                         } || std::is_convertible_v<Given, llvm::ArrayRef<mlir::OpFoldResult>>) {
      items.assign(given.begin(), given.end());
    } else if constexpr (requires { llvm::nulls() << given; }) {
      llvm::raw_string_ostream(text) << given;
    } else {
      llvm::raw_string_ostream out(text);
      llvm::interleaveComma(given, out);
    }
  }

  std::string text;
  llvm::SmallVector<mlir::OpFoldResult, 2> items;
};

/// Inserts the ops of `format`, in which `$k` is the k-th piece and `#k` the types of its values.
/// Gives the last op, unverified. Every supported MLIR must have its syntax.
mlir::Operation *insertSnippet(mlir::OpBuilder &builder, llvm::StringRef format,
                               llvm::ArrayRef<Piece> pieces);

} // namespace nestfuzz::generators
