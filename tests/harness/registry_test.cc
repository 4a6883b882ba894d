// The stand-alone fuzzers register only a part of MLIR, and must still act as `mlir-opt` does.
#include "harness/compiler/registry.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"

#include <gmock/gmock.h>

namespace nestfuzz {
namespace {

std::vector<std::string> fuzzedDialectsLoadedWith(llvm::StringRef dialect,
                                                  const mlir::DialectRegistry &registry) {
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  context.getOrLoadDialect(dialect);
  std::vector<std::string> names;
  for (llvm::StringRef name : dialectRegistry().getDialectNames())
    if (context.getLoadedDialect(name))
      names.push_back(name.str());
  return names;
}

// A pass that makes an op of a dialect that it did not ask for crashes, unless another loaded it.
TEST(Registry, ADialectBringsTheSameOthersAsInMlirOpt) {
  mlir::DialectRegistry all;
  mlir::registerAllDialects(all);
  mlir::registerAllExtensions(all);
  for (llvm::StringRef dialect : dialectRegistry().getDialectNames())
    EXPECT_EQ(fuzzedDialectsLoadedWith(dialect, dialectRegistry()),
              fuzzedDialectsLoadedWith(dialect, all))
        << dialect.str();
}

} // namespace
} // namespace nestfuzz
