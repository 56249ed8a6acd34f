// Runs examples under Pyodide, away from the page, which can end this worker at any moment.
const runtime = new URL("../../runtime/", import.meta.url);

async function download(name) {
  const response = await fetch(new URL(name, runtime), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

async function start() {
  const manifest = await (await download("manifest.json")).json();
  const indexURL = new URL(manifest.pyodide, runtime).href;
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const [pyodide, ...archives] = await Promise.all([
    loadPyodide({ indexURL }),
    ...manifest.archives.map(async (name) => (await download(name)).arrayBuffer()),
  ]);
  for (const archive of archives) pyodide.unpackArchive(archive, "zip");
  return pyodide.pyimport("console");
}

const python = start();

onmessage = async ({ data: { edition, sources } }) => {
  try {
    const { replay } = await python;
    postMessage({ state: "running" });
    postMessage({ state: "done", output: replay(edition, sources) });
  } catch (error) {
    postMessage({ state: "broken", output: String(error) });
  }
};
