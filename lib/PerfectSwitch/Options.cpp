//===- Options.cpp - What the user asks of the pass -----------------------===//

#include "PerfectSwitch/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace perfectswitch;

static constexpr std::pair<StringLiteral, bool Options::*> Flags[] = {
    {"minimal", &Options::Minimal},
    {"force", &Options::Force},
    {"pre-link", &Options::PreLink},
    {"post-link", &Options::PostLink},
    {"print", &Options::Print}};

static Error applyOption(StringRef Option, Options &Opts) {
  StringRef Name = Option;
  if (Name.consume_front("method=")) {
    Opts.Method = perfecthash::parseMethod(Name);
    if (Opts.Method)
      return Error::success();
    return createStringError("unknown method '" + Name + "'; the methods are " +
                             perfecthash::listMethods());
  }

  bool Enable = !Name.consume_front("no-");
  std::string Valid = "method=NAME";
  for (auto [FlagName, Flag] : Flags) {
    if (Name == FlagName) {
      Opts.*Flag = Enable;
      return Error::success();
    }
    Valid += (", [no-]" + FlagName).str();
  }
  return createStringError("unknown option '" + Option +
                           "'; the options, separated by ';', are " + Valid);
}

Expected<Options> perfectswitch::parseOptions(StringRef Text, Options Base) {
  for (StringRef Part : split(Text, ';'))
    if (StringRef Option = Part.trim(); !Option.empty())
      if (Error E = applyOption(Option, Base))
        return std::move(E);
  return Base;
}

void perfectswitch::printPassParameters(raw_ostream &OS, const Options &Opts) {
  SmallVector<std::string> Parts;
  if (Opts.Method)
    Parts.push_back(std::string("method=") + getName(*Opts.Method));
  for (auto [Name, Flag] : Flags)
    if (Opts.*Flag)
      Parts.push_back(Name.str());
  if (!Parts.empty())
    OS << '<' << join(Parts, ";") << '>';
}
