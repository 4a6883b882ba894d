#include "generators/core/snippet.h"

#include "mlir/Parser/Parser.h"

namespace nestfuzz::generators {

using namespace mlir;

Operation *insertSnippet(OpBuilder &builder, StringRef format, ArrayRef<Piece> pieces) {
  SmallVector<Value> operands;
  std::string body, text = "func.func @snippet(";
  llvm::raw_string_ostream out(body), head(text);
  for (size_t at = 0; at < format.size(); ++at) {
    bool wantsTypes = format[at] == '#';
    if ((!wantsTypes && format[at] != '$') || at + 1 == format.size() ||
        !llvm::isDigit(format[at + 1])) {
      out << format[at];
      continue;
    }
    const Piece &piece = pieces[format[++at] - '0'];
    out << piece.text;
    llvm::interleaveComma(piece.items, out, [&](OpFoldResult item) {
      auto value = dyn_cast<Value>(item);
      if (!value) {
        out << cast<IntegerAttr>(cast<Attribute>(item)).getInt();
      } else if (wantsTypes) {
        out << value.getType();
      } else {
        out << "%in" << operands.size();
        head << (operands.empty() ? "%in" : ", %in") << operands.size() << ": " << value.getType();
        operands.push_back(value);
      }
    });
  }
  head << ") {\n" << body << "\n}";
  Block holder;
  if (failed(parseSourceString(text, &holder,
                               ParserConfig(builder.getContext(), /*verifyAfterParse=*/false))))
    llvm::report_fatal_error("this MLIR cannot parse what the generator wrote: " + Twine(text));
  Block &parsed = holder.front().getRegion(0).front();
  for (auto [argument, value] : llvm::zip(parsed.getArguments(), operands))
    argument.replaceAllUsesWith(value);
  parsed.walk([&](Operation *op) { op->setLoc(builder.getUnknownLoc()); });
  Operation *last = &parsed.back();
  builder.getInsertionBlock()->getOperations().splice(builder.getInsertionPoint(),
                                                      parsed.getOperations());
  return last;
}

} // namespace nestfuzz::generators
