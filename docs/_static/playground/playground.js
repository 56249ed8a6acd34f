// The playground's controls. Python plays the whole case anew at every change, and sends all its
// frames, so stepping needs no Python. The address holds only data: a case, and some choices.
{
  const form = document.getElementById("player");
  const fields = form.elements;
  const status = document.getElementById("playground-status");
  const title = document.getElementById("case-title");
  const stageArea = document.getElementById("stage");
  const CHOICES = ["edition", "mode", "fault"];
  let frames = [];
  let moves = [];
  let at = 0;
  let started = false;

  const stage = new Stage((chosen, client) => {
    const next = at + 1;
    moves = chosen;
    play(() => {
      go(next);
      (fields[`move-${client}`] ?? fields.next).focus();
    });
  });

  const go = (frame) => {
    at = Math.max(0, Math.min(frame, frames.length - 1));
    stage.showFrame(frames, at);
  };

  // The moment at which the scene is set, and the clients are about to move.
  const opening = () => Math.max(0, frames.findIndex(({ choices }) => Object.keys(choices).length));

  const showMistake = ({ line, cause }) => {
    status.textContent = line ? say("mistake", { line, cause }) : cause;
    const lines = fields.text.value.split("\n");
    const start = lines.slice(0, (line ?? 1) - 1).reduce((length, text) => length + text.length + 1, 0);
    document.getElementById("source").open = true;
    fields.text.setAttribute("aria-invalid", "true");
    fields.text.focus();
    fields.text.setSelectionRange(start, start + (lines[(line ?? 1) - 1]?.length ?? 0));
    fields.text.scrollTop = (((line ?? 1) - 3) / lines.length) * fields.text.scrollHeight;
  };

  const request = () => ({
    module: "playground",
    language: form.dataset.language,
    moves,
    ...Object.fromEntries([...CHOICES, "text"].map((name) => [name, fields[name].value])),
  });

  const showAnswer = (answer, then) => {
    stageArea.hidden = answer.kind !== "played";
    if (answer.kind === "mistake") return showMistake(answer);
    if (answer.kind !== "played") return (status.textContent = `${say(answer.kind)} ${answer.detail ?? ""}`);
    status.textContent = "";
    frames = answer.frames;
    fields.written.hidden = !answer.verdict.reordered;
    stage.showVerdict(answer.verdict);
    then();
  };

  // Whatever changes while Python is at work is played as soon as it has finished.
  const play = (then = () => go(opening())) => {
    if (!fields.stop.disabled) return;
    const sent = request();
    let answer;
    started = true;
    status.textContent = say(Python.loaded ? "running" : "loading");
    fields.stop.disabled = false;
    fields.text.removeAttribute("aria-invalid");
    Python.run(sent, (event) => {
      if (["played", "mistake"].includes(event.kind)) return (answer = event);
      if (document.activeElement === fields.stop) fields.run.focus();
      fields.stop.disabled = true;
      if (event.kind !== "done") showAnswer(event);
      else if (JSON.stringify(sent) !== JSON.stringify(request())) play(then);
      else showAnswer(answer, then);
    });
  };

  // What is on the stage belongs to another text, so take it down.
  const textChanged = () => {
    moves = [];
    stageArea.hidden = true;
    title.textContent = "";
  };

  const openCase = async (id) => {
    const option = [...fields.case.list.options].find(({ value }) => value === id);
    const response = option && (await fetch(`cases/${id}.yaml`).catch(() => null));
    fields.case.value = id;
    textChanged();
    if (!response?.ok) {
      fields.text.value = "";
      status.textContent = say(!option ? "unknownCase" : location.protocol === "file:" ? "file" : "unloaded");
      return;
    }
    fields.text.value = await response.text();
    fields.edition.value = option.dataset.edition;
    title.textContent = option.label;
    status.textContent = "";
    if (started) play();
  };

  const openAddress = () => {
    const shared = new URLSearchParams(location.hash.slice(1));
    const id = new URLSearchParams(location.search).get("case");
    if (!shared.has("text")) return id && openCase(id);
    textChanged();
    fields.case.value = "";
    fields.text.value = shared.get("text");
    for (const name of CHOICES) {
      if ([...fields[name].options].some(({ value }) => value === shared.get(name))) fields[name].value = shared.get(name);
    }
    moves = (shared.get("moves")?.match(/\d{1,6}/g) ?? []).map(Number);
  };

  const actions = {
    stop: () => Python.stop(),
    first: () => go(0),
    back: () => go(at - 1),
    next: () => go(at + 1),
    last: () => go(Infinity),
    written: () => {
      moves = [];
      fields.next.focus();
      play();
    },
    share: () => {
      const values = [...CHOICES, "text"].map((name) => [name, fields[name].value]);
      history.replaceState(null, "", `${location.pathname}#${new URLSearchParams([["moves", moves.join(".")], ...values])}`);
      status.textContent = say("shared");
    },
    download: () => {
      const href = `data:application/yaml;charset=utf-8,${encodeURIComponent(fields.text.value)}`;
      element("a", { href, download: `${/\bid: *([\w-]+)/.exec(fields.text.value)?.[1] ?? "case"}.yaml` }).click();
    },
  };
  for (const [name, action] of Object.entries(actions)) fields[name].onclick = action;
  for (const name of CHOICES) fields[name].onchange = () => started && play(() => go(at));
  fields.case.onchange = () => openCase(fields.case.value.trim());
  fields.text.oninput = textChanged;
  form.onsubmit = (event) => {
    event.preventDefault();
    play();
  };
  addEventListener("hashchange", () => location.hash.includes("text=") && openAddress());
  openAddress();
  form.hidden = false;
}
