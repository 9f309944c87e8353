# The double-click app, for the system that this runs on. See docs/programmers/building.md.
# It holds two programs: "Nessie Companion" opens no terminal, and "nessie" is the command.

import shutil
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import collect_dynamic_libs, collect_submodules, copy_metadata

NAME = "Nessie Companion"
ROOT = Path(SPECPATH).parents[1]
ICON = str(ROOT / "companion" / "art" / "icon.png") if sys.platform != "linux" else None

# Commands, screens and games are imported by name, so every module is listed.
files = [
    path.relative_to(ROOT)
    for folder in ("basics", "calibration", "companion", "vision", "sample_images", "licenses")
    for path in (ROOT / folder).rglob("*")
    if path.is_file() and "__pycache__" not in path.parts
]
modules = [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in files if path.suffix == ".py"]
data = [(str(ROOT / path), str(path.parent)) for path in files if path.suffix != ".py"]

# Python keeps its license beside the interpreter on Windows, and in the standard library elsewhere.
python = Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"))
Path(workpath).mkdir(parents=True, exist_ok=True)
data += [(shutil.copy(python / "LICENSE.txt", str(Path(workpath, "Python.txt"))), "licenses"), (str(ROOT / "LICENSE"), "licenses")]

libraries = collect_dynamic_libs("pyzbar")
if sys.platform == "win32":
    from kivy_deps import angle, glew, sdl2

    libraries += [(f"{folder}/*.dll", ".") for folder in (*angle.dep_bins, *glew.dep_bins, *sdl2.dep_bins)]

analysis = Analysis(
    [str(ROOT / "tools" / "desktop" / "launch.py")],
    pathex=[str(ROOT)],
    binaries=libraries,
    # The packages' metadata holds their licenses.
    datas=data + copy_metadata("nessie-companion", recursive=True),
    hiddenimports=[name for name in modules if "android." not in name] + collect_submodules("pyttsx3.drivers"),
    excludes=["tkinter"],
)
if sys.platform == "linux":
    # The graphics driver is the system's own, and may need newer ones of these than the builder has.
    analysis.binaries = [item for item in analysis.binaries if not item[0].startswith(("libstdc++", "libgcc_s"))]

code = PYZ(analysis.pure)
programs = [
    EXE(code, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON)
    for name, console in ((NAME, False), ("nessie", True))
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="nessie-companion")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=ICON,
        bundle_identifier="org.nessie.companion",
        version=metadata.version("nessie-companion"),
        info_plist={
            "CFBundleExecutable": NAME,
            "LSBackgroundOnly": False,
            "NSCameraUsageDescription": "The camera watches the lake and referees the game.",
            "NSLocalNetworkUsageDescription": "A phone or a network camera can watch the lake.",
        },
    )
