#include "harness/compiler/tool_help.h"

#include "llvm/ADT/StringExtras.h"

namespace nestfuzz {

using llvm::StringRef;

// Only its indentation tells a pass from an option:
//
//       --affine-loop-fusion    -   Fuse affine loop nests
//         --maximal             - Enables maximal loop fusion
//         --mode=<value>        - fusion mode to attempt
//     =greedy                   -   Perform greedy fusion
ToolHelp::ToolHelp(StringRef text) {
  decltype(passes)::mapped_type *options = nullptr;
  std::vector<std::string> *values = nullptr;
  for (StringRef line : llvm::split(text, '\n')) {
    StringRef word = llvm::getToken(line).first;
    if (line.starts_with("      --")) {
      options = &passes[word.drop_front(2)];
      values = nullptr;
    } else if (line.starts_with("        --") && options) {
      auto [name, type] = word.drop_front(2).split('=');
      values = &(*options)[name];
      if (type.empty())
        *values = {"", "true", "false", "1", "0"};
    } else if (line.starts_with("    =") && values) {
      values->push_back(word.drop_front().str());
    } else if (line.starts_with("  --")) {
      values = nullptr;
    }
  }
}

bool ToolHelp::offers(StringRef pass, llvm::ArrayRef<PassOption> options) const {
  auto listed = passes.find(pass);
  if (listed == passes.end())
    return passes.empty();
  return llvm::all_of(options, [&](const PassOption &option) {
    auto values = listed->second.find(option.name);
    return values != listed->second.end() &&
           (values->second.empty() || llvm::is_contained(values->second, option.value));
  });
}

} // namespace nestfuzz
