"""`world.find_path`. Read `navigator.py` first: it takes a question through the other files.

`obstacles.py` grows each solid by half of the moving box, so that the box can be treated as a point.
`chunks.py` cuts the free space of one square of the world into convex cells, and `mesh.py` joins those squares.
`regions.py` knows which cells are connected. `search.py` finds the ways to a goal, and `smoothing.py` straightens one.

Replays must give the same bits on every system, so only + - * / and square roots are used. Everything that is kept
between calls only saves time: no answer depends on the questions that were asked before.
"""
