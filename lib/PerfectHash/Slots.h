//===- Slots.h - The slots of many keys -------------------------*- C++ -*-===//

#ifndef PERFECTHASH_LIB_SLOTS_H
#define PERFECTHASH_LIB_SLOTS_H

#include "PerfectHash/Evaluator.h"
#include <algorithm>

namespace perfecthash {

/// Calls `Use(I, Slot)` with the slot that \p Formula gives `GetKey(I)`, for
/// each I below \p Count. Working a block at a time makes two short loops, in
/// which many cache misses overlap.
template <class Type, class KeyFn, class UseFn>
void forEachSlot(const Type &Formula, unsigned KeyWidth, size_t Count,
                 KeyFn GetKey, UseFn Use) {
  // No store can alias a local copy, so its fields stay in registers.
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
  const Type F = Formula;
  F.specialize(KeyWidth, [&](auto Width) {
    Evaluator E;
    uint64_t Slots[512];
    for (size_t First = 0; First < Count; First += std::size(Slots)) {
      size_t Size = std::min(std::size(Slots), Count - First);
      for (size_t I = 0; I != Size; ++I)
        Slots[I] = F.probe(E, {GetKey(First + I), Width}).Slot.Bits;
      for (size_t I = 0; I != Size; ++I)
        Use(First + I, Slots[I]);
    }
  });
}

} // namespace perfecthash

#endif // PERFECTHASH_LIB_SLOTS_H
