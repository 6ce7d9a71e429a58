//===- Displacer.cpp - Displacing buckets by xor --------------------------===//

#include "Displacer.h"
#include <algorithm>

using namespace perfecthash;

/// Past this many keys the cells outgrow the cache, and are fetched ahead.
constexpr size_t CachedKeys = 1 << 16, Ahead = 24;

/// Entry [By][Byte] is Byte with each bit i moved to position i ^ By.
static constexpr auto XorPermutations = [] {
  std::array<std::array<uint8_t, 256>, 8> Permuted{};
  for (unsigned By = 0; By != 8; ++By)
    for (unsigned Byte = 0; Byte != 256; ++Byte)
      for (unsigned Bit = 0; Bit != 8; ++Bit)
        Permuted[By][Byte] |= (Byte >> Bit & 1) << (Bit ^ By);
  return Permuted;
}();

/// Fails on an overfull bucket, and on most twins: two keys with the same
/// bucket and the same home, which no displacement parts.
bool Displacer::group(const Jenkins &Formula) {
  // No store can alias a local copy, so its fields stay in registers.
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
  const Jenkins F = Formula;
  Cells.assign(size_t(1) << F.BucketBits, 0);
  return F.specialize(R.Width, [&, Cells = Cells.data(),
                                Links = Links.get()](auto Width) {
    Evaluator E;
    uint32_t NumLinks = 0;
    const uint64_t *Keys = R.Keys.data();
    auto GetWord = [&](size_t I) { return F.Input(E, {Keys[I], Width}); };
    size_t Count = R.size(),
           NumPrefetched = Count > CachedKeys ? Count - Ahead : 0;
    for (size_t I = 0; I != Count; ++I) {
      if (I < NumPrefetched)
        __builtin_prefetch(&Cells[F.bucket(E, GetWord(I + Ahead)).Bits]);
      Evaluator::Value X = GetWord(I);
      uint32_t &Cell = Cells[F.bucket(E, X).Bits];
      uint32_t Home = F.home(E, X).Bits, Earlier = Cell;
      if (Earlier == OneKey + Home || Earlier >= MaxBucketSize * OneKey)
        return false;
      Links[NumLinks] = {Home, Earlier};
      uint32_t Joins = Earlier != 0;
      Cell =
          (Earlier & -OneKey) + OneKey + (Home ^ ((Home ^ NumLinks) & -Joins));
      NumLinks += Joins;
    }
    return true;
  });
}

/// Lists the buckets whose cells are at least \p LeastCell, with no branch.
size_t Displacer::findPending(uint32_t LeastCell) {
  uint32_t *List = Pending.get();
  size_t Count = 0;
  uint32_t Bucket = 0;
  for (uint32_t Cell : Cells) {
    List[Count] = Bucket++;
    Count += Cell >= LeastCell;
  }
  return Count;
}

/// Looks at a group of slots at a time: a word of them for a lone key, a byte
/// of them for each of several.
template <class Group>
bool Displacer::placePending(size_t Count, size_t ProbesLeft) {
  constexpr unsigned GroupSize = 8 * sizeof(Group);
  constexpr bool AreAlone = GroupSize == 64;
  size_t LastFar = 64 * Free.size() - GroupSize;
  uint64_t *Words = Free.data();
  auto GroupOf = [&](uint32_t Slot) {
    return Group(Words[Slot / 64] >> (Slot % 64 & -GroupSize));
  };
  // Returns false if a twin has just taken the slot.
  auto Take = [&](uint32_t Slot) {
    uint64_t Bit = uint64_t(1) << Slot % 64;
    return !((Words[Slot / 64] ^= Bit) & Bit);
  };

  for (size_t Next = 0; Next != Count; ++Next) {
    if (!AreAlone && Next + Ahead < Count)
      __builtin_prefetch(&Links[Cells[Pending[Next + Ahead]] % OneKey]);
    uint32_t &Cell = Cells[Pending[Next]];
    uint32_t Others[MaxBucketSize], Rest = Cell;
    unsigned NumOthers = 0;
    for (; !AreAlone && Rest >= 2 * OneKey; Rest = Links[Rest % OneKey].Earlier)
      Others[NumOthers++] = Links[Rest % OneKey].Home;
    uint32_t First = Rest % OneKey;

    // Bit i of Fits is set if the first key may go to slot i of its group.
    Group Fits;
    uint32_t Far = 0;
    for (;; Far += GroupSize) {
      Fits = GroupOf(First ^ Far);
      for (unsigned I = 0; I != NumOthers; ++I)
        Fits &=
            XorPermutations[(Others[I] ^ First) % 8][GroupOf(Others[I] ^ Far)];
      if (Fits)
        break;
      if (Far == LastFar || !--ProbesLeft)
        return false;
    }

    uint32_t Displacement = Far + (trailingZeros(Fits) ^ First % GroupSize);
    Cell = Displacement;
    Take(First ^ Displacement);
    for (unsigned I = 0; I != NumOthers; ++I)
      if (!Take(Others[I] ^ Displacement))
        return false;
  }
  return true;
}

Table Displacer::makeBTable() const {
  uint32_t AnyBit = 0;
  for (uint32_t Displacement : Cells)
    AnyBit |= Displacement;
  return Table::copyOf("btable", Cells, Table::Format::narrowest({AnyBit}, 64));
}

bool Displacer::run(Jenkins &F, bool FullestFirst) {
  if (!group(F))
    return false;
  Free.assign(((size_t(1) << F.HomeBits) + 63) / 64, 0);
  std::fill_n(Free.begin(), F.NumSlots / 64, ~uint64_t(0));
  if (F.NumSlots % 64)
    Free[F.NumSlots / 64] = lowMask(F.NumSlots % 64);

  // Unsorted buckets are small, and fit at once unless the hash is poor.
  size_t Probes = 64 * R.size();
  size_t NumShared = findPending(2 * OneKey);
  if (FullestFirst)
    std::sort(&Pending[0], &Pending[NumShared],
              [&](uint32_t A, uint32_t B) { return Cells[A] > Cells[B]; });
  if (!placePending<uint8_t>(NumShared, FullestFirst ? Probes : Probes / 32) ||
      !placePending<uint64_t>(findPending(OneKey), Probes))
    return false;
  F.BTable = makeBTable();
  return true;
}
