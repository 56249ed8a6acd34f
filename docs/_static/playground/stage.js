// Shows one frame of a played case: the clients, the datastore, and the steps so far.
class Stage {
  // `move` is called with the indexes of the steps that the reader wants to run first.
  constructor(move) {
    this.move = move;
  }

  static #part(id, ...children) {
    document.getElementById(id).replaceChildren(...children);
  }

  showVerdict({ status, message, outcome, allowed, applies, reordered }) {
    const judged = applies && !reordered && ["pass", "fail"].includes(status);
    let sentence = say(judged ? status : "other", { message });
    if (status === "skipped") sentence = say("needsServer");
    else if (!applies) sentence = say("notApplicable");
    else if (reordered) sentence = say("reordered");
    const facts = element(
      "dl",
      { className: "facts" },
      element("dt", {}, say("outcome")),
      element("dd", {}, element("code", {}, outcome)),
      element("dt", {}, say("allowed")),
      element("dd", {}, ...allowed.map((row) => element("div", {}, element("code", {}, row)))),
    );
    const heading = element("p", { className: `status ${judged ? status : "skipped"}` }, sentence);
    Stage.#part("verdict", heading, judged && outcome ? facts : "");
  }

  showFrame(frames, at) {
    const frame = frames[at];
    const steps = frames.slice(1, at + 1).map((one) => Stage.#step(one));
    const position = frame ? say("position", { number: at, count: frames.length - 1 }) : "";
    const latest = [...(steps.at(-1)?.children ?? [])].map((part) => part.textContent).join(" ");
    Stage.#part("position", position, latest && " · ", element("code", {}, latest));
    Stage.#part("played", ...steps);
    Stage.#part("stored", frame ? drawPicture(frame.picture) : "");
    Stage.#part("clients", ...Object.keys(frame?.clients ?? {}).map((name) => this.#client(name, frame)));
  }

  static #step({ client, entry, waiting }) {
    if (!entry) return element("li", {}, element("b", {}, client), element("span", {}, say("cleanup")));
    const step = element(
      "li",
      { className: entry.wrong ? "wrong" : "" },
      element("b", {}, entry.who),
      element("code", {}, entry.step),
      element("code", {}, waiting ? say("waits") : `${entry.wrong ? "✗" : "→"} ${entry.reply}`),
    );
    Rules.lines(entry.clauses ?? []).then((lines) => step.append(...lines));
    return step;
  }

  #client(name, { clients, choices, moves }) {
    const { state, holder, hasRead, ranges, lists = {} } = clients[name];
    const card = element(
      "div",
      { className: `client ${state}` },
      element("p", {}, element("b", {}, say("client", { name })), " · ", say(state, { holder })),
      hasRead === false ? element("p", { className: "small" }, say("unread")) : "",
      ranges ? element("p", { className: "small" }, say("ranges", { count: ranges })) : "",
    );
    const facts = Object.entries(lists).flatMap(([list, lines]) => [
      element("dt", {}, say(list)),
      ...lines.map((line) => element("dd", {}, element("code", {}, line))),
    ]);
    if (facts.length) card.append(element("dl", {}, ...facts));
    if (name in choices) {
      const { index, step } = choices[name];
      const onclick = () => this.move([...moves, index], name);
      const properties = { type: "button", name: `move-${name}`, onclick };
      card.append(element("button", properties, say("move", { client: name }), " ", element("code", {}, step)));
    }
    return card;
  }
}
