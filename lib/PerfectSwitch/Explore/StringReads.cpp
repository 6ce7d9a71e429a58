//===- StringReads.cpp - How far a string may be read ---------------------===//

#include "Explore/Divider.h"
#include "LibraryCalls.h"
#include "llvm/ADT/SmallSet.h"

using namespace llvm;
using namespace perfectswitch;

static constexpr size_t MinTellingSizes = 3;
static constexpr size_t MaxCheckedSizes = 8;

/// A state may happen to equal the sizes of a few words. Reading that many
/// bytes would not fault, but valgrind would report it.
bool Divider::isSurelyLength() {
  bool IsSize = any_of(W.Accesses, [&](const Access &A) {
    const auto *Call = dyn_cast<CallBase>(A.I);
    const Routine *R = Call ? W.getRoutine(*Call) : nullptr;
    return R &&
           (R->Kind == Routine::CompareObject ||
            (R->has(Routine::HasSize) && isLeaf(A.Operands[2]) &&
             !W.Pool.isConstant(A.Operands[2]) && W.Key.get(A.Operands[2])));
  });
  SmallSet<size_t, 4> Sizes;
  for (StringRef Word : Key.Words)
    Sizes.insert(Word.size());
  if (!IsSize && Sizes.size() < MinTellingSizes)
    return false;
  // Nothing may depend on what lies past a length and its NUL.
  for (size_t Size = 0; Size != std::min(Longest, MaxCheckedSizes); ++Size) {
    std::vector<Variable> Support = W.Sets.getSupport(W.Sets.choose(
        compareLength(CmpInst::ICMP_EQ, Size), Found.Map, NoKeys));
    if (any_of(Support, [&](Variable V) {
          return V > getByteVariable(Size, 0) && V < FirstUnknown;
        }))
      return false;
  }
  return true;
}

/// A string that is only tested for prefixes may have a length in place of a
/// NUL. Reading on would not fault either.
bool Divider::mayHaveLength() {
  return !W.Key.Guess.Measured &&
         2 * size_t(count_if(Key.Words, endsInNul)) <= Key.Words.size() &&
         Safety.mayBeBounded() && !Safety.isByteRead(Key.Reach - 1, AllKeys);
}

const Refusal *Divider::checkSizedReads() {
  if (!Safety.canEvaluate(*LengthTerm, AllKeys))
    return &refusal::MayBeUnreadable;
  // A biased length wraps around for a short string.
  bool IsMeasured = W.Key.Guess.EndsAtNul && !Bias;
  KeySet Read = W.Sets.intersect(compareLength(CmpInst::ICMP_NE, 0), [&] {
    if (Key.hasGuards() || Key.MatchesPrefixes)
      return getReadableKeys();
    KeySet Set = NoKeys;
    for (StringRef Word : Key.Words)
      Set = W.Sets.unite(compareLength(CmpInst::ICMP_EQ, Word.size()), Set);
    return Set;
  }());
  Key.IsLengthTestedFirst =
      !Safety.HasFirstByte &&
      !Safety.isByteRead(0, compareLength(CmpInst::ICMP_EQ, Longest + 1));
  Key.HasGuardedPointer = !Safety.canEvaluate(Pointer, AllKeys);
  if (Key.HasGuardedPointer && !Safety.canEvaluate(Pointer, getReadableKeys()))
    return &refusal::MayBeUnreadable;

  bool IsBuffer =
      !Key.IsBackwards && Safety.isDereferenceable(Pointer, Key.Reach);
  bool IsAllRead = !IsBuffer && Safety.isByteRead(0, Read);
  if (!IsBuffer && !IsAllRead && !IsMeasured)
    return &refusal::MayBeUnreadable;
  for (size_t Size = 2; Size <= Key.Reach && IsAllRead; ++Size)
    IsAllRead = Safety.isByteRead(
        Size - 1, W.Sets.intersect(Read, compareLength(Size == Key.Reach
                                                           ? CmpInst::ICMP_UGE
                                                           : CmpInst::ICMP_EQ,
                                                       Size)));
  if (!IsAllRead && !Key.IsBackwards && !isSurelyLength())
    return &refusal::MayBeUnreadable;
  if (!IsBuffer && !IsAllRead && !IsMeasured)
    Key.AtPageEnd = PageRule::RunOldCode;
  return nullptr;
}

const Refusal *Divider::checkUnsizedReads() {
  if (!Safety.canEvaluate(Pointer, AllKeys) || mayHaveLength())
    return &refusal::MayBeUnreadable;
  if (Safety.isDereferenceable(Pointer, Key.Reach))
    return nullptr;
  if (!Safety.isByteRead(0, AllKeys))
    return &refusal::MayBeUnreadable;
  if (Safety.isByteRead(Key.Reach - 1, AllKeys))
    return nullptr;
  // If a word and a miss begin alike, the old code must read on to tell them
  // apart. Old code that is a loop is smaller than a list of the words.
  bool FollowsWords = Key.End == Ending::Terminated && Found.IsExact &&
                      !Key.IgnoresCase && !Key.NeedsAscii && !Key.NeedsShort &&
                      !Key.MatchesPrefixes && !M.From.Toward &&
                      Key.Reach <= UINT8_MAX && W.Key.Assumptions.empty() &&
                      canAddCalls(*M.From.Root->getFunction());
  Key.AtPageEnd = FollowsWords ? PageRule::FollowWords : PageRule::RunOldCode;
  return nullptr;
}

const Refusal *Divider::checkReads() {
  if (const Refusal *Why =
          Key.End == Ending::Sized ? checkSizedReads() : checkUnsizedReads())
    return Why;
  // LLVM would let a store to such an object overtake a wider load.
  if (Key.AtPageEnd != PageRule::Read && Safety.isInTinyObject(Pointer))
    return &refusal::MayBeUnreadable;
  return nullptr;
}
