//===- Conditions.cpp - The keys for which a condition holds --------------===//

#include "Explore/KeyBits.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace perfectswitch;

static constexpr uint64_t MaxMeasuredBytes = 64;

/// The strings whose strlen is in \p Region.
KeySet KeyBits::decideLength(const ConstantRange &Region) {
  auto Has = [&](uint64_t Length) {
    return Region.contains(APInt(Region.getBitWidth(), Length)) ? AllKeys
                                                                : NoKeys;
  };
  // No object takes half of the address space.
  ConstantRange Long(APInt(Region.getBitWidth(), MaxMeasuredBytes),
                     APInt::getSignedMinValue(Region.getBitWidth()));
  bool IsSettled = Region.contains(Long) || Region.inverse().contains(Long);
  KeySet Result = IsSettled ? Has(MaxMeasuredBytes) : makeUnknown(Stuck);
  for (size_t Length = MaxMeasuredBytes; Length-- != 0;)
    if (Result != Has(Length))
      Result = Sets.choose(compare(CmpInst::ICMP_EQ, getByte(Length), 0),
                           Has(Length), Result);
  return Result;
}

/// Compares of the string's own address, as wrappers make them.
std::optional<KeySet> KeyBits::decideAddress(const Term &T) {
  std::optional<size_t> Position = findByte(T.Operands[0]);
  if (!Position || Guess.IsBackwards ||
      !ICmpInst::isEquality(CmpInst::Predicate(T.Number)))
    return std::nullopt;
  KeySet Equal = NoKeys;
  if (isa_and_nonnull<ConstantPointerNull>(Pool[T.Operands[1]].Origin)) {
    // One test shows that no address within reach is null.
    Type *AddressTy = Pool.DL.getIntPtrType(Pool[T.Operands[0]].Ty);
    TermId Address =
        Pool.getCast(Instruction::PtrToInt, *Guess.String, AddressTy);
    Assumptions.insert(Pool.getCompare(
        CmpInst::ICMP_UGT, Pool.getOffset(Address, MaxLiteralBytes),
        Pool.getInteger(AddressTy, MaxLiteralBytes)));
  } else if (auto At = Reader.locate(T.Operands[1])) {
    // A string at a literal's address has the literal's bytes.
    std::string Text = Reader.readBytes(*At, MaxLiteralBytes - *Position,
                                        /*StopAtNul=*/true);
    Equal = makeUnknown(Stuck);
    for (size_t I = Text.size(); I-- != 0;)
      Equal = Sets.intersect(
          compare(CmpInst::ICMP_EQ, getByte(*Position + I), uint8_t(Text[I])),
          Equal);
    if (*Position == 0 && !Text.empty())
      AtLiteral = Sets.unite(Equal, AtLiteral);
  } else {
    return std::nullopt;
  }
  return T.Number == CmpInst::ICMP_EQ ? Equal : Sets.invert(Equal);
}

/// The values that \p T may have, if it is the result of a compare.
static std::optional<ConstantRange> getOrderRange(const Term &T,
                                                  const Terms &Pool) {
  unsigned Width = T.Ty->getIntegerBitWidth();
  if (T.Kind == Term::Order) {
    APInt Zero(Width, 0), Least = APInt::getSignedMinValue(Width);
    return ConstantRange(T.Number < 0 ? Least : Zero + 1,
                         T.Number > 0 ? Least : Zero);
  }
  if (!T.is(Instruction::SExt) || Pool[T.Operands[0]].Kind != Term::Order)
    return std::nullopt;
  return getOrderRange(Pool[T.Operands[0]], Pool)->signExtend(Width);
}

std::optional<KeySet> KeyBits::decideCompare(const Term &T) {
  auto Predicate = CmpInst::Predicate(T.Number);
  const Term &Left = Pool[T.Operands[0]];
  if (Left.Ty->isPointerTy())
    return decideAddress(T);
  if (ConstantInt *Bound = Pool.getInteger(T.Operands[1])) {
    ConstantRange Region =
        ConstantRange::makeExactICmpRegion(Predicate, Bound->getValue());
    if (std::optional<ConstantRange> Range = getOrderRange(Left, Pool)) {
      if (Region.contains(*Range) || Region.inverse().contains(*Range))
        return Region.contains(*Range) ? AllKeys : NoKeys;
      return std::nullopt;
    }
    if (auto [Base, Added] = Pool.split(Left.Id); Base == Guess.Measured)
      return decideLength(
          Region.subtract(APInt(Region.getBitWidth(), Added, true)));
    // A range test is cheaper without its addition.
    const Bits *Base =
        Left.Kind == Term::Offset && !is_contained(Guess.Integers, Left.Id)
            ? get(Left.Operands[0])
            : nullptr;
    if (Base && !Region.isFullSet() && !Region.isEmptySet()) {
      Region = Region.subtract(
          Pool.getInteger(Pool.getInteger(Left.Ty, Left.Number))->getValue());
      KeySet From =
          compare(CmpInst::ICMP_UGE, *Base, getConstantBits(Region.getLower()));
      KeySet Below =
          compare(CmpInst::ICMP_ULT, *Base, getConstantBits(Region.getUpper()));
      return Region.isUpperWrapped() ? Sets.unite(From, Below)
                                     : Sets.intersect(From, Below);
    }
  }
  const Bits *First = get(T.Operands[0]);
  const Bits *Second = First ? get(T.Operands[1]) : nullptr;
  if (!Second || overlap(*First, *Second))
    return std::nullopt;
  return compare(Predicate, *First, *Second);
}

KeySet KeyBits::decide(TermId Condition) {
  if (Condition == AllKeys || Condition == NoKeys)
    return Condition;
  if (auto Found = Decided.find(Condition); Found != Decided.end())
    return Found->second;
  const Term &T = Pool[Condition];
  std::optional<KeySet> Result;
  if (T.Kind == Term::Compare) {
    Result = decideCompare(T);
    // A condition and its opposite are one unknown.
    auto Opposite = CmpInst::getInversePredicate(CmpInst::Predicate(T.Number));
    if (!Result && Opposite < T.Number)
      Result = Sets.invert(
          decide(Pool.get({Term::Compare, T.Ty, T.Operands, Opposite})));
  } else if (const Bits *Value = get(Condition)) {
    Result = Value->front();
  }
  NumUndecided += !Result;
  return Decided[Condition] = Result ? *Result : makeUnknown(Condition);
}
