"""Implementations that count their IDs, separately for each parent and kind."""

from collections import defaultdict
from itertools import count

from entitygroups_conformance.cases.values import decode_key, encode_key

from .wrapper import Wrapper, keys_of


class CountsUp(Wrapper):
    """Gives 1, 2, 3, passing over every key that a write or a reservation has named."""

    first, step = 1, 1

    def clear(self):
        self.counters = defaultdict(lambda: count(self.first, self.step))
        self.taken = set()

    def complete(self, data):
        key = decode_key(data)
        if key.complete or None in key.path:
            return data
        keys = (key.with_path((*key.path, number)) for number in self.counters[key])
        return encode_key(next(key for key in keys if key not in self.taken))

    def on_write(self, request):
        self.taken.update(keys_of(request))
        mutations = [
            each | {"key": self.complete(each["key"])} if each["op"] in ("put", "insert") else each
            for each in request["mutations"]
        ]
        return self.forward(request | {"mutations": mutations})

    def on_reserve(self, request):
        self.taken.update(keys_of(request))
        return self.forward(request)

    def on_allocate(self, request):
        reply = self.forward(request)
        return {"ok": list(map(self.complete, request["keys"]))} if "ok" in reply else reply


class CountsDown(CountsUp):
    """Starts at the largest ID of 16 digits, which a double cannot hold."""

    first, step = 10**16 - 1, -1
