"""The headings of the notation, in English and Spanish, whatever their case, accents and number."""

from enum import Enum
from functools import lru_cache

from strips.syntax.complaints import nearest


class Heading(Enum):
    INIT = "Initial state"
    GOAL = "Goal"
    ACTIONS = "Actions"
    AXIOMS = "Axioms"
    OBJECTS = "Objects"
    DESCRIPTION = "Description"
    PRECONDITIONS = "Preconditions"
    EFFECTS = "Effects"
    ADD = "Add"
    DELETE = "Delete"
    CONSUMED = "P&D"  # preconditions that are deleted
    COST = "Cost"
    PARAMETERS = "Parameters"
    MINIMIZE = "Minimize"
    MAXIMIZE = "Maximize"
    UNKNOWN = "?"  # reported already; what is under it is not read

    __hash__ = object.__hash__  # Enum's own is written in Python


CHANGES = (Heading.EFFECTS, Heading.ADD, Heading.DELETE, Heading.CONSUMED)
OPENINGS = (Heading.PARAMETERS, Heading.DESCRIPTION, Heading.PRECONDITIONS, Heading.CONSUMED)
WITHIN_ACTION = (*OPENINGS, *CHANGES, Heading.COST, Heading.UNKNOWN)

WORDINGS = {
    Heading.INIT: "Initial state, Init, Start state, Estado inicial",
    Heading.GOAL: "Goal, Goal state, Final state, Estado meta, Estado final, Meta, Objetivo, Estado objetivo",
    Heading.ACTIONS: "Actions, Operators, Acciones, Operadores",
    Heading.AXIOMS: "Axioms, Axiomas",
    Heading.OBJECTS: "Objects, Objetos",
    Heading.DESCRIPTION: "Description, Descripción",
    Heading.PRECONDITIONS: "Preconditions, Pre, Precond, Precondición",
    Heading.EFFECTS: "Effects, Postconditions, Poscondición, Postcondición, Efectos",
    Heading.ADD: "Add, Add list, Add effects, Añadir, Adición, Lista de adición",
    Heading.DELETE: "Delete, Del, Delete list, Delete effects, Borrar, Lista de borrado, Lista de supresión,"
    " Lista de eliminación",
    Heading.COST: "Cost, Coste, Costo",
    Heading.PARAMETERS: "Parameters, Parámetros",
    Heading.MINIMIZE: "Minimize, Minimise, Minimizar",
    Heading.MAXIMIZE: "Maximize, Maximise, Maximizar",
}
# As on slides. They need their colon, since an atom or an object may have such a name.
SHORT = {"P": Heading.PRECONDITIONS, "A": Heading.ADD, "D": Heading.DELETE, "E": Heading.EFFECTS}
SHORT["P&D"] = Heading.CONSUMED
UNACCENTED = str.maketrans("áéíóúàèìòùñ", "aeiouaeioun", "-_")


def _stem(words: str) -> str:
    """What all ways to type a heading have in common. Plurals end in -s or -es."""
    return "".join([word.removesuffix("s").removesuffix("e") for word in words.lower().translate(UNACCENTED).split()])


_BY_STEM = {
    _stem(typed): (heading, wording)
    for heading, wordings in WORDINGS.items()
    for wording in wordings.split(", ")
    for typed in (wording, wording.replace(" ", "-"))
}


@lru_cache(maxsize=256)
def heading_of(words: str) -> Heading | None:
    return _BY_STEM.get(_stem(words), (None,))[0]


def short_heading(words: str) -> Heading | None:
    return SHORT.get(words.upper().replace(" ", ""))


def nearest_wording(words: str, strictly: bool) -> str | None:
    """The heading that was probably meant. Strictly, it is long and all but one of its letters are there."""
    stem = _stem(words)
    guess = nearest(stem, _BY_STEM)
    if guess and strictly and (len(stem) < 5 or abs(len(stem) - len(guess)) > 1 or len(set(stem) ^ set(guess)) > 1):
        return None
    return _BY_STEM[guess][1] if guess else None
