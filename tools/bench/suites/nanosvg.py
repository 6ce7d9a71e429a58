"""A whole program with hot chains: NanoSVG parsing the Tango icons."""

from ..context import BENCH, BenchError, Context
from ..programs import build
from ..programs.catalog import Program
from ..report import table
from .programs import COMPARED, race

PARSE_ICONS = 'find "$SOURCE/tango" -name "*.svg" | sort | xargs "$BINARY"'
# Debian does not package the library, but the source of SDL_image has a copy.
PARSER = Program(
    name="nanosvg",
    package="libsdl2-image",
    prepare="apt-get download tango-icon-theme && dpkg -x tango*.deb tango",
    sources=f"echo '{BENCH}/strings/ParseSvg.c'",
    flags="-I. -Isrc -DHAVE_STDIO_H",
    libraries="-lm",
    check=PARSE_ICONS,
    workload=PARSE_ICONS)


def prepare(context: Context) -> None:
    context.build("PerfectSwitch")
    digests = {build.run_command(context, PARSER, variant, PARSER.check)
               for variant in COMPARED}
    if len(digests) != 1:
        raise BenchError("NanoSVG gives other shapes with the plugin")


def measure(context: Context) -> dict[str, str]:
    chains = sum(remark["Kind"] == "Passed" and remark["Source"] != "switch"
                 for remark in build.remarks(context, PARSER, "default"))
    return {"nanosvg": table(["Chains rewritten", "Stock, ms", "Time"],
                             [[chains, *race(context, PARSER)]])}
