//===- Reads.cpp - What a lookup may read ---------------------------------===//

#include "Explore/Reads.h"
#include "Explore/Library.h"
#include "LibraryCalls.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace perfectswitch;

/// Bounds what is computed again before a lookup.
static constexpr unsigned MaxKeyTerms = 48;
static constexpr unsigned MaxInstructionsBefore = 512;

bool Reads::isCovered(
    KeySet Keys, function_ref<KeySet(Instruction &, ArrayRef<TermId>)> Covers) {
  for (const Access &A : ArrayRef(W.Accesses).take_front(NumAccesses)) {
    if (Keys == NoKeys || W.Sets.hasFailed())
      break;
    W.Sets.spend(1);
    KeySet Covered =
        W.Sets.apply(A.Operands, A.Keys, [&](ArrayRef<TermId> Leaves) {
          return is_contained(Leaves, Stuck) ? NoKeys : Covers(*A.I, Leaves);
        });
    Keys = W.Sets.subtract(Keys, W.Sets.intersect(Covered, A.Keys));
  }
  return Keys == NoKeys && !W.Sets.hasFailed();
}

/// The keys for which \p I reads the byte at \p Position.
KeySet Reads::getReaders(Instruction &I, ArrayRef<TermId> Operands,
                         size_t Position) {
  // How far the byte lies after an address; negative if it is not there.
  auto GetDistance = [&](TermId Address) -> int64_t {
    auto [Base, Offset] = Pool.split(Address);
    auto [StringBase, Start] = Pool.split(*W.Key.Guess.String);
    uint64_t At = W.Key.Guess.IsBackwards ? ~uint64_t(Position) : Position;
    return Base == StringBase ? Start + At - Offset : -1;
  };
  auto Reaches = [&](int64_t Distance, TermId Size) {
    const Bits *Count = Distance < 0 ? nullptr : W.Key.get(Size);
    return Count && isUIntN(Count->size(), Distance)
               ? W.Key.compare(CmpInst::ICMP_UGT, *Count, Distance)
               : NoKeys;
  };
  if (isa<LoadInst>(I))
    return uint64_t(GetDistance(Operands[0])) <
                   Pool.DL.getTypeStoreSize(I.getType())
               ? AllKeys
               : NoKeys;

  const Routine &R = *W.getRoutine(cast<CallBase>(I));
  if (R.Kind == Routine::CompareObject) {
    auto [Pointer, Length] = getStringParts(Pool, Operands[0]);
    return Reaches(GetDistance(Pointer), Length);
  }
  if (R.Kind == Routine::Measure)
    return GetDistance(Operands[0]) == 0 ? AllKeys : NoKeys;
  if (R.Kind != Routine::Compare)
    return NoKeys;
  int64_t Distance =
      std::max(GetDistance(Operands[0]), GetDistance(Operands[1]));
  // These stop at the first difference.
  if (R.has(Routine::StopsAtNul) && Distance != 0)
    return NoKeys;
  return R.has(Routine::HasSize) ? Reaches(Distance, Operands[2]) : AllKeys;
}

bool Reads::isByteRead(size_t Position, KeySet Keys) {
  if (HasFirstByte && Position == 0)
    return true;
  if (Position == 0)
    Keys = W.Sets.subtract(Keys, W.Key.AtLiteral);
  return isCovered(Keys, [&](Instruction &I, ArrayRef<TermId> Operands) {
    return getReaders(I, Operands, Position);
  });
}

/// Flags, masks, tests for zero and the equality of two variables say nothing
/// of where a string ends.
static bool mayTestLength(const Terms &Pool, TermId Condition) {
  if (Condition == Stuck || Pool[Condition].Kind != Term::Compare)
    return false;
  const Term &Test = Pool[Condition];
  if (!ICmpInst::isEquality(CmpInst::Predicate(Test.Number)))
    return true;
  const Term &Bound = Pool[Test.Operands[1]];
  if (Bound.Ty->isPointerTy())
    return !Pool.isConstant(Bound.Id);
  const ConstantInt *Size = Pool.getInteger(Bound.Id);
  return Size && !Size->isZero() &&
         !Pool[Test.Operands[0]].is(Instruction::And);
}

bool Reads::mayBeBounded() {
  // Whether some key is in a set however the tests of a length turn out.
  DenseMap<KeySet, bool> Known;
  auto IsUnbounded = [&](auto &Self, KeySet Keys) -> bool {
    if (isLeaf(Keys))
      return Keys == AllKeys;
    if (auto Found = Known.find(Keys); Found != Known.end())
      return Found->second;
    W.Sets.spend(1);
    Variable V = W.Sets.getVariable(Keys);
    bool NeedsBoth =
        V >= FirstUnknown && mayTestLength(Pool, W.Key.getCondition(V));
    bool Result = Self(Self, W.Sets.fix(Keys, V, false));
    if (Result == NeedsBoth)
      Result = Self(Self, W.Sets.fix(Keys, V, true));
    return Known[Keys] = Result;
  };
  auto IsInString = [&](Diagram Operand) {
    return any_of(W.Sets.getLeaves(Operand),
                  [&](TermId T) { return W.Key.findByte(T).has_value(); });
  };
  return any_of(W.Accesses, [&](const Access &A) {
    return !IsUnbounded(IsUnbounded, A.Keys) && any_of(A.Operands, IsInString);
  });
}

/// Whether \p I could free memory, or let another thread do so.
static bool mayFree(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return I.isAtomic();
  return !isa<MemIntrinsic>(I) && !Call->onlyReadsMemory() &&
         !(Call->hasFnAttr(Attribute::NoFree) &&
           Call->hasFnAttr(Attribute::NoSync));
}

/// Whether that may happen before a lookup, or too much runs there to tell.
static bool mayFollowFree(Start From) {
  SmallSetVector<const BasicBlock *, 16> Before;
  unsigned NumSeen = 0;
  auto EndsWalk = [&](const Instruction &I) {
    return !I.isDebugOrPseudoInst() &&
           (++NumSeen > MaxInstructionsBefore || mayFree(I));
  };
  // A scan may look its key up again after any turn.
  const BasicBlock *Last = From.Toward ? From.Toward : From.Root->getParent();
  if (!From.Toward &&
      std::any_of(Last->begin(), BasicBlock::const_iterator(From.Root),
                  EndsWalk))
    return true;
  Before.insert(pred_begin(Last), pred_end(Last));
  for (size_t Next = 0; Next != Before.size(); ++Next) {
    const BasicBlock *BB = Before[Next];
    if (any_of(*BB, EndsWalk))
      return true;
    Before.insert(pred_begin(BB), pred_end(BB));
  }
  return false;
}

const Value *Reads::getBase(TermId Address) const {
  TermId Base = Pool.split(Address).first;
  return Pool[Base].Kind == Term::Given ? Pool[Base].Origin
                                        : M.Before.findComputed(Base);
}

bool Reads::isInTinyObject(TermId Address) const {
  const Value *Base = getBase(Address);
  uint64_t Size = 0;
  return Base &&
         getObjectSize(getUnderlyingObject(Base), Size, Pool.DL, nullptr) &&
         Size < sizeof(uint64_t);
}

bool Reads::isDereferenceable(TermId Address, uint64_t Size) const {
  // A sanitizer would take the new read for a race, or a use out of scope.
  if (any_of(std::array{Attribute::SanitizeThread, Attribute::SanitizeAddress,
                        Attribute::SanitizeHWAddress},
             [&](Attribute::AttrKind Kind) {
               return M.From.Root->getFunction()->hasFnAttribute(Kind);
             }))
    return false;
  const Value *Object = getBase(Address);
  int64_t Offset = Pool.split(Address).second;
  // Clang means the attribute of a parameter to hold only on entry.
  return Object && isUInt<30>(Offset) &&
         isDereferenceableAndAlignedPointer(
             Object, Align(1),
             APInt(Pool.DL.getIndexTypeSizeInBits(Object->getType()),
                   Offset + Size),
             Pool.DL) &&
         (isa<AllocaInst, GlobalVariable>(getUnderlyingObject(Object)) ||
          !mayFollowFree(M.From));
}

/// Whether \p T cannot fault, once its operands are there.
bool Reads::isHarmless(const Term &T) const {
  auto GetKind = [&](const Term &Call) {
    const Routine *R = Call.getCall() ? W.getRoutine(*Call.getCall()) : nullptr;
    return R ? std::optional(R->Kind) : std::nullopt;
  };
  if (T.Kind == Term::Load) {
    // The locale's pointer to a table, or that table's entry for a letter.
    auto [Base, Offset] = Pool.split(T.Operands[0]);
    if ((!Offset && GetKind(Pool[Base]) == Routine::LocateCaseTable) ||
        (Pool[Base].Kind == Term::Load && isUInt<9>(Offset) &&
         GetKind(Pool[Pool[Base].Operands[0]]) == Routine::LocateCaseTable))
      return true;
    return isDereferenceable(T.Operands[0], Pool.DL.getTypeStoreSize(T.Ty));
  }
  if (T.Kind == Term::Operation && Instruction::isIntDivRem(T.Number)) {
    ConstantInt *Divisor = Pool.getInteger(T.Operands[1]);
    return Divisor && !Divisor->isZero() && !Divisor->isMinusOne();
  }
  if (T.getCall() && !isa<IntrinsicInst>(T.Origin))
    return all_of(T.Operands, [&](TermId Argument) {
      return isa_and_nonnull<ConstantInt, ConstantDataArray>(
          Pool[Argument].Origin);
    });
  return true;
}

bool Reads::check(TermId Whole, std::optional<KeySet> Keys) {
  SmallSetVector<TermId, 8> Parts;
  Parts.insert(Whole);
  for (size_t Next = 0; Next != Parts.size(); ++Next) {
    const Term &T = Pool[Parts[Next]];
    if (T.Kind == Term::Given || M.Before.findComputed(T.Id))
      continue;
    // A second freeze could choose another value.
    if (Parts.size() > MaxKeyTerms || T.Kind == Term::Lanes ||
        T.Kind == Term::Order || T.Kind == Term::Freeze)
      return false;
    if (T.getCall() && !isa<IntrinsicInst>(T.Origin) &&
        !canAddCalls(*M.From.Root->getFunction()))
      return false;
    Parts.insert(T.Operands.begin(), T.Operands.end());
    if (isHarmless(T))
      continue;
    auto Computes = [&](Instruction &I, ArrayRef<TermId> Operands) {
      auto *Call = dyn_cast<CallBase>(&I);
      if (Call && W.getRoutine(*Call)->Kind == Routine::CompareObject) {
        auto [Pointer, Length] = getStringParts(Pool, Operands[0]);
        return T.Id == Pointer || T.Id == Length ? AllKeys : NoKeys;
      }
      bool IsAlike = Call ? T.getCall() && T.getCall()->getCalledOperand() ==
                                               Call->getCalledOperand()
                          : T.Kind == Term::Load && T.Ty == I.getType();
      return IsAlike && equal(Operands, T.Operands) ? AllKeys : NoKeys;
    };
    if (!Keys || !isCovered(*Keys, Computes))
      return false;
  }
  return true;
}

bool Reads::canEvaluate(TermId T, KeySet Keys) { return check(T, Keys); }
