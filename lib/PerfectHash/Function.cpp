//===- Function.cpp - A perfect hash function of any method ---------------===//

#include "PerfectHash/Function.h"
#include "PerfectHash/Evaluator.h"
#include "PerfectHash/Program.h"

using namespace perfecthash;

const Formula &Function::common() const {
  return std::visit([](const Formula &F) -> const Formula & { return F; },
                    *Storage);
}

static size_t bytesRead(const Function &F,
                        Program::Value Probe<Program::Value>::*Wanted) {
  Program P;
  return P.bytesReadFor({F.probe(P, P.input(F.keyWidth())).*Wanted});
}

size_t Function::tableBytes() const {
  return bytesRead(*this, &Probe<Program::Value>::Index);
}

size_t Function::slotTableBytes() const {
  return bytesRead(*this, &Probe<Program::Value>::Slot);
}

uint32_t Function::slotOf(uint64_t Key) const {
  return specialize([Key](const auto &F, auto Width) {
    Evaluator E;
    return F.probe(E, E.constant(Key, Width)).Slot.Bits;
  });
}
