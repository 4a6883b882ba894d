// Markup that is safe by construction: only literals are taken as HTML, and all else is escaped.
#pragma once

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace nestfuzz::triage {

class Html {
public:
  Html() = default;

  /// `markup` is a `formatv` pattern. Its attributes must be quoted.
  template <size_t Size, typename... Parts>
  explicit Html(const char (&markup)[Size], const Parts &...parts)
      : text(llvm::formatv(markup, escape(parts)...)) {}

  Html &operator+=(const Html &more) {
    text += more.text;
    return *this;
  }

  const std::string &str() const { return text; }

private:
  static const std::string &escape(const Html &html) { return html.text; }

  template <typename Number>
    requires std::is_arithmetic_v<Number>
  static Number escape(Number number) {
    return number;
  }

  static std::string escape(llvm::StringRef plain) {
    std::string escaped;
    llvm::raw_string_ostream out(escaped);
    llvm::printHTMLEscaped(llvm::json::isUTF8(plain) ? plain.str() : llvm::json::fixUTF8(plain),
                           out);
    return escaped;
  }

  std::string text;
};

} // namespace nestfuzz::triage
