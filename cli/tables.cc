#include "cli/tables.h"

#include "cli/check_flags.h"

#include "llvm/Support/Format.h"

namespace nestfuzz::cli {

void printAligned(llvm::ArrayRef<Columns> rows) {
  std::vector<size_t> widths(rows.front().size());
  for (const Columns &row : rows)
    for (auto [width, cell] : llvm::zip(widths, row))
      width = std::max(width, cell.size());
  for (const Columns &row : rows) {
    for (auto [width, cell] : llvm::zip(widths, llvm::drop_end(row)))
      llvm::outs() << llvm::left_justify(cell, width + 2);
    llvm::outs() << row.back() << "\n";
  }
  llvm::outs() << "\n";
}

llvm::Expected<ExitCode> tabulateFiles(Command &command, Subject subject, const Table &table) {
  FileFlags files(command);
  LimitFlags limits(command);
  if (llvm::Error error = command.parse())
    return error;
  auto options = limits.toOptions();
  if (!options)
    return options.takeError();
  options->subject = subject;
  return checkFiles(files, *options, table);
}

} // namespace nestfuzz::cli
