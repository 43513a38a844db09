"""Random total orders of steps, counted from 1, that keep to a partial order."""


def linearisation(count, order, rng):
    done = []
    while len(done) < count:
        waiting = {after for before, after in order if before not in done}
        ready = [step for step in range(1, count + 1) if step not in done and step not in waiting]
        done.append(rng.choice([rng.choice(ready), ready[-1]]))
    return done
