"""The timers, tweens and scripts that states and objects offer."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from engine.core import checks
from engine.core.easing import EASINGS, Easing
from engine.core.numbering import Numbered
from engine.timing.scheduler import JobOwner
from engine.timing.tasks import Coroutine, Script, Task, Timer, Tween
from engine.world.callbacks import refuse_script

if TYPE_CHECKING:
    from engine.world.world import World


class Timed(Numbered):
    """The base of `State` and `GameObject`. Its tasks count game time, and are cancelled when their owner ends."""

    world: World
    __engine__: JobOwner

    def after(self, seconds: float, callback: Callable[[], object]) -> Task:
        """Call a function once, in the first tick that is `seconds` or more from now.

        Args:
            seconds: The game time to wait, 0 or more. With 0, the function is called in the next tick.
            callback: A function that takes no arguments. Write its name without brackets.

        Returns:
            The task, which you can cancel.

        Raises:
            EngineError: `seconds` is negative, or `callback` is not a function or uses `yield`.
        """
        refuse_script(callback)
        timer = Timer(self.world.__engine__.scheduler, checks.number("seconds", seconds, 0), callback, repeats=False)
        self.__engine__.own(timer)
        return Task(timer)

    def every(self, seconds: float, callback: Callable[[], object]) -> Task:
        """Call a function each time that `seconds` have passed.

        Args:
            seconds: The game time between calls, 0.001 or more. If it is shorter than a tick, a tick has several calls.
            callback: A function that takes no arguments. Write its name without brackets.

        Returns:
            The task. The calls go on until you cancel it or its owner ends.

        Raises:
            EngineError: `seconds` is too small, or `callback` is not a function or uses `yield`.
        """
        refuse_script(callback)
        timer = Timer(self.world.__engine__.scheduler, checks.number("seconds", seconds, 0.001), callback, repeats=True)
        self.__engine__.own(timer)
        return Task(timer)

    def tween(self, target: Any, seconds: float, /, ease: str | Easing = "linear", **goals: Any) -> Task:
        """Change attributes of `target` smoothly to their goals, as in `tween(door, 0.5, ease="out_quad", y=40)`.

        If an older tween is changing one of the same attributes, the new tween takes that attribute over.

        Args:
            target: Any object. If it is a game object or a state, the tween is also cancelled when the target ends.
            seconds: The game time that the change takes, 0 or more.
            ease: The name of a curve, such as "linear" or "out_bounce". It can also be a function from the fraction
                of the time (0 to 1) to the fraction of the change. The tween ends where `ease(1)` puts it.
            **goals: Each attribute's name and final value: a number, a tuple or list of numbers, or a colour.

        Returns:
            The task, which you can cancel, or wait for in a script.

        Raises:
            EngineError: There is no goal, `target` lacks an attribute, a goal does not match the attribute's value,
                or `ease` is not the name of a curve.
        """
        curve = ease if callable(ease) else EASINGS[checks.choice("ease", ease, EASINGS)]
        tween = Tween(self.world.__engine__.scheduler, target, checks.number("seconds", seconds, 0), curve, goals)
        if isinstance(target, Timed) and target is not self and target.__engine__.alive:
            target.__engine__.own(tween)
        self.__engine__.own(tween)
        return Task(tween)

    def script(self, script: Script) -> Task:
        """Run a generator up to its first `yield` now. Each time that its wait is over, it runs to the next `yield`.

        Args:
            script: A call of a function that uses `yield`, as in `self.script(self.intro())`. It can yield seconds,
                a task to wait for, a function to wait until that returns true, or nothing to wait one tick.

        Returns:
            The task. Cancelling it runs the generator's `finally` blocks at once.

        Raises:
            EngineError: `script` is not a generator, or it yields something else.
        """
        coroutine = Coroutine(self.world.__engine__.scheduler, script)
        self.__engine__.own(coroutine)
        if not coroutine.done:
            coroutine.run()
        return Task(coroutine)
