//===- Chm.cpp - Labelling an acyclic graph -------------------------------===//

#include "Request.h"

using namespace perfecthash;

// A vertex is the sum of its edges, each packed as its other end, its number
// and a 1. With one edge left the sum is that edge, so no adjacency lists are
// needed.
constexpr unsigned DegreeBits = 11, EdgeBits = 26;
static_assert(MaxKeys < 1 << EdgeBits &&
                  MaxKeys * 26 / 10 + 2 < 1 << (64 - EdgeBits - DegreeBits),
              "an edge does not fit in a vertex");

static uint64_t pack(uint64_t Neighbour, uint64_t Edge) {
  return (Neighbour << EdgeBits | Edge) << DegreeBits | 1;
}
static uint32_t degreeOf(uint64_t Vertex) {
  return Vertex & lowMask(DegreeBits);
}
static uint32_t edgeOf(uint64_t Vertex) {
  return Vertex >> DegreeBits & lowMask(EdgeBits);
}
static uint32_t neighbourOf(uint64_t Vertex) {
  return Vertex >> (DegreeBits + EdgeBits);
}

/// Returns false if a degree is about to overflow.
static bool buildGraph(const Chm F, const Request &R,
                       std::vector<uint64_t> &Graph) {
  Graph.assign(2 * size_t(F.HalfSize), 0);
  return F.specialize(R.Width, [&, Vertices = Graph.data()](auto Width) {
    Evaluator E;
    uint64_t Edge = 0, AnyBit = 0;
    for (uint64_t Key : R.Keys) {
      Evaluator::Value X = F.Input(E, {Key, Width});
      uint64_t Left = F.left(E, X).Bits, Right = F.right(E, X).Bits;
      AnyBit |= Vertices[Left] += pack(Right, Edge);
      AnyBit |= Vertices[Right] += pack(Left, Edge++);
    }
    return degreeOf(AnyBit) < 1 << (DegreeBits - 1);
  });
}

/// Removes leaves until none is left, and returns them in that order. Each
/// keeps its last edge. The loops have no branch that depends on the graph.
static std::vector<uint32_t> peel(std::vector<uint64_t> &Graph) {
  std::vector<uint32_t> Queue(Graph.size() + 1);
  size_t Tail = 0;
  for (uint32_t V = 0; V != Graph.size(); ++V) {
    Queue[Tail] = V;
    Tail += degreeOf(Graph[V]) == 1;
  }

  size_t NumPeeled = 0;
  for (size_t Head = 0; Head != Tail; ++Head) {
    uint32_t V = Queue[Head];
    // The leaf is 0 if its edge went with the other end, and then nothing below
    // has any effect.
    uint64_t Leaf = Graph[V], HasEdge = Leaf & 1;
    uint64_t Parent = Graph[neighbourOf(Leaf)] -=
        pack(V, edgeOf(Leaf)) * HasEdge;
    Queue[NumPeeled] = V;
    NumPeeled += HasEdge;
    Queue[Tail] = neighbourOf(Leaf);
    Tail += HasEdge & (degreeOf(Parent) == 1);
  }
  Queue.resize(NumPeeled);
  return Queue;
}

/// Replaces each vertex with its label. The roots are 0 already.
static void label(std::vector<uint64_t> &Graph,
                  const std::vector<uint32_t> &Leaves) {
  uint64_t NumEdges = Leaves.size();
  for (auto V = Leaves.rbegin(); V != Leaves.rend(); ++V) {
    uint64_t Edge = edgeOf(Graph[*V]), Other = Graph[neighbourOf(Graph[*V])];
    Graph[*V] = Edge - Other + (Edge < Other) * NumEdges;
  }
}

std::vector<Chm> Chm::search(const Request &R) {
  if (R.wantsSmallest())
    return {};
  Chm F;
  F.Input = R.hashInput();
  F.NumSlots = R.size();
  // With c vertices a key the graph is acyclic with probability
  // sqrt(1 - 4 / c^2): 0.29 for 2.09, and 0.64 for 2.6.
  F.HalfSize = uint64_t(R.size()) * (R.Quick ? 260 : 209) / 200 + 1;

  Random Rng;
  std::vector<uint64_t> Graph;
  // Hashing a progression without the premix tends to close cycles.
  unsigned PlainAttempts = R.size() <= 256 ? 16 : 0;
  for (unsigned Attempt = 0; Attempt != PlainAttempts + 64; ++Attempt) {
    F.Input.Premix = Attempt < PlainAttempts ? 0 : Rng.nextOdd();
    F.LeftMultiplier = Rng.nextOdd();
    F.RightMultiplier = Rng.nextOdd();
    if (!buildGraph(F, R, Graph))
      continue;
    std::vector<uint32_t> Leaves = peel(Graph);
    if (Leaves.size() != R.size())
      continue;
    label(Graph, Leaves);
    F.Labels = Table::copyOf("labels", Graph,
                             Table::Format::narrowest({R.size() - 1}, 64));
    F.Keys = R.keyTable(R.Keys);
    return {std::move(F)};
  }
  return {};
}
