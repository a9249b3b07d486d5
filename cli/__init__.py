"""The hualun command."""

import atexit
import gc
import os

# Before numpy loads. The matrices are small, so more threads would only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Modules and words hold few cycles, and looking for them so often would take a fifth of the start.
gc.set_threshold(300_000)
# Nor need they be looked for at the end, when files are closed and the system takes the memory back.
atexit.register(gc.freeze)
