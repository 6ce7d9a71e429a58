//===- Chm.cpp - Labelling an acyclic graph -------------------------------===//

#include "Request.h"

using namespace perfecthash;

namespace {

/// Of a vertex with one edge left, the xors are that edge and its other end,
/// so the graph needs no adjacency lists.
struct Vertex {
  uint32_t Degree;
  uint32_t EdgeXor;
  uint32_t NeighbourXor;

  void toggle(uint32_t Edge, uint32_t Neighbour) {
    EdgeXor ^= Edge;
    NeighbourXor ^= Neighbour;
  }
};

} // namespace

static void buildGraph(const Chm &F, const Request &R,
                       std::vector<Vertex> &Graph) {
  Evaluator E;
  Graph.assign(2 * size_t(F.HalfSize), {});
  for (uint32_t Edge = 0; Edge != R.size(); ++Edge) {
    Evaluator::Value X = F.Input(E, R.key(Edge));
    uint32_t Left = F.left(E, X).Bits, Right = F.right(E, X).Bits;
    ++Graph[Left].Degree;
    Graph[Left].toggle(Edge, Right);
    ++Graph[Right].Degree;
    Graph[Right].toggle(Edge, Left);
  }
}

/// Removes leaves until none is left, and returns them in that order. Each
/// keeps its last edge. The loops have no branch that depends on the graph.
static std::vector<uint32_t> peel(std::vector<Vertex> &Graph) {
  std::vector<uint32_t> Queue(Graph.size() + 1);
  size_t Tail = 0;
  for (uint32_t V = 0; V != Graph.size(); ++V) {
    Queue[Tail] = V;
    Tail += Graph[V].Degree == 1;
  }

  size_t NumPeeled = 0;
  for (size_t Head = 0; Head != Tail; ++Head) {
    uint32_t V = Queue[Head];
    // The degree is 0 if the edge went with its other end. Both xors are then
    // 0 too, and nothing below has any effect.
    Vertex Leaf = Graph[V];
    Vertex &Parent = Graph[Leaf.NeighbourXor];
    Parent.Degree -= Leaf.Degree;
    Parent.toggle(Leaf.EdgeXor, V * Leaf.Degree);
    Queue[NumPeeled] = V;
    NumPeeled += Leaf.Degree;
    Queue[Tail] = Leaf.NeighbourXor;
    Tail += Leaf.Degree & (Parent.Degree == 1);
  }
  Queue.resize(NumPeeled);
  return Queue;
}

std::vector<Chm> Chm::search(const Request &R) {
  Chm F;
  F.Input = R.hashInput();
  F.NumSlots = R.size();
  // With c vertices a key the graph is acyclic with probability
  // sqrt(1 - 4 / c^2): 0.29 for 2.09, and 0.6 for 2.5.
  F.HalfSize = uint64_t(R.size()) * (R.Quick ? 250 : 209) / 200 + 1;

  Random Rng;
  std::vector<Vertex> Graph;
  // Hashing a progression without the premix tends to close cycles.
  unsigned PlainAttempts = R.size() <= 256 ? 16 : 0;
  for (unsigned Attempt = 0; Attempt != PlainAttempts + 64; ++Attempt) {
    F.Input.Premix = Attempt < PlainAttempts ? 0 : Rng.nextOdd();
    F.LeftMultiplier = Rng.nextOdd();
    F.RightMultiplier = Rng.nextOdd();
    buildGraph(F, R, Graph);
    std::vector<uint32_t> Leaves = peel(Graph);
    if (Leaves.size() != R.size())
      continue;

    std::vector<uint64_t> Labels(Graph.size());
    for (auto V = Leaves.rbegin(); V != Leaves.rend(); ++V) {
      uint64_t Edge = Graph[*V].EdgeXor, Other = Labels[Graph[*V].NeighbourXor];
      Labels[*V] = Edge - Other + (Edge < Other ? R.size() : 0);
    }
    F.Labels = Table::narrowest("labels", Labels, 32);
    F.Keys = R.keyTable(R.Keys);
    return {std::move(F)};
  }
  return {};
}
