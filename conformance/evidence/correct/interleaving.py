"""The orders in which the clients of a case could have taken their steps."""

import random
from dataclasses import replace
from itertools import islice

from entitygroups_conformance.run.matching import captures_in


def interleavings(case, most):
    """The case in every order, or in a seeded sample of `most` orders if there are more.

    Each client keeps its own order, and a step that uses a capture follows the one that makes it.
    """
    waits_for = prerequisites(case.steps)
    orders = list(islice(every_order(waits_for, ()), most + 1))
    if len(orders) > most:
        chance = random.Random(case.id)
        orders = [one_order(waits_for, chance) for _ in range(most)]
    return [replace(case, steps=tuple(case.steps[place] for place in order)) for order in orders]


def prerequisites(steps):
    made_at, last_of, waits_for = {}, {}, []
    for place, step in enumerate(steps):
        earlier = {made_at.get(name) for name in captures_in(step.arguments)}
        waits_for.append((earlier | {last_of.get(step.client)}) - {None})
        last_of[step.client] = place
        made_at = dict.fromkeys(captures_in(step.expected), place) | made_at
    return waits_for


def ready(waits_for, done):
    taken = set(done)
    return [place for place, needs in enumerate(waits_for) if place not in taken and needs <= taken]


def every_order(waits_for, done):
    if len(done) == len(waits_for):
        yield done
    for place in ready(waits_for, done):
        yield from every_order(waits_for, (*done, place))


def one_order(waits_for, chance):
    """Clients take turns of random length, so that both fine and coarse mixtures occur."""
    done, stickiness = [], chance.random()
    while choices := ready(waits_for, done):
        own = [place for place in choices if done and done[-1] in waits_for[place]]
        done.append(chance.choice(own if own and chance.random() < stickiness else choices))
    return done
