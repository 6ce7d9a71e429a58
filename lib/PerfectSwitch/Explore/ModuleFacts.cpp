//===- ModuleFacts.cpp - What a module's explorations share ---------------===//

#include "Explore/ModuleFacts.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace perfectswitch;

static constexpr uint64_t BaseSteps = 6'000'000;
static constexpr uint64_t StepsPerInstruction = 400;
static constexpr uint64_t StepsPerRow = 1'000;
/// What is spent in vain before code must promise one more test.
static constexpr uint64_t BaseWaste = 10'000;
static constexpr uint64_t InstructionsPerWastedStep = 2;
/// A small module loses nothing before this.
static constexpr uint64_t FreeWaste = 150'000;
/// Zeros and numbers are cheap to write down in bulk.
static constexpr uint64_t MaxCountedRows = 1 << 14;
static constexpr uint64_t StepsToAnalyzeBlock = 32;

static uint64_t countEntries(const Constant &C) {
  if (const auto *Numbers = dyn_cast<ConstantDataArray>(&C))
    return Numbers->getElementByteSize() == 1 ? Numbers->getNumElements() / 16
                                              : Numbers->getNumElements();
  return isa<ConstantAggregate>(C) ? C.getNumOperands() : 0;
}

ModuleFacts::ModuleFacts(Module &M, FunctionAnalysisManager &FAM) : FAM(FAM) {
  uint64_t NumInstructions = M.getInstructionCount();
  StepsLeft = BaseSteps + StepsPerInstruction * NumInstructions;
  WastePerTest = BaseWaste + NumInstructions / InstructionsPerWastedStep;
  for (const GlobalVariable &GV : M.globals())
    if (GV.hasInitializer())
      StepsLeft += StepsPerRow *
                   std::min(countEntries(*GV.getInitializer()), MaxCountedRows);
}

uint64_t ModuleFacts::getLeastPromise() const {
  return Wasted < FreeWaste ? 0 : Wasted / WastePerTest;
}

const BlockOrder &ModuleFacts::getOrder(Function &F) {
  std::unique_ptr<BlockOrder> &Order = Orders[&F];
  if (!Order) {
    Order = std::make_unique<BlockOrder>();
    for (const BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
      Order->try_emplace(BB, Order->size());
  }
  return *Order;
}

bool ModuleFacts::areCompatible(Function &Caller, const Function &Callee) {
  auto [Known, IsNew] =
      Compatible.try_emplace({Caller.getAttributes().getFnAttrs(),
                              Callee.getAttributes().getFnAttrs()});
  if (IsNew)
    Known->second = AttributeFuncs::areInlineCompatible(Caller, Callee) &&
                    FAM.getResult<TargetIRAnalysis>(Caller).areInlineCompatible(
                        &Caller, &Callee);
  return Known->second;
}

void ModuleFacts::invalidate(Function &F) {
  pay(StepsToAnalyzeBlock * F.size());
  Orders.erase(&F);
  FAM.invalidate(F, PreservedAnalyses::none());
}
