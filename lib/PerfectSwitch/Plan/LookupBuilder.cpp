//===- LookupBuilder.cpp - Builds a Lookup --------------------------------===//

#include "Plan/Lookup.h"
#include "Plan/RowEncoder.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace perfectswitch;
using Operand = Lookup::Operand;

/// An action with this part of the hits gets a branch of its own, which is
/// cheaper than an indirect jump and easier to predict.
static constexpr double DominantShare = 0.6;
/// Stands for an outcome that cannot occur.
static constexpr unsigned None = ~0U;

namespace {
/// The outcome for each value of a small number.
struct Rows {
  Operand Row;
  std::vector<unsigned> Outcomes;
};

class LookupBuilder {
public:
  LookupBuilder(const SwitchModel &Model, ArrayRef<Case> Cases, Traffic Misses,
                const Finder &Hash, LookupStyle Style, const TargetInfo &Target)
      : Model(Model), Cases(Cases), Misses(Misses), Hash(Hash), Style(Style),
        Target(Target), Default(Model.DefaultOutcome.value_or(None)),
        Encoder(L.Code, Target.WordBits, Style.PacksBits), Probe(Hash.Found) {}

  std::optional<Lookup> build();

private:
  void findExits();
  void fillSlots();
  void addTest(Operand Condition, bool LeavesIf, unsigned Exit,
               Traffic Leaving);
  void steerBySlot();
  void steerByNumber();
  Lookup::Read read(unsigned ExitId, unsigned ColumnId);
  std::optional<Operand> readFromKey(unsigned ExitId, unsigned ColumnId);
  Operand getExactHit();

  unsigned getExit(unsigned OutcomeId) const {
    return ExitOfAction.lookup(Model.Outcomes[OutcomeId].Action);
  }
  Value *getValue(unsigned OutcomeId, unsigned ColumnId) const {
    return Model.Outcomes[OutcomeId].Values[ColumnId];
  }

  /// All but those beside the outermost keys, if such misses pass the hash.
  Traffic getMissesOnEmptySlots() const {
    return Hash.HitsEmptySlots
               ? Misses -
                     Traffic{0, (Cases.front().Flow + Cases.back().Flow).Misses}
               : Traffic();
  }

  const SwitchModel &Model;
  ArrayRef<Case> Cases;
  Traffic Misses;
  const Finder &Hash;
  LookupStyle Style;
  const TargetInfo &Target;
  unsigned Default;

  Lookup L;
  RowEncoder Encoder;
  perfecthash::Probe<Operand> Probe;

  DenseMap<unsigned, unsigned> ExitOfAction;
  /// The distinct outcomes of each exit.
  std::vector<SmallVector<unsigned, 1>> OutcomesOfExit;
  /// Exits before this one get a test each.
  unsigned NumTestedExits = 0;
  /// Whether a branch on Probe.Hit takes the misses away first, by exit 0.
  bool TestsForMiss = false;
  Rows BySlot;
  /// For Steering::Outcome, the number of each exit's first outcome.
  std::vector<unsigned> FirstNumber;
};
} // namespace

/// Orders the exits: the default's, a dominant one, then the rest.
void LookupBuilder::findExits() {
  DenseSet<unsigned> Listed;
  auto Add = [&](unsigned OutcomeId, Traffic Flow) {
    unsigned ActionId = Model.Outcomes[OutcomeId].Action;
    auto [Exit, IsNew] = ExitOfAction.try_emplace(ActionId, L.Exits.size());
    if (IsNew) {
      L.Exits.push_back({ActionId, {}, {}});
      OutcomesOfExit.emplace_back();
    }
    L.Exits[Exit->second].Flow += Flow;
    L.Flow += Flow;
    if (Listed.insert(OutcomeId).second)
      OutcomesOfExit[Exit->second].push_back(OutcomeId);
  };
  if (Default != None)
    Add(Default, Misses);
  for (const Case &C : Cases)
    Add(C.Outcome, {C.Flow.Hits, 0});

  if (Default != None) {
    NumTestedExits = 1;
    bool IsForMissesOnly = OutcomesOfExit.front().size() == 1;
    TestsForMiss = IsForMissesOnly &&
                   (!Hash.HitsEmptySlots || Style.By == Steering::Slot) &&
                   (Hash.Key || !L.Code.getConstant(Probe.Hit.Id));
  }
  auto Dominant =
      find_if(drop_begin(L.Exits, NumTestedExits), [&](const Lookup::Exit &E) {
        return E.Flow.Hits >= DominantShare * L.Flow.Hits;
      });
  if (Dominant != L.Exits.end()) {
    unsigned From = Dominant - L.Exits.begin(), To = NumTestedExits++;
    std::swap(ExitOfAction[L.Exits[From].Action],
              ExitOfAction[L.Exits[To].Action]);
    std::swap(L.Exits[From], L.Exits[To]);
    std::swap(OutcomesOfExit[From], OutcomesOfExit[To]);
  }
  // A test tells the last two apart, and the last of all needs none.
  if (L.Exits.size() <= NumTestedExits + 2)
    NumTestedExits = L.Exits.size() - 1;
}

void LookupBuilder::fillSlots() {
  if (!Hash.HitsEmptySlots && haveOneOutcome(Cases)) {
    BySlot = {L.Code.resize(Probe.Hit, 32),
              {TestsForMiss ? None : Default, Cases.front().Outcome}};
    return;
  }
  BySlot = {Probe.Slot,
            std::vector<unsigned>(Hash.NumSlots,
                                  Hash.HitsEmptySlots ? Default : None)};
  for (auto [C, Slot] : zip_equal(Cases, Hash.Slots))
    BySlot.Outcomes[Slot] = C.Outcome;
  if (Default != None && !TestsForMiss) {
    BySlot.Row = Probe.Index;
    BySlot.Outcomes.push_back(Default);
  }
}

void LookupBuilder::addTest(Operand Condition, bool LeavesIf, unsigned Exit,
                            Traffic Leaving) {
  Traffic Arriving = L.Tests.empty() ? L.Flow : L.Tests.back().Staying;
  L.Tests.push_back({Condition, LeavesIf, Exit, Leaving, Arriving - Leaving});
}

void LookupBuilder::steerBySlot() {
  // Every slot is listed, so that the back end makes one table of them. Those
  // that cannot occur go where the misses do, or anywhere.
  L.Selector = BySlot.Row;
  for (unsigned OutcomeId : BySlot.Outcomes)
    L.Choices.push_back({OutcomeId == None ? 0 : getExit(OutcomeId), {}});
  for (auto [C, Slot] : zip(Cases, Hash.Slots))
    L.Choices[Slot].Flow.Hits += C.Flow.Hits;
  if (auto Slot = find(BySlot.Outcomes, Default);
      Default != None && Slot != BySlot.Outcomes.end())
    L.Choices[Slot - BySlot.Outcomes.begin()].Flow =
        TestsForMiss ? getMissesOnEmptySlots() : Misses;
}

void LookupBuilder::steerByNumber() {
  unsigned FirstExit = TestsForMiss ? 1 : 0;
  bool ByOutcome = Style.By == Steering::Outcome;
  DenseMap<unsigned, unsigned> NumberOfOutcome;
  FirstNumber.assign(FirstExit + 1, 0);
  for (const auto &Outcomes : drop_begin(OutcomesOfExit, FirstExit)) {
    for (auto [Position, OutcomeId] : enumerate(Outcomes))
      NumberOfOutcome[OutcomeId] =
          FirstNumber.back() + (ByOutcome ? Position : 0);
    FirstNumber.push_back(FirstNumber.back() +
                          (ByOutcome ? Outcomes.size() : 1));
  }
  std::vector<Mapping> Numbers;
  for (auto [Slot, OutcomeId] : enumerate(BySlot.Outcomes))
    if (OutcomeId != None)
      Numbers.push_back({Slot, NumberOfOutcome[OutcomeId]});
  L.Selector = Encoder.encode(BySlot.Row, BySlot.Outcomes.size(),
                              std::move(Numbers), 32);

  for (unsigned Exit = FirstExit; Exit < NumTestedExits; ++Exit) {
    Operand Bound = L.Code.constant(FirstNumber[Exit + 1], 32);
    addTest(L.Code.less(L.Selector, Bound), true, Exit, L.Exits[Exit].Flow);
  }
  L.FirstChoice = FirstNumber[NumTestedExits];
  for (unsigned Exit = NumTestedExits; Exit != L.Exits.size(); ++Exit) {
    L.Choices.push_back({Exit, L.Exits[Exit].Flow});
    if (NumTestedExits + 1 != L.Exits.size())
      L.Choices.resize(FirstNumber[Exit + 1] - L.FirstChoice, {Exit, {}});
  }
}

Operand LookupBuilder::getExactHit() {
  if (!Hash.HitsEmptySlots)
    return Probe.Hit;
  std::vector<Mapping> IsKey;
  for (auto [Slot, OutcomeId] : enumerate(BySlot.Outcomes))
    IsKey.push_back({Slot, OutcomeId != Default});
  return Encoder.encode(BySlot.Row, BySlot.Outcomes.size(), std::move(IsKey),
                        1);
}

/// Computes a column from the key alone, if it is linear in that.
std::optional<Operand> LookupBuilder::readFromKey(unsigned ExitId,
                                                  unsigned ColumnId) {
  const Column &Col = Model.Actions[L.Exits[ExitId].Action].Columns[ColumnId];
  if (!Hash.Key)
    return std::nullopt;
  const DataLayout &DL = Model.getDataLayout();
  std::vector<Mapping> Entries;
  for (const Case &C : Cases)
    if (getExit(C.Outcome) == ExitId)
      if (const auto *Filling = cast<Constant>(getValue(C.Outcome, ColumnId));
          !isa<UndefValue>(Filling))
        Entries.push_back({C.Key, getStoredBits(*Filling, DL)});
  if (Entries.empty())
    return std::nullopt;

  bool NeedsSelect = Default != None && getExit(Default) == ExitId &&
                     !Col.HasOpaqueDefault &&
                     !isa<UndefValue>(getValue(Default, ColumnId));
  // Telling the holes from the keys would take a table of its own.
  if (NeedsSelect && Hash.HitsEmptySlots &&
      all_equal(map_range(Entries, [](Mapping M) { return M.To; })))
    return std::nullopt;
  unsigned Width = getStoredWidth(*Col.Place.Filling, DL);
  std::optional<Operand> OnHit =
      Encoder.encodeLinear(*Hash.Key, Entries, Width);
  if (!OnHit || !NeedsSelect)
    return OnHit;
  Operand Hit = getExactHit();
  Operand OnMiss = L.Code.constant(
      getStoredBits(*cast<Constant>(getValue(Default, ColumnId)), DL), Width);
  return L.Code.select(Hit, *OnHit, OnMiss);
}

Lookup::Read LookupBuilder::read(unsigned ExitId, unsigned ColumnId) {
  const Column &Col = Model.Actions[L.Exits[ExitId].Action].Columns[ColumnId];
  ArrayRef<unsigned> Outcomes = OutcomesOfExit[ExitId];
  Lookup::Read R;
  if (Outcomes.size() == 1) {
    R.Fixed = getValue(Outcomes.front(), ColumnId);
    return R;
  }
  if (Col.HasOpaqueDefault)
    R.OnlyIf = {getExactHit(), getValue(Default, ColumnId)};

  Rows Source = BySlot;
  if (Style.By == Steering::Outcome)
    Source = {L.Code.sub(L.Selector, L.Code.constant(FirstNumber[ExitId], 32)),
              Outcomes.vec()};
  std::vector<std::pair<size_t, Constant *>> Fillings;
  for (auto [Row, OutcomeId] : enumerate(Source.Outcomes))
    if (OutcomeId != None && getExit(OutcomeId) == ExitId &&
        !(R.OnlyIf && OutcomeId == Default))
      if (auto *Filling = cast<Constant>(getValue(OutcomeId, ColumnId));
          !isa<UndefValue>(Filling))
        Fillings.emplace_back(Row, Filling);
  if (all_equal(make_second_range(Fillings))) {
    R.Fixed = Fillings.empty()
                  ? Constant::getNullValue(Col.Place.Filling->getType())
                  : Fillings.front().second;
    return R;
  }

  Storage::Kind How = Col.Place.Store.How;
  if (How == Storage::Address || How == Storage::Data) {
    R.Computed = Source.Row;
    R.Table = {std::vector<Constant *>(Source.Outcomes.size(),
                                       Fillings.front().second),
               How == Storage::Address && Target.IsPIC};
    for (auto [Row, Filling] : Fillings)
      R.Table->Entries[Row] = Filling;
    return R;
  }
  if (std::optional<Operand> Linear = readFromKey(ExitId, ColumnId)) {
    R.Computed = *Linear;
    return R;
  }
  const DataLayout &DL = Model.getDataLayout();
  std::vector<Mapping> Entries;
  for (auto [Row, Filling] : Fillings)
    Entries.push_back({Row, getStoredBits(*Filling, DL)});
  R.Computed =
      Encoder.encode(Source.Row, Source.Outcomes.size(), std::move(Entries),
                     getStoredWidth(*Col.Place.Filling, DL));
  return R;
}

std::optional<Lookup> LookupBuilder::build() {
  L.Method = Hash.Method;
  L.Code = Hash.Code;
  L.String = Hash.String;
  findExits();
  bool HasChoice = L.Exits.size() > (TestsForMiss ? 2U : 1U);
  bool HasConstants = any_of(
      OutcomesOfExit, [](const auto &Outcomes) { return Outcomes.size() > 1; });
  if ((Style.By == Steering::Slot && !HasChoice) ||
      (Style.By == Steering::Outcome && !HasConstants))
    return std::nullopt;

  fillSlots();
  if (TestsForMiss)
    addTest(Probe.Hit, false, 0, Misses - getMissesOnEmptySlots());
  if (Style.By == Steering::Slot)
    steerBySlot();
  else
    steerByNumber();
  for (unsigned ExitId = 0; ExitId != L.Exits.size(); ++ExitId)
    for (unsigned ColumnId = 0;
         ColumnId != Model.Actions[L.Exits[ExitId].Action].Columns.size();
         ++ColumnId)
      L.Exits[ExitId].Reads.push_back(read(ExitId, ColumnId));
  return std::move(L);
}

std::optional<Lookup>
perfectswitch::buildLookup(const SwitchModel &Model, ArrayRef<Case> Cases,
                           Traffic Misses, const Finder &Hash,
                           LookupStyle Style, const TargetInfo &Target) {
  return LookupBuilder(Model, Cases, Misses, Hash, Style, Target).build();
}
