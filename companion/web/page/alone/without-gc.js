// WebKit's garbage-collected WebAssembly crashes the page on iOS 18 (webkit.org/b/293113). Pyodide uses it in two
// small modules, and has plain JavaScript for a browser that refuses them. So on WebKit they are refused here.

const EXPORTS_WITH_GC = ["trampoline_call", "JsvError_Check"];
// Python's own module names them too.
const LARGEST_BYTES = 4096;

/** An iPad poses as a Mac, and a worker cannot tell them apart. Every browser on either is WebKit, but for Chrome's kin. */
const isWebKit = () => /AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent);

/** @param {AllowSharedBufferSource} code */
function refuseGc(code) {
  const text = code.byteLength > LARGEST_BYTES ? "" : new TextDecoder().decode(code);
  if (EXPORTS_WITH_GC.some((name) => text.includes(name))) throw new WebAssembly.CompileError("No wasm-gc here.");
}

/** Call it before Pyodide is imported. */
export function avoidWasmGc() {
  if (!isWebKit()) return;
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (code) => {
    refuseGc(code);
    return compile(code);
  };
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [code]) {
      refuseGc(code);
      return new Module(code);
    },
  });
}
