// Draws what picture.py describes. It is made of lists and words, so a screen reader can read it.
function drawPicture({ groups, left_out: leftOut }) {
  const AT_FIRST = 8; // of the groups, and of the children of one entity

  // The first few items, and the rest behind one more click.
  const folded = (items, list) => {
    if (items.length <= AT_FIRST + 1) return [list(items)];
    const summary = element("summary", {}, say("more", { count: items.length - AT_FIRST }));
    return [list(items.slice(0, AT_FIRST)), element("details", {}, summary, list(items.slice(AT_FIRST)))];
  };

  const tree = (nodes) => element("ul", {}, ...nodes.map(({ label, state, properties, children }) =>
    element(
      "li",
      {},
      element("code", { className: state }, label),
      state === "stored" ? "" : element("i", { className: state }, ` ${say(state)}`),
      properties && element("small", {}, ` ${properties}`),
      ...(children.length ? folded(children, tree) : []),
    ),
  ));

  const group = ({ root, namespace, transactions }) => {
    const numbers = transactions.slice(0, AT_FIRST).join(", ") + (transactions.length > AT_FIRST ? ", …" : "");
    const notes = [
      say("group"),
      namespace && say("namespace", { namespace }),
      numbers && say("touched", { numbers }),
    ];
    const caption = element("span", {}, notes.filter(Boolean).join(" · "));
    return element("li", { className: numbers ? "group second" : "group" }, caption, tree([root]));
  };

  const figure = element("figure", { className: "diagram picture" }, element("figcaption", {}, say("datastore")));
  figure.append(...(groups.length ? folded(groups, (some) => element("ul", { className: "row" }, ...some.map(group))) : [say("empty")]));
  if (leftOut) figure.append(element("p", { className: "small" }, say("leftOut", { count: leftOut })));
  return figure;
}
