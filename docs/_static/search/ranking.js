// Orders the places of the site for a query. A place that the query names comes first. The rest
// are scored by BM25, and by how much of the query their title and best passage answer together.
class Ranking {
  static KINDS = { section: 1, clause: 1, dispute: 0.6, implementation: 0.7, term: 0.6, option: 0.6, api: 0.5, case: 0.45 };
  static TITLE = 3;
  static CONTEXT = 0.8;
  static CODE = 0.3;
  static CLAUSE_OVER_CASE = 1.3;
  static RAREST = 4; // or one chance word would outweigh the subject of a question
  static USUAL_LENGTH = 300; // in characters
  static LONGEST_QUERY = 300;

  constructor({ places, vocabulary }, stemmer) {
    this.words = new Words(stemmer, vocabulary.endings);
    const phrase = (text) => this.words.phrase(text);
    this.places = places.map((place) => ({
      ...place,
      stems: {
        title: phrase(place.title),
        context: phrase(place.context),
        code: phrase(place.code),
        passages: place.passages.map(phrase),
      },
    }));
    this.terms = vocabulary.terms;
    this.reader = new QueryReader(this.words, vocabulary);
  }

  // The places that answer, best first, each with its best passage; and the phrases to mark.
  search(text) {
    const query = text.normalize("NFKC").trim().slice(0, Ranking.LONGEST_QUERY);
    const asked = this.reader.subjects(query);
    const subjects = asked.map((subject) => this.#weigh(subject)).filter(({ weight }) => weight);
    const naming = this.#naming(query, asked);
    const scored = this.places.map((place) => ({ place, named: naming(place), ...this.#score(place, subjects) }));
    const results = Ranking.#withClausesAboveTheirCases(scored)
      .filter(({ named, score }) => named || score)
      .sort((one, other) => other.named - one.named || other.score - one.score);
    const marked = subjects.filter(({ minor }) => !minor || subjects.length === 1);
    return { results, phrases: marked.flatMap(({ phrases }) => [...phrases.keys()]) };
  }

  // A case's title says its clause in other words, so whatever finds the case finds the clause.
  static #withClausesAboveTheirCases(scored) {
    const clauses = new Map(scored.filter(({ place }) => place.kind === "clause").map((one) => [one.place.title, one]));
    for (const { place, score } of scored) {
      const clause = place.kind === "case" && clauses.get(place.context);
      if (clause) clause.score = Math.max(clause.score, Ranking.CLAUSE_OVER_CASE * score);
    }
    return scored;
  }

  // The terms of the glossary that a query asks for by an older word, as [older, term].
  renamed(query) {
    const asked = this.words.phrase(query);
    const found = this.terms.flatMap(({ term, older }) =>
      older.filter((word) => asked.includes(this.words.phrase(word))).map((word) => [word, term]),
    );
    return found.filter(([word]) => !found.some(([other]) => other !== word && other.includes(word)));
  }

  // How surely the query names a place: by its very name, by a term that it explains, by its name
  // in another case or spelling, or by a name inside a longer text such as an error message.
  #naming(query, subjects) {
    const bare = (name) => Words.fold(name).replace(/[^\p{L}\p{N}]+/gu, " ").trim();
    const whole = bare(query);
    const isAsked = ({ term }) => subjects.length === 1 && subjects[0].phrases.get(this.words.phrase(term)) === 1;
    const explained = new Set(this.terms.filter(isAsked).map(({ url }) => url));
    const inside = (query.match(/-{0,2}\w+(?:[.-]\w+)*/g) ?? [])
      .flatMap((name) => [name, name.replace(/^.*\.(?=[A-Z])/, "")])
      .filter((name) => /^--|_|[a-z][A-Z]|[a-z]\.\w|-.+-/.test(name));
    return ({ names, url, kind }) => {
      if (names.includes(query)) return names[0] === query ? 6 : 5;
      if (explained.has(url)) return 4;
      if (names.some((name) => bare(name) === whole && (kind !== "api" || /_|.[A-Z]/.test(name)))) return 3;
      if (names.some((name) => inside.includes(name))) return kind === "clause" ? 2 : 1;
      return 0;
    };
  }

  // A rare subject counts for more. One that is on no page counts for nothing.
  #weigh({ weight, phrases }) {
    const count = this.places.filter(({ stems }) =>
      Ranking.#count([stems.title, stems.code, ...stems.passages].join("|"), phrases),
    ).length;
    const rarity = count && Math.log(1 + (this.places.length - count + 0.5) / (count + 0.5));
    return { phrases, weight: weight * Math.min(rarity, Ranking.RAREST), minor: weight < 0.5 };
  }

  static #count(text, phrases) {
    let count = 0;
    for (const [phrase, strength] of phrases) count += strength * (text.split(phrase).length - 1);
    return count;
  }

  #score({ kind, stems, passages }, subjects) {
    const length = stems.passages.join("").length;
    const dilution = 0.5 + (0.5 * length) / Ranking.USUAL_LENGTH;
    const answered = stems.passages.map(() => 0);
    let [score, total, headed, inTitle] = [0, 0, 0, 0];
    for (const { weight, phrases } of subjects) {
      const count = (text) => Ranking.#count(text, phrases);
      const [title, context, counts] = [count(stems.title), count(stems.context), stems.passages.map(count)];
      const body = counts.reduce((sum, each) => sum + each, Ranking.CODE * count(stems.code));
      const frequency = Ranking.TITLE * title + Ranking.CONTEXT * context + body / dilution;
      const inHeading = Math.min(1, Math.max(title, Ranking.CONTEXT * context));
      score += (weight * frequency) / (frequency + 1.2);
      total += weight;
      headed += weight * inHeading;
      inTitle += weight * Math.min(1, title);
      counts.forEach((each, at) => (answered[at] += weight * (Math.min(1, each) * (1.01 - inHeading))));
    }
    const best = Math.max(0, ...answered);
    const share = total && (headed + best + 0.3 * inTitle) / total;
    return { score: Ranking.KINDS[kind] * score * (0.3 + share), passage: passages[answered.indexOf(best)] ?? "" };
  }
}
