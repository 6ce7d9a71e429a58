"""The test suites that come with packages which look up many strings.

Those of PCRE2 and tcpdump are the checks of their timed programs.
"""

from dataclasses import replace
from typing import Iterator

from .fetch import Package
from .hot_lookups import ICAL, LOADKEYS, MANDOC, VILISTEXTUM, bibutils
from .more_lookups import IDN, IDN_LIBRARY
from .program import Program, cmake

CXX_LIBRARIES = "-lstdc++ -lm"


def passes(command: str) -> str:
    """Logs hold times and addresses, so only the verdict is compared."""
    return f"({command}) >log 2>&1 || {{ tail -n 50 log; exit 1; }}"


def unit_tests() -> Iterator[Program]:
    """Those of which each is a program of its own."""
    for name in ("buauth doi entities fields intlist marcauth slist str utf8 "
                 "vplist").split():
        yield replace(bibutils(f"bibutils-{name}", f"test/{name}_test.c"),
                      check=passes('"$BINARY"'))
    for name in "idna idna2 idna3 idna4 nfkc pr29 punycode stringprep".split():
        yield replace(
            IDN, name=f"libidn-{name}", workload="", lto=False,
            check=passes('"$BINARY"'),
            sources=f"{IDN_LIBRARY} tests/utils.c tests/tst_{name}.c")
    for number in range(1, 19):
        yield replace(
            LOADKEYS, name=f"kbd-{number}", workload="",
            sources="ls src/libcommon/*.c src/libkbdfile/*.c src/libkeymap/*.c "
                    f"tests/libkeymap/libkeymap-test{number:02}.c",
            flags=f"{LOADKEYS.flags} -DDATADIR='\"tests\"' -DBUILDDIR='\".\"'",
            check='ln -s "$SOURCE/tests" . && ' + passes('"$BINARY"'))


SELF_TESTS = [
    Program(
        name="tinyxml2",
        package=Package("tinyxml2"),
        sources="echo tinyxml2.cpp xmltest.cpp",
        libraries=CXX_LIBRARIES,
        check='cp -r "$SOURCE/resources" . && mkdir -p resources/out && '
              + passes('"$BINARY"')),
    Program(
        name="pugixml",
        package=Package("pugixml"),
        sources="ls src/*.cpp tests/*.cpp | grep -Ev 'fuzz|test_header'",
        libraries=CXX_LIBRARIES,
        check='ln -s "$SOURCE/tests" . && cp "$BINARY" check && '
              + passes("./check")),
    Program(
        name="jsoncpp",
        package=Package("libjsoncpp"),
        sources="ls src/lib_json/*.cpp src/test_lib_json/*.cpp",
        flags="-Iinclude",
        libraries=CXX_LIBRARIES,
        check=passes('"$BINARY"')),
    Program(
        name="cmark",
        package=Package("cmark", cmake("CMARK_TESTS=OFF")),
        sources="ls src/*.c",
        flags="-Isrc -Iout/src -DCMARK_STATIC_DEFINE",
        check=passes("""for spec in spec regression 'smart_punct --smart'; do
                          set -- $spec
                          python3 "$SOURCE/test/spec_tests.py" --no-normalize \\
                            --spec "$SOURCE/test/$1.txt" \\
                            --program "$BINARY $2" || exit 1
                        done""")),
    replace(MANDOC, name="mandoc-regress", workload="",
            check='cp -r "$SOURCE/regress" . && ln -s "$BINARY" mandoc && '
                  'ln -s mandoc man && '
                  + passes("cd regress && perl regress.pl")),
    replace(ICAL, name="ical-regression", workload="", drivers=(),
            sources=f"{ICAL.sources} src/libicalss/*.c src/libicalvcal/*.c "
                    "src/test/regression*.c | grep -v bdbset",
            flags=f"{ICAL.flags} -Iout/src/libicalss -Isrc/libicalss "
                  "-DTEST_DATADIR='\"data\"' -DTEST_ZONEDIR='\"zones\"'",
            check='cp -r "$SOURCE/test-data" data && '
                  'ln -s "$SOURCE/zoneinfo" zones && ' + passes('"$BINARY"')),
    replace(VILISTEXTUM, name="vilistextum-tests", workload="",
            check='cp -r "$SOURCE/tests" . && mkdir src && '
                  'ln -s "$BINARY" src/vilistextum && '
                  + passes("cd tests && sh check_tags && sh check_entities")),
    *unit_tests()]
