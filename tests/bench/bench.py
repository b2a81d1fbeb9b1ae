# SPDX-License-Identifier: MIT
"""Compares Trias with its peers, after checking that both give the same result."""

import argparse
import os
import re
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import editor
import sound
import workloads
from measure import Command, costs_of, output_of, seconds_of, peak_of


class Missing(Exception):
    """A row needs something that was not given."""


@dataclass
class Bench:
    options: argparse.Namespace
    folder: Path

    def trias(self, *words: object) -> Command:
        return [self.options.trias, *map(str, words)]

    def dropin(self, name: str) -> str:
        return str(Path(self.options.trias).parent / "dropin" / name)

    def build(self, target: str, *words: object) -> Command:
        return self.trias(
            "build", "-t", target, "-f", "bin", "-o", self.folder / "ours.bin", *words
        )

    def given(self, name: str) -> str:
        path: str | None = getattr(self.options, name.replace("-", "_"))
        if not path:
            raise Missing(f"--{name}")
        return path

    def installed(self, name: str) -> str:
        path = shutil.which(name, path=os.environ["PATH"] + ":/usr/games")
        if not path:
            raise Missing(name)
        return path

    def write(self, name: str, text: Iterable[str]) -> str:
        (self.folder / name).write_text("\n".join(text) + "\n")
        return name

    def run(self, command: Command) -> str:
        return output_of(command, self.folder)

    def workload(self, cpu: str, routines: int) -> str:
        """The reference workload of that CPU."""
        generate = Path(__file__).with_name("generate.py")
        return self.write(
            "work.asm", [self.run([sys.executable, str(generate), cpu, str(routines)])]
        )

    def compare(
        self, title: str, ours: Command, theirs: Command, folder: Path | None = None
    ) -> None:
        mine, other = costs_of([ours, theirs], folder or self.folder, self.options.seconds)
        print(f"{title:42}{mine}{other}{other.times_that_of(mine):8.1f}x", flush=True)

    def same_bytes(self, theirs: str) -> None:
        if (self.folder / "ours.bin").read_bytes() != (self.folder / theirs).read_bytes():
            raise RuntimeError("the two outputs differ")


def gnu_as(bench: Bench, cpu: str, source: str, title: str) -> None:
    prefix, flags = (
        ("m68k-linux-gnu", ["-M", "-m68000"]) if cpu == "68000" else ("z80-unknown-coff", [])
    )
    ours = bench.build(cpu, source)
    theirs = [bench.installed(f"{prefix}-as"), *flags, "-o", "theirs.o", source]
    bench.run(ours)
    bench.run(theirs)
    bench.run([f"{prefix}-ld", "-Ttext=0", "-e", "0", "-o", "theirs.out", "theirs.o"])
    bench.run([f"{prefix}-objcopy", "-O", "binary", "-j", ".text", "theirs.out", "theirs.bin"])
    bench.same_bytes("theirs.bin")
    bench.compare(f"{title}; GNU as", ours, theirs)


def gnu_68000(bench: Bench) -> None:
    gnu_as(bench, "68000", bench.workload("68000", 10000), "68000 workload")


def compiled(bench: Bench) -> str:
    """What gcc makes of many small functions, with jump tables and jumps that choose their size."""
    function = """int f{n}(short *p, int n) {{ static int total; int sum = {n};
        for (int i = 0; i < n; i++) if (p[i] > sum) sum += p[i] << 2; else p[i] ^= total++;
        while (n-- && *p) switch (*p++ & 7) {{ case 0: sum--; break; case 1: sum ^= n; break;
            case 2: sum += f{other}(p, 1); case 3: total = n; break; case 5: return n; }}
        return sum; }}"""
    source = bench.write("work.c", (function.format(n=n, other=n // 2) for n in range(1000)))
    bench.run([bench.installed("m68k-linux-gnu-gcc"), "-m68000", "-fno-pic", "-S", source])
    return "work.s"


def gnu_script(bench: Bench) -> list[str]:
    script = """SECTIONS { .text 0 : { *(.text*) *(.rodata*) *(.data*) }
        .bss 0xFF0000 : { *(.bss*) *(COMMON) }
        /DISCARD/ : { *(.comment) *(.note*) *(.debug*) *(.trias*) } }"""
    return ["-T", bench.write("work.ld", [script])]


def gnu_link(bench: Bench, stem: str) -> None:
    flags = ["--unresolved-symbols=ignore-all", *gnu_script(bench)]
    bench.run(["m68k-linux-gnu-ld", *flags, "-o", f"{stem}.elf", f"{stem}.o"])
    bench.run(["m68k-linux-gnu-objcopy", "-O", "binary", f"{stem}.elf", f"{stem}.bin"])


def gnu_object(bench: Bench, source: str, title: str) -> Command:
    """Times `trias as`, and returns the peer's command."""
    ours = bench.trias("as", "-t", "68000", "--syntax", "gnu", "-o", "ours.o", source)
    theirs = [bench.installed("m68k-linux-gnu-as"), "-m68000", "-o", "theirs.o", source]
    for command, stem in ((ours, "ours"), (theirs, "theirs")):
        bench.run(command)
        gnu_link(bench, stem)
    bench.same_bytes("theirs.bin")
    bench.compare(f"{title}, to an object; GNU as", ours, theirs)
    return theirs


def gnu_syntax(bench: Bench) -> None:
    source = compiled(bench)
    theirs = gnu_object(bench, source, "gcc's output")
    ours = bench.build("68000", "--syntax", "gnu", *gnu_script(bench), source)
    bench.run(ours)
    bench.same_bytes("theirs.bin")
    bench.compare("gcc's output, to an image; GNU as", ours, theirs)


def gnu_project(bench: Bench) -> None:
    gnu_object(bench, bench.given("gnu-source"), "the given source")


def gnu_z80(bench: Bench) -> None:
    gnu_as(bench, "z80", bench.workload("z80", 1300), "Z80 workload")


def start_up(bench: Bench) -> None:
    gnu_as(bench, "68000", bench.write("work.asm", workloads.lines(10)), "ten lines")


def xas99(bench: Bench) -> None:
    theirs = [
        sys.executable,
        bench.given("xas99"),
        "-R",
        "-b",
        "-q",
        "-o",
        "theirs.bin",
        "work.asm",
    ]
    ours = bench.build("tms9900", bench.workload("tms9900", 900))
    bench.run(ours)
    bench.run(theirs)
    bench.same_bytes("theirs.bin")
    bench.compare("TMS9900 workload; xas99", ours, theirs)


def project(bench: Bench, title: str, folder: Path, ours: Command, theirs: Command) -> None:
    output_of(ours, folder)
    output_of(theirs, folder)
    bench.same_bytes("theirs.bin")
    bench.compare(title, ours, theirs, folder)


def motorola_project(bench: Bench) -> None:
    source, flags = Path(bench.given("asm68k-source")), bench.options.asm68k_options.split()
    ours = [bench.dropin("asm68k"), *flags, f"{source.name},{bench.folder}/ours.bin"]
    theirs = [bench.given("clownassembler"), *flags, f"{source.name},{bench.folder}/theirs.bin"]
    project(bench, f"{source.name}; clownassembler", source.parent, ours, theirs)


def asl_project(bench: Bench) -> None:
    """Without a listing and with one, since the scripts of most projects ask for it."""
    source, flags = Path(bench.given("asl-source")), bench.options.asl_options.split()
    listings: dict[str, list[str]] = {"AS": [], "AS, with listings": ["-L"]}
    for title, listing in listings.items():
        commands = []
        for asl, name in ((bench.dropin("asl"), "ours"), (bench.given("asl"), "theirs")):
            stem = bench.folder / name
            commands.append(
                [asl, *flags, *listing, "-olist", f"{stem}.lst", "-o", f"{stem}.p", source.name]
            )
            output_of(commands[-1], source.parent)
            bench.run([bench.dropin("p2bin"), name])
        bench.same_bytes("theirs.bin")
        bench.compare(f"{source.name}; {title}", commands[0], commands[1], source.parent)


def ti_project(bench: Bench) -> None:
    source, flags = Path(bench.given("xas99-source")), bench.options.xas99_options.split()
    ours = [bench.dropin("xas99.py"), *flags, source.name, "-o", f"{bench.folder}/ours.bin"]
    theirs = [sys.executable, bench.given("xas99"), *flags, source.name]
    theirs += ["-o", f"{bench.folder}/theirs.bin"]
    project(bench, f"{source.name}; xas99", source.parent, ours, theirs)


def zilog_project(bench: Bench) -> None:
    source, flags = Path(bench.given("spasm-source")), bench.options.spasm_options.split()
    ours = [bench.dropin("spasm"), *flags, source.name, f"{bench.folder}/ours.bin"]
    theirs = [bench.given("spasm"), *flags, source.name, f"{bench.folder}/theirs.bin"]
    project(bench, f"{source.name}; spasm-ng", source.parent, ours, theirs)


HERE = Path(__file__).resolve().parent
SIEVES = {"z80": "sieve.z80", "68000": "sieve.68k", "tms9900": "sieve.a99"}


# write(1, result, 4) and exit(0). The data has pages of its own, as QEMU watches those with code.
LINUX_FRAME = """\
leave:  moveq   #4,d0
        moveq   #1,d1
        move.l  #result,d2
        moveq   #4,d3
        trap    #0
        moveq   #1,d0
        moveq   #0,d1
        trap    #0
        dcb.b   8192,0
result: dc.l    0
table:  dcb.b   8192,0"""


def sieve(bench: Bench, cpu: str) -> Command:
    bench.run(bench.build(cpu, HERE / SIEVES[cpu]))
    return bench.trias("run", "-t", cpu, "--dump", "0x7000:4", "ours.bin")


def sieve_against(bench: Bench, title: str, ours: Command, peer: str) -> None:
    """The peer runs a raw image, and ends its output with the four bytes at 7000."""
    if bench.run(ours).split() != bench.run([peer, "ours.bin"]).split()[-4:]:
        raise RuntimeError("the two results differ")
    bench.compare(title, ours, [peer, "ours.bin"])


def z80_sieve(bench: Bench) -> None:
    sieve_against(bench, "Z80 sieve; libz80ex", sieve(bench, "z80"), bench.given("z80ex"))


def m68000_sieve(bench: Bench) -> None:
    sieve_against(bench, "68000 sieve; Musashi", sieve(bench, "68000"), bench.given("musashi"))


def qemu_sieve(bench: Bench) -> None:
    """qemu-m68k runs Linux programs, so the sieve gets a frame of system calls."""
    qemu, linker = bench.installed("qemu-m68k"), bench.installed("m68k-linux-gnu-ld")
    ours = sieve(bench, "68000")
    source = (HERE / SIEVES["68000"]).read_text()
    # Its memory moves up, since Linux keeps the lowest addresses for itself.
    source = source.replace("($8000).l", "(table).l").replace("($7000).w", "(result).l")
    source = source.replace("($7002).w", "(result+2).l").replace("stop    #$2700", "bra.w leave")
    bench.write("linux.68k", [" xdef main", source, LINUX_FRAME])
    bench.run(bench.trias("as", "-t", "68000", "-o", "linux.o", "linux.68k"))
    bench.run([linker, "-N", "-e", "main", "-o", "linux", "linux.o"])
    theirs = [qemu, "-cpu", "m68000", "linux"]
    if bench.run(ours).split() != bench.run(theirs).encode("latin-1").hex(" ").split():
        raise RuntimeError("the two results differ")
    bench.compare("68000 sieve; qemu-m68k", ours, theirs)


def tms9900_sieve(bench: Bench) -> None:
    ours = sieve(bench, "tms9900")
    report = bench.run(["sh", "-c", '"$@" --stats 2>&1', "sh", *ours])
    count = re.search(r"instructions\D*(\d+)|(\d+) instructions", report)
    if "04 04 da 57" not in report or not count:
        raise RuntimeError(f"the result is wrong:\n{report}")
    [cost] = costs_of([ours], bench.folder, bench.options.seconds)
    rate = int(count[1] or count[2]) / cost.seconds / 1e6
    print(f"{'TMS9900 sieve':42}{cost}   {rate:.0f} million instructions a second")


def blastem(bench: Bench, rom: str) -> Command:
    """The tests compare the two machines' RAM on the same ROM."""
    return ["env", f"HOME={bench.folder}", bench.installed("blastem"), "-b", "600", rom]


def against_blastem(bench: Bench, title: str, rom: str) -> None:
    bench.compare(
        f"{title}; BlastEm", bench.trias("run", "--frames", 600, rom), blastem(bench, rom)
    )


def genesis_busy(bench: Bench) -> None:
    bench.run(bench.trias("build", "-t", "genesis", "-o", "busy.md", HERE / "busy.68k"))
    done = bench.run(bench.trias("run", "--frames=600", "--dump=0xFF0000:4", "--check", "busy.md"))
    if not 590 <= int("".join(done.split()), 16) <= 600:
        raise RuntimeError(f"the program has not kept up: {done}")
    against_blastem(bench, "busy Genesis, 600 frames", "busy.md")
    looks = "repeat n in 1..600", "run 1 frames", "expect pixel(0, 0) != 1", "end"
    bench.write("drawn.test", ["source busy.md", 'test "t"', "limit 100000000 cycles", *looks])
    ours = bench.trias("test", "drawn.test", "--no-check=all")
    bench.compare("the same, each frame drawn; BlastEm", ours, blastem(bench, "busy.md"))


def genesis_game(bench: Bench) -> None:
    rom = bench.given("rom")
    against_blastem(bench, f"{Path(rom).name}, 600 frames", rom)


def watching_row(bench: Bench, title: str, target: str, source: Path, *limit: str) -> None:
    """The breakpoint and the watches are never hit."""
    words = ["-t", target, str(source), *limit]
    unused = "0xFFA000" if target == "genesis" else "0xA100"
    points = ["break 0x6000", f"watch byte[{unused}]", f"watch word[{unused} + 2] == 7"]
    commands = bench.write("commands", [*points, "continue"])
    test = [f"target {target}", f'source "{source}"', 'test "t"', "limit 2000000000 cycles"]
    bench.write("whole.test", [*test, "run 600 frames" if limit else "run", "expect cycles > 0"])
    runs = [
        bench.trias("run", *words),
        bench.trias("run", *words, "--check"),
        bench.trias("run", *words, "--profile"),
        bench.trias("test", "whole.test", "--no-check=all", "--coverage=lines.info"),
        ["sh", "-c", f'"$@" <{commands}', "sh", *bench.trias("debug", *words)],
    ]
    plain, *others = costs_of(runs, bench.folder, 3 * bench.options.seconds)
    ratios = "".join(f"{cost.seconds / plain.seconds:9.2f}x" for cost in others)
    print(f"{title:42}{plain}{ratios}", flush=True)


def watching(bench: Bench) -> None:
    heads = "".join(f"{head:>10}" for head in ("--check", "--profile", "coverage", "continue"))
    print(f"\n{'Time over that of a plain run':42}{'plain':>23}{heads}")
    for cpu, name in SIEVES.items():
        watching_row(bench, f"{cpu} sieve", cpu, HERE / name)
    watching_row(bench, "busy Genesis, 600 frames", "genesis", HERE / "busy.68k", "--frames=600")


def sound_speed(bench: Bench) -> None:
    bench.run(bench.trias("build", "-tgenesis", "-DSAMPLES", "-o", "tune.md", HERE / "tune.68k"))
    ours = bench.trias("run", "tune.md", "--frames=600", "--wav=tune.wav")
    [cost] = costs_of([ours], bench.folder, bench.options.seconds)
    print(
        f"\n{'--wav of a busy tune, 10 s':42}{cost}   {10 / cost.seconds:.0f}x the machine's speed"
    )


def sound_memory(bench: Bench) -> None:
    ours = bench.trias(
        "run", "-tgenesis", HERE / "tune.68k", f"--wav={os.devnull}", "--vgm=tune.vgm"
    )
    second, hour = (peak_of([*ours, f"--frames={60 * n}"], bench.folder) for n in (1, 3600))
    print(
        f"{'--wav and --vgm, a second and an hour':42}{second:8.1f} MiB{hour:7.1f} MiB", flush=True
    )


def sound_unasked(bench: Bench) -> None:
    bench.run(bench.trias("build", "-t", "genesis", "-o", "busy.md", HERE / "busy.68k"))
    counter = [bench.installed("valgrind"), "--tool=cachegrind", "--cache-sim=no"]
    ours = bench.trias("run", "busy.md", "--frames=600")
    bench.run([*counter, "--cachegrind-out-file=counts", *ours])
    share = sound.share_of_instructions(bench.folder / "counts")
    print(f"{'busy Genesis, no sound asked for':42}{share:11.1%} of its instructions are for sound")


def sound_delay(bench: Bench) -> None:
    if not Path(bench.options.trias).with_name("trias-play").exists():
        raise Missing("trias-play")
    delays = [1000 * x for x in sound.delays(bench.options.trias, bench.folder)]
    usual = statistics.median(delays)
    print(f"{'--play, from a write to its sound':42}{usual:9.1f} ms, at most {max(delays):.1f} ms")


def editing(bench: Bench) -> None:
    """The generated program has about as many lines as Sonic 1, and serves where that is not given."""
    print(f"\n{'From an edit to its diagnostics':42}{'trias lsp':>12}")
    sources = {"68000 workload, 52,801 lines": bench.folder / bench.workload("68000", 2200)}
    for syntax, path in ("asm68k", bench.options.asm68k_source), ("asl", bench.options.asl_source):
        if path:
            sources[f"{Path(path).name}, syntax {syntax}"] = Path(path)
    for title, source in sources.items():
        seconds = editor.seconds_after_edit(bench.options.trias, source.resolve())
        print(f"{title:42}{seconds * 1000:9.1f} ms", flush=True)


def windows(bench: Bench) -> None:
    """The time of a build of one line is taken off, as that is Wine's start-up."""
    hosts = [bench.trias(), [bench.installed("wine"), bench.given("windows")]]
    sources = [bench.workload("68000", 10000), bench.write("line.asm", [" rts"])]
    commands = [
        [*host, "build", "-t", "68000", "-f", "bin", "-o", output, source]
        for source in sources
        for host, output in zip(hosts, ("ours.bin", "theirs.bin"))
    ]
    for command in commands[:2]:
        seconds_of(command, bench.folder)
    bench.same_bytes("theirs.bin")
    times = [cost.seconds for cost in costs_of(commands, bench.folder, 4 * bench.options.seconds)]
    linux, wine = times[0] - times[2], times[1] - times[3]
    print(f"\n{'Without start-up':42}{'Linux':>12}{'Wine':>12}")
    print(f"{'68000 workload':42}{linux * 1000:9.1f} ms{wine * 1000:9.1f} ms{wine / linux:8.2f}x")


def growth_row(bench: Bench, title: str, small: Command, large: Command) -> None:
    before, after = costs_of([small, large], bench.folder, bench.options.seconds)
    time, memory = after.seconds / before.seconds, after.mebibytes / before.mebibytes
    print(f"{title:42}{before}{after}{time:8.1f}x{memory:6.1f}x", flush=True)


def growth(bench: Bench) -> None:
    print(f"\n{'Ten times the input':42}{'once':>23}{'ten times':>23}{'time':>9} memory")
    for title, source, options, count in workloads.GROWING:
        small, large = (bench.write(f"{n}.asm", source(n)) for n in (count, count * 10))
        growth_row(
            bench,
            f"{count} {title}",
            bench.build("68000", *options, small),
            bench.build("68000", *options, large),
        )
    links = []
    for count in (200, 2000):
        objects = [f"{count}-{number}.o" for number in range(count)]
        for number, name in enumerate(objects):
            bench.run(
                bench.trias(
                    "as",
                    "-t",
                    "68000",
                    "-o",
                    name,
                    bench.write("part.asm", workloads.module(number, count)),
                )
            )
        links.append(bench.build("68000", *objects))
    growth_row(bench, "200 objects", *links)


ROWS: list[Callable[[Bench], None]] = [
    gnu_68000,
    gnu_syntax,
    gnu_project,
    gnu_z80,
    start_up,
    xas99,
    ti_project,
    motorola_project,
    asl_project,
    zilog_project,
    z80_sieve,
    m68000_sieve,
    qemu_sieve,
    tms9900_sieve,
    genesis_busy,
    genesis_game,
    watching,
    sound_speed,
    sound_memory,
    sound_unasked,
    sound_delay,
    editing,
    windows,
    growth,
]


def absolute(path: str) -> str:
    return os.path.abspath(path)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    paths = {
        "trias": "the program to measure",
        "z80ex": "the runner built from z80ex.c",
        "musashi": "a runner on Musashi, called like that one",
        "xas99": "xas99.py",
        "xas99-source": "the main source of a project for it",
        "clownassembler": "clownassembler_asm68k",
        "asm68k-source": "the main source of a project for it",
        "asl": "the Macro Assembler AS",
        "asl-source": "the main source of a project for it",
        "gnu-source": "a source for GNU as, such as gcc's output for a whole program",
        "spasm": "spasm-ng",
        "spasm-source": "the main source of a project for it",
        "rom": "a Genesis ROM",
        "windows": "trias.exe, to be run by Wine; start wineserver -p first",
    }
    for name, text in paths.items():
        parser.add_argument(f"--{name}", metavar="PATH", type=absolute, help=text)
    parser.add_argument("--asm68k-options", default="/p", help="for both sides of that row")
    parser.add_argument("--asl-options", default="-q -A -U -i .", help="for both sides of that row")
    parser.add_argument("--xas99-options", default="-R -i -q", help="for both sides of that row")
    parser.add_argument("--spasm-options", default="", help="for both sides of that row")
    parser.add_argument("--seconds", type=float, default=3, help="to spend on each row")
    parser.add_argument("--only", nargs="+", choices=[row.__name__ for row in ROWS])
    return parser.parse_args()


def main() -> int:
    options, status = parse_options(), 0
    print(f"{'Work; peer':42}{'Trias':>23}{'peer':>23}{'faster':>9}")
    for row in ROWS:
        if options.only and row.__name__ not in options.only:
            continue
        with tempfile.TemporaryDirectory() as folder:
            try:
                row(Bench(options, Path(folder)))
            except Missing as missing:
                print(f"{row.__name__:42}not run: needs {missing}")
            except RuntimeError as error:
                print(f"{row.__name__:42}FAILED: {error}")
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
