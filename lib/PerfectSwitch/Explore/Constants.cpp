//===- Constants.cpp - Reading constant memory ----------------------------===//

#include "Explore/Constants.h"
#include "Directive.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GlobalVariable.h"

using namespace llvm;
using namespace perfectswitch;

std::optional<ConstantReader::Place> ConstantReader::locate(TermId Address) {
  auto [Base, Offset] = Pool.split(Address);
  auto *Object = dyn_cast_or_null<GlobalVariable>(
      Pool[Base].Kind == Term::Given ? Pool[Base].Origin : nullptr);
  // A lookup that an earlier run made is no search.
  if (!Object || isOwn(*Object) || !Memory.isConstant(*Object))
    return std::nullopt;
  return Place{Object, Offset,
               Pool.DL.getTypeAllocSize(Object->getValueType())};
}

static Constant *fold(Type *Ty, ConstantReader::Place At,
                      const DataLayout &DL) {
  if (uint64_t(At.Offset) >= At.ObjectSize ||
      DL.getTypeStoreSize(Ty) > At.ObjectSize - At.Offset)
    return nullptr;
  if (auto *Numbers = dyn_cast<ConstantDataArray>(At.Object->getInitializer());
      Numbers && Numbers->getElementType() == Ty &&
      At.Offset % Numbers->getElementByteSize() == 0)
    return Numbers->getElementAsConstant(At.Offset /
                                         Numbers->getElementByteSize());
  APInt Offset(DL.getIndexTypeSizeInBits(At.Object->getType()), At.Offset);
  return ConstantFoldLoadFromConst(At.Object->getInitializer(), Ty, Offset, DL);
}

void ConstantReader::noteRead(Place At) {
  ++NumReads;
  if (Objects.insert(At.Object) && !At.Object->getInitializer()->isNullValue())
    ObjectBytes += At.ObjectSize;
}

TermId ConstantReader::load(Type *Ty, Place At) {
  noteRead(At);
  Constant *Value = fold(Ty, At, Pool.DL);
  return Value ? Pool.getGiven(Value) : Stuck;
}

ConstantInt *ConstantReader::loadInteger(Type *Ty, Place At) {
  noteRead(At);
  return dyn_cast_or_null<ConstantInt>(fold(Ty, At, Pool.DL));
}

std::string ConstantReader::readBytes(Place At, uint64_t Limit,
                                      bool StopAtNul) {
  noteRead(At);
  auto *Text = dyn_cast<ConstantDataArray>(At.Object->getInitializer());
  if (Text && Text->isString() && uint64_t(At.Offset) <= At.ObjectSize) {
    StringRef Bytes = Text->getAsString().substr(At.Offset, Limit);
    size_t Nul = StopAtNul ? Bytes.find('\0') : StringRef::npos;
    return (Nul == StringRef::npos ? Bytes : Bytes.take_front(Nul + 1)).str();
  }
  std::string Bytes;
  for (Type *ByteTy = Type::getInt8Ty(At.Object->getContext());
       Bytes.size() != Limit; ++At.Offset) {
    auto *Byte = dyn_cast_or_null<ConstantInt>(fold(ByteTy, At, Pool.DL));
    if (!Byte)
      break;
    Bytes += static_cast<char>(Byte->getZExtValue());
    if (StopAtNul && Byte->isZero())
      break;
  }
  return Bytes;
}
