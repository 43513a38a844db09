; Robots carry parcels between rooms. Each action takes time.
(define (domain warehouse)
  (:requirements :typing :durative-actions)
  (:types robot parcel room)
  (:predicates (at ?r - robot ?x - room) (door ?x ?y - room) (free ?r - robot)
               (in ?p - parcel ?x - room) (holds ?r - robot ?p - parcel))
  (:functions (distance ?x ?y - room) (speed ?r - robot))

  (:durative-action move
    :parameters (?r - robot ?x ?y - room)
    :duration (= ?duration (/ (distance ?x ?y) (speed ?r)))
    :condition (and (at start (at ?r ?x)) (over all (door ?x ?y)))
    :effect (and (at start (not (at ?r ?x))) (at end (at ?r ?y))))

  (:durative-action pick
    :parameters (?r - robot ?p - parcel ?x - room)
    :duration (= ?duration 2)
    :condition (and (at start (in ?p ?x)) (at start (free ?r)) (over all (at ?r ?x)))
    :effect (and (at start (not (in ?p ?x))) (at start (not (free ?r))) (at end (holds ?r ?p))))

  (:durative-action drop
    :parameters (?r - robot ?p - parcel ?x - room)
    :duration (= ?duration 1)
    :condition (and (at start (holds ?r ?p)) (over all (at ?r ?x)))
    :effect (and (at start (not (holds ?r ?p))) (at end (in ?p ?x)) (at end (free ?r)))))
