"""How far the reconstruction's classes of nodes are from the original's."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import partial
from math import ceil

import netsample as ns
from netsample_plugins.common.profile import Profile
from netsample_plugins.metrics import pictures
from netsample_plugins.metrics.likeness import Likeness, against, distance


class LabelLikeness(Likeness):
    """A gap in one attribute, or the largest over all that are categories."""

    column: str | None = None
    """The attribute. Default: whichever has the largest gap, of the first 8 that are categories."""

    @abstractmethod
    def gap_in(self, name: str, small: Profile, original: Profile) -> float | None:
        """The gap in one attribute, if both graphs define it."""

    def gap(self, small: Profile, original: Profile) -> float | None:
        return max(self._gaps(small, original).values(), default=None)

    def worst(self, small: Profile, original: Profile) -> str:
        """The attribute with the largest gap."""
        gaps = self._gaps(small, original)
        return max(gaps, key=gaps.__getitem__)

    def _gaps(self, small: Profile, original: Profile) -> dict[str, float]:
        names = [self.column] if self.column else original.categorical
        gaps = {name: self.gap_in(name, small, original) for name in names}
        return {name: gap for name, gap in gaps.items() if gap is not None}


class LabelGap(LabelLikeness):
    """The largest difference in a class's share of the nodes. Unlabelled nodes are a class too."""

    def gap_in(self, name: str, small: Profile, original: Profile) -> float:
        theirs, ours = original.label_shares(name), small.label_shares(name)
        return max(abs(ours.get(each, 0) - theirs.get(each, 0)) for each in ours | theirs)

    def sentence(self, small: Profile, original: Profile) -> str:
        name = self.worst(small, original)
        points = max(ceil(1000 * self.gap_in(name, small, original)), 1) / 10
        return f"The shares of {name} are within {original.about}{points} points of the original's."

    def figures(self, small: Profile, original: Profile) -> Iterator[ns.Chart]:
        name = self.worst(small, original)
        ours, theirs = small.label_shares(name), original.label_shares(name)
        draw = partial(pictures.shares, small=ours, original=theirs)
        yield ns.Chart(name, "The largest classes' shares.", draw)


class HomophilyGap(LabelLikeness):
    """The difference in how often an edge between labelled nodes joins like labels."""

    def gap_in(self, name: str, small: Profile, original: Profile) -> float | None:
        return distance(original.homophily(name), small.homophily(name))

    def sentence(self, small: Profile, original: Profile) -> str:
        name = self.worst(small, original)
        ours, theirs = small.homophily(name), original.homophily(name)
        return against(f"{ours:.1%} of edges join the same {name}", f"{theirs:.1%}", original)
