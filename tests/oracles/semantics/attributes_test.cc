#include "oracles/semantics/attributes.h"
#include "tests/oracles/smt/fixture.h"

#include "mlir/Dialect/Index/IR/IndexDialect.h"

#include <gmock/gmock.h>

namespace nestfuzz::semantics {
namespace {

using Attributes = OracleTest;

/// What MLIR says that the op may carry. Properties that are no attributes show only on an op.
std::set<std::string> inherentAttributesOf(mlir::RegisteredOperationName name) {
  std::set<std::string> names;
  for (mlir::StringAttr attribute : name.getAttributeNames())
    names.insert(attribute.str());
  mlir::OperationState state(mlir::UnknownLoc::get(name.getContext()), name);
  mlir::OwningOpRef<mlir::Operation *> op(mlir::Operation::create(state));
  if (auto properties =
          mlir::dyn_cast_or_null<mlir::DictionaryAttr>(op.get()->getPropertiesAsAttribute()))
    for (mlir::NamedAttribute property : properties)
      names.insert(property.getName().str());
  return names;
}

TEST_F(Attributes, OfEveryModelledOpAreListed) {
  Module module = parse("");
  mlir::MLIRContext *context = module->getContext();
  context->loadDialect<mlir::index::IndexDialect>();
  context->loadAllAvailableDialects();
  size_t listed = 0;
  for (llvm::StringRef op : listModelledOps()) {
    std::optional<mlir::RegisteredOperationName> name =
        mlir::RegisteredOperationName::lookup(op, context);
    if (!name)
      continue;
    for (const std::string &attribute : inherentAttributesOf(*name)) {
      EXPECT_NE(treatmentOf(op, attribute), Treatment::Unlisted)
          << "Model `" << attribute << "` of " << op.str() << ", or say in attributes.cc why not.";
      ++listed;
    }
  }
  EXPECT_GT(listed, 150U);
}

TEST_F(Attributes, AreListedForTheirOwnOpsOnly) {
  EXPECT_EQ(treatmentOf("memref.load", "alignment"), Treatment::Modelled);
  EXPECT_EQ(treatmentOf("affine.load", "alignment"), Treatment::Unlisted);
  EXPECT_EQ(treatmentOf("arith.extui", "nonNeg"), Treatment::Unlisted);
}

TEST_F(Attributes, ThatAreRefusedLeaveTheFunctionWithoutAMeaning) {
  Module module = parse(R"(func.func @f(%A: memref<4xi32>) {
    %d = acc.getdeviceptr varPtr(%A : memref<4xi32>) -> memref<4xi32> {dataClause = #acc<data_clause acc_delete>}
    acc.exit_data dataOperands(%d : memref<4xi32>) attributes {finalize}
    return })");
  EXPECT_EQ(llvm::toString(semantics::lower(module->lookupSymbol("f")).takeError()),
            "unsupported: the attribute finalize in acc.exit_data");
}

} // namespace
} // namespace nestfuzz::semantics
