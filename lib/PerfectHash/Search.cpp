//===- Search.cpp - Choosing among the methods ----------------------------===//

#include "Request.h"
#include <algorithm>

using namespace perfecthash;

std::optional<Duplicate>
perfecthash::findDuplicate(const std::vector<uint64_t> &Keys, unsigned Width) {
  // Open addressing; a cell holds a position plus one. Keys that crowd under
  // one multiplier run out of probes and get another.
  uint64_t Mask = lowMask(Width);
  // A sparse table has few collisions to mispredict, while it fits the cache.
  unsigned KeyBits = log2Ceil(Keys.size());
  unsigned CellBits = std::clamp(19u, KeyBits + 1, KeyBits + 3);
  std::vector<uint32_t> Cells;
  for (Random Rng;;) {
    Cells.assign(size_t(1) << CellBits, 0);
    uint64_t Multiplier = Rng.nextOdd();
    int64_t ProbesLeft = 8 * int64_t(Keys.size()) + 1;
    for (size_t Position = 0; ProbesLeft > 0; ++Position) {
      if (Position == Keys.size())
        return std::nullopt;
      uint64_t Key = Keys[Position] & Mask;
      size_t Cell = Key * Multiplier >> (64 - CellBits);
      for (; Cells[Cell]; Cell = (Cell + 1) & lowMask(CellBits), --ProbesLeft)
        if ((Keys[Cells[Cell] - 1] & Mask) == Key)
          return Duplicate{Cells[Cell] - size_t(1), Position};
      Cells[Cell] = Position + 1;
    }
  }
}

HashInput Request::hashInput() const {
  // Two 32-bit hashes of more keys than this are too far from independent.
  if (size() > (Options.WordBits == 32 ? 1 << 22 : 1 << 16))
    return {64};
  if (Width <= 32)
    return {32};
  // The saving is one instruction, not worth a pass over a large set.
  if (Quick && size() > 256 && Options.WordBits != 32)
    return {64};
  return {findDuplicate(Keys, 32) ? 64u : 32u};
}

template <class Type> static bool isPerfect(const Type &F, const Request &R) {
  if (R.Options.Minimal && F.NumSlots != R.size())
    return false;
  const uint64_t *Keys = R.Keys.data();
  auto Hits = [F, Width = R.Width](uint64_t Key, uint32_t Slot) {
    Evaluator E;
    // Where only the compare is left to do, the slot need not be found again.
    if constexpr (std::is_base_of_v<SlotFormula<Type>, Type>)
      return F.compareKey(E, {Slot, 32}, {Key, Width}).Hit.Bits;
    else
      return F.probe(E, {Key, Width}).Hit.Bits;
  };
  BitSet Taken(F.NumSlots);
  bool AllHit = true, AllDistinct = true;
  forEachSlot(
      F, R.Width, R.size(), [=](size_t I) { return Keys[I]; },
      [&, NumSlots = F.NumSlots](size_t I, uint64_t Slot) {
        if (Slot >= NumSlots || !Hits(Keys[I], Slot))
          AllHit = false;
        else if (!Taken.insert(Slot))
          AllDistinct = false;
      });
  return AllHit && (AllDistinct || !R.Options.NeedsSlots);
}

template <class Type> static std::vector<Function> searchAs(const Request &R) {
  std::vector<Function> Verified;
  for (Type &F : Type::search(R))
    if (isPerfect(F, R))
      Verified.emplace_back(std::move(F), R.Width);
  return Verified;
}

static std::vector<Function> search(Method M, const Request &R) {
#define METHOD(Type, Name) searchAs<Type>,
  static constexpr decltype(&searchAs<Chm>) Searchers[] = {
      PERFECTHASH_METHODS(METHOD)};
#undef METHOD
  return Searchers[static_cast<size_t>(M)](R);
}

std::vector<Function>
perfecthash::searchVariants(const std::vector<uint64_t> &Keys, unsigned Width,
                            Method M, const SearchOptions &Options) {
  if (Keys.empty() || Keys.size() > MaxKeys)
    return {};
  return search(M, {Keys, Width, Options, /*Quick=*/false});
}

/// The bytes of \p F, and of the table of results that its slots will index.
static size_t estimateBytes(const Function &F) {
  return F.tableBytes() + size_t(F.numSlots()) * 2;
}

static Request makeRequest(const std::vector<uint64_t> &Keys, unsigned Width,
                           const SearchOptions &Options) {
  // Small sets are cheap to search thoroughly.
  bool Quick = Keys.size() > (Options.PreferSize ? 16384 : 256);
  return {Keys, Width, Options, Quick};
}

static Piece makePiece(const std::vector<uint64_t> &Keys, const Function &F) {
  uint64_t Lowest = Keys[0];
  for (uint64_t Key : Keys)
    Lowest = std::min(Lowest, Key);
  return {Lowest, F};
}

static std::optional<Function> searchAllowed(const std::vector<uint64_t> &Keys,
                                             unsigned Width,
                                             const SearchOptions &Options) {
  std::optional<Function> Best;
  for (Method M : AllMethods) {
    if (Options.Only && M != Options.Only)
      continue;
    for (Function &F : search(M, makeRequest(Keys, Width, Options)))
      if (!Best ||
          (Options.PreferSize && estimateBytes(F) < estimateBytes(*Best)))
        Best = std::move(F);
    if (Best && !Options.PreferSize)
      break;
  }
  return Best;
}

/// Appends the pieces for \p Keys. Returns false if a lone key has no function.
static bool hashOrSplit(const std::vector<uint64_t> &Keys, unsigned Width,
                        const SearchOptions &Options,
                        std::vector<Piece> &Pieces) {
  if (std::optional<Function> F = searchAllowed(Keys, Width, Options)) {
    Pieces.push_back(makePiece(Keys, *F));
    return true;
  }
  if (Keys.size() == 1)
    return false;

  // Each half keeps its order, which chm preserves.
  std::vector<uint64_t> Low = Keys, High;
  std::nth_element(Low.begin(), Low.begin() + Low.size() / 2, Low.end());
  uint64_t Median = Low[Low.size() / 2];
  Low.clear();
  for (uint64_t Key : Keys)
    (Key < Median ? Low : High).push_back(Key);
  return hashOrSplit(Low, Width, Options, Pieces) &&
         hashOrSplit(High, Width, Options, Pieces);
}

static std::optional<Error> validate(const std::vector<uint64_t> &Keys,
                                     unsigned Width) {
  using std::to_string;
  if (Width < 1 || Width > 64)
    return Error{"keys have 1 to 64 bits, not " + to_string(Width)};
  if (Keys.size() > MaxKeys)
    return Error{to_string(Keys.size()) + " keys are more than the limit of " +
                 to_string(MaxKeys)};
  for (size_t Position = 0; Width != 64 && Position != Keys.size(); ++Position)
    if (Keys[Position] > lowMask(Width))
      return Error{"key " + to_string(Keys[Position]) + " at position " +
                   to_string(Position) + " does not fit in " +
                   to_string(Width) + " bits"};
  return std::nullopt;
}

Result<std::vector<Piece>>
perfecthash::partition(const std::vector<uint64_t> &Keys, unsigned Width,
                       const SearchOptions &Options) {
  if (std::optional<Error> Invalid = validate(Keys, Width))
    return *Invalid;
  std::vector<Piece> Pieces;
  // A verified function proves the keys distinct. These two methods nearly
  // always find one, and give up soon on a duplicate.
  Request R = makeRequest(Keys, Width, Options);
  if (R.skipsLongShots() && Options.NeedsSlots && !Options.PreferSize)
    for (Method M : {Method::Reversible, Method::Jenkins})
      if (std::vector<Function> Found = search(M, R); !Found.empty())
        return std::vector{makePiece(Keys, Found[0])};

  if (std::optional<Duplicate> Twice = findDuplicate(Keys))
    return Error{"duplicate key " + std::to_string(Keys[Twice->First]) +
                 " at positions " + std::to_string(Twice->First) + " and " +
                 std::to_string(Twice->Second)};
  if (!Keys.empty() && !hashOrSplit(Keys, Width, Options, Pieces))
    return Error{"the method needs vector compares, which the target lacks"};
  return Pieces;
}
