//===- HugePages.cpp - Large arrays in large pages ------------------------===//
//
// The tables of a large set are filled once and in random order, so with small
// pages much of the time goes to page faults and misses of the TLB. Many Linux
// systems give huge pages only to those who ask.
//
//===----------------------------------------------------------------------===//

#include <cstdlib>
#include <new>
#include <sys/mman.h>

#ifdef MADV_HUGEPAGE

void *operator new(size_t Size) {
  constexpr size_t HugePage = size_t(2) << 20;
  void *Memory = nullptr;
  if (Size < HugePage)
    Memory = std::malloc(Size ? Size : 1);
  else if (posix_memalign(&Memory, HugePage, Size) == 0)
    madvise(Memory, Size, MADV_HUGEPAGE);
  if (!Memory)
    throw std::bad_alloc();
  return Memory;
}

void operator delete(void *Memory) noexcept { std::free(Memory); }
void operator delete(void *Memory, size_t) noexcept { std::free(Memory); }

#endif
