//===- SwitchModel.cpp - A partition as actions ---------------------------===//

#include "Recognize/SwitchModel.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include <map>

using namespace llvm;
using namespace perfectswitch;

/// Merging costs a table, so a shape must cover this part of the keys or edges.
static constexpr unsigned MinShareDivisor = 8;

const DataLayout &SwitchModel::getDataLayout() const {
  return Source->Root->getModule()->getDataLayout();
}

bool SwitchModel::mergesArms() const {
  return any_of(Actions, [](const Action &A) { return A.NumEdges > 1; });
}

const Action *SwitchModel::getSoleAction() const {
  auto GetAction = [&](const Case &C) { return Outcomes[C.Outcome].Action; };
  if (Cases.empty() || !all_equal(map_range(Cases, GetAction)))
    return nullptr;
  return &Actions[GetAction(Cases.front())];
}

namespace {
/// The arms of one shape.
struct Group {
  Action Merged;
  SmallSetVector<unsigned, 1> Edges;
  size_t NumKeys = 0;
  /// By hole: whether the arms differ there.
  SmallVector<bool, 1> Varies;
  std::optional<unsigned> ActionId;
};

/// An arm as its group, and what it has in each of the group's holes.
struct Member {
  unsigned Group;
  SmallVector<Value *, 1> Fillings;
};

class ModelBuilder {
public:
  explicit ModelBuilder(const Partition &Source)
      : Source(Source), Tracer(Source), PlainOutcomes(Source.Edges.size()) {
    Model.Source = &Source;
  }

  void groupArms(const TargetInfo &Target);
  SwitchModel finish();

private:
  Member join(const Arm &A, const TargetInfo &Target);
  std::optional<Member> adoptDefault(const Arm &Default,
                                     const TargetInfo &Target);
  unsigned enrol(Member M, const Arm &A, unsigned EdgeId);
  unsigned getOutcome(unsigned EdgeId, const Member *M);
  unsigned getPlainOutcome(unsigned EdgeId);

  const Partition &Source;
  ArmTracer Tracer;
  SwitchModel Model;

  std::vector<Group> Groups;
  std::map<std::vector<uintptr_t>, unsigned> GroupBySignature;
  std::vector<Member> Members;
  /// A position in Members for each label, then for a reachable default.
  std::vector<unsigned> MemberOfLabel;

  std::vector<std::optional<unsigned>> PlainOutcomes;
  std::map<std::pair<unsigned, SmallVector<Value *, 1>>, unsigned>
      MergedOutcomes;
};
} // namespace

/// Whether \p A does no more than pass on a fixed address, or may come to that
/// once a link has inlined what it calls.
static bool passesAddress(const Arm &A) {
  if (A.onlyPicksValues())
    return any_of(A.Operands, IsaPred<GlobalValue, ConstantExpr>);
  auto MayFold = [&](const Instruction *I) {
    return isa<ReturnInst>(I) ||
           (!I->use_empty() && all_of(I->operand_values(), [&](const Value *V) {
             return isa<Constant>(V) || is_contained(A.Body, V);
           }));
  };
  return all_of(A.Body, MayFold) && any_of(A.Body, [](const Instruction *I) {
           return I->getType()->isPointerTy();
         });
}

Member ModelBuilder::join(const Arm &A, const TargetInfo &Target) {
  Shape S = getShape(A, Model.getDataLayout(), Target);
  auto [Known, IsNew] =
      GroupBySignature.try_emplace(std::move(S.Signature), Groups.size());
  if (IsNew) {
    Group &G = Groups.emplace_back();
    G.Merged.Code = A;
    for (const Hole &H : S.Holes)
      G.Merged.Columns.push_back({H});
    G.Varies.resize(S.Holes.size());
  }
  Member M{Known->second, {}};
  for (const Hole &H : S.Holes)
    M.Fillings.push_back(H.Filling);
  return M;
}

/// A default that passes on a run-time value where the cases have constants
/// still needs no branch: a select does it.
std::optional<Member> ModelBuilder::adoptDefault(const Arm &Default,
                                                 const TargetInfo &Target) {
  Group &G = *max_element(Groups, [](const Group &A, const Group &B) {
    return A.NumKeys < B.NumKeys;
  });
  const Arm &Main = G.Merged.Code;
  if (!Main.Body.empty() || !Default.Body.empty() ||
      Main.Successors != Default.Successors || Main.Before != Default.Before)
    return std::nullopt;

  SmallVector<Value *, 2> Expected = Main.Operands;
  for (const Column &C : G.Merged.Columns) {
    if (!C.Place.Path.empty())
      return std::nullopt;
    Expected[C.Place.Operand] = Default.Operands[C.Place.Operand];
  }
  if (Expected != Default.Operands)
    return std::nullopt;

  Member M{static_cast<unsigned>(&G - Groups.data()), {}};
  for (Column &C : G.Merged.Columns) {
    M.Fillings.push_back(Default.Operands[C.Place.Operand]);
    auto *Filling = dyn_cast<Constant>(M.Fillings.back());
    C.HasOpaqueDefault =
        !(Filling &&
          getStorage(*Filling, Model.getDataLayout(), Target) == C.Place.Store);
  }
  return M;
}

unsigned ModelBuilder::enrol(Member M, const Arm &A, unsigned EdgeId) {
  Group &G = Groups[M.Group];
  G.Edges.insert(EdgeId);
  if (A.Body != G.Merged.Code.Body)
    G.Merged.Twins.push_back(A.Body);
  for (auto [Varies, C, Filling] :
       zip_equal(G.Varies, G.Merged.Columns, M.Fillings))
    Varies |= Filling != C.Place.Filling;
  Members.push_back(std::move(M));
  return Members.size() - 1;
}

void ModelBuilder::groupArms(const TargetInfo &Target) {
  auto *KeyTy = IntegerType::get(Source.Root->getContext(), Source.Width);
  std::vector<std::optional<unsigned>> MemberOfEdge(Source.Edges.size());
  for (const Label &L : Source.Labels) {
    std::optional<unsigned> Id = MemberOfEdge[L.Edge];
    if (!Id) {
      Arm A = Tracer.trace(Source.Edges[L.Edge],
                           Source.getSwitch() ? ConstantInt::get(KeyTy, L.Low)
                                              : nullptr);
      Id = enrol(join(A, Target), A, L.Edge);
      if (!A.DependsOnKey)
        MemberOfEdge[L.Edge] = Id;
    }
    MemberOfLabel.push_back(*Id);
    ++Groups[Members[*Id].Group].NumKeys;
  }

  if (Source.IsDefaultReachable) {
    Arm A = Tracer.trace(Source.Edges.front(), nullptr);
    std::optional<Member> Adopted = adoptDefault(A, Target);
    MemberOfLabel.push_back(enrol(Adopted ? *Adopted : join(A, Target), A, 0));
  }

  for (Group &G : Groups) {
    bool IsCommon = G.NumKeys * MinShareDivisor >= Source.Labels.size() ||
                    G.Edges.size() * MinShareDivisor >= Source.Edges.size();
    if (G.Edges.size() < 2 || !IsCommon)
      continue;
    G.ActionId = Model.Actions.size();
    Action &A = Model.Actions.emplace_back(std::move(G.Merged));
    A.NumEdges = G.Edges.size();
    const bool *Varies = G.Varies.begin();
    for (Column &C : std::exchange(A.Columns, {}))
      if (*Varies++)
        A.Columns.push_back(std::move(C));
    A.PassesAddress = A.Columns.empty() && passesAddress(A.Code);
  }
}

unsigned ModelBuilder::getPlainOutcome(unsigned EdgeId) {
  std::optional<unsigned> &Id = PlainOutcomes[EdgeId];
  if (!Id) {
    Id = Model.Outcomes.size();
    Model.Outcomes.push_back({static_cast<unsigned>(Model.Actions.size()), {}});
    const Edge &E = Source.Edges[EdgeId];
    Model.Actions.push_back({Tracer.traceEdge(E),
                             {},
                             {},
                             1,
                             passesAddress(Tracer.trace(E, nullptr))});
  }
  return *Id;
}

unsigned ModelBuilder::getOutcome(unsigned EdgeId, const Member *M) {
  std::optional<unsigned> ActionId =
      M ? Groups[M->Group].ActionId : std::nullopt;
  if (!ActionId)
    return getPlainOutcome(EdgeId);
  Outcome O{*ActionId, {}};
  for (auto [Varies, Filling] : zip_equal(Groups[M->Group].Varies, M->Fillings))
    if (Varies)
      O.Values.push_back(Filling);
  auto [Known, IsNew] =
      MergedOutcomes.try_emplace({O.Action, O.Values}, Model.Outcomes.size());
  if (IsNew)
    Model.Outcomes.push_back(std::move(O));
  return Known->second;
}

SwitchModel ModelBuilder::finish() {
  auto GetMember = [&](size_t Label) {
    return MemberOfLabel.empty() ? nullptr : &Members[MemberOfLabel[Label]];
  };
  if (Source.IsDefaultReachable)
    Model.DefaultOutcome = getOutcome(0, GetMember(Source.Labels.size()));
  for (auto [Id, L] : enumerate(Source.Labels))
    if (unsigned O = getOutcome(L.Edge, GetMember(Id));
        O != Model.DefaultOutcome)
      Model.Cases.push_back({L.Low, O, L.Flow, L.High - L.Low});
  return std::move(Model);
}

SwitchModel perfectswitch::buildMergedModel(const Partition &Source,
                                            const TargetInfo &Target) {
  ModelBuilder Builder(Source);
  Builder.groupArms(Target);
  return Builder.finish();
}

SwitchModel perfectswitch::buildPlainModel(const Partition &Source) {
  return ModelBuilder(Source).finish();
}
