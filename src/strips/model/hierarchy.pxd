# Compiled as it is: every domain with types passes through here.
