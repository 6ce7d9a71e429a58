//===- Intervals.cpp - Integer keys as points and intervals ---------------===//

#include "Explore/Intervals.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace perfectswitch;

void perfectswitch::setFields(Division &D, Machine &M,
                              ArrayRef<Variable> Variables) {
  Variable Next = 0;
  for (Variable V : Variables) {
    bool IsOfString = V >= FirstByteVariable;
    if (D.P.Fields.empty() || V != Next || V % 64 == 0)
      D.P.Fields.push_back(
          {D.Draft->get(
               IsOfString
                   ? M.W.Pool.getLoad(Type::getInt8Ty(D.P.Root->getContext()),
                                      *M.W.Key.Guess.String)
                   : M.W.Key.Guess.Integers[V / 64]),
           0, 0});
    D.P.Fields.back().Shift = (IsOfString ? 7 : 63) - V % 64;
    ++D.P.Fields.back().Width;
    Next = V + 1;
  }
  D.P.Width = std::max<unsigned>(PowerOf2Ceil(Variables.size()), 8);
  D.Sample = [Variables = Variables.vec()](const Partition &, const Label &L,
                                           uint32_t Noise) {
    uint64_t Key = !Noise      ? L.Low + (L.High - L.Low) / 2
                   : Noise % 2 ? L.High + 1 + Noise / 2 % 8
                               : L.Low - 1 - Noise / 2 % 8;
    KeySample Sample;
    for (auto [Position, V] : enumerate(Variables))
      if (Key >> (Variables.size() - 1 - Position) & 1)
        Sample.push_back(V);
    return Sample;
  };
}

/// Appends the intervals of the keys that begin with \p Prefix, which leaves
/// \p Variables open. Returns false once there are too many.
static bool listIntervals(Diagrams &Sets, Diagram At,
                          ArrayRef<Variable> Variables, uint64_t Prefix,
                          size_t Limit, std::vector<Label> &Labels) {
  if (isLeaf(At)) {
    uint64_t Low = Variables.size() == 64 ? 0 : Prefix << Variables.size();
    uint64_t High = Low | maskTrailingOnes<uint64_t>(Variables.size());
    if (!Labels.empty() && Labels.back().Edge == At)
      Labels.back().High = High;
    else
      Labels.push_back({Low, High, At, {}});
    return Labels.size() <= Limit;
  }
  return all_of(std::array{false, true}, [&](bool Bit) {
    return listIntervals(Sets, Sets.fix(At, Variables.front(), Bit),
                         Variables.drop_front(), 2 * Prefix + Bit, Limit,
                         Labels);
  });
}

std::unique_ptr<Division> perfectswitch::divideIntegers(Machine &M,
                                                        Outcomes &Found,
                                                        size_t MaxIntervals) {
  Diagrams &Sets = M.W.Sets;
  std::vector<Variable> Variables = Sets.getSupport(Found.Map);
  std::vector<Label> Labels;
  if (Variables.empty() || Variables.size() > 64 ||
      !listIntervals(Sets, Found.Map, Variables, 0, MaxIntervals, Labels))
    return nullptr;

  // The outcome of most keys is the default.
  MapVector<Diagram, double> Sizes;
  for (const Label &L : Labels)
    Sizes[L.Edge] += static_cast<double>(L.High - L.Low) + 1;
  Diagram Default = max_element(Sizes, less_second())->first;
  erase_if(Labels, [&](const Label &L) { return L.Edge == Default; });

  auto D = std::make_unique<Division>(M);
  setFields(*D, M, Variables);
  D->P.Labels = std::move(Labels);
  D->RestOutcome = Default;
  D->Rest = Sets.replace(Found.Map, [&](Diagram Leaf) {
    return Leaf == Default ? AllKeys : NoKeys;
  });
  return D;
}
