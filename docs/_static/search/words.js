// Cuts text into words, without case, accents or endings. A Chinese character is a word.
// A phrase is its words with a space on each side, so that finding one is finding a substring.
class Words {
  static UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
  static WORD = new RegExp(
    `${Words.UNSPACED.source}|(?:(?!${Words.UNSPACED.source})[\\p{L}\\p{M}\\p{N}])+`,
    "gu",
  );
  #stems = new Map();

  constructor(stemmer, endings) {
    this.stemmer = stemmer;
    this.endings = Object.entries(endings).map(([from, to]) => [new RegExp(from), to]);
  }

  static fold(text) {
    return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  }

  stem(word) {
    if (!this.#stems.has(word)) {
      const plain = Words.fold(word);
      const ending = this.endings.find(([pattern]) => pattern.test(plain));
      this.#stems.set(word, Words.fold(this.stemmer.stemWord(ending ? plain.replace(...ending) : plain)));
    }
    return this.#stems.get(word);
  }

  // Each word of a text: as written, as a stem, and where it starts.
  split(text) {
    return [...text.matchAll(Words.WORD)].map(({ 0: word, index }) => ({ word, stem: this.stem(word), index }));
  }

  phrase(text) {
    return Words.join(this.split(text));
  }

  static join(words) {
    return ` ${words.map(({ stem }) => stem).join(" ")} `;
  }

  // Every stem that has been met, for the correction of misspelt words.
  get known() {
    return new Set(this.#stems.values());
  }
}
