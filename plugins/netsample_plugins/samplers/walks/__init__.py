"""Random walks, which need only neighbour lists."""

from netsample import Preference
from netsample_plugins.listing import entries_in

entry = entries_in(__name__, "sampler")

ENTRIES = [
    entry("random-walk", "simple:RandomWalk", "Steps to a uniform neighbour."),
    entry("metropolis-hastings", "simple:MetropolisHastings", "A walk that draws nodes uniformly."),
    entry("restart-walk", "restart:RestartWalk", "A walk that keeps returning to its start."),
    entry("circulated-walk", "circulated:CirculatedWalk", "A walk that uses edges in turn."),
    entry("common-neighbor-walk", "common_neighbor:CommonNeighborWalk", "Shuns tight groups."),
    entry(
        "non-backtracking",
        "non_backtracking:NonBacktracking",
        "A walk that does not turn back.",
        Preference("crawl", "edges", "neighbors=true"),
        Preference("crawl", "rationed"),
    ),
    entry(
        "delayed-acceptance",
        "non_backtracking:DelayedAcceptance",
        "Metropolis-Hastings that seldom turns back.",
    ),
    entry(
        "tours",
        "tours.sampler:Tours",
        "Counts a core of hubs, and tours the rest: best for a crawl.",
        Preference("crawl"),
    ),
    entry(
        "profile-walk",
        "profiles.sampler:ProfileWalk",
        "Spends few requests on a follow graph.",
        Preference("counts"),
        Preference("counts", "rationed"),
    ),
    entry("jumps", "jumps:Jumps", "A walk that jumps to uniform nodes.", Preference("nodes")),
    entry("frontier", "frontier:Frontier", "Many walkers, moved in turn by degree."),
    entry("respondent-driven", "respondent_driven:RespondentDriven", "Seeds and coupons."),
]
