#include "cli/tables.h"

#include "cli/check_flags.h"
#include "harness/process/terminal.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::cli {

std::string formatOp(const llvm::json::Object &op) {
  return llvm::formatv("{0}:{1} {2}", op.getInteger("line"), op.getInteger("column"),
                       op.getString("op"));
}

void printAligned(llvm::ArrayRef<Columns> rows) {
  std::vector<size_t> widths(rows.front().size());
  for (const Columns &row : rows)
    for (auto [width, cell] : llvm::zip(widths, row))
      width = std::max(width, cell.size());
  for (const Columns &row : rows) {
    for (auto [width, cell] : llvm::zip(widths, llvm::drop_end(row)))
      terminal::outs() << llvm::left_justify(cell, width + 2);
    terminal::outs() << row.back() << "\n";
  }
  terminal::outs() << "\n";
}

llvm::Expected<ExitCode> tabulateFiles(Command &command, Subject subject, const Table &table) {
  FileFlags files(command);
  LimitFlags limits(command);
  DialectFlags dialects(command);
  if (llvm::Error error = command.parse())
    return error;
  if (llvm::Error error = dialects.load())
    return error;
  auto options = limits.toOptions();
  if (!options)
    return options.takeError();
  options->subject = subject;
  return checkFiles(files, *options, table);
}

} // namespace nestfuzz::cli
