; Robots carry crates about a warehouse. Driving takes time and charge, and one robot at a time can charge.
(define (domain warehouse)
  (:requirements :typing :durative-actions :numeric-fluents)
  (:types robot crate place)
  (:predicates
    (at ?r - robot ?p - place)
    (lies ?c - crate ?p - place)
    (carries ?r - robot ?c - crate)
    (empty ?r - robot)
    (open ?from ?to - place)
    (free-charger ?p - place))
  (:functions (battery ?r - robot) (distance ?from ?to - place))

  (:durative-action drive
    :parameters (?r - robot ?from ?to - place)
    :duration (= ?duration (distance ?from ?to))
    :condition (and (at start (at ?r ?from))
                    (at start (>= (battery ?r) (distance ?from ?to)))
                    (over all (open ?from ?to)))
    :effect (and (at start (not (at ?r ?from)))
                 (at end (decrease (battery ?r) (distance ?from ?to)))
                 (at end (at ?r ?to))))

  (:durative-action lift
    :parameters (?r - robot ?c - crate ?p - place)
    :duration (= ?duration 2)
    :condition (and (at start (lies ?c ?p)) (at start (empty ?r)) (over all (at ?r ?p)))
    :effect (and (at start (not (lies ?c ?p))) (at start (not (empty ?r))) (at end (carries ?r ?c))))

  (:durative-action set-down
    :parameters (?r - robot ?c - crate ?p - place)
    :duration (= ?duration 2)
    :condition (and (at start (carries ?r ?c)) (over all (at ?r ?p)))
    :effect (and (at start (not (carries ?r ?c))) (at end (lies ?c ?p)) (at end (empty ?r))))

  (:durative-action charge
    :parameters (?r - robot ?p - place)
    :duration (= ?duration 8)
    :condition (and (at start (free-charger ?p)) (over all (at ?r ?p)))
    :effect (and (at start (not (free-charger ?p)))
                 (at end (free-charger ?p))
                 (at end (assign (battery ?r) 40)))))
