# SPDX-License-Identifier: MIT
"""The xas99 command. Names, bytes and columns are those of xas99 3.6.5."""

import os
import shlex
import sys
import zipfile

import support

DROPIN = support.BUILD / "dropin"
BANKS = """
       bank all,>6000
       data >aa01
       bank 0
       data 1
       bank 1
       data 2,3
       bank all
       data $
"""


class Xas99(support.Test):
    def xas99(self, source, line, **options):
        """The files that a command line makes, in hex."""
        self.write("src/main.asm", source)
        before = set(self.folder.rglob("*"))
        self.done = self.command(DROPIN / "xas99", *shlex.split(line), **options)
        made = {}
        for path in set(self.folder.rglob("*")) - before:
            made[str(path.relative_to(self.folder))] = path.read_bytes().hex()
            path.unlink()
        return made

    def text(self, source, line, name):
        return bytes.fromhex(self.xas99(source, line)[name]).decode()

    def test_the_names_of_outputs(self):
        self.write("bin/keep", "")
        for options, names in {
            "": "main.obj",
            "-b": "main.bin",
            "-B": "main.bin",
            "-i": "main.img",
            "-c": "main.rpk",
            "-t a2": "main.dat",
            "-b -o x.y": "x.y",
            "--binary --output bin -L bin -E e": "bin/main.bin bin/main.lst e",
        }.items():
            self.assertEqual(sorted(self.xas99(" nop\n", f"src/main.asm {options}")), names.split())

    def test_bases(self):
        for options, name, expected in [
            ("-b", "main.bin", "0000"),
            ("-b -a '>2000'", "main.bin", "2000"),
            ("-i", "main.img", "00000008a000a000"),
            ("-i --base 0xb000", "main.img", "00000008b000b000"),
        ]:
            self.assertEqual(self.xas99(" data $\n", f"{options} src/main.asm"), {name: expected})

    def test_a_series_counts_up_the_stem_or_the_given_name(self):
        source = " data 1\n bss >2000\n data 2\n"
        self.assertEqual(sorted(self.xas99(source, "-i src/main.asm")), ["main.img", "maio.img"])
        self.assertEqual(sorted(self.xas99(source, "-i src/main.asm -o G1")), ["G1", "G2"])

    def test_a_file_for_each_bank(self):
        self.assertEqual(
            self.xas99(BANKS, "-b src/main.asm"),
            {"main_b0.bin": "aa01000100006006", "main_b1.bin": "aa01000200036006"},
        )

    def test_a_file_for_each_save(self):
        source = " save >2000,>2006\n save >a000,\n aorg >2002\n data 1\n aorg >a000\n data 2\n"
        self.assertEqual(
            self.xas99(source, "-b src/main.asm -o r.x"),
            {"r_2000.x": "000000010000", "r_a000.x": "0002"},
        )
        self.assertEqual(
            self.xas99(source, "-b -M src/main.asm -o r.x"),
            {"r_2002.x": "0001", "r_a000.x": "0002"},
        )

    def test_banks_in_one_file(self):
        first, second = "aa01000100006006".ljust(16384, "0"), "aa01000200036006"
        self.assertEqual(self.xas99(BANKS, "-B -M src/main.asm"), {"main.bin": first + second})
        joined = self.xas99(BANKS, "-B src/main.asm")["main.bin"]
        self.assertEqual(joined, first + second.ljust(16384, "0"))

    def test_a_cartridge_holds_a_rom_of_its_name(self):
        self.write("main.asm", " nop\n")
        self.command(DROPIN / "xas99", "-c", "main.asm", "-n", "My Game")
        with zipfile.ZipFile(self.folder / "main.rpk") as package:
            self.assertEqual(
                package.read("My Game.bin")[0x12:],
                b"\x60\x30\7My Game".ljust(30, b"\0") + b"\x10\0",
            )

    def test_bytes_as_text(self):
        for form, expected in {
            "a2": ";      aorg >0000\n       byte >12, >34, >ff, >fe\n",
            "b4": "REM >0000\nDATA 4660, -2\n",
            "c4r": "  // >0000\n  0x3412, 0xfeff,\n",
        }.items():
            text = self.text(" data >1234,-2\n", f"src/main.asm -t {form}", "main.dat")
            self.assertEqual(text, expected)

    def test_registers_need_their_option(self):
        self.assertEqual(self.xas99(" clr r1\n", "-b src/main.asm", status=1), {})
        self.assertEqual(self.xas99(" clr r1\n", "-Rb src/main.asm"), {"main.bin": "04c1"})

    def test_options_of_the_language(self):
        for source, options, expected in [
            ("LONGNAME DATA LONGNA+1 +2\n", "-s", "0001"),
            (" data 1  +  2\n", "-r", "0003"),
            (" ret\n", "-18", "0c00"),
            (" ret\n byte 300\n", "-w", "0c002c"),
            (" mpys 1\n", "-5", "01c1"),
            (" bind 1\n", "-105", "0141"),
            (" .ifdef _xas99_bin\n byte 1\n .endif\n", "", "01"),
        ]:
            self.assertEqual(self.xas99(source, f"-b {options} src/main.asm")["main.bin"], expected)

    def test_colour_is_on_or_off(self):
        self.assertEqual(self.xas99(" rt\n", "-b --color red src/main.asm", status=2), {})
        self.assertIn("on or off", self.done.stderr)
        self.assertEqual(self.xas99(" rt\n", "-b --color off src/main.asm"), {"main.bin": "045b"})

    def test_lists_of_folders_and_names(self):
        self.write("one/a", " byte x\n")
        self.write("two/b", " byte y\n .ifdef date\n byte 3\n .endif\n")
        for line in (
            "src/main.asm -I one two -D x y=2 date=25-12 -b",
            "-b -I one,two -D 'x,y=>2,date;' src/main.asm",
            "-b -D x=1 y=2 date -I one two src/main.asm",
        ):
            self.assertEqual(self.xas99(' copy "a"\n copy "b"\n', line), {"main.bin": "010203"})

    def test_options_from_the_environment(self):
        environment = {**os.environ, "XAS99_CONFIG": "-R -q"}
        self.xas99(" li r1,r2\n", "src/main.asm", env=environment)
        self.assertEqual(self.done.stderr, "")

    def test_objects_are_linked_after_the_sources(self):
        self.write("sub.asm", " def sub\nsub rt\n")
        self.command(DROPIN / "xas99", "-C", "sub.asm")
        source = " ref sub\n bl @sub\n"
        self.assertEqual(
            self.xas99(source, "-b src/main.asm -l sub.obj"), {"main.bin": "06a00004045b"}
        )
        self.assertEqual(self.xas99(source, "-b -ll sub.obj"), {"a.bin": "045b"})

    def test_the_listing_and_the_symbols(self):
        self.write("src/part", "       text 'abc'\n")
        source = 'size   equ  2\nsp     requ 10\ngo     li   sp,go\n       copy "part"\n'
        source += "       byte 1\nbuf    bss  size\n"
        self.assertEqual(
            [line.rstrip() for line in self.text(source, "src/main.asm -S -L l", "l").splitlines()],
            [
                "TRIAS CROSS-ASSEMBLER",
                "     **** ****     > main.asm",
                "0001      0002     size   equ  2",
                "0002      000A     sp     requ 10",
                "0003 0000 020A  12 go     li   sp,go",
                "     0002 0000",
                '0004                      copy "part"',
                "     **** ****     > part",
                "0001 0004 6162            text 'abc'",
                "     0006 63",
                "                   < main.asm",
                "0005 0007   01            byte 1",
                "0006 0008          buf    bss  size",
                "    buf................. >0008 : rel",
                "    go.................. >0000 : rel",
                "    size................ >0002 :",
            ],
        )
        source = " ref far\n aorg >6000\n bank 1,>6000\nGo nop\n"
        self.assertEqual(
            self.text(source, "src/main.asm -b -E e", "e"),
            "       ref  far\ngo:\n       equ  >6000  ;     b>01\n",
        )

    def test_messages_and_bytes_on_the_standard_output(self):
        self.xas99(" .print 'size',2*3\n text 'ok'\n", "-b src/main.asm -o -")
        self.assertEqual(self.done.stdout, "size 6\nok")

    def test_what_is_not_supported_says_so(self):
        for options, message in {
            "--embed-xb": "not supported",
            "-a 2": "not supported",
            "-b -i": "only one of",
            "-t z": "-t takes",
            "--no-such": "no-such",
        }.items():
            self.assertEqual(self.xas99(" nop\n", f"src/main.asm {options}", status=2), {})
            self.assertIn(message, self.done.stderr)

    def test_makefiles_may_run_xas99_py_directly_or_through_python(self):
        self.write("my file.asm", " nop\n")
        link = self.folder / "xas99.py"
        link.symlink_to(DROPIN / "xas99.py")
        for start in [link], [sys.executable, link]:
            self.assertEqual(self.command(*start, "-b", "my file.asm", "-o", "-").stdout, "\x10\0")
            self.command(*start, "nosuch.asm", status=1)


if __name__ == "__main__":
    support.main()
