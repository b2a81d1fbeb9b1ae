# SPDX-License-Identifier: MIT
"""Sources that go through the C preprocessor, and the command lines of vasm and SNASM68K."""

import support

VASM, ASM68K = (support.BUILD / "dropin" / name for name in ("vasmm68k_mot", "asm68k"))


class Commands(support.Test):
    def test_capital_s_is_preprocessed(self):
        self.peer("m68k-linux-gnu-gcc")
        self.write("sizes.h", "#define TWICE(x) .rept 2; .word x; .endr\n")
        self.write("main.S", '#include "sizes.h"\n// a remark\n TWICE(N)\n moveq #N,%d0\n')
        words = ["build", "-t", "68000", "--syntax", "gnu", "-o", "out.bin", "main.S"]
        self.trias(*words, "-DN=3")
        self.assertEqual(self.read("out.bin").hex(), "000300037003")
        self.assertIn("main.S:4:", self.trias(*words, "-DN=300", status=1).stderr)

    def test_vasm_writes_a_binary_and_an_object(self):
        self.write("inc/a.i", "B = 2\n")
        self.write("src/main.s", ' include "a.i"\n xdef go\ngo: move.l #A + B,d0\n')
        words = [VASM, "-quiet", "-spaces", "-DA", "-Iinc", "src\\main.s"]
        self.command(*words, "-Fbin")
        self.assertEqual(self.read("a.out").hex(), "7003")
        self.command(*words, "-Felf", "-no-opt", "-o", "main.o")
        self.trias("ld", "-o", "main.bin", "main.o")
        self.assertEqual(self.read("main.bin").hex(), "203c00000003")

    def test_vasm_takes_the_switches_that_change_bytes(self):
        for words, source, expected in (
            ("-align", " dc.b 1\n dc.w 2\n", "01000002"),
            ("-localu", "a:\n_x: dc.b _x\nb:\n_x: dc.b _x\n", "0001"),
            ("-guess-ext", " moveq.w #1,d0\n", "7001"),
            ("-opt-o4- -opt-speed -rangewarnings", " move.l #1,d0\n", "203c00000001"),
        ):
            self.write("main.s", source)
            self.command(VASM, "-Fbin", *words.split(), "main.s")
            self.assertEqual(self.read("a.out").hex(), expected, words)

    def test_vasm_takes_escapes_if_asked(self):
        """The bytes are those of vasm 2.0c."""
        self.write("new/t.bin", "Z")
        for words, source, expected in (
            ("-esc", r""" dc.b "\n\t\\\"\'\e\b\f\r",'\'',0""", "0a095c22271b080c0d2700"),
            ("-esc", r' dc.b "\0\12\1011\377","\x4\x41F\X7f"', "000a4131ff0441467f"),
            ("-esc", r' dc.b "\"; ""\"",2 remark', "223b20222202"),
            ("-esc", r" move.w #'\r\n'+1,d0", "303c0d0b"),
            ("-esc", 'm macro\n dc.b "\\\\n",\\2,\\1\n endm\n m "\\",",1', "5c6e01222c"),
            ("-esc", ' incbin "new\\t.bin"\n echo "\\q"', "5a"),
            ("", r' dc.b "\n\"', "5c6e5c"),
            ("-esc -noesc", r' dc.b "\n"', "5c6e"),
            ("-esc -devpac", r' dc.b "\n"', "5c6e"),
            ("-devpac -esc", r' dc.b "\n"', "0a"),
        ):
            self.write("main.s", source + "\n")
            said = self.command(VASM, "-Fbin", *words.split(), "main.s").stderr
            self.assertEqual((self.read("a.out").hex(), said), (expected, ""), source)

    def test_vasm_refuses_an_escape_that_gives_no_byte(self):
        for escape in (r"\q", r"\x", r"\18", r"\400"):
            self.write("main.s", f' dc.b "a{escape}"\n')
            said = self.command(VASM, "-Fbin", "-esc", "main.s", status=1).stderr
            self.assertIn(f"main.s:1:9: error: '{escape}' is no escape", said)

    def test_vasm_lists_dependencies(self):
        self.write("a b.i", " rts\n")
        self.write("main.s", ' include "a b.i"\n')
        words = [VASM, "-Fbin", "-depend=make", "-o", "game", "main.s"]
        rule = ["game:", "main.s", "a\\", "b.i"]
        self.assertEqual(self.command(*words).stdout.replace("\\\n", "").split(), rule)
        self.assertFalse((self.folder / "game").exists())
        self.command(*words, "-depfile", "game.d")
        self.assertEqual(self.read("game.d").decode().replace("\\\n", "").split(), rule)
        self.assertEqual(self.read("game"), b"\x4e\x75")

    def test_vasm_refuses_what_it_cannot_do(self):
        self.write("main.s", " dc.w 1 + 2\n")
        for words, status in (("-Fhunk", 2), ("-Fbin -m68020", 2), ("-Fbin -wfail", 1)):
            self.command(VASM, *words.split(), "main.s", status=status)
        self.assertFalse((self.folder / "a.out").exists())

    def test_snasm68k_adds_extensions(self):
        self.write("BIN/GAME.ASM", "start dc.b A,B\n")
        files = r"BIN\GAME.ASM,BIN\GAME,BIN\GAME,BIN\GAME"
        self.command(ASM68K, "/p", "/k", "/dmax", "21", "/e", "A=1;B=2", files)
        self.assertEqual(self.read("BIN/GAME.BIN"), b"\1\2")
        self.assertIn(b"start", self.read("BIN/GAME.SYM"))
        self.assertIn(b"dc.b", self.read("BIN/GAME.LST"))


if __name__ == "__main__":
    support.main()
