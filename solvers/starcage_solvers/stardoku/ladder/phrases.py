"""What the Stardoku rules say, in English and Dutch."""

from collections.abc import Sequence

from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Unit
from starcage_solvers.hints.wording import Phrase, Wording, either, sentences

NEIGHBOURS = Wording("No star may touch the one in {star}.", "Geen ster mag die in {star} raken.")
TOUCHING = Wording("The stars in {cells} touch.", "De sterren in {cells} raken elkaar.")
FULL = Wording("{unit} already has {stars}.", "{unit} heeft al {stars}.")
OVERFULL = Wording(
    "{unit} has {stars}, which is too many.", "{unit} heeft {stars}, en dat is te veel."
)
LAST_CELLS = Wording(
    "{unit} still needs {stars}, and has no other cell left.",
    "{unit} heeft nog {stars} nodig, en heeft geen andere cel over.",
)
NO_ROOM = Wording(
    "{unit} still needs {stars}, and has too little room left.",
    "{unit} heeft nog {stars} nodig, en heeft te weinig ruimte over.",
)
PACKING = Wording(
    "{unit} still needs {stars}, and {count} blocks of 2×2 cover its open cells. Each block must "
    "hold one star, and a cell that is alone in its block gets it.",
    "{unit} heeft nog {stars} nodig, en {count} blokken van 2×2 bedekken de open cellen. In elk "
    "blok komt één ster, en een cel die alleen in haar blok ligt, krijgt die.",
)
PLACEMENTS = Wording(
    "{unit} still needs {stars}, and would have too little room without a star in {placed}.",
    "{unit} heeft nog {stars} nodig, en zou zonder ster in {placed} te weinig ruimte hebben.",
)
CROWDING = Wording(
    "{unit} still needs {stars}, and a star in {removed} would leave it too little room.",
    "{unit} heeft nog {stars} nodig, en een ster in {removed} laat daar te weinig ruimte voor.",
)
CONFINED = Wording(
    "The open cells of {inner} all lie in {outer}, and must supply all that is missing there: "
    "{stars}.",
    "De open cellen van {inner} liggen allemaal in {outer}, en moeten alles leveren wat daar nog "
    "ontbreekt: {stars}.",
)
OVERBOOKED = Wording(
    "The open cells of {inner} must hold {stars}, but all lie in {outer}, with room for {most}.",
    "De open cellen van {inner} moeten {stars} krijgen, maar liggen allemaal in {outer}, met "
    "plaats voor {most}.",
)
SQUEEZE = Wording(
    "{lines} still need {stars}, and have room for no more, as a 2×2 block holds only one.",
    "{lines} hebben nog {stars} nodig, en meer passen er niet, want in een blok van 2×2 past er "
    "maar één.",
)
SQUEEZED_OUT = Wording(
    "{lines} still need {stars}, but fewer blocks of 2×2 cover their open cells.",
    "{lines} hebben nog {stars} nodig, maar minder blokken van 2×2 bedekken hun open cellen.",
)
BLOCK = Wording("One of them fits only in {cells}.", "Eén ervan past alleen in {cells}.")
BLOCK_TOUCHED = Wording(
    "One of them must be in {cells}, so no other star may touch all those cells.",
    "Eén ervan moet in {cells} staan, dus geen andere ster mag al die cellen raken.",
)
BLOCKS_FILL = Wording(
    "Of these, {count} must lie in {unit}, which needs no more.",
    "Daarvan krijgt {unit} er {count}, en meer heeft het niet nodig.",
)
LAST_STAR = Wording(
    "A star in {removed} would complete {filled}, and rule out its neighbours. That leaves {unit} "
    "too little room for the {stars} that it needs.",
    "Een ster in {removed} zou {filled} vol maken en haar buren uitsluiten. Dan houdt {unit} te "
    "weinig ruimte over voor {stars}.",
)
OWED_INSIDE = Wording(
    "There is still need of {stars} in {lines}. The other regions can put at most {others} there, "
    "so {unit} must put at least {owed} there.",
    "Nog nodig in {lines}: {stars}. De andere gebieden kunnen er daar hoogstens {others} kwijt, "
    "dus {unit} moet er daar minstens {owed} zetten.",
)
OWED_OUTSIDE = Wording(
    "There is still need of {stars} in {lines}. The other regions must put at least {others} "
    "there, so {unit} must put at least {owed} elsewhere.",
    "Nog nodig in {lines}: {stars}. De andere gebieden moeten er daar minstens {others} zetten, "
    "dus {unit} moet er minstens {owed} elders zetten.",
)
OWES_ALL = Wording("That is all it has left.", "Meer heeft het niet over.")
OWED_USES = Wording("That takes a star in {placed}.", "Dat kan niet zonder ster in {placed}.")
OWED_CROWDING = Wording(
    "A star in {removed} would leave too little room for that.",
    "Een ster in {removed} zou daar te weinig ruimte voor laten.",
)
UNDERSUPPLIED = Wording(
    "There is still need of {stars} in {lines}, but the regions can put at most {total} there.",
    "Nog nodig in {lines}: {stars}, maar de gebieden kunnen er daar hoogstens {total} kwijt.",
)
OVERSUPPLIED = Wording(
    "There is still need of {stars} in {lines}, but the regions must put at least {total} there.",
    "Nog nodig in {lines}: {stars}, maar de gebieden moeten er daar minstens {total} zetten.",
)

IS_STAR = Wording("{cells} holds a star", "{cells} bevat een ster")
IS_EMPTY = Wording("{cells} is empty", "{cells} blijft leeg")
_ARE_STARS = Wording("{cells} hold stars", "{cells} bevatten een ster")
_ARE_EMPTY = Wording("{cells} are empty", "{cells} blijven leeg")
_SO = Wording("So {claims}.", "Dus {claims}.")
_STAR, _STARS = Wording("1 star", "1 ster"), Wording("{count} stars", "{count} sterren")
_SEVERAL = {
    "row": Wording("rows {labels}", "rijen {labels}"),
    "column": Wording("columns {labels}", "kolommen {labels}"),
    "region": Wording("regions {labels}", "gebieden {labels}"),
}
_RANGE = Wording("{first} to {last}", "{first} tot en met {last}")


def stars(count: int) -> Phrase:
    return _STAR() if count == 1 else _STARS(count=count)


def several(units: Sequence[Unit]) -> Unit | Phrase:
    """`row 2`, `regions A and C`."""
    if len(units) == 1:
        return units[0]
    return _SEVERAL[units[0].rule](labels=[unit.label for unit in units])


def band(first: Unit, last: Unit) -> Unit | Phrase:
    """`row 2`, `rows 2 and 3`, `rows 2 to 5`."""
    if int(last.label) - int(first.label) < 2:
        return several([first] if first is last else [first, last])
    return _SEVERAL[first.rule](labels=_RANGE(first=first.label, last=last.label))


def concluded(why: Sequence[Phrase], placed: list[Cell], removed: list[Cell]) -> Phrase:
    """The blanks `placed` and `removed` are filled only now, as a chain may cut a finding down."""
    told = [part.wording(placed=placed, removed=either(removed), **part.blanks) for part in why]
    options = (placed, IS_STAR, _ARE_STARS), (removed, IS_EMPTY, _ARE_EMPTY)
    claims = [(many if cells[1:] else one)(cells=cells) for cells, one, many in options if cells]
    return sentences([*told, _SO(claims=claims)] if claims else told)
