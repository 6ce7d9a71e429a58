//===- Plan.cpp - How one lookup is to be made ----------------------------===//

#include "Plan/Plan.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace perfectswitch;

Form perfectswitch::getForm(const SwitchModel &Model) {
  if (Model.Source->Kind == Partition::Source::Scan)
    return Form::Index;
  if (Model.DefaultOutcome && Model.Outcomes.size() <= 3)
    return Form::Membership;
  if (const Action *Sole = Model.getSoleAction())
    return Sole->Code.onlyPicksValues() ? Form::Value : Form::Merged;
  return any_of(Model.Actions,
                [](const Action &A) { return !A.Columns.empty(); })
             ? Form::Mixed
             : Form::Dispatch;
}

StringRef perfectswitch::getName(Form F) {
  constexpr StringLiteral Names[] = {"membership", "value",    "merged",
                                     "mixed",      "dispatch", "index"};
  return Names[static_cast<size_t>(F)];
}

static void printNode(raw_ostream &OS, const PlanNode &Node, unsigned Depth) {
  OS.indent(2 * Depth);
  if (!Node.Leaf) {
    OS << "if in " << Node.Low << ".." << Node.High << ", else\n";
    for (const PlanNode &Child : Node.Children)
      printNode(OS, Child, Depth + 1);
    return;
  }
  const Lookup &L = *Node.Leaf;
  OS << getName(L.Method) << ": " << L.Code.liveSteps(L.getResults()).size()
     << " steps, " << L.Tests.size() + L.String.IsReadable.has_value()
     << " tests, a choice of " << L.Choices.size() << '\n';
  for (const Lookup::Exit &E : L.Exits)
    OS.indent(2 * Depth + 2)
        << "action " << E.Action << ", with " << E.Reads.size() << " columns\n";
}

void Plan::print(raw_ostream &OS) const {
  OS << "plan in " << Summary.Form << " form, of " << Summary.Cost.bytes()
     << " bytes\n";
  if (!TestedFirst.empty())
    OS << "  first, tests of " << TestedFirst.size() << " cases\n";
  printNode(OS, Root, 1);
}
