from strips.ground.numeric.forms cimport plus, without_zeros
