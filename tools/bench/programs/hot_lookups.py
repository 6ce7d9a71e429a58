"""Programs chosen because a profile shows a hot lookup in a fixed set."""

from .fetch import Package
from .many_switches import BINUTILS, BINUTILS_LIBRARIES
from .program import Program, cmake, make_variable

BIBLIOGRAPHIES = "share/texlive/texmf-dist/bibtex/bib/beebe"
BIBUTILS = Package(
    "bibutils", data=["texlive-bibtex-extra", "bibutils", "libbibutils8"],
    inputs="LD_LIBRARY_PATH=$(dirname $(find unpacked -name 'libbib*.so.8')) "
           f"unpacked/usr/bin/bib2xml unpacked/usr/{BIBLIOGRAPHIES}/"
           "texbook3.bib > texbook3.xml")
# cstool takes the code on its command line, in hexadecimal.
CAPSTONE = Package(
    "capstone",
    data=["libc6-arm64-cross", "libc6-ppc64-cross", "libc6-mips-cross"],
    inputs="""for cpu in aarch64 powerpc64 mips; do
                libc=unpacked/usr/$cpu-linux-gnu/lib/libc.so.6
                set -- $(readelf -SW $libc | sed -n 's/.* .text *PROGBITS//p')
                od -An -v -tx1 -w60000 -j 0x$2 -N 0x$3 $libc |
                  tr -d ' ' > $cpu.hex
              done""")


def bibutils(name: str, files: str, workload: str = "") -> Program:
    return Program(
        name, BIBUTILS,
        sources=f"ls lib/*.c {files} | grep -Ev '_(enumeration|journals)'",
        flags="-Ilib -DCURR_VERSION='\"\"' -DCURR_DATE='\"\"'",
        workload=workload)


def cstool(name: str, mode: str, cpu: str, lto: bool) -> Program:
    """It has only PowerPC and the architectures that share a search for a
    name."""
    return Program(
        name, CAPSTONE, lto=lto,
        sources="ls *.c cstool/*.c arch/AArch64/*.c arch/PowerPC/*.c "
                "arch/Mips/*.c arch/Sparc/*.c",
        flags="-Iinclude -DNDEBUG -DCAPSTONE_USE_SYS_DYN_MEM "
              "-DCAPSTONE_HAS_ARM64 -DCAPSTONE_HAS_POWERPC "
              "-DCAPSTONE_HAS_MIPS -DCAPSTONE_HAS_SPARC",
        workload=f'xargs -s 130000 -n 1 "$BINARY" -s {mode} '
                 f'< "$SOURCE/{cpu}.hex"')


STYLE = Program(
    name="style",
    package=Package(
        "diction", "echo '#define VERSION \"\"' > config.h",
        data=["jargon-text"],
        inputs="zcat unpacked/usr/share/doc/*/jargon.txt.gz > jargon.txt"),
    sources="echo style.c sentence.c misc.c getopt.c getopt1.c",
    flags="-I. -DHAVE_STRERROR -DSHAREDIR='\"\"'",
    libraries="-lm",
    workload='"$BINARY" -L en "$SOURCE/jargon.txt"')

OBJDUMP = Program(
    name="objdump-arm",
    package=BINUTILS,
    sources=" && ".join(make_variable(
        f"$(addprefix {folder}/,$(addsuffix .c,$(sort $(basename {files}))))",
        folder) for folder, files in [
            ("bfd", "$(libbfd_la_SOURCES) $(OFILES)"),
            ("opcodes", "$(libopcodes_la_SOURCES) $(OFILES)"),
            ("binutils", "$(objdump_SOURCES)")]),
    flags="-Ibfd -Iinclude -DHAVE_CONFIG_H -DARCH_arm "
          "-DDEFAULT_VECTOR=arm_elf32_le_vec -DHAVE_arm_elf32_le_vec "
          "-DSELECT_VECS='&arm_elf32_le_vec,&arm_elf32_be_vec' "
          "-DSELECT_ARCHITECTURES='&bfd_arm_arch' -DOBJDUMP_PRIVATE_VECTORS= "
          "-Dbin_dummy_emulation=bin_vanilla_emulation "
          + " ".join(f"-D{name}DIR='\"/none\"'"
                     for name in ("BIN", "LIB", "DEBUG", "LOCALE")),
    libraries=BINUTILS_LIBRARIES,
    workload='"$BINARY" -d "$DATA/arm-linux-gnueabi/lib/libc.so.6"')

SPIRV_AS = Program(
    name="spirv-as",
    package=Package(
        "spirv-tools",
        cmake('SPIRV-Headers_SOURCE_DIR="$PWD/unpacked/usr"',
              "SPIRV_SKIP_TESTS=ON") + " && ninja -C out core_tables "
        "enum_string_mapping extinst_tables spirv-tools-build-version",
        data=["spirv-headers", "spirv-tools", "libclc-15"],
        inputs="unpacked/usr/bin/spirv-dis "
               "unpacked/usr/lib/clc/spirv64-mesa3d-.spv -o libclc.spvasm"),
    sources="echo tools/as/as.cpp; for name in assembly_grammar binary "
            "diagnostic enum_string_mapping ext_inst extensions opcode operand "
            "print software_version spirv_endian spirv_target_env table text "
            "text_handler util/parse_number; do echo source/$name.cpp; done",
    flags="-std=c++17 -fno-exceptions -fno-rtti -DNDEBUG -DSPIRV_LINUX -I. "
          "-Iinclude -Iout -Iunpacked/usr/include",
    libraries="-lstdc++ -lm",
    workload='"$BINARY" "$SOURCE/libclc.spvasm" -o -')

ICAL = Program(
    name="ical",
    package=Package("libical3", cmake(
        "STATIC_ONLY=ON", "WITH_CXX_BINDINGS=OFF", "ICAL_GLIB=OFF",
        "ICAL_BUILD_DOCS=OFF", "LIBICAL_BUILD_TESTING=OFF",
        "CMAKE_DISABLE_FIND_PACKAGE_ICU=ON",
        "CMAKE_DISABLE_FIND_PACKAGE_BerkeleyDB=ON")
        + " && ninja -C out ical-header icalss-header "
        "cmake_object_order_depends_target_ical"),
    sources="ls src/libical/*.c out/src/libical/*.c",
    drivers=["PrintCalendar.c"],
    flags="-DHAVE_CONFIG_H -DPACKAGE_DATA_DIR='\"/none\"' -Iout -Iout/src "
          "-Iout/src/libical -Isrc -Isrc/libical",
    workload="""cd "$SOURCE/test-data" &&
                yes 2445.ics 2446.ics calendar.ics | head -n 60 |
                xargs "$BINARY" """)

XMLLINT = Program(
    name="xmllint",
    package=Package(
        "libxml2",
        cmake(*(f"LIBXML2_WITH_{part}=OFF" for part in (
            "C14N CATALOG DEBUG DOCB FTP HTTP ICU LZMA MODULES PYTHON READER "
            "SCHEMAS SCHEMATRON TESTS WRITER XINCLUDE XPTR ZLIB").split())),
        data=["python3.11-doc"]),
    sources="for name in HTMLparser HTMLtree SAX SAX2 buf chvalid dict "
            "encoding entities error globals hash legacy list parser "
            "parserInternals pattern threads tree uri valid xmlIO xmllint "
            "xmlmemory xmlregexp xmlsave xmlstring xmlunicode xpath; "
            "do echo $name.c; done",
    flags="-Iout -Iinclude -D_REENTRANT",
    libraries="-lm",
    lto=True,
    workload="""ls "$DATA"/share/doc/python3.11/html/library/*.html |
                head -n 150 | xargs "$BINARY" --nonet --html 2>/dev/null""")

LOADKEYS = Program(
    name="loadkeys",
    package=Package(
        "kbd",
        "autoreconf -fi && ./configure --disable-vlock --disable-nls "
        "--disable-tests && make -C src/libkeymap parser.c analyze.c "
        "$(" + make_variable("$(ksyms_gen_headers)", "src/libkeymap") + ")",
        data=["console-data"],
        inputs="find unpacked -type l -delete && "
               "gunzip -rf unpacked/usr/share/keymaps"),
    sources="ls src/loadkeys.c src/libcommon/*.c src/libkbdfile/*.c "
            "src/libkeymap/*.c",
    flags="-DHAVE_CONFIG_H -DDATADIR='\"/none\"' -DLOCALEDIR='\"/none\"' -I. "
          "-Isrc -Isrc/libcommon -Isrc/libkbdfile -Isrc/libkeymap "
          "-Isrc/libkeymap/keymap",
    # With --mktable it prints C and opens no console. It rejects a few maps.
    workload="""cd "$DATA/share/keymaps/i386/qwerty" && for map in *.kmap; do
                  "$BINARY" -u --mktable ./$map 2>/dev/null || echo rejected
                done""")

MANDOC = Program(
    name="mandoc",
    package=Package(
        "mdocml", "./configure",
        data=["manpages", "manpages-dev", "libbsd-dev", "openssh-client"],
        inputs="mkdir -p pages && find unpacked/usr/share/man -type f "
               "-exec cp -t pages {} + && gunzip -f pages/*.gz && "
               "grep -l '^\\.so ' pages/* | xargs -r rm"),
    sources=make_variable("$(patsubst %.o,%.c,$(sort $(MAIN_OBJS) "
                          "$(MANDOC_COBJS) $(LIBMANDOC_OBJS)))"),
    libraries="-lz",
    workload='"$BINARY" -T html "$SOURCE"/pages/* 2>/dev/null')

VILISTEXTUM = Program(
    name="vilistextum",
    package=Package("vilistextum", "touch config.h", data=["nodejs-doc"]),
    sources="ls src/*.c",
    flags="-std=gnu89 -fcommon -Isrc -DHAVE_GETOPT_H -DPACKAGE='\"\"' "
          "-DVERSION='\"\"' -DRELEASEDATE='\"\"'",
    workload='"$BINARY" "$DATA/share/doc/nodejs/api/all.html" - 2>/dev/null')

# Debian does not package the library, but the source of SDL_image has a copy.
NANOSVG = Program(
    name="nanosvg",
    package=Package("libsdl2-image", data=["tango-icon-theme"]),
    sources="true",
    drivers=["ParseSvg.c"],
    flags="-I. -Isrc -DHAVE_STDIO_H",
    libraries="-lm",
    workload='find "$DATA" -name "*.svg" | sort | xargs "$BINARY"')

PROGRAMS = [
    STYLE,
    bibutils("bib2xml", "bin/args.c bin/bibprog.c bin/tomods.c bin/bib2xml.c",
             f'cd "$DATA/{BIBLIOGRAPHIES}" && '
             '"$BINARY" texbook3.bib font.bib 2>/dev/null'),
    bibutils("xml2bib", "bin/args.c bin/bibprog.c bin/xml2bib.c",
             '"$BINARY" "$SOURCE/texbook3.xml" 2>/dev/null'),
    cstool("cstool-ppc", "ppc64be", "powerpc64", lto=False),
    cstool("cstool-arm64", "arm64", "aarch64", lto=True),
    OBJDUMP, SPIRV_AS, ICAL, XMLLINT, LOADKEYS, MANDOC, VILISTEXTUM, NANOSVG]
