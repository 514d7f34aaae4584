"""What the Stardoku rules say, in English and Dutch. Each says what follows, too."""

from collections.abc import Sequence

from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Unit
from starcage_solvers.hints.wording import Phrase, Wording, either, sentences

LISTED = 6
"""More cells than this are summed up, where there are words for them."""

SUPPOSE = Wording("Suppose that {star} holds a star.", "Stel dat op {star} een ster staat.")
TRY = Wording(
    "Try a star in {line}, and watch {where}.", "Probeer een ster in {line}, en let op {where}."
)
TRY_IN = Wording(
    "Try a star in {line}, and see where the others could go.",
    "Probeer een ster in {line}, en kijk waar de andere dan kunnen.",
)
NEIGHBOURS = Wording("No star may touch the one in {star}.", "Geen ster mag die op {star} raken.")
TOUCHING = Wording("The stars in {cells} touch.", "De sterren op {cells} raken elkaar.")
ON_BLOCKED = Wording("{cells} is blocked.", "{cells} is geblokkeerd.")
FULL = Wording("{unit} has {stars}, so it is full.", "{unit} heeft {stars}, en is dus vol.")
OVERFULL = Wording(
    "{unit} has {stars}, which is too many.", "{unit} heeft {stars}, en dat is te veel."
)
LAST_CELLS = Wording(
    "{unit} still needs {stars}, and has only {placed} left.",
    "{unit} mist nog {stars}, en heeft alleen {placed} over.",
)
NO_CELL = Wording(
    "{unit} still needs {stars}, but has no cell left.",
    "{unit} mist nog {stars}, maar heeft geen vakje over.",
)
TOO_FEW = Wording(
    "{unit} still needs {stars}, but has only {cells} left.",
    "{unit} mist nog {stars}, maar heeft alleen {cells} over.",
)
NO_ROOM = Wording(
    "{unit} still needs {stars}, but those would touch.",
    "{unit} mist nog {stars}, maar die zouden elkaar raken.",
)
PACKING = Wording(
    "{unit} still needs {stars}: one in each of the {count} blocks of 2×2 that cover its open "
    "cells. Alone in its block: {placed}.",
    "{unit} mist nog {stars}: één in elk van de {count} blokken van 2×2 die de open vakjes "
    "bedekken. Alleen in een blok: {placed}.",
)
PLACEMENTS = Wording(
    "{unit} still needs {stars}, which fit only by using {placed}.",
    "{unit} mist nog {stars}, en die passen alleen met een ster op {placed}.",
)
CROWDING = Wording(
    "{unit} still needs {stars}, which wouldn't fit with a star in {removed}.",
    "{unit} mist nog {stars}; dat past niet met een ster op {removed}.",
)
CONFINED = Wording(
    "The open cells of {inner} all lie in {outer}, and must supply all that is missing there: "
    "{stars}.",
    "De open vakjes van {inner} liggen allemaal in {outer}, en moeten alles leveren wat daar nog "
    "ontbreekt: {stars}.",
)
OVERBOOKED = Wording(
    "The open cells of {inner} must hold {stars}, but all lie in {outer}, with room for {most}.",
    "De open vakjes van {inner} moeten {stars} krijgen, maar liggen allemaal in {outer}, met "
    "plaats voor {most}.",
)
SQUEEZE = Wording(
    "{lines} still need {stars}, and as many 2×2 blocks cover their open cells.",
    "{lines} missen nog {stars}, en evenveel blokken van 2×2 bedekken hun open vakjes.",
)
SQUEEZED_OUT = Wording(
    "{lines} still need {stars}, but fewer blocks of 2×2 cover their open cells.",
    "{lines} missen nog {stars}, maar minder blokken van 2×2 bedekken hun open vakjes.",
)
BLOCK = Wording("One block has only {placed}.", "Eén blok heeft alleen {placed}.")
BLOCK_TOUCHED = Wording(
    "One star is in {cells}, which rules out {gone}.",
    "Eén ster staat op {cells}; dat sluit {gone} uit.",
)
BLOCKS_FILL = Wording(
    "{unit} gets {count} of those stars, which rules out {gone}.",
    "{unit} krijgt {count} van die sterren; dat sluit {gone} uit.",
)
LAST_STAR = Wording(
    "A star in {removed} would complete {filled}, and empty its neighbours. That leaves {unit} "
    "too little room for the {stars} that it needs.",
    "Een ster op {removed} zou {filled} vol maken en de buren uitsluiten. Dan houdt {unit} te "
    "weinig ruimte over voor {stars}.",
)
OWED_INSIDE = Wording(
    "{stars} must still go in {lines}. {others} can put {most} there, so {unit} must put "
    "at least {owed} there.",
    "Nog te zetten in {lines}: {stars}. Uit {others} komen er daar {most}, dus {unit} "
    "moet er daar minstens {owed} zetten.",
)
OWED_ALONE = Wording(
    "{stars} must still go in {lines}, and only {unit} has room there.",
    "Nog te zetten in {lines}: {stars}, en alleen {unit} heeft daar plaats.",
)
OWED_OUTSIDE = Wording(
    "{stars} must still go in {lines}. {others} must put at least {total} there, so {unit} must "
    "put at least {owed} elsewhere.",
    "Nog te zetten in {lines}: {stars}. Uit {others} komen er daar minstens {total}, dus {unit} "
    "moet er minstens {owed} elders zetten.",
)
OWED_SURPLUS = Wording(
    "Only {stars} must still go in {lines}, so {unit} must put at least {owed} elsewhere.",
    "Nog te zetten in {lines}: maar {stars}, dus {unit} moet er minstens {owed} elders zetten.",
)
OWES_ALL = Wording("That is all it needs: {rest}.", "Meer mist het niet: {rest}.")
NONE_OUTSIDE = Wording(
    "{unit} gets no new star outside {lines}", "{unit} krijgt geen nieuwe ster buiten {lines}"
)
NONE_INSIDE = Wording(
    "{unit} gets no new star in {lines}", "{unit} krijgt geen nieuwe ster in {lines}"
)
OWED_USES = Wording(
    "That works only by using {placed}.", "Dat lukt alleen met een ster op {placed}."
)
OWED_CROWDING = Wording(
    "That wouldn't fit with a star in {removed}.", "Dat past niet met een ster op {removed}."
)
UNDERSUPPLIED = Wording(
    "{stars} must still go in {lines}, but {others} can put {most} there.",
    "Nog te zetten in {lines}: {stars}, maar uit {others} komen er daar {most}.",
)
OVERSUPPLIED = Wording(
    "{stars} must still go in {lines}, but {others} must put at least {total} there.",
    "Nog te zetten in {lines}: {stars}, maar uit {others} komen er daar minstens {total}.",
)
ARE_FULL = Wording("{unit} are now full.", "{unit} zijn nu vol.")
BRIEFER = {
    FULL: Wording("{unit} is now full.", "{unit} is nu vol."),
    PACKING: PLACEMENTS,
    CROWDING: Wording(
        "{unit} still needs {stars}, which rules out {gone}.",
        "{unit} mist nog {stars}; dat sluit {gone} uit.",
    ),
}
"""For the links of a chain."""
REST_OF = Wording("the rest of {unit} is empty", "de rest van {unit} blijft leeg")
AROUND = Wording("the cells around {star} are empty", "de vakjes rond {star} blijven leeg")
ONLY_IN = Wording(
    "{outer} can have new stars only in {inner}",
    "in {outer} kunnen nieuwe sterren alleen in {inner} staan",
)

IS_STAR = Wording("{cells} holds a star", "op {cells} staat een ster")
IS_EMPTY = Wording("{cells} is empty", "{cells} blijft leeg")
_ARE_STARS = Wording("{cells} hold stars", "op {cells} staan sterren")
_ARE_EMPTY = Wording("{cells} are empty", "{cells} blijven leeg")
_STAR, _STARS = Wording("1 star", "1 ster"), Wording("{count} stars", "{count} sterren")
_AT_MOST, _NONE = Wording("at most {count}", "hoogstens {count}"), Wording("none", "geen")
_SEVERAL = {
    "row": Wording("rows {labels}", "rijen {labels}"),
    "column": Wording("columns {labels}", "kolommen {labels}"),
    "region": Wording("regions {labels}", "gebieden {labels}"),
}
_RANGE = Wording("{first} to {last}", "{first} tot en met {last}")


def stars(count: int) -> Phrase:
    return _STAR() if count == 1 else _STARS(count=count)


def at_most(count: int) -> Phrase:
    return _AT_MOST(count=count) if count else _NONE()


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


def told(why: Sequence[Phrase], placed: list[Cell], removed: list[Cell]) -> Phrase:
    """These blanks are filled only now, as a chain may cut a finding down."""
    marks = {"placed": placed, "removed": either(removed), "gone": removed}
    return sentences(part.wording(**marks, **part.blanks) for part in why)


def conclusion(placed: list[Cell], removed: list[Cell], summary: Phrase | None) -> Phrase:
    if placed:
        return (_ARE_STARS if placed[1:] else IS_STAR)(cells=placed)
    if summary and len(removed) > LISTED:
        return summary
    return (_ARE_EMPTY if removed[1:] else IS_EMPTY)(cells=removed)


def subject(reason: Phrase) -> object:
    """Where a player should look to find it."""
    return next(filter(None, map(reason.blanks.get, ("lines", "inner", "unit", "star", "cells"))))
