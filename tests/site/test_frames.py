"""A frame's way from the camera to Python, and to the screen."""

from types import SimpleNamespace

import numpy as np
import pytest

from companion.web.standalone.frames import picture_of
from tests.cameras.films import scene
from tools.driver.browser import write_camera_film
from tools.driver.static_site import served
from tools.web.site import SITE

READ_BOTH_WAYS = """
const [module, format, colorSpace, [y, u, v]] = arguments;
const chroma = format === "NV12" ? [u, v, u, v, u, v, u, v] : [u, u, u, u, v, v, v, v];
const layout = { format, colorSpace, codedWidth: 4, codedHeight: 4, timestamp: 0 };
const frame = new VideoFrame(Uint8Array.from([...Array(16).fill(y), ...chroma]), layout);
const pen = new OffscreenCanvas(4, 4).getContext("2d");
pen.drawImage(frame, 0, 0);
return import(module).then((frames) => frames.pixelsOf(frame)).then((pixels) =>
    [pixels.format, [...pixels.levels], [...pen.getImageData(0, 0, 1, 1).data]]);
"""
READ_A_PART = """
const [module, way] = arguments;
const levels = Uint8Array.from({ length: 72 * 60 }, (_, n) => (n < 72 * 40 ? 30 + ((n * 37) % 200) : 128));
const colorSpace = { matrix: way === "planes" ? "smpte170m" : "bt709", fullRange: false };
const layout = { format: "I420", colorSpace, codedWidth: 72, codedHeight: 40, timestamp: 0 };
const video = new VideoFrame(levels, layout);
return (async () => {
    const [{ pixelsOf }, read] = [await import(module), []];
    const frame = way === "drawn" ? await createImageBitmap(video) : video;
    for (const part of [[0, 0, 4, 2], [1, 1, 3, 2]]) {
        const { width, height, format, corner = null, levels } = await pixelsOf(frame, part);
        read.push({ width, height, format, corner, levels: [...levels] });
    }
    return read;
})();
"""
SPACES = [
    ({"matrix": "smpte170m", "primaries": "bt709", "transfer": "iec61966-2-1", "fullRange": False}, True),
    ({"matrix": "smpte170m", "primaries": "bt709", "transfer": "iec61966-2-1", "fullRange": True}, False),
    ({"matrix": "bt709", "primaries": "bt709", "transfer": "iec61966-2-1", "fullRange": False}, False),
    ({}, True),
]


@pytest.mark.parametrize("layout", ["I420", "NV12"])
def test_python_sees_the_colors_that_the_browser_shows(browser, layout):
    (module,) = SITE.glob("*/alone/frames.js")
    with served(SITE) as address:
        browser.get(f"{address}manifest.json")
        for space, goes_as_planes in SPACES:
            for color in ((90, 100, 200), (200, 60, 140), (40, 170, 110)):
                kind, levels, shown = browser.execute_script(
                    READ_BOTH_WAYS, address + module.relative_to(SITE).as_posix(), layout, space, color
                )
                assert kind == (layout if goes_as_planes else "RGBA")
                pixels = SimpleNamespace(width=4, height=4, format=kind)
                pixels.copy_to = lambda target, levels=levels: np.put(target, range(len(levels)), levels)
                assert picture_of(pixels)[0, 0, ::-1].tolist() == pytest.approx(shown[:3], abs=3), space


@pytest.mark.parametrize("way", ["planes", "converted", "drawn"])
def test_a_part_of_a_frame_is_the_same_as_in_the_whole(browser, way):
    (module,) = SITE.glob("*/alone/frames.js")
    with served(SITE) as address:
        browser.get(f"{address}manifest.json")
        read = browser.execute_script(READ_A_PART, address + module.relative_to(SITE).as_posix(), way)
    whole, part = (SimpleNamespace(**each) for each in read)
    for pixels in (whole, part):
        pixels.copy_to = lambda target, levels=pixels.levels: np.copyto(target, np.uint8(levels))
    assert (whole.corner, part.corner, part.width, part.height) == (None, [16, 16], 32, 24)
    assert np.array_equal(picture_of(part), picture_of(whole)[16:, 16:48])


def test_the_live_picture_rests_with_the_table_and_moves_with_it(browser, installed, film):
    def is_held():
        return browser.execute_script("return document.querySelector('live-picture > video')?.paused")

    browser.tap("New game", "By camera", "Use the sample", "Ready")
    browser.until(lambda: browser.find("Pause") and is_held())
    browser.execute_script("addEventListener('play', () => { globalThis.played = true }, true)")
    write_camera_film(film, np.full_like(scene(1), 200))
    browser.until(lambda: browser.execute_script("return globalThis.played"))
    browser.until(is_held)
    browser.tap("Pause")
    browser.until(lambda: is_held() is False)
