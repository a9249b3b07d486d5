"""Keeps a fault in a method that Qt calls from taking the program down."""

from collections.abc import Callable
from functools import wraps
from types import FunctionType, MethodDescriptorType
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)


def overrides(owner: type) -> dict[str, FunctionType]:
    """Its own versions of Qt's methods."""
    return {
        name: method
        for name, method in vars(owner).items()
        if isinstance(method, FunctionType)
        and any(isinstance(vars(base).get(name), MethodDescriptorType) for base in owner.__mro__)
    }


def safe_overrides(owner: Class) -> Class:
    """On Python 3.11, PySide6 6.12 crashes when an override lets out an exception that was never caught."""
    for name, method in overrides(owner).items():
        setattr(owner, name, _reraising(method))
    return owner


def _reraising(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def call(*arguments: Any) -> Any:
        try:
            return method(*arguments)
        except Exception:
            # Catching it makes the exception object, which PySide takes for granted.
            raise

    return call
