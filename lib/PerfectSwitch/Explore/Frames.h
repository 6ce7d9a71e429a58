//===- Frames.h - What a machine keeps while it runs ------------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_FRAMES_H
#define PERFECTSWITCH_EXPLORE_FRAMES_H

#include "Explore/Machine.h"

namespace perfectswitch {

/// Diagrams of real searches grow in step with the tests made. One that grows
/// faster, as for a table of masks, is given up.
inline constexpr uint64_t BaseSteps = 20'000;
inline constexpr uint64_t StepsPerTest = 400;

struct Machine::Layout {
  const llvm::LoopInfo &Loops;
  const BlockOrder &Order;
  llvm::DenseMap<const llvm::Loop *, llvm::SmallVector<llvm::Instruction *>>
      Escaping{};

  /// The values of \p L that are used outside it.
  llvm::ArrayRef<llvm::Instruction *> getEscaping(const llvm::Loop &L);
};

struct Machine::Frame {
  Layout &Function;
  llvm::DenseMap<llvm::Value *, Diagram> Values{};
  Arrival Returned = {};
};

/// The blocks of one loop, or those outside all loops, that have yet to run.
struct Machine::Level {
  llvm::Loop *Around = nullptr;
  Level *Outer = nullptr;
  bool IsOneTurn = false;
  /// By position in reverse post-order.
  std::map<unsigned, std::pair<llvm::BasicBlock *, Arrival>> Pending = {};
  unsigned Position = 0;
  Arrival NextTurn = {};
  /// The keys that have left the loop, with its escaping values.
  Arrival Left = {};
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_FRAMES_H
