# The module is compiled as it is: a fresh domain's first validation spends most of its time here.
