// Runs machine code that may go wrong in any way, without a process of its own.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <cstdint>
#include <vector>

namespace nestfuzz::evidence {

enum class End : uint8_t {
  Returned,
  /// By a failed assertion.
  Aborted,
  /// By a signal, or by freeing what is no live allocation.
  Crashed,
  /// Out of time, heap or stack.
  Exhausted,
};

/// A heap in the middle of a vast range of addresses that trap, so that a stray access either hits
/// the heap or crashes. Fresh and freed memory hold noise.
class Sandbox {
public:
  Sandbox();
  ~Sandbox();
  Sandbox(const Sandbox &) = delete;
  Sandbox &operator=(const Sandbox &) = delete;

  /// Null if the heap is full.
  char *allocate(uint64_t bytes);
  /// Forgets all allocations but the first `count`, which are live again.
  void rewind(size_t count);

  /// `code` is abandoned where it fails, so it must own nothing.
  End run(llvm::function_ref<void()> code);

  /// What the code in `run` calls in place of the C library's functions.
  static void *malloc(uint64_t bytes);
  static void free(void *pointer);
  static void abort();

private:
  struct Block {
    char *data;
    uint64_t bytes;
    bool isLive;
  };

  char *range;
  std::vector<Block> blocks;
};

} // namespace nestfuzz::evidence
