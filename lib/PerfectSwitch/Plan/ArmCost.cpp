//===- ArmCost.cpp - The price of arms that can merge ---------------------===//

#include "Plan/ArmCost.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace perfectswitch;

// An arm's bytes: its constants, its other instructions, and the way out. They
// are lower bounds, so that a saving is never overstated.
static constexpr size_t ConstantBytes = 5;
static constexpr size_t InstructionBytes = 3;
static constexpr size_t ExitBytes = 1;

/// A modest callee. More work around a lookup makes a cycle of it
/// matter less, and its bytes more.
static constexpr size_t CallInstructions = 64;
static constexpr size_t MaxCalleeInstructions = 512;

static bool isEmitted(const Instruction *I) {
  return !I->isLifetimeStartOrEnd() && !isa<ReturnInst>(I);
}

/// Instructions run for \p I, not counting the body of a callee.
static size_t getOwnWork(const Instruction &I) {
  if (isa<CallBase>(I) && !isa<IntrinsicInst>(I))
    return CallInstructions;
  return isEmitted(&I) ? 1 : 0;
}

static size_t getWork(const Instruction &I) {
  size_t Work = getOwnWork(I);
  const auto *Call = dyn_cast<CallBase>(&I);
  if (const Function *Callee = Call ? Call->getCalledFunction() : nullptr)
    for (auto It = inst_begin(Callee);
         It != inst_end(Callee) && Work < MaxCalleeInstructions; ++It)
      Work += getOwnWork(*It);
  return Work;
}

void perfectswitch::addArms(Price &Cost, const SwitchModel &Merged,
                            bool AreMerged) {
  // A default that reports an error leaves little to gain on a miss.
  const Edge &Default = Merged.Source->Edges.front();
  if (Default.From && Default.To->getUniquePredecessor())
    for (const Instruction &I : *Default.To)
      if (isa<CallBase>(I))
        Cost.addInstructions({0, 1}, static_cast<double>(getWork(I)));

  std::vector<Traffic> Flows(Merged.Actions.size());
  for (const Case &C : Merged.Cases)
    Flows[Merged.Outcomes[C.Outcome].Action].Hits += C.Flow.Hits;
  for (auto [A, Flow] : zip_equal(Merged.Actions, Flows)) {
    if (A.NumEdges < 2)
      continue;
    size_t Constants = AreMerged ? 0 : count_if(A.Columns, [](const Column &C) {
      return !C.Strlen;
    });
    size_t Bytes = InstructionBytes * count_if(A.Code.Body, isEmitted) +
                   ConstantBytes * Constants + ExitBytes;
    // The arms of a search are its own code, or are yet to be made.
    if (Merged.Source->getSwitch() || !A.Code.onlyPicksValues())
      Cost.addCode(AreMerged ? Bytes : A.NumEdges * Bytes);
    size_t Work = Constants;
    for (const Instruction *I : A.Code.Body)
      Work += getWork(*I);
    Cost.addInstructions(Flow, static_cast<double>(Work));
  }
}
