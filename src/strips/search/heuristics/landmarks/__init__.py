"""Facts that every plan passes through, and the heuristic that counts those still ahead."""
