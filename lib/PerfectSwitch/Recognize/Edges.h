//===- Edges.h - Where each key of a switch goes ----------------*- C++ -*-===//

#ifndef PERFECTSWITCH_RECOGNIZE_EDGES_H
#define PERFECTSWITCH_RECOGNIZE_EDGES_H

#include "Traffic.h"
#include <cstdint>
#include <vector>

namespace llvm {
class BasicBlock;
class SwitchInst;
} // namespace llvm

namespace perfectswitch {

struct Edge {
  llvm::BasicBlock *From;
  llvm::BasicBlock *To;
};

/// A switch together with the further tests of its value that its default
/// makes.
struct SwitchEdges {
  struct Label {
    uint64_t Key;
    /// A position in Edges.
    unsigned Edge;
    /// Its own hits, and the misses that lie beside it.
    Traffic Flow;
  };

  llvm::SwitchInst *Switch;
  unsigned Width;
  /// In unsigned order. None takes the default's edge.
  std::vector<Label> Labels;
  /// Distinct. The first is the default's.
  std::vector<Edge> Edges;
  bool IsDefaultReachable;
  Workload Load;
};

/// The condition of \p SI has at most 64 bits.
SwitchEdges collectEdges(llvm::SwitchInst &SI);

} // namespace perfectswitch

#endif // PERFECTSWITCH_RECOGNIZE_EDGES_H
