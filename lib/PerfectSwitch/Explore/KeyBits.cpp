//===- KeyBits.cpp - Terms as functions of the key ------------------------===//

#include "Explore/KeyBits.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace perfectswitch;

/// Later unknowns come first, so that adding one does not rebuild the others.
static constexpr Variable LastUnknown = 2 * FirstUnknown;
/// A table that the key indexes is followed up to this size, which holds the
/// classes of all characters.
static constexpr uint64_t MaxIndexedEntries = 384;
static constexpr unsigned MaxDepth = 24;

Bits perfectswitch::getConstantBits(const APInt &Value) {
  Bits Result;
  for (unsigned Bit = 0; Bit != Value.getBitWidth(); ++Bit)
    Result.push_back(Value[Bit] ? AllKeys : NoKeys);
  return Result;
}

bool perfectswitch::overlap(const Bits &Left, const Bits &Right) {
  return any_of(zip_equal(Left, Right), [](auto Pair) {
    return !isLeaf(std::get<0>(Pair)) && !isLeaf(std::get<1>(Pair));
  });
}

KeySet KeyBits::makeUnknown(TermId Condition) {
  Unknowns.push_back(Condition);
  return Sets.getBit(LastUnknown - Unknowns.size());
}

TermId KeyBits::getCondition(Variable Unknown) const {
  return Unknowns[LastUnknown - Unknown - 1];
}

std::optional<size_t> KeyBits::findByte(TermId Address,
                                        int64_t Distance) const {
  if (!Guess.String)
    return std::nullopt;
  auto [Base, Offset] = Pool.split(Address);
  auto [StringBase, Start] = Pool.split(*Guess.String);
  uint64_t Position = uint64_t(Offset) + Distance - Start;
  if (Guess.IsBackwards)
    Position = ~Position;
  if (Base != StringBase || Position > MaxLiteralBytes)
    return std::nullopt;
  return Position;
}

Bits KeyBits::getByte(size_t Position) {
  Bits Byte;
  for (unsigned Bit = 0; Bit != 8; ++Bit)
    Byte.push_back(Sets.getBit(getByteVariable(Position, Bit)));
  return Byte;
}

std::optional<Bits> KeyBits::getByte(TermId Address, int64_t Distance) {
  if (std::optional<size_t> Position = findByte(Address, Distance))
    return getByte(*Position);
  if (Guess.EndsAtNul && Pool.getOffset(Address, Distance) == Guess.String)
    return Bits(8, NoKeys);
  return std::nullopt;
}

Bits KeyBits::mapCase(Bits Character, bool Lowers) {
  KeySet From = compare(CmpInst::ICMP_UGE, Character, Lowers ? 'A' : 'a');
  KeySet Letters = Sets.intersect(
      From, compare(CmpInst::ICMP_ULE, Character, Lowers ? 'Z' : 'z'));
  Character[5] = Sets.choose(Letters, Lowers ? AllKeys : NoKeys, Character[5]);
  return Character;
}

void KeyBits::defineCaseMapping(TermId Result, const Bits &Character,
                                bool Lowers) {
  Bits Mapped = mapCase(Bits(ArrayRef(Character).take_front(7)), Lowers);
  Mapped.resize(Pool[Result].Ty->getIntegerBitWidth(), NoKeys);
  Known[Result] = &Storage.emplace_back(std::move(Mapped));
}

KeySet KeyBits::compare(CmpInst::Predicate Predicate, const Bits &Left,
                        const Bits &Right) {
  // The highest bit that differs decides.
  bool IfLess = ICmpInst::compare(APInt(2, 0), APInt(2, 1), Predicate);
  bool IfGreater = ICmpInst::compare(APInt(2, 1), APInt(2, 0), Predicate);
  KeySet Result = CmpInst::isTrueWhenEqual(Predicate) ? AllKeys : NoKeys;
  for (size_t Bit = 0; Bit != Left.size(); ++Bit) {
    if (Bit + 1 == Left.size() && CmpInst::isSigned(Predicate))
      std::swap(IfLess, IfGreater);
    KeySet IfSet =
        Sets.choose(Right[Bit], Result, IfGreater ? AllKeys : NoKeys);
    KeySet IfClear = Sets.choose(Right[Bit], IfLess ? AllKeys : NoKeys, Result);
    Result = Sets.choose(Left[Bit], IfSet, IfClear);
  }
  return Result;
}

KeySet KeyBits::compare(CmpInst::Predicate Predicate, const Bits &Left,
                        uint64_t Right) {
  return compare(Predicate, Left,
                 getConstantBits(APInt(64, Right).zextOrTrunc(Left.size())));
}

KeySet KeyBits::compareByte(CmpInst::Predicate Predicate, const Bits &Byte,
                            uint8_t Letter, bool Lowers) {
  auto [Known, IsNew] = ComparedBytes.try_emplace(
      {Byte.front(), (2 * Predicate + Lowers) << 8 | Letter});
  if (IsNew || isLeaf(Byte.front()))
    Known->second =
        compare(Predicate, Lowers ? mapCase(Byte, Lowers) : Byte, Letter);
  return Known->second;
}

Bits KeyBits::add(const Bits &Left, const Bits &Right, bool Subtracts) {
  Bits Sum;
  KeySet Carry = Subtracts ? AllKeys : NoKeys;
  for (auto [A, Other] : zip_equal(Left, Right)) {
    KeySet B = Subtracts ? Sets.invert(Other) : Other;
    KeySet Differ = Sets.choose(A, Sets.invert(B), B);
    Sum.push_back(Sets.choose(Differ, Sets.invert(Carry), Carry));
    Carry = Sets.choose(Differ, Carry, A);
  }
  return Sum;
}

/// A load from a constant table at an index that the key decides.
std::optional<Bits> KeyBits::computeTableLoad(const Term &T) {
  auto [Address, Offset] = Pool.split(T.Operands[0]);
  const Term &Element = Pool[Address];
  if (Element.Kind != Term::Element || Element.Number <= 0)
    return std::nullopt;
  const Bits *Index = get(Element.Operands[1]);
  std::optional<ConstantReader::Place> At =
      Index ? Reader.locate(Element.Operands[0]) : std::nullopt;
  int64_t Stride = Element.Number;
  if (!At || At->ObjectSize / Stride > MaxIndexedEntries || !isInt<32>(Offset))
    return std::nullopt;

  // Such reads show no search, so they must not add to its budget.
  SaveAndRestore Reads(Reader.NumReads), Bytes(Reader.ObjectBytes);
  SmallVector<ConstantInt *> Entries;
  int64_t First = (Offset % Stride + Stride) % Stride;
  for (At->Offset = First; uint64_t(At->Offset) < At->ObjectSize;
       At->Offset += Stride)
    Entries.push_back(Reader.loadInteger(T.Ty, *At));
  Sets.spend(Entries.size());
  if (Entries.empty() || !isUIntN(Index->size() - 1, Entries.size()))
    return std::nullopt;
  Bits Row = add(*Index,
                 getConstantBits(APInt(64, (Offset - First) / Stride, true)
                                     .sextOrTrunc(Index->size())),
                 /*Subtracts=*/false);
  KeySet IsInside = compare(CmpInst::ICMP_ULT, Row, Entries.size());
  Bits Result;
  for (unsigned Bit = 0; Bit != T.Ty->getIntegerBitWidth(); ++Bit) {
    KeySet Unknown = makeUnknown(Stuck);
    SmallVector<KeySet, MaxIndexedEntries> Level;
    for (const ConstantInt *Entry : Entries)
      Level.push_back(!Entry                   ? Unknown
                      : Entry->getValue()[Bit] ? AllKeys
                                               : NoKeys);
    for (unsigned RowBit = 0; Level.size() > 1; ++RowBit) {
      Level.resize(alignTo(Level.size(), 2), NoKeys);
      for (size_t I = 0; I != Level.size(); I += 2)
        Level[I / 2] = Sets.choose(Row[RowBit], Level[I + 1], Level[I]);
      Level.truncate(Level.size() / 2);
    }
    Result.push_back(Sets.choose(IsInside, Level.front(), Unknown));
  }
  return Result;
}

std::optional<Bits> KeyBits::computeLoad(const Term &T) {
  unsigned Width = T.Ty->getIntegerBitWidth();
  if (Width % 8)
    return std::nullopt;
  Bits Result;
  for (unsigned Byte = 0, Size = Width / 8; Byte != Size; ++Byte) {
    std::optional<Bits> Next =
        getByte(T.Operands[0], Pool.DL.isBigEndian() ? Size - 1 - Byte : Byte);
    if (!Next)
      return computeTableLoad(T);
    Result.append(*Next);
  }
  return Result;
}

std::optional<Bits> KeyBits::computeOperation(const Term &T) {
  const Bits *Left = get(T.Operands[0]);
  if (!Left)
    return std::nullopt;
  size_t Width = T.Ty->getIntegerBitWidth();
  Bits Result = *Left;
  if (T.is(Instruction::ZExt) || T.is(Instruction::SExt) ||
      T.is(Instruction::Trunc)) {
    Result.resize(Width, T.is(Instruction::SExt) ? Left->back() : NoKeys);
    return Result;
  }
  const Bits *Right = T.Operands.size() == 2 ? get(T.Operands[1]) : nullptr;
  if (!Right || overlap(*Left, *Right))
    return std::nullopt;
  if (T.is(Instruction::Add) || T.is(Instruction::Sub))
    return add(*Left, *Right, T.is(Instruction::Sub));
  if (Instruction::isBitwiseLogicOp(T.Number)) {
    for (auto [A, B] : zip_equal(Result, *Right))
      A = T.is(Instruction::And)  ? Sets.intersect(A, B)
          : T.is(Instruction::Or) ? Sets.unite(A, B)
                                  : Sets.choose(A, Sets.invert(B), B);
    return Result;
  }
  if (!Instruction::isShift(T.Number))
    return std::nullopt;
  // A bit test shifts a constant by the key.
  if (!all_of(*Left, isLeaf) && !all_of(*Right, isLeaf))
    return std::nullopt;
  KeySet Fill = T.is(Instruction::AShr) ? Left->back() : NoKeys;
  for (unsigned Bit = 0; size_t(1) << Bit < Width; ++Bit) {
    Bits Unshifted = Result;
    for (size_t To = 0, By = size_t(1) << Bit; To != Width; ++To) {
      size_t From = T.is(Instruction::Shl) ? To - By : To + By;
      Result[To] = Sets.choose(
          (*Right)[Bit], From < Width ? Unshifted[From] : Fill, Unshifted[To]);
    }
  }
  return Result;
}

std::optional<Bits> KeyBits::computeIntrinsic(const Term &T) {
  Intrinsic::ID ID =
      T.getCall() ? T.getCall()->getIntrinsicID() : Intrinsic::not_intrinsic;
  bool Rotates = ID == Intrinsic::fshl && T.Operands[0] == T.Operands[1] &&
                 Pool.getInteger(T.Operands[2]);
  const Bits *Source =
      Rotates || ID == Intrinsic::bswap ? get(T.Operands[0]) : nullptr;
  if (!Source)
    return std::nullopt;
  size_t Width = Source->size();
  size_t By =
      Rotates ? Pool.getInteger(T.Operands[2])->getValue().urem(Width) : 0;
  Bits Result(Width);
  for (size_t Bit = 0; Bit != Width; ++Bit)
    Result[Rotates ? (Bit + By) % Width : Width - 8 - Bit / 8 * 8 + Bit % 8] =
        (*Source)[Bit];
  return Result;
}

std::optional<Bits> KeyBits::compute(const Term &T) {
  unsigned Width = T.Ty->getIntegerBitWidth();
  if (ConstantInt *Value = Pool.getInteger(T.Id))
    return getConstantBits(Value->getValue());
  if (const TermId *Found = find(Guess.Integers, T.Id);
      Found != Guess.Integers.end()) {
    Bits Result;
    for (unsigned Bit = 0; Bit != Width; ++Bit)
      Result.push_back(
          Sets.getBit(getIntegerVariable(Found - Guess.Integers.begin(), Bit)));
    return Result;
  }

  switch (T.Kind) {
  case Term::Offset:
  case Term::Freeze:
    if (const Bits *Base = get(T.Operands[0]))
      return T.Number ? add(*Base, *get(Pool.getInteger(T.Ty, T.Number)), false)
                      : *Base;
    return std::nullopt;
  case Term::Load:
    return computeLoad(T);
  case Term::Operation:
    return computeOperation(T);
  case Term::Like:
    return computeIntrinsic(T);
  case Term::Order: {
    Bits Result;
    while (Result.size() != Width)
      Result.push_back(makeUnknown(Stuck));
    if (T.Number)
      Result.back() = T.Number < 0 ? AllKeys : NoKeys;
    return Result;
  }
  default:
    return std::nullopt;
  }
}

const Bits *KeyBits::get(TermId T) {
  if (auto Found = Known.find(T); Found != Known.end())
    return Found->second;
  Type *Ty = Pool[T].Ty;
  bool IsPlain = Pool.getInteger(T) ||
                 is_contained(Guess.Integers, Pool.split(T).first) ||
                 is_contained(Guess.Integers, T);
  if (!Ty->isIntegerTy() || Ty->getIntegerBitWidth() > 256 ||
      (Depth >= MaxDepth && !IsPlain))
    return nullptr;
  SaveAndRestore Deeper(Depth, Depth + 1);
  std::optional<Bits> Result = compute(Pool[T]);
  return Known[T] =
             Result ? &Storage.emplace_back(std::move(*Result)) : nullptr;
}

std::optional<uint64_t> KeyBits::getFixed(TermId T, KeySet Keys) {
  const Bits *Found = get(T);
  if (!Found || Found->size() > 64)
    return std::nullopt;
  SmallDenseMap<Variable, bool, 64> Fixed;
  for (Variable V; (V = Sets.getVariable(Keys)) < FirstByteVariable;) {
    bool IsSet = Sets.fix(Keys, V, false) == NoKeys;
    if (Sets.fix(Keys, V, !IsSet) != NoKeys)
      break;
    Fixed[V] = IsSet;
    Keys = Sets.fix(Keys, V, IsSet);
  }
  uint64_t Value = 0;
  for (KeySet Bit : reverse(*Found)) {
    while (!isLeaf(Bit) && Fixed.contains(Sets.getVariable(Bit)))
      Bit = Sets.fix(Bit, Sets.getVariable(Bit), Fixed[Sets.getVariable(Bit)]);
    if (!isLeaf(Bit))
      return std::nullopt;
    Value = 2 * Value + (Bit == AllKeys);
  }
  return Value;
}
