#include "harness/process/terminal.h"

#include "llvm/ADT/StringExtras.h"

#include <sys/ioctl.h>
#include <unistd.h>

namespace nestfuzz::terminal {
namespace {

class EscapingStream : public llvm::raw_ostream {
public:
  explicit EscapingStream(llvm::raw_fd_ostream &target)
      : raw_ostream(/*unbuffered=*/true), target(target) {
    target.enable_colors(target.has_colors());
  }

  bool has_colors() const override { return target.has_colors(); }
  raw_ostream &changeColor(Colors color, bool isBold, bool isBackground) override {
    target.changeColor(color, isBold, isBackground);
    return *this;
  }
  raw_ostream &resetColor() override {
    target.resetColor();
    return *this;
  }

private:
  void write_impl(const char *text, size_t size) override {
    target << escapeControls({text, size});
  }
  uint64_t current_pos() const override { return target.tell(); }

  llvm::raw_fd_ostream &target;
};

} // namespace

std::string escapeControls(llvm::StringRef text) {
  std::string escaped;
  for (size_t at = 0; at < text.size(); ++at) {
    auto byte = static_cast<uint8_t>(text[at]);
    // U+0080 to U+009F are controls too.
    bool isWide = byte == 0xC2 && at + 1 < text.size() && (text[at + 1] & 0xE0) == 0x80;
    if (isWide)
      escaped += "\\C2\\" + llvm::toHex(text.substr(++at, 1));
    else if ((byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F)
      escaped += "\\" + llvm::toHex(text.substr(at, 1));
    else
      escaped += text[at];
  }
  return escaped;
}

std::string escapeLine(llvm::StringRef text) {
  return escapeControls(llvm::join(llvm::split(text, '\n'), "\\0A"));
}

llvm::raw_ostream &outs() {
  static EscapingStream stream(llvm::outs());
  return stream;
}

llvm::raw_ostream &errs() {
  static EscapingStream stream(llvm::errs());
  return stream;
}

void showStatus(llvm::StringRef line) {
  winsize window = {};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0)
    return;
  llvm::outs().flush();
  // A line that wrapped could not be redrawn.
  llvm::errs() << "\r" + escapeLine(line).substr(0, size_t{window.ws_col} - 1) + "\033[K";
}

} // namespace nestfuzz::terminal
