//===- ActionEmitter.cpp - The code of an action --------------------------===//

#include "Rewrite/ActionEmitter.h"
#include "Clone.h"
#include "Recognize/Lengths.h"
#include "Recognize/ShortCopy.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace perfectswitch;

static void intersectAttributes(CallBase &Call, const CallBase &Twin) {
  AttributeList Ours = Call.getAttributes(), Theirs = Twin.getAttributes();
  if (Ours == Theirs)
    return;
  for (unsigned Index : Ours.indexes())
    for (Attribute::AttrKind Kind : DroppableAttributes)
      if (Ours.getAttributeAtIndex(Index, Kind) !=
          Theirs.getAttributeAtIndex(Index, Kind))
        Call.removeAttributeAtIndex(Index, Kind);
}

/// Keeps only those promises of \p I that \p Twin makes too.
static void intersect(Instruction &I, const Instruction &Twin) {
  I.andIRFlags(&Twin);
  I.applyMergedLocation(I.getDebugLoc(), Twin.getDebugLoc());
  if (auto *Call = dyn_cast<CallBase>(&I))
    intersectAttributes(*Call, cast<CallBase>(Twin));
  else if (auto *Load = dyn_cast<LoadInst>(&I))
    Load->setAlignment(
        std::min(Load->getAlign(), cast<LoadInst>(Twin).getAlign()));
  else if (auto *Store = dyn_cast<StoreInst>(&I))
    Store->setAlignment(
        std::min(Store->getAlign(), cast<StoreInst>(Twin).getAlign()));

  SmallVector<std::pair<unsigned, MDNode *>> Metadata;
  I.getAllMetadataOtherThanDebugLoc(Metadata);
  for (auto [Kind, Node] : Metadata)
    if (Twin.getMetadata(Kind) != Node)
      I.setMetadata(Kind, nullptr);
}

/// Replaces \p Copy, of \p Chunk to \p Longest bytes, by copies of \p Chunk
/// bytes that slide back so as to end with it.
static void expandShortCopy(MemCpyInst &Copy, unsigned Chunk,
                            uint64_t Longest) {
  IRBuilder<> Builder(&Copy);
  Type *SizeTy = Copy.getLength()->getType();
  Value *LastOffset =
      Builder.CreateSub(Copy.getLength(), ConstantInt::get(SizeTy, Chunk));
  auto CopyChunk = [&](Value *To, Value *From) {
    Builder.CreateMemCpyInline(To, Align(1), From, Align(1),
                               ConstantInt::get(SizeTy, Chunk));
  };
  auto CopyAt = [&](Value *Offset) {
    Value *To = Builder.CreatePtrAdd(Copy.getRawDest(), Offset);
    Value *From = Builder.CreatePtrAdd(Copy.getRawSource(), Offset);
    CopyChunk(To, From);
  };
  CopyChunk(Copy.getRawDest(), Copy.getRawSource());
  for (uint64_t Offset = Chunk; Offset + Chunk < Longest; Offset += Chunk)
    CopyAt(Builder.CreateBinaryIntrinsic(Intrinsic::umin, LastOffset,
                                         ConstantInt::get(SizeTy, Offset)));
  CopyAt(LastOffset);
  Copy.eraseFromParent();
}

Landing perfectswitch::emitAction(const Action &A, Function &F,
                                  BasicBlock *Before,
                                  const DebugLoc &Location) {
  const Arm &Code = A.Code;
  if (Code.Body.empty() && Code.Operands.empty())
    return {Code.Successors.front(), {}};

  Landing L{BasicBlock::Create(F.getContext(), "switch.action", &F, Before),
            {}};
  IRBuilder<> Builder(L.Block);
  Builder.SetCurrentDebugLocation(Location);
  for (const Column &C : A.Columns)
    L.Columns.push_back(Builder.CreatePHI(C.Place.Filling->getType(), 1));
  auto Operands = Code.Operands;
  for (auto [C, Phi] : zip_equal(A.Columns, L.Columns)) {
    if (C.Strlen)
      continue;
    Value *&Operand = Operands[C.Place.Operand];
    Operand = C.Place.Path.empty()
                  ? Phi
                  : Builder.CreateInsertValue(Operand, Phi, C.Place.Path);
  }

  SmallDenseMap<Value *, Value *> Clones;
  Value *const *Next = Operands.begin();
  auto TakeOperand = [&] {
    Value *Operand = *Next++;
    return Clones.contains(Operand) ? Clones[Operand] : Operand;
  };
  for (auto [Position, I] : enumerate(Code.Body)) {
    Instruction *Clone = I->clone();
    Clone->insertInto(L.Block, L.Block->end());
    if (!I->getParent()->getParent())
      Clone->setDebugLoc(Location);
    for (Use &U : Clone->operands())
      U = TakeOperand();
    uint64_t Longest = getCopyLength(*I);
    for (const auto &Twin : A.Twins) {
      if (I->getParent()->getParent())
        intersect(*Clone, *Twin[Position]);
      Longest = std::max(Longest, getCopyLength(*Twin[Position]));
    }
    if (getCopyChunk(*I) && !getCopyChunk(*Clone))
      expandShortCopy(*cast<MemCpyInst>(Clone), getCopyChunk(*I), Longest);
    else
      Clones[I] = Clone;
  }
  if (Code.Body.empty() || !Code.Body.back()->isTerminator())
    Builder.CreateBr(Code.Successors.front());
  for (BasicBlock *Successor : Code.Successors)
    for (PHINode &Phi : Successor->phis())
      Phi.addIncoming(TakeOperand(), L.Block);
  while (L.Carried.size() != Code.Carried.size())
    L.Carried.push_back(TakeOperand());
  return L;
}

/// The library's memcpy branches on the length, which mispredicts as the switch
/// did. Up to this many chunks are quicker.
static void expandCopies(Argument &Length, const Column &C) {
  constexpr uint64_t MaxChunks = 12;
  uint64_t Chunk = bit_floor(std::min<uint64_t>(C.Shortest, 16));
  if (Chunk < 4 || C.Longest > MaxChunks * Chunk)
    return;
  for (User *U : SmallVector<User *>(Length.users()))
    if (isPlainCopy(*U))
      expandShortCopy(*cast<MemCpyInst>(U), Chunk, C.Longest);
}

namespace {
/// An argument that is a string, and the length that a table gives for it.
struct Measure {
  unsigned ArgNo;
  const Column *Lengths;
  Value *Length;
};
} // namespace

/// A copy of \p Callee that takes the lengths after its own arguments. Inlining
/// it would add its whole frame to the caller's.
static Function *cloneWithLengths(Function &Callee,
                                  ArrayRef<Measure> Measures) {
  SmallVector<Type *, 1> Types;
  for (const Measure &M : Measures)
    Types.push_back(M.Length->getType());
  Function *Copy = cloneLocally(Callee, ".measured", Types);
  Copy->addFnAttr(MeasuredAttribute);
  for (auto [M, Length] :
       zip_equal(Measures, drop_begin(Copy->args(), Callee.arg_size()))) {
    for (User *U : make_early_inc_range(Copy->getArg(M.ArgNo)->users()))
      if (auto *Call = dyn_cast<CallInst>(U);
          Call && Call->getCalledFunction() == M.Lengths->Strlen &&
          !Call->isNoBuiltin()) {
        Call->replaceAllUsesWith(&Length);
        Call->eraseFromParent();
      }
    expandCopies(Length, *M.Lengths);
  }
  return Copy;
}

static void passLengths(CallBase &Call, ArrayRef<Measure> Measures,
                        TablePool &Pool) {
  Function *Copy = cloneWithLengths(*Call.getCalledFunction(), Measures);
  Pool.giveOwnSection(*Copy);
  SmallVector<Value *> Args(Call.args());
  for (const Measure &M : Measures)
    Args.push_back(M.Length);
  IRBuilder<> Builder(&Call);
  CallBase *New = nullptr;
  if (auto *Invoke = dyn_cast<InvokeInst>(&Call))
    New = Builder.CreateInvoke(Copy, Invoke->getNormalDest(),
                               Invoke->getUnwindDest(), Args);
  else
    New = Builder.CreateCall(Copy, Args);
  if (auto *Plain = dyn_cast<CallInst>(New))
    Plain->setTailCallKind(cast<CallInst>(Call).getTailCallKind());
  New->setCallingConv(Call.getCallingConv());
  New->setAttributes(Call.getAttributes());
  Call.replaceAllUsesWith(New);
  Call.eraseFromParent();
}

void perfectswitch::supplyLengths(const Action &A, const Landing &L,
                                  TablePool &Pool) {
  SmallMapVector<CallBase *, SmallVector<Measure, 1>, 1> Calls;
  for (auto [C, Length] : zip(A.Columns, L.Columns)) {
    if (!C.Strlen)
      continue;
    unsigned Operand = C.Place.Operand;
    const Column *Strings = find_if(A.Columns, [&](const Column &Other) {
      return Other.Place.Operand == Operand;
    });
    Use &Arg = *L.Columns[Strings - A.Columns.begin()]->use_begin();
    Calls[cast<CallBase>(Arg.getUser())].push_back(
        {Arg.getOperandNo(), &C, Length});
  }
  for (auto &[Call, Measures] : Calls)
    passLengths(*Call, Measures, Pool);
}
