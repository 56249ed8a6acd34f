// Run, Stop, Edit and Reset. Each run starts from an empty datastore and repeats the earlier
// examples of its session, so the order of clicks does not matter.
{
  const workerURL = new URL("worker.js", document.currentScript.src);
  const clausesURL = new URL("clauses.json", document.currentScript.src);
  let worker = null; // started by the first click
  let running = null;

  const endWorker = () => {
    worker?.terminate();
    worker = null;
  };

  class Example {
    constructor(bar, previous) {
      this.original = bar.dataset;
      this.earlier = "first" in bar.dataset ? [] : [...previous.earlier, previous];
      this.listing = bar.nextElementSibling;
      this.edition = bar.querySelector("select");
      this.badge = bar.querySelector(".edition");
      this.buttons = bar.querySelector(".buttons");
      this.words = this.buttons.dataset;

      this.editor = Object.assign(document.createElement("textarea"), { spellcheck: false });
      this.editor.setAttribute("autocapitalize", "off");
      this.editor.setAttribute("aria-label", this.button("edit").textContent);
      this.editor.oninput = () => (this.editor.rows = this.editor.value.split("\n").length);
      this.editor.onkeydown = (event) => {
        if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.run();
      };
      this.output = Object.assign(document.createElement("pre"), { className: "output" });
      this.output.setAttribute("role", "status");
      this.listing.after(this.editor, this.output);

      for (const name of ["run", "stop", "edit", "reset"]) {
        this.button(name).onclick = () => this[name]();
      }
      this.reset();
      this.buttons.hidden = false;
    }

    button(name) {
      return this.buttons.querySelector(`[name=${name}]`);
    }

    show(state, text) {
      const busy = state === "loading" || state === "running";
      this.output.dataset.state = state;
      this.output.textContent = text ?? this.words[state];
      this.output.hidden = state === "idle";
      this.output.scrollTop = this.output.scrollHeight; // a traceback ends with its cause
      this.button("run").hidden = busy;
      this.button("stop").hidden = !busy;
      if (running === this && !busy) running = null;
    }

    // An error is in English, and ends in the name of a clause that the reader's language has.
    async linkClause() {
      const text = this.output.firstChild;
      const found = /(?<=\[)[a-z]+\.[\w-]+(?=\]\n$)/.exec(text.data);
      const address = found && (await (await fetch(clausesURL)).json())[found[0]];
      if (!address || !text.isConnected) return;
      const range = new Range();
      range.setStart(text, found.index);
      range.setEnd(text, found.index + found[0].length);
      // A new tab, so that the reader's edits survive.
      const link = { href: new URL(address, clausesURL), target: "_blank" };
      range.surroundContents(Object.assign(document.createElement("a"), link));
    }

    setEditing(editing) {
      this.editor.hidden = this.edition.hidden = !editing;
      this.listing.hidden = this.badge.hidden = editing;
    }

    run() {
      running?.stop();
      running = this;
      this.show(worker ? "running" : "loading");
      const fail = (detail) => {
        endWorker();
        this.show("broken", `${this.words.broken}\n${detail ?? ""}`);
      };
      try {
        worker ??= new Worker(workerURL, { type: "module" });
      } catch (error) {
        return fail(error);
      }
      worker.onerror = (event) => fail(event.message);
      worker.onmessage = ({ data: { state, output } }) => {
        if (state === "broken") fail(output);
        else this.show(state, output === "" ? this.words.silent : output);
        if (state === "done") this.linkClause();
      };
      const sources = [...this.earlier, this].map((example) => example.editor.value);
      worker.postMessage({ edition: this.edition.value, sources });
    }

    stop() {
      endWorker();
      this.show("stopped");
    }

    edit() {
      this.setEditing(true);
      this.editor.focus();
    }

    reset() {
      if (running === this) this.stop();
      this.editor.value = this.original.source;
      this.editor.oninput();
      this.edition.value = this.original.edition;
      this.setEditing(false);
      this.show("idle", "");
    }
  }

  let previous = null;
  for (const bar of document.querySelectorAll(".example-bar[data-runs]")) {
    previous = new Example(bar, previous);
  }
}
