"""The faults that mutate.py plants."""

from dataclasses import dataclass
from pathlib import Path

from bench.context import ROOT, BenchError

SOURCES = ROOT / "lib/PerfectSwitch"


@dataclass(frozen=True)
class Mutation:
    name: str
    campaign: str
    """The likeliest to catch it, which runs first."""
    old: str
    new: str

    def locate(self) -> Path:
        """The one file that holds the old text."""
        places = [path for path in sorted(SOURCES.rglob("*.cpp"))
                  for _ in range(path.read_text().count(self.old))]
        if len(places) != 1:
            raise BenchError(
                f"{self.name}: '{self.old}' must occur once under {SOURCES}, "
                f"not {len(places)} times; update {__file__}")
        return places[0]


MUTATIONS = [
    # Where paths meet, all get the values of the first to arrive.
    Mutation("leak-across-paths", "strings",
             "Old = W.Sets.choose(IsNew, Brought, Old);", ";"),
    Mutation("signed-as-unsigned", "integers",
             "Bit + 1 == Left.size() && CmpInst::isSigned(Predicate)", "false"),
    Mutation("z-has-no-case", "strings",
             "Lowers ? 'Z' : 'z'", "Lowers ? 'Y' : 'y'"),
    Mutation("size-off-by-one", "strings",
             "*Size, Position)", "*Size, Position + 1)"),
    Mutation("every-byte-is-read", "strings",
             "HasFirstByte && Position == 0", "true"),
    Mutation("load-across-write", "strings",
             "I && (isIgnorable(*I) || !I->mayWriteToMemory())", "I"),
    Mutation("cursor-survives-write", "scans",
             "Builder.CreateAShr(load(Cursor), 31)", "load(Cursor)"),
    Mutation("scan-trusts-old-memory", "scans",
             "if (From.FollowsWrites)", "if (false)"),
    Mutation("written-table-is-constant", "scans",
             "doubt(Doubt::Written);", ";"),
    # A pointer that may be a table is taken for it with no test.
    Mutation("binding-is-not-tested", "scans",
             "W.Key.Assumptions.insert(W.Pool.get({Term::Compare,",
             "(W.Pool.get({Term::Compare,"),
    # Strings with a byte over 127 are set apart, but not sent to the old code.
    Mutation("no-guard-for-ascii", "strings",
             "D->P.String = std::move(Key);",
             "Key.NeedsAscii = false; D->P.String = std::move(Key);"),
    Mutation("no-turkish-locale", "strings",
             "assumeDottedI(W, W.Pool[C.Call]);", "W.UsesLocale = true;")]
