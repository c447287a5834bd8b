"""The errors that a user can cause, and can mend."""


class InputError(ValueError):
    """Bad input. The message is one line that gives the cause and the remedy."""


class Diverged(InputError):
    """Training blew up, almost always because the learning rate is too high."""


class Busy(InputError):
    """Memory or the network is not available just now, so the same request may work later."""
