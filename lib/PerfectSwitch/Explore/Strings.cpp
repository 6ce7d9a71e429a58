//===- Strings.cpp - String keys as words ---------------------------------===//

#include "Explore/Strings.h"
#include "Explore/Divider.h"
#include "PerfectHash/StringReader.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace perfectswitch;
using perfecthash::MaxShortString;

Divider::Divider(Machine &M, Outcomes &Found, Reads &Safety,
                 const WordList &List, std::vector<std::string> Words,
                 bool MatchesPrefixes)
    : M(M), W(M.W), Found(Found), Safety(Safety), Pointer(*W.Key.Guess.String),
      Bias(MatchesPrefixes ? 0 : List.Bias) {
  Key.IsBackwards = W.Key.Guess.IsBackwards;
  Key.MatchesPrefixes = MatchesPrefixes;
  Key.IgnoresCase = List.IgnoresCase;
  // Only memcmp can confirm a long word, and the old code does the rest.
  if (MatchesPrefixes || Key.IgnoresCase || Key.IsBackwards || W.UsesLocale)
    for (std::string &Word : Words)
      if (Word.size() > MaxShortString) {
        Key.NeedsShort = !MatchesPrefixes;
        Word.resize(MaxShortString + !MatchesPrefixes);
      }
  if (Key.NeedsShort)
    erase_if(Words,
             [](StringRef Word) { return Word.size() > MaxShortString; });
  sort(Words);
  Words.erase(unique(Words), Words.end());
  Key.Words = std::move(Words);
  for (StringRef Word : Key.Words) {
    Shortest = std::min(Shortest, Word.size());
    Longest = std::max(Longest, Word.size());
  }
  Key.Reach = Key.NeedsShort ? MaxShortString + 1 : Longest;

  if (W.Key.Guess.Integers.empty())
    return;
  Key.End = Ending::Sized;
  LengthTerm = W.Pool.getOffset(W.Key.Guess.Integers.front(), -Bias);
  Length = *W.Key.get(*LengthTerm);
  Key.IsLengthSigned = MatchesPrefixes && List.IsLengthSigned;
  if (KeySet IsNegative = Length.back(); Key.IsLengthSigned)
    for (KeySet &Bit : Length)
      Bit = W.Sets.subtract(Bit, IsNegative);
  Length.resize(64, NoKeys);
}

/// The strings that \p Word matches, were there no other.
KeySet Divider::match(StringRef Word) {
  KeySet Set = AllKeys;
  for (size_t Position = Word.size(); Position-- != 0;)
    for (unsigned Bit = 0; Bit != 8; ++Bit) {
      if (Bit == 5 && Key.IgnoresCase && isAlpha(Word[Position]))
        continue;
      bool IsSet = Word[Position] >> Bit & 1;
      Set = W.Sets.getNode(getByteVariable(Position, Bit), IsSet ? NoKeys : Set,
                           IsSet ? Set : NoKeys);
    }
  if (Key.End != Ending::Sized)
    return Set;
  return W.Sets.intersect(
      compareLength(Key.MatchesPrefixes ? CmpInst::ICMP_UGE : CmpInst::ICMP_EQ,
                    Word.size()),
      Set);
}

KeySet Divider::getReadableKeys() {
  KeySet Set = NoKeys;
  for (unsigned Size = 0; Size != 64; ++Size)
    if (Key.ReadableLengths >> Size & 1)
      Set = W.Sets.unite(
          compareLength(Size == 63 ? CmpInst::ICMP_UGE : CmpInst::ICMP_EQ,
                        Size),
          Set);
  return Set;
}

/// The strings that pass the guards. The others run the old code.
KeySet Divider::getScope() {
  Diagrams &Sets = W.Sets;
  if (!Key.hasGuards())
    return AllKeys;
  KeySet Set = Key.NeedsShort ? NoKeys : AllKeys;
  for (size_t Position = Key.Reach; Position-- != 0;) {
    Bits Byte = W.Key.getByte(Position);
    KeySet IsNul = W.Key.compare(CmpInst::ICMP_EQ, Byte, 0);
    if (Key.NeedsAscii)
      Set = Sets.subtract(Set, Byte.back());
    if (Key.NeedsNoNul)
      Set = Sets.subtract(Set, IsNul);
    if (Key.End == Ending::Terminated)
      Set = Sets.unite(IsNul, Set);
    else if (Key.End == Ending::Sized)
      Set = Sets.unite(compareLength(CmpInst::ICMP_ULE, Position), Set);
  }
  return Key.End == Ending::Sized ? Sets.choose(getReadableKeys(), Set, AllKeys)
                                  : Set;
}

/// For a string that has no length. Returns false if it cannot be read.
bool Divider::chooseEnding() {
  bool HasInnerNul = any_of(Key.Words, [](StringRef Word) {
    return Word.drop_back().contains('\0');
  });
  // LLVM turns strncmp on a buffer into memcmp, though the bytes after the NUL
  // may never have been written.
  bool IsBuffer = Safety.isDereferenceable(Pointer, Longest);
  bool IsAllRead =
      Safety.isByteRead(0, Rest) && Safety.isByteRead(Longest - 1, Rest);
  bool MayEndEarly = any_of(Key.Words, endsInNul) || IsBuffer || !IsAllRead;
  if (HasInnerNul || !MayEndEarly) {
    Key.End = Ending::Unbounded;
    Key.MatchesPrefixes = Shortest != Longest;
    return (IsBuffer || IsAllRead) && !Key.NeedsShort &&
           (!Key.MatchesPrefixes || Longest <= MaxShortString);
  }
  return true;
}

/// Sets apart the strings that the old code treats in ways of their own, if the
/// \p Others then have one outcome.
void Divider::chooseGuards(KeySet Others) {
  Key.NeedsAscii = W.UsesLocale;
  if (Key.End != Ending::Sized)
    return;
  Key.ReadableLengths = 0;
  for (StringRef Word : Key.Words)
    Key.ReadableLengths |= (Key.MatchesPrefixes ? UINT64_MAX : 1)
                           << std::min<size_t>(Word.size(), 63);
  if (Key.NeedsShort)
    Key.ReadableLengths |= UINT64_MAX << Key.Reach;
  auto IsUniform = [&] {
    return W.Sets.getLeaves(Found.Map, W.Sets.intersect(Others, getScope()))
               .size() == 1;
  };
  if (IsUniform() || Longest > MaxShortString ||
      !Safety.isByteRead(0, compareLength(CmpInst::ICMP_NE, 0)))
    return;
  StringKey Plain = Key;
  Key.ReadableLengths |= ~uint64_t(1);
  Key.Reach = std::max(Key.Reach, Longest + 1);
  if (IsUniform())
    return;
  Key.NeedsNoNul = !Key.IsBackwards;
  if (!IsUniform())
    Key = std::move(Plain);
}

const Refusal *Divider::run() {
  Diagrams &Sets = W.Sets;
  // In sorted order, the words that extend one follow it.
  std::vector<KeySet> Matches(Key.Words.size());
  KeySet Matched = NoKeys;
  for (size_t I = Key.Words.size(); I-- != 0;) {
    KeySet Own = match(Key.Words[I]);
    Matches[I] = Sets.subtract(Own, Matched);
    Matched = Sets.unite(Own, Matched);
  }
  Rest = Sets.invert(Matched);
  if (Key.End != Ending::Sized && !chooseEnding())
    return &refusal::MayBeUnreadable;
  chooseGuards(Rest);

  KeySet Scope = getScope();
  Rest = Sets.intersect(Rest, Scope);
  RestOutcome = Found.getCommon(Rest);
  std::vector<std::string> Kept;
  for (auto [Word, Keys] : zip_equal(Key.Words, Matches)) {
    Keys = Sets.intersect(Keys, Scope);
    Diagram Outcome = Keys == NoKeys ? RestOutcome : Found.getCommon(Keys);
    // A prefix may hide a shorter one.
    if (Outcome == RestOutcome && !Key.MatchesPrefixes)
      continue;
    Kept.push_back(std::move(Word));
    WordOutcomes.push_back(Outcome);
  }
  Key.Words = std::move(Kept);
  return Key.Words.empty() ? &refusal::Trivial : checkReads();
}

std::unique_ptr<Division> Divider::finish() {
  auto D = std::make_unique<Division>(M);
  Key.Pointer = D->Draft->get(Pointer);
  if (LengthTerm)
    Key.Length = D->Draft->get(*LengthTerm);
  for (auto [Number, Outcome] : enumerate(WordOutcomes))
    if (Outcome != RestOutcome)
      D->P.Labels.push_back({Number, Number, Outcome, {}});
  D->P.Width = 32;
  D->P.String = std::move(Key);
  D->Rest = Rest;
  D->RestOutcome = RestOutcome;
  D->Sample = [Bias = Bias](const Partition &P, const Label &L,
                            uint32_t Noise) {
    std::string Text = P.String->Words[L.Low];
    uint64_t Length = Text.size() + Bias + (Noise % 4 == 1);
    if (Noise && !Text.empty())
      Text[Noise / 4 % std::min<size_t>(Text.size(), 2)] ^= 1 + Noise / 8 % 7;
    KeySample Sample;
    for (unsigned Bit = 0; Bit != 16; ++Bit)
      if (Length >> Bit & 1)
        Sample.push_back(getIntegerVariable(0, Bit));
    for (size_t Bit = 0; Bit != 8 * Text.size(); ++Bit)
      if (Text[Bit / 8] >> Bit % 8 & 1)
        Sample.push_back(getByteVariable(Bit / 8, Bit % 8));
    return Sample;
  };
  return D;
}

StringDivisions perfectswitch::divideStrings(Machine &M, Outcomes &Found,
                                             Reads &Safety, size_t MaxWords) {
  StringDivisions Result;
  ArrayRef<TermId> Integers = M.W.Key.Guess.Integers;
  std::optional<WordList> List = findWords(
      M.W.Sets, Found.Map,
      Integers.empty() ? 0 : M.W.Pool[Integers[0]].Ty->getIntegerBitWidth(),
      MaxWords);
  if (!List)
    return Result;
  auto Try = [&](std::vector<std::string> Words, bool MatchesPrefixes) {
    Divider Way(M, Found, Safety, *List, std::move(Words), MatchesPrefixes);
    size_t NumWords = Way.Key.Words.size();
    if (NumWords < 2)
      return;
    if (const Refusal *Why = Way.run())
      std::tie(Result.Why, Result.NumWords) = std::pair(Why, NumWords);
    else
      Result.Ways.push_back(Way.finish());
  };

  std::vector<std::string> &Whole = List->Whole;
  size_t NumPrefixes = List->Beginnings.size();
  if (Integers.empty()) {
    copy_if(List->Beginnings, std::back_inserter(Whole),
            [](StringRef Word) { return Word.find('\0') == Word.size() - 1; });
    NumPrefixes -= Whole.size();
  } else if (all_of(Whole, [](StringRef Word) {
               return Word.empty() || endsInNul(Word);
             })) {
    // These are C strings, under a test of something that is no length.
    Whole.clear();
  } else {
    // strncmp stops at a NUL that lies within the length.
    erase_if(List->Beginnings, endsInNul);
    NumPrefixes = List->Beginnings.size();
  }
  if (NumPrefixes)
    Try(List->Beginnings, /*MatchesPrefixes=*/true);
  if (Whole.size() > NumPrefixes)
    Try(Whole, /*MatchesPrefixes=*/false);
  return Result;
}
