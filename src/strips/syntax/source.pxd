# Compiled as it is: every action's position is worked out here.
