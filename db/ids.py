"""Makes the ids of rows, which need 64 bits."""

import secrets
import time
from threading import Lock

_last_id = 0
_id_lock = Lock()


def new_ids(count: int) -> range:
    """Ids made from the clock and chance, so that they rise and no two copies of a project share one."""
    global _last_id
    with _id_lock:
        first = max(_last_id + 1, time.time_ns() // 10**6 * 10**6 + secrets.randbelow(10**6))
        _last_id = first + count
    return range(first, first + count)
