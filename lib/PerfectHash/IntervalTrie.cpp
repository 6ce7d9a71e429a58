//===- IntervalTrie.cpp - Choosing a shape for a set of intervals ---------===//
//
// Every shape is priced, in loads and in bytes, before any table is filled.
//
//===----------------------------------------------------------------------===//

#include "PerfectHash/IntervalTrie.h"
#include "PerfectHash/Program.h"
#include "Runs.h"
#include <algorithm>
#include <array>
#include <functional>
#include <map>

using namespace perfecthash;

constexpr unsigned MaxLevels = 4;
/// About the size of the instructions that go with a load.
constexpr uint64_t CodeBytes = 16;
/// More than any table may take, and safe to add up.
constexpr uint64_t Huge = uint64_t(1) << 48;

static uint64_t entryBytes(uint64_t Largest) {
  return powerOf2Ceil((bitWidth(Largest) + 7) / 8);
}

static Table makeTable(const char *Name, const std::vector<uint64_t> &Values) {
  return Table::narrowest(Name, Values, 64);
}

namespace {

struct Candidate {
  unsigned NumLoads;
  uint64_t Bytes;
  std::function<IntervalTrie()> Build;

  uint64_t size() const { return Bytes + CodeBytes * NumLoads; }
};

/// The lowest levels of a trie.
struct Split {
  uint64_t Bytes = Huge;
  unsigned NumLevels = 0;
  /// The height of the leaves' entries, then of each level's nodes.
  std::array<uint8_t, MaxLevels + 1> Heights{};

  unsigned height() const { return Heights[NumLevels]; }
};

} // namespace

class IntervalTrie::Shapes {
public:
  Shapes(FramedRuns Framed, unsigned KeyWidth, uint64_t MaxBytes)
      : Span(Framed.Span), Inside(std::move(Framed.Inside)), Nodes(Inside),
        MaxKey(lowMask(KeyWidth) >> Span.Shift), MaxBytes(MaxBytes) {
    for (Run R : Inside)
      MaxValue = std::max(MaxValue, R.Value);
  }

  /// The smallest for each number of loads. They refer to this object.
  const std::map<unsigned, Candidate> &list();

private:
  void add(const Candidate &C) {
    Candidate &Best = Found.try_emplace(C.NumLoads, C).first->second;
    if (C.Bytes < Best.Bytes)
      Best = C;
  }
  void addTries(unsigned LeafHeight);
  void addBisections(bool SkipsGaps);
  IntervalTrie buildTrie(const Split &S) const;
  std::vector<uint64_t> toBitmaps(std::vector<uint64_t> Numbers,
                                  unsigned Height) const;

  /// A few more entries at the root are cheaper than a clamp.
  bool coversAllKeys(unsigned Height) const {
    return (MaxKey >> Height) - (Span.Last >> Height) <= CodeBytes;
  }
  uint64_t rootSize(unsigned Height) const {
    uint64_t Last = coversAllKeys(Height) ? MaxKey : Span.Last;
    return std::min(Last >> Height, Huge) + 1;
  }
  IntervalTrie withRoot(unsigned Height,
                        const std::vector<uint64_t> &Entries) const;

  Frame Span;
  Runs Inside;
  Blocks Nodes;
  uint64_t MaxKey;
  uint64_t MaxBytes;
  uint32_t MaxValue = 0;
  std::map<unsigned, Candidate> Found;
};

IntervalTrie
IntervalTrie::Shapes::withRoot(unsigned Height,
                               const std::vector<uint64_t> &Entries) const {
  IntervalTrie T;
  T.Span = Span;
  if (coversAllKeys(Height))
    T.Span.Last = ~uint64_t(0);
  Level &Root = T.Levels.emplace_back(Level{makeTable("root", Entries)});
  if (Entries.size() > 1) {
    Root.Shift = Height;
    Root.Mask = ~uint64_t(0);
  }
  return T;
}

std::vector<uint64_t>
IntervalTrie::Shapes::toBitmaps(std::vector<uint64_t> Numbers,
                                unsigned Height) const {
  std::vector<uint64_t> Bits = Nodes.parts(Height, 0);
  std::vector<uint64_t> Bitmaps(Nodes.count(Height));
  for (size_t I = 0; I != Bits.size(); ++I)
    Bitmaps[I >> Height] |= Bits[I] << (I & lowMask(Height));
  for (uint64_t &Number : Numbers)
    Number = Bitmaps[Number];
  return Numbers;
}

IntervalTrie IntervalTrie::Shapes::buildTrie(const Split &S) const {
  std::vector<Level> Levels(S.NumLevels);
  auto Encode = [&](std::vector<uint64_t> Numbers, unsigned Depth) {
    unsigned Height = S.Heights[Depth];
    if (!Depth)
      return Height ? toBitmaps(std::move(Numbers), Height) : Numbers;
    // Where it takes no more room, an entry is the start of its node.
    unsigned &Shift = Levels[S.NumLevels - Depth].NodeShift;
    uint64_t Largest = Nodes.count(Height) - 1;
    if (entryBytes(Largest << Shift) == entryBytes(Largest)) {
      for (uint64_t &Number : Numbers)
        Number <<= Shift;
      Shift = 0;
    }
    return Numbers;
  };
  for (unsigned Depth = 0; Depth != S.NumLevels; ++Depth) {
    unsigned From = S.Heights[Depth + 1], To = S.Heights[Depth];
    Levels[S.NumLevels - 1 - Depth] = {
        makeTable("nodes", Encode(Nodes.parts(From, To), Depth)), To,
        (uint64_t(1) << (From - To)) - 1, From - To};
  }
  std::vector<uint64_t> Top = Nodes.row(S.height(), rootSize(S.height()));
  IntervalTrie T = withRoot(S.height(), Encode(std::move(Top), S.NumLevels));
  T.Levels.insert(T.Levels.end(), Levels.begin(), Levels.end());
  T.BitmapBits = S.Heights[0] ? 1 << S.Heights[0] : 0;
  return T;
}

/// Adds the smallest trie of each depth whose last entries stand for
/// 2^LeafHeight keys.
void IntervalTrie::Shapes::addTries(unsigned LeafHeight) {
  // The size of an entry that points into S, or that is a leaf.
  auto EntryBytes = [&](const Split &S) {
    if (S.NumLevels)
      return entryBytes(Nodes.count(S.height()) - 1);
    return LeafHeight ? uint64_t(1) << (LeafHeight - 3) : entryBytes(MaxValue);
  };
  std::vector<Split> Open = {{0, 0, {uint8_t(LeafHeight)}}};
  unsigned TopHeight = std::max(bitWidth(Span.Last), LeafHeight + 1);
  for (unsigned Height = std::max(LeafHeight, 1u); Height < TopHeight;
       ++Height) {
    while (Nodes.height() < Height)
      Nodes.grow();
    std::array<Split, MaxLevels> Best;
    for (Split S : Open) {
      unsigned Bits = std::min(Height - S.height(), 32u);
      S.Bytes += std::min(Nodes.count(Height) * EntryBytes(S), Huge >> Bits)
                 << Bits;
      S.Heights[++S.NumLevels] = Height;
      if (S.Bytes < Best[S.NumLevels - 1].Bytes)
        Best[S.NumLevels - 1] = S;
    }
    // A level never shrinks as its nodes get higher.
    auto Fits = [&](const Split &S) { return S.Bytes <= MaxBytes; };
    if (std::none_of(Best.begin(), Best.end(), Fits))
      break;
    std::copy_if(Best.begin(), Best.end() - 1, std::back_inserter(Open), Fits);
  }

  for (const Split &S : Open) {
    uint64_t Bytes = S.Bytes + rootSize(S.height()) * EntryBytes(S);
    if (Bytes <= MaxBytes)
      add({S.NumLevels + 1, Bytes, [this, S] { return buildTrie(S); }});
  }
}

/// The most rows that the keys of one block of 2^Height can be in.
static uint64_t countChoices(const std::vector<uint64_t> &Starts,
                             unsigned Height) {
  uint64_t Most = 1, InBlock = 1;
  for (size_t Row = 1; Row != Starts.size(); ++Row) {
    if (Starts[Row] >> Height != Starts[Row - 1] >> Height)
      InBlock = 1;
    InBlock += Starts[Row] >> Height << Height != Starts[Row];
    Most = std::max(Most, InBlock);
  }
  return Most;
}

/// Adds a bisection for each size of root that saves a step. Its rows are the
/// runs, or with \p SkipsGaps those whose value is not 0.
void IntervalTrie::Shapes::addBisections(bool SkipsGaps) {
  std::vector<uint64_t> Starts, Extents, Values;
  for (size_t I = 0; I != Inside.size(); ++I) {
    if (SkipsGaps && !Inside[I].Value)
      continue;
    uint64_t End = I + 1 == Inside.size() ? Span.Last : Inside[I + 1].Start - 1;
    Starts.push_back(Inside[I].Start);
    Extents.push_back(End - Inside[I].Start);
    Values.push_back(Inside[I].Value);
  }
  if (Starts.size() < 2)
    return;

  Bisection B;
  B.Starts = makeTable("starts", Starts);
  if (SkipsGaps)
    B.Extents = makeTable("extents", Extents);
  B.FirstValue = Values[0];
  B.Slope = Values[1] != Values[0];
  for (size_t Row = 0; Row != Values.size() && !B.Values.size(); ++Row)
    if (Values[Row] != Values[0] + B.Slope * Row)
      B.Values = makeTable("values", Values);

  auto Build = [this](const Bisection &B, unsigned Height) {
    std::vector<uint64_t> Firsts(rootSize(Height));
    // No search may run off the end.
    uint64_t Row = 0, LastRow = B.Starts.size() - B.NumChoices;
    for (uint64_t Block = 0; Block != Firsts.size(); ++Block) {
      while (Row != LastRow && B.Starts[Row + 1] <= Block << Height)
        ++Row;
      Firsts[Block] = Row;
    }
    IntervalTrie T = withRoot(Height, Firsts);
    // The last row's extent ends where the clamp does.
    if (B.Extents.size() && Inside.back().Value)
      T.Span = Span;
    T.Finish = B;
    return T;
  };
  unsigned MoreLoads = 2 * SkipsGaps + (B.Values.size() != 0);
  uint64_t RowBytes = B.Starts.bytes() + B.Extents.bytes() + B.Values.bytes();
  unsigned FewestSteps = 64;
  for (unsigned Height = std::min(bitWidth(Span.Last), 63u); Height; --Height) {
    uint64_t RootBytes = rootSize(Height) * entryBytes(Starts.size() - 1);
    if (RootBytes > 2 * RowBytes + CodeBytes)
      break;
    B.NumChoices = countChoices(Starts, Height);
    unsigned NumSteps = log2Ceil(B.NumChoices);
    if (NumSteps >= FewestSteps)
      continue;
    FewestSteps = NumSteps;
    add({(rootSize(Height) > 1) + NumSteps + MoreLoads, RootBytes + RowBytes,
         [=] { return Build(B, Height); }});
  }
}

const std::map<unsigned, Candidate> &IntervalTrie::Shapes::list() {
  if (MaxValue == 1)
    for (unsigned LeafHeight : {6, 5, 4, 3})
      addTries(LeafHeight);
  else
    addTries(0);
  addBisections(/*SkipsGaps=*/false);
  addBisections(/*SkipsGaps=*/true);
  return Found;
}

std::vector<IntervalTrie>
IntervalTrie::search(const std::vector<Interval> &Intervals,
                     unsigned KeyWidth) {
  std::optional<FramedRuns> Framed = frameIntervals(Intervals, KeyWidth);
  if (!Framed)
    return {};
  Shapes Possible(std::move(*Framed), KeyWidth, 512 + 32 * Intervals.size());

  // Each further load, up to four, has to save an eighth of the size.
  std::vector<const Candidate *> Kept;
  auto IsWorthIt = [&](const Candidate &C) {
    uint64_t ToBeat = Kept.back()->size();
    for (unsigned N = std::min(C.NumLoads - Kept.back()->NumLoads, 4u); N; --N)
      ToBeat -= ToBeat / 8;
    return C.size() < ToBeat;
  };
  for (const auto &[NumLoads, C] : Possible.list())
    if (Kept.empty() || IsWorthIt(C))
      Kept.push_back(&C);
  while (Kept.size() > 3)
    Kept.erase(std::max_element(
        Kept.begin() + 1, Kept.end() - 1, [](const auto *A, const auto *B) {
          return A->size() * A->NumLoads < B->size() * B->NumLoads;
        }));

  std::vector<IntervalTrie> Tries;
  Tries.reserve(Kept.size());
  for (const Candidate *C : Kept)
    Tries.push_back(C->Build());
  return Tries;
}

size_t IntervalTrie::tableBytes() const {
  Program P;
  return P.bytesReadFor({probe(P, P.input(64))});
}
