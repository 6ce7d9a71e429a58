//===- Machine.h - Runs code on all keys at once ----------------*- C++ -*-===//
//
// A search has no one shape in IR. LLVM may have inlined its compares or not,
// unrolled its loop, sorted its tests by length, threaded jumps, and made
// selects or vectors. So it is not matched but run. Each block runs once, or
// once for each turn of a loop, for the set of keys that reach it; a branch
// divides that set, and a join unites it again. Keys that meet a side effect,
// or anything else that is not understood, go no further.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_EXPLORE_MACHINE_H
#define PERFECTSWITCH_EXPLORE_MACHINE_H

#include "Explore/Prelude.h"
#include "Explore/Start.h"
#include "llvm/Analysis/LoopInfo.h"
#include <map>

namespace perfectswitch {

/// The keys that enter a block, and what they bring to its phis.
struct Arrival {
  KeySet Keys = NoKeys;
  llvm::SmallVector<Diagram, 2> Phis = {};
  /// By the branch weights on the way.
  double Probability = 0;
};

/// A block that is in no inner loop, or a whole such loop.
struct Visit {
  llvm::BasicBlock *Block;
  Arrival Entry;
  /// Whether the key decided anything here.
  bool IsUseful = false;
  /// Whether all that follows the last such thing is an edge.
  bool PassesOn = false;
  /// Otherwise, the instruction after it, and the keys that get there.
  llvm::Instruction *Resume = nullptr;
  KeySet Resuming = NoKeys;
  llvm::SmallVector<llvm::BasicBlock *, 2> Successors = {};
  /// The blocks that were run for it, those of callees too.
  llvm::SmallSetVector<llvm::BasicBlock *, 1> Blocks = {};
};

/// One run of one block.
struct Stretch {
  /// A position in Machine::Visits.
  unsigned VisitId;
  KeySet Keys;
  double Probability;
  unsigned Instructions = 0;
  unsigned Calls = 0;
  unsigned NumWays = 1;
  bool IsJump = false;
  KeySet Taken = NoKeys;
  double TakenProbability = 0;
};

class Machine {
public:
  Machine(Workspace &W, Start From, const Bindings &Bound);
  ~Machine();

  /// Runs until no key can go on. With no guess at the key, it only scouts: it
  /// stops after the first few tests.
  void run();
  /// Runs one turn of the loop that the search starts at, for all keys. Gives
  /// those that come round again.
  Arrival runTurn(llvm::ArrayRef<Diagram> Phis);
  /// What \p V is for the keys that have passed it.
  Diagram get(llvm::Value *V);
  bool hasRun(llvm::Instruction &I) const;
  uint64_t countTests() const;
  bool isOverBudget() const;

  Workspace &W;
  const Start From;
  Evaluator Eval;
  Prelude Before;
  /// In an order in which no key goes back. The root's is the first.
  std::vector<Visit> Visits;
  std::vector<Stretch> Stretches;
  bool HasProfile = false;
  /// Whether any key has met something that it could not be followed through.
  bool HasLostKeys = false;

private:
  struct Layout;
  struct Frame;
  struct Level;

  Layout &getLayout(llvm::Function &F);
  Diagram get(Frame &F, llvm::Value *V);
  void merge(Arrival &Into, Arrival New);
  void runLevel(Frame &F, Level &L);
  void runVisit(Level &Top, llvm::BasicBlock &BB, Arrival Entry);
  void runLoop(Frame &F, Level &Outer, llvm::Loop &Inner, Arrival Entry);
  void runBlock(Frame &F, Level &L, llvm::BasicBlock::iterator First,
                const Arrival &Entry);
  Diagram runInstruction(Frame &F, llvm::Instruction &I, Stretch &S);
  Diagram runCall(Frame &Caller, llvm::CallBase &Call, const Stretch &S);
  bool runTerminator(Frame &F, Level &L, llvm::Instruction &I, Stretch &S);
  llvm::SmallMapVector<llvm::BasicBlock *, KeySet, 4>
  divide(llvm::SwitchInst &Switch, Diagram Condition, KeySet Keys);
  void takeEdge(Frame &F, Level &L, llvm::BasicBlock &From,
                llvm::BasicBlock &To, KeySet Keys, double Probability);
  bool dependsOnKey(Diagram D) const {
    return W.Sets.getVariable(D) < FirstUnknown;
  }

  llvm::DenseMap<llvm::Function *, std::unique_ptr<Layout>> Layouts;
  std::unique_ptr<Frame> RootFrame;
  /// Edges that leave what the root dominates.
  llvm::SmallMapVector<llvm::BasicBlock *, Arrival, 4> Beyond;
  const bool IsScouting;
  /// Whether keys matter only where they are sure to come, as in run().
  bool WantsSureKeys = false;
  /// Spent on branches that the key does not decide.
  uint64_t UndecidedSteps = 0;
  uint64_t NumCases = 0;
  unsigned CallDepth = 0;
  unsigned LoopDepth = 0;
  /// How often the key has decided something.
  uint64_t NumDecisions = 0;
  /// Set by a loop that is no search of constants.
  bool HasStrayed = false;
};

/// Whether \p Call is of a library routine, or has a body that can be entered.
bool mayBeRun(const llvm::CallBase &Call);

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_MACHINE_H
