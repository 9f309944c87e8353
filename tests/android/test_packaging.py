import re
from configparser import ConfigParser
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

from tools.android import hook

ROOT = Path(__file__).parents[2]
ANDROID = "{http://schemas.android.com/apk/res/android}"


def spec():
    parser = ConfigParser()
    parser.read(ROOT / "buildozer.spec")
    return parser["app"]


def test_the_files_that_the_spec_names_exist_and_give_the_version():
    for key in ("icon.filename", "presplash.filename", "android.res_xml", "p4a.hook"):
        assert (ROOT / spec()[key]).is_file()
    found = re.search(spec()["version.regex"], (ROOT / spec()["version.filename"]).read_text())
    assert found[1] == metadata.version("nessie-companion")


def test_the_hook_declares_a_private_provider_and_adds_the_licenses(device, tmp_path, monkeypatch):
    manifest = tmp_path / "src" / "main" / "AndroidManifest.xml"
    manifest.parent.mkdir(parents=True)
    manifest.write_text(f'<manifest xmlns:android="{ANDROID[1:-1]}"><application></application></manifest>')
    monkeypatch.chdir(tmp_path)
    zbar = tmp_path / "build" / "other_builds" / "libzbar" / "arm64-v8a__ndk_target_24" / "libzbar"
    zbar.mkdir(parents=True)
    for name in ("COPYING", "configure"):
        (zbar / name).write_text(name)
    hook.before_apk_assemble(SimpleNamespace(ctx=SimpleNamespace(build_dir=str(tmp_path / "build"))))
    assert [path.name for path in manifest.parent.glob("assets/licenses/**/libzbar/*") if path.is_file()] == [
        "COPYING"
    ]
    provider = ElementTree.parse(manifest).find("application/provider")
    wanted = ElementTree.parse(manifest).find("queries/intent/action").get(f"{ANDROID}name")
    assert wanted == "android.intent.action.TTS_SERVICE"
    paths = ROOT / spec()["android.res_xml"]
    assert provider.get(f"{ANDROID}exported") == "false"
    assert provider[0].get(f"{ANDROID}resource") == f"@xml/{paths.stem}"
    shared = device.cache / ElementTree.parse(paths).find("cache-path").get("path")
    assert device.files.scratch_path("any").is_relative_to(shared)
