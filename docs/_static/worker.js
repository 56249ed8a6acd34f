// Runs sitekit/browser under Pyodide, away from the page, which can end this worker at any moment.
const runtime = new URL("../../runtime/", import.meta.url);

// When a download fails or is damaged, Pyodide only logs it and waits for ever. So watch for it.
const failure = new Promise((_, reject) => {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  const watched = (promise) => (promise.catch(reject), promise);
  const checked = (response) => {
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    return response;
  };
  self.fetch = (...parameters) => watched(fetch(...parameters).then(checked));
  WebAssembly.instantiateStreaming = (...parameters) => watched(instantiateStreaming(...parameters));
});

const download = (name) => fetch(new URL(name, runtime), { cache: "no-cache" });

async function start() {
  const manifest = await (await download("manifest.json")).json();
  const indexURL = new URL(manifest.pyodide, runtime).href;
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const [pyodide, ...archives] = await Promise.all([
    loadPyodide({ indexURL }),
    ...manifest.archives.map(async (name) => (await download(name)).arrayBuffer()),
  ]);
  for (const archive of archives) pyodide.unpackArchive(archive, "zip");
  return pyodide.pyimport("browser");
}

const python = Promise.race([start(), failure]);

// Passes on Python's events, as JSON, and ends with "done", "unloaded" or "crashed".
onmessage = async ({ data }) => {
  let kind = "unloaded";
  try {
    const { answer } = await python;
    kind = "crashed";
    answer(data, (event) => postMessage(event));
    postMessage(JSON.stringify({ kind: "done" }));
  } catch (error) {
    postMessage(JSON.stringify({ kind, detail: String(error) }));
  }
};
