"""Where something is drawn in a frame that falls between two ticks."""

from typing import Any

import numpy as np


def interpolated_angle(previous: Any, current: Any, lag: float) -> Any:
    """Go back from the `current` angle towards the `previous` one by the share `lag`, the short way round.

    The angles are in degrees, as numbers or as arrays. From 350 to 10 is a turn of 20 degrees, not of -340.
    """
    turned = current - previous
    if type(turned) is float and -180 < turned < 180:  # This is the usual case, for thousands of objects.
        return current - turned * lag
    laps = np.rint(turned / 360) if isinstance(turned, np.ndarray) else round(turned / 360, 0)
    return current - (turned - 360 * laps) * lag
