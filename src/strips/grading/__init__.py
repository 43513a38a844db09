"""Grades an answer in free text: `answers` finds its steps, by way of `lines`, `sentences` and `drafts`.

Which steps an answer gives follows from its wording and the problem's names, never from whether they work. So an
answer cannot earn the best score of several plans.
"""
