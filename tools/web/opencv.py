"""Compiles OpenCV's own Python module for Pyodide: about 20 CPU minutes, once for each recipe.

conda-forge's Emscripten is older than the one that Pyodide was built with, so the pairing is not a promised
one. After changing any version, `make test-web` shows whether the module links and its errors are caught.
"""

import hashlib
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple
from pathlib import Path

from tools.web.commands import cache_folder, require, run
from tools.web.packages import NUMPY, OPENCV_SOURCE, PYODIDE, npm_package, unpack_source, wheel

TOOLS = "emscripten=4.0.9 clang=21.1.8 binaryen=117 python=3.13 cmake=4.4.4 ninja=1.13.2"
PYTHON_HEADERS = "python=3.14.8=*_cp314"
MODULES = "calib3d features2d flann imgcodecs imgproc core"
"""In the order of linking."""
TARGET = "-fPIC -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -msimd128"
WITHOUT = """ADE IPP ITT OPENCL TBB OPENMP PTHREADS_PF EIGEN LAPACK PROTOBUF FLATBUFFERS FFMPEG GSTREAMER
    GTK V4L 1394 VTK VA VA_INTEL TIFF WEBP AVIF JPEGXL OPENJPEG JASPER OPENEXR QUIRC KLEIDICV FASTCV OBSENSOR
    UNIFONT IMGCODEC_GIF IMGCODEC_HDR IMGCODEC_SUNRASTER IMGCODEC_PXM IMGCODEC_PFM"""
OPTIONS = """CMAKE_BUILD_TYPE=Release CMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY CMAKE_CXX_STANDARD=17
    CMAKE_CXX_SCAN_FOR_MODULES=OFF BUILD_SHARED_LIBS=OFF CPU_BASELINE= CPU_DISPATCH= CV_ENABLE_INTRINSICS=ON
    CV_TRACE=OFF OPENCV_DISABLE_THREAD_SUPPORT=ON PARALLEL_ENABLE_PLUGINS=OFF BUILD_ZLIB=ON BUILD_JPEG=ON
    BUILD_PNG=ON ENABLE_LIBJPEG_TURBO_SIMD=OFF PNG_HARDWARE_OPTIMIZATIONS=OFF BUILD_TESTS=OFF
    BUILD_PERF_TESTS=OFF BUILD_opencv_apps=OFF BUILD_JAVA=OFF BUILD_opencv_python2=OFF
    OPENCV_SKIP_PYTHON_LOADER=ON"""
OPTIMIZE = "-O2 -DNDEBUG"
BINDINGS = "cv2 cv2_util cv2_numpy cv2_convert cv2_highgui"
"""Compiled by hand: without threads, OpenCV's build leaves its Python module out."""
BINDING_FLAGS = """-Os -DNDEBUG -std=c++17 -fsigned-char -fvisibility=hidden -fvisibility-inlines-hidden
    -ffunction-sections -fdata-sections -w -D__OPENCV_BUILD=1"""
LINK_FLAGS = "-O1 -g0 -sSIDE_MODULE=2 -sEXPORTED_FUNCTIONS=_PyInit_cv2 -sWASM_BIGINT -Wno-version-check"
"""-O2 needs a newer Binaryen than conda-forge has, and gains no speed: the objects are optimized already."""

PRINT_PYCONFIG = """
import sysconfig
not_defines = {"DIRMODE", "EXEMODE", "FILEMODE", "STATIC_LIBPYTHON"}
for name, value in sysconfig.get_config_vars().items():
    if isinstance(value, int) and value and name not in not_defines:
        print("#define", name, value)
"""


def compiled_cv2() -> Path:
    """The file `cv2.so`, from the cache if this recipe was built before."""
    recipe = [TOOLS, PYTHON_HEADERS, MODULES, TARGET, WITHOUT, OPTIONS, OPTIMIZE, BINDINGS, BINDING_FLAGS]
    recipe += [LINK_FLAGS, *astuple(OPENCV_SOURCE), *astuple(NUMPY), *astuple(PYODIDE)]
    key = hashlib.sha256(" ".join(" ".join(recipe).split()).encode()).hexdigest()[:12]
    module = cache_folder() / f"cv2-{key}.so"
    if not module.exists():
        require("micromamba", "npm")
        print("Compiling OpenCV for the browser. This takes about 20 CPU minutes, once.", file=sys.stderr)
        work = cache_folder() / f"cv2-{key}-work"
        _Build(work).make().rename(module)
        shutil.rmtree(work)
    return module


class _Build:
    """One build, in a folder of its own. An interrupted one goes on where it stopped."""

    def __init__(self, work: Path) -> None:
        self.work = work
        self.source = work / "source" / "opencv"
        self.build = work / "build"
        self.tools = work / "tools" / "bin"
        self.python_headers = work / "python" / "include" / "python3.14"
        self.numpy_headers = wheel(NUMPY) / "numpy" / "_core" / "include"
        self.flags = [*TARGET.split(), f"-ffile-prefix-map={work}=."]
        self.jobs = os.cpu_count() or 1

    def make(self) -> Path:
        self.build.mkdir(parents=True, exist_ok=True)
        if not (self.build / "build.ninja").exists():
            self._fetch()
            self._configure()
        libraries = [f"lib/libopencv_{module}.a" for module in MODULES.split()]
        codecs = ["libjpeg-turbo", "libpng", "zlib"]
        self._run("ninja", f"-j{self.jobs}", "gen_opencv_python_source", *codecs, *libraries)
        with ThreadPoolExecutor(self.jobs) as pool:
            objects = list(pool.map(self._compile_binding, BINDINGS.split()))
        inputs = [*objects, *libraries, *sorted(map(str, self.build.glob("3rdparty/lib/*.a")))]
        self._run("em++", *LINK_FLAGS.split(), *TARGET.split(), *inputs, "-o", "cv2.so")
        return self.build / "cv2.so"

    def _fetch(self) -> None:
        create = ("micromamba", "create", "--yes", "--quiet", "--override-channels", "--channel=conda-forge")
        packages = {"MAMBA_ROOT_PREFIX": str(self.work / "mamba")}
        if not self.tools.exists():
            run(*create, f"--prefix={self.tools.parent}", *TOOLS.split(), env=packages)
        if not self.python_headers.exists():
            run(*create, f"--prefix={self.work / 'python'}", "--no-deps", PYTHON_HEADERS, env=packages)
        # The packaged pyconfig.h describes this computer, not WebAssembly.
        pyodide = (npm_package(PYODIDE) / "pyodide.mjs").as_uri()
        script = f"(await (await import('{pyodide}')).loadPyodide()).runPython(`{PRINT_PYCONFIG}`)"
        (self.python_headers / "pyconfig.h").write_text(
            self._run("node", "--input-type=module", "-e", script)
        )
        if not self.source.exists():
            unpack_source(OPENCV_SOURCE, self.source.parent)

    def _configure(self) -> None:
        flags = " ".join(self.flags)
        options = [
            *OPTIONS.split(),
            *(f"WITH_{feature}=OFF" for feature in WITHOUT.split()),
            *(f"CMAKE_{language}_FLAGS={flags}" for language in ("C", "CXX")),
            *(f"CMAKE_{language}_FLAGS_RELEASE={OPTIMIZE}" for language in ("C", "CXX")),
            f"BUILD_LIST={','.join(MODULES.split())},python3",
            f"PYTHON3_EXECUTABLE={self.tools / 'python3'}",
            f"PYTHON3_INCLUDE_PATH={self.python_headers}",
            f"PYTHON3_NUMPY_INCLUDE_DIRS={self.numpy_headers}",
        ]
        self._run("emcmake", "cmake", "-S", self.source, "-GNinja", *(f"-D{option}" for option in options))

    def _compile_binding(self, name: str) -> str:
        bindings = self.source / "modules" / "python" / "src2"
        folders = [self.build, self.build / "modules" / "python_bindings_generator", bindings]
        folders += [self.source / "3rdparty" / "dlpack" / "include", self.python_headers, self.numpy_headers]
        folders += [self.source / "modules" / module / "include" for module in MODULES.split()]
        flags = [*BINDING_FLAGS.split(), *self.flags, *(f"-I{folder}" for folder in folders)]
        self._run("em++", *flags, "-c", bindings / f"{name}.cpp", "-o", f"{name}.o")
        return f"{name}.o"

    def _run(self, *command: str | Path) -> str:
        path = f"{self.tools}{os.pathsep}{os.environ['PATH']}"
        return run(*command, cwd=self.build, env={"PATH": path, "EMCC_SKIP_SANITY_CHECK": "1"})
