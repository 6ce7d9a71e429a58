//===- StringDigest.cpp - One integer for each string key -----------------===//
//
// The search starts from the first word. While two keys have one digest, it
// adds a round with a part in which they differ. Each round is one pass over
// the keys and reads a word that no earlier round did, unless it mends a chance
// collision.
//
//===----------------------------------------------------------------------===//

#include "PerfectHash/StringDigest.h"
#include "Request.h"
#include <algorithm>

using namespace perfecthash;

size_t perfecthash::findMismatch(std::string_view A, std::string_view B,
                                 bool IgnoreCase) {
  auto IsSame = [&](char X, char Y) {
    return IgnoreCase ? toAsciiLower(X) == toAsciiLower(Y) : X == Y;
  };
  return std::mismatch(A.begin(), A.end(), B.begin(), IsSame).first - A.begin();
}

namespace {

using Round = StringDigest::Round;
using Part = StringDigest::Part;

class DigestSearch {
public:
  DigestSearch(const StringReader &Reader,
               const std::vector<std::string_view> &Keys)
      : Reader(Reader), Keys(Keys) {}

  /// A part in which two keys differ, if there is one.
  std::optional<Round> findDifference(Duplicate Pair) const;

  uint64_t getPart(const Round &R, size_t Position) const {
    StringEvaluator E(Keys[Position].data());
    Evaluator::Value Length{Keys[Position].size(), 64};
    return R.getPart(E, Reader, Reader.readWords(E, Length), Length).Bits;
  }

private:
  const StringReader &Reader;
  const std::vector<std::string_view> &Keys;
};

} // namespace

std::optional<Round> DigestSearch::findDifference(Duplicate Pair) const {
  // The length costs nothing to read, but the tail tells more.
  constexpr Round Candidates[] = {{Part::Word, 0},
                                  {Part::Word, 1},
                                  {Part::Length, 0},
                                  {Part::Word, 2},
                                  {Part::Word, 3}};
  for (const Round &R : Candidates)
    if (getPart(R, Pair.First) != getPart(R, Pair.Second))
      return R;

  std::string_view Key = Keys[Pair.First];
  size_t Offset = findMismatch(Key, Keys[Pair.Second], Reader.ignoresCase());
  if (Offset == Key.size())
    return std::nullopt;
  return Round{Part::DeepWord, Offset / 8 * 8};
}

bool StringDigest::search(const StringReader &Reader,
                          const std::vector<std::string_view> &Keys,
                          std::vector<uint64_t> &Digests) {
  DigestSearch Search(Reader, Keys);
  constexpr Round First{Part::Word, 0};
  Digests.clear();
  for (size_t Position = 0; Position != Keys.size(); ++Position)
    Digests.push_back(Search.getPart(First, Position));
  Rounds.clear();

  Random Rng;
  Evaluator E;
  while (std::optional<Duplicate> Pair = findDuplicate(Digests)) {
    std::optional<Round> Next = Search.findDifference(*Pair);
    if (!Next)
      return false;

    // A multiplier that fits an instruction does for keys that people write.
    // It leaves differences in the top byte where they are, though, so deep
    // words and parts that come a second time get a full mix.
    bool IsRepeat = std::any_of(Rounds.begin(), Rounds.end(), [&](Round Old) {
      return Old.Kind == Next->Kind && Old.Position == Next->Position;
    });
    Next->Multiplier = Rng.nextOdd();
    if (IsRepeat || Next->Kind == Part::DeepWord || Rounds.size() > 3)
      Next->Rotation = 17 + Rng.next() % 30;
    else
      Next->Multiplier &= lowMask(31);

    for (size_t Position = 0; Position != Keys.size(); ++Position)
      Digests[Position] = Next->mix(E, {Digests[Position], 64},
                                    {Search.getPart(*Next, Position), 64})
                              .Bits;
    Rounds.push_back(*Next);
  }
  return true;
}
