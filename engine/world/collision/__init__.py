"""Movement among solids, rays and overlaps. Read `movement.py` first: it is `move_and_slide`.

`solids.py` finds what is solid near a position, and `sweep.py` computes where a moving box meets it.
`body.py` and `bodies.py` remember the objects that move, so that solids can carry them. `pushing.py` pushes them,
and `freeing.py` gets them out of solids. `slipping.py` takes them round corners.
`rays.py` is `world.raycast`, and `overlap.py` is `overlaps`.
`box_grid.py` and `strides.py` make searches and long moves fast.
"""
