// Memory that a parent can still read after its child has died.
#pragma once

#include "llvm/Support/ErrorHandling.h"

#include <new>
#include <sys/mman.h>
#include <type_traits>

namespace nestfuzz::process {

/// A `T` that is shared with the children forked during its life.
template <typename T>
class Shared {
  static_assert(std::is_trivially_destructible_v<T>, "the heap is not shared");

public:
  Shared() {
    void *pages =
        mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
      llvm::report_bad_alloc_error("cannot map shared memory");
    value = new (pages) T;
  }
  ~Shared() { munmap(value, sizeof(T)); }
  Shared(const Shared &) = delete;
  Shared &operator=(const Shared &) = delete;

  T &operator*() const { return *value; }
  T *operator->() const { return value; }

private:
  T *value;
};

} // namespace nestfuzz::process
