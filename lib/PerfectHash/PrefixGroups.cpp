//===- PrefixGroups.cpp - Keys that a stage must tell apart ---------------===//

#include "PrefixGroups.h"

using namespace perfecthash;
using namespace perfecthash::prefix;

void prefix::dropCommonPrefixes(Group &G) {
  auto First = G.begin();
  while (*First != G.back() && starts(**First, *G.back()))
    ++First;
  G.erase(G.begin(), First);
}

View prefix::viewOf(const Group &G) {
  size_t Shortest = MaxShortString;
  for (const Key *K : G)
    Shortest = std::min(Shortest, K->Text.size());
  View V;
  for (const Key *K : G) {
    Words Seen;
    for (unsigned I = 0; I != MaxPrefixWords; ++I) {
      Seen[I] = K->Bits[I] & maskOf(Shortest, I);
      if (!V.Distinct.empty() && Seen[I] != V.Distinct[0][I])
        V.Masks[I] = maskOf(Shortest, I);
    }
    if (V.Distinct.empty() || Seen != V.Distinct.back())
      V.Distinct.push_back(Seen);
  }
  return V;
}

GroupHash prefix::findHash(const View &V, Random &Rng) {
  constexpr unsigned NumTrials = 32;
  unsigned LeastBits = log2Ceil(V.Distinct.size());
  unsigned MostBits = LeastBits + (LeastBits <= 6 ? 3 : 2);
  std::vector<uint8_t> LastTrial(size_t(1) << MostBits);
  GroupHash Best;
  size_t MostFilled = 0;
  uint8_t Trial = 0;
  for (unsigned Bits = LeastBits; Bits <= MostBits; ++Bits)
    for (unsigned Left = NumTrials; Left; --Left) {
      GroupHash H{{}, Bits};
      for (unsigned I = 0; I != MaxPrefixWords; ++I)
        if (V.Masks[I])
          H.Multipliers[I] = Rng.next() << (64 - bitWidth(V.Masks[I]));
      ++Trial;
      size_t Filled = 0;
      for (const Words &W : V.Distinct)
        Filled += std::exchange(LastTrial[H(W)], Trial) != Trial;
      if (Filled == V.Distinct.size())
        return H;
      if (Filled > MostFilled) {
        MostFilled = Filled;
        Best = H;
      }
    }
  return Best;
}

void prefix::finishBuckets(Group *Buckets, size_t Count, const Group &G) {
  for (size_t I = 0; I != Count; ++I) {
    if (Buckets[I].empty())
      Buckets[I] = {G.back()};
    dropCommonPrefixes(Buckets[I]);
  }
}
