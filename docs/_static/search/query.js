// Reads a query as the subjects that it asks about. A subject has a weight, and the phrases that
// can stand for it, each with a strength.
class QueryReader {
  static SYNONYM = 0.7;
  static GUESS = 0.6;
  static LONE_CHARACTER = 0.3;

  constructor(words, { skip, synonyms, terms }) {
    this.words = words;
    this.known = words.known;
    this.skip = new Set(skip.map(Words.fold));
    this.meanings = new Map(); // a phrase, and the others that it also asks for
    for (const group of synonyms) {
      for (const word of group) for (const other of group) this.#teach(word, other, QueryReader.SYNONYM);
    }
    for (const { term, aliases } of terms) {
      for (const alias of [term, ...aliases]) this.#teach(alias, term, 1);
    }
  }

  #teach(word, meaning, strength) {
    const phrase = this.words.phrase(word);
    if (!this.meanings.has(phrase)) this.meanings.set(phrase, new Map());
    this.meanings.get(phrase).set(this.words.phrase(meaning), strength).set(phrase, 1);
  }

  subjects(query) {
    const words = this.words.split(query);
    const subjects = [];
    let loose = []; // the words since the last listed phrase or skipped word
    const endRun = () => subjects.push(...this.#plainSubjects(loose.splice(0)));
    while (words.length) {
      const listed = QueryReader.#longest(words, (part) => this.meanings.has(Words.join(part)));
      const skipped = QueryReader.#longest(words, (part) => this.#skips(part));
      if (!listed && !skipped) {
        loose.push(words.shift());
        continue;
      }
      endRun();
      const taken = words.splice(0, Math.max(listed, skipped));
      if (listed >= skipped) subjects.push({ weight: 1, phrases: this.meanings.get(Words.join(taken)) });
    }
    endRun();
    if (!subjects.length) return this.#plainSubjects(this.words.split(query));
    // A long query may be a quotation.
    if (subjects.length > 3) subjects.push({ weight: 1, phrases: new Map([[this.words.phrase(query), 1]]) });
    return subjects;
  }

  // In capitals, a word such as IN is an operator.
  #skips(words) {
    const text = words.map(({ word }) => word).join(Words.UNSPACED.test(words[0].word) ? "" : " ");
    return this.skip.has(Words.fold(text)) && !/^[A-Z]{2,}$/.test(text);
  }

  // The length of the longest start of some words that passes a test, or 0.
  static #longest(words, test) {
    let length = Math.min(words.length, 8);
    while (length && !test(words.slice(0, length))) length -= 1;
    return length;
  }

  // Each word, and each pair of neighbours. In Chinese, most words are such pairs.
  #plainSubjects(words) {
    return words.flatMap((word, at) => {
      const unspaced = Words.UNSPACED.test(word.word);
      const weight = unspaced ? QueryReader.LONE_CHARACTER : 1;
      const alone = { weight, phrases: new Map([[Words.join([word]), 1], ...this.#guesses(word.stem)]) };
      if (at === 0) return [alone];
      const pair = new Map([[Words.join([words[at - 1], word]), 1]]);
      return [alone, { weight: unspaced ? 0.8 : 0.3, phrases: pair }];
    });
  }

  // For a word that is on no page: those that it begins, or from which it differs by one letter.
  #guesses(stem) {
    if (this.known.has(stem) || stem.length < 3 || !/^\p{L}+$/u.test(stem)) return [];
    const edits = [...stem].flatMap((letter, at) => {
      const [before, after] = [stem.slice(0, at), stem.slice(at + 1)];
      return [`${before}.?${after}`, `${before}.${letter}${after}`, before + after.slice(0, 1) + letter + after.slice(1)];
    });
    const near = new RegExp(`^(${[`${stem}.*`, ...(stem.length > 4 ? edits : [])].join("|")})$`, "u");
    return [...this.known].filter((other) => near.test(other)).map((other) => [` ${other} `, QueryReader.GUESS]);
  }
}
