//===- Outcomes.h - What is to happen for each key --------------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_OUTCOMES_H
#define PERFECTSWITCH_EXPLORE_OUTCOMES_H

#include "Describe/Partition.h"
#include "Explore/Drafter.h"

namespace perfectswitch {

/// Numbers sequences as leaves, each made by adding an item to a shorter one.
class Sequences {
public:
  static constexpr Diagram Empty = makeLeaf(NumReservedLeaves);

  Diagram append(Diagram Sequence, uint32_t Item) {
    auto [Known, IsNew] = Numbers.try_emplace({Sequence, Item}, Links.size());
    if (IsNew)
      Links.emplace_back(Sequence, Item);
    return Empty + 1 + Known->second;
  }
  llvm::SmallVector<uint32_t> getItems(Diagram Sequence) const {
    llvm::SmallVector<uint32_t> Items;
    for (; Sequence != Empty; Sequence = Links[Sequence - Empty - 1].first)
      Items.push_back(Links[Sequence - Empty - 1].second);
    std::reverse(Items.begin(), Items.end());
    return Items;
  }

private:
  std::vector<std::pair<Diagram, uint32_t>> Links;
  llvm::DenseMap<std::pair<Diagram, uint32_t>, uint32_t> Numbers;
};

/// The sets of keys that a lookup tells apart are guessed from the shape of
/// Map. Each set is then asked for by what the lookup will really accept, so a
/// wrong guess costs only speed.
class Outcomes {
public:
  virtual ~Outcomes() = default;

  /// An outcome that is right for all of \p Keys.
  virtual Diagram getCommon(KeySet Keys) = 0;

  /// The best outcome of each key.
  Diagram Map = Sequences::Empty;
  /// Whether the key alone decides every path, so that the old code must read
  /// what tells two outcomes apart.
  bool IsExact = false;
};

/// A partition in the making, whose labels have outcomes in place of edges.
struct Division {
  Partition P;
  /// The keys that have no label, and their outcome.
  KeySet Rest = NoKeys;
  Diagram RestOutcome = Sequences::Empty;
  /// A key of a label or, given some nonzero noise, one near it.
  std::function<KeySample(const Partition &, const Label &, uint32_t)> Sample;
  std::unique_ptr<Drafter> Draft;

  /// Gives each outcome an edge, from \p MakeEdge.
  void connect(llvm::function_ref<Edge(Diagram)> MakeEdge) {
    llvm::DenseMap<Diagram, unsigned> EdgeOf;
    auto GetEdge = [&](Diagram Outcome) {
      auto [Known, IsNew] = EdgeOf.try_emplace(Outcome, P.Edges.size());
      if (IsNew)
        P.Edges.push_back(MakeEdge(Outcome));
      return Known->second;
    };
    GetEdge(RestOutcome);
    for (Label &L : P.Labels)
      L.Edge = GetEdge(L.Edge);
    normalizeTraffic(P);
  }

  explicit Division(Machine &M) : Draft(std::make_unique<Drafter>(M, P)) {}
  Division(const Division &) = delete;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_OUTCOMES_H
