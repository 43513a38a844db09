cpdef read_number(str word)
cpdef cost_terms(amount)
