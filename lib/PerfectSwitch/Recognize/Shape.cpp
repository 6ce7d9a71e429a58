//===- Shape.cpp - An arm without its constants ---------------------------===//

#include "Recognize/Shape.h"
#include "Recognize/ShortCopy.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace perfectswitch;

static constexpr unsigned MaxHolesInAggregate = 8;

namespace {
class ShapeBuilder {
public:
  ShapeBuilder(const Arm &A, const DataLayout &DL, const TargetInfo &Target)
      : A(A), DL(DL), Target(Target) {}
  Shape build();

private:
  enum Tag : uint8_t {
    InstructionTag,
    LocalTag,
    SlotTag,
    HoleTag,
    FixedTag,
    SuccessorTag
  };

  void add(uintptr_t Word) { Result.Signature.push_back(Word); }
  void add(const void *Identity) { add(reinterpret_cast<uintptr_t>(Identity)); }
  void addState(const Instruction &I);
  void addCallState(const CallBase &Call);
  void addOperand(unsigned Position, bool MayVary);
  bool findHoles(Constant &C, Hole At, SmallVectorImpl<Hole> &Holes) const;

  const Arm &A;
  const DataLayout &DL;
  const TargetInfo &Target;
  SmallVector<const AllocaInst *, 2> Slots;
  Shape Result;
};
} // namespace

void ShapeBuilder::addCallState(const CallBase &Call) {
  add(Call.getFunctionType());
  add(Call.getCallingConv());
  add(getCopyChunk(Call));
  if (const auto *CI = dyn_cast<CallInst>(&Call))
    add(CI->getTailCallKind());

  AttributeList Kept = Call.getAttributes();
  LLVMContext &Ctx = Call.getContext();
  for (Attribute::AttrKind Kind : DroppableAttributes) {
    Kept = Kept.removeRetAttribute(Ctx, Kind);
    // The alignment of an argument passed in memory is part of the ABI.
    for (unsigned Arg = 0; Arg != Call.arg_size(); ++Arg)
      if (!Call.isPassPointeeByValueArgument(Arg) &&
          !Call.paramHasAttr(Arg, Attribute::ByRef))
        Kept = Kept.removeParamAttribute(Ctx, Arg, Kind);
  }
  // A volatile copy keeps its alignments, as a volatile load does.
  add((Call.isVolatile() ? Call.getAttributes() : Kept).getRawPointer());
}

void ShapeBuilder::addState(const Instruction &I) {
  add(InstructionTag);
  add(I.getOpcode());
  add(I.getType());
  add(I.getNumOperands());
  add(I.isVolatile());
  // With less alignment, a device's register could be accessed byte by byte.
  if (I.isVolatile() && isa<LoadInst, StoreInst>(I))
    add(getLoadStoreAlignment(const_cast<Instruction *>(&I)).value());
  if (const auto *Call = dyn_cast<CallBase>(&I))
    addCallState(*Call);
  else if (const auto *Compare = dyn_cast<CmpInst>(&I))
    add(Compare->getPredicate());
  else if (const auto *GEP = dyn_cast<GetElementPtrInst>(&I))
    add(GEP->getSourceElementType());

  ArrayRef<unsigned> Indices;
  if (const auto *Insert = dyn_cast<InsertValueInst>(&I))
    Indices = Insert->getIndices();
  else if (const auto *Extract = dyn_cast<ExtractValueInst>(&I))
    Indices = Extract->getIndices();
  add(Indices.size());
  for (unsigned Index : Indices)
    add(Index);
}

bool ShapeBuilder::findHoles(Constant &C, Hole At,
                             SmallVectorImpl<Hole> &Holes) const {
  Type *Ty = C.getType();
  if (!Ty->isAggregateType()) {
    std::optional<Storage> Store = getStorage(C, DL, Target);
    if (!Store)
      return false;
    At.Store = *Store;
    At.Filling = &C;
    Holes.push_back(std::move(At));
    return Holes.size() <= MaxHolesInAggregate;
  }
  uint64_t Size =
      Ty->isStructTy() ? Ty->getStructNumElements() : Ty->getArrayNumElements();
  if (Size > MaxHolesInAggregate)
    return false;
  At.Path.push_back(0);
  for (unsigned Index = 0; Index != Size; ++Index) {
    At.Path.back() = Index;
    Constant *Element = C.getAggregateElement(Index);
    if (!Element || !findHoles(*Element, At, Holes))
      return false;
  }
  return true;
}

void ShapeBuilder::addOperand(unsigned Position, bool MayVary) {
  Value *V = A.Operands[Position];
  if (const auto *Local = find(A.Body, V); Local != A.Body.end()) {
    add(LocalTag);
    add(Local - A.Body.begin());
    return;
  }

  const auto *Slot = dyn_cast<AllocaInst>(V);
  if (Slot && !A.Body.empty() &&
      isPrivateTo(*Slot, *A.Body.front()->getParent())) {
    if (!is_contained(Slots, Slot))
      Slots.push_back(Slot);
    add(SlotTag);
    add(find(Slots, Slot) - Slots.begin());
    add(Slot->getType());
    add(Slot->getAllocatedType());
    add(Slot->getArraySize());
    add(Slot->getAlign().value());
    return;
  }

  SmallVector<Hole, 1> Holes;
  auto *C = dyn_cast<Constant>(V);
  if (!C || !MayVary ||
      !findHoles(*C, {Position, {}, {Storage::Bits}, nullptr}, Holes)) {
    add(FixedTag);
    add(V);
    return;
  }
  add(HoleTag);
  add(C->getType());
  for (const Hole &H : Holes) {
    add(H.Store.How);
    add(H.Store.Base);
  }
  append_range(Result.Holes, Holes);
}

static bool isNativeArithmetic(const Type &Ty, const TargetInfo &Target) {
  const Type &Scalar = *Ty.getScalarType();
  if (Scalar.isFloatingPointTy())
    return Target.HasHardFloat && (Scalar.isFloatTy() || Scalar.isDoubleTy());
  return Scalar.getScalarSizeInBits() <= Target.WordBits;
}

/// Whether the back end makes use of a constant number passed to \p Routine.
static bool isExpandedByBackEnd(StringRef Routine) {
  if (Routine.starts_with("__mem") || Routine.starts_with("__st"))
    return Routine.ends_with("_chk");
  auto IsRoutine = [&](StringRef Stem) {
    StringRef Suffix = Routine;
    return Suffix.consume_front(Stem) && is_contained({"", "f", "l"}, Suffix);
  };
  return any_of(std::array{"bcmp", "memchr", "memcmp", "mempcpy", "strnlen",
                           "copysign", "fmax", "fmin", "ldexp", "pow"},
                IsRoutine);
}

static bool callNeedsConstant(const CallBase &Call, const Use &U,
                              const TargetInfo &Target) {
  if (const auto *Memory = dyn_cast<MemIntrinsic>(&Call)) {
    if (!isa<Constant>(Memory->getLength()))
      return false;
    // Going byte by byte soon takes more stores than LLVM will put in line.
    return !Target.HasUnalignedAccess ||
           (&U == &Memory->getLengthUse() && !getCopyChunk(Call));
  }
  if (U->getType()->isPointerTy())
    return false;
  if (!isa<IntrinsicInst>(Call))
    return isExpandedByBackEnd(Call.getCalledOperand()->getName());
  // A function such as pow may also round differently from its expansion.
  return !isNativeArithmetic(*U->getType(), Target) ||
         (Call.getType()->isFPOrFPVectorTy() &&
          Call.getIntrinsicID() != Intrinsic::fmuladd);
}

/// Whether the constant \p U lets LLVM do without a call of the C library or
/// the compiler's runtime, or without a slow division.
static bool needsConstant(const Use &U, const TargetInfo &Target) {
  const auto *I = cast<Instruction>(U.getUser());
  if (const auto *Call = dyn_cast<CallBase>(I))
    return callNeedsConstant(*Call, U, Target);
  if (I->isIntDivRem() || I->getOpcode() == Instruction::FRem)
    return U.getOperandNo() == 1;
  bool MayCallRuntime =
      I->isShift() || I->getOpcode() == Instruction::Mul ||
      (isa<BinaryOperator>(I) && I->getType()->isFPOrFPVectorTy());
  return MayCallRuntime && !isNativeArithmetic(*I->getType(), Target);
}

static bool mayVary(const Use &U, const TargetInfo &Target) {
  const auto *I = cast<Instruction>(U.getUser());
  // A new indirect call would have no CFI check.
  if (const auto *Call = dyn_cast<CallBase>(I); Call && Call->isCallee(&U))
    return false;
  return !(isa<Constant>(U) && needsConstant(U, Target)) &&
         canReplaceOperandWithVariable(I, U.getOperandNo());
}

Shape ShapeBuilder::build() {
  unsigned Position = 0;
  for (const Instruction *I : A.Body) {
    addState(*I);
    for (const Use &U : I->operands())
      addOperand(Position++, mayVary(U, Target));
  }
  for (const BasicBlock *Successor : A.Successors) {
    add(SuccessorTag);
    add(Successor);
  }
  add(A.Before);
  while (Position != A.Operands.size())
    addOperand(Position++, /*MayVary=*/true);
  return std::move(Result);
}

Shape perfectswitch::getShape(const Arm &A, const DataLayout &DL,
                              const TargetInfo &Target) {
  return ShapeBuilder(A, DL, Target).build();
}
