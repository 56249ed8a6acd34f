// Run, Stop, Edit and Reset. Each run starts from an empty datastore and repeats the earlier
// examples of its session, so the order of clicks does not matter. A session has one edition.
class Example {
  constructor(bar, previous) {
    this.original = bar.dataset;
    this.number = Number(bar.dataset.number);
    this.earlier = "first" in bar.dataset ? [] : [...previous.earlier, previous];
    this.session = this.earlier[0]?.session ?? [];
    this.session.push(this);
    this.bar = bar;
    this.listing = bar.nextElementSibling;
    this.edition = bar.querySelector("select");
    this.edition.onchange = () => this.chooseEdition(this.edition.value);

    this.editor = element("textarea", { spellcheck: false });
    this.editor.setAttribute("autocapitalize", "off");
    this.editor.setAttribute("aria-label", bar.querySelector(".example-name").textContent);
    this.editor.oninput = () => {
      this.editing = true;
      this.changed();
    };
    this.editor.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.run();
    };
    this.output = new Output();
    this.listing.after(this.editor, this.output.notes, this.output.screen, this.output.picture);

    for (const name of ["run", "stop", "edit", "reset"]) this.button(name).onclick = () => this[name]();
    bar.querySelector(".edition").hidden = true;
    this.edition.hidden = bar.querySelector(".buttons").hidden = false;

    // An edit is kept under the original code, so that it never lands in another example.
    this.storageKey = `example ${location.pathname} ${this.number} ${this.original.source}`;
    const saved = JSON.parse(localStorage.getItem(this.storageKey)) ?? this.original;
    this.editor.value = saved.source;
    this.edition.value = this.earlier[0]?.edition.value ?? saved.edition;
    this.editing = false;
    this.draw();
  }

  button(name) {
    return this.bar.querySelector(`[name=${name}]`);
  }

  get edited() {
    return this.editor.value !== this.original.source;
  }

  get busy() {
    return ["loading", "running"].includes(this.output.state);
  }

  get request() {
    const examples = [...this.earlier, this].map(({ number, edited, editor, original }) => (
      { number, edited, source: editor.value, errors: original.errors.split(" ") }
    ));
    return { module: "console", edition: this.edition.value, examples };
  }

  // The output and notes that the page was built with hold only while nothing is changed.
  draw() {
    const { edition, examples } = this.request;
    const changed = edition !== this.original.edition || examples.some(({ edited }) => edited);
    this.bar.parentElement.classList.toggle("changed", changed);
    this.listing.hidden = this.editing || changed;
    this.editor.hidden = !this.listing.hidden;
    this.editor.rows = this.editor.value.split("\n").length;
    this.button("stop").disabled = !this.busy;
    if (!this.busy && this.ran !== JSON.stringify(this.request)) this.output.markStale();
  }

  changed() {
    const state = { source: this.editor.value, edition: this.edition.value };
    if (!this.edited && state.edition === this.original.edition) localStorage.removeItem(this.storageKey);
    else localStorage.setItem(this.storageKey, JSON.stringify(state));
    for (const example of this.session) example.draw();
  }

  chooseEdition(edition) {
    for (const example of this.session) example.edition.value = edition;
    for (const example of this.session) example.changed();
  }

  run() {
    if (this.busy && this.ran === JSON.stringify(this.request)) return; // a double click
    Python.stop();
    this.ran = JSON.stringify(this.request);
    this.started = false;
    this.output.clear();
    for (const example of this.earlier.filter(({ edited }) => edited)) {
      const button = element("button", {}, say("resetEarlier", example));
      button.onclick = () => {
        example.resetCode();
        this.run();
        this.button("run").focus();
      };
      this.output.note(say("edited", example), button);
    }
    this.output.show(Python.loaded ? "running" : "loading", say(Python.loaded ? "running" : "loading"));
    this.draw();
    Python.run(this.request, (event) => this.receive(event));
  }

  receive(event) {
    const { output } = this;
    switch (event.kind) {
      case "text":
        return output.print(event.text);
      case "error":
        return output.error(event);
      case "picture":
        return output.draw(event);
      case "surprise":
        output.note(say("surprise", { number: event.example }));
        return output.error(event);
      case "start":
        this.started = event.example === this.number;
        return output.show("running", say(this.started ? "running" : "earlier", { number: event.example }));
      case "done":
        output.show("done", !this.started ? say("notRun") : output.empty ? say("silent") : "");
        break;
      case "stopped":
        output.show("stopped", say("stopped"));
        break;
      default:
        output.show("broken", `${say(event.kind)}\n${event.detail ?? ""}`);
    }
    if (document.activeElement === this.button("stop")) this.button("run").focus();
    this.draw();
  }

  stop() {
    Python.stop();
  }

  edit() {
    this.editing = true;
    this.draw();
    this.editor.focus();
  }

  resetCode() {
    Python.reset();
    this.editor.value = this.original.source;
    this.editing = false;
    this.output.clear();
    this.changed();
  }

  reset() {
    this.resetCode();
    this.chooseEdition(this.original.edition);
  }
}

const examples = [];
for (const bar of document.querySelectorAll(".example-bar[data-runs]")) examples.push(new Example(bar, examples.at(-1)));
