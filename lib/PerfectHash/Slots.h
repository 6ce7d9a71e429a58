//===- Slots.h - The slots of many keys -------------------------*- C++ -*-===//

#ifndef PERFECTHASH_LIB_SLOTS_H
#define PERFECTHASH_LIB_SLOTS_H

#include "PerfectHash/Evaluator.h"
#include <algorithm>

namespace perfecthash {

/// Calls each `Use(I, Slot)` with the slot that \p Formula gives the key at I.
/// Working a block at a time makes short loops, in which many cache misses
/// overlap.
template <class Type, class... UseFns>
void forEachSlot(const Type &Formula, const std::vector<uint64_t> &Keys,
                 unsigned KeyWidth, UseFns... Uses) {
  // No store can alias a local copy, so its fields stay in registers.
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
  const Type F = Formula;
  F.specialize(KeyWidth, [&](auto Width) {
    Evaluator E;
    uint64_t Slots[512];
    for (size_t First = 0; First < Keys.size(); First += std::size(Slots)) {
      size_t Size = std::min(std::size(Slots), Keys.size() - First);
      const uint64_t *Block = &Keys[First];
      for (size_t I = 0; I != Size; ++I)
        Slots[I] = F.probe(E, {Block[I], Width}).Slot.Bits;
      auto Apply = [&](auto &Use) {
        for (size_t I = 0; I != Size; ++I)
          Use(First + I, Slots[I]);
      };
      (Apply(Uses), ...);
    }
  });
}

/// Piece::Positions among \p NumKeys keys, with every slot still empty.
inline Table::Builder makePositions(size_t NumSlots, size_t NumKeys) {
  return {"positions", NumSlots + 1,
          Table::Format::narrowest({NumKeys - 1, lowMask(32)}, 32),
          ~uint64_t(0)};
}

} // namespace perfecthash

#endif // PERFECTHASH_LIB_SLOTS_H
