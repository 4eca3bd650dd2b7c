"""Sharing a panel's height among its sections."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from deadlog.cli.screen.rows import Row

Section = Sequence[list[Row]]  # the ways to draw it, from the barest to the fullest
_AIRY = 30  # rows, from which some are kept for gaps between the sections


class Panel:
    """The first section matters most. Each gets its next fuller form in turn, while there is room."""

    def __init__(
        self,
        sections: Iterable[Section],
        spare: Callable[[], Section] = list,
        digest: Callable[[], list[Row]] = list,
    ) -> None:
        """The `spare` one is drawn only for a tall panel, and the `digest` where their barest do not fit."""
        self._spare, self._digest = cache(spare), cache(digest)
        self._sections = [section for section in sections if section]

    @property
    def least(self) -> int:
        """The rows in which nothing that matters is lost."""
        return sum(len(section[:2][-1]) for section in self._sections)

    def rows(self, height: int) -> list[Row]:
        sections = [*self._sections, *filter(None, [self._spare()] if height >= _AIRY else [])]
        forms = [section[0] for section in sections]
        room = height - (len(forms) - 1) * (height >= _AIRY)
        for level in range(1, max(map(len, sections))):
            for at, section in enumerate(sections):
                if (
                    level < len(section)
                    and sum(map(len, forms)) + len(section[level]) - len(forms[at]) <= room
                ):
                    forms[at] = section[level]
        forms = [form for form in forms if form]
        spare = height - sum(map(len, forms))
        if spare < 0 and (digest := self._digest()):
            return digest[-height:]
        if spare < 0 and (kept := max(len(forms[0]) + spare, height // 2) - 1) < len(forms[0]) - 1:
            forms[0] = [*forms[0][:kept], [("dim", f"and {len(forms[0]) - kept} more")]]
        gap: list[Row] = [[]] * (spare >= len(forms) - 1)
        return [row for form in forms for row in (*gap, *form)][len(gap) :][:height]
