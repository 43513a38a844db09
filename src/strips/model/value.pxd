# Compiled as it is: every reading makes many values.
