"""Adds Qt, the other libraries, fonts and licences to an installed Kernelscope, so that it needs only glibc.

packaging/package runs it: make_archive.py FOLDER ENVIRONMENT HARNESS_ENVIRONMENT
"""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

QT_PROGRAMS = ["bin/kernelscope", "libexec/kernelscope/kernelscope-qt"]
PROGRAMS = [*QT_PROGRAMS, "bin/kernelscope-cli"]
HARNESS = "bin/kernelscope-harness"
NEWEST_GLIBC = (2, 28)
GLIBC = re.compile(r"(ld-linux-x86-64|lib(c|m|dl|rt|pthread|resolv|util))\.so\.\d")
# What is loaded by name at run time, and so is unknown to ldd.
LOADED = ["lib/libssl.so.3"] + [
    f"lib/qt6/plugins/{name}.so"
    for name in [
        "iconengines/libqsvgicon",
        "imageformats/libqsvg",
        "platforminputcontexts/libcomposeplatforminputcontextplugin",
        "platforminputcontexts/libibusplatforminputcontextplugin",
        "platforms/libqoffscreen",
        "platforms/libqwayland",
        "platforms/libqxcb",
        "platformthemes/libqxdgdesktopportal",
        "tls/libqopensslbackend",
        "wayland-decoration-client/libbradient",
        "wayland-shell-integration/libxdg-shell",
    ]
]
FONTS = [
    f"fonts/{name}.ttf"
    for name in [
        *("DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono", "DejaVuSansMono-Bold"),
        *("Roboto-Regular", "Roboto-Medium", "Roboto-Bold", "Roboto-Italic"),
    ]
]
# Packages that are compiled into a program, and so own no file of the archive.
COMPILED_IN = ["cli11", "libboost-headers", "nlohmann_json"]
COMPILED_INTO_HARNESS = ["cuda-cudart-static_linux-64", "libstdcxx-devel_linux-64"]
FONT_SETTINGS = """<fontconfig>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
  <dir prefix="relative">{top}/fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
  <alias><family>monospace</family><default><family>DejaVu Sans Mono</family></default></alias>
  <alias><family>sans-serif</family><default><family>DejaVu Sans</family></default></alias>
  <match><edit name="family" mode="append_last"><string>DejaVu Sans</string></edit></match>
</fontconfig>
"""


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    build: str
    licence: str
    files: frozenset[str]
    papers: Path


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def packages_of(environment: Path) -> list[Package]:
    records = (json.loads(path.read_text()) for path in sorted(environment.glob("conda-meta/*.json")))
    return [
        Package(
            record["name"],
            record["version"],
            record["build"],
            record["license"],
            frozenset(record["files"]),
            Path(record["extracted_package_dir"], "info"),
        )
        for record in records
    ]


def libraries_of(binary: Path, top: Path) -> set[str]:
    """Those outside glibc, relative to `top`, where they must all be."""
    found = set()
    for name, place in re.findall(r"^\t(\S+) => (.*?)(?: \(0x\w+\))?$", output("ldd", binary), re.MULTILINE):
        if not GLIBC.fullmatch(name):
            if not Path(place).resolve().is_relative_to(top):
                sys.exit(f"{binary} needs {name} from outside {top}: {place}")
            found.add(f"lib/{name}")
    return found


def without_prefix(content: bytes, environment: Path) -> bytes:
    """Libraries hold the paths of their settings and data. Those become the system's, padded to the same length."""
    prefix = bytes(environment)

    def relocated(match: re.Match[bytes]) -> bytes:
        text = match[0].replace(prefix + b"/etc", b"/etc").replace(prefix + b"/var", b"/var").replace(prefix, b"/usr")
        return text.ljust(len(match[0]), b"\0")

    return re.sub(re.escape(prefix) + b"[^\0]*", relocated, content)


def check_glibc(binary: Path) -> None:
    for major, minor in re.findall(r"Name: GLIBC_(\d+)\.(\d+)", output("readelf", "--version-info", binary)):
        if (int(major), int(minor)) > NEWEST_GLIBC:
            sys.exit(f"{binary} needs glibc {major}.{minor}")


def licence_texts(package: Package, environment: Path) -> dict[str, bytes]:
    """By file name. A few packages carry none, and take theirs from one with the same terms."""

    def texts_in(folder: Path) -> dict[str, bytes]:
        return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    def texts_of(name: str) -> dict[str, bytes]:
        return texts_in(next(other for other in packages_of(environment) if other.name == name).papers / "licenses")

    if package.name == "libsqlite":
        return {"LICENSE": b"SQLite is in the public domain.\n"}
    if package.name == "libfreetype6":
        return texts_of("freetype")
    if package.name == "font-ttf-roboto":
        [text] = texts_of("font-ttf-inconsolata").values()
        return {"OFL.txt": b"Copyright 2011 The Roboto Project Authors\n" + text.split(b"\n", 1)[1]}
    if "GCC-exception" in package.licence:
        return texts_of("qt6-charts") | texts_in(environment / "share/licenses/gcc-libs")
    return texts_in(package.papers / "licenses") or sys.exit(f"{package.name} has no text of its licence")


def add_licences(folder: Path, packages: list[Package], environment: Path) -> None:
    lines = ["These packages of conda-forge are in the archive. Each one's recipe says where its source is.\n"]
    for package in packages:
        shutil.copytree(package.papers / "recipe", folder / package.name / "recipe")
        for name, text in licence_texts(package, environment).items():
            (folder / package.name / name.replace("/", "-")).write_bytes(text)
        lines.append(f"{package.name} {package.version} ({package.build}): {package.licence}")
    (folder / "README").write_text("\n".join(lines) + "\n")


def main(folder: Path, environment: Path, harness_environment: Path) -> None:
    patchelf = environment / "bin/patchelf"
    for program in PROGRAMS:
        output(patchelf, "--set-rpath", environment / "lib", folder / program)
    starts = [folder / program for program in PROGRAMS] + [environment / name for name in LOADED]
    libraries = set(LOADED).union(*(libraries_of(binary, environment) for binary in starts))
    for name in [*libraries, *FONTS]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(without_prefix((environment / name).read_bytes(), environment))
    # This one names SQLite by its whole path.
    output(patchelf, "--replace-needed", "/usr/lib/libsqlite3.so", "libsqlite3.so.0", folder / "lib/libSQLiteCpp.so.0")
    output("strip", "--strip-debug", folder / "lib/libstdc++.so.6", folder / "lib/libgcc_s.so.1")
    for program in PROGRAMS:
        path = folder / program
        top = os.path.relpath(folder, path.parent)
        # An RPATH comes before LD_LIBRARY_PATH, where a GPU host's modules often put another Qt.
        output(patchelf, "--force-rpath", "--set-rpath", f"$ORIGIN/{top}/lib", path)
        if program in QT_PROGRAMS:
            path.with_name("qt.conf").write_text(f"[Paths]\nPrefix = {top}\nPlugins = lib/qt6/plugins\n")
            path.with_name("fonts.conf").write_text(FONT_SETTINGS.format(top=top))

    for name in [*PROGRAMS, *libraries]:
        libraries_of(folder / name, folder)
        check_glibc(folder / name)
    check_glibc(folder / HARNESS)

    held = {str((environment / name).resolve().relative_to(environment)) for name in [*libraries, *FONTS]}
    add_licences(
        folder / "licences",
        [package for package in packages_of(environment) if package.files & held or package.name in COMPILED_IN]
        + [package for package in packages_of(harness_environment) if package.name in COMPILED_INTO_HARNESS],
        environment,
    )
    for name in ("README.md", "docs"):
        (folder / name).symlink_to(f"share/doc/kernelscope/{name}")


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
