"""Steps in words: "unstack the red block from the blue block, then put it down".

A clause is a step if its verb is an action's name. Its arguments are the objects that it names. None is ever
supplied from the state, so a clause that leaves one out has bad arguments.
"""

from __future__ import annotations

from strips.grading.english import ARTICLES, FILLERS, LEAD_INS, OPENERS, PREPOSITIONS, REASONS, SEQUENCE, STATIVE
from strips.grading.glossary import Glossary, parts_of_name
from strips.model.plan import Step

JOINTS = frozenset([",", "and", ">", "&"])
PAUSES = frozenset([":", "-", "(", "|", "to"])  # once a step has its arguments, what follows these is a remark
MOST_ARGUMENTS = 20  # that are looked at to tell an order
LONGEST_NAME = 3  # in words, as "location 0 1" is


class Clauses:
    """Reads one sentence. `bare` is whether it has nothing but names, as `walk hall study` has."""

    def __init__(self, words: list[str], glossary: Glossary) -> None:
        self.words = words
        self.glossary = glossary
        self.at = 0
        self.it: str | None = None  # the latest direct object
        self.bare = True

    def steps(self) -> list[Step]:
        """Up to the first remark. An order with any other verb is a step too, of an action that does not exist."""
        steps: list[Step] = []
        while self.at < len(self.words) and (step := self._clause()) is not None:
            steps.append(step)
        return steps

    def _clause(self) -> Step | None:
        words, glossary = self.words, self.glossary
        self.at = self._past_lead_ins(self.at)
        subject = self._subject()
        if self.at >= len(words):
            return None
        verb, start = words[self.at], self.at + 1
        phrases = self._phrases(verb)
        for stop in range(min(self.at + glossary.verbs.most_words, len(words)), start, -1):  # a name that is spelt out
            if whole := glossary.action("".join(words[self.at : stop])):
                phrases, start = [(whole, [])], stop
                break
        if not phrases and (subject or not (self._is_order(verb) or self._only_objects_follow(verb, start))):
            return None
        arity = max([len(action.parameters) for name, _ in phrases for action in glossary.verbs.actions[name]] or [0])
        mentions, others = self._arguments(start, subject, arity)
        if not STATIVE.isdisjoint(others):
            return None
        name, rest = self._choose(phrases, mentions, others) or (verb, [])
        others = [word for word in others if word not in rest]
        if FILLERS.isdisjoint(others) and not any(role for role, _ in mentions) and len(mentions) != arity:
            return Step(name, (*[thing for _, thing in mentions], *others))  # perhaps objects that do not exist
        self.bare = self.bare and not others
        return Step(name, self._arranged(name, mentions) if others else tuple([thing for _, thing in mentions]))

    def _past_lead_ins(self, at: int) -> int:
        words, glossary = self.words, self.glossary
        while at < len(words) and not self._phrases(words[at]) and words[at] not in glossary.objects:
            if words[at : at + 2] == ["after", "that"]:
                at += 1
            elif words[at] not in LEAD_INS and not words[at].isdigit() and words[at] not in "()":
                break
            at += 1
        return at

    def _subject(self) -> list[tuple[str, str]]:
        """As in "the robot r1 moves"."""
        for verb in range(self.at + 1, min(self.at + 4, len(self.words))):
            if self._phrases(self.words[verb]) and not self._phrases(self.words[self.at]):
                thing = self.glossary.object(self.words[verb - 1])
                if thing is not None and self.words[verb].endswith("s") and self.words[verb - 1] not in ARTICLES:
                    self.at, self.bare = verb, False
                    return [("", thing)]
        return []

    def _phrases(self, verb: str) -> list[tuple[str, list[str]]]:
        """The actions that a verb may stand for, each with the other words of its name."""
        verbs = self.glossary.verbs
        for form in (verb, verb[:-1], verb[:-2], verb[:-3] + "y") if verb.endswith("s") else (verb,):
            if form in verbs.phrases:
                return verbs.phrases[form]
            if name := self.glossary.action(form):
                return [(name, [])]
            if form in verbs.facts or (form != verb and not verb.endswith("es")):
                break
        return []

    def _is_order(self, verb: str) -> bool:
        glossary = self.glossary
        named = verb in glossary.verbs.facts or glossary.object(verb) is not None
        inflected = len(verb) > 5 and verb.endswith(("ed", "ing", "ly")) and not verb.endswith("ply")
        return verb[0].isalpha() and not (named or inflected or verb in OPENERS or verb in STATIVE)

    def _only_objects_follow(self, verb: str, at: int) -> bool:
        """So "check study" is an order, though "check that it works" is none."""
        rest = self.words[at : at + MOST_ARGUMENTS]
        return verb in OPENERS and verb not in FILLERS and bool(rest) and all(map(self.glossary.object, rest))

    def _arguments(
        self, at: int, mentions: list[tuple[str, str]], arity: int
    ) -> tuple[list[tuple[str, str]], list[str]]:
        """The objects, each with its preposition, and the other words. It moves on to the next clause."""
        words, role = self.words, ""
        others: list[str] = []
        while at < len(words):
            word = words[at]
            thing, length = self._object(at)
            enough = len(mentions) >= max(arity, 1) or not arity
            if thing is not None:
                mentions.append((role, thing))
                self.it, role = self.it if role else thing, ""
            elif word in SEQUENCE or (word in JOINTS and self._starts_clause(at + 1, enough)):
                break
            elif word in REASONS or (enough and word in PAUSES | JOINTS and not self._goes_on(at)):
                at = next(
                    (i for i in range(at, len(words)) if words[i] in SEQUENCE and words[i - 1] in JOINTS), len(words)
                )
                break
            elif word[0].isalnum() and not word.isdigit():
                others.append(word)
                role = role or (word if word in PREPOSITIONS else "")
            at += length
        self.at = at
        return mentions, others

    def _object(self, at: int) -> tuple[str | None, int]:
        """The object that is named here, if any, and in how many words."""
        words, glossary = self.words, self.glossary
        for length in range(min(LONGEST_NAME, len(words) - at), 1, -1):
            parts = words[at : at + length]
            if (thing := glossary.squashed.get("".join(parts))) and not all(map(glossary.objects.__contains__, parts)):
                return thing, length
        following = words[at + 1] if at + 1 < len(words) else ""
        if words[at] == "a" and following.isalpha() and following not in OPENERS and not glossary.object(following):
            if following not in SEQUENCE and following not in ("up", "down") and words[at - 1] != "the":
                return None, 1  # the article
        return glossary.object(words[at]) or (self.it if words[at] == "it" else None), 1

    def _starts_clause(self, at: int, enough: bool) -> bool:
        for word in self.words[at : at + 4]:
            if word in SEQUENCE or (self._phrases(word) and self.glossary.object(word) is None):
                return True
            if word not in LEAD_INS:
                return enough and self._is_order(word) and not word.endswith("s")
        return False

    def _goes_on(self, at: int) -> bool:
        """Whether one more argument follows, and not a remark."""
        ahead = [word for word in self.words[at + 1 : at + 3] if word not in ARTICLES]
        return self.words[at] in ("to", ",", "and") and bool(ahead) and self.glossary.object(ahead[0]) is not None

    def _choose(
        self, phrases: list[tuple[str, list[str]]], mentions: list[tuple[str, str]], others: list[str]
    ) -> tuple[str, list[str]] | None:
        """Every word of an action's name must be said, or be what one of the objects is: "load p into truck 1"."""
        said = {part for word in others for part in parts_of_name(word)}
        for _ in range(2):
            for phrase in phrases:
                if said.issuperset(phrase[1]):
                    return phrase
            said.update([kind for _, thing in mentions for kind in (thing, *self.glossary.kinds(thing))])
        return None

    def _arranged(self, name: str, mentions: list[tuple[str, str]]) -> tuple[str, ...]:
        """English may name things in another order than the action does. Types tell, and "from" comes before "to"."""
        roles, things = [role for role, _ in mentions], [thing for _, thing in mentions]
        if "to" in roles and "from" in roles[roles.index("to") :]:
            to, origin = roles.index("to"), roles.index("from")
            things[to], things[origin] = things[origin], things[to]
        for action in self.glossary.verbs.actions.get(name, ()):
            left = things[:] if len(things) == len(action.parameters) else []
            placed = []
            for _, types in action.parameters:
                if fitting := [thing for thing in left if not self.glossary.kinds(thing).isdisjoint(types)]:
                    placed.append(fitting[0])
                    left.remove(fitting[0])
            if len(placed) == len(things):
                return tuple(placed)
        return tuple(things)
