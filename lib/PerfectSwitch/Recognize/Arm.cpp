//===- Arm.cpp - What happens along one edge ------------------------------===//

#include "Recognize/Arm.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace perfectswitch;

/// Enough for an inlined std::string constructor; bounds the work for each key.
static constexpr unsigned MaxBodySize = 32;
static constexpr unsigned MaxEmptyBlocks = 4;

bool Arm::onlyPicksValues() const {
  return Body.empty() || isa<ReturnInst>(Body.front());
}

static bool isMergeableCall(const CallBase &Call) {
  if (Call.isInlineAsm() || Call.isMustTailCall() || Call.isConvergent() ||
      Call.cannotMerge() || Call.cannotDuplicate() ||
      Call.hasOperandBundles() || Call.hasFnAttr(Attribute::ReturnsTwice))
    return false;
  // Other intrinsics may depend on their place, or need an operand to be a
  // constant without saying so.
  const Function *Callee = Call.getCalledFunction();
  return !Callee || !Callee->isIntrinsic() || isa<MemIntrinsic>(Call) ||
         Call.isLifetimeStartOrEnd() ||
         isTriviallyVectorizable(Call.getIntrinsicID());
}

/// Shape.cpp must know all the state of each kind of instruction listed here.
static bool isMergeableInstruction(const Instruction &I) {
  if (I.getType()->isTokenTy() || I.hasMetadata(LLVMContext::MD_loop))
    return false;
  if (isa<CallInst, InvokeInst>(I))
    return isMergeableCall(cast<CallBase>(I));
  if (isa<LoadInst, StoreInst>(I))
    return !I.isAtomic();
  if (const auto *BI = dyn_cast<BranchInst>(&I))
    return BI->isUnconditional() || BI->getSuccessor(0) != BI->getSuccessor(1);
  return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst,
             GetElementPtrInst, InsertValueInst, ExtractValueInst, FreezeInst,
             ReturnInst, UnreachableInst>(I);
}

static bool staysInArm(const Instruction &I) {
  return all_of(I.uses(), [&](const Use &U) {
    const auto *Phi = dyn_cast<PHINode>(U.getUser());
    return (Phi ? Phi->getIncomingBlock(U)
                : cast<Instruction>(U.getUser())->getParent()) == I.getParent();
  });
}

static bool isMergeableBlock(const BasicBlock &BB) {
  unsigned Size = 0;
  for (const Instruction &I : BB)
    if (!I.isDebugOrPseudoInst() &&
        (++Size > MaxBodySize || !isMergeableInstruction(I) || !staysInArm(I)))
      return false;
  // A copy of code that others still run would only add bytes.
  return !BB.hasAddressTaken() &&
         (BB.getUniquePredecessor() ||
          (Size == 1 && !isa<InvokeInst>(BB.getTerminator())));
}

bool ArmTracer::isMergeable(BasicBlock *BB) {
  auto [Known, IsNew] = Mergeable.try_emplace(BB);
  if (IsNew)
    Known->second = isMergeableBlock(*BB);
  return Known->second;
}

Value *ArmTracer::getIncoming(PHINode &Phi, BasicBlock *From) {
  if (!Incoming.contains({&Phi, From}))
    for (auto [Block, V] : zip_equal(Phi.blocks(), Phi.incoming_values()))
      Incoming[{&Phi, Block}] = V;
  return Incoming.lookup({&Phi, From});
}

Arm ArmTracer::traceEdge(const Edge &E) {
  Arm A;
  A.Successors = {E.To};
  if (!E.From) {
    A.Body = Source.getDraftOf(E.Values);
    A.Before = E.Before;
    A.Carried = E.Carried;
    for (Instruction *I : A.Body)
      append_range(A.Operands, I->operand_values());
    append_range(A.Operands, E.Values);
    return A;
  }
  for (PHINode &Phi : E.To->phis())
    A.Operands.push_back(getIncoming(Phi, E.From));
  return A;
}

static bool isJump(const Instruction &I) {
  return isa<BranchInst>(I) && I.getNumSuccessors() == 1;
}

static Constant *tryFold(Instruction &I, ArrayRef<Value *> Operands) {
  if (!isa<BinaryOperator, CastInst, ICmpInst, SelectInst, GetElementPtrInst>(
          I) ||
      !I.getType()->isIntOrPtrTy())
    return nullptr;
  SmallVector<Constant *, 3> Constants;
  for (Value *Operand : Operands) {
    if (!isa<Constant>(Operand) || !Operand->getType()->isIntOrPtrTy())
      return nullptr;
    Constants.push_back(cast<Constant>(Operand));
  }
  return ConstantFoldInstOperands(&I, Constants,
                                  I.getModule()->getDataLayout());
}

Arm ArmTracer::trace(const Edge &E, ConstantInt *Key) {
  if (E.Before || !E.Values.empty())
    return traceEdge(E);
  Arm A;
  SmallDenseMap<Value *, Constant *> Known;
  if (Key)
    Known[Source.Fields.front().Source] = Key;
  auto Resolve = [&](Value *V) -> Value * {
    Constant *C = Known.lookup(V);
    A.DependsOnKey |= C != nullptr;
    return C ? C : V;
  };

  BasicBlock *Last = E.From;
  A.Successors = {E.To};
  for (unsigned Step = 0;
       Step != MaxEmptyBlocks && isMergeable(A.Successors.front()); ++Step) {
    Last = A.Successors.front();
    A.Successors.assign(succ_begin(Last), succ_end(Last));
    for (Instruction &I : *Last) {
      if (I.isDebugOrPseudoInst() || isJump(I))
        continue;
      SmallVector<Value *, 4> Operands(map_range(I.operand_values(), Resolve));
      if (Constant *Folded = tryFold(I, Operands)) {
        Known[&I] = Folded;
        continue;
      }
      A.Body.push_back(&I);
      append_range(A.Operands, Operands);
    }
    if (!A.Body.empty())
      break;
  }
  for (BasicBlock *Successor : A.Successors)
    for (PHINode &Phi : Successor->phis())
      A.Operands.push_back(Resolve(getIncoming(Phi, Last)));
  return A;
}

bool perfectswitch::isPrivateTo(const AllocaInst &Alloca,
                                const BasicBlock &BB) {
  if (!Alloca.isStaticAlloca() || Alloca.isSwiftError() || Alloca.use_empty())
    return false;
  const Instruction *First = nullptr;
  const Instruction *Last = nullptr;
  for (const User *U : Alloca.users()) {
    const auto *I = cast<Instruction>(U);
    if (I->getParent() != &BB)
      return false;
    if (!First || I->comesBefore(First))
      First = I;
    if (!Last || Last->comesBefore(I))
      Last = I;
  }
  auto Calls = [](const User *U, Intrinsic::ID ID) {
    const auto *Call = dyn_cast_or_null<IntrinsicInst>(U);
    return Call && Call->getIntrinsicID() == ID;
  };
  // A pointer that was made in one life could still be used in the next.
  if (count_if(Alloca.users(),
               [&](const User *U) {
                 return Calls(U, Intrinsic::lifetime_start);
               }) > 1 &&
      any_of(Alloca.users(),
             [](const User *U) { return U->getType()->isPointerTy(); }))
    return false;
  return Calls(First, Intrinsic::lifetime_start) &&
         Calls(Last, Intrinsic::lifetime_end);
}
