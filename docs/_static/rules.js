// An error's message is in English. The rules that it cites are shown in the reader's language.
class Rules {
  static #url = new URL("clauses.json", document.currentScript.src);
  static #clauses = null;

  // A line for each clause: a link to it, and its text.
  static async lines(slugs) {
    if (!slugs.length) return [];
    Rules.#clauses ??= await (await fetch(Rules.#url)).json();
    return slugs.filter((slug) => slug in Rules.#clauses).map((slug) => {
      const { address, text } = Rules.#clauses[slug];
      const link = element("a", { href: new URL(address, Rules.#url) }, slug);
      return element("span", { className: "rule" }, link, ` ${text}\n`);
    });
  }
}
