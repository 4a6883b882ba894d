#include "oracles/proof/polyhedral/symbols.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

namespace nestfuzz::polyhedral {

Symbols::Symbols(Context &isl, const kernel::Program &original, const kernel::Program &result)
    : isl(isl), isSize(kernel::findSizeArguments(original)), ranges(outside(isl.noSizes())) {
  for (auto [position, value] : llvm::enumerate(original.entry().arguments()))
    if (const kernel::Type &type = original.typeOf(original.entry(), value);
        type.kind == kernel::TypeKind::MemRef)
      buffers.push_back({&type, static_cast<unsigned>(position)});
  for (const kernel::Program *program : {&original, &result}) {
    for (const kernel::Global &global : program->globals) {
      BufferId known = bufferOf(global);
      if (known == kNone)
        buffers.push_back({&global.type, kNone, &global});
      else if (*buffers[known].global != global)
        throw GiveUp{"a global changed"};
    }
  }
}

BufferId Symbols::bufferOf(const kernel::Global &global) const {
  for (auto [id, buffer] : llvm::enumerate(buffers))
    if (buffer.global && buffer.global->name == global.name)
      return id;
  return kNone;
}

Formula Symbols::declare(Symbol symbol, int64_t least, int64_t greatest) {
  Formula value = isl.parameter(symbol.name);
  if (byName.try_emplace(symbol.name, all.size()).second) {
    all.push_back(std::move(symbol));
    ranges =
        ranges & sizesOf((isl.constant(0, least) <= value) & (value <= isl.constant(0, greatest)));
  }
  return value;
}

Formula Symbols::argument(unsigned position, kernel::ScalarType type) {
  unsigned width = isSize[position] ? std::min<unsigned>(type.width, 32) : type.width;
  return declare({Symbol::Kind::Argument, "%arg" + std::to_string(position), position},
                 llvm::minIntN(width), llvm::maxIntN(width));
}

Formula Symbols::size(unsigned position, unsigned dimension) {
  std::string name = llvm::formatv("dim(%arg{0}, {1})", position, dimension);
  return declare({Symbol::Kind::Size, name, position, dimension}, 0, INT32_MAX);
}

Formula Symbols::address(BufferId buffer) {
  return declare({Symbol::Kind::Computed, "address" + std::to_string(buffer)}, 0, int64_t{1} << 61);
}

Formula Symbols::computed(const std::string &shape, Side side, NodeId node,
                          kernel::ScalarType type) {
  for (unsigned repeat = 0;; ++repeat) {
    std::string name = llvm::formatv("computed{0}.i{1}.{2}", intern(shape), type.width, repeat);
    Formula value = declare({Symbol::Kind::Computed, name}, llvm::minIntN(type.width),
                            llvm::maxIntN(type.width));
    NodeId &holder = all[byName[name]].nodes[static_cast<size_t>(side)];
    if (holder == kNone) {
      holder = node;
      return value;
    }
  }
}

int64_t Symbols::intern(llvm::StringRef text) {
  return texts.try_emplace(text, texts.size()).first->second;
}

Set Symbols::withoutNegativeSizes(Set set) const {
  for (unsigned index = call(isl_set_dim, set.get(), isl_dim_param); index-- > 0;) {
    const char *name = isl_set_get_dim_name(set.get(), isl_dim_param, index);
    if (all[byName.at(name)].kind == Symbol::Kind::Size)
      set = call(isl_set_lower_bound_si, set, isl_dim_param, index, 0);
  }
  return set;
}

} // namespace nestfuzz::polyhedral
