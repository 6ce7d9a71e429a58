//===- Clusters.cpp - How LLVM groups a switch's cases --------------------===//

#include "Plan/Clusters.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallSet.h"

using namespace llvm;
using namespace perfectswitch;

uint64_t perfectswitch::getSpan(int64_t Low, int64_t High) {
  return std::min(uint64_t(High) - uint64_t(Low), uint64_t(1) << 40) + 1;
}

std::vector<CaseRange>
perfectswitch::joinRanges(std::vector<CaseRange> Ranges) {
  sort(Ranges,
       [](const CaseRange &A, const CaseRange &B) { return A.Low < B.Low; });
  std::vector<CaseRange> Joined;
  for (const CaseRange &R : Ranges) {
    if (Joined.empty() || Joined.back().Destination != R.Destination ||
        Joined.back().High + 1 != R.Low) {
      Joined.push_back(R);
      continue;
    }
    Joined.back().High = R.High;
    Joined.back().Taken += R.Taken;
    Joined.back().NearMisses += R.NearMisses;
  }
  return Joined;
}

static bool suitsBitTests(ArrayRef<CaseRange> Ranges,
                          const TargetInfo &Target) {
  if (getSpan(Ranges.front().Low, Ranges.back().High) > Target.WordBits)
    return false;
  SmallSet<unsigned, 4> Destinations;
  unsigned Compares = 0;
  for (const CaseRange &R : Ranges) {
    Destinations.insert(R.Destination);
    Compares += R.Low == R.High ? 1 : 2;
  }
  static constexpr unsigned MinCompares[] = {0, 3, 5, 6};
  return Destinations.size() <= MaxBitTestDestinations &&
         Compares >= MinCompares[Destinations.size()];
}

namespace {
/// The best way found to partition the ranges from some position on.
struct Partitioning {
  size_t Count = SIZE_MAX;
  size_t Score = 0;
  /// Where that position is.
  size_t Start = 0;

  /// The fewest parts, then the best score, then the longest part before it.
  bool operator<(const Partitioning &Other) const {
    return std::tie(Count, Other.Score, Other.Start) <
           std::tie(Other.Count, Score, Start);
  }
};
} // namespace

/// For each range, where the part that begins there ends.
///
/// Ranges i to j are dense if Surplus[j] >= Demand[i], so the best j is a
/// prefix minimum, which a Fenwick tree gives in logarithmic time.
static std::vector<size_t> partitionByDensity(ArrayRef<CaseRange> Ranges,
                                              unsigned Density,
                                              unsigned MinEntries) {
  size_t N = Ranges.size();
  std::vector<int64_t> Surplus(N), Demand(N);
  int64_t Balance = 0;
  for (size_t I = 0; I != N; ++I) {
    // No table bridges a gap this wide, so its true width does not matter.
    if (I)
      Balance -= Density *
                 (std::min<int64_t>(getSpan(Ranges[I - 1].High, Ranges[I].Low),
                                    int64_t(1) << 32) -
                  2);
    Demand[I] = Balance;
    Balance += (100 - Density) * getSpan(Ranges[I].Low, Ranges[I].High);
    Surplus[I] = Balance;
  }
  std::vector<int64_t> Descending = Surplus;
  sort(Descending, std::greater<>());
  auto CountAtLeast = [&](int64_t Bound) -> size_t {
    return upper_bound(Descending, Bound, std::greater<>()) -
           Descending.begin();
  };

  std::vector<Partitioning> Best(N + 1), Tree(N + 1);
  std::vector<size_t> End(N);
  Best[N] = {0, 0, N};
  for (size_t I = N; I-- != 0;) {
    // A single case scores 2, a few cases or a table 1, and the rest 0.
    Partitioning Chosen{Best[I + 1].Count, Best[I + 1].Score + 2, I + 1};
    Partitioning Longer;
    if (size_t TableEnd = I + MinEntries; TableEnd <= N)
      for (size_t At = CountAtLeast(Surplus[TableEnd - 1]); At <= N;
           At += At & -At)
        Tree[At] = std::min(Tree[At], Best[TableEnd]);
    for (size_t At = CountAtLeast(Demand[I]); At != 0; At &= At - 1)
      Longer = std::min(Longer, Tree[At]);
    ++Longer.Score;
    for (size_t Size = 2; Size < MinEntries && I + Size <= N; ++Size) {
      Partitioning Rest = Best[I + Size];
      Rest.Score += Size <= MinEntries / 2 ? 1 : 0;
      if (Surplus[I + Size - 1] >= Demand[I])
        Longer = std::min(Longer, Rest);
    }
    if (std::tie(Longer.Count, Chosen.Score) <
        std::tie(Chosen.Count, Longer.Score))
      Chosen = Longer;
    End[I] = Chosen.Start;
    Best[I] = {Chosen.Count + 1, Chosen.Score, I};
  }
  return End;
}

static std::vector<Cluster> findJumpTables(ArrayRef<CaseRange> Ranges,
                                           const TargetInfo &Target, Goal G) {
  unsigned Density = G == Goal::Speed ? Target.JumpTableDensity
                                      : Target.JumpTableDensityForSize;
  unsigned MinEntries = std::max(Target.MinJumpTableEntries, 2U);
  std::vector<size_t> End =
      Target.AllowsJumpTables
          ? partitionByDensity(Ranges, Density, MinEntries)
          : std::vector<size_t>(Ranges.size(), Ranges.size());
  std::vector<Cluster> Clusters;
  for (size_t I = 0; I != Ranges.size(); I = End[I]) {
    ArrayRef<CaseRange> Part = Ranges.slice(I, End[I] - I);
    if (Target.AllowsJumpTables && Part.size() >= MinEntries &&
        !suitsBitTests(Part, Target))
      Clusters.push_back({Cluster::JumpTable, Part});
    else
      for (const CaseRange &R : Part)
        Clusters.push_back({Cluster::Range, R});
  }
  return Clusters;
}

/// How many of the first \p Clusters one set of bit tests might cover. LLVM
/// gives up unless all that fit in a word qualify.
static size_t getBitTestReach(ArrayRef<Cluster> Clusters,
                              const TargetInfo &Target) {
  SmallSet<unsigned, 4> Destinations;
  size_t Reach = 0;
  for (const Cluster &C : Clusters) {
    if (getSpan(Clusters.front().Ranges.front().Low, C.Ranges.back().High) >
        Target.WordBits)
      break;
    Destinations.insert(C.Ranges.front().Destination);
    if (C.How != Cluster::Range || Destinations.size() > MaxBitTestDestinations)
      return 1;
    ++Reach;
  }
  return Reach;
}

static std::vector<Cluster> findBitTests(ArrayRef<Cluster> Clusters,
                                         const TargetInfo &Target) {
  size_t N = Clusters.size();
  std::vector<size_t> Count(N + 1), End(N);
  for (size_t I = N; I-- != 0;) {
    End[I] = I + 1;
    for (size_t J = I + getBitTestReach(Clusters.drop_front(I), Target);
         J > I + 1; --J)
      if (Count[J] < Count[End[I]])
        End[I] = J;
    Count[I] = Count[End[I]] + 1;
  }

  std::vector<Cluster> Result;
  for (size_t I = 0; I != N; I = End[I]) {
    ArrayRef<Cluster> Part = Clusters.slice(I, End[I] - I);
    ArrayRef<CaseRange> Ranges(Part.front().Ranges.begin(),
                               Part.back().Ranges.end());
    if (Part.size() > 1 && suitsBitTests(Ranges, Target))
      Result.push_back({Cluster::BitTests, Ranges});
    else
      append_range(Result, Part);
  }
  return Result;
}

std::vector<Cluster> perfectswitch::findClusters(ArrayRef<CaseRange> Ranges,
                                                 const TargetInfo &Target,
                                                 Goal G) {
  return findBitTests(findJumpTables(Ranges, Target, G), Target);
}
