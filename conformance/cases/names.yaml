# Key names: what text they may hold, and how long they may be.

- id: name-in-any-script
  title: A name may be in any script
  clauses: [name.text]
  given:
    - {put: [Story, coração], value: {v: 1}}
    - {put: [Story, 狼来了], value: {v: 2}}
    - {put: [Story, 狼來了], value: {v: 3}}
    - {put: [Story, "\U0001F43A"], value: {v: 4}}
    - {put: [Story, "\U0001F98A"], value: {v: 5}}
  then:
    - get_all: [[Story, coração], [Story, 狼来了], [Story, 狼來了], [Story, "\U0001F43A"], [Story, "\U0001F98A"]]
      is: [{v: 1}, {v: 2}, {v: 3}, {v: 4}, {v: 5}]

- id: name-is-case-sensitive
  title: Names that differ in case are different
  clauses: [name.text]
  given:
    - {put: [Story, wolf], value: {v: 1}}
    - {put: [Story, Wolf], value: {v: 2}}
    - {put: [Story, straße], value: {v: 3}}
  then:
    - get_all: [[Story, wolf], [Story, Wolf], [Story, WOLF], [Story, straße], [Story, strasse]]
      is: [{v: 1}, {v: 2}, null, {v: 3}, null]

- id: name-is-not-normalized
  title: Composed, decomposed and full-width letters make different names
  clauses: [name.text]
  given:
    - {put: [Story, "caf\u00e9"], value: {v: 1}}
    - {put: [Story, "cafe\u0301"], value: {v: 2}}
    - {put: [Story, "\uff43afe"], value: {v: 3}}
  then:
    - get_all: [[Story, "caf\u00e9"], [Story, "cafe\u0301"], [Story, "\uff43afe"], [Story, cafe], [Story, "caf?"]]
      is: [{v: 1}, {v: 2}, {v: 3}, null, null]

- id: name-keeps-white-space
  title: White space in a name is kept
  clauses: [name.text]
  given:
    - {put: [Story, a], value: {v: 1}}
    - {put: [Story, "a "], value: {v: 2}}
    - {put: [Story, " a"], value: {v: 3}}
    - {put: [Story, "a\n"], value: {v: 4}}
    - {put: [Story, " "], value: {v: 5}}
    - {put: [Story, "\ufeffa"], value: {v: 6}}
  then:
    - get_all: [[Story, a], [Story, "a "], [Story, " a"], [Story, "a\n"], [Story, " "], [Story, "\ufeffa"]]
      is: [{v: 1}, {v: 2}, {v: 3}, {v: 4}, {v: 5}, {v: 6}]

- id: name-with-nul
  title: A name does not end at a NUL character
  clauses: [name.text]
  given:
    - {put: [Story, "a\0b"], value: {v: 1}}
    - {put: [Story, "a\0c"], value: {v: 2}}
    - {put: [Story, "a\0"], value: {v: 3}}
  then:
    - {get_all: [[Story, "a\0b"], [Story, "a\0c"], [Story, "a\0"], [Story, a]], is: [{v: 1}, {v: 2}, {v: 3}, null]}

- id: name-with-punctuation
  title: Quotes, slashes and escapes in a name are kept as they are
  clauses: [name.text]
  given:
    - {put: [Story, "o'neil \"jr\"@example.com"]}
    - {put: [Story, a/b], value: {v: 1}}
    - {put: [Story, "a%2Fb"], value: {v: 2}}
    - {put: [Story, "a\\/b"]}
    - {put: [Story, "a\\"]}
    - {put: [Story, ".."]}
  then:
    - get_all: [[Story, "o'neil \"jr\"@example.com"], [Story, a/b], [Story, "a%2Fb"], [Story, "a\\/b"], [Story, "a\\"], [Story, ".."]]
      is: [{}, {v: 1}, {v: 2}, {}, {}, {}]

- id: name-like-a-keyword
  title: A name may be a word that programming languages reserve
  clauses: [name.text]
  then:
    - {get_all: [[Story, constructor], [Story, "null"], [constructor, name]], is: [null, null, null]}
    - {write: [{put: [Story, constructor]}, {put: [Story, "null"]}, {put: [Story, None]}, {put: [Story, undefined]}, {put: [Story, "true"]}]}
    - get_all: [[Story, constructor], [Story, "null"], [Story, None], [Story, undefined], [Story, "true"]]
      is: [{repeat: [{}], times: 5}]

- id: long-names-differ-at-the-end
  title: Long names that differ only in their last byte are different
  clauses: [name.text]
  given:
    - {put: [Story, &a {repeat: x, times: 499, suffix: a}], value: {v: 1}}
    - {put: [Story, &b {repeat: x, times: 499, suffix: b}], value: {v: 2}}
  then:
    - {get_all: [[Story, *a], [Story, *b], [Story, {repeat: x, times: 499}]], is: [{v: 1}, {v: 2}, null]}

- id: name-empty-refused
  title: An empty name is refused, not taken as a request for an ID
  clauses: [name.not-empty]
  then:
    - {put: [Story, ""], refused: invalid}
    - {put: [Book, tales, Story, ""], refused: invalid}
    - {put: [Story, a]}
    - {get: [Story, a], is: {}}

- id: name-empty-in-parent
  title: An empty name is refused in a parent
  clauses: [name.not-empty]
  then:
    - {put: [Book, "", Story, a], refused: invalid}
    - {put: [Book, b, Story, a]}

- id: name-empty-in-get-or-delete
  title: An empty name is refused in a get or a delete
  clauses: [name.not-empty]
  then:
    - {get: [Story, ""], refused: invalid}
    - {delete: [Story, ""], refused: invalid}
    - {get: [Story, a], is: null}

- id: name-reserved-refused
  title: A name of the form __*__ is refused until it has a prefix
  clauses: [name.reserved]
  then:
    - {put: [Story, __wolf__], refused: invalid}
    - {put: [Story, "key:__wolf__"]}
    - {get: [Story, "key:__wolf__"], is: {}}

- id: name-reserved-any-middle
  title: Any text between the double underscores is reserved
  clauses: [name.reserved]
  then:
    - {put: [Story, _____], refused: invalid}
    - {put: [Story, "__a b.c__"], refused: invalid}
    - {put: [Story, __狼__], refused: invalid}
    - {put: [Story, __a__b__], refused: invalid}
    - {put: [Story, __a__b]}

- id: name-nearly-reserved
  title: A name needs two underscores at both ends to be reserved
  clauses: [name.reserved]
  given:
    - {put: [Story, __a]}
    - {put: [Story, a__]}
    - {put: [Story, _a_]}
    - {put: [Story, __a_]}
    - {put: [Story, _a__]}
    - {put: [Story, a__b__c]}
    - {put: [Story, "__a__\n"]}
  then:
    - get_all: [[Story, __a], [Story, a__], [Story, _a_], [Story, __a_], [Story, _a__], [Story, a__b__c], [Story, "__a__\n"]]
      is: [{repeat: [{}], times: 7}]

- id: name-of-few-underscores
  title: Two or three underscores alone are not a reserved name
  clauses: [name.reserved]
  given:
    - {put: [Story, __], value: {v: 2}}
    - {put: [Story, ___], value: {v: 3}}
  then:
    - {get_all: [[Story, __], [Story, ___]], is: [{v: 2}, {v: 3}]}

- id: name-of-four-underscores
  title: Four underscores alone are a reserved name
  clauses: [name.reserved]
  disputed: four-underscores
  then:
    - {put: [Story, ____], refused: invalid}
    - {put: [Story, ____a]}

- id: name-reserved-anywhere-in-path
  title: A reserved name is refused in a child and in a parent
  clauses: [name.reserved]
  then:
    - {put: [Book, tales, Story, __wolf__], refused: invalid}
    - {put: [Book, __tales__, Story, wolf], refused: invalid}
    - {put: [Book, tales, Story, wolf]}

- id: name-reserved-in-batch
  title: A reserved name is refused in the middle of a batch
  clauses: [name.reserved, write.batch]
  then:
    - {write: [{put: [Story, a]}, {put: [Story, __b__]}, {put: [Story, c]}], refused: invalid}
    - {write: [{put: [Story, a]}, {put: [Story, _b_]}, {put: [Story, c]}]}
    - {get_all: [[Story, a], [Story, _b_], [Story, c]], is: [{}, {}, {}]}

- id: name-reserved-in-transaction
  title: A reserved name is refused in a transaction
  clauses: [name.reserved, tx.atomic]
  steps:
    - A: begin
    - A: {put: [Book, tales, Story, a]}
    - A: {put: [Book, tales, Story, __b__]}
    - A: commit
  then:
    - {get: [Book, tales, Story, a], is: null}
  outcomes:
    - {A: invalid}

- id: name-reserved-insert-or-delete
  title: A reserved name cannot be inserted or deleted
  clauses: [name.reserved, write.insert]
  then:
    - {insert: [Story, __wolf__], refused: invalid}
    - {delete: [Story, __wolf__], refused: invalid}
    - {insert: [Story, __wolf_]}
    - {delete: [Story, __wolf_]}

- id: name-reserved-can-be-read
  title: A reserved name is read-only, so a get is allowed
  clauses: [name.reserved]
  then:
    - {get: [Story, __wolf__], is: null}

- id: name-leading-digit-refused
  title: A name that starts with a digit is refused until it has a prefix
  clauses: [name.leading-digit]
  then:
    - {put: [Story, 3pigs], refused: invalid}
    - {put: [Story, "key:3pigs"]}
    - {get: [Story, "key:3pigs"], is: {}}

- id: name-every-leading-digit
  title: Every digit from 0 to 9 is refused at the start of a name
  clauses: [name.leading-digit]
  then:
    - {put: [Story, 0a], refused: invalid}
    - {repeat: [{put: [Story, "$i-a"], refused: invalid}], times: 9}
    - {put: [Story, "7"], refused: invalid}
    - {put: [Story, /a]}
    - {put: [Story, ":a"]}

- id: name-leading-digit-in-path
  title: A leading digit is refused in a child and in a parent
  clauses: [name.leading-digit]
  then:
    - {put: [Book, tales, Story, 3pigs], refused: invalid}
    - {put: [Book, 1st, Story, pigs], refused: invalid}
    - {put: [Book, 1, Story, pigs3]}

- id: name-leading-digit-in-transaction
  title: A leading digit is refused in a transaction
  clauses: [name.leading-digit, tx.atomic]
  steps:
    - A: begin
    - A: {put: [Book, tales, Story, pigs]}
    - A: {put: [Book, tales, Story, 3pigs]}
    - A: commit
  then:
    - {get: [Book, tales, Story, pigs], is: null}
  outcomes:
    - {A: invalid}

- id: name-other-digits-allowed
  title: A sign, a space or a digit outside ASCII may start a name
  clauses: [name.text]
  given:
    - {put: [Story, "\u0663pigs"]}
    - {put: [Story, "\uff13pigs"]}
    - {put: [Story, "\u00b3pigs"]}
    - {put: [Story, "-3"]}
    - {put: [Story, " 3"]}
  then:
    - get_all: [[Story, "\u0663pigs"], [Story, "\uff13pigs"], [Story, "\u00b3pigs"], [Story, "-3"], [Story, " 3"]]
      is: [{repeat: [{}], times: 5}]

- id: name-leading-digit-allowed
  title: A name may start with a digit, in a root or a child
  clauses: [name.any-start]
  given:
    - {put: [Story, 3pigs], value: {v: 1}}
    - {put: [Story, 3pigs, Comment, 1st], value: {v: 2}}
  then:
    - {get_all: [[Story, 3pigs], [Story, 3pigs, Comment, 1st]], is: [{v: 1}, {v: 2}]}

- id: name-of-digits-stays-text
  title: Names that spell the same number are different
  clauses: [name.any-start]
  given:
    - {put: [Story, "7"], value: {v: 1}}
    - {put: [Story, "007"], value: {v: 2}}
    - {put: [Story, "7.0"], value: {v: 3}}
    - {put: [Story, "0"], value: {v: 4}}
  then:
    - {get_all: [[Story, "7"], [Story, "007"], [Story, "7.0"], [Story, "0"]], is: [{v: 1}, {v: 2}, {v: 3}, {v: 4}]}

- id: name-of-500-bytes
  title: A name may take 500 bytes but not 501
  clauses: [name.max-500]
  then:
    - {put: [Story, {repeat: x, times: 500}], value: {v: 1}}
    - {put: [Story, {repeat: x, times: 501}], value: {v: 2}, refused: invalid}
    - {get: [Story, {repeat: x, times: 500}], is: {v: 1}}

- id: name-500-counts-bytes
  title: The limit of 500 counts bytes, not characters
  clauses: [name.max-500]
  then:
    - {put: [Story, {repeat: 狼, times: 166, suffix: ab}]}
    - {put: [Story, {repeat: 狼, times: 167}], refused: invalid}
    - {put: [Story, {repeat: "\U0001F43A", times: 125}]}
    - {put: [Story, {repeat: "\U0001F43A", times: 125, suffix: a}], refused: invalid}

- id: name-500-for-each-element
  title: The limit of 500 bytes applies to each name in the path
  clauses: [name.max-500]
  then:
    - {put: [Book, {repeat: x, times: 500}, Story, {repeat: x, times: 500}]}
    - {put: [Book, {repeat: x, times: 501}, Story, a], refused: invalid}
    - {put: [Book, a, Story, {repeat: x, times: 501}], refused: invalid}

- id: name-of-1500-bytes
  title: A name may take 1,500 bytes but not 1,501
  clauses: [name.max-1500]
  then:
    - {put: [Story, {repeat: x, times: 1500}], value: {v: 1}}
    - {put: [Story, {repeat: x, times: 1501}], value: {v: 2}, refused: invalid}
    - {get: [Story, {repeat: x, times: 1500}], is: {v: 1}}
    - {get: [Story, {repeat: x, times: 1499, suffix: z}], is: null}

- id: name-1500-counts-bytes
  title: The limit of 1,500 counts bytes, not characters
  clauses: [name.max-1500]
  then:
    - {put: [Story, {repeat: 狼, times: 500}]}
    - {put: [Story, {repeat: 狼, times: 500, suffix: a}], refused: invalid}
    - {put: [Story, {repeat: "\U0001F43A", times: 375}]}
    - {put: [Story, {repeat: "\U0001F43A", times: 375, suffix: a}], refused: invalid}

- id: name-1500-for-each-element
  title: The limit of 1,500 bytes applies to each name in the path
  clauses: [name.max-1500]
  then:
    - {put: [Book, {repeat: x, times: 1500}, Story, {repeat: x, times: 1500}]}
    - {put: [Book, {repeat: x, times: 1501}, Story, a], refused: invalid}
    - {put: [Book, a, Story, {repeat: x, times: 1501}], refused: invalid}

- id: name-too-long-in-get-or-delete
  title: A name that is too long is refused in a get or a delete
  clauses: [name.max-1500]
  then:
    - {get: [Story, {repeat: x, times: 1501}], refused: invalid}
    - {delete: [Story, {repeat: x, times: 1501}], refused: invalid}
    - {delete: [Story, {repeat: x, times: 1500}]}

- id: name-too-long-in-transaction
  title: A name that is too long is refused in a transaction
  clauses: [name.max-1500, tx.atomic]
  steps:
    - A: begin
    - A: {put: [Book, tales, Story, a]}
    - A: {put: [Book, tales, Story, {repeat: x, times: 1501}]}
    - A: commit
  then:
    - {get: [Book, tales, Story, a], is: null}
  outcomes:
    - {A: invalid}
