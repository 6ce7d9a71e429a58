//===- Price.h - Expected cycles and bytes ----------------------*- C++ -*-===//
//
// LLVM's lowering and our plans are priced by the same accountant, which is
// told what runs and how the traffic divides at each branch.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_PLAN_PRICE_H
#define PERFECTSWITCH_PLAN_PRICE_H

#include "Plan/ProgramCost.h"
#include "Traffic.h"
#include "llvm/ADT/SmallVector.h"

namespace perfectswitch {

enum class Goal : uint8_t { Speed, Size, MinSize };

class Price {
public:
  Price(const Workload &Load, const TargetInfo &Target);

  /// \p Through runs straight-line code.
  void addInstructions(Traffic Through, double Count);
  /// \p Through waits, as for a call.
  void addCycles(Traffic Through, double Count);
  /// A string whose length no word has runs \p Count instructions.
  void addForStrangers(double Count);
  /// \p Through leaves with a result that takes \p Latency cycles to arrive.
  void addResultLatency(Traffic Through, unsigned Latency);
  /// A conditional branch whose condition takes \p Latency cycles to arrive.
  void addBranch(Traffic OneWay, Traffic OtherWay, unsigned Latency);
  /// Likewise, but off a straight path instead of down a tree.
  void addGuard(Traffic Leaving, Traffic Staying, unsigned Latency);
  /// An indirect jump, with the traffic to each of its destinations.
  void addJump(llvm::ArrayRef<Traffic> Destinations, unsigned Latency);
  /// \p Through reads from a table of \p Size bytes.
  void addTable(Traffic Through, size_t Size);
  void addCode(size_t Size) { CodeBytes += Size; }

  /// The weighted geometric mean over the kinds of input.
  double cycles() const;
  size_t bytes() const { return CodeBytes + TableBytes; }
  size_t tableBytes() const { return TableBytes; }

  /// What to minimize for \p G.
  double score(Goal G) const;
  /// Whether this is to be preferred to \p Other.
  bool beats(const Price &Other, Goal G) const;
  /// The least score for speed that code this fast could have.
  double speedScoreAtNoSize() const;
  /// The speed relative to \p Other on the kind of input where it is worst.
  double worstSpeedup(const Price &Other) const;

private:
  enum class Order : uint8_t { Random, Skewed, Predictable };

  /// A kind of input, and the mean cycles that one such input costs.
  struct Stream {
    double MissRate;
    Order Keys;
    double Weight;
    /// Spent on branches and on waiting.
    double Cycles = 0;
    /// Spent on issuing other instructions.
    double IssueCycles = 0;
    /// How much of the hash earlier mispredictions have already waited for.
    double Waited = 0;

    double getTotal() const;
  };

  struct Transfer;
  void addTransfer(llvm::ArrayRef<Traffic> Ways, const Transfer &Kind,
                   unsigned Latency);

  const TargetInfo *Target;
  llvm::SmallVector<Stream, 5> Streams;
  double ExposedLatency;
  /// Unset if that is no kind of input.
  std::optional<double> StrangerCycles;
  size_t CodeBytes = 0;
  size_t TableBytes = 0;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_PRICE_H
