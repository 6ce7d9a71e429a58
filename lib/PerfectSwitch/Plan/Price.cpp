//===- Price.cpp - Expected cycles and bytes ------------------------------===//
//
// `tools/dev bench calibration` measures the constants, and
// docs/cost-model.md explains them.
//
//===----------------------------------------------------------------------===//

#include "Plan/Price.h"
#include <cmath>

using namespace llvm;
using namespace perfectswitch;

/// What one kind of control transfer costs.
struct Price::Transfer {
  double PredictedCycles;
  /// What a misprediction costs beyond the scheduling model's pipeline depth,
  /// as fetch starts again with empty queues.
  double RefillCycles;
  /// The part of its mispredictions that remain if a few keys are much more
  /// common than the rest. Their paths through a tree are learnt branch by
  /// branch, but a jump has to guess among them.
  double LeftBySkew;
};

/// The destinations of one jump that a predictor can keep apart.
static constexpr double PredictorTargets = 768;
/// Out-of-order execution hides most of the wait for a result.
static constexpr double UsualExposedLatency = 0.02;
/// A table competes with the rest of the program for a first-level cache of
/// this size. Misses overlap, so each costs less than the next level's latency.
static constexpr double CacheBytes = 32 * 1024;
static constexpr double CacheMissCycles = 4;
/// The least work around a switch: a call and a return, or a loop's step. It
/// keeps a fraction of a cycle from counting as a large factor.
static constexpr double SurroundingCycles = 4;

/// Those taken branches leave issue slots empty. Instructions that fit in them
/// cost only this part of a slot.
static constexpr double SpareSlotPrice = 0.25;
/// The least code around a switch, for the same reason.
static constexpr double SurroundingBytes = 256;
/// Code that is twice as large must be 5% faster to be worth its cache lines.
static constexpr double SizeExponent = 0.07;
/// The model cannot tell times this close apart.
static constexpr double TimeResolution = 0.03;

Price::Price(const Workload &Load, const TargetInfo &Target)
    : Target(&Target),
      ExposedLatency(Load.FeedsItself ? 1 : UsualExposedLatency) {
  if (Load.HasStrangers)
    StrangerCycles = 0;
  if (Load.ProfileCount > 0) {
    Streams = {{Load.MissRate.value_or(0), Order::Random, 4}};
  } else if (!Load.FeedsItself || Load.IsUnpredictable) {
    Streams = {{0, Order::Random, 1}, {0, Order::Skewed, 1}};
    if (!Load.MissRate)
      Streams.append({{0.5, Order::Random, 1}, {1, Order::Random, 1}});
  }
  // Weights say how often a case comes, not in which order.
  if (!Load.IsUnpredictable)
    Streams.push_back({Load.MissRate.value_or(0), Order::Predictable, 2});
}

void Price::addInstructions(Traffic Through, double Count) {
  for (Stream &S : Streams)
    S.IssueCycles += Through.at(S.MissRate) * Count / Target->IssueWidth;
}

void Price::addCycles(Traffic Through, double Count) {
  for (Stream &S : Streams)
    S.Cycles += Through.at(S.MissRate) * Count;
}

void Price::addForStrangers(double Count) {
  if (StrangerCycles)
    *StrangerCycles += Count / Target->IssueWidth;
}

void Price::addResultLatency(Traffic Through, unsigned Latency) {
  for (Stream &S : Streams)
    S.Cycles += Through.at(S.MissRate) * Latency * ExposedLatency;
}

/// The chance-weighted count of wrong guesses on independent inputs. A
/// predictor follows recent history, so it does worse than always guessing the
/// likeliest way but better than guessing in proportion; take the middle.
static double getMispredictions(ArrayRef<Traffic> Ways, double MissRate) {
  double Total = 0, Largest = 0, Squares = 0;
  for (Traffic Way : Ways) {
    double Share = Way.at(MissRate);
    Total += Share;
    Largest = std::max(Largest, Share);
    Squares += Share * Share;
  }
  return Total > 0 ? Total - (Largest + Squares / Total) / 2 : 0;
}

void Price::addTransfer(ArrayRef<Traffic> Ways, const Transfer &Kind,
                        unsigned Latency) {
  Traffic Through;
  for (Traffic Way : Ways)
    Through += Way;
  for (Stream &S : Streams) {
    double Wrong = getMispredictions(Ways, S.MissRate);
    if (S.Keys == Order::Skewed)
      Wrong *= Kind.LeftBySkew;
    else if (S.Keys == Order::Predictable)
      Wrong *= std::max(1 - PredictorTargets / static_cast<double>(Ways.size()),
                        0.0);
    double Wait = std::max(Latency - S.Waited, 0.0);
    S.Cycles += Through.at(S.MissRate) * Kind.PredictedCycles +
                Wrong * (Target->MispredictPenalty + Kind.RefillCycles + Wait);
    S.Waited += Wrong * Wait;
  }
}

void Price::addBranch(Traffic OneWay, Traffic OtherWay, unsigned Latency) {
  // Half of a tree's branches are taken, which ends a fetch.
  static constexpr Transfer Branch{0.75, 6, 0.65};
  addTransfer({OneWay, OtherWay}, Branch, Latency);
}

void Price::addGuard(Traffic Leaving, Traffic Staying, unsigned Latency) {
  // It is laid out not to be taken.
  static constexpr Transfer Guard{0.25, 6, 1};
  addTransfer({Leaving, Staying}, Guard, Latency);
}

void Price::addJump(ArrayRef<Traffic> Destinations, unsigned Latency) {
  // It loads its address from a table, and is always taken.
  const Transfer Jump{2.5, 11.0 + Target->LoadLatency, 0.9};
  addTransfer(Destinations, Jump, Latency);
}

void Price::addTable(Traffic Through, size_t Size) {
  TableBytes += Size;
  double Uncached =
      static_cast<double>(Size) / (static_cast<double>(Size) + CacheBytes);
  for (Stream &S : Streams)
    if (S.Keys != Order::Predictable)
      S.Cycles += Through.at(S.MissRate) * Uncached * CacheMissCycles;
}

double Price::Stream::getTotal() const {
  double Spare = std::min(IssueCycles, SurroundingCycles);
  return SurroundingCycles + Cycles + IssueCycles -
         Spare * (1 - SpareSlotPrice);
}

double Price::cycles() const {
  double Logs = 0, Weights = 0;
  for (const Stream &S : Streams) {
    Logs += S.Weight * std::log(S.getTotal());
    Weights += S.Weight;
  }
  return std::exp(Logs / Weights) - SurroundingCycles;
}

double Price::score(Goal G) const {
  double Time = cycles() + SurroundingCycles;
  auto Size = static_cast<double>(bytes());
  switch (G) {
  case Goal::Speed:
    return Time * std::pow(Size + SurroundingBytes, SizeExponent);
  case Goal::Size:
    return Size * std::pow(Time, SizeExponent);
  case Goal::MinSize:
    return Size;
  }
  llvm_unreachable("unknown goal");
}

bool Price::beats(const Price &Other, Goal G) const {
  double Ratio =
      (cycles() + SurroundingCycles) / (Other.cycles() + SurroundingCycles);
  if (G == Goal::Speed && std::abs(Ratio - 1) < TimeResolution &&
      bytes() != Other.bytes())
    return bytes() < Other.bytes();
  return score(G) < Other.score(G);
}

double Price::speedScoreAtNoSize() const {
  return (cycles() + SurroundingCycles) *
         std::pow(SurroundingBytes, SizeExponent);
}

double Price::worstSpeedup(const Price &Other) const {
  double Worst = HUGE_VAL;
  for (auto [Ours, Theirs] : zip_equal(Streams, Other.Streams))
    Worst = std::min(Worst, Theirs.getTotal() / Ours.getTotal());
  if (StrangerCycles)
    Worst = std::min(Worst, (SurroundingCycles + *Other.StrangerCycles) /
                                (SurroundingCycles + *StrangerCycles));
  return Worst;
}
