"""Scripts that build and maintain the project. None is installed with it."""
