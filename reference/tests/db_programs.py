"""Random programs for the ``db`` API, as plain data, and an interpreter that runs one on either
implementation. The interpreter returns what each step gave, or the name of the error it raised."""

import datetime as dt
from types import SimpleNamespace

from hypothesis import strategies as st

pick = st.sampled_from

PATHS = pick(
    [
        ("Free", "a"),
        ("Free", "b"),
        ("Free", 2),
        ("Free", 10),
        ("Free", "中"),
        ("Free", "a", "Free", "a"),
        ("Free", "a", "Free", 1),
        ("Free", "a", "Typed", "t", "Free", "z"),
        ("Typed", "t", "Free", "c"),
    ]
)
TYPED_PATHS = pick([("Typed", "t"), ("Typed", 3), ("Free", "a", "Typed", "t"), ("Typed", "u")])
ANY_PATH = PATHS | TYPED_PATHS
MOMENTS = [dt.datetime(1970, 1, 1, 0, 0, 0, 2), dt.datetime(2009, 5, 1), dt.datetime(1969, 1, 1)]

# A tuple stands for a value of one of the API's own classes: the class's name, then its arguments.
SCALARS = st.one_of(
    st.integers(0, 3),
    pick(["", "a", "b", "é", "中", "\U0001f600", "\uffff"]),
    pick([None, True, False, -1, 2**63 - 1, 0.0, 1.0, -2.5, *MOMENTS]),
    pick(
        [
            ("Key", "Free", "a"),
            ("Key", "Free", "a", "Free", 1),
            ("Key", "Free", 2),
            ("GeoPt", 1, 2),
            ("GeoPt", -1, 3),
            ("User", "ana@example.com"),
            ("User", "bo@example.com"),
            ("Email", "a"),
            ("Rating", 2),
            ("ByteString", b"a"),
            ("ByteString", b"\xff"),
            ("Link", "http://example.com/"),
            ("Text", "a"),
            ("Blob", b"a"),
        ]
    ),
)
SMALL = st.integers(0, 3)
OPERANDS = SMALL | SCALARS
LISTS = st.lists(OPERANDS, min_size=1, max_size=3).map(  # the stub would move Text and Blob last
    lambda items: sorted(items, key=lambda item: item in (("Text", "a"), ("Blob", b"a")))
)
VALUES = st.one_of(OPERANDS, OPERANDS, LISTS)
FIELDS = {
    "x": SMALL,
    "y": st.lists(SMALL, max_size=3),
    "label": pick(["a", "b", "", "a\nb"]),
    "hidden": pick(["a", "b"]),
    "body": pick(["a", "é" * 2000, b"a"]),
    "data": pick([b"", b"\xff"]),
    "short": pick([b"a", "é"]),
    "real": pick([0.0, 1.5]),
    "flag": st.booleans(),
    "at": pick([*MOMENTS, dt.datetime(2009, 5, 1, tzinfo=dt.timezone(dt.timedelta(hours=-3)))]),
    "day": st.just(dt.date(2009, 5, 1)),
    "clock": pick([dt.time(0), dt.time(1, 2, 3, 4)]),
    "days": st.just([dt.date(2009, 5, 1), dt.date(2008, 1, 1)]),
    "words": st.lists(pick(["a", "b"]), max_size=2),
    "other": pick([("Key", "Free", "a"), ("Key", "Free", "b")]),
    "where": pick([("GeoPt", 1, 2), "3,4", "91,0"]),
    "who": st.just(("User", "ana@example.com")),
    "mail": pick(["a@example.com", ""]),
    "link": pick(["http://example.com/", "example"]),
    "stars": pick([0, 100, 101]),
    "chat": pick(["xmpp a@example.com", "nonsense"]),
    "colour": pick(["red", "blue", "green"]),
}
FIELD_NAMES = pick(list(FIELDS))
FIELD = FIELD_NAMES.flatmap(lambda name: st.tuples(st.just(name), FIELDS[name]))
TYPED_VALUES = st.builds(
    lambda plain, more: {**plain, **dict(more)},
    st.fixed_dictionaries({"x": FIELDS["x"], "y": FIELDS["y"]}),
    st.lists(FIELD, max_size=3),
)
ENTITIES = st.one_of(
    st.tuples(
        PATHS, st.fixed_dictionaries({"x": VALUES}, optional={"y": VALUES, "z": st.just([])})
    ),
    st.tuples(PATHS, st.fixed_dictionaries({"x": SMALL, "y": VALUES})),
    st.tuples(TYPED_PATHS, TYPED_VALUES),
)
NAMES = pick(["x", "y"])
COMPARISONS = pick(["=", "=", "<", "<=", ">", ">=", "!="])
FILTERS = st.one_of(
    st.tuples(NAMES, COMPARISONS, SMALL),
    st.tuples(NAMES, COMPARISONS, OPERANDS),
    st.tuples(NAMES, st.just("IN"), st.lists(OPERANDS, min_size=1, max_size=3)),
    st.tuples(st.just("__key__"), COMPARISONS, ANY_PATH.map(lambda path: ("Key", *path))),
    st.builds(
        lambda field, operator: (field[0], operator, field[1]),
        FIELD.filter(lambda field: not isinstance(field[1], list | bytes)),
        COMPARISONS,
    ),
)
QUERIES = st.fixed_dictionaries(
    {
        "kind": pick(["Free"] * 6 + ["Typed"] * 3 + [None]),
        "filters": st.lists(FILTERS, max_size=2),
        "orders": st.lists(pick(["x", "-x", "y", "-y", "__key__", "-__key__"]), max_size=2),
        "ancestor": pick([None, None, None, ("Free", "a"), ("Typed", "t")]),
        "select": pick(["*"] * 6 + ["__key__", "x", "y", "x, y", "DISTINCT x"]),
        "gql": st.booleans(),
        "how": pick(["iterate", "iterate", "fetch", "count", "get", "pages"]),
        "limit": SMALL,
        "offset": st.integers(0, 2),
    }
)
SIMPLE_STEPS = st.one_of(
    st.tuples(st.just("query"), QUERIES),
    st.tuples(st.just("put"), st.lists(ENTITIES, min_size=1, max_size=2)),
    st.tuples(st.just("get"), st.lists(ANY_PATH, min_size=1, max_size=2)),
    st.tuples(st.just("delete"), st.lists(ANY_PATH, min_size=1, max_size=2)),
    st.tuples(st.just("assign"), TYPED_PATHS, FIELD_NAMES, VALUES),
    st.builds(lambda path, field: ("assign", path, *field), TYPED_PATHS, FIELD),
    st.tuples(st.just("descendants"), ANY_PATH),
    st.tuples(st.just("follow"), TYPED_PATHS),
    st.tuples(st.just("get_or_insert"), pick("ab"), SMALL),
)
TRANSACTIONS = st.tuples(
    st.just("transaction"),
    st.lists(SIMPLE_STEPS | st.tuples(st.just("rival"), ENTITIES, st.integers(1, 4)), max_size=4),
    st.fixed_dictionaries({"xg": st.booleans(), "retries": SMALL}),
    pick(["return", "return", "return", "rollback", "raise"]),
)
PROGRAMS = st.builds(
    lambda given, steps, queries: [
        *(("put", [entity]) for entity in given),
        *steps,
        *(("query", query) for query in queries),
    ],
    st.lists(ENTITIES, min_size=6, max_size=12),
    st.lists(st.one_of(SIMPLE_STEPS.map(tuple), TRANSACTIONS), min_size=2, max_size=8),
    st.lists(QUERIES, min_size=8, max_size=15),
)


def define_models(db):
    class Free(db.Expando):
        pass

    class Typed(db.Model):
        x = db.IntegerProperty()
        y = db.ListProperty(int)
        label = db.StringProperty(required=True, default="none")
        hidden = db.StringProperty(indexed=False)
        body = db.TextProperty()
        data = db.BlobProperty()
        short = db.ByteStringProperty()
        real = db.FloatProperty()
        flag = db.BooleanProperty(default=True)
        at = db.DateTimeProperty()
        day = db.DateProperty()
        clock = db.TimeProperty()
        days = db.ListProperty(dt.date)
        words = db.StringListProperty(default=["new"])
        other = db.ReferenceProperty(Free)
        where = db.GeoPtProperty()
        who = db.UserProperty()
        mail = db.EmailProperty()
        link = db.LinkProperty()
        stars = db.RatingProperty()
        chat = db.IMProperty()
        colour = db.StringProperty(choices=("red", "blue"))
        double = db.ComputedProperty(lambda self: (self.x or 0) % 1000 * 2)

    return SimpleNamespace(Free=Free, Typed=Typed)


class Outcome(SimpleNamespace):
    """How a transaction ended, and for each try the steps that it ran with their answers."""

    def __init__(self, ending, tries):
        super().__init__(ending=ending, tries=tries)


class Interpreter:
    def __init__(self, db):
        self.db, self.models = db, define_models(db)

    def run(self, step):
        try:
            return self.plain(getattr(self, step[0])(*step[1:]))
        except Exception as error:
            return f"raises {type(error).__name__}"

    def value(self, data):
        if isinstance(data, list):
            return [self.value(item) for item in data]
        if not isinstance(data, tuple):
            return data
        special = {"Key": self.db.Key.from_path, "User": self.db.users.User}
        return (special.get(data[0]) or getattr(self.db, data[0]))(*data[1:])

    def plain(self, value):
        """Comparable across implementations, and strict about types."""
        if isinstance(value, Outcome):
            return value
        if isinstance(value, list | tuple):
            return [self.plain(item) for item in value]
        if isinstance(value, self.db.Model):
            if self.db.model_is_projection(value):
                return [str(value.key()), value.x, value.y]  # here a Rating may be an int
            stored = sorted(self.db.to_dict(value).items())
            return [str(value.key()), {name: self.plain(held) for name, held in stored}]
        return f"{type(value).__name__} {bytes(value) if isinstance(value, bytes) else value}"

    def key(self, path):
        return self.db.Key.from_path(*path)

    def put(self, entities):
        instances = [
            getattr(self.models, path[-2])(
                key=self.key(path), **{name: self.value(data) for name, data in values.items()}
            )
            for path, values in entities
        ]
        return self.db.put(instances) if len(instances) > 1 else instances[0].put()

    def get(self, paths):
        return self.db.get([self.key(path) for path in paths])

    def delete(self, paths):
        return self.db.delete([self.key(path) for path in paths])

    def assign(self, path, name, data):
        instance = self.db.get(self.key(path)) or self.models.Typed(key=self.key(path))
        setattr(instance, name, self.value(data))
        return instance.put()

    def descendants(self, path):
        instance = getattr(self.models, path[-2])(key=self.key(path))
        return [list(self.db.query_descendants(instance)), instance.parent()]

    def follow(self, path):
        instance = self.db.get(self.key(path))
        other = instance and instance.other
        return [other, isinstance(other, self.models.Free) and list(other.typed_set)]

    def get_or_insert(self, name, number):
        return self.models.Free.get_or_insert(name, x=number)

    def transaction(self, steps, options, ending):
        tries = []

        def body():
            tries.append([])
            for step in steps:
                if step[0] != "rival":
                    tries[-1].append((step, self.run(step)))
                elif len(tries) <= step[2]:
                    self.db.non_transactional(self.run)(("put", [step[1]]))
            if ending != "return":
                raise self.db.Rollback if ending == "rollback" else KeyError
            return "done"

        options = self.db.create_transaction_options(**options)
        return Outcome(self.run(("attempt", options, body)), tries)

    def attempt(self, options, body):
        return self.db.run_in_transaction_options(options, body)

    def query(self, spec):
        query = self.gql_query(spec) if spec["gql"] else self.built_query(spec)
        limit, offset = spec["limit"], spec["offset"]
        if spec["how"] == "pages":
            first = query.fetch(limit or 1, offset)
            cursor = query.cursor()
            rest = list(query.with_cursor(cursor))
            return [first, rest, list(query.with_cursor(None, cursor))]
        return {
            "iterate": lambda: list(query),
            "unordered": lambda: sorted({str(self.plain(result)) for result in query}),
            "fetch": lambda: query.fetch(limit, offset),
            "count": lambda: query.count(limit + 2),
            "get": query.get,
        }[spec["how"]]()

    def built_query(self, spec):
        select = spec["select"]
        query = self.db.Query(
            spec["kind"] and getattr(self.models, spec["kind"]),
            keys_only=select == "__key__",
            projection=[name for name in "xy" if name in select and select != "__key__"],
            distinct="DISTINCT" in select,
        )
        for name, operator, data in spec["filters"]:
            query.filter(f"{name} {operator}", self.value(data))
        for order in spec["orders"]:
            query.order(order)
        return query.ancestor(self.key(spec["ancestor"])) if spec["ancestor"] else query

    def gql_query(self, spec):
        conditions = [(f'"{name}" {operator}', data) for name, operator, data in spec["filters"]]
        if spec["ancestor"]:
            conditions.append(("ANCESTOR IS", ("Key", *spec["ancestor"])))
        clauses = {
            "SELECT": spec["select"],
            "FROM": spec["kind"],
            "WHERE": " AND ".join(f"{text} :{n}" for n, (text, _) in enumerate(conditions, 1)),
            "ORDER BY": ", ".join(o[1:] + " DESC" if o[0] == "-" else o for o in spec["orders"]),
        }
        text = " ".join(f"{keyword} {rest}" for keyword, rest in clauses.items() if rest)
        return self.db.GqlQuery(text, *(self.value(data) for _, data in conditions))
