//===- PrefixFunction.cpp - Dividing keys by their first bytes ------------===//
//
// No stage has to be perfect: keys that share a bucket are a group of the next.
//
//===----------------------------------------------------------------------===//

#include "PerfectHash/PrefixFunction.h"
#include "PerfectHash/Program.h"
#include "PrefixGroups.h"
#include <algorithm>

using namespace perfecthash;
using namespace perfecthash::prefix;
using std::to_string;

template <class Range, class Fn>
static Table tabulate(const char *Name, const Range &Items, Fn ValueFor) {
  std::vector<uint64_t> Values;
  Values.reserve(Items.size());
  for (const auto &Item : Items)
    Values.push_back(ValueFor(Item));
  return Table::narrowest(Name, Values, 64);
}

static std::optional<Error> validate(const std::vector<std::string_view> &Keys,
                                     PrefixFunction::Traits Kind) {
  for (size_t Position = 0; Position != Keys.size(); ++Position) {
    std::string_view Text = Keys[Position];
    auto Fail = [&](const std::string &Why) {
      return Error{"the key at position " + to_string(Position) + " " + Why};
    };
    if (Text.empty() || Text.size() > MaxShortString)
      return Fail("does not have 1 to " + to_string(MaxShortString) + " bytes");
    if (Kind.IsTerminated && Text.find('\0') < Text.size() - 1)
      return Fail("has a NUL before its end");
    auto IsCapital = [](char C) { return C >= 'A' && C <= 'Z'; };
    if (Kind.IgnoreCase && std::any_of(Text.begin(), Text.end(), IsCapital))
      return Fail("has a capital letter, though case is ignored");
  }
  return std::nullopt;
}

class PrefixFunction::Builder {
public:
  Builder(PrefixFunction &F, const std::vector<std::string_view> &Texts);
  std::optional<Error> run(SearchOptions Options);

private:
  /// The keys in each bucket of a stage.
  using Buckets = std::vector<Group>;

  uint64_t digestOf(const Words &W) const {
    Evaluator E;
    return F.digest(E, {{{W[0], 64}, {W[1], 64}, {W[2], 64}, {W[3], 64}}}).Bits;
  }
  uint64_t rootBucketOf(const Key &K) const {
    Evaluator E;
    return F.rootBucket(E, {digestOf(K.Bits), 64}).Bits;
  }

  std::optional<Error> linkKeys();
  Result<Buckets> addRoot(const SearchOptions &Options);
  void numberLeaves(const Buckets &OfRoot, bool Minimal);
  Exits route(Buckets Filled);
  void addStage();
  void storeMasks();
  void storeAnswers();
  std::optional<Error> verify() const;

  PrefixFunction &F;
  /// In the order of their text.
  std::vector<Key> Keys;
  bool IsNested = false;
  Group Leaves;
  bool BucketsAreLeaves = false;
  /// The groups of the next stage, from number 1 on.
  std::vector<Group> Pending;
  Random Rng;
};

PrefixFunction::Builder::Builder(PrefixFunction &F,
                                 const std::vector<std::string_view> &Texts)
    : F(F) {
  for (std::string_view Text : Texts) {
    Key &K = Keys.emplace_back(Key{Text, uint32_t(Keys.size())});
    for (size_t I = 0; I != Text.size(); ++I)
      K.Bits[I / 8] |= uint64_t(uint8_t(Text[I])) << (I % 8 * 8);
  }
  std::sort(Keys.begin(), Keys.end(), [](const Key &A, const Key &B) {
    int Order = A.Text.compare(B.Text);
    return Order ? Order < 0 : A.Position < B.Position;
  });
}

std::optional<Error> PrefixFunction::Builder::linkKeys() {
  for (size_t I = 1; I != Keys.size(); ++I) {
    const Key *Parent = &Keys[I - 1];
    if (Parent->Text == Keys[I].Text)
      return Error{"duplicate key at positions " + to_string(Parent->Position) +
                   " and " + to_string(Keys[I].Position)};
    while (Parent && !starts(*Parent, Keys[I]))
      Parent = Parent->Parent;
    Keys[I].Parent = Parent;
    IsNested |= Parent != nullptr;
  }
  return std::nullopt;
}

Result<PrefixFunction::Builder::Buckets>
PrefixFunction::Builder::addRoot(const SearchOptions &Options) {
  Group All;
  for (const Key &K : Keys)
    All.push_back(&K);
  dropCommonPrefixes(All);
  View V = viewOf(All);
  F.RootMasks = V.Masks;
  for (unsigned I = 0; I != MaxPrefixWords; ++I)
    if (V.Masks[I])
      F.RootBytes = 8 * I + (bitWidth(V.Masks[I]) + 7) / 8;

  std::vector<uint64_t> Digests;
  Digests.reserve(V.Distinct.size());
  for (const Words &W : V.Distinct)
    Digests.push_back(digestOf(W));
  std::sort(Digests.begin(), Digests.end());
  Digests.erase(std::unique(Digests.begin(), Digests.end()), Digests.end());
  Result<std::vector<Piece>> Pieces = partition(Digests, 64, Options);
  if (!Pieces)
    return Pieces.error();
  // If the method had to split the set, the next stage takes the other pieces.
  F.Root = Pieces->front().Hash;

  Buckets Filled(F.Root->numSlots());
  for (const Key *K : All)
    Filled[rootBucketOf(*K)].push_back(K);
  finishBuckets(Filled.data(), Filled.size(), All);
  return Filled;
}

void PrefixFunction::Builder::numberLeaves(const Buckets &OfRoot,
                                           bool Minimal) {
  for (size_t I = 0; I != Keys.size(); ++I)
    if (I + 1 == Keys.size() || Keys[I + 1].Parent != &Keys[I])
      Leaves.push_back(&Keys[I]);
  // Saving a load is worth some empty rows.
  size_t MostRows = Minimal ? Leaves.size() : 2 * Leaves.size() + 32;
  BucketsAreLeaves = OfRoot.size() <= MostRows &&
                     std::all_of(OfRoot.begin(), OfRoot.end(),
                                 [](const Group &G) { return G.size() == 1; });
  if (BucketsAreLeaves) {
    Leaves.clear();
    for (const Group &G : OfRoot)
      Leaves.push_back(G[0]);
  }
  for (size_t Number = 0; Number != Leaves.size(); ++Number)
    Keys[Leaves[Number] - Keys.data()].Leaf = Number;
  // The last key also stands in for empty buckets.
  if (BucketsAreLeaves)
    Keys.back().Leaf = rootBucketOf(Keys.back());
}

PrefixFunction::Exits PrefixFunction::Builder::route(Buckets Filled) {
  Pending.clear();
  Table ToLeaves = tabulate("leaves", Filled, [](const Group &G) {
    return G.size() == 1 ? G[0]->Leaf : 0;
  });
  Table ToGroups = tabulate("groups", Filled, [&](const Group &G) -> size_t {
    if (G.size() < 2)
      return 0;
    Pending.push_back(G);
    return Pending.size();
  });
  return {ToLeaves, ToGroups};
}

void PrefixFunction::Builder::addStage() {
  std::vector<GroupHash> Hashes(1);
  for (const Group &G : Pending)
    Hashes.push_back(findHash(viewOf(G), Rng));
  size_t NumBuckets = 0;
  unsigned MostBits = 0;
  for (const GroupHash &H : Hashes) {
    NumBuckets += size_t(1) << H.Bits;
    MostBits = std::max(MostBits, H.Bits);
  }

  Stage &S = F.Stages.emplace_back();
  // Ranges of one size save two loads.
  if (Hashes.size() << MostBits <= 2 * NumBuckets + 64) {
    S.CommonBits = MostBits;
    for (GroupHash &H : Hashes)
      H.Bits = MostBits;
  }
  for (unsigned I = 0; I != MaxPrefixWords; ++I) {
    auto Multiplier = [I](const GroupHash &H) { return H.Multipliers[I]; };
    if (std::any_of(Hashes.begin(), Hashes.end(), Multiplier))
      S.Multipliers[I] = tabulate("multipliers", Hashes, Multiplier);
  }
  S.Shifts = tabulate("shifts", Hashes,
                      [](const GroupHash &H) { return 64 - H.Bits; });
  NumBuckets = 0;
  S.FirstBuckets = tabulate("firsts", Hashes, [&](const GroupHash &H) {
    return std::exchange(NumBuckets, NumBuckets + (size_t(1) << H.Bits));
  });

  Buckets Filled(NumBuckets);
  for (size_t Number = 1; Number != Hashes.size(); ++Number) {
    const GroupHash &H = Hashes[Number];
    Group *Range = &Filled[S.FirstBuckets[Number]];
    for (const Key *K : Pending[Number - 1])
      Range[H(K->Bits)].push_back(K);
    finishBuckets(Range, size_t(1) << H.Bits, Pending[Number - 1]);
  }
  S.Next = route(std::move(Filled));
}

void PrefixFunction::Builder::storeMasks() {
  // A large set shares its masks, for one more load.
  F.HasMasksByLength = Leaves.size() > 64;
  std::vector<size_t> Lengths;
  for (size_t I = 0;
       I != (F.HasMasksByLength ? F.MaxLength + 1 : Leaves.size()); ++I)
    Lengths.push_back(F.HasMasksByLength ? I : Leaves[I]->Text.size());
  for (unsigned I = 0; I != F.numWords(); ++I) {
    auto IsPartial = [&](const Key *K) {
      return maskOf(K->Text.size(), I) != maskOf(F.MaxLength, I);
    };
    if (std::any_of(Leaves.begin(), Leaves.end(), IsPartial))
      F.Masks[I] = tabulate("masks", Lengths,
                            [I](size_t Length) { return maskOf(Length, I); });
  }
}

void PrefixFunction::Builder::storeAnswers() {
  std::vector<uint64_t> Answers(F.MaxLength, F.NumSlots), Rows;
  Answers.push_back(0);
  for (const Key *Leaf : Leaves) {
    size_t Number = Rows.size(), Length = Leaf->Text.size();
    // As a stand-in for an empty bucket, a leaf never matches in full.
    if (!Leaf->Parent) {
      Rows.push_back(F.MaxLength - Length);
      continue;
    }
    size_t Row = Rows.emplace_back(Answers.size());
    Answers.resize(Row + Length + 1);
    const Key *K = Leaf->Parent;
    for (size_t Count = Length; Count-- != 0;) {
      if (K && K->Text.size() > Count)
        K = K->Parent;
      Answers[Row + Count] = K ? F.slotOf(K->Position) - Number : F.NumSlots;
    }
  }
  F.Answers = Table::narrowest("answers", Answers, 64);
  F.Rows = Table::narrowest("rows", Rows, 64);
}

std::optional<Error> PrefixFunction::Builder::verify() const {
  for (const Key &K : Keys) {
    // With its terminator, a key's text may be the next key.
    const Key *Next = &K == &Keys.back() ? &K : &K + 1;
    bool IsHidden = !F.ChecksLength && Next->Parent == &K &&
                    Next->Text.size() == K.Text.size() + 1 &&
                    Next->Text.back() == '\0';
    StringEvaluator E(K.Text.data());
    if (F.probe(E, {K.Text.size(), 64}).Index.Bits !=
        F.slotOf(IsHidden ? Next->Position : K.Position))
      return Error{"the function misses the key at position " +
                   to_string(K.Position)};
  }
  return std::nullopt;
}

std::optional<Error> PrefixFunction::Builder::run(SearchOptions Options) {
  if (std::optional<Error> Repeated = linkKeys())
    return Repeated;
  // The table of leaves makes any root minimal.
  bool Minimal = std::exchange(Options.Minimal, false);
  Options.NeedsSlots = true;
  Result<Buckets> OfRoot = addRoot(Options);
  if (!OfRoot)
    return OfRoot.error();
  numberLeaves(*OfRoot, Minimal);
  if (!BucketsAreLeaves)
    F.AfterRoot = route(std::move(*OfRoot));
  while (!Pending.empty()) {
    if (F.numStages() == MaxStages)
      return Error{"the keys need more than " + to_string(MaxStages) +
                   " stages"};
    addStage();
  }

  F.NumSlots = Leaves.size();
  F.Slots.resize(Keys.size());
  for (const Key &K : Keys)
    F.Slots[K.Position] = Leaves[K.Leaf] == &K ? K.Leaf : F.NumSlots++;
  for (unsigned I = 0; I != F.numWords(); ++I)
    F.LeafWords[I] =
        tabulate("words", Leaves, [I](const Key *K) { return K->Bits[I]; });
  F.Lengths =
      tabulate("lengths", Leaves, [](const Key *K) { return K->Text.size(); });
  if (IsNested)
    storeAnswers();
  else
    storeMasks();
  return verify();
}

Result<PrefixFunction>
PrefixFunction::build(const std::vector<std::string_view> &Keys,
                      const SearchOptions &Options, Traits Kind) {
  if (std::optional<Error> Invalid = validate(Keys, Kind))
    return *Invalid;
  uint64_t Lengths = 0;
  bool ChecksLength = false;
  for (std::string_view Text : Keys) {
    Lengths |= uint64_t(1) << Text.size();
    if (Text.back() != '\0')
      continue;
    if (Kind.IsTerminated)
      Lengths |= uint64_t(1) << (Text.size() - 1);
    else
      ChecksLength = true;
  }
  PrefixFunction F(PrefixReader(Lengths, chooseFolding(Keys, Kind.IgnoreCase)));
  F.MaxLength = bitWidth(Lengths >> 1);
  F.ChecksLength = ChecksLength;
  if (Keys.empty())
    return F;
  if (std::optional<Error> Failure = Builder(F, Keys).run(Options))
    return *Failure;
  return F;
}

size_t PrefixFunction::tableBytes() const {
  Program P;
  return P.bytesReadFor({probe(P, P.input(64)).Index});
}
