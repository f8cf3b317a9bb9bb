"""Online play. Every peer runs the whole game, and the peers exchange only their input. This is called lockstep.

Read `lockstep.py` first, and then `peer.py`, `host.py` and `guest.py`. Each guest talks to the host alone, over a
`connection.py`, which it gets through `handshake.py`. `packets.py` and `messages.py` say what the bytes mean.
Nothing here knows about states or drawing: `loop/online.py` joins this package to the loop.
"""
