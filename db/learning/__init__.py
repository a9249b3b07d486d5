"""What models learn from and where they are kept: snapshots, saved runs, and a reference's cached models."""
