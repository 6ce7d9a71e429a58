//===- Diagram.h - Functions of the key -------------------------*- C++ -*-===//
//
// All that the explorer knows is held in ordered decision diagrams over the
// bits of the key. A diagram whose leaves are None and All is a set of keys;
// any other is a value that depends on the key. Equal functions are one
// diagram, so paths that meet again are joined exactly, and nothing that one
// path learned can be mistaken for a fact of another.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_EXPLORE_DIAGRAM_H
#define PERFECTSWITCH_EXPLORE_DIAGRAM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>
#include <vector>

namespace perfectswitch {

/// A handle on a leaf, or on a node of some Diagrams.
using Diagram = uint32_t;
using KeySet = Diagram;
/// A bit of the key. Lower numbers are nearer the root.
using Variable = uint32_t;

constexpr Diagram makeLeaf(uint32_t Number) { return Number | 1U << 31; }
constexpr bool isLeaf(Diagram D) { return D >> 31; }
constexpr uint32_t getLeafNumber(Diagram D) { return D & ~(1U << 31); }

inline constexpr KeySet NoKeys = makeLeaf(0);
inline constexpr KeySet AllKeys = makeLeaf(1);
/// The value for keys that the code could not be followed for.
inline constexpr Diagram Stuck = makeLeaf(2);
inline constexpr uint32_t NumReservedLeaves = 3;

/// The variables that are true in some key, in ascending order.
using KeySample = llvm::SmallVector<Variable, 0>;

/// Keys whose bits at Variables are as Values says.
struct Cube {
  llvm::SmallVector<std::pair<Variable, bool>, 0> Bits;
};

class Diagrams {
public:
  using LeafFunction = llvm::function_ref<Diagram(llvm::ArrayRef<Diagram>)>;

  Diagrams();

  /// Every operation is paid for in steps. Once they pass the limit, all
  /// results are meaningless.
  uint64_t getSteps() const { return Steps; }
  void spend(uint64_t Count) { Steps += Count; }
  void setLimit(uint64_t NewLimit) { Limit = hasFailed() ? 0 : NewLimit; }
  bool hasFailed() const { return Steps > Limit; }

  /// Leaves come after all variables.
  Variable getVariable(Diagram D) const {
    return isLeaf(D) ? UINT32_MAX : Nodes[D].Tested;
  }
  /// \p D where \p V, which is not after its variable, has \p Value.
  Diagram fix(Diagram D, Variable V, bool Value) const {
    return getVariable(D) == V ? Nodes[D].Children[Value] : D;
  }
  /// \p V comes before the variables of both children.
  Diagram getNode(Variable V, Diagram IfClear, Diagram IfSet);
  KeySet getBit(Variable V) { return getNode(V, NoKeys, AllKeys); }

  Diagram choose(KeySet If, Diagram Then, Diagram Else) {
    std::optional<Diagram> Plain = chooseAtOnce(If, Then, Else);
    return Plain ? *Plain : chooseBySides(If, Then, Else);
  }
  KeySet intersect(KeySet A, KeySet B) { return choose(A, B, NoKeys); }
  KeySet unite(KeySet A, KeySet B) { return choose(A, AllKeys, B); }
  KeySet subtract(KeySet A, KeySet B) { return choose(B, NoKeys, A); }
  KeySet invert(KeySet A) { return choose(A, NoKeys, AllKeys); }
  bool contains(KeySet A, KeySet B) { return subtract(B, A) == NoKeys; }
  /// A simple set that has all of \p A and none of \p B, which are disjoint.
  KeySet separate(KeySet A, KeySet B);
  /// The keys that are in \p Set whatever the variables from \p First on are.
  KeySet forAll(KeySet Set, Variable First);

  /// Applies \p Function to the leaves that up to three \p Operands have for
  /// each key in \p Care. Other keys get any value.
  Diagram apply(llvm::ArrayRef<Diagram> Operands, KeySet Care,
                LeafFunction Function);
  /// Replaces each leaf, and each node from \p First on.
  Diagram replace(Diagram D, llvm::function_ref<Diagram(Diagram)> Function,
                  Variable First = UINT32_MAX);
  /// The distinct leaves that \p D has for the keys in \p Set.
  llvm::SmallVector<Diagram> getLeaves(Diagram D, KeySet Set = AllKeys);
  using Regions = llvm::SmallVector<std::pair<Diagram, KeySet>, 2>;
  /// Each leaf of \p D from \p FirstLeaf on, in order, and the keys that have
  /// it.
  Regions getRegions(Diagram D, Diagram FirstLeaf = NoKeys);
  /// The variables that \p D depends on, in order.
  std::vector<Variable> getSupport(Diagram D) const;
  /// A few large cubes that add up to \p Set; nothing if it takes more than
  /// \p MaxCubes.
  std::optional<std::vector<Cube>> getCubes(KeySet Set, size_t MaxCubes);

  /// For each node, which of up to 64 \p Samples are in it, if it is a set.
  std::vector<uint64_t> evaluate(llvm::ArrayRef<KeySample> Samples) const;

private:
  struct Node {
    Variable Tested;
    Diagram Children[2];
    /// The first node that has this as its later child, or a leaf. Most nodes
    /// are links of a chain, and are found by this alone.
    Diagram FirstParent = NoKeys;

    bool is(Variable V, Diagram IfClear, Diagram IfSet) const {
      return Tested == V && Children[0] == IfClear && Children[1] == IfSet;
    }
  };
  struct Computed {
    Diagram If = Stuck, Then = 0, Else = 0, Result = 0;

    bool is(Diagram A, Diagram B, Diagram C) const {
      return If == A && Then == B && Else == C;
    }
  };
  class Application;

  static std::optional<Diagram> chooseAtOnce(KeySet If, Diagram Then,
                                             Diagram Else) {
    if (If == AllKeys || Then == Else)
      return Then;
    if (isLeaf(If))
      return Else;
    if ((Then == AllKeys || Then == If) && (Else == NoKeys || Else == If))
      return If;
    return std::nullopt;
  }
  Diagram chooseBySides(KeySet If, Diagram Then, Diagram Else);

  Diagram &findCell(Variable V, Diagram IfClear, Diagram IfSet);
  void grow();
  Computed &getCacheCell(Diagram If, Diagram Then, Diagram Else);
  Regions findRegions(Diagram D, Diagram FirstLeaf,
                      llvm::DenseMap<Diagram, Regions> &Found);
  KeySet cover(KeySet Lower, KeySet Upper, Cube &Path, std::vector<Cube> &Cubes,
               size_t MaxCubes);

  std::vector<Node> Nodes;
  /// An open-addressed index of the nodes that are no first parent. Leaves mark
  /// the empty cells.
  std::vector<Diagram> Unique;
  size_t NumIndexed = 0;
  /// A result may be forgotten, and is then computed again. choose() has no
  /// use for a leaf as its condition, so other operations are tagged with one.
  std::vector<Computed> Cache;
  uint64_t Steps = 0;
  uint64_t Limit = UINT64_MAX;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_DIAGRAM_H
