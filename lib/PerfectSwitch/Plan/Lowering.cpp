//===- Lowering.cpp - The price of an ordinary switch ---------------------===//
//
// Follows SelectionDAGBuilder::visitSwitch. Byte counts are those of x86-64.
//
//===----------------------------------------------------------------------===//

#include "Plan/Lowering.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Argument.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace perfectswitch;

/// LLVM tests a cluster that takes this part of a profile before all others.
static constexpr double PeelThreshold = 0.66;
/// It tests this many clusters in turn rather than split them again.
static constexpr size_t MaxLeafClusters = 3;

/// Subtract, address the table, load, add and jump.
static constexpr size_t JumpSequenceBytes = 19;
/// Load a mask, test a bit and branch.
static constexpr size_t BitTestBytes = 10;
static constexpr size_t SubtractBytes = 3;
/// A branch that reaches further than this many bytes is longer.
static constexpr size_t ShortBranchReach = 128;
static constexpr size_t LongBranchExtraBytes = 4;

int64_t perfectswitch::getLoweredKey(uint64_t Key, const Partition &Source) {
  unsigned Width = Source.Width;
  const auto *Arg = dyn_cast<Argument>(Source.Fields.front().Source);
  bool IsSigned = Width == 32 || (Arg && Arg->hasSExtAttr());
  return SignExtend64(Key, IsSigned ? Width : 64);
}

size_t perfectswitch::getTestBytes(int64_t Constant, const TargetInfo &Target) {
  if (!Target.IsX86)
    return isInt<12>(Constant) ? 8 : isInt<16>(Constant) ? 12 : 16;
  return isInt<8>(Constant) ? 5 : isInt<32>(Constant) ? 8 : 15;
}

namespace {
/// A cluster with its traffic.
struct Stop {
  const Cluster *What;
  /// What the cluster's range check lets in, and the misses in its holes.
  Traffic Inside, Holes;
  Traffic Beside;

  Traffic total() const { return Inside + Beside; }
};

class TreePricer {
public:
  TreePricer(const Lowering &Switch, Price &Cost, const Workload &Load,
             const TargetInfo &Target, Goal G)
      : Switch(Switch), Cost(Cost), Load(Load), Target(Target), G(G) {}
  void add(ArrayRef<Cluster> Clusters);

private:
  double getLikelihood(const Stop &S) const {
    return S.Inside.at(Load.MissRate.value_or(0));
  }
  void addTest(Traffic OneWay, Traffic OtherWay, int64_t Constant);
  void addTree(MutableArrayRef<Stop> Stops);
  void addSequence(MutableArrayRef<Stop> Stops, Traffic Others,
                   bool IsExhaustive);
  void addInside(const Stop &S);

  const Lowering &Switch;
  Price &Cost;
  const Workload &Load;
  const TargetInfo &Target;
  Goal G;
  size_t NumTests = 0;
  size_t TestBytes = 0;
};
} // namespace

static Traffic sum(ArrayRef<Stop> Stops) {
  Traffic Total;
  for (const Stop &S : Stops)
    Total += S.total();
  return Total;
}

static Stop getStop(const Cluster &C) {
  Stop S{&C, {}, {}, {}};
  for (const CaseRange &R : C.Ranges) {
    S.Inside += R.Taken;
    bool IsOutermost = &R == &C.Ranges.front() || &R == &C.Ranges.back();
    (IsOutermost ? S.Beside : S.Holes).Misses += R.NearMisses;
  }
  S.Inside += S.Holes;
  return S;
}

void TreePricer::addTest(Traffic OneWay, Traffic OtherWay, int64_t Constant) {
  Cost.addBranch(OneWay, OtherWay, Switch.Latency);
  ++NumTests;
  TestBytes += getTestBytes(Constant, Target);
}

void TreePricer::addInside(const Stop &S) {
  MapVector<unsigned, Traffic> ByDestination;
  for (const CaseRange &R : S.What->Ranges)
    ByDestination[R.Destination] += R.Taken;
  SmallVector<Traffic> Ways(make_second_range(ByDestination));

  if (S.What->How == Cluster::JumpTable) {
    Ways.push_back(S.Holes);
    Cost.addJump(Ways, Switch.Latency);
    Cost.addCode(JumpSequenceBytes);
    size_t EntryBytes = !Target.IsX86  ? 1
                        : Target.IsPIC ? 4
                                       : Target.WordBits / 8;
    Cost.addTable(S.Inside, EntryBytes * getSpan(S.What->Ranges.front().Low,
                                                 S.What->Ranges.back().High));
    return;
  }
  Traffic Left = S.Inside;
  // The last destination needs no test if nothing else is left.
  ArrayRef<CaseRange> Ranges = S.What->Ranges;
  bool HasHoles = Switch.IsDefaultReachable &&
                  any_of(zip(Ranges, Ranges.drop_front()), [](auto Pair) {
                    return std::get<0>(Pair).High + 1 != std::get<1>(Pair).Low;
                  });
  for (Traffic Way : ArrayRef(Ways).drop_back(HasHoles ? 0 : 1)) {
    Cost.addInstructions(Left, 2);
    Left = Left - Way;
    Cost.addBranch(Way, Left, Switch.Latency);
    Cost.addCode(BitTestBytes);
  }
}

void TreePricer::addSequence(MutableArrayRef<Stop> Stops, Traffic Others,
                             bool IsExhaustive) {
  sort(Stops, [&](const Stop &A, const Stop &B) {
    return std::pair(getLikelihood(B), A.What) <
           std::pair(getLikelihood(A), B.What);
  });
  Traffic Left = sum(Stops) + Others;
  for (const Stop &S : Stops) {
    int64_t Low = S.What->Ranges.front().Low, High = S.What->Ranges.back().High;
    if (!IsExhaustive || &S != &Stops.back()) {
      if (Low != High) {
        Cost.addInstructions(Left, 1);
        Cost.addCode(SubtractBytes);
      }
      Left = Left - S.Inside;
      addTest(S.Inside, Left, Low);
    }
    if (S.What->How != Cluster::Range)
      addInside(S);
  }
}

void TreePricer::addTree(MutableArrayRef<Stop> Stops) {
  if (Stops.size() <= MaxLeafClusters || G == Goal::MinSize)
    return addSequence(Stops, {}, !Switch.IsDefaultReachable);

  // Halve the probability. The floor keeps the depth logarithmic under any
  // profile.
  auto Weigh = [&](const Stop &S) { return getLikelihood(S) + 1e-7; };
  size_t Left = 1, Right = Stops.size() - 1;
  for (double Lead = Weigh(Stops.front()) - Weigh(Stops.back()); Left != Right;)
    Lead += Lead < 0 ? Weigh(Stops[Left++]) : -Weigh(Stops[--Right]);
  MutableArrayRef<Stop> Below = Stops.take_front(Left),
                        Above = Stops.drop_front(Left);
  addTest(sum(Below), sum(Above), Above.front().What->Ranges.front().Low);
  addTree(Below);
  addTree(Above);
}

void TreePricer::add(ArrayRef<Cluster> Clusters) {
  SmallVector<Stop> Stops(map_range(Clusters, getStop));
  for (Stop &S : Stops) {
    S.Beside.Hits += Switch.FarMisses.Hits / static_cast<double>(Stops.size());
    S.Beside.Misses +=
        Switch.FarMisses.Misses / static_cast<double>(Stops.size());
  }
  Stop *Dominant = find_if(
      Stops, [&](const Stop &S) { return getLikelihood(S) >= PeelThreshold; });
  if (Load.ProfileCount > 0 && Stops.size() > 1 && Dominant != Stops.end()) {
    Stop Peeled = *Dominant;
    Stops.erase(Dominant);
    addSequence(Peeled, sum(Stops), /*IsExhaustive=*/false);
  }
  addTree(Stops);

  // About half of the branches stay near whatever the size.
  Cost.addCode(TestBytes);
  if (Target.IsX86 && TestBytes > ShortBranchReach)
    Cost.addCode(LongBranchExtraBytes * NumTests *
                 (TestBytes - ShortBranchReach) / TestBytes / 2);
}

std::vector<Cluster> Lowering::addTo(Price &Cost, const Workload &Load,
                                     const TargetInfo &Target, Goal G) const {
  std::vector<Cluster> Clusters = findClusters(Ranges, Target, G);
  TreePricer(*this, Cost, Load, Target, G).add(Clusters);
  return Clusters;
}
