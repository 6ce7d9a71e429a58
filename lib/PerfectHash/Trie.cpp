//===- Trie.cpp - Building bitmap nodes from the leaves up ----------------===//

#include "Request.h"
#include <algorithm>

using namespace perfecthash;

constexpr unsigned DigitBits = Trie::DigitBits;

/// The keys' paths in ascending order.
static std::vector<uint64_t> sortPaths(const Trie &F, const Request &R) {
  Evaluator E;
  std::vector<uint64_t> Paths(R.size());
  for (size_t I = 0; I != R.size(); ++I)
    Paths[I] = F.path(E, R.key(I)).Slot.Bits;
  std::sort(Paths.begin(), Paths.end());
  return Paths;
}

/// Stores equal bitmaps once if that saves more than the extra load's bytes.
static void storeBitmaps(Trie::Level &L, const std::vector<uint64_t> &Bitmaps,
                         bool MayShare) {
  L.Bitmaps = Table::narrowest("bitmaps", Bitmaps, 64);
  if (!MayShare)
    return;
  std::vector<uint64_t> Distinct = Bitmaps;
  std::sort(Distinct.begin(), Distinct.end());
  Distinct.erase(std::unique(Distinct.begin(), Distinct.end()), Distinct.end());
  std::vector<uint64_t> Entries(Bitmaps.size());
  for (size_t Node = 0; Node != Bitmaps.size(); ++Node)
    Entries[Node] =
        std::lower_bound(Distinct.begin(), Distinct.end(), Bitmaps[Node]) -
        Distinct.begin();

  Trie::Level Shared{Table::narrowest("bitmaps", Distinct, 64),
                     Table::narrowest("shared", Entries, 32), Table()};
  constexpr size_t LoadBytes = 16;
  if (Shared.Bitmaps.bytes() + Shared.Shared.bytes() + LoadBytes <
      L.Bitmaps.bytes())
    L = std::move(Shared);
}

/// Adds \p Depth levels for \p Paths, which are sorted and at most \p LastPath.
static void buildLevels(Trie &F, std::vector<uint64_t> Paths, uint64_t LastPath,
                        unsigned Depth, bool NeedsSlots) {
  F.NumRoots = (LastPath >> (DigitBits * Depth)) + 1;
  F.NumSlots = NeedsSlots ? Paths.size() : 1;
  F.Levels.assign(Depth, {});
  for (unsigned Level = Depth; Level-- != 0;) {
    // Every root exists; below them, only nodes with children do.
    std::vector<uint64_t> Parents, Bitmaps(Level ? 0 : F.NumRoots);
    for (uint64_t Path : Paths) {
      uint64_t Parent = Path >> DigitBits;
      if (Level && (Parents.empty() || Parents.back() != Parent)) {
        Parents.push_back(Parent);
        Bitmaps.push_back(0);
      }
      Bitmaps[Level ? Bitmaps.size() - 1 : Parent] |= uint64_t(1) << Path % 64;
    }
    // A miss may step one past the last child.
    if (Level)
      Bitmaps.push_back(0);

    Trie::Level &L = F.Levels[Level];
    bool NeedsEnds = NeedsSlots || Level != Depth - 1;
    storeBitmaps(L, Bitmaps, /*MayShare=*/!NeedsEnds || !Level);
    if (NeedsEnds) {
      uint64_t End = 0;
      for (uint64_t &Node : Bitmaps)
        Node = End += Evaluator::popcount({Node, 64}).Bits;
      L.Ends = Table::narrowest("ends", Bitmaps, 32);
    }
    Paths = std::move(Parents);
  }
}

/// The least depth that leaves at most \p MaxRoots roots.
static unsigned depthFor(uint64_t LastPath, uint64_t MaxRoots) {
  unsigned Depth = 1;
  while ((LastPath >> (DigitBits * Depth)) >= MaxRoots)
    ++Depth;
  return Depth;
}

static void searchOnKeyBits(const Request &R, std::vector<Trie> &Found) {
  // Deeper than this, a trie on a hash is both smaller and faster.
  constexpr unsigned MaxDepth = 3;
  uint64_t MaxRoots = R.size() / 2 + 16;
  uint64_t MaxSpan =
      std::min<uint64_t>(MaxRoots << (DigitBits * MaxDepth), UINT32_MAX);
  std::optional<Reversible> Span =
      Reversible::fit(R, MaxSpan, /*Strided=*/true);
  if (!Span)
    return;

  Trie F;
  F.Span = *Span;
  std::vector<uint64_t> Paths = sortPaths(F, R);
  bool NeedsSlots = R.Options.NeedsSlots || R.Options.Minimal;
  // A path out of range is clamped to the span's length, so that needs a root.
  auto Add = [&](unsigned Depth) {
    bool HasOneRoot = depthFor(Paths.back(), 1) == Depth;
    buildLevels(F, Paths, Paths.back() + !HasOneRoot, Depth, NeedsSlots);
    Found.push_back(F);
  };
  // Shared leaves make a root as cheap as a byte, so there may be more.
  unsigned Depth = depthFor(Paths.back(), MaxRoots);
  if (Depth > 1 && !NeedsSlots && depthFor(Paths.back(), 8 * MaxRoots) == 1)
    Add(1);
  Add(Depth);
}

static void searchOnHash(const Request &R, std::vector<Trie> &Found) {
  Trie F;
  F.Input = R.hashInput();
  // Start where a random hash collides about twice, and add a bit each time a
  // few attempts have failed. At full width the hash is a bijection.
  F.HashBits = std::max(log2Ceil(uint64_t(R.size()) * R.size() / 4), DigitBits);
  F.HashBits = std::min(F.HashBits, F.Input.Width);
  Evaluator E;
  Random Rng;
  std::vector<uint64_t> Paths(R.size());
  for (size_t Attempt = 1, Attempts = R.passes(1024, 1);; ++Attempt) {
    F.Multiplier = Rng.nextOdd();
    for (size_t I = 0; I != R.size(); ++I)
      Paths[I] = F.path(E, R.key(I)).Slot.Bits;
    if (!findDuplicate(Paths))
      break;
    F.HashBits += Attempt % Attempts == 0;
  }

  uint64_t LastPath = lowMask(F.HashBits);
  buildLevels(F, sortPaths(F, R), LastPath,
              depthFor(LastPath, R.size() / 2 + 1), /*NeedsSlots=*/true);
  // A miss may step one past the last key.
  R.storeKeys(F, /*NumSpare=*/1);
  Found.push_back(std::move(F));
}

std::vector<Trie> Trie::search(const Request &R) {
  std::vector<Trie> Found;
  searchOnKeyBits(R, Found);
  if (R.skipsLongShots())
    return Found;
  // A hash cannot beat one level that stores no keys.
  if (Found.empty() || (!R.Quick && Found.back().Levels.size() > 1))
    searchOnHash(R, Found);
  return Found;
}
