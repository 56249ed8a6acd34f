// What a run shows under its example: notes on the examples before it, its text, its errors,
// and the datastore.
class Output {
  constructor() {
    this.notes = element("div", { className: "example-run-notes" });
    this.screen = element("pre", { className: "output" });
    this.status = element("span", { className: "example-status" });
    this.picture = element("div", { className: "scrolls", tabIndex: 0 });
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
    this.picture.hidden = true;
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
    this.notes.append(element("p", { className: "example-note differs" }, text, " ", ...more));
  }

  draw(picture) {
    this.picture.replaceChildren(drawPicture(picture));
    this.picture.hidden = false;
  }

  markStale() {
    if (this.state === "idle" || this.screen.classList.contains("stale")) return;
    this.screen.classList.add("stale");
    this.picture.hidden = true;
    this.notes.replaceChildren();
    this.note(say("stale"));
  }

  async error({ message, lines, clauses }) {
    const places = lines.map(({ source, ...place }) => `${say("line", place)} ${source}\n`);
    const box = element("span", { className: "error" }, ...places, element("b", {}, message), "\n");
    this.status.before(box);
    box.append(...(await Rules.lines(clauses)));
    this.screen.scrollTop = this.screen.scrollHeight;
  }
}
