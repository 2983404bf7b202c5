// Runs the tutor package on Pyodide, away from the page, so that typing never waits for it.
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lockFile from "pyodide/pyodide-lock.json";
import temml from "temml";
import { paint } from "./canvas.js";
import { inflated } from "./inflate.js";

const SETUP = `
import gc, sys
gc.disable()  # the imports make many objects and no garbage
sys.path.append("/packages.zip")
from tutor.browser import answer
from tutor.document.maths.mathml import use_converter
from tutor.writers.png import use_canvas
use_converter(convert)
use_canvas(lambda *picture: paint(*picture).to_bytes())
gc.freeze()
gc.enable()
answer
`;

function convert(tex, displayMode) {
  return temml.renderToString(tex, { displayMode, throwOnError: true, wrap: "none" });
}

async function start(parts) {
  const bytes = Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, inflated(text)]));
  // Pyodide's loader fetches its library and its WebAssembly, and is handed ours. The second is compiled here, since
  // the loader would only log a failure, and then wait for ever.
  self.fetch = async () => new Response(await bytes.stdlib);
  const module = await WebAssembly.compile(await bytes.wasm);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  postMessage({ share: 0.2 });
  const pyodide = await loadPyodide({
    indexURL: "file:///",
    lockFileContents: { info: lockFile.info, packages: {} },
    createPyodideModule,
  });
  postMessage({ share: 0.6 });
  pyodide.FS.writeFile("/packages.zip", new Uint8Array(await bytes.packages), { canOwn: true });
  for (const part of [bytes.tutor, bytes.readers]) {
    pyodide.unpackArchive(await part, "zip", {
      extractDir: pyodide.runPython("import site; site.getsitepackages()[0]"),
    });
  }
  pyodide.globals.set("convert", convert);
  pyodide.globals.set("paint", paint);
  const answer = pyodide.runPython(SETUP);
  postMessage({ ready: true });

  return (task, fields, report) => {
    const given = pyodide.toPy(fields);
    const result = answer(task, given, report);
    const plain = result.toJs({ dict_converter: Object.fromEntries });
    given.destroy();
    result.destroy();
    return plain;
  };
}

let engine;

addEventListener("message", async ({ data: { parts, id, task, fields } }) => {
  try {
    engine ??= start(parts);
    const answer = await engine;
    let last = performance.now();
    const report = (step, share) => {
      if (performance.now() - last < 100) return;
      last = performance.now();
      postMessage({ step, share });
    };
    if (task) postMessage({ id, result: answer(task, fields, report) });
  } catch (error) {
    postMessage({ id, crash: String(error) });
  }
});
