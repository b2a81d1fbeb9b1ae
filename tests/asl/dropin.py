# SPDX-License-Identifier: MIT
"""Trias called as asl and as p2bin. The layouts of the files are those of AS's manual."""

import os
import itertools
import re
import struct

import support

BOTH_CPUS = """\
start:  dc.w $1234
        ds.b 2
        dc.b 5
        save
        cpu z80
        db 6
        restore
        org 1
        dc.b 7
        end start+2
"""


def code_file(*records):
    body = b"".join(
        struct.pack("<BIH", family, address, len(data)) + data for family, address, data in records
    )
    return b"\x89\x14" + body


class Commands(support.Test):
    def tool(self, line, status=0, **more):
        name, *words = line.split()
        return self.command(support.BUILD / "dropin" / name, *words, status=status, **more)

    def files(self):
        return sorted(os.listdir(self.folder))


class Asl(Commands):
    def test_records_keep_the_order_and_the_cpus_of_the_source(self):
        self.write("a.asm", BOTH_CPUS)
        self.tool("asl a")
        records = code_file((1, 0, b"\x12\x34"), (1, 4, b"\5"), (0x51, 5, b"\6"), (1, 1, b"\7"))
        self.assertTrue(self.read("a.p").startswith(records + b"\x80\2\0\0\0" + b"\0"))

    def test_a_long_run_is_cut_into_records(self):
        self.write("a.asm", " dc.b [70000]9\n")
        self.tool("asl a.asm")
        records = code_file((1, 0, b"\t" * 65535), (1, 65535, b"\t" * 4465))
        self.assertTrue(self.read("a.p").startswith(records + b"\0"))

    def test_the_line_of_a_build_script(self):
        self.write("src/a.asm", ' include "inc/b"\nx: dc.b y,Y\n shared x\n message "\\{x}"\n')
        self.write("inc/b.inc", "y = 1\nY = 2\n org $20\n")
        self.write("src/a.log", "an old message\n")
        done = self.tool("asl -xx -n -q -A -L -U -E -i . -c src/a.asm")
        self.assertEqual((done.stdout, done.stderr), ("20\n", ""))
        self.assertEqual(sorted(os.listdir(self.folder / "src")), ["a.asm", "a.h", "a.lst", "a.p"])
        self.assertIn(b"\n#define x 0x20\n", self.read("src/a.h"))
        self.assertRegex(self.read("src/a.lst").decode(), r"000020 +01 ?02 .*dc.b y,Y")

    def test_a_source_chooses_the_lines_of_its_listing(self):
        body = " dc.b 1\n if 0\n dc.b 2\n endif\n"
        shown = {
            "on": ["dc.b 1", "if 0", "dc.b 2", "endif"],
            "noskipped": ["dc.b 1", "if 0", "endif"],
            "purecode": ["dc.b 1"],
            "off": [],
        }
        macro = f" listing off\nm macro\n{body} endm\n listing on\n"
        for (rule, lines), (text, times) in itertools.product(
            shown.items(), [(body, 1), (" m\n m\n", 2)]
        ):
            with self.subTest(rule=rule, times=times):
                self.write("a.asm", f"{macro} save\n listing {rule}\n{text} restore\n dc.b 3\n")
                self.tool("asl -L a.asm")
                found = re.findall(r"dc.b \d|if 0|endif", self.read("a.lst").decode())
                self.assertEqual(found, [*lines * times, "dc.b 3"])

    def test_a_long_listing_replaces_the_old_one_whole(self):
        self.write("a.asm", "".join(f"n{i}: dc.w {i}\n" for i in range(5000)))
        self.write("a.lst", "old\n")
        self.tool("asl -L a.asm")
        self.trias(
            "build",
            "-t",
            "genesis",
            "--syntax",
            "asl",
            "-f",
            "bin",
            "--listing",
            "b.lst",
            "a.asm",
            "-o",
            "b.bin",
        )
        self.assertEqual(self.read("a.lst"), self.read("b.lst"))
        text = self.read("a.lst").decode()
        rows = re.findall(r"^ *(\d+)  (\w{6}) +(\w{4}) +n(\d+):", text, re.M)
        self.assertEqual(
            rows, [(f"{i + 1}", f"{2 * i:06X}", f"{i:04X}", f"{i}") for i in range(5000)]
        )
        names = re.findall(r"^  (n\d+) ", text, re.M)
        self.assertEqual(names, sorted(f"n{i}" for i in range(5000)))
        self.assertEqual(list(self.folder.glob(".trias*")), [])

    def test_a_listing_replaces_no_source(self):
        self.write("a.asm", " nop\n")
        self.write("b.asm", " rts\n")
        for name in ("a.asm", "b.asm"):
            self.tool(f"asl -L -olist {name} a.asm", status=2)
        self.assertEqual((self.read("a.asm"), self.read("b.asm")), (b" nop\n", b" rts\n"))

    def test_share_files_for_pascal_and_assembly(self):
        self.write("a.asm", 'n equ 255\ns set "x"\n shared n,s\n')
        self.tool("asl -p a.asm")
        self.assertIn(b"n = $FF;\ns = 'x';\n", self.read("a.inc"))
        self.tool("asl -a -shareout b.inc a.asm")
        self.assertIn(b'n equ $FF\ns set "x"\n', self.read("b.inc"))

    def test_a_failure_leaves_a_log_and_no_code(self):
        self.write("a.asm", " nop\n")
        self.tool("asl -E -q a.asm")
        self.assertEqual(self.files(), ["a.asm", "a.p"])
        self.write("a.asm", " nop\n oops\n")
        self.assertEqual(self.tool("asl -E -q a.asm", status=2).stderr, "")
        self.assertEqual(self.files(), ["a.asm", "a.log"])
        self.assertIn(b"a.asm:2:2: error", self.read("a.log"))

    def test_no_other_file_is_lost(self):
        self.write("a.asm", ' include "a.inc"\n shared x\n')
        self.write("a.inc", "x = 1\n")
        self.write("bad.asm", " oops\n")
        self.write("bad.p", "program bad;\n")
        for line in ("-a a.asm", "-o a.asm a.asm", "-E a.inc a.asm", "-E bad.asm a.asm", "bad.asm"):
            with self.subTest(line):
                self.tool(f"asl {line}", status=None)
                self.assertEqual(self.read("a.inc"), b"x = 1\n")
                self.assertIn(b"shared", self.read("a.asm"))
                self.assertEqual(self.read("bad.asm"), b" oops\n")
                self.assertEqual(self.read("bad.p"), b"program bad;\n")

    def test_switches_from_the_environment_and_a_key_file(self):
        self.write("a.asm", " db one,two,010\n")
        self.write("keys", "-D one,two=1+1\r\n-relaxed\r\n")
        self.tool("asl @keys +L a.asm -o b.p", env={**os.environ, "ASCMD": "-cpu z80 -L"})
        self.assertEqual(self.files(), ["a.asm", "b.p", "keys"])
        self.assertTrue(self.read("b.p").startswith(code_file((0x51, 0, b"\1\2\10"))))

    def test_a_message_of_the_first_pass_is_printed_once(self):
        self.write("a.asm", ' if MOMPASS=1\n message "1"\n endif\n message "all"\n bra x\nx:\n')
        self.assertEqual(self.tool("asl a.asm").stdout, "1\nall\n")

    def test_warnings(self):
        self.write("a.asm", ' warning "hm"\n')
        self.assertIn("hm", self.tool("asl a.asm").stderr)
        self.assertEqual(self.tool("asl -w a.asm").stderr, "")
        self.tool("asl -Werror a.asm", status=2)

    def test_wrong_command_lines(self):
        for line, text in (("-P a", "not supported"), ("-xz a", "no switch"), ("a -o", "needs")):
            self.assertIn(text, self.tool(f"asl {line}", status=4).stderr)


class P2bin(Commands):
    def convert(self, line):
        self.write("a.p", code_file((1, 4, b"\1\2"), (0x51, 8, b"\3\4")) + b"\x80\6\0\0\0\0AS")
        self.tool(f"p2bin {line}")
        return self.read("a.bin").hex()

    def test_switches(self):
        for line, expected in {
            "a": "0102ffff0304",
            "a.p a.bin -l 0 -r 2-$": "0000010200000304",
            "-r 0x-8h a": "0102ffff03",
            "-f $51 a": "0304",
            "-m odd a": "02ff04",
            "-m word0 a": "01020304",
            "-s -l 0 a": "0102000003fa",
            "-S B2 -f 1 a": "00060102",
            "-S 2 -e 7 -f 1 a": "07000102",
            "-f 1 a a(2) a": "01020102",
        }.items():
            with self.subTest(line):
                self.assertEqual(self.convert(line), expected)

    def test_the_code_file_may_be_deleted(self):
        self.convert("-k a")
        self.assertEqual(self.files(), ["a.bin"])

    def test_later_bytes_win_with_a_warning(self):
        self.write("a.p", code_file((1, 0, b"\1\2"), (1, 1, b"\3")) + b"\0")
        self.assertIn("overwrite", self.tool("p2bin a").stderr)
        self.assertEqual(self.read("a.bin"), b"\1\3")

    def test_bad_input(self):
        whole = code_file((1, 0, b"\1\2")) + b"\0"
        for size in range(len(whole)):
            self.write("a.p", whole[:size])
            self.assertIn("a.p", self.tool("p2bin a", status=3).stderr)
        self.write("a.p", code_file((1, 0, b"\1"), (1, 0xFFFF0000, b"\2")) + b"\0")
        self.assertIn("-r", self.tool("p2bin a", status=1).stderr)
        self.assertIn("own p2bin", self.tool("p2bin -p=FF a", status=1).stderr)
        self.tool("p2bin missing", status=2)
        self.assertEqual(self.files(), ["a.p"])


class Debugging(support.Test):
    def test_a_trace_counts_from_named_labels(self):
        self.write("a.asm", " cpu 68000\n org 0\ngo: bra.w +\n+ nop\n stop #0\n")
        trace = self.trias("run", "-t", "68000", "--syntax", "asl", "--trace", "a.asm").stdout
        self.assertRegex(trace, r"000004 +go\+4 +nop")


if __name__ == "__main__":
    support.main()
