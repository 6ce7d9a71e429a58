//===- StringHash.cpp - From a string to its slot -------------------------===//

#include "PerfectHash/StringHash.h"
#include "PerfectHash/Evaluator.h"
#include <algorithm>
#include <unordered_map>

using namespace perfecthash;
using std::to_string;

/// A lookup tries every piece, so a method that needs more is of no use here.
constexpr size_t MaxPieces = 2048;
/// These take at most a quarter of a first-level cache.
constexpr size_t MaxSparseSlots = 256;
/// Those that hold the number of a row take a byte or two.
constexpr size_t MaxSlotsOfRows = 1024;
/// About what CompactStrings keeps in a slot.
constexpr size_t TextSlotBytes = 5;
/// About the code of a clamp, or of one more multiplication and load.
constexpr size_t StepBytes = 24;

std::string perfecthash::normalizeCase(std::string_view Key, bool IgnoreCase) {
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
        Seen.try_emplace(normalizeCase(Keys[Position], IgnoreCase), Position);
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
static std::optional<Function> findQuick(const std::vector<uint64_t> &Digests,
                                         const SearchOptions &Options,
                                         size_t MaxSlots) {
  if (Options.PreferSize || Options.Minimal || Digests.size() > MaxSlots)
    return std::nullopt;
  for (Method M : {Method::Simple, Method::Jenkins})
    for (const Function &F : searchVariants(Digests, 64, M, Options))
      if (F.numSlots() <= MaxSlots && isPowerOf2(F.numSlots()))
        return F;
  return std::nullopt;
}

/// No digest is stored.
static std::optional<Function> findSmall(const std::vector<uint64_t> &Digests,
                                         const SearchOptions &Options) {
  auto Bytes = [&](const Function &F) {
    return F.slotTableBytes() + F.numSlots() * TextSlotBytes;
  };
  std::optional<Function> Best;
  // Each takes more code than the one before, and has to save as much.
  for (Method M : {Method::Simple, Method::Jenkins, Method::JenkinsStable})
    for (const Function &F : searchVariants(Digests, 64, M, Options))
      if (!Best || Bytes(F) + StepBytes + Bytes(F) / 4 < Bytes(*Best))
        Best = F;
  return Best;
}

static Result<std::vector<Piece>>
hashDigests(const std::vector<uint64_t> &Digests, SearchOptions Options,
            StringHash::Storage Stored) {
  Options.NeedsSlots = true;
  using Storage = StringHash::Storage;
  size_t MaxSlots = Stored == Storage::Rows ? MaxSlotsOfRows : MaxSparseSlots;
  if (!Options.Only)
    if (std::optional<Function> F = Stored == Storage::Text
                                        ? findSmall(Digests, Options)
                                        : findQuick(Digests, Options, MaxSlots))
      return std::vector<Piece>{{0, *F}};
  return partition(Digests, 64, Options);
}

Result<StringHash> StringHash::build(const std::vector<std::string_view> &Keys,
                                     const SearchOptions &Options,
                                     bool IgnoreCase, Storage Stored) {
  if (std::optional<Error> Invalid = validate(Keys))
    return *Invalid;
  StringHash H(
      StringReader(Keys, IgnoreCase, /*KeepsEnds=*/Stored == Storage::Text));
  std::vector<uint64_t> Digests;
  if (!H.Digest.search(H.Reader, Keys, Digests)) {
    Duplicate Twice = *findDuplicateString(Keys, IgnoreCase);
    return Error{"duplicate key at positions " + to_string(Twice.First) +
                 " and " + to_string(Twice.Second)};
  }

  Result<std::vector<Piece>> Pieces = hashDigests(Digests, Options, Stored);
  if (!Pieces)
    return Pieces.error();
  H.Pieces = std::move(*Pieces);
  if (H.Pieces.size() > MaxPieces)
    return Error{std::string("method '") + getName(H.method()) +
                 "' cannot hash " + to_string(Keys.size()) + " strings"};
  return H;
}

std::vector<uint64_t>
StringHash::getOwners(const std::vector<std::string_view> &Keys,
                      uint64_t NoKey) const {
  std::vector<uint64_t> Owners(numSlots(), NoKey);
  for (size_t Position = 0; Position != Keys.size(); ++Position) {
    StringEvaluator E(Keys[Position].data());
    Evaluator::Value Length{Keys[Position].size(), 64};
    Owners[slot(E, Reader.readWords(E, Length), Length).Bits] = Position;
  }
  return Owners;
}
