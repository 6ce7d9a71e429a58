//===- Routines.cpp - What is known of the library ------------------------===//

#include "Explore/Routines.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace perfectswitch;
using R = Routine;

static constexpr Routine Routines[] = {
    {"strcmp", R::Compare, "ipp", R::StopsAtNul},
    {"strncmp", R::Compare, "ippi", R::StopsAtNul | R::HasSize},
    {"memcmp", R::Compare, "ippi", R::HasSize},
    {"bcmp", R::Compare, "ippi", R::HasSize | R::HasNoOrder},
    {"strcasecmp", R::Compare, "ipp", R::StopsAtNul | R::Lowers},
    {"strncasecmp", R::Compare, "ippi", R::StopsAtNul | R::HasSize | R::Lowers},
    {"_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareEPKc",
     R::CompareObject, "ipp", 0},
    {"strchr", R::Find, "ppi", R::StopsAtNul},
    {"memchr", R::Find, "ppii", R::HasSize},
    {"wmemchr", R::Find, "ppii", R::HasSize | R::IsWide},
    {"strlen", R::Measure, "ip", R::StopsAtNul},
    {"tolower", R::MapCase, "ii", R::Lowers},
    {"toupper", R::MapCase, "ii", 0},
    {"__ctype_tolower_loc", R::LocateCaseTable, "p", R::Lowers},
    {"__ctype_toupper_loc", R::LocateCaseTable, "p", 0},
    {"__ctype_b_loc", R::Locate, "p", 0},
};

static bool hasPrototype(const CallBase &Call, StringRef Prototype) {
  FunctionType *Ty = Call.getFunctionType();
  return !Ty->isVarArg() && Ty->subtypes().size() == Prototype.size() &&
         all_of(zip_equal(Ty->subtypes(), Prototype), [](auto Pair) {
           auto [Part, Letter] = Pair;
           return Letter == 'p'
                      ? Part->isPointerTy() && !Part->getPointerAddressSpace()
                      : Part->isIntegerTy(32) || Part->isIntegerTy(64);
         });
}

const Routine *perfectswitch::findRoutineByName(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || Callee->hasLocalLinkage() || Callee->isIntrinsic())
    return nullptr;
  StringRef Name = Callee->getName();
  for (const Routine &Known : Routines)
    if (Name == Known.Name)
      return hasPrototype(Call, Known.Prototype) ? &Known : nullptr;
  return nullptr;
}

const Routine *perfectswitch::findRoutine(const CallBase &Call,
                                          FunctionAnalysisManager &FAM) {
  const Routine *Named = findRoutineByName(Call);
  if (!Named || Call.isNoBuiltin())
    return nullptr;
  // A program's own routine means what its body says.
  const Function &Callee = *Call.getCalledFunction();
  if (!Callee.isDeclarationForLinker() && Named->Kind != R::CompareObject)
    return nullptr;
  // A guard could not count on calling it.
  if (Callee.hasExternalWeakLinkage())
    return nullptr;
  auto &Caller = const_cast<Function &>(*Call.getFunction());
  const auto &Library = FAM.getResult<TargetLibraryAnalysis>(Caller);
  if (LibFunc Known; Library.getLibFunc(Callee.getName(), Known))
    return Library.getLibFunc(Call, Known) && Library.has(Known) ? Named
                                                                 : nullptr;
  bool IsOff = Caller.hasFnAttribute("no-builtins") ||
               Caller.hasFnAttribute(("no-builtin-" + Named->Name).str());
  return IsOff ? nullptr : Named;
}
