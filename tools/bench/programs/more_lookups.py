"""Programs found later, by profiling others of the same sorts."""

from .fetch import Package
from .hot_lookups import cstool
from .program import Program, make_variable

WORDBREAK = Program(
    name="wordbreak",
    package=Package(
        "libunibreak", data=["debian-reference-en", "debian-reference-ja"],
        inputs="zcat unpacked/usr/share/debian-reference/*.txt.gz > text"),
    sources="ls src/*break*.c | grep -v wordbreakdata",
    drivers=["CountWords.c"],
    flags="-Isrc",
    workload='for round in 1 2 3 4; do "$BINARY" < "$SOURCE/text"; done')

T1ASM = Program(
    name="t1asm",
    package=Package(
        "t1utils", "./configure", data=["t1utils", "fonts-urw-base35"],
        inputs="for font in $(find unpacked -name '*.pfb' -type f); do "
               "unpacked/usr/bin/t1disasm $font $(basename $font).txt; done"),
    sources="echo t1asm.c t1lib.c clp.c",
    flags="-DHAVE_CONFIG_H -D_GNU_SOURCE -I. -Iinclude",
    workload='for font in "$SOURCE"/*.pfb.txt; do "$BINARY" "$font"; done')

CATDOC = Program(
    name="catdoc",
    package=Package(
        "catdoc", "./configure", needs=[Package("latex2rtf")],
        inputs="cd charsets && cp ascii.spc ascii.specchars && "
               "cp ascii.rpl ascii.replchars"),
    sources=make_variable("$(OBJ:%.o=src/%.c)", "src"),
    flags="-Isrc -DHAVE_CONFIG_H -DCATDOC_VERSION='\"\"' "
          "-DCHARSETPATH='\"charsets\"'",
    lto=True,
    workload="""cd "$SOURCE" && yes ../../latex2rtf/source/test/*.rtf |
                head -n 10 | xargs "$BINARY" -s cp1252 -d utf-8""")

Z80ASM = Program(
    name="z80asm",
    package=Package(
        "z80asm", data=["z80dasm", "cbios"],
        inputs="for rom in unpacked/usr/share/cbios/*.rom; do "
               "unpacked/usr/bin/z80dasm -g 0 $rom > $(basename $rom).s; done"),
    sources="echo z80asm.c expressions.c",
    flags="-DVERSION='\"\"'",
    lto=True,
    workload='for file in "$SOURCE"/*.rom.s; do "$BINARY" -o - "$file"; done')

IDN_LIBRARY = "ls lib/*.c lib/gl/c-*.c lib/gl/striconv.c lib/gl/unistr/*.c"
IDN = Program(
    name="idn",
    package=Package(
        "libidn", "./configure --disable-nls --disable-doc && "
        "make -C lib idn-int.h && make -C lib/gl unistr.h unitypes.h",
        data=["publicsuffix"],
        inputs="LC_ALL=C grep '^[^/*!]' unpacked/usr/share/publicsuffix/"
               "public_suffix_list.dat | LC_ALL=C grep '[^ -~]' > names"),
    sources=f"{IDN_LIBRARY} src/*.c gl/progname.c gl/version-etc.c",
    flags="-DHAVE_CONFIG_H -DLOCALEDIR='\"/none\"' -I. -Ilib -Ilib/gl -Igl "
          "-Isrc",
    lto=True,
    workload="""yes "$SOURCE/names" | head -n 100 | xargs cat |
                CHARSET=UTF-8 "$BINARY" --quiet --no-tld --idna-to-ascii""")

MUJS = Program(
    name="mujs-pp",
    package=Package("mujs", data=["libjs-jquery"]),
    sources="ls js*.c regexp.c utf.c pp.c",
    libraries="-lm",
    workload="""yes "$DATA/share/javascript/jquery/jquery.js" | head -n 20 |
                xargs "$BINARY" """)

PROGRAMS = [WORDBREAK, T1ASM, CATDOC, Z80ASM, IDN, MUJS,
            cstool("cstool-mips", "mipsbe", "mips", lto=True)]
