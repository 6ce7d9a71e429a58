"""How each program is prepared, compiled, checked and timed.

The programs' own build systems only generate headers. Compiling from a list
of sources lets every variant share that step.
"""

from dataclasses import dataclass

from ..context import Context


@dataclass(frozen=True)
class Program:
    """Commands are for sh. In check and workload, which run in an empty
    folder, $BINARY is the program, $SOURCE its source folder, $INPUTS this
    folder and $LLVM_BIN the folder of LLVM's tools."""

    name: str
    package: str
    prepare: str
    sources: str  # A command that lists the C files.
    flags: str
    libraries: str
    check: str  # Must succeed, and print the same in every variant.
    workload: str


PROGRAMS = [
    Program(
        name="sqlite3",
        package="sqlite3",
        prepare="./configure --disable-tcl && make sqlite3.c",
        sources="echo sqlite3.c test/speedtest1.c",
        flags="-I. -DSQLITE_THREADSAFE=0 -DSQLITE_ENABLE_RTREE",
        libraries="-lm",
        check="""for set in main cte orm fp rtree; do
                   "$BINARY" --memdb --size 5 --verify --testset $set |
                     grep 'Verification Hash' || exit 1
                 done""",
        workload='"$BINARY" --memdb --size 10'),
    Program(
        name="lua",
        package="lua5.4",
        prepare="touch src/lua5.4-deb-multiarch.h",
        sources="ls src/*.c | grep -v luac.c",
        flags="-DLUA_USE_POSIX -DDEB_HOST_MULTIARCH='\"\"'",
        libraries="-lm",
        check='"$BINARY" "$INPUTS/workload.lua"',
        workload='"$BINARY" "$INPUTS/workload.lua"'),
    Program(
        name="pcre2test",
        package="pcre2",
        prepare="./configure && cp src/pcre2_chartables.c.dist src/tables.c",
        sources="ls src/pcre2*.c src/tables.c | grep -Ev "
                "'dftables|fuzz|jit_[mt]|printint|ucptables|demo|grep|_test'",
        flags="-Isrc -DHAVE_CONFIG_H -DPCRE2_CODE_UNIT_WIDTH=8",
        libraries="",
        check='ln -s "$BINARY" pcre2test && '
              'srcdir="$SOURCE" sh "$SOURCE/RunTest"',
        workload="""for input in 1 2 4 5 6 7; do
                      "$BINARY" -q "$SOURCE/testdata/testinput$input"
                    done"""),
    Program(
        name="tcpdump",
        package="tcpdump",
        prepare="./configure --without-crypto --without-smi --without-cap-ng",
        sources="make -s --eval 'list: ; echo $(CSRC) $(LIBNETDISSECT_SRC) "
                "$(LOCALSRC) $(LIBOBJS:%.o=missing/%.c)' list",
        flags="-I. -DHAVE_CONFIG_H",
        libraries="-lpcap",
        check='ln -s "$SOURCE/config.h" "$BINARY" . && '
              'perl "$SOURCE/tests/TESTrun"',
        workload="""yes "$SOURCE/tests/afs.pcap" | head -n 100 |
                      "$BINARY" -n -vv -V -"""),
    Program(
        name="readelf",
        package="binutils",
        prepare="./configure --disable-nls --disable-libctf --without-zstd "
                "--without-debuginfod --without-msgpack --with-system-zlib "
                "CFLAGS=-O1 && "
                "make configure-bfd configure-binutils all-libiberty "
                "all-libsframe && make -C bfd bfd.h bfdver.h",
        sources="for name in readelf version unwind-ia64 dwarf demanguse "
                "elfcomm; do echo binutils/$name.c; done",
        flags="-Ibinutils -Ibfd -Iinclude -DHAVE_CONFIG_H "
              "-DLOCALEDIR='\"\"'",
        libraries="libiberty/libiberty.a libsframe/.libs/libsframe.a -lz",
        check="""for target in aarch64 armv7 i386 mips64 powerpc64le riscv64 \
                     s390x x86_64; do
                   "$LLVM_BIN/clang" --target=$target-linux-gnu -g -O1 -fPIC \
                     -ffreestanding -w -c "$SOURCE/zlib/adler32.c" -DZ_SOLO \
                     -fdebug-compilation-dir=. -o object.o &&
                   "$BINARY" -aW --debug-dump object.o || exit 1
                 done
                 "$BINARY" -aW --debug-dump "$LLVM_BIN/opt" \
                   "$SOURCE/libiberty/libiberty.a" """,
        workload='"$BINARY" -aW --debug-dump=frames "$LLVM_BIN/clang-tidy"'),
]


def selected_programs(context: Context) -> list[Program]:
    return [program for program in PROGRAMS if context.selects(program.name)]
