#include "harness/report/runner_program.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace nestfuzz::triage {
namespace {

using interpreter::Allocation;
using interpreter::Lane;
using kernel::ScalarKind;
using kernel::ScalarType;
using llvm::formatv;
using llvm::StringRef;

constexpr size_t kMaxCells = 4096;
/// These follow the bounds checks, since they would erase a faulting load whose value is unused.
constexpr StringRef kToLlvm =
    "--lower-vector-mask --lower-vector-multi-reduction --scf-forall-to-for "
    "--convert-vector-to-scf --expand-strided-metadata --lower-affine --arith-expand "
    "--convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts";

/// Copying before each write needs no analysis, which may be what is wrong. It cannot follow calls.
constexpr StringRef kToBuffers =
    "--symbol-privatize=exclude=main --inline=default-pipeline= --symbol-dce "
    "--convert-elementwise-to-linalg --one-shot-bufferize=copy-before-write "
    "--convert-linalg-to-loops --convert-bufferization-to-memref ";
constexpr StringRef kDropScript = "--test-transform-dialect-erase-schedule ";

bool holds(const kernel::Program &program, llvm::function_ref<bool(StringRef)> isSought) {
  return llvm::any_of(program.ops, [&](const kernel::SourceOp &op) { return isSought(op.name); });
}

bool hasTensors(const kernel::Program &program) {
  return llvm::any_of(program.types, std::mem_fn(&kernel::Type::isTensor));
}

/// `vector.load` and `vector.store` want a last stride of 1, which a layout map need not have.
bool mayHaveGappedRows(const kernel::Program &program) {
  return llvm::any_of(program.types, [](const kernel::Type &type) {
    return type.kind == kernel::TypeKind::MemRef &&
           (type.strides.empty() ? type.otherParameters != 0 : type.strides.back() != 1);
  });
}

bool lowers(const kernel::Program &program) {
  auto needsMore = [&](StringRef name) {
    return name.contains(".dma_") || name.ends_with("pack") ||
           (name.starts_with("affine.vector_") && mayHaveGappedRows(program)) ||
           ((name.starts_with("cf.") || name == "vector.mask") && hasTensors(program)) ||
           llvm::is_contained({"gpu", "acc", "async"}, name.split('.').first) ||
           llvm::is_contained({"bufferization.dealloc", "linalg.softmax", "memref.realloc"}, name);
  };
  return program.eventNames.empty() && !holds(program, needsMore);
}

bool needsBuffers(const kernel::Program &program) {
  return hasTensors(program) || holds(program, [](StringRef name) {
           return name.starts_with("linalg.") || name.starts_with("bufferization.");
         });
}

/// The runner needs a library to copy between views that are not contiguous.
bool copies(const kernel::Program &program) {
  return needsBuffers(program) ||
         holds(program, [](StringRef name) { return name == "memref.copy"; });
}

std::string nameOf(ScalarType type) {
  constexpr std::array kNames = {"", "index", "f16", "bf16", "f32", "f64"};
  return type.kind == ScalarKind::Integer ? "i" + std::to_string(type.width)
                                          : kNames[static_cast<size_t>(type.kind)];
}

std::string literalOf(ScalarType type, uint64_t bits) {
  if (!type.isFloat())
    return kernel::formatLane(type, bits);
  double value = kernel::toDouble(type, bits);
  return std::abs(value) < 1e6 && value == std::trunc(value) ? formatv("{0:f1}", value).str()
                                                             : formatv("{0:x}", bits).str();
}

std::string nestedLiteral(ScalarType type, llvm::ArrayRef<int64_t> shape,
                          llvm::ArrayRef<Lane> lanes) {
  if (shape.empty())
    return literalOf(type, lanes.front().bits);
  std::vector<std::string> parts;
  size_t partSize = lanes.size() / shape.front();
  for (; !lanes.empty(); lanes = lanes.drop_front(partSize))
    parts.push_back(nestedLiteral(type, shape.drop_front(), lanes.take_front(partSize)));
  return "[" + llvm::join(parts, ", ") + "]";
}

std::string bufferType(const kernel::Type &type, llvm::ArrayRef<int64_t> shape,
                       StringRef layout = "") {
  std::string text = type.isTensor ? "tensor<" : "memref<";
  for (int64_t size : shape)
    text += std::to_string(size) + "x";
  text += nameOf(type.scalar) + layout.str();
  return text + (type.memorySpace == 0 ? "" : ", " + std::to_string(type.memorySpace)) + ">";
}

std::string symbolFor(StringRef name) {
  std::string escaped;
  llvm::raw_string_ostream out(escaped);
  llvm::printEscapedString(name, out);
  bool isPlain = llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; });
  return isPlain ? "@" + escaped : "@\"" + escaped + "\"";
}

/// `mlir-runner` prints an i64 or an f32.
std::string printedByRunner(ScalarType type, uint64_t bits) {
  if (!type.isFloat())
    return std::to_string(type.toSigned(bits));
  std::string text;
  llvm::raw_string_ostream(text) << static_cast<float>(kernel::toDouble(type, bits));
  return text;
}

/// The subscripts of the element at a row-major `position`.
llvm::SmallVector<int64_t> subscriptsOf(int64_t position, llvm::ArrayRef<int64_t> sizes) {
  llvm::SmallVector<int64_t> subscripts(sizes.size());
  for (size_t dimension = sizes.size(); dimension-- > 0; position /= sizes[dimension])
    subscripts[dimension] = position % sizes[dimension];
  return subscripts;
}

class MainWriter {
public:
  explicit MainWriter(const Replay &replay) : replay(replay), program(replay.before->program) {}

  bool canSetUp() const {
    return program.entry().name != "main" &&
           llvm::all_of(replay.initialBuffers, [](const Allocation &buffer) {
             return buffer.lanesPerElement == 1 && buffer.cells.size() <= kMaxCells;
           });
  }

  /// `@main` returns what `difference` is about, or 0 without one.
  std::string write(const Difference *difference) {
    setUpAndCall();
    if (!difference)
      line("%shown = arith.constant 0 : i64");
    else if (difference->kind == Difference::Kind::Cell)
      widen(loadCell(*difference), difference->scalar);
    else
      widen(extractLane(*difference), difference->scalar);
    StringRef type = difference && difference->scalar.isFloat() ? "f32" : "i64";
    return formatv("{0}func.func @main() -> {1} {{\n{2}  return {3} : {1}\n}\n", globals, type,
                   body, shown);
  }

private:
  template <typename... Parts>
  void line(const char *format, Parts &&...parts) {
    body += "  " + formatv(format, std::forward<Parts>(parts)...).str() + "\n";
  }

  /// Defines `name` as a buffer of `shape` with the contents of `buffer`, and gives its type.
  std::string defineBuffer(const std::string &name, const kernel::Type &type,
                           llvm::ArrayRef<int64_t> shape, const Allocation &buffer) {
    std::string typeText = bufferType(type, shape);
    std::string cells = buffer.cells.empty() ? "" : nestedLiteral(type.scalar, shape, buffer.cells);
    if (type.isTensor) {
      line("%{0} = arith.constant dense<{1}> : {2}", name, cells, typeText);
      return typeText;
    }
    globals += formatv("memref.global \"private\" @witness_{0} : {1} = dense<{2}>\n", name,
                       typeText, cells);
    line("%{0} = memref.get_global @witness_{0} : {1}", name, typeText);
    return typeText;
  }

  /// Gives the name of the value to pass.
  std::string passBuffer(const std::string &name, const kernel::Type &type, StringRef wanted,
                         const Allocation &buffer) {
    std::string value = "%" + name;
    std::string has;
    if (type.strides.empty()) {
      has = defineBuffer(name, type, buffer.sizes, buffer);
    } else {
      std::string flat =
          defineBuffer(name, type, static_cast<int64_t>(buffer.cells.size()), buffer);
      has = bufferType(type, buffer.sizes,
                       formatv(", strided<[{0}], offset: {1}>",
                               llvm::iterator_range(buffer.strides), buffer.offset)
                           .str());
      line("{0}_view = memref.reinterpret_cast {0} to offset: [{1}], sizes: [{2}], strides: [{3}] "
           ": {4} to {5}",
           value, buffer.offset, llvm::iterator_range(buffer.sizes),
           llvm::iterator_range(buffer.strides), flat, has);
      value += "_view";
    }
    if (has == wanted)
      return value;
    line("{0}_cast = {3}.cast {0} : {1} to {2}", value, has, wanted, wanted.split('<').first);
    return value + "_cast";
  }

  void setUpAndCall() {
    const Allocation *buffer = replay.initialBuffers.data();
    for (auto [position, argument, typeText] :
         llvm::enumerate(program.entry().arguments(), replay.argumentTypes)) {
      const kernel::Type &type = program.typeOf(program.entry(), argument);
      std::string name = "arg" + std::to_string(position);
      if (type.kind == kernel::TypeKind::MemRef) {
        arguments.push_back(passBuffer(name, type, typeText, *buffer++));
        continue;
      }
      const std::vector<uint64_t> &bits = replay.input.arguments[position].lanes;
      std::string literal =
          nestedLiteral(type.scalar, type.shape, std::vector<Lane>(bits.begin(), bits.end()));
      if (!type.isScalar())
        literal = formatv("dense<{0}>", literal).str();
      line("%{0} = arith.constant {1}{2}", name, literal, typeText == "i1" ? "" : " : " + typeText);
      arguments.push_back("%" + name);
    }
    for (auto [position, global] : llvm::enumerate(program.globals)) {
      if (!global.isConstant) {
        std::string type = defineBuffer("start" + std::to_string(position), global.type,
                                        global.type.shape, buffer[position]);
        line("%global{0} = memref.get_global {1} : {2}", position, symbolFor(global.name), type);
        line("memref.copy %start{0}, %global{0} : {1} to {1}", position, type);
      }
    }
    size_t results = replay.resultTypes.size();
    line("{0}call {1}({2}) : ({3}) -> ({4})",
         results == 0 ? "" : formatv("%result:{0} = ", results).str(),
         symbolFor(program.entry().name), llvm::join(arguments, ", "),
         llvm::join(replay.argumentTypes, ", "), llvm::join(replay.resultTypes, ", "));
  }

  std::string defineIndices(llvm::ArrayRef<int64_t> subscripts) {
    std::vector<std::string> names;
    for (int64_t subscript : subscripts)
      line("{0} = arith.constant {1} : index",
           names.emplace_back("%i" + std::to_string(names.size())), subscript);
    return llvm::join(names, ", ");
  }

  std::string extractLane(const Difference &difference) {
    std::string result = "%result#" + std::to_string(difference.position);
    StringRef type = replay.resultTypes[difference.position];
    if (type == nameOf(difference.scalar))
      return result;
    bool isVector = type.starts_with("vector");
    std::string at = defineIndices(
        isVector
            ? subscriptsOf(difference.lane,
                           program.types[program.entry().resultTypes[difference.position]].shape)
            : subscriptsOf(difference.lane, replay.before->run.results[difference.position].sizes));
    if (isVector)
      line("%lane = vector.extract {0}[{1}] : {2} from {3}", result, at, nameOf(difference.scalar),
           type);
    else
      line("%lane = {0} {1}[{2}] : {3}",
           type.starts_with("tensor") ? "tensor.extract" : "memref.load", result, at, type);
    return "%lane";
  }

  std::string loadCell(const Difference &difference) {
    const Allocation &buffer = replay.before->run.allocations[difference.beforeAllocation];
    llvm::SmallVector<int64_t> subscripts;
    if (!buffer.sizes.empty())
      for (StringRef index :
           llvm::split(StringRef(difference.what).rsplit('[').second.drop_back(), ", "))
        llvm::to_integer(index, subscripts.emplace_back());
    std::string at = defineIndices(subscripts);
    bool isArgument = buffer.origin == Allocation::Origin::Argument;
    line("%cell = memref.load {0}[{1}] : {2}",
         isArgument ? arguments[buffer.source] : "%global" + std::to_string(buffer.source), at,
         isArgument ? replay.argumentTypes[buffer.source]
                    : bufferType(program.globals[buffer.source].type, buffer.sizes));
    return "%cell";
  }

  void widen(const std::string &value, ScalarType type) {
    StringRef from = type.kind == ScalarKind::Index ? "index_cast"
                     : type.kind == ScalarKind::F64 ? "truncf"
                     : type.isFloat()               ? "extf"
                                                    : "extsi";
    StringRef to = type.isFloat() ? "f32" : "i64";
    if (nameOf(type) == to)
      shown = value;
    else
      line("%shown = arith.{0} {1} : {2} to {3}", from, value, nameOf(type), to);
  }

  const Replay &replay;
  const kernel::Program &program;
  std::vector<std::string> arguments;
  std::string globals, body, shown = "%shown";
};

/// A lane of a result or a whole element, whose two values the runner prints differently.
bool isPrintable(const Difference &difference, const Replay &replay) {
  bool isElement = difference.kind == Difference::Kind::Cell &&
                   StringRef(difference.what).ends_with("]") &&
                   difference.beforeAllocation != interpreter::kNoAllocation;
  bool isLane = difference.kind == Difference::Kind::Result &&
                !StringRef(replay.resultTypes[difference.position]).contains("xvector<");
  return (isElement || isLane) && !(difference.after.taint & Lane::kPoison) &&
         printedByRunner(difference.scalar, difference.before.bits) !=
             printedByRunner(difference.scalar, difference.after.bits);
}

bool isCheckedAtRunTime(const interpreter::Fault &fault, const kernel::Program &program) {
  return fault.kind == interpreter::FaultKind::OutOfBounds && fault.dimension >= 0 &&
         llvm::is_contained({"affine.load", "affine.store", "memref.load", "memref.store"},
                            program.ops[fault.op].name);
}

/// `main` goes beside the function, which is in a module of its own if there is a script.
std::string withMain(StringRef program, const std::string &main) {
  size_t end =
      program.contains("transform.with_named_sequence") ? program.rfind('}') : program.size();
  return (program.take_front(end) + "\n" + main + program.drop_front(end)).str();
}

} // namespace

std::optional<RunnerProgram> makeRunnerProgram(const campaign::Finding &finding,
                                               const Replay &replay) {
  MainWriter writer(replay);
  // Its buffers are dense, and aligned as the allocator likes.
  if (replay.input.alignment != 0 ||
      llvm::any_of(replay.input.arguments, [](const auto &each) { return !each.layout.empty(); }))
    return std::nullopt;
  // Without the lowering under test there would be no original to compare with.
  if (!replay.after || !lowers(replay.before->program) || !lowers(replay.after->program) ||
      !writer.canSetUp() || StringRef(finding.pipeline).contains("lower-affine") ||
      StringRef(finding.pipeline).contains("one-shot-bufferize"))
    return std::nullopt;
  auto printable = llvm::find_if(replay.differences,
                                 [&](const Difference &each) { return isPrintable(each, replay); });
  if (replay.fault ? !isCheckedAtRunTime(*replay.fault, replay.after->program)
                   : printable == replay.differences.end())
    return std::nullopt;

  const Difference *difference = replay.fault ? nullptr : &*printable;
  RunnerProgram runner{withMain(replaceHeader(finding.caseText, {}), writer.write(difference))};
  std::string first =
      StringRef(runner.program).contains("transform.named_sequence") ? kDropScript.str() : "";
  if (needsBuffers(replay.before->program) || needsBuffers(replay.after->program))
    first += kToBuffers;
  // `--shared-libs` would need the library's whole path.
  bool needsLibrary = copies(replay.before->program) || copies(replay.after->program);
  runner.lowerAndRun =
      formatv("mlir-opt {0}--lower-affine{1} {2} | {3}mlir-runner -O0 --entry-point-result={4}",
              first, difference ? "" : " --generate-runtime-verification", kToLlvm,
              needsLibrary ? "env LD_PRELOAD=libmlir_c_runner_utils.so " : "",
              difference && difference->scalar.isFloat() ? "f32" : "i64");
  runner.expected = difference ? printedByRunner(difference->scalar, difference->before.bits) : "0";
  if (!difference)
    runner.actual = "aborts on an access out of bounds";
  else if (difference->after.isDefined())
    runner.actual = "prints " + printedByRunner(difference->scalar, difference->after.bits);
  else
    runner.actual = "prints what uninitialised memory holds";
  return runner;
}

} // namespace nestfuzz::triage
