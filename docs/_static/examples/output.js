// What a run shows under its example: notes on the examples before it, its text, and its errors.
class Output {
  static #clausesURL = new URL("../clauses.json", document.currentScript.src);
  static #clauses = null;

  static words(name, values = {}) {
    const message = document.querySelector(".example-words").dataset[name];
    return message.replace(/\{(\w+)\}/g, (_, key) => values[key]);
  }

  static element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  constructor() {
    this.notes = Output.element("div", "example-run-notes");
    this.screen = Output.element("pre", "output");
    this.status = Output.element("span", "example-status");
    this.screen.tabIndex = 0;
    for (const part of [this.notes, this.screen]) part.setAttribute("role", "status");
    this.clear();
  }

  get state() {
    return this.screen.dataset.state;
  }

  clear() {
    this.notes.replaceChildren();
    this.screen.replaceChildren(this.status);
    this.screen.classList.remove("stale");
    this.show("idle");
  }

  show(state, status = "") {
    this.screen.dataset.state = state;
    this.screen.hidden = state === "idle";
    this.status.textContent = status;
    this.screen.scrollTop = this.screen.scrollHeight;
  }

  get empty() {
    return this.screen.firstChild === this.status;
  }

  print(text) {
    const last = this.status.previousSibling;
    if (last instanceof Text) last.appendData(text);
    else this.status.before(text);
  }

  note(text, ...more) {
    this.notes.append(Output.element("p", "example-note differs", text, " ", ...more));
  }

  markStale() {
    if (this.state === "idle" || this.screen.classList.contains("stale")) return;
    this.screen.classList.add("stale");
    this.notes.replaceChildren();
    this.note(Output.words("stale"));
  }

  // The message is Python's, and in English. The rule that it cites is in the reader's language.
  async error({ message, lines, clauses }) {
    const places = lines.map(({ source, ...place }) => `${Output.words("line", place)} ${source}\n`);
    const box = Output.element("span", "error", ...places, Output.element("b", "", message), "\n");
    this.status.before(box);
    if (!clauses.length) return;
    Output.#clauses ??= await (await fetch(Output.#clausesURL)).json();
    for (const slug of clauses.filter((slug) => slug in Output.#clauses)) {
      const { address, text } = Output.#clauses[slug];
      const link = Object.assign(Output.element("a", "", slug), { href: new URL(address, Output.#clausesURL) });
      box.append(Output.element("span", "rule", link, ` ${text}\n`));
    }
    this.screen.scrollTop = this.screen.scrollHeight;
  }
}
