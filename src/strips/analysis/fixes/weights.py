"""The implausibility score of an edit: the weighted sum of its signs. Lower is likelier.

The weights are those of a conditional logit model, which `benchmarks/explanations.py --fit` fits to the faults that it
seeds. It has none that a value would mend, so the weight of "revalue" is an estimate.
"""

from collections.abc import Mapping

WEIGHTS: dict[str, float] = {
    "actions used": -2.1,
    "add adds": 1.8,
    "adds nothing": 2.9,
    "adds what it needs": 3.1,
    "breaks a mutex group": 2.4,
    "commoner name": -2.4,
    "completes a pair": -2.8,
    "contradiction": 3.0,
    "crowds a group": 3.8,
    "deletes what it does not need": 2.8,
    "drop deletes": -2.1,
    "drop fact": 3.1,
    "enough alone": -1.6,
    "fills a group": -1.7,
    "lacking": -0.6,
    "like another action's condition": -1.6,
    "like another action's effect": -1.9,
    "like its peers": -0.8,
    "mends a mutex group": -4.0,
    "mirrors another action": -1.7,
    "needs two of a group": 2.6,
    "negative condition": 2.3,
    "never read": 2.9,
    "never restored": 1.8,
    "never true": 2.2,
    "odd syllables": 1.5,
    "of the first cause": -1.7,
    "parameter used once": 1.2,
    "plan length": -0.7,
    "revalue": -4.0,
    "short name": 2.0,
    "strange argument": 2.9,
    "ties two terms": -1.1,
    "usual company": -0.6,
    "usual names": -1.1,
}


def implausibility(evidence: Mapping[str, float]) -> float:
    return sum([WEIGHTS.get(sign, 0) * amount for sign, amount in evidence.items()])
