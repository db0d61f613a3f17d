"""Things that are merged into ever larger sets: the union-find structure."""


class Components:
    """The numbers from 0 up to a size. The lowest number of a set stands for it.

    >>> components = Components(4)
    >>> components.merge(3, 1), components.merge(1, 3)
    (True, False)
    >>> [components.find(x) for x in range(4)]
    [0, 1, 2, 1]
    """

    def __init__(self, size: int) -> None:
        self._parent = list(range(size))

    def grow(self) -> int:
        """Add the next number, in a set of its own."""
        self._parent.append(len(self._parent))
        return self._parent[-1]

    def find(self, x: int) -> int:
        """The number that stands for the set of this one."""
        parent = self._parent
        while parent[x] != x:
            grandparent = parent[parent[x]]
            parent[x] = grandparent  # this halves the path for the next time
            x = grandparent
        return x

    def merge(self, a: int, b: int) -> bool:
        """Make one set of those of two numbers, and say whether they were two."""
        a, b = self.find(a), self.find(b)
        self._parent[max(a, b)] = min(a, b)
        return a != b
