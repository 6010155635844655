"""Every error that Regender raises. No message quotes the user's text."""


class RegenderError(Exception):
    reason = "INTERNAL"  # A stable name for programs to test.
    retryable = False  # Whether the same request may succeed later.
    code = "INTERNAL"  # The gRPC status.

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason or self.reason


class InputError(RegenderError):
    reason = "INVALID_INPUT"
    code = "INVALID_ARGUMENT"


class AuthError(RegenderError):
    reason = code = "UNAUTHENTICATED"


class UnavailableError(RegenderError):
    reason = code = "UNAVAILABLE"
    retryable = True


class OverloadedError(RegenderError):
    reason = "OVERLOADED"
    code = "RESOURCE_EXHAUSTED"
    retryable = True


class DeadlineError(RegenderError):
    reason = code = "DEADLINE_EXCEEDED"
    retryable = True
