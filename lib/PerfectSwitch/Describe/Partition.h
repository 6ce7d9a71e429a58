//===- Partition.h - Where each key goes ------------------------*- C++ -*-===//
//
// Every source of lookups produces a Partition, and the planner sees nothing
// else of the source.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_DESCRIBE_PARTITION_H
#define PERFECTSWITCH_DESCRIBE_PARTITION_H

#include "Describe/Key.h"
#include "Traffic.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/IR/BasicBlock.h"
#include <memory>

namespace llvm {
class PHINode;
class SwitchInst;
} // namespace llvm

namespace perfectswitch {

/// A place in the old code from which execution can carry on.
struct Edge {
  /// The end of a real edge, which gives the phis their values; or null.
  llvm::BasicBlock *From = nullptr;
  /// Null in the index of a scan, whose one value says which rows to visit.
  llvm::BasicBlock *To = nullptr;
  /// If set, carry on here and not at the top of the block.
  llvm::Instruction *Before = nullptr;
  /// The skipped instructions whose results are needed from there on.
  llvm::SmallVector<llvm::Instruction *, 0> Carried = {};
  /// Without From: one for each phi that is entered, then for each of Carried.
  llvm::SmallVector<llvm::Value *, 0> Values = {};
};

/// Keys from Low to High, unsigned, that take one edge.
struct Label {
  uint64_t Low;
  uint64_t High;
  /// A position in Partition::Edges.
  unsigned Edge;
  /// Its own hits, and the misses that lie beside it.
  Traffic Flow;
};

/// A stretch of the old code, and the branch at its end.
struct Effort {
  Traffic Through;
  double Instructions = 0;
  /// Spent in calls of the library, and in waiting for loads.
  double Cycles = 0;
  /// How many places the branch tells apart; 1 if there is none.
  unsigned NumWays = 1;
  /// What takes the first of two ways.
  Traffic Taken = {};
  /// It goes through a table, and not down a tree.
  bool IsJump = false;
};

/// A loop whose turns can be skipped.
struct ScanLoop {
  /// A phi of the header that grows by Step, in bytes for an address.
  struct Counter {
    llvm::PHINode *Phi;
    int64_t Step;
  };

  llvm::BasicBlock *Header, *Entry, *Latch;
  llvm::SmallVector<llvm::BasicBlock *, 0> Blocks;
  llvm::SmallVector<Counter, 2> Counters = {};
  /// Phis whose next value follows from the counters alone, as the next row's
  /// name does. A skipped turn changes no other phi.
  llvm::SmallVector<llvm::PHINode *, 1> Followers = {};
  size_t NumTurns = 0;
  /// Whether a write could change the key, or make it unreadable.
  bool IsKeyInMemory = false;
  /// Whether the first turn always reads the key.
  bool ReadsAtOnce = true;
  /// Instructions that read it whenever they run, unless their size is 0.
  llvm::SmallVector<std::pair<llvm::Instruction *, llvm::Value *>, 1> Readers =
      {};

  /// Null unless \p V is one.
  const Counter *findCounter(const llvm::Value *V) const;
};

/// Whether \p I might change a key that is in memory.
bool mayChangeKey(const llvm::Instruction &I);

/// Ends each list of turns.
inline constexpr uint32_t EndOfTurns = 0xffff;

struct Partition {
  enum class Source : uint8_t { Switch, Search, Scan };
  Source Kind = Source::Switch;

  /// The lookup goes before this instruction, or on its edge to Toward.
  llvm::Instruction *Root = nullptr;
  llvm::BasicBlock *Toward = nullptr;

  /// An integer key is these fields, the highest first.
  llvm::SmallVector<KeyField, 1> Fields;
  std::optional<StringKey> String;
  /// Of an integer key, or of the number of a word.
  unsigned Width = 0;
  /// Unless all of these are true, the old code runs.
  llvm::SmallVector<llvm::Value *, 0> Assumptions;

  /// In unsigned order. None takes the default's edge.
  std::vector<Label> Labels;
  /// Distinct. The first is the default's.
  std::vector<Edge> Edges;
  bool IsDefaultReachable = true;
  Workload Load;

  /// What the old code of a search does, and what is left of that after a
  /// lookup. A switch is priced from its labels.
  std::vector<Effort> OldEffort, RemainingEffort;
  size_t OldBytes = 0, RemainingBytes = 0;

  /// Of a scan: the loop, and lists of the turns that a key may need,
  /// ascending.
  std::optional<ScanLoop> Loop;
  std::vector<uint16_t> Turns;

  /// Values before the root that stand for terms, which have no flags.
  llvm::SmallVector<llvm::Instruction *, 0> Reused;
  /// Holds the values above that are yet to be computed. It is in no function.
  std::unique_ptr<llvm::BasicBlock> Draft;

  /// Null for another source.
  llvm::SwitchInst *getSwitch() const;
  /// The instructions of Draft that \p Values need, each after its operands.
  llvm::SmallVector<llvm::Instruction *, 2>
  getDraftOf(llvm::ArrayRef<llvm::Value *> Values) const;
  /// Whether some keys may have to run all of the old code.
  bool keepsOldCode() const;
  /// What remarks call it.
  llvm::StringRef getNoun() const;
  void print(llvm::raw_ostream &OS) const;
};

/// Turns the labels' counts of hits into fractions, and spreads the misses.
void normalizeTraffic(Partition &P);

} // namespace perfectswitch

#endif // PERFECTSWITCH_DESCRIBE_PARTITION_H
