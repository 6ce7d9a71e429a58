//===- SourceCost.cpp - What lies around a lookup's program ---------------===//

#include "Plan/SourceCost.h"
#include "Plan/Measuring.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace perfectswitch;

static constexpr double CallCycles = 4;
/// With its arguments, and the registers that are saved around it.
static constexpr size_t CallBytes = 34;
static constexpr size_t InstructionBytes = 4;
static constexpr size_t GuardBytes = 14;
/// The path that a string near the end of a page takes.
static constexpr size_t PageEndBytes = 34;
/// The function that follows the words, which a module has once.
static constexpr size_t FollowBytes = 100;
/// The instructions of the search for a NUL in each block, and those that a
/// sized string takes besides.
static constexpr size_t BlockInstructions = 9;
static constexpr size_t SizedSearchInstructions = 8;
static constexpr double MeanLength = 6;

void perfectswitch::addEfforts(Price &Cost, ArrayRef<Effort> Efforts,
                               const TargetInfo &Target) {
  for (const Effort &E : Efforts) {
    Cost.addInstructions(E.Through, E.Instructions);
    Cost.addCycles(E.Through, E.Cycles);
    if (E.NumWays == 2) {
      Cost.addBranch(E.Taken, E.Through - E.Taken, Target.LoadLatency);
      continue;
    }
    if (E.IsJump && E.NumWays > 3) {
      Traffic Way{E.Through.Hits / E.NumWays, E.Through.Misses / E.NumWays};
      Cost.addJump(SmallVector<Traffic>(E.NumWays, Way), 0);
      continue;
    }
    Traffic Half{E.Through.Hits / 2, E.Through.Misses / 2};
    for (unsigned Level = 0; Level != Log2_32(E.NumWays); ++Level)
      Cost.addBranch(Half, Half, 0);
  }
}

void perfectswitch::addLibraryCall(Price &Cost, Traffic Through) {
  Cost.addCycles(Through, CallCycles);
  Cost.addCode(CallBytes);
}

void perfectswitch::addKey(Price &Cost, const Partition &P, Traffic Through,
                           const TargetInfo &Target) {
  auto AddInstructions = [&](size_t Count) {
    Cost.addInstructions(Through, static_cast<double>(Count));
    Cost.addCode(Count * InstructionBytes);
  };
  auto AddGuard = [&] {
    Cost.addGuard({}, Through, 0);
    Cost.addInstructions(Through, 2);
    Cost.addCode(GuardBytes);
  };
  for (Value *Assumption : P.Assumptions) {
    AddGuard();
    if (any_of(P.getDraftOf(Assumption), IsaPred<CallBase>))
      addLibraryCall(Cost, Through);
  }
  if (!P.String) {
    AddInstructions(3 * (P.Fields.size() - 1) + (P.Fields.front().Shift != 0));
    return;
  }

  const StringKey &Key = *P.String;
  if (Key.AtPageEnd != StringKey::PageRule::Read)
    AddGuard();
  if (Key.NeedsNoNul)
    AddGuard();
  Measuring Measure(Key, Target);
  if (Measure.How == Measuring::NotAtAll)
    return;
  AddInstructions(3);
  if (Measure.How == Measuring::InBlocks) {
    AddInstructions(BlockInstructions * Measure.countBlocks() +
                    (Key.NeedsNoNul ? SizedSearchInstructions : 0));
    if (Measure.ChecksAscii && !Key.NeedsNoNul)
      AddGuard();
  } else if (Measure.How == Measuring::ByMemchr) {
    addLibraryCall(Cost, Through);
  } else {
    Traffic Half{Through.Hits / 2, Through.Misses / 2};
    Cost.addCycles(Through, 2 * MeanLength);
    Cost.addBranch(Half, Half, Target.LoadLatency);
    Cost.addCode(CallBytes);
  }
  if (Key.End == StringKey::Ending::Terminated &&
      Key.AtPageEnd != StringKey::PageRule::Read)
    Cost.addCode(PageEndBytes);
  if (Key.AtPageEnd == StringKey::PageRule::FollowWords) {
    Cost.addCode(FollowBytes);
    size_t NumLists = countWordLists(Key.Words.size());
    Cost.addTable({}, NumLists > 1 ? (sizeof(uint32_t) + 1) * NumLists : 1);
    for (StringRef Word : Key.Words)
      Cost.addTable({}, Word.size());
  }
}
