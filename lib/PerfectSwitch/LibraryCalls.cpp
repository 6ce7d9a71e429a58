//===- LibraryCalls.cpp - Which calls a rewrite may add -------------------===//

#include "LibraryCalls.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BuildLibCalls.h"

using namespace llvm;
using namespace perfectswitch;

bool perfectswitch::canAddCalls(const Function &Caller) {
  // Under SME, a call needs the runtime to switch modes or save the matrix.
  if (any_of(Caller.getAttributes().getFnAttrs(), [](Attribute A) {
        return A.isStringAttribute() &&
               A.getKindAsString().starts_with("aarch64_");
      }))
    return false;
  return !Caller.hasPersonalityFn() ||
         !isScopedEHPersonality(
             classifyEHPersonality(Caller.getPersonalityFn()));
}

bool perfectswitch::canCall(LibFunc Routine, StringRef Name,
                            const Function &Caller,
                            const TargetLibraryInfo &Library,
                            const Options &Opts) {
  const Module &M = *Caller.getParent();
  if (!canAddCalls(Caller) || !isLibFuncEmittable(&M, &Library, Routine) ||
      StringRef(M.getModuleInlineAsm()).contains(Name))
    return false;

  const GlobalValue *Known = M.getNamedValue(Name);
  if (Known &&
      (!Known->isDeclarationForLinker() || Known->hasExternalWeakLinkage()))
    return false;
  // The linker has chosen its bitcode by now, and dropped what nothing named.
  return !Opts.PostLink || (Known && !Known->use_empty());
}
