"""What the engine knows about one game object. The object holds this record as `obj.__engine__`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.timing.scheduler import JobOwner
from engine.world.looks import Looks

if TYPE_CHECKING:
    from engine.game_object import GameObject


class ObjectRecord(JobOwner):
    """The record is changed only while its object is in a world. At other times `own_record` replaces it.

    A copy of an object starts with the original's record, so this rule keeps the two objects independent.
    """

    __slots__ = ("has_own_groups", "looks", "origin", "owner", "previous", "teleports")

    def __init__(self, owner: GameObject | None, alive: bool, teleports: int, has_own_groups: bool) -> None:
        # Games spawn many objects, so the base class's attributes are set here without a call.
        self.alive = alive
        self.jobs = None
        self.owner = owner
        """The object, from its spawning until it has left the world. Otherwise None."""
        self.previous: tuple[float, float, float] | None = None
        """The object's x, y and angle when the tick began. None after a spawn or a teleport."""
        self.origin: complex | None = None
        """Frames show the object a whole number of real pixels from this point. With None, `Poses` leaves it alone."""
        self.teleports = teleports
        """How often the object has teleported. Cameras and riders compare this count to notice a teleport."""
        self.has_own_groups = has_own_groups
        """Whether `groups` has been assigned on the object itself."""
        self.looks: Looks | None = None
        """It is None while the object looks plain, as most objects always do."""


NEVER_SPAWNED = ObjectRecord(None, False, 0, False)
"""Every new object starts with this record, which never changes."""


def own_record(obj: GameObject) -> ObjectRecord:
    """Return the object's record for changing it. If other objects may share the record, it is replaced first."""
    record = obj.__engine__
    if record.owner is not obj:
        owner = None if record.owner is None else obj
        shared, record = record, ObjectRecord(owner, record.alive, record.teleports, record.has_own_groups)
        if shared.looks:
            record.looks = Looks()
        obj.__engine__ = record
    return record
