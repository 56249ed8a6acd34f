"""Finding the results of one branch of a query, in order, from where the page starts."""

from collections.abc import Collection, Iterator
from itertools import chain, repeat

from entitygroups.core.values import Entity
from entitygroups.query.description import KEY, Order
from entitygroups.stores.encoding.forms import directed, forms_end, path_form, split_forms
from entitygroups.stores.search.conditions import Branch
from entitygroups.stores.search.cursors import Gap
from entitygroups.stores.search.indexes import has_one_form
from entitygroups.stores.search.positions import Forms, Match, Matcher
from entitygroups.stores.search.ranges import Range
from entitygroups.stores.search.snapshots import STEP, IndexReader

SMALLEST_STEP = 8
FEW = 64  # so many entities are sorted rather than indexed on disk


class Scan:
    """The entities at ``hidden`` paths are left out."""

    def __init__(
        self, reader: IndexReader, matcher: Matcher, branch: Branch, hidden: Collection[bytes]
    ) -> None:
        self.reader, self.matcher, self.branch, self.hidden = reader, matcher, branch, hidden
        self.fixed: dict[int, bytes] = {}  # for some sorts, the form that every match has
        self.free: list[int] = []  # the other sorts, up to the key
        for at, (name, descending) in enumerate(matcher.orders):
            if branch.fixes(name):
                self.fixed[at] = min(directed(form, descending) for form in branch.equal[name])
            elif not self.free or matcher.orders[self.free[-1]].name != KEY:
                self.free.append(at)
        *self.sorts, by_key = (matcher.orders[at] for at in self.free)
        self.range = Range(matcher.query, branch, self.sorts, by_key.descending)
        self.is_exact = len(self.free) == len(matcher.orders) and len(self.range.prefixes) == 1
        self._loaded: dict[bytes, Entity] = {}
        self._listed: dict[bytes, dict[bytes, list[Match]]] = {}  # by path, then by suffix

    def few_paths(self) -> list[bytes] | None:
        """All the candidates, if sorting them is better than building an index for so few."""
        if self.reader.steps.is_built(self.range.index):
            return None
        query = self.matcher.query
        return self._paths_up_to(FEW, Range(query, Branch((), query.ancestor), [], False))

    def _paths_up_to(self, most: int, candidates: Range) -> list[bytes] | None:
        self.reader.steps.build(candidates.index, candidates.group)
        paths: list[bytes] = []
        while len(paths) < most:
            suffixes, last = candidates.read(self.reader, min(most, STEP))
            paths += [suffix[forms_end(suffix, len(candidates.sorts)) :] for suffix in suffixes]
            if last is None:
                return paths + candidates.unsorted_paths(self.reader)
        return None

    def matches(self, start: Gap, distinct: int, wanted: int) -> Iterator[Match]:
        """``distinct`` is how many leading sorts two results may not share."""
        if start.forms or start.after:
            self._seek(start)
        return chain.from_iterable(self._by_narrowest(self._steps(distinct, wanted)))

    def _by_narrowest(self, steps: Iterator[list[Match]]) -> Iterator[list[Match]]:
        """An index narrows by one inequality. If the others rule much out, try each of theirs."""
        reached, most = b"", FEW
        for found in steps:
            yield found
            reached = found[-1][0] if found else reached
            if self.range.ruled_out > most:
                for other in self._other_ranges():
                    if (paths := self._paths_up_to(most, other)) is not None:
                        rest = self.matcher.load_sorted(
                            self.reader, {*paths}.difference(self.hidden)
                        )
                        yield [match for match in rest if match[0] > reached]
                        return
                most *= 2

    def _other_ranges(self) -> Iterator[Range]:
        query, branch = self.matcher.query, self.branch
        for name, _ in self.sorts[1:]:
            if name in branch.ascending:
                yield Range(query, branch, [Order(name)], False)
        if self.sorts and branch.filters_keys():
            yield Range(query, branch, [], False)

    def _steps(self, distinct: int, wanted: int) -> Iterator[list[Match]]:
        """A step reads what is still wanted, or more if many entries have been of no use."""
        count = 1 if distinct else wanted
        listed = matched = 0
        while True:
            suffixes, last = self.range.read(self.reader, min(count, STEP))
            found = self._matches_at(suffixes)
            if self.hidden:
                found = [match for match in found if match[1] not in self.hidden]
            yield found
            if last is None:
                return
            if distinct and found:
                self._seek(Gap(split_forms(found[-1][0], distinct)[0], after=True))
                count = len({position[: forms_end(position, distinct)] for position, _, _ in found})
                count += count // 2 + 1
            elif self.range.has_gaps and not suffixes:
                # Skipping to the next value gains little if each value has few entries.
                count = max(SMALLEST_STEP, self.range.runs * 3 // 2)
            else:
                listed, matched = listed + len(suffixes), matched + len(found)
                count = max(SMALLEST_STEP, 0 if distinct else wanted - matched, listed // 4)
                if listed - matched > FEW and self.range.keep_to_first_values():
                    self.reader.steps.build(self.range.index, self.range.group)

    def _seek(self, gap: Gap) -> None:
        """The index lacks the fixed sorts, and those that follow the key."""
        forms, after = [], gap.after
        for at, form in enumerate(gap.forms):
            if at > self.free[-1]:
                after = False
                break
            if at not in self.fixed:
                forms.append(form)
            elif form != self.fixed[at]:
                after = self.fixed[at] < form
                break
        self.range.seek(forms, after)

    def _matches_at(self, suffixes: list[bytes]) -> list[Match]:
        reverse = self.range.reverse
        if self.is_exact and not self.sorts:
            positions = map(directed, map(path_form, suffixes), repeat(reverse))
            return [*zip(positions, suffixes, repeat(None))]
        ends = [*map(forms_end, suffixes, repeat(len(self.sorts)))]
        paths = [suffix[end:] for suffix, end in zip(suffixes, ends, strict=True)]
        entities = self._load([path for path in paths if path not in self._listed])
        found: list[Match] = []
        for suffix, end, path in zip(suffixes, ends, paths, strict=True):
            if path not in self._listed:
                entity = entities[path]
                if self.is_exact and self._matches_at_each_entry(entity, path):
                    found.append((directed(suffix[:end] + path_form(path), reverse), path, entity))
                    continue
                self._listed[path] = self._matches_by_suffix(entity, path)
            found += self._listed[path].get(suffix, ())
        return found

    def _load(self, paths: list[bytes]) -> dict[bytes, Entity]:
        """The entries of a long list fill many steps, so the last step's entities are kept."""
        entities = {path: self._loaded[path] for path in paths if path in self._loaded}
        unread = [path for path in dict.fromkeys(paths) if path not in entities]
        entities.update(zip(unread, self.reader.load(self.range.index, unread), strict=True))
        self._loaded = entities
        return entities

    def _matches_at_each_entry(self, entity: Entity, path: bytes) -> bool:
        for name, _ in self.sorts:
            if name not in self.matcher.query.projection and not has_one_form(entity, path, name):
                return False
        return True

    def _matches_by_suffix(self, entity: Entity, path: bytes) -> dict[bytes, list[Match]]:
        """An entity with a list has many entries, and is a result at only some of them."""
        listed: dict[bytes, list[Match]] = {}
        for forms in self.matcher.positions(entity, path):
            if all(forms[at] == form for at, form in self.fixed.items()):
                match = b"".join(forms), path, entity
                listed.setdefault(self._suffix_of(forms, path), []).append(match)
        return listed

    def _suffix_of(self, forms: Forms, path: bytes) -> bytes:
        return directed(b"".join(forms[at] for at in self.free[:-1]), self.range.reverse) + path
