from strips.syntax.pddl.names cimport fits, overlap
