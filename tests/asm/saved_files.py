# SPDX-License-Identifier: MIT
"""A source gives the same bytes however it was saved; what is no source gets one message."""

import os

import support

# An include, a macro, a string, a comment, and code on the last line.
Z80 = 'first: ld a,1 ; load\n#include "part.inc"\n#define two(x) .db x,x\n two(3)\n .db "a b"\n jp first\n'
M68000 = 'first: moveq #1,d0 ; load\n include "part.inc"\ntwo macro\n dc.b \\1,\\1\n endm\n two 3\n dc.b "a b "\n jmp first\n'
TMS9900 = (
    "FIRST  LI   R1,1   load\n       COPY \"part.inc\"\n       TEXT 'a b '\n       B    @FIRST\n"
)
SOURCES = {
    "zilog": (
        "z80",
        'first: ld a,1 ; load\n include "part.inc"\n db "a b"\n jp first\n',
        "3e01 00 612062 c30000",
    ),
    "tasm": ("z80", Z80, "3e01 00 0303 612062 c30000"),
    "spasm": ("z80", Z80, "3e01 00 0303 612062 c30000"),
    "asm68k": ("68000", M68000, "7001 4e71 0303 61206220 4ef900000000"),
    "vasm": ("68000", M68000, "7001 4e71 0303 61206220 4ef900000000"),
    "xas99": ("tms9900", TMS9900, "02010001 1000 61206220 04600000"),
    "ea": ("tms9900", TMS9900, "02010001 1000 61206220 04600000"),
}
WAYS = {
    "clean": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\xef\xbb\xbf" + text,
    "no final newline": lambda text: text[:-1],
    "Ctrl-Z": lambda text: text.replace("\n", "\r\n") + "\x1a",
    "Ctrl-Z on the last line": lambda text: text[:-1] + "\x1a\x1a\r\n",
    "trailing blanks": lambda text: text.replace("\n", " \t\n"),
    "tabs": lambda text: text.replace("\n ", "\n\t"),
    "form feeds": lambda text: "\f" + text.replace("\n", "\n\f\n"),
    "Latin-1 and Shift-JIS comments": lambda text: text.replace(
        "load", "d\xe9j\xe0 \x95\x5c\x8e\xa6"
    ),
}


class SavedFiles(support.Test):
    def test_every_way_in_every_syntax(self):
        for syntax, (target, source, expected) in SOURCES.items():
            for way, save in WAYS.items():
                with self.subTest(syntax=syntax, way=way):
                    self.write("my game/part.inc", save(" NOP\n"))
                    self.write("my game/main file.asm", save(source))
                    done = self.trias(
                        "build",
                        "-t",
                        target,
                        "--syntax",
                        syntax,
                        "-O0",
                        "-o",
                        "out",
                        "my game/main file.asm",
                    )
                    self.assertEqual(done.stderr, "")
                    self.assertEqual(self.read("out").hex(), expected.replace(" ", ""))

    def test_strings_are_bytes(self):
        self.assertEqual(
            self.build(' dc.b "\xe9\x95\x5c\xc3\xa9"\n', "-t", "68000").hex(), "e9955cc3a9"
        )

    def refusal(self, path):
        text = self.trias("build", "-t", "z80", "-o", "out", path, status=1).stderr
        self.assertEqual(text.count("error:"), 1, text)
        return text

    def test_what_is_no_source(self):
        for encoding in ("utf-16", "utf-16-le", "utf-16-be"):
            self.assertIn("UTF-16", self.refusal(self.write("wide.asm", " nop\n".encode(encoding))))
        self.assertIn("binary", self.refusal(self.write("picture.asm", bytes(range(256)) * 9)))
        self.assertIn("folder", self.refusal(self.folder))
        self.assertRegex(
            self.refusal(self.write("main.asm", ' include "wide.asm"\n')), "main.asm:1:.*UTF-16"
        )

    def test_a_no_break_space_is_named(self):
        for syntax, (target, _, _) in SOURCES.items():
            for space in ("\xc2\xa0", "\xa0"):
                for line in ("~~nop\n", "~ nop\n", " nop\n data~1\n"):
                    with self.subTest(syntax=syntax, line=line):
                        self.write("main.asm", line.replace("~", space))
                        options = ["-t", target, "--syntax", syntax, "-o", "out", "main.asm"]
                        done = self.trias("build", *options, status=1)
                        self.assertIn("no-break space", done.stderr)

    def test_names_that_differ_only_in_case(self):
        self.write("Keys.inc", " nop\n")
        self.write("keys.inc", " ret\n")
        self.assertEqual(self.build(' include "keys.inc"\n', "-t", "z80"), b"\xc9")
        self.assertRegex(
            self.refusal(self.write("main.asm", ' include "KEYS.INC"\n')),
            "'.*Keys.inc' or '.*keys.inc'",
        )

    def test_many_files_which_are_read_ahead(self):
        """Only the files that count are inputs, and a skipped line does not open its pipe."""
        os.mkfifo(self.folder / "pipe")
        self.write("unused.inc", " nop\n")
        lines = [' if 0\n include "pipe"\n include "unused.inc"\n include "missing"\n endif']
        for number in range(100):
            self.write(f"parts/p{number}.inc", f" dc.b {number}\n")
            self.write(f"parts/p{number}.bin", bytes([255 - number]))
            lines += [f' include "parts/p{number}.inc"', f' incbin "parts\\p{number}.bin"']
        source = "\n".join([*lines, ' include "PARTS/P7.INC"', ' incbin "parts/p0.bin"', ""])
        wanted = b"".join(bytes([number, 255 - number]) for number in range(100)) + b"\7\xff"
        self.assertEqual(self.build(source, "-t", "68000", "-MD", "-MF", "out.d"), wanted)
        self.assertIn(b"parts/p99.bin", self.read("out.d"))
        self.assertNotIn(b"unused", self.read("out.d"))

    def test_a_failed_build_does_not_open_an_included_pipe_again(self):
        os.mkfifo(self.folder / "pipe")
        self.write("main.asm", ' include "pipe"\n')
        script = 'echo " wrong" >pipe & exec "$0" build -t 68000 -o out main.asm'
        done = self.command("sh", "-c", script, support.TRIAS, status=1, timeout=20)
        self.assertIn("unknown instruction 'wrong'", done.stderr)

    def test_a_source_from_a_pipe_can_take_several_passes(self):
        source = " bra far\n nop\nfar: rts\n"
        self.trias(
            "build", "-t", "68000", "--syntax", "vasm", "-o", "out", "/dev/stdin", input=source
        )
        self.assertEqual(self.read("out").hex(), "60024e714e75")


if __name__ == "__main__":
    support.main()
