// Modules as text, for people and for other programs.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <array>
#include <string>

namespace mlir {
class ModuleOp;
} // namespace mlir

namespace nestfuzz {

/// `module`'s ops in custom form, without locations or the `module { }` around them if it is plain.
std::string printProgram(mlir::ModuleOp module);
/// The same in generic form, which needs no verifier's consent.
std::string printInvalidProgram(mlir::ModuleOp module);

enum class Form : uint8_t { Custom, Generic, Bytecode };
inline constexpr std::array kForms = {Form::Custom, Form::Generic, Form::Bytecode};
llvm::StringRef nameOf(Form form);

/// `module` in `form`, with its locations.
std::string printWithLocations(mlir::ModuleOp module, Form form);

} // namespace nestfuzz
