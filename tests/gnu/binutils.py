# SPDX-License-Identifier: MIT
"""The gnu syntax gives the bytes that Debian's GNU as and ld give."""

import os
import re

import support
from programs import DividedProgram, PlainProgram, Program, TableProgram

SCRIPT = """elsewhere = 0x7000;
SECTIONS { .text 0x200 : { *(.text .text.*) *(.rodata .rodata.*) *(.data .data.*) }
    .bss 0xFF0000 : { *(.bss .bss.*) *(COMMON) } /DISCARD/ : { *(*) } }
"""

C_PROGRAM = r"""
static int sp, a0[9] = {1, 2, 3};
int pc, shared;
const char *const names[] = {"one", "two; |\"", "one"};
struct point { char tag; short x; long y; } points[3] = {{'a', -2, 70000}};
double half = 0.5;
void elsewhere(int);
int choose(int n, char *text) {
    switch (n) {
    case 0: return sp++;
    case 1: elsewhere(pc); break;
    case 2: while (*text) *text++ &= ~0x20; break;
    case 3: return a0[pc & 7]++;
    case 4: for (short i = 0; i < 3; i++) points[i].y += points[i].x << shared; break;
    case 5: __asm__("move.w %%sr,%0 | flags" : "=d"(points[0].x)); break;
    case 7: return text[1] == -3 ? "constant"[pc] : choose(shared, text + 1) + 1;
    }
    return names[n & 1][0];
}
"""

MERGED = """
        .long   .LC3+12
        .section .rodata.str1.1,"aMS",@progbits,1
.LC0:   .string "hello world"
.LC1:   .string "world"
.LC2:   .string "abc"
.LC3:   .string "hello world"
.LC4:   .string "xyz"
        .text
        .long   .LC0, .LC1+6, .LC2-1, .LC3+2
        lea     .LC4-1,%a0
        move.b  .LC2(%pc,%d0.w),%d1
        .section .data.table,"a"
        .word   1
"""


class Binutils(support.Test):
    def compare(self, source, *options):
        self.write("link.ld", SCRIPT)
        tool = "m68k-linux-gnu-"
        self.command(self.peer(tool + "as"), "-m68000", *options, "-o", "peer.o", source)
        self.command(tool + "ld", "-T", "link.ld", "--oformat=binary", "-o", "peer.bin", "peer.o")
        own = [option for option in options if "prefix" not in option]
        words = ["-t", "68000", "--syntax", "gnu", *own, "-T", "link.ld", "-o", "own.bin", source]
        self.trias("build", *words)
        ours, theirs = self.read("own.bin"), self.read("peer.bin")
        at = len(os.path.commonprefix([ours, theirs])) & ~1
        self.assertEqual(ours[at : at + 12].hex(), theirs[at : at + 12].hex(), f"at {at + 0x200:X}")

    def test_random_programs(self):
        for seed in range(int(os.environ.get("TRIAS_SEEDS", "30"))):
            with self.subTest(seed=seed):
                self.write("random.s", str(Program(seed, 300)))
                self.compare("random.s", "--register-prefix-optional", "--bitwise-or")

    def test_programs_that_grow_in_place(self):
        for seed in range(int(os.environ.get("TRIAS_SEEDS", "20"))):
            with self.subTest(seed=seed):
                self.write("plain.s", str(PlainProgram(seed, 300)))
                self.compare("plain.s", "--register-prefix-optional")

    def test_subsections(self):
        for seed in range(int(os.environ.get("TRIAS_SEEDS", "20"))):
            with self.subTest(seed=seed):
                self.write("divided.s", str(DividedProgram(seed, 300)))
                self.compare("divided.s", "--register-prefix-optional")

    def test_tables(self):
        for seed in range(int(os.environ.get("TRIAS_SEEDS", "5"))):
            with self.subTest(seed=seed):
                self.write("tables.s", str(TableProgram(seed, 50)))
                self.compare("tables.s", "--register-prefix-optional")

    def test_lines_move_with_their_bytes(self):
        """A listing has the source read again, and both ways must give the same object."""
        for program in [*(PlainProgram(seed, 600) for seed in (1, 2, 3)), TableProgram(2, 100)]:
            self.write("plain.s", str(program))
            tables, objects = [], []
            for listing in ([], ["--listing", "plain.lst"]):
                self.trias(*"as -t 68000 --syntax gnu -o plain.o plain.s".split(), *listing)
                objdump = self.peer("m68k-linux-gnu-objdump")
                tables.append(self.command(objdump, "-dl", "-WL", "plain.o").stdout)
                objects.append(self.read("plain.o"))
            self.assertRegex(tables[0], r"plain.s:5\d\d")
            self.assertEqual(*tables)
            self.assertEqual(*objects)

    def test_each_line_has_the_address_that_gnu_as_lists(self):
        """Among them is padding that is empty until the jump before it grows."""
        table = [f".word {number}" for number in range(300)]
        lines = ["nop", "jra far", ".align 4", "", *table, ".space 40", *[""] * 9, "far: rts"]
        lines += [".text 2", "jra far", ".text 1", "nop", "nop", ".text", "rts"]
        self.write("a.s", "".join(f"\t{line}\n" for line in lines))
        tool = "m68k-linux-gnu-"
        listing = self.command(self.peer(tool + "as"), "-m68000", "-al", "a.s").stdout
        listed = re.findall(r"^ *(\d+) ([0-9a-f]{4}) [0-9A-F]", listing, re.M)
        self.trias(*"as -t 68000 --syntax gnu -o a.o a.s".split())
        table = self.command(tool + "readelf", "-wL", "a.o").stdout
        rows = re.findall(r"^a\.s +(\d+) +(\w+)", table, re.M)
        self.assertIn(("3", "0006"), listed)
        self.assertCountEqual([(line, f"{int(address, 16):04x}") for line, address in rows], listed)

    def test_merged_strings_take_along_the_addresses_beside_them(self):
        self.write("link.ld", SCRIPT)
        self.write("a.s", MERGED)
        self.command(self.peer("m68k-linux-gnu-as"), "-m68000", "-o", "peer.o", "a.s")
        self.trias("as", "-t", "68000", "--syntax", "gnu", "-o", "own.o", "a.s")
        for name in ("peer", "own"):
            self.command("m68k-linux-gnu-ld", "-T", "link.ld", "-o", name, f"{name}.o")
            self.command("m68k-linux-gnu-objcopy", "-O", "binary", name)
        self.assertEqual(self.read("peer").count(b"world"), 1)
        self.assertEqual(self.read("own"), self.read("peer"))
        for source in ("a.s", "own.o"):
            self.trias(*"build -t 68000 --syntax gnu -T link.ld -o own.bin".split(), source)
            self.assertEqual(self.read("own.bin"), self.read("peer"), source)

    def link_every_way(self, script, **sources):
        """Each linker must give the bytes of GNU's two tools, from Trias's objects too."""
        self.write("link.ld", script)
        for name, text in sources.items():
            self.write(f"{name}.s", text)
            self.command(self.peer("m68k-linux-gnu-as"), "-m68000", "-o", f"{name}.g", f"{name}.s")
            self.trias(*f"as -t 68000 --syntax gnu -o {name}.o {name}.s".split())
        for kind in "go":
            words = ["-T", "link.ld", "--oformat=binary", "-o", f"{kind}.bin"]
            self.command("m68k-linux-gnu-ld", *words, *(f"{name}.{kind}" for name in sources))
        self.assertEqual(self.read("o.bin").hex(), self.read("g.bin").hex())
        for kind in "so":
            words = "build -t 68000 --syntax gnu -T link.ld -o own.bin".split()
            self.trias(*words, *(f"{name}.{kind}" for name in sources))
            self.assertEqual(self.read("own.bin").hex(), self.read("g.bin").hex(), kind)

    def test_sources_share_a_common_block(self):
        self.link_every_way(
            SCRIPT,
            a=".long x; .comm x,4,4; .comm v,2,2; .long x, x+2, v; move.l x+4,%d0\n",
            b=".comm x,8,4; .long x; .data; .globl v; v: .word 1\n",
        )

    def test_a_section_has_the_flags_of_its_name_unless_it_asks_for_others(self):
        names = ".text.a .rodata.a .data.a .bss.a .noinit .init .persistent .init_array own".split()
        forms = ("", ',"a"', ',"w"', ',"x"', ',"aw"', ",#alloc,#write")
        self.peer("m68k-linux-gnu-as")
        for form in forms:
            self.write("a.s", "".join(f".section {name}{form}\n.word 0\n" for name in names))
            self.command("m68k-linux-gnu-as", "-o", "peer.o", "a.s")
            self.trias("as", "-t", "68000", "--syntax", "gnu", "-o", "own.o", "a.s")
            flags = []
            for file in ("own.o", "peer.o"):
                table = self.command("m68k-linux-gnu-objdump", "-hw", file).stdout
                flags.append([re.search(rf" {name} .*2\*\*\d+ +(.*)", table)[1] for name in names])
            self.assertEqual(*flags, form)

    def test_a_script_leaves_out_a_section_without_flags_unless_it_names_it(self):
        self.link_every_way(
            "SECTIONS { .text 0 : { *(.text) *(named) } }",
            a="""nop; .section named; .word 1; .section notes; .word 2
                .section .noinit; .space 8; .section constants,"a"; .word 3\n""",
        )

    def test_variables_may_lie_in_a_section_without_flags(self):
        self.link_every_way(
            """MEMORY { ram : ORIGIN = 0xFF8000, LENGTH = 64 }
            SECTIONS { .text 0 : { *(.text) } .a 0xFF0000 : { *(a) } .b : { *(b) } > ram }""",
            a=""".long x, y; .section a; .space 4; x: .space 2
                .section b,"w",@nobits; .space 2; y: .space 2\n""",
        )

    def test_bytes_that_are_used_but_not_stored_are_an_error(self):
        self.write("link.ld", "SECTIONS { .text 0 : { *(.text) } .a 8 : { *(a) } }")
        self.write("a.s", "jsr x; .section a; x: rts\n")
        words = "build -t 68000 --syntax gnu -T link.ld -o a.bin a.s".split()
        self.assertIn('lacks the flag "a"', self.trias(*words, status=1).stderr)

    def test_without_a_script_a_section_without_flags_stays(self):
        self.write("a.s", ".section vectors; .word 1\n.section more; .word 2\n")
        self.trias("as", "-t", "68000", "--syntax", "gnu", "-o", "own.o", "a.s")
        for source in ("a.s", "own.o"):
            self.trias(*"build -t 68000 --syntax gnu -o own.bin".split(), source)
            self.assertEqual(self.read("own.bin").hex(), "00010002", source)

    def test_ampersands_in_macros(self):
        texts = "&n&k &n&&k &&n a&b&n &n. &nn \\n&k 1&b&n a&&n n&b n&&b n&k a&1 1&2 \\\\a&b"
        for mode in (".noaltmacro", ".altmacro"):
            macro = f'.macro m n,k\n.ascii "{texts}"\n.endm\nm 1,2'
            self.write("a.s", f'{mode}\n{macro}\n.irp n,3,4\n.ascii "{texts}"\n.endr\n')
            self.compare("a.s")

    def test_a_name_less_a_place_in_the_section(self):
        self.link_every_way(
            SCRIPT,
            a="nop; t: .word far-t, far+2-t-6, d-t; .long far-.; move.w #far-t,%d0; .data; d:\n",
            b="back: nop; .globl far; far: .byte far-back, 0; .word elsewhere-back\n",
        )

    def test_the_linker_quotes_each_line_of_an_object(self):
        lines = [
            f"\t.long missing{n} |{'-' * (n * 37 % 130)}{chr(10) * (n * 7 % 80)}" for n in range(15)
        ]
        self.write("a.s", "\n".join(lines))
        self.trias(*"as -t 68000 --syntax gnu -o a.o a.s".split())
        (self.folder / "a.s").unlink()
        said = self.trias(*"ld -t 68000 -o a.bin a.o".split(), status=1).stderr
        self.assertEqual(re.findall(r"\d \| (\t.*)", said), [line.strip("\n") for line in lines])

    def test_an_object_has_the_symbols_of_gnu_as(self):
        self.write("a.s", "go: 1: dbra %d0,1b\n.L2: jra .L2\nnext: .long 1b, .L2, far\n")
        self.command(self.peer("m68k-linux-gnu-as"), "-m68000", "-o", "peer.o", "a.s")
        self.trias("as", "-t", "68000", "--syntax", "gnu", "-o", "own.o", "a.s")
        tables = [self.command("m68k-linux-gnu-nm", name).stdout for name in ("own.o", "peer.o")]
        self.assertEqual(*tables)

    def test_what_gcc_writes(self):
        self.write("main.c", C_PROGRAM)
        for options in ("-O0", "-O2 -g", "-Os -ffunction-sections -fdata-sections -fcommon"):
            with self.subTest(options):
                gcc = self.peer("m68k-linux-gnu-gcc")
                self.command(gcc, "-m68000", "-fno-pic", *options.split(), "-S", "main.c")
                self.compare("main.s")


if __name__ == "__main__":
    support.main()
