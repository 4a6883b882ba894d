// Runs the command as a user's script does, on files of the test's own.
#pragma once

#include "harness/process/program.h"
#include "third_party/mlir_compat.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <gmock/gmock.h>

#include <fstream>

namespace nestfuzz {

using Arguments = std::vector<std::string>;

/// Of the linked release.
inline const std::string kTool = "mlir-opt-" + std::to_string(compat::kMlirMajorVersion);

/// MLIR 16, 19 and 22 all hoist this store out of a loop that may not run.
inline constexpr const char *kHoistedStore =
    R"(func.func @f(%A: memref<4xi32>, %n: index, %v: i32) {
  affine.for %i = 0 to %n {
    affine.store %v, %A[2] : memref<4xi32>
  }
  return
}
)";

inline process::ProgramResult call(const std::string &program, const Arguments &arguments,
                                   llvm::StringRef input = kHoistedStore) {
  return llvm::cantFail(process::runProgram(program, arguments, input, {300, 8192}));
}

inline process::ProgramResult nestfuzz(const Arguments &arguments,
                                       llvm::StringRef input = kHoistedStore) {
  return call("./nestfuzz", arguments, input);
}

inline process::ProgramResult check(const std::string &text, Arguments arguments = {}) {
  arguments.insert(arguments.begin(), {"check", "--json", "-"});
  return nestfuzz(arguments, text);
}

inline std::vector<llvm::json::Object> rowsOf(const process::ProgramResult &result) {
  std::vector<llvm::json::Object> rows;
  for (llvm::StringRef line : llvm::split(result.output, '\n'))
    if (!line.empty())
      rows.push_back(*llvm::cantFail(llvm::json::parse(line)).getAsObject());
  return rows;
}

/// The value of `key` in each row.
inline std::vector<std::string> column(const process::ProgramResult &result, llvm::StringRef key) {
  std::vector<std::string> values;
  for (const llvm::json::Object &row : rowsOf(result))
    values.push_back(row.getString(key).value_or("").str());
  return values;
}

/// In a folder of the running test, which is made.
inline std::string scratchPath(llvm::StringRef name) {
  std::string path = testing::TempDir() +
                     testing::UnitTest::GetInstance()->current_test_info()->name() + "/" +
                     name.str();
  EXPECT_FALSE(llvm::sys::fs::create_directories(llvm::sys::path::parent_path(path)));
  return path;
}

inline std::string save(llvm::StringRef name, llvm::StringRef text) {
  std::string path = scratchPath(name);
  std::ofstream(path) << text.str();
  return path;
}

inline std::string textOf(const llvm::Twine &path) {
  auto buffer = llvm::MemoryBuffer::getFileAsStream(path);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

} // namespace nestfuzz
