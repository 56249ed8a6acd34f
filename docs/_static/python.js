// The page's one worker, which the first run starts.
class Python {
  static #url = new URL("worker.js", document.currentScript.src);
  static #worker = null;
  static #listener = null; // of the run under way
  static #touched = false; // the reader's own code has run, and may have changed a module

  static get loaded() {
    return Python.#worker !== null;
  }

  static run(request, listener) {
    Python.stop();
    Python.#listener = listener;
    Python.#touched ||= request.examples?.some(({ edited }) => edited);
    if (location.protocol === "file:") return Python.#tell({ kind: "file" });
    Python.#worker ??= new Worker(Python.#url, { type: "module" });
    Python.#worker.onerror = ({ message }) => Python.#tell({ kind: "unloaded", detail: message });
    Python.#worker.onmessage = ({ data }) => Python.#tell(JSON.parse(data));
    Python.#worker.postMessage(JSON.stringify(request));
  }

  static stop() {
    if (Python.#listener) Python.#tell({ kind: "stopped" });
  }

  // Forget whatever the reader's code did to Python itself.
  static reset() {
    Python.stop();
    if (Python.#touched) Python.#end();
  }

  static #tell(event) {
    const listener = Python.#listener;
    const broken = ["stopped", "file", "unloaded", "crashed"].includes(event.kind);
    if (broken) Python.#end();
    if (broken || event.kind === "done") Python.#listener = null;
    listener?.(event);
  }

  static #end() {
    Python.#worker?.terminate();
    Python.#worker = null;
    Python.#touched = false;
  }
}
