; A courier's day. Vans are quick on the ring road but may not enter the old town; cargo bikes go
; anywhere and carry less. Chilled parcels need a cool box. Costs are minutes of work.
(define (domain delivery)
  (:requirements :typing :negative-preconditions :disjunctive-preconditions :action-costs)
  (:types place parcel vehicle count - object
          van bike - vehicle)
  (:predicates
    (street ?from ?to - place)
    (car-free ?place - place)
    (at ?thing - (either parcel vehicle) ?place - place)
    (in ?parcel - parcel ?vehicle - vehicle)
    (chilled ?parcel - parcel)
    (has-cool-box ?vehicle - vehicle)
    (room ?vehicle - vehicle ?free - count)
    (next ?fewer ?more - count))
  (:functions
    (drive-time ?from ?to - place)
    (ride-time ?from ?to - place)
    (total-cost) - number)

  (:action drive
    :parameters (?van - van ?from ?to - place)
    :precondition (and (at ?van ?from) (street ?from ?to) (not (car-free ?to)))
    :effect (and (not (at ?van ?from)) (at ?van ?to)
                 (increase (total-cost) (drive-time ?from ?to))))

  (:action ride
    :parameters (?bike - bike ?from ?to - place)
    :precondition (and (at ?bike ?from) (street ?from ?to))
    :effect (and (not (at ?bike ?from)) (at ?bike ?to)
                 (increase (total-cost) (ride-time ?from ?to))))

  (:action load
    :parameters (?parcel - parcel ?vehicle - vehicle ?place - place ?had ?has - count)
    :precondition (and (at ?parcel ?place) (at ?vehicle ?place)
                       (room ?vehicle ?had) (next ?has ?had)
                       (imply (chilled ?parcel) (has-cool-box ?vehicle)))
    :effect (and (not (at ?parcel ?place)) (in ?parcel ?vehicle)
                 (not (room ?vehicle ?had)) (room ?vehicle ?has)
                 (increase (total-cost) 2)))

  (:action unload
    :parameters (?parcel - parcel ?vehicle - vehicle ?place - place ?had ?has - count)
    :precondition (and (in ?parcel ?vehicle) (at ?vehicle ?place)
                       (room ?vehicle ?had) (next ?had ?has))
    :effect (and (not (in ?parcel ?vehicle)) (at ?parcel ?place)
                 (not (room ?vehicle ?had)) (room ?vehicle ?has)
                 (increase (total-cost) 1))))
