"""Views of the project that several pages show."""
