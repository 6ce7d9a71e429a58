//===- Runs.cpp - Intervals as a step function ----------------------------===//

#include "Runs.h"
#include <algorithm>
#include <numeric>

using namespace perfecthash;

/// Gives \p Value to the keys from \p Start on.
static void append(Runs &All, uint64_t Start, uint32_t Value) {
  if (!All.empty() && All.back().Start == Start)
    All.pop_back();
  if (All.empty() || All.back().Value != Value)
    All.push_back({Start, Value});
}

/// \p All, of the keys up to \p MaxKey, as they lie after subtracting \p Base
/// with wrapping and then \p Floor with saturation.
static Runs move(const Runs &All, uint64_t MaxKey, uint64_t Base,
                 uint64_t Floor) {
  size_t Next = std::partition_point(All.begin(), All.end(),
                                     [&](Run R) { return R.Start <= Base; }) -
                All.begin();
  Runs Moved = {{0, All[Next - 1].Value}};
  for (size_t I = 0; I != All.size(); ++I) {
    Run R = All[(Next + I) % All.size()];
    if (uint64_t Offset = (R.Start - Base) & MaxKey)
      append(Moved, std::max(Offset, Floor) - Floor, R.Value);
  }
  return Moved;
}

/// Leaves out the longest run, or the longest two that are neighbours, where
/// that is worth the instructions.
static FramedRuns chooseFrame(const Runs &All, uint64_t MaxKey) {
  std::vector<uint64_t> Edges;
  for (Run R : All)
    if (R.Start || R.Value != All.back().Value)
      Edges.push_back(R.Start);
  auto Edge = [&](size_t I) { return Edges[I % Edges.size()]; };

  FramedRuns Best{{}, All};
  for (size_t NumLeftOut : {1, 2}) {
    uint64_t OldSpan = Best.Inside.back().Start;
    if (OldSpan <= 256)
      break;
    auto SpanWithout = [&](size_t I) {
      return (Edge(I) - Edge(I + NumLeftOut)) & MaxKey;
    };
    size_t Longest = 0;
    for (size_t I = 1; I != Edges.size(); ++I)
      if (SpanWithout(I) < SpanWithout(Longest))
        Longest = I;

    // Blocks that were equal stay so if the keys move by a round number.
    uint64_t Round = -powerOf2Ceil(SpanWithout(Longest) / 16);
    uint64_t Base = Edge(Longest + 1), Floor = 0;
    if (NumLeftOut == 1)
      Base &= Round;
    else
      Floor = (Edge(Longest + 2) - 1 - Base) & MaxKey & Round;
    Runs Moved = move(All, MaxKey, Base, Floor);
    if (Moved.back().Start < OldSpan / 2)
      Best = {{Base, 0, Floor}, std::move(Moved)};
  }
  Best.Span.Last = Best.Inside.back().Start;
  return Best;
}

std::optional<FramedRuns>
perfecthash::frameIntervals(const std::vector<Interval> &Intervals,
                            unsigned KeyWidth) {
  if (KeyWidth < 1 || KeyWidth > 64)
    return std::nullopt;
  uint64_t MaxKey = lowMask(KeyWidth);
  Runs All = {{0, 0}};
  const Interval *Previous = nullptr;
  for (const Interval &I : Intervals) {
    if (I.Low > I.High || I.High > MaxKey ||
        (Previous && I.Low <= Previous->High))
      return std::nullopt;
    Previous = &I;
    append(All, I.Low, I.Value);
    if (I.High != MaxKey)
      append(All, I.High + 1, 0);
  }

  uint64_t AnyBit = 0;
  for (Run R : All)
    AnyBit |= R.Start;
  unsigned Shift = AnyBit ? trailingZeros(AnyBit) : 0;
  for (Run &R : All)
    R.Start >>= Shift;
  FramedRuns Framed = chooseFrame(All, MaxKey >> Shift);
  Framed.Span.Base <<= Shift;
  Framed.Span.Shift = Shift;
  return Framed;
}

void Blocks::grow() {
  const Runs &Below = Rows.back();
  std::vector<uint64_t> &Distinct = Halves.emplace_back();
  // Open addressing; a cell holds a block's number plus one. A run gives at
  // most two blocks.
  unsigned CellBits = log2Ceil(Below.size()) + 2;
  std::vector<uint32_t> Cells(size_t(1) << CellBits);
  Runs Row;
  Row.reserve(2 * Below.size());
  auto Add = [&](uint64_t Start, uint64_t Lower, uint64_t Upper) {
    uint64_t Pair = Lower | Upper << 32;
    size_t Cell = Pair * 0x9e3779b97f4a7c15 >> (64 - CellBits);
    while (Cells[Cell] && Distinct[Cells[Cell] - 1] != Pair)
      Cell = (Cell + 1) & lowMask(CellBits);
    if (!Cells[Cell]) {
      Distinct.push_back(Pair);
      Cells[Cell] = Distinct.size();
    }
    append(Row, Start, Cells[Cell] - 1);
  };

  for (size_t I = 0; I != Below.size(); ++I) {
    auto [Start, Value] = Below[I];
    if (Start % 2)
      Add(Start / 2, Below[I - 1].Value, Value);
    uint64_t FirstWhole = Start / 2 + Start % 2;
    if (I + 1 == Below.size() || FirstWhole < Below[I + 1].Start / 2)
      Add(FirstWhole, Value, Value);
  }
  Rows.push_back(std::move(Row));
}

std::vector<uint64_t> Blocks::row(unsigned Height, size_t Count) const {
  std::vector<uint64_t> Numbers;
  uint64_t Value = 0;
  for (Run R : Rows[Height]) {
    Numbers.resize(std::min<uint64_t>(R.Start, Count), Value);
    Value = R.Value;
  }
  Numbers.resize(Count, Value);
  return Numbers;
}

std::vector<uint64_t> Blocks::parts(unsigned From, unsigned To) const {
  std::vector<uint64_t> Numbers(count(From));
  std::iota(Numbers.begin(), Numbers.end(), 0);
  for (unsigned Height = From; Height != To; --Height) {
    Numbers.resize(2 * Numbers.size());
    for (size_t I = Numbers.size() / 2; I-- != 0;) {
      uint64_t Pair = Halves[Height - 1][Numbers[I]];
      Numbers[2 * I] = Pair & lowMask(32);
      Numbers[2 * I + 1] = Pair >> 32;
    }
  }
  return Numbers;
}
