//===- Guesses.cpp - What a search may be looking up ----------------------===//

#include "Explore/Guesses.h"
#include "Explore/Library.h"
#include "Explore/Reads.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Intrinsics.h"

using namespace llvm;
using namespace perfectswitch;

static constexpr uint64_t StepsToJudge = 10'000;
/// A call stands for several tests of bytes.
static constexpr unsigned CallVotes = 2;

namespace {
struct IntegerVotes {
  unsigned Count = 0;
  /// Whether it is made from a byte of some string.
  bool IsOfByte = false;
  /// The terms that all the tests go through, the innermost first.
  SmallVector<TermId, 4> Common;
};

struct StringVotes {
  unsigned Count = 0;
  int64_t Lowest = INT64_MAX, Highest = INT64_MIN;
  bool HasCalls = false;
  bool HasBytes = false;
  /// The votes of the calls that read it to its NUL, less those of other calls.
  int Terminated = 0;
};

class Ballot {
public:
  explicit Ballot(Machine &Scout);
  void add(TermId Tested, unsigned Depth = 0);
  SmallVector<KeyGuess, 4> getGuesses(unsigned MinTests);

private:
  StringVotes &addString(TermId Address, unsigned Count);
  bool addCall(const Term &Call);
  std::optional<TermId> getSoleSource(const Term &T);
  TermId getInteger(const IntegerVotes &Votes) const;
  bool measures(TermId Length, TermId String);
  void guessStrings(SmallVectorImpl<KeyGuess> &Guesses, TermId Base);
  void guessIntegers(SmallVectorImpl<KeyGuess> &Guesses, unsigned MinTests);

  Workspace &W;
  Terms &Pool;
  Reads Safety;
  /// The addresses that are read as numbers.
  SmallDenseSet<TermId, 16> Fields;
  unsigned NumBytes = 0;
  SmallMapVector<TermId, IntegerVotes, 4> Integers;
  SmallMapVector<TermId, StringVotes, 2> Strings;
};
} // namespace

/// Whether \p Load reads a number of a record, and no part of a string. What
/// LLVM makes of a short memcmp has no type, and is aligned only if it is known
/// which variable it reads.
static bool readsField(const LoadInst &Load) {
  const MDNode *Tag = Load.getMetadata(LLVMContext::MD_tbaa);
  if (Load.getType()->isIntegerTy(8))
    return false;
  return Tag || (Load.getAlign() > 1 &&
                 !isa<AllocaInst, GlobalVariable>(
                     getUnderlyingObject(Load.getPointerOperand())));
}

Ballot::Ballot(Machine &Scout) : W(Scout.W), Pool(W.Pool), Safety(Scout) {
  for (const Access &A : W.Accesses)
    if (auto *Load = dyn_cast<LoadInst>(A.I); Load && readsField(*Load))
      Fields.insert(A.Operands.front());
}

/// The one variable that \p T is a simple function of.
std::optional<TermId> Ballot::getSoleSource(const Term &T) {
  if (T.Kind == Term::Offset || T.Kind == Term::Freeze ||
      T.is(Instruction::ZExt) || T.is(Instruction::SExt) ||
      T.is(Instruction::Trunc))
    return T.Operands[0];
  if (T.Kind == Term::Operation && T.Operands.size() == 2 &&
      (Instruction::isShift(T.Number) || T.is(Instruction::Sub) ||
       Instruction::isBitwiseLogicOp(T.Number)))
    for (unsigned Side : {0, 1})
      if (Pool.getInteger(T.Operands[Side]))
        return T.Operands[1 - Side];
  if (const CallBase *Call = T.getCall())
    if (is_contained({Intrinsic::bswap, Intrinsic::fshl},
                     Call->getIntrinsicID()))
      return T.Operands[0];
  return std::nullopt;
}

StringVotes &Ballot::addString(TermId Address, unsigned Count) {
  auto [Base, Offset] = Pool.split(Address);
  StringVotes &Votes = Strings[Base];
  Votes.Count += Count;
  Votes.Lowest = std::min(Votes.Lowest, Offset);
  Votes.Highest = std::max(Votes.Highest, Offset);
  return Votes;
}

/// Returns whether \p Call compares strings.
bool Ballot::addCall(const Term &Call) {
  const Routine *R = Call.getCall() ? W.getRoutine(*Call.getCall()) : nullptr;
  if (!R || (R->Kind != Routine::Compare && R->Kind != Routine::CompareObject))
    return false;
  bool IsLiteralLast = W.Reader.locate(Call.Operands[1]).has_value();
  if (!IsLiteralLast && !W.Reader.locate(Call.Operands[0]))
    return true;
  TermId String = Call.Operands[IsLiteralLast ? 0 : 1];
  std::optional<TermId> Size;
  if (R->Kind == Routine::CompareObject)
    std::tie(String, Size) = getStringParts(Pool, String);
  else if (R->has(Routine::HasSize))
    Size = Call.Operands[2];
  StringVotes &Votes = addString(String, CallVotes);
  Votes.HasCalls = true;
  Votes.Terminated += Size ? -1 : 1;
  if (Size && !Pool.isConstant(*Size) && Pool[*Size].Kind != Term::Select)
    add(*Size);
  return true;
}

void Ballot::add(TermId Tested, unsigned Depth) {
  SmallVector<TermId, 4> Chain = {Tested};
  while (std::optional<TermId> Source = getSoleSource(Pool[Chain.back()]))
    Chain.push_back(*Source);
  const Term &T = Pool[Chain.back()];
  if (!T.Ty->isIntegerTy() || Pool.isConstant(T.Id) || addCall(T))
    return;

  // Case may be folded by a table, by a routine, or by a choice.
  SmallVector<TermId, 2> Inner;
  if (T.Kind == Term::Load) {
    const Term &Address = Pool[Pool.split(T.Operands[0]).first];
    if (Address.Kind == Term::Element)
      Inner = {Address.Operands[1]};
    if (Address.Kind == Term::Element && W.Reader.locate(Address.Operands[0]))
      return add(Inner.front(), Depth);
    if (Address.Kind != Term::Element || Address.Number == 1) {
      if (!Fields.contains(T.Operands[0]))
        addString(T.Operands[0], 1).HasBytes |= T.Ty->isIntegerTy(8);
      NumBytes += T.Ty->isIntegerTy(8);
      Inner.clear();
    }
  } else if (T.Kind == Term::Select) {
    Inner = {T.Operands[1]};
  } else if (T.Kind == Term::Operation || T.Kind == Term::Like) {
    Inner.assign(T.Operands.begin(), T.Operands.end());
  }
  unsigned BytesBefore = NumBytes;
  if (Depth < 2)
    for (TermId Operand : Inner)
      add(Operand, Depth + 1);
  if (Depth || T.Ty->getIntegerBitWidth() > 64)
    return;

  std::reverse(Chain.begin(), Chain.end());
  IntegerVotes &Votes = Integers[T.Id];
  Votes.IsOfByte = NumBytes != BytesBefore && T.Kind != Term::Select;
  if (!Votes.Count++)
    Votes.Common = Chain;
  Votes.Common.erase(std::mismatch(Votes.Common.begin(), Votes.Common.end(),
                                   Chain.begin(), Chain.end())
                         .first,
                     Votes.Common.end());
}

/// As little is taken apart as the tests allow, but the key is kept narrow.
TermId Ballot::getInteger(const IntegerVotes &Votes) const {
  ArrayRef<TermId> Common = Votes.Common;
  for (; Common.size() > 1; Common = Common.drop_back()) {
    const Term &T = Pool[Common.back()];
    if (T.Kind != Term::Offset && T.Kind != Term::Freeze &&
        !T.is(Instruction::ZExt) && !T.is(Instruction::SExt) &&
        !T.is(Instruction::Sub) && T.Ty->getIntegerBitWidth() <= 64)
      break;
  }
  return Common.back();
}

bool Ballot::measures(TermId Length, TermId String) {
  const Term &T = Pool[Length];
  const Routine *R = T.getCall() ? W.getRoutine(*T.getCall()) : nullptr;
  return R && R->Kind == Routine::Measure && T.Operands[0] == String;
}

void Ballot::guessStrings(SmallVectorImpl<KeyGuess> &Guesses, TermId Base) {
  const StringVotes &Votes = Strings[Base];
  const Term &Address = Pool[Base];
  if (Address.Kind == Term::Element && Address.Number == 1 &&
      Votes.Lowest < 0 &&
      Votes.Highest <
          int64_t(measures(Address.Operands[1], Address.Operands[0]))) {
    const Term &Length = Pool[Address.Operands[1]];
    bool EndsAtNul = measures(Length.Id, Address.Operands[0]);
    auto *Tested = Integers.find(Length.Id);
    if (Tested != Integers.end())
      Guesses.push_back({{Length.Id}, Base, /*IsBackwards=*/true, EndsAtNul});
    for (auto &[Source, Count] : Integers)
      if (Length.Kind == Term::Operation && Length.Operands[0] == Source)
        Guesses.push_back({{Source}, Base, /*IsBackwards=*/true});
    if (!Guesses.empty() && Guesses.back().IsBackwards)
      return;
  }

  TermId Pointer = Pool.getOffset(Base, Votes.Lowest);
  SmallVector<std::pair<TermId, unsigned>> Lengths;
  for (auto &[Source, Count] : Integers) {
    const Term &T = Pool[Source];
    // Its own bytes are no length, nor is what a table makes of them.
    if (T.Ty->getIntegerBitWidth() > 1 && !Count.IsOfByte &&
        (T.Kind != Term::Load || Pool.split(T.Operands[0]).first != Base))
      Lengths.emplace_back(getInteger(Count), Count.Count);
  }
  sort(Lengths, [](auto A, auto B) {
    return std::tie(B.second, A.first) < std::tie(A.second, B.first);
  });
  KeyGuess Unsized{{}, Pointer};
  for (TermId Length : make_first_range(Lengths))
    if (measures(Length, Pointer))
      Unsized.Measured = Length;
  for (auto [Length, Count] :
       ArrayRef(Lengths).take_front(Votes.Terminated > 0 ? 0 : 2))
    if (Pool[Length].Kind != Term::Select || Votes.HasCalls || !Votes.HasBytes)
      Guesses.push_back({{Length}, Pointer});
  Guesses.push_back(Unsized);
}

void Ballot::guessIntegers(SmallVectorImpl<KeyGuess> &Guesses,
                           unsigned MinTests) {
  Integers.remove_if([&](const auto &Entry) {
    return Entry.second.Count > 1 &&
           !Safety.canEvaluate(getInteger(Entry.second), AllKeys);
  });
  unsigned Most = 0, Total = 0;
  for (const IntegerVotes &Votes : make_second_range(Integers))
    Most = std::max(Most, Votes.Count);
  KeyGuess All, Likeliest;
  for (const IntegerVotes &Votes : make_second_range(Integers)) {
    if (Votes.Count == Most && Likeliest.Integers.empty())
      Likeliest.Integers = {getInteger(Votes)};
    if (Votes.Count > 1 && All.Integers.size() != MaxKeyIntegers) {
      All.Integers.push_back(getInteger(Votes));
      Total += Votes.Count;
    }
  }
  if (All.Integers.size() > 1 && Total >= MinTests)
    Guesses.push_back(All);
  if (Most >= MinTests)
    Guesses.push_back(Likeliest);
}

SmallVector<KeyGuess, 4> Ballot::getGuesses(unsigned MinTests) {
  SmallVector<KeyGuess, 4> Guesses;
  // Of two chains, the first is the one that begins here.
  auto *Best = max_element(Strings, [&](const auto &A, const auto &B) {
    auto Rank = [&](const StringVotes &Votes) {
      return std::pair(Votes.HasCalls && Votes.Count >= MinTests,
                       Votes.HasCalls ? 0 : Votes.Count);
    };
    return Rank(A.second) < Rank(B.second);
  });
  bool HasString = Best != Strings.end() && Best->second.Count >= MinTests &&
                   (Best->second.HasCalls || Integers.size() > 1);
  bool IsLikely = HasString && (Best->second.HasCalls || Best->second.HasBytes);
  if (IsLikely)
    guessStrings(Guesses, Best->first);
  // A length says little of a chain of calls.
  if (!IsLikely || !Best->second.HasCalls ||
      any_of(Integers, [&](const auto &Entry) {
        return Entry.second.Count > Best->second.Count;
      }))
    guessIntegers(Guesses, MinTests);
  // The fields of a record are no string, if something else is tested more.
  if (HasString && !IsLikely && none_of(Integers, [&](const auto &Entry) {
        return Entry.second.Count > 2 * Best->second.Count;
      }))
    guessStrings(Guesses, Best->first);
  for (KeyGuess &Guess : Guesses)
    Guess.HasCalls = Guess.String && Best->second.HasCalls;
  return Guesses;
}

SmallVector<KeyGuess, 4> perfectswitch::guessKeys(Machine &Scout,
                                                  unsigned MinTests) {
  Scout.W.allow(StepsToJudge);
  Ballot Votes(Scout);
  for (TermId Tested : Scout.W.Tested)
    Votes.add(Tested);
  return Votes.getGuesses(MinTests);
}
