//===- TablePool.cpp - Lays tables out in globals -------------------------===//

#include "Rewrite/TablePool.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace perfectswitch;

namespace {
/// One array in the global: a table, or two with their entries side by side.
struct Field {
  SmallVector<unsigned, 2> Requests;
  Type *EntryTy;
  size_t Rows;
  Align Alignment;
  uint64_t Offset = 0;
};
} // namespace

static Type *getEntryType(const ConstantTable &T) {
  Type *Ty = T.Entries.front()->getType();
  return T.IsRelative ? Type::getInt32Ty(Ty->getContext()) : Ty;
}

/// A key and its result in one cache line save a miss. Pairs of one type need
/// no padding, and up to 8 bytes an addressing mode scales the index.
static bool canPair(const Field &F, ArrayRef<TableRequest> Requests,
                    const TableRequest &Second) {
  const TableRequest &First = Requests[F.Requests.front()];
  return F.Requests.size() == 1 && First.Group && First.Group == Second.Group &&
         !First.VectorAlign && !Second.VectorAlign &&
         F.EntryTy == getEntryType(Second.Table) && F.EntryTy->isIntegerTy() &&
         F.EntryTy->getIntegerBitWidth() <= 32;
}

static SmallVector<Field> getFields(ArrayRef<TableRequest> Requests,
                                    const DataLayout &DL) {
  SmallVector<Field> Fields;
  for (unsigned Id = 0; Id != Requests.size(); ++Id) {
    const TableRequest &R = Requests[Id];
    Field *F = find_if(
        Fields, [&](const Field &Old) { return canPair(Old, Requests, R); });
    if (F == Fields.end()) {
      Type *EntryTy = getEntryType(R.Table);
      Fields.push_back({{},
                        EntryTy,
                        0,
                        R.VectorAlign.value_or(DL.getABITypeAlign(EntryTy))});
      F = &Fields.back();
    }
    F->Requests.push_back(Id);
    F->Rows = std::max(F->Rows, R.Table.Entries.size());
  }
  // This order needs the least padding.
  sort(Fields, [](const Field &A, const Field &B) {
    return std::tie(B.Alignment, A.Requests) <
           std::tie(A.Alignment, B.Requests);
  });
  return Fields;
}

/// Null is stored as the distance 0, since no table lists its own address.
static Constant *getEntry(const ConstantTable &T, size_t Row, Constant *Origin,
                          const DataLayout &DL) {
  Type *EntryTy = getEntryType(T);
  if (Row >= T.Entries.size() || T.Entries[Row]->isNullValue())
    return Constant::getNullValue(EntryTy);
  if (!T.IsRelative)
    return T.Entries[Row];
  Type *IntPtrTy = DL.getIntPtrType(Origin->getType());
  Constant *Address = ConstantExpr::getPtrToInt(T.Entries[Row], IntPtrTy);
  Constant *Distance = ConstantExpr::getSub(
      Address, ConstantExpr::getPtrToInt(Origin, IntPtrTy));
  return ConstantExpr::getTruncOrBitCast(Distance, EntryTy);
}

static Constant *getContents(ArrayRef<Field> Fields,
                             ArrayRef<TableRequest> Requests, Constant *Origin,
                             const DataLayout &DL) {
  SmallVector<Constant *> Arrays;
  uint64_t End = 0;
  for (const Field &F : Fields) {
    if (F.Offset != End)
      Arrays.push_back(ConstantAggregateZero::get(ArrayType::get(
          Type::getInt8Ty(Origin->getContext()), F.Offset - End)));
    std::vector<Constant *> Entries;
    for (size_t Row = 0; Row != F.Rows; ++Row)
      for (unsigned Id : F.Requests)
        Entries.push_back(getEntry(Requests[Id].Table, Row, Origin, DL));
    Arrays.push_back(
        ConstantArray::get(ArrayType::get(F.EntryTy, Entries.size()), Entries));
    End = F.Offset + DL.getTypeAllocSize(Arrays.back()->getType());
  }
  return Arrays.size() == 1 ? Arrays.front()
                            : ConstantStruct::getAnon(Arrays, /*Packed=*/true);
}

/// Later passes may replace a local by an equal exported one. That can be
/// interposed, so the linker would refuse a distance to it. ConstantMerge
/// spares variables with metadata, and MergeFunctions keeps addresses that
/// matter.
static void keepLocal(const ConstantTable &T) {
  for (Constant *Entry : T.Entries) {
    Value *Target = Entry->stripInBoundsConstantOffsets();
    if (auto *GV = dyn_cast<GlobalVariable>(Target))
      GV->setMetadata("perfect.switch.local",
                      MDNode::get(GV->getContext(), {}));
    else if (auto *F = dyn_cast<Function>(Target))
      F->setUnnamedAddr(GlobalValue::UnnamedAddr::None);
  }
}

/// This kind of comdat only makes a section: unlike an inline function's, it is
/// never discarded for another object's copy.
void TablePool::giveOwnSection(GlobalObject &Made) {
  if (!Triple(M.getTargetTriple()).isOSBinFormatELF())
    return;
  if (!GroupSuffix)
    GroupSuffix = getUniqueModuleId(&M).substr(0, 9);
  Comdat *Group = M.getOrInsertComdat((Made.getName() + *GroupSuffix).str());
  Group->setSelectionKind(Comdat::NoDeduplicate);
  Made.setComdat(Group);
}

std::vector<TablePlace> TablePool::place(ArrayRef<TableRequest> Requests) {
  if (Requests.empty())
    return {};
  const DataLayout &DL = M.getDataLayout();
  SmallVector<Field> Fields = getFields(Requests, DL);
  std::vector<TablePlace> Places(Requests.size());
  uint64_t End = 0;
  for (Field &F : Fields) {
    F.Offset = alignTo(End, F.Alignment);
    uint64_t EntrySize = DL.getTypeAllocSize(F.EntryTy);
    uint64_t Stride = EntrySize * F.Requests.size();
    for (auto [Lane, Id] : enumerate(F.Requests))
      Places[Id] = {nullptr, F.Offset + Lane * EntrySize, Stride};
    End = F.Offset + F.Rows * Stride;
  }

  Constant *Null =
      ConstantPointerNull::get(PointerType::getUnqual(M.getContext()));
  Constant *Key = getContents(Fields, Requests, Null, DL);
  GlobalVariable *&Global = Globals[Key];
  if (!Global) {
    Global = new GlobalVariable(M, Key->getType(), /*isConstant=*/true,
                                GlobalValue::PrivateLinkage, Key,
                                "perfect.switch.table");
    Global->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
    giveOwnSection(*Global);
    for (const TableRequest &R : Requests)
      if (R.Table.IsRelative)
        keepLocal(R.Table);
    if (any_of(Requests,
               [](const TableRequest &R) { return R.Table.IsRelative; }))
      Global->setInitializer(getContents(Fields, Requests, Global, DL));
  }
  Global->setAlignment(
      std::max(Global->getAlign().valueOrOne(), Fields.front().Alignment));
  for (TablePlace &Place : Places)
    Place.Global = Global;
  return Places;
}
