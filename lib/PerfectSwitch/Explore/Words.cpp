//===- Words.cpp - The words that a diagram singles out -------------------===//

#include "Explore/Words.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include <bitset>
#include <set>

using namespace llvm;
using namespace perfectswitch;

/// How much more than the length its integer may be.
static constexpr uint64_t MaxBias = 8;

namespace {
/// Walks a diagram as a trie, through the bytes that lead somewhere of their
/// own.
class WordFinder {
public:
  WordFinder(Diagrams &Sets, bool IgnoresCase, size_t MaxAlike, size_t MaxWords)
      : Sets(Sets), IgnoresCase(IgnoresCase), MaxAlike(MaxAlike),
        MaxWords(MaxWords) {}

  std::optional<std::vector<std::string>> find(Diagram Root) {
    Words.clear();
    NodesLeft = 64 * MaxWords;
    if (!visit(Root, std::nullopt))
      return std::nullopt;
    return std::move(Words);
  }

private:
  bool visit(Diagram At, std::optional<Diagram> Inherited);

  Diagrams &Sets;
  bool IgnoresCase;
  /// More bytes than this that lead to one place are no part of a word.
  size_t MaxAlike;
  size_t MaxWords;
  size_t NodesLeft = 0;
  std::string Text;
  std::vector<std::string> Words;
};
} // namespace

using ByteSet = std::bitset<256>;
using ByteGroups = SmallMapVector<Diagram, ByteSet, 8>;

static void groupBytes(Diagrams &Sets, Diagram At, size_t Position,
                       ByteGroups &Groups, unsigned First = 0,
                       unsigned NumBits = 8) {
  if (Sets.getVariable(At) > getByteVariable(Position, 0)) {
    Groups[At] |= ByteSet().set() >> (256 - (1 << NumBits)) << First;
    return;
  }
  for (unsigned Bit : {0, 1})
    groupBytes(Sets, Sets.fix(At, getByteVariable(Position, NumBits - 1), Bit),
               Position, Groups, First + (Bit << (NumBits - 1)), NumBits - 1);
}

bool WordFinder::visit(Diagram At, std::optional<Diagram> Inherited) {
  if (!NodesLeft--)
    return false;
  ByteGroups Groups;
  groupBytes(Sets, At, Text.size(), Groups);
  Sets.spend(8);
  // Other bytes may be left to the locale.
  auto CountAscii = [](const auto &Group) {
    return (Group.second << 128).count();
  };
  Diagram Usual = max_element(Groups, [&](const auto &A, const auto &B) {
                    return CountAscii(A) < CountAscii(B);
                  })->first;
  if (Usual != Inherited) {
    if (Inherited && (isLeaf(Usual) || Groups.size() == 1))
      Words.push_back(Text);
    if (isLeaf(Usual))
      Inherited = Usual;
  }

  ByteSet Seen;
  for (auto [Next, Bytes] : Groups) {
    if ((Bytes >> 128).count() == 128)
      Bytes = Bytes << 128 >> 128;
    if (Next == Usual || Bytes.count() > MaxAlike)
      continue;
    for (unsigned Byte = 0, Left = Bytes.count(); Left; ++Byte) {
      if (!Bytes[Byte])
        continue;
      --Left;
      char Letter = IgnoresCase ? toLower(Byte) : static_cast<char>(Byte);
      if (Seen[uint8_t(Letter)])
        continue;
      Seen.set(uint8_t(Letter));
      Text.push_back(Letter);
      if (!visit(Next, Inherited.value_or(Stuck)))
        return false;
      Text.pop_back();
    }
  }
  return Words.size() <= MaxWords;
}

static Diagram fixLength(Diagrams &Sets, Diagram Map, unsigned Width,
                         uint64_t Length) {
  for (unsigned Bit = Width; Bit-- != 0;)
    Map = Sets.fix(Map, getIntegerVariable(0, Bit), Length >> Bit & 1);
  return Map;
}

/// Whether the first byte that matters leads to one place in either case.
static bool seemsCaseBlind(Diagrams &Sets, Diagram At) {
  if (isLeaf(At))
    return false;
  ByteGroups Groups;
  groupBytes(Sets, At, (Sets.getVariable(At) - FirstByteVariable) / 8, Groups);
  ByteSet Small = ByteSet().set() >> (256 - 26) << 'a';
  bool HasLetters = false;
  for (const ByteSet &Bytes : make_second_range(Groups)) {
    if ((Bytes & Small) != (Bytes << ('a' - 'A') & Small))
      return false;
    HasLetters |= (Bytes & Small).any() && Bytes.count() < 64;
  }
  return HasLetters;
}

static std::optional<WordList> findSized(Diagrams &Sets, Diagram Map,
                                         unsigned Width, uint64_t Longest,
                                         WordFinder &Finder) {
  WordList List;
  uint64_t Greatest = maskTrailingOnes<uint64_t>(Width - 1);
  Diagram IfLong = fixLength(Sets, Map, Width, Greatest);
  List.IsLengthSigned = IfLong != fixLength(Sets, Map, Width, UINT64_MAX);
  std::optional<std::vector<std::string>> Words = Finder.find(IfLong);
  if (!Words)
    return std::nullopt;
  List.Beginnings = std::move(*Words);

  std::vector<std::string> ByBias[MaxBias + 1];
  for (uint64_t Length = 0; Length <= std::min(Longest + MaxBias, Greatest);
       ++Length) {
    Diagram At = fixLength(Sets, Map, Width, Length);
    if (At == IfLong)
      continue;
    if (isLeaf(At) && Length <= MaxBias && List.Beginnings.empty())
      ByBias[Length].emplace_back();
    if (Words = Finder.find(At); !Words)
      return std::nullopt;
    for (std::string &Word : *Words)
      if (Length - Word.size() <= MaxBias)
        ByBias[Length - Word.size()].push_back(std::move(Word));
  }
  auto *Most = max_element(
      ByBias, [](const auto &A, const auto &B) { return A.size() < B.size(); });
  std::set<std::string> Beginnings(List.Beginnings.begin(),
                                   List.Beginnings.end());
  for (std::string &Word : *Most)
    if (!Beginnings.count(Word))
      List.Whole.push_back(std::move(Word));
  List.Bias = Most - ByBias;
  return List;
}

std::optional<WordList> perfectswitch::findWords(Diagrams &Sets, Diagram Map,
                                                 unsigned LengthBits,
                                                 size_t MaxWords) {
  std::vector<Variable> Support = Sets.getSupport(Map);
  if (Support.empty() || Support.back() < FirstByteVariable)
    return std::nullopt;
  uint64_t Longest = (Support.back() - FirstByteVariable) / 8 + 1;
  Diagram Bytes = Map;
  for (uint64_t Length = Longest; LengthBits && Length != 0; --Length)
    if (Bytes = fixLength(Sets, Map, LengthBits, Length); !isLeaf(Bytes))
      break;

  // Where a miss has an insertion point, only lone bytes are part of words.
  bool IsCaseBlind = seemsCaseBlind(Sets, Bytes);
  for (auto [IgnoresCase, MaxAlike] : {std::pair(IsCaseBlind, 63),
                                       {true, 63},
                                       {IsCaseBlind, 1 + IsCaseBlind}}) {
    WordFinder Finder(Sets, IgnoresCase, MaxAlike, MaxWords);
    std::optional<WordList> List;
    if (LengthBits)
      List = findSized(Sets, Map, LengthBits, Longest, Finder);
    else if (auto Words = Finder.find(Map))
      List = WordList{{}, std::move(*Words)};
    if (List) {
      List->IgnoresCase = IgnoresCase;
      return List;
    }
  }
  return std::nullopt;
}
