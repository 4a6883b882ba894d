// A case: an MLIR file whose leading comments say how to check it.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace nestfuzz {

/// What a case puts to the test.
enum class Subject : uint8_t { Pipeline, Dependence, Effects, Roundtrip };

llvm::StringRef nameOf(Subject subject);

/// The `// key: value` lines among a file's leading comments.
struct CaseHeader {
  std::optional<Subject> subject;
  std::string pipeline;
  /// Scalar arguments to try first.
  std::vector<std::string> args;
  /// `ok` or a finding's kind; read by the corpus test only.
  std::string expect;
  std::string signature;
  /// When a known bug applies. Each line is an alternative.
  std::vector<std::string> triggers;
  /// Why maintainers may dispute a known bug.
  std::string caveat;
  /// Major versions of MLIR.
  std::vector<std::string> affects;
  std::string upstream;
};

struct Case {
  /// For messages.
  std::string path;
  /// The whole file, header included.
  std::string text;
  CaseHeader header;
};

Case parseCase(std::string text, std::string path = "<input>");
inline constexpr uint64_t kMaxFileBytes = uint64_t{64} << 20;
/// `-` is standard input.
llvm::Expected<Case> readCase(llvm::StringRef path, uint64_t maxBytes = kMaxFileBytes);

struct HeaderMistake {
  unsigned line;
  std::string message;
};
/// The comments that look like header lines, and have no effect.
std::vector<HeaderMistake> findHeaderMistakes(llvm::StringRef text);

/// Splits at spaces and commas.
std::vector<std::string> splitWords(llvm::StringRef text);

/// The header's lines, to be followed by the program.
std::string printHeader(const CaseHeader &header);
/// `text` with its header lines replaced by `header`. Other comments stay.
std::string replaceHeader(llvm::StringRef text, const CaseHeader &header);

} // namespace nestfuzz
