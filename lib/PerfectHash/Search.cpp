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

/// Checks \p F against every key, and gives Piece::Positions if it is perfect.
template <class Type>
static std::optional<Table> verify(const Type &F, const Request &R) {
  if (R.Options.Minimal && F.NumSlots != R.size())
    return std::nullopt;
  const uint64_t *Keys = R.Keys.data();
  auto Hits = [F, Width = R.Width](uint64_t Key, uint32_t Slot) {
    Evaluator E;
    // Where only the compare is left to do, the slot need not be found again.
    if constexpr (std::is_base_of_v<SlotFormula<Type>, Type>)
      return F.compareKey(E, {Slot, 32}, {Key, Width}).Hit.Bits;
    else
      return F.probe(E, {Key, Width}).Hit.Bits;
  };
  Table::Builder Positions = makePositions(F.NumSlots, R.size());
  bool AllHit = true, AllDistinct = true, IsOrdered = F.NumSlots == R.size();
  uint32_t NumSlots = F.NumSlots;
  auto Check = [=, &AllHit](size_t I, uint64_t Slot) {
    if (Slot >= NumSlots || !Hits(Keys[I], Slot))
      AllHit = false;
  };
  auto Claim = [=, &AllDistinct, &IsOrdered](size_t I, uint64_t Slot) mutable {
    if (Slot >= NumSlots || !Positions.replaceOnes(Slot, I))
      AllDistinct = false;
    if (IsOrdered && Slot != I)
      IsOrdered = false;
  };
  forEachSlot(F, R.Keys, R.Width, Check, Claim);
  if (!AllHit || (R.Options.NeedsSlots && !AllDistinct))
    return std::nullopt;
  return IsOrdered ? Table() : Positions.finish();
}

template <class Type> static std::vector<Piece> searchAs(const Request &R) {
  std::vector<Piece> Verified;
  for (Type &F : Type::search(R))
    if (std::optional<Table> Positions = verify(F, R))
      Verified.push_back({0, {std::move(F), R.Width}, std::move(*Positions)});
  return Verified;
}

static std::vector<Piece> search(Method M, const Request &R) {
#define METHOD(Type, Name) searchAs<Type>,
  static constexpr decltype(&searchAs<Chm>) Searchers[] = {
      PERFECTHASH_METHODS(METHOD)};
#undef METHOD
  return Searchers[static_cast<size_t>(M)](R);
}

std::vector<Function>
perfecthash::searchVariants(const std::vector<uint64_t> &Keys, unsigned Width,
                            Method M, const SearchOptions &Options) {
  std::vector<Function> Variants;
  if (!Keys.empty() && Keys.size() <= MaxKeys)
    for (Piece &P : search(M, {Keys, Width, Options, /*Quick=*/false}))
      Variants.push_back(std::move(P.Hash));
  return Variants;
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

static std::optional<Piece> searchAllowed(const std::vector<uint64_t> &Keys,
                                          unsigned Width,
                                          const SearchOptions &Options) {
  std::optional<Piece> Best;
  for (Method M : AllMethods) {
    if (Options.Only && M != Options.Only)
      continue;
    for (Piece &P : search(M, makeRequest(Keys, Width, Options)))
      if (!Best || (Options.PreferSize &&
                    estimateBytes(P.Hash) < estimateBytes(Best->Hash)))
        Best = std::move(P);
    if (Best && !Options.PreferSize)
      break;
  }
  return Best;
}

/// Appends the pieces for \p Keys, of which none is below \p Start. Returns
/// false if a lone key has no function.
static bool hashOrSplit(const std::vector<uint64_t> &Keys, uint64_t Start,
                        unsigned Width, const SearchOptions &Options,
                        std::vector<Piece> &Pieces) {
  if (std::optional<Piece> Whole = searchAllowed(Keys, Width, Options)) {
    Whole->Start = Start;
    Pieces.push_back(std::move(*Whole));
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
  return hashOrSplit(Low, Start, Width, Options, Pieces) &&
         hashOrSplit(High, Median, Width, Options, Pieces);
}

/// The positions of \p P, whose keys are the \p Members of all \p NumKeys.
static Table renumber(const Piece &P, const std::vector<uint32_t> &Members,
                      size_t NumKeys) {
  Table::Builder Positions = makePositions(P.Hash.numSlots(), NumKeys);
  for (size_t Slot = 0; Slot != P.Hash.numSlots(); ++Slot)
    if (uint64_t Own = P.Positions.size() ? P.Positions[Slot] : Slot;
        Own < Members.size())
      Positions.set(Slot, Members[Own]);
  return Positions.finish();
}

/// Counts the slots and positions of \p Pieces across all of \p Keys.
static void numberTogether(const std::vector<uint64_t> &Keys,
                           std::vector<Piece> &Pieces) {
  std::vector<std::vector<uint32_t>> Members(Pieces.size());
  for (size_t Position = 0; Position != Keys.size(); ++Position)
    Members[&pieceOf(Pieces, Keys[Position]) - Pieces.data()].push_back(
        Position);
  uint32_t NumSlots = 0;
  for (size_t Id = 0; Id != Pieces.size(); ++Id) {
    Pieces[Id].Positions = renumber(Pieces[Id], Members[Id], Keys.size());
    Pieces[Id].FirstSlot = NumSlots;
    NumSlots += Pieces[Id].Hash.numSlots();
  }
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
      if (std::vector<Piece> Found = search(M, R); !Found.empty())
        return std::vector{Found[0]};

  if (std::optional<Duplicate> Twice = findDuplicate(Keys))
    return Error{"duplicate key " + std::to_string(Keys[Twice->First]) +
                 " at positions " + std::to_string(Twice->First) + " and " +
                 std::to_string(Twice->Second)};
  if (!Keys.empty() && !hashOrSplit(Keys, 0, Width, Options, Pieces))
    return Error{"the method needs vector compares, which the target lacks"};
  if (Pieces.size() > 1)
    numberTogether(Keys, Pieces);
  return Pieces;
}
