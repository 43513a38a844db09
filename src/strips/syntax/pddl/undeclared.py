"""Objects and functions that a domain uses but leaves to its problems, as many published domains do."""

from __future__ import annotations

from strips.errors import Diagnostic
from strips.model.problem import Domain
from strips.syntax.complaints import quoted, unknown
from strips.syntax.pddl.names import Mention, Names, fits

UNDECLARED = {
    False: "{} is not among the domain's :constants, so it is taken to be an object of the problem",
    True: "the function {} is not declared in :functions, so the problem must give it values",
}


class OpenDomain(Domain):
    """A domain that each problem has to complete."""

    mentions: tuple[Mention, ...] = ()

    def completed(self, names: Names, valued: set[str]) -> Domain:
        """With the problem's objects, and the functions that it gives values. Any other name is an error."""
        complaints, constants = names.tree.complaints, dict(self.constants)
        errors = []
        for name, wanted, place in self.mentions:
            if wanted is None:
                if name not in valued:
                    errors.append((place, unknown("function", name, valued, "declare it in :functions")))
            elif name not in names.objects:
                errors.append((place, unknown("object", name, names.objects, "declare it in :constants")))
            elif not fits(names.above, own := names.objects[name], wanted):
                errors.append((place, f"{quoted(name)} is of type {' or '.join(own)}, not {' or '.join(wanted)}"))
            else:
                constants[name] = own
        for place, message in errors:
            complaints.error(place._replace(message=message))
        for warning in () if errors else self.warnings:
            complaints.warn(warning)
        return Domain(*[getattr(self, field) for field in Domain._fields]).replace(constants=constants)

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        first = {(name, types is None): place for name, types, place in reversed(self.mentions)}
        return tuple(
            place._replace(message=UNDECLARED[is_function].format(quoted(name)), severity="warning")
            for (name, is_function), place in reversed(first.items())
        )
