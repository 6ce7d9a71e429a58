"""Programs chosen for having many switches, hot or not."""

from .fetch import Package
from .program import Program, make_variable

BINUTILS = Package(
    "binutils",
    "./configure --target=arm-linux-gnueabi --disable-nls --disable-libctf "
    "--disable-plugins --without-zstd --without-debuginfod --without-msgpack "
    "--with-system-zlib CFLAGS=-O1 && "
    "make MAKEINFO=true configure-bfd configure-opcodes configure-binutils "
    "all-libiberty all-libsframe && "
    "make -C bfd bfd.h bfdver.h elf32-target.h targmatch.h",
    data=["libc6-armel-cross"])
BINUTILS_LIBRARIES = "libiberty/libiberty.a libsframe/.libs/libsframe.a -lz"

PROGRAMS = [
    Program(
        name="sqlite3",
        package=Package("sqlite3",
                        "./configure --disable-tcl && make sqlite3.c"),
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
        package=Package("lua5.4", "touch src/lua5.4-deb-multiarch.h"),
        sources="ls src/*.c | grep -v luac.c",
        flags="-DLUA_USE_POSIX -DDEB_HOST_MULTIARCH='\"\"'",
        libraries="-lm",
        workload='"$BINARY" "$INPUTS/workload.lua"'),
    Program(
        name="pcre2test",
        package=Package("pcre2",
                        "./configure && "
                        "cp src/pcre2_chartables.c.dist src/tables.c"),
        sources="ls src/pcre2*.c src/tables.c | grep -Ev "
                "'dftables|fuzz|jit_[mt]|printint|ucptables|demo|grep|_test'",
        flags="-Isrc -DHAVE_CONFIG_H -DPCRE2_CODE_UNIT_WIDTH=8",
        check='ln -s "$BINARY" pcre2test && '
              'srcdir="$SOURCE" sh "$SOURCE/RunTest"',
        workload="""for input in 1 2 4 5 6 7; do
                      "$BINARY" -q "$SOURCE/testdata/testinput$input"
                    done"""),
    Program(
        name="tcpdump",
        package=Package("tcpdump",
                        "./configure --without-crypto --without-smi "
                        "--without-cap-ng"),
        sources=make_variable("$(CSRC) $(LIBNETDISSECT_SRC) $(LOCALSRC) "
                              "$(LIBOBJS:%.o=missing/%.c)"),
        flags="-I. -DHAVE_CONFIG_H",
        libraries="-lpcap",
        check='ln -s "$SOURCE/config.h" "$BINARY" . && '
              'perl "$SOURCE/tests/TESTrun"',
        workload="""yes "$SOURCE/tests/afs.pcap" | head -n 100 |
                      "$BINARY" -n -vv -V -"""),
    Program(
        name="readelf",
        package=BINUTILS,
        sources="for name in readelf version unwind-ia64 dwarf demanguse "
                "elfcomm; do echo binutils/$name.c; done",
        flags="-Ibinutils -Ibfd -Iinclude -DHAVE_CONFIG_H "
              "-DLOCALEDIR='\"\"'",
        libraries=BINUTILS_LIBRARIES,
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
