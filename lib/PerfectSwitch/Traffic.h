//===- Traffic.h - How much of the input takes a path -----------*- C++ -*-===//

#ifndef PERFECTSWITCH_TRAFFIC_H
#define PERFECTSWITCH_TRAFFIC_H

#include <algorithm>
#include <optional>

namespace perfectswitch {

/// Fractions of all hits and of all misses. They are kept apart because the
/// ratio of hits to misses is not known without a profile.
struct Traffic {
  double Hits = 0;
  double Misses = 0;

  /// The fraction of all inputs, if \p MissRate of them miss.
  double at(double MissRate) const {
    return Hits * (1 - MissRate) + Misses * MissRate;
  }

  Traffic operator+(Traffic Other) const {
    return {Hits + Other.Hits, Misses + Other.Misses};
  }
  Traffic operator-(Traffic Other) const {
    return {std::max(Hits - Other.Hits, 0.0),
            std::max(Misses - Other.Misses, 0.0)};
  }
  Traffic &operator+=(Traffic Other) { return *this = *this + Other; }
};

/// What is known about the inputs of a lookup.
struct Workload {
  /// Set by branch weights, or to 0 by an unreachable default.
  std::optional<double> MissRate;
  /// The sum of the branch weights; 0 without any.
  double ProfileCount = 0;
  bool IsUnpredictable = false;
  /// The keys repeat, and each is the result of the last lookup.
  bool FeedsItself = false;
  /// Many strings may have a length that no word has, and that the old code
  /// answers at once.
  bool HasStrangers = false;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_TRAFFIC_H
