// Fills #search-results for search.html?q=TEXT, and again as the reader types.
{
  const AT_FIRST = 20;
  const EXCERPT = 220; // characters
  const ranking = new Ranking(SEARCH_INDEX, new Stemmer());
  const area = document.getElementById("search-results");
  const status = document.getElementById("search-status");
  const field = document.querySelector(".searchform input");
  const labels = area.dataset;

  // The start and end of each stretch of a text that is one of the phrases.
  const stretches = (text, phrases) => {
    const words = ranking.words.split(text);
    const found = [];
    words.forEach((word, at) => {
      for (const phrase of phrases) {
        const part = words.slice(at, at + phrase.split(" ").length - 2);
        if (Words.join(part) !== phrase) continue;
        const end = part.at(-1).index + part.at(-1).word.length;
        if (found.at(-1)?.[1] >= word.index) found.at(-1)[1] = Math.max(end, found.at(-1)[1]);
        else found.push([word.index, end]);
      }
    });
    return found;
  };

  const excerpt = (passage, phrases) => {
    const first = stretches(passage, phrases)[0]?.[0] ?? 0;
    const start = Math.max(0, Math.min(first - EXCERPT / 4, passage.length - EXCERPT));
    const text = (start ? "…" : "") + passage.slice(start, start + EXCERPT) + (start + EXCERPT < passage.length ? "…" : "");
    let done = 0;
    const parts = stretches(text, phrases).flatMap(([from, to]) => {
      const before = text.slice(done, from);
      done = to;
      return [before, element("mark", {}, text.slice(from, to))];
    });
    return [...parts, text.slice(done)];
  };

  const item = ({ place, passage }, phrases) =>
    element(
      "li",
      {},
      element("a", { href: place.url }, place.title),
      element("span", { className: "small" }, [labels[place.kind], place.context].filter(Boolean).join(" · ")),
      element("p", {}, ...excerpt(passage, phrases)),
    );

  const show = (query) => {
    const { results, phrases } = ranking.search(query);
    const items = (some) => some.map((result) => item(result, phrases));
    const list = element("ol", {}, ...items(results.slice(0, AT_FIRST)));
    const notes = ranking.renamed(query).map(([older, term]) =>
      element("p", { className: "renamed" }, say("renamed", { older, term })),
    );
    const more = element("button", { type: "button", hidden: results.length <= AT_FIRST }, labels.more);
    more.onclick = () => {
      const shown = list.children.length;
      list.append(...items(results.slice(shown, shown + 5 * AT_FIRST)));
      list.children[shown].querySelector("a").focus();
      more.hidden = list.children.length === results.length;
    };
    area.replaceChildren(...notes, list, more);
    const count = results.length ? say("count", { count: results.length }) : labels.nothing;
    status.textContent = query.trim() && count;
  };

  let typing;
  field.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(() => {
      history.replaceState(null, "", `?${new URLSearchParams({ q: field.value })}`);
      show(field.value);
    }, 200);
  });
  field.value = new URLSearchParams(location.search).get("q") ?? "";
  show(field.value);
}
