//===- StringFunction.cpp - A perfect hash of byte strings ----------------===//

#include "PerfectHash/StringFunction.h"
#include "PerfectHash/Evaluator.h"
#include "PerfectHash/Program.h"
#include <algorithm>
#include <unordered_map>

using namespace perfecthash;
using std::to_string;

/// A lookup tries every piece, so a method that needs more is of no use here.
constexpr size_t MaxPieces = 2048;
/// These take at most a quarter of a first-level cache.
constexpr size_t MaxSparseSlots = 256;

static std::string normalize(std::string_view Key, bool IgnoreCase) {
  std::string Text(Key);
  if (IgnoreCase)
    std::transform(Text.begin(), Text.end(), Text.begin(), toAsciiLower);
  return Text;
}

std::optional<Duplicate>
perfecthash::findDuplicateString(const std::vector<std::string_view> &Keys,
                                 bool IgnoreCase) {
  std::unordered_map<std::string, size_t> Seen(Keys.size());
  for (size_t Position = 0; Position != Keys.size(); ++Position) {
    auto [First, IsNew] =
        Seen.try_emplace(normalize(Keys[Position], IgnoreCase), Position);
    if (!IsNew)
      return Duplicate{First->second, Position};
  }
  return std::nullopt;
}

static std::optional<Error>
validate(const std::vector<std::string_view> &Keys) {
  if (Keys.size() > MaxKeys)
    return Error{to_string(Keys.size()) + " keys are more than the limit of " +
                 to_string(MaxKeys)};
  for (size_t Position = 0; Position != Keys.size(); ++Position)
    if (Keys[Position].size() > MaxStringLength)
      return Error{"the key at position " + to_string(Position) +
                   " is longer than the limit of " +
                   to_string(MaxStringLength) + " bytes"};
  return std::nullopt;
}

/// A slot holds up to 33 bytes, and the shapes that partition() prefers are
/// those of integer keys. Here a sparse `simple` costs more cache, and the
/// clamp of a `jenkins` cut to size adds to a path that is long already.
static Result<std::vector<Piece>>
hashDigests(const std::vector<uint64_t> &Digests, SearchOptions Options) {
  Options.NeedsSlots = true;
  bool IsFree = !Options.Only && !Options.PreferSize && !Options.Minimal;
  if (IsFree && Digests.size() <= MaxSparseSlots)
    for (Method M : {Method::Simple, Method::Jenkins})
      for (const Function &F : searchVariants(Digests, 64, M, Options))
        if (F.numSlots() <= MaxSparseSlots && isPowerOf2(F.numSlots()))
          return std::vector<Piece>{{0, F}};
  return partition(Digests, 64, Options);
}

Result<StringFunction>
StringFunction::build(const std::vector<std::string_view> &Keys,
                      const SearchOptions &Options, bool IgnoreCase) {
  if (std::optional<Error> Invalid = validate(Keys))
    return *Invalid;
  StringFunction F(StringReader(Keys, IgnoreCase));
  std::vector<uint64_t> Digests;
  if (!F.Digest.search(F.Reader, Keys, Digests)) {
    Duplicate Twice = *findDuplicateString(Keys, IgnoreCase);
    return Error{"duplicate key at positions " + to_string(Twice.First) +
                 " and " + to_string(Twice.Second)};
  }

  Result<std::vector<Piece>> Pieces = hashDigests(Digests, Options);
  if (!Pieces)
    return Pieces.error();
  F.Pieces = std::move(*Pieces);
  if (F.Pieces.size() > MaxPieces)
    return Error{std::string("method '") + getName(F.method()) +
                 "' cannot hash " + to_string(Keys.size()) + " strings"};
  F.storeKeys(Keys, Digests);

  for (size_t Position = 0; Position != Keys.size(); ++Position)
    if (F.lookup(Keys[Position]) != static_cast<int32_t>(Position))
      return Error{"the function misses the key at position " +
                   to_string(Position)};
  return F;
}

void StringFunction::storeKeys(const std::vector<std::string_view> &Keys,
                               const std::vector<uint64_t> &Digests) {
  size_t NumSlots = 0;
  for (const Piece &P : Pieces)
    NumSlots += P.Hash.numSlots();
  constexpr uint64_t NoKey = lowMask(32);
  std::vector<uint64_t> Owners(NumSlots + 1, NoKey);
  std::vector<uint64_t> Offsets(NumSlots);
  for (size_t Position = 0; Position != Keys.size(); ++Position) {
    Evaluator E;
    uint64_t Slot = getSlot(E, {Digests[Position], 64}).Bits;
    Owners[Slot] = Position;
    if (Keys[Position].size() > MaxShortString) {
      Offsets[Slot] = LongText.size();
      LongText += normalize(Keys[Position], ignoresCase());
    }
  }

  // Empty slots get the first key, whose offset is 0 if it is long.
  std::vector<uint64_t> AllWords;
  std::vector<uint64_t> AllLengths;
  for (size_t Slot = 0; Slot != NumSlots; ++Slot) {
    std::string_view Key = Keys[Owners[Slot] == NoKey ? 0 : Owners[Slot]];
    StringEvaluator E(Key.data());
    auto Read = Reader.readWords(E, {Key.size(), 64});
    for (unsigned I = 0; I != Reader.numWords(); ++I)
      AllWords.push_back(Read[I].Bits);
    AllLengths.push_back(Key.size());
  }
  Words = Table::narrowest("words", AllWords, 64);
  Lengths = Table::narrowest("lengths", AllLengths, 64);
  Positions = Table::narrowest("positions", Owners, 32);
  LongOffsets = Table::narrowest("offsets", Offsets, 64);
}

int32_t StringFunction::lookup(std::string_view Query) const {
  StringEvaluator E(Query.data());
  auto [Slot, Hit, Index] = probe(E, {Query.size(), 64});
  if (Query.size() > MaxShortString && Hit.Bits) {
    std::string_view Key(&LongText[LongOffsets[Slot.Bits]], Query.size());
    if (findMismatch(Query, Key, ignoresCase()) != Query.size())
      return -1;
  }
  return static_cast<int32_t>(Positions[Index.Bits]);
}

Method StringFunction::method() const {
  return Pieces.empty() ? AllMethods[0] : Pieces.front().Hash.method();
}

size_t StringFunction::tableBytes() const {
  Program P;
  Program::Value Index = probe(P, P.input(64)).Index;
  size_t Bytes = Positions.bytes();
  for (unsigned Id : P.tablesReadBy(P.liveSteps({Index})))
    Bytes += P.tables()[Id].bytes();
  return hasLongKeys() ? Bytes + LongText.size() + LongOffsets.bytes() : Bytes;
}
