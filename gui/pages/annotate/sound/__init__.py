"""A dialog's recording: its waveform, playing it, and timing turns by it."""
