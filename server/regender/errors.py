"""Errors that are told to the user. Their messages never quote the user's text."""


class RegenderError(Exception):
    reason = "INTERNAL"  # A stable name for programs to test.


class InputError(RegenderError):
    reason = "INVALID_INPUT"
