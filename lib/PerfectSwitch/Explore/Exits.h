//===- Exits.h - Where each key rejoins the old code ------------*- C++ -*-===//
//
// The old code stays in place, so any point on a key's own path is a right
// place to carry on from. The choice is about speed alone: as late as the key
// is deciding things, and no later.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_EXPLORE_EXITS_H
#define PERFECTSWITCH_EXPLORE_EXITS_H

#include "Explore/Liveness.h"
#include "Explore/Outcomes.h"
#include "Explore/Reads.h"

namespace perfectswitch {

/// An outcome is the number of a place, then the terms that are needed there.
/// The empty one is to run all of the old code.
class Exits : public Outcomes {
public:
  explicit Exits(Machine &M);

  Diagram getCommon(KeySet Keys) override;
  Edge makeEdge(Diagram Outcome, Drafter &Draft);
  /// How many of the machine's visits come before \p Outcome, or end in it.
  unsigned countSkipped(Diagram Outcome) const;
  /// Whether the key decides anything in or after a visit.
  bool isInSearch(unsigned VisitId) const { return InSearch[VisitId]; }

private:
  struct Place {
    unsigned VisitId;
    llvm::Instruction *Before;
    KeySet Keys;
    std::optional<llvm::SmallVector<llvm::Instruction *, 2>> Live = {};
  };

  void findPlaces();
  Diagram getOutcomes(unsigned PlaceId, KeySet Keys);
  TermId toTerm(Diagram D, unsigned Depth = 0);
  bool canCarry(TermId T);

  Machine &M;
  Diagrams &Sets;
  Reads Safety;
  Liveness Live;
  Sequences Tuples;
  std::vector<bool> InSearch;
  /// In order of preference. Those from FirstInside on repeat some tests.
  std::vector<Place> Places;
  size_t FirstInside = 0;
  llvm::DenseMap<TermId, bool> Carriable;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_EXITS_H
