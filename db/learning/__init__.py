"""Training snapshots, saved runs, and the learner that decides what to train next."""
