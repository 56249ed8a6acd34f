"""The shapes of data that ``db`` is timed on. Each takes the module, Google's or ours."""

from collections.abc import Callable, Mapping
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

CHINESE = "實體群組與事务"
STATES = ("draft", "review", "published")


class Field(NamedTuple):
    declaration: Any = None  # an Expando's dynamic property has none
    value: Callable[[int], object] | None = None  # of the entity with this number


Fields = Mapping[str, Field]


class Shape(NamedTuple):
    """Every model has a title, a number and a date, and then its ``fields``."""

    fields: Callable[[Any], Fields] = lambda db: {}
    base: str = "Model"
    group_size: int = 10
    depth: int = 1  # ancestors of each entity
    word: str = "story"  # in titles and key names


def scalars(db: Any, count: int, indexed: bool = True) -> dict[str, Field]:
    def field(at: int) -> Field:
        if at % 2:
            return Field(db.StringProperty(indexed=indexed), lambda n: f"story {n + at}")
        return Field(db.IntegerProperty(indexed=indexed), lambda n: n + at)

    return {f"p{at}": field(at) for at in range(count)}


def text(db: Any, length: int, word: str = "story") -> Field:
    def value(number: int) -> str:
        sentence = f"{word} {word}, {number}. "
        return sentence * (length // len(sentence.encode()))

    return Field(db.TextProperty(), value)


def tags(db: Any, count: int) -> Field:
    return Field(db.StringListProperty(), lambda n: [f"tag {n + at}" for at in range(count)])


def reference(db: Any, at: int = 0) -> Field:
    return Field(
        db.ReferenceProperty(collection_name=f"stories{at}"),
        lambda n: db.Key.from_path("Author", (n + at) % 2000 + 1),
    )


def user(db: Any) -> Field:
    return Field(db.UserProperty(), lambda n: db.users.User(f"{n % 90}@example.com", "example.com"))


def check_slug(slug: str | None) -> None:
    if slug and " " in slug:
        raise ValueError("a slug has no spaces")


def blog_post(db: Any) -> Fields:
    return {
        "slug": Field(db.StringProperty(required=True, validator=check_slug), "post-{}".format),
        "author": user(db),
        "body": text(db, 3000),
        "tags": tags(db, 4),
        "state": Field(db.StringProperty(choices=STATES), lambda n: STATES[n % 3]),
        "source": Field(db.LinkProperty(), "https://example.com/posts/{}".format),
        "comments": Field(db.IntegerProperty(default=0)),
        "featured": Field(db.BooleanProperty(default=False)),
        "created": Field(db.DateTimeProperty(auto_now_add=True)),
        "updated": Field(db.DateTimeProperty(auto_now=True)),
    }


def shop_order(db: Any) -> Fields:
    def products(number: int) -> list[object]:
        return [db.Key.from_path("Product", number % 500 + at) for at in range(1, 6)]

    return {
        "customer": reference(db),
        "email": Field(db.EmailProperty(), "{}@example.com".format),
        "phone": Field(db.PhoneNumberProperty(), "+55 11 {:08}".format),
        "address": Field(db.PostalAddressProperty(), "Rua São Bento, {}".format),
        "place": Field(db.GeoPtProperty(), lambda n: db.GeoPt(n % 90, n % 180 / 3)),
        "products": Field(db.ListProperty(db.Key), products),
        "counts": Field(db.ListProperty(int, indexed=False), lambda n: [1, 2, 1, n % 9, 1]),
        "total": Field(db.FloatProperty(), lambda n: n * 9.9),
        "due": Field(db.DateProperty(), lambda n: date(2009, 1, 1) + timedelta(n % 365)),
        "rating": Field(db.RatingProperty()),
        "sort_title": Field(db.ComputedProperty(lambda order: order.title.upper())),
    }


def photo(db: Any) -> Fields:
    return {
        "owner": user(db),
        "image": Field(db.BlobProperty(), lambda n: n.to_bytes(4) * 2500),
        "digest": Field(db.ByteStringProperty(), lambda n: n.to_bytes(20)),
        "uploaded": Field(db.DateTimeProperty(auto_now_add=True)),
    }


def event(db: Any) -> Fields:
    return {
        "path": Field(value="/posts/{}".format),
        "status": Field(value=lambda n: 200),
        "seconds": Field(value=lambda n: n / 1000),
        "cached": Field(value=lambda n: n % 2 == 0),
        "seen": Field(value=lambda n: datetime(2009, 1, 1) + timedelta(minutes=n)),
        "labels": Field(value=lambda n: ["web", f"zone {n % 5}"]),
        "trace": Field(value=lambda n: db.Text(f"line {n}\n" * 30)),
    }


SHAPES = {
    "small": Shape(),
    "wide": Shape(lambda db: scalars(db, 30)),
    "unindexed": Shape(lambda db: scalars(db, 6, indexed=False)),
    "articles": Shape(
        lambda db: {"tags": tags(db, 3), "body": text(db, 1000), "by": reference(db)}
    ),
    "20 KB of text": Shape(lambda db: {"body": text(db, 20_000)}),
    "20 KB of Chinese": Shape(lambda db: {"body": text(db, 20_000, CHINESE)}, word=CHINESE),
    "references": Shape(lambda db: {f"author{at}": reference(db, at) for at in range(3)}),
    "long lists": Shape(lambda db: {"tags": tags(db, 50)}),
    "deep paths": Shape(depth=10),
    "Chinese names": Shape(lambda db: scalars(db, 1), word=CHINESE),
    "one huge group": Shape(group_size=10**9),
    "tiny groups": Shape(group_size=1, depth=0),
    "blog post": Shape(blog_post),
    "shop order": Shape(shop_order),
    "photo": Shape(photo),
    "expando": Shape(event, base="Expando"),
}
