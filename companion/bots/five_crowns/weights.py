"""The weights behind `estimates`, as `python -m benchmarks.fit_values` prints them."""

# One for each of `stage_features`: the log odds that a player goes out on a turn,
GOES_OUT = (-2.366, 0.166, 1.889, -2.099, 0.988, 0.281, 0.075, 0.267, -0.577)
# the others' average score if they do,
CAUGHT = (13.911, 7.077, -8.726, 9.693, -4.172, -2.816, -2.273, 1.135, 0.044)
# and the cost of a hand that has not gone out.
STAGE = (-1.861, -5.018, 4.298, -3.247, 0.463, 0.597, 0.517, -1.145, 0.852)
# One for each of `shape_features`: what it adds to that cost, and what more it adds for each unit of danger.
SHAPE = (-1.861, 0.107, 0.233, -0.639, 1.629, -2.885)
DANGER = (-8.924, 0.472, -0.003, 4.549, -3.305, 1.976)
