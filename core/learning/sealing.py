"""Keeps what a cache holds about a text from anybody who does not have that text."""

from hashlib import shake_128

import numpy as np


def sealed(data: bytes, secret: str) -> bytes:
    """Encrypts the data, or decrypts it again. One secret must never seal two different contents."""
    stream = shake_128(secret.encode(errors="surrogatepass")).digest(len(data))
    return (np.frombuffer(data, np.uint8) ^ np.frombuffer(stream, np.uint8)).tobytes()
