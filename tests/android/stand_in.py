"""A stand-in for the parts of Android that the app calls, which objects to the misuse that a device would."""

import os
from types import SimpleNamespace


class JavaException(Exception):  # noqa: N818
    pass


def java_list(items):
    return SimpleNamespace(size=lambda: len(items), get=items.__getitem__)


def open_camera(device):
    """One `android.hardware.Camera`."""
    if device.busy or device.held or not device.allowed:
        raise JavaException("Fail to connect to camera service")
    device.held, device.openings = True, device.openings + 1
    state = {}

    def start():
        if "surface" not in state or device.settings.get("size") not in device.sizes:
            raise JavaException("startPreview failed")
        state["started"] = True

    def one_shot(callback):
        if device.busy:
            raise JavaException("Camera is being used after Camera.release() was called")
        if state["started"] and not device.silent:
            callback.on_preview_frame(SimpleNamespace(tostring=lambda: device.buffer), None)

    parameters = SimpleNamespace(
        getSupportedPreviewSizes=lambda: java_list(
            [SimpleNamespace(width=w, height=h) for w, h in device.sizes]
        ),
        getSupportedFocusModes=lambda: java_list(device.focus_modes),
        setPreviewSize=lambda *size: state.update(size=size),
        setPreviewFormat=lambda number: state.update(format=number),
        setFocusMode=lambda mode: state.update(focus=mode),
    )
    return SimpleNamespace(
        getParameters=lambda: parameters,
        setParameters=lambda _: device.settings.update(state),
        setPreviewTexture=lambda surface: state.update(surface=surface),
        startPreview=start,
        setOneShotPreviewCallback=one_shot,
        autoFocus=lambda _: device.settings.update(focused=state["started"]),
        release=lambda: setattr(device, "held", False),
    )


class Intent:
    ACTION_OPEN_DOCUMENT, ACTION_SEND, CATEGORY_OPENABLE, EXTRA_STREAM = "open", "send", "openable", "stream"
    EXTRA_ALLOW_MULTIPLE = "several"
    FLAG_GRANT_READ_URI_PERMISSION = 1
    createChooser = staticmethod(lambda target, _title: target)  # noqa: N815

    def __init__(self, action):
        self.facts = {"action": action}

    def __getattr__(self, name):
        if name not in ("addCategory", "setType", "putExtra", "addFlags"):
            raise AttributeError(name)
        return lambda *values: self.facts.update({name: values})


class CameraInfo:
    CAMERA_FACING_FRONT = 1


def content_resolver():
    """A document's URI is its name and its path here."""

    def descriptor(uri, _mode):
        if not uri.path.exists():
            raise JavaException("java.io.FileNotFoundException")
        return SimpleNamespace(detachFd=lambda: os.open(uri.path, os.O_RDONLY))

    def query(uri, *_):
        return SimpleNamespace(moveToFirst=lambda: True, getString=lambda _: uri.name, close=lambda: None)

    return SimpleNamespace(openFileDescriptor=descriptor, query=query)


def answer_picker(device, documents, result=-1):
    """Each document is a name and a path. Android hands one over differently from several."""
    intent, request = device.intents.pop()
    if len(documents) > 1 and intent.facts.get("putExtra") != ("several", True):
        raise JavaException("This picker takes one file.")
    uris = [SimpleNamespace(name=name, path=path) for name, path in documents]
    several = SimpleNamespace(
        getItemCount=lambda: len(uris), getItemAt=lambda n: SimpleNamespace(getUri=lambda: uris[n])
    )
    one = len(uris) == 1
    answer = SimpleNamespace(
        getData=lambda: uris[0] if one else None, getClipData=lambda: None if one else several
    )
    device.callbacks["on_activity_result"](request, result, answer if result else None)


def java_classes(device):
    display = SimpleNamespace(getRotation=lambda: device.quarter_turns)
    activity = SimpleNamespace(
        checkSelfPermission=lambda _: 0 if device.allowed else -1,
        requestPermissions=device.requests.append,
        getWindowManager=lambda: SimpleNamespace(getDefaultDisplay=lambda: display),
        getWindow=lambda: SimpleNamespace(
            setFlags=lambda flags, _: setattr(device, "screen_on", flags == 128)
        ),
        getCacheDir=lambda: SimpleNamespace(getAbsolutePath=lambda: str(device.cache)),
        getPackageName=lambda: "org.nessie.companion",
        getContentResolver=content_resolver,
        startActivity=device.intents.append,
        startActivityForResult=lambda intent, request: device.intents.append((intent, request)),
    )
    return {
        "org.kivy.android.PythonActivity": SimpleNamespace(mActivity=activity),
        "android.view.WindowManager$LayoutParams": SimpleNamespace(FLAG_KEEP_SCREEN_ON=128),
        "android.hardware.Camera": SimpleNamespace(
            getNumberOfCameras=lambda: len(device.cameras),
            getCameraInfo=lambda index, info: vars(info).update(device.cameras[index]),
            open=lambda _: open_camera(device),
        ),
        "android.hardware.Camera$CameraInfo": CameraInfo,
        "android.graphics.SurfaceTexture": lambda _: SimpleNamespace(release=lambda: None),
        "android.graphics.ImageFormat": SimpleNamespace(NV21=17),
        "android.content.Intent": Intent,
        "java.io.File": str,
        "java.util.Locale": SimpleNamespace(
            getDefault=lambda: SimpleNamespace(getLanguage=lambda: device.language)
        ),
        "androidx.core.content.FileProvider": SimpleNamespace(getUriForFile=lambda _, *uri: uri),
    }


def stand_in(folder):
    """The device's state, and the modules through which the app reaches it."""
    device = SimpleNamespace(allowed=True, busy=False, silent=False, held=False, screen_on=False, openings=0)
    vars(device).update(requests=[], intents=[], settings={}, callbacks={}, quarter_turns=0, cache=folder)
    device.language = "en"
    device.cameras = [{"facing": 0, "orientation": 90}, {"facing": 1, "orientation": 270}]
    device.sizes, device.focus_modes = [(160, 96)], ["auto", "continuous-video"]
    device.answer_picker = lambda *answer: answer_picker(device, *answer)
    device.buffer = bytes(1920 * 1080 * 3 // 2)
    stand_ins = {
        "jnius": SimpleNamespace(
            autoclass=java_classes(device).__getitem__,
            cast=lambda _, value: value,
            JavaException=JavaException,
            PythonJavaClass=object,
            java_method=lambda *_, **__: lambda method: method,
        ),
        "android": SimpleNamespace(),
        "android.activity": SimpleNamespace(
            bind=device.callbacks.update, register_activity_lifecycle_callbacks=device.callbacks.update
        ),
        "android.runnable": SimpleNamespace(run_on_ui_thread=lambda function: function),
        "android.storage": SimpleNamespace(app_storage_path=lambda: str(folder / "files")),
    }
    return device, stand_ins
