//===- Library.cpp - Running the library's routines -----------------------===//
//
// A locale is assumed to map the case of ASCII as the C locale does, provided
// that it pairs I with i, which is tested at run time. Nothing is assumed of
// other bytes: a key that brings one to the locale is left to the old code.
//
//===----------------------------------------------------------------------===//

#include "Explore/Library.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace perfectswitch;

namespace {
/// A string against a literal.
struct Comparison {
  /// The term of the call, which tells its results from those of other calls.
  TermId Call;
  TermId String;
  ConstantReader::Place Literal;
  std::optional<TermId> Size;
  uint8_t Traits;
  bool IsLiteralFirst;
};
} // namespace

static TermId getCallTerm(Workspace &W, CallBase &Call,
                          ArrayRef<TermId> Arguments) {
  return W.Pool.get({Term::Like, Call.getType(), Arguments, 0, &Call});
}

static TermId getOrder(Workspace &W, TermId Call, int Sign) {
  return W.Pool.get({Term::Order, W.Pool[Call].Ty, Call, Sign});
}

static TermId giveUp(Workspace &W) {
  W.HasStuck = true;
  return Stuck;
}

/// Notes that \p Result, which the locale gives, must be \p Expected.
static void assumeOfLocale(Workspace &W, TermId Result, int64_t Expected) {
  W.UsesLocale = true;
  W.Key.Assumptions.insert(
      W.Pool.getCompare(CmpInst::ICMP_EQ, Result,
                        W.Pool.getInteger(W.Pool[Result].Ty, Expected)));
}

/// Asks the routine of \p Call itself whether I and i are one letter. A literal
/// is written as the array of its bytes, until there is a use for a global.
static void assumeDottedI(Workspace &W, const Term &Call) {
  LLVMContext &Context = Call.Ty->getContext();
  SmallVector<TermId, 3> Arguments;
  for (StringRef Letter : {"I", "i"})
    Arguments.push_back(
        W.Pool.getGiven(ConstantDataArray::getString(Context, Letter)));
  if (Call.Operands.size() == 3)
    Arguments.push_back(W.Pool.getInteger(W.Pool[Call.Operands[2]].Ty, 1));
  assumeOfLocale(W, getCallTerm(W, *Call.getCall(), Arguments), 0);
}

/// Nothing if the key does not decide it.
static std::optional<Diagram> compare(Workspace &W, const Comparison &C) {
  Diagrams &Sets = W.Sets;
  bool StopsAtNul = C.Traits & Routine::StopsAtNul;
  bool Lowers = C.Traits & Routine::Lowers;
  ConstantInt *FixedSize = C.Size ? W.Pool.getInteger(*C.Size) : nullptr;
  const Bits *Size = C.Size && !FixedSize ? W.Key.get(*C.Size) : nullptr;
  TermId Equal = W.Pool.getInteger(W.Pool[C.Call].Ty, 0);
  if (FixedSize && FixedSize->isZero())
    return Equal;
  std::optional<ConstantReader::Place> Other = W.Reader.locate(C.String);
  if ((!Other && !W.Key.getByte(C.String, 0)) ||
      (C.Size && !FixedSize && !Size))
    return std::nullopt;

  uint64_t Limit = FixedSize ? FixedSize->getLimitedValue() : UINT64_MAX;
  std::string Text = W.Reader.readBytes(
      C.Literal, std::min<uint64_t>(Limit, MaxLiteralBytes), StopsAtNul);
  std::string OtherText =
      Other ? W.Reader.readBytes(*Other, Text.size(), StopsAtNul) : "";
  int Sign = C.Traits & Routine::HasNoOrder ? 0 : C.IsLiteralFirst ? -1 : 1;
  TermId Less = getOrder(W, C.Call, -Sign), Greater = getOrder(W, C.Call, Sign);
  auto StopAt = [&](size_t Position, Diagram Otherwise) {
    return Size ? Sets.choose(W.Key.compare(CmpInst::ICMP_ULE, *Size, Position),
                              Equal, Otherwise)
                : Otherwise;
  };

  bool IsWhole = Text.size() == Limit ||
                 (StopsAtNul && !Text.empty() && Text.back() == '\0');
  Diagram Result = IsWhole ? Equal : StopAt(Text.size(), giveUp(W));
  for (size_t Position = Text.size(); Position-- != 0;) {
    std::optional<Bits> Byte;
    if (!Other)
      Byte = W.Key.getByte(C.String, Position);
    else if (Position < OtherText.size())
      Byte = *W.Key.get(
          W.Pool.getInteger(Type::getInt8Ty(W.Pool[Equal].Ty->getContext()),
                            OtherText[Position]));
    char Wanted = Lowers ? toLower(Text[Position]) : Text[Position];
    if (!Byte || (Lowers && !isASCII(Wanted))) {
      Result = StopAt(Position, giveUp(W));
      continue;
    }
    Diagram Unequal =
        Less == Greater ? Less
                        : Sets.choose(W.Key.compareByte(CmpInst::ICMP_ULT,
                                                        *Byte, Wanted, Lowers),
                                      Less, Greater);
    // No locale lowers a byte to NUL.
    if (Lowers && Wanted)
      Unequal = Sets.choose(Byte->back(), giveUp(W), Unequal);
    KeySet IsSame = W.Key.compareByte(CmpInst::ICMP_EQ, *Byte, Wanted, Lowers);
    Result = StopAt(Position, Sets.choose(IsSame, Result, Unequal));
  }
  if (Lowers)
    assumeDottedI(W, W.Pool[C.Call]);
  W.Reader.NumReads += Text.size() / 4;
  return Result;
}

static Diagram compareStrings(Workspace &W, const Routine &R, TermId Call,
                              bool NeedsOrder) {
  uint8_t Traits = R.Traits | (NeedsOrder ? 0 : Routine::HasNoOrder);
  ArrayRef<TermId> Arguments = W.Pool[Call].Operands;
  for (unsigned Side : {1, 0})
    if (auto Literal = W.Reader.locate(Arguments[Side])) {
      W.Tested.push_back(Call);
      std::optional<TermId> Size;
      if (R.has(Routine::HasSize))
        Size = Arguments[2];
      return compare(W, {Call, Arguments[1 - Side], *Literal, Size, Traits,
                         /*IsLiteralFirst=*/Side == 0})
          .value_or(Call);
    }
  return Call;
}

std::pair<TermId, TermId> perfectswitch::getStringParts(Terms &Pool,
                                                        TermId Object) {
  Type *PointerTy = Pool[Object].Ty;
  TermId Pointer = Pool.getLoad(PointerTy, Object);
  return {Pointer,
          Pool.getLoad(Pool.DL.getIntPtrType(PointerTy),
                       Pool.getOffset(Object, Pool.DL.getPointerSize()))};
}

/// Nothing unless \p Address is a whole constant C string.
static std::optional<size_t> measure(Workspace &W, TermId Address) {
  std::optional<ConstantReader::Place> At = W.Reader.locate(Address);
  std::string Text =
      At ? W.Reader.readBytes(*At, 16 * MaxLiteralBytes, /*StopAtNul=*/true)
         : "";
  if (Text.empty() || Text.back())
    return std::nullopt;
  return Text.size() - 1;
}

/// The common part decides, and then the lengths do.
static Diagram compareObject(Workspace &W, TermId Call) {
  ArrayRef<TermId> Arguments = W.Pool[Call].Operands;
  std::optional<size_t> Size = measure(W, Arguments[1]);
  if (!Size)
    return Call;
  W.Tested.push_back(Call);
  auto [Pointer, LengthTerm] = getStringParts(W.Pool, Arguments[0]);
  const Bits *Length = W.Key.get(LengthTerm);
  auto CompareUpTo = [&, Pointer = Pointer](TermId Limit) {
    return compare(W, {Call, Pointer, *W.Reader.locate(Arguments[1]), Limit,
                       Routine::HasSize, /*IsLiteralFirst=*/false});
  };
  std::optional<Diagram> Short = CompareUpTo(LengthTerm);
  std::optional<Diagram> Long =
      CompareUpTo(W.Pool.getInteger(W.Pool[LengthTerm].Ty, *Size));
  if (!Length || !Short || !Long)
    return Call;
  auto BreakTie = [&](Diagram Common, int Sign) {
    return W.Sets.replace(Common, [&](TermId Leaf) {
      return W.Pool.getInteger(Leaf) ? getOrder(W, Call, Sign) : Leaf;
    });
  };
  Diagram IfShorter = BreakTie(*Short, -1), IfLonger = BreakTie(*Long, 1);
  Diagram IfNotShorter = W.Sets.choose(
      W.Key.compare(CmpInst::ICMP_EQ, *Length, *Size), *Long, IfLonger);
  return W.Sets.choose(W.Key.compare(CmpInst::ICMP_ULT, *Length, *Size),
                       IfShorter, IfNotShorter);
}

static Diagram findCharacter(Workspace &W, const Routine &R, TermId CallTerm) {
  const Term &Call = W.Pool[CallTerm];
  std::optional<ConstantReader::Place> At = W.Reader.locate(Call.Operands[0]);
  std::optional<uint64_t> Count;
  if (!R.has(Routine::HasSize)) {
    if (std::optional<size_t> Length = measure(W, Call.Operands[0]))
      Count = *Length + 1;
  } else if (ConstantInt *Size = W.Pool.getInteger(Call.Operands[2])) {
    Count = Size->getLimitedValue();
  }
  if (!At || !Count || *Count > At->ObjectSize)
    return CallTerm;
  TermId Wanted = Call.Operands[1];
  if (!R.has(Routine::IsWide))
    Wanted = W.Pool.getCast(Instruction::Trunc, Wanted,
                            Type::getInt8Ty(Call.Ty->getContext()));
  else if (W.Facts.FAM
               .getResult<TargetLibraryAnalysis>(*Call.getCall()->getFunction())
               .getWCharSize(*Call.getCall()->getModule()) != 4)
    return CallTerm;
  // A second vote tells the guess that this is a whole search.
  W.Tested.insert(W.Tested.end(), std::min<uint64_t>(*Count, 8), Wanted);
  const Bits *Character = W.Key.get(Wanted);
  if (!Character)
    return CallTerm;

  Diagram Result = W.Pool.getGiven(Constant::getNullValue(Call.Ty));
  size_t Stride = Character->size() / 8;
  W.allow(1024 * *Count);
  for (size_t I = *Count; I-- != 0 && !W.Sets.hasFailed();) {
    TermId Address = W.Pool.getOffset(Call.Operands[0], I * Stride);
    const Bits *Entry =
        W.Key.get(W.Reader.load(W.Pool[Wanted].Ty, *W.Reader.locate(Address)));
    if (!Entry)
      return CallTerm;
    Result = W.Sets.choose(W.Key.compare(CmpInst::ICMP_EQ, *Character, *Entry),
                           Address, Result);
  }
  return Result;
}

/// \p Map gives the term for what the locale makes of a character.
static Diagram mapCase(Workspace &W, TermId Character, bool Lowers,
                       function_ref<TermId(TermId)> Map) {
  TermId Result = Map(Character);
  const Bits *Source = W.Key.get(Character);
  if (!Source || Source->size() < 8 || Result == Stuck)
    return Result;
  assumeOfLocale(
      W, Map(W.Pool.getInteger(W.Pool[Character].Ty, Lowers ? 'I' : 'i')),
      Lowers ? 'i' : 'I');
  KeySet IsAscii = W.Key.compare(CmpInst::ICMP_ULT, *Source, 128);
  if (ConstantInt *Fixed = W.Pool.getInteger(Character)) {
    auto Letter = static_cast<char>(Fixed->getZExtValue());
    Result = W.Pool.getInteger(W.Pool[Result].Ty,
                               Lowers ? toLower(Letter) : toUpper(Letter));
  } else {
    W.Key.defineCaseMapping(Result, *Source, Lowers);
  }
  return W.Sets.choose(IsAscii, Result, giveUp(W));
}

std::optional<Diagram> perfectswitch::loadCaseTable(Workspace &W, Type *Ty,
                                                    TermId Address) {
  constexpr int64_t EntryBytes = 4;
  auto [Base, Offset] = W.Pool.split(Address);
  const Term &Element = W.Pool[Base];
  bool IsIndexed = Element.Kind == Term::Element;
  const Term &Table = IsIndexed ? W.Pool[Element.Operands[0]] : Element;
  const CallBase *Call =
      Table.Kind == Term::Load ? W.Pool[Table.Operands[0]].getCall() : nullptr;
  const Routine *R = Call ? W.getRoutine(*Call) : nullptr;
  if (!R || R->Kind != Routine::LocateCaseTable ||
      !Ty->isIntegerTy(8 * EntryBytes) || Offset % EntryBytes ||
      (IsIndexed && Element.Number != EntryBytes))
    return std::nullopt;
  TermId Character =
      IsIndexed ? Element.Operands[1]
                : W.Pool.getInteger(W.Pool.DL.getIndexType(Table.Ty), 0);
  return mapCase(W, W.Pool.getOffset(Character, Offset / EntryBytes),
                 R->has(Routine::Lowers), [&](TermId Index) {
                   return W.Pool.getLoad(
                       Ty, W.Pool.getElement(Table.Id, Index, EntryBytes));
                 });
}

Diagram perfectswitch::runRoutine(Workspace &W, const Routine &R,
                                  CallBase &Call, ArrayRef<TermId> Arguments) {
  TermId AsItIs = getCallTerm(W, Call, Arguments);
  switch (R.Kind) {
  case Routine::Compare:
    return compareStrings(W, R, AsItIs,
                          !isOnlyUsedInZeroEqualityComparison(&Call));
  case Routine::CompareObject:
    return compareObject(W, AsItIs);
  case Routine::Find:
    return findCharacter(W, R, AsItIs);
  case Routine::Measure:
    if (std::optional<size_t> Length = measure(W, Arguments[0]))
      return W.Pool.getInteger(Call.getType(), *Length);
    return AsItIs;
  case Routine::MapCase:
    return mapCase(W, Arguments[0], R.has(Routine::Lowers),
                   [&](TermId Letter) { return getCallTerm(W, Call, Letter); });
  case Routine::LocateCaseTable:
  case Routine::Locate:
    return AsItIs;
  }
  llvm_unreachable("unknown kind of routine");
}
