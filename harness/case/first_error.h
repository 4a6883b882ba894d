// Catches what MLIR reports.
#pragma once

#include "mlir/IR/Diagnostics.h"

#include <optional>

namespace nestfuzz {

/// While it lives, keeps the first error of a context and drops its other diagnostics.
class FirstError {
public:
  explicit FirstError(mlir::MLIRContext *context)
      : handler(context, [this](mlir::Diagnostic &diagnostic) {
          if (!location && diagnostic.getSeverity() == mlir::DiagnosticSeverity::Error) {
            message = diagnostic.str();
            location = diagnostic.getLocation();
          }
          return mlir::success();
        }) {}

  std::string message = "it gave no message";
  std::optional<mlir::Location> location;

private:
  mlir::ScopedDiagnosticHandler handler;
};

} // namespace nestfuzz
