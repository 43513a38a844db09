(define (problem two-robots)
  (:domain warehouse)
  (:objects ant bee - robot
            bolts nuts - parcel
            store lab office - room)
  (:init (at ant store) (at bee store) (free ant) (free bee) (= (speed ant) 3) (= (speed bee) 2)
         (in bolts store) (in nuts store)
         (door store lab) (door lab store) (= (distance store lab) 20) (= (distance lab store) 20)
         (door store office) (door office store) (= (distance store office) 12) (= (distance office store) 12))
  (:goal (and (in bolts lab) (in nuts office))))
