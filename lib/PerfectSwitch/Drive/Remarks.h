//===- Remarks.h - What the pass tells the user -----------------*- C++ -*-===//

#ifndef PERFECTSWITCH_DRIVE_REMARKS_H
#define PERFECTSWITCH_DRIVE_REMARKS_H

#include "Plan/Offer.h"
#include "Refusal.h"
#include "llvm/IR/DebugLoc.h"

namespace llvm {
class BasicBlock;
class DiagnosticInfoOptimizationBase;
class GlobalVariable;
class Instruction;
class OptimizationRemarkEmitter;
} // namespace llvm

namespace perfectswitch {

inline constexpr char PassName[] = "perfect-switch";
/// A search of fewer keys is not worth a user's attention.
inline constexpr size_t MinNotableKeys = 8;

/// What became of one lookup.
struct Report {
  /// It is called "Noun of NumCases cases".
  llvm::StringRef Noun;
  size_t NumCases = 0;
  /// How many clusters LLVM makes of a switch.
  size_t NumClusters = 0;
  /// The name in the source of the table that is searched, if there is one.
  std::string Table = {};
  llvm::DebugLoc Place = {};

  /// Null if it was rewritten.
  const Refusal *Why = nullptr;
  std::optional<Offer> Best = {};
  std::optional<Price> Baseline = {};
  std::vector<Offer> Candidates = {};

  /// \p Block gives the hotness.
  void emit(llvm::OptimizationRemarkEmitter &Emitter,
            const llvm::BasicBlock &Block) const;
};

/// Where \p I is in the user's own code, should it come from a system header.
llvm::DebugLoc getUsersPlace(const llvm::Instruction &I);
/// The same for a search, which often begins inside an inlined compare.
llvm::DebugLoc getUsersPlace(const llvm::Instruction &Root,
                             llvm::ArrayRef<llvm::BasicBlock *> Blocks);
bool isInSystemHeader(const llvm::DILocation &Place);

/// Empty if the compiler made it.
std::string getSourceName(const llvm::GlobalVariable &Table);

} // namespace perfectswitch

#endif // PERFECTSWITCH_DRIVE_REMARKS_H
